"""A design as the parameters of a link. docs/formats.md has the format."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qs, urlencode

from solvers.core.errors import Mention, RuleError, TooLarge, prefixed, shown
from solvers.core.game import Game
from solvers.core.rules import Rules
from tabletop_odds.files.design import Design, written_rules
from tabletop_odds.files.link_variants import (
    is_of_a_variant,
    variant_parameters,
    with_variants,
)
from tabletop_odds.files.version_1 import from_version_1

VERSION = "2"
LONGEST_LINK = 30_000
Parameters = Mapping[str, Sequence[str]]

_BASE = "base."
_IN_BASE = Mention(_BASE, "In the baseline, ")
_ADDED_ON_THE_WAY = re.compile(
    r"(utm|mc|pk|mtm|hsa|vero|oly|ck|ml|sc|ga|gad|mkt)_.*|_.*|.*clid|[gw]braid|igsh(id)?|srsltid"
    r"|si|ref(_.*|errer)?|source|trk.*|s?cid|usp|embed(_options)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Opened:
    design: Design
    tab: str
    problems: tuple[ValueError, ...]  # each names a parameter that was left out, and why


def parameters_of(design: Design, tab: str = "") -> dict[str, list[str]]:
    parameters = {"v": [VERSION], **written_rules(design.rules)}
    parameters |= {
        name: [value] for name, value in (("title", design.title), ("tab", tab)) if value
    }
    if design.baseline is not None:
        parameters |= {_BASE + name: each for name, each in written_rules(design.baseline).items()}
    return parameters | variant_parameters(design)


def query_of(design: Design, tab: str = "") -> str:
    return urlencode(parameters_of(design, tab), doseq=True, safe="/")


def link_to(design: Design, site: str = "", tab: str = "") -> str:
    return f"{site.rstrip('/')}/{design.game.slug}?{query_of(design, tab)}"


def read_query(game: Game, query: str) -> Opened:
    _require_short(len(query), LONGEST_LINK)
    return read_parameters(game, parse_qs(query, keep_blank_values=True))


def _require_short(length: int, longest: int) -> None:
    if length > longest:
        raise TooLarge(f"This link is too long: the limit is {longest:,} characters.")


def read_parameters(game: Game, parameters: Parameters, longest: int = LONGEST_LINK) -> Opened:
    """Takes all that is valid. The rest gets its default, and a line in `problems`."""
    length = sum(len(name) + len(each) for name in parameters for each in parameters[name])
    _require_short(length, longest)
    problems: list[ValueError] = []
    own, base, varied, other = {}, {}, {}, {"v": "1", "title": "", "tab": ""}
    for written, values in parameters.items():
        name = written.removeprefix("amp;")  # left by mail programs that escape the link twice
        if name in game.rules.declared:
            own[name] = values
        elif name.startswith(_BASE) and name.removeprefix(_BASE) in game.rules.declared:
            base[name.removeprefix(_BASE)] = values
        elif is_of_a_variant(name):
            varied[name] = values
        elif name in other:
            other[name] = values[-1]
        elif not _ADDED_ON_THE_WAY.fullmatch(name):
            problems.append(ValueError(f"{shown(name)} is not a rule of this game."))
    if other["v"] not in ("1", VERSION):
        problems.append(
            ValueError(
                f"The link is of version {shown(other['v'])}, but this release reads up to version "
                f"{VERSION}; it may mean something else in the release that made it."
            )
        )
    given, in_base = (_given(game, each, other["v"]) for each in (own, base))
    rules = _valid_part(game, given, "", problems)
    baseline = _valid_part(game, in_base, _IN_BASE, problems) if base else None
    design = with_variants(Design(rules, baseline=baseline), varied, problems)
    try:
        design = replace(design, title=other["title"])
    except ValueError as error:
        problems.append(error)
    return Opened(design, other["tab"], tuple(problems))


def _given(game: Game, parameters: Parameters, version: str) -> dict[str, Any]:
    texts = _mended(game, parameters)
    if version == "1":  # mended again, since whether a space was a + can depend on the dice
        texts = _mended(game, from_version_1(game, texts))
    return {name: each[0] if len(each) == 1 else each for name, each in texts.items()}


def _mended(game: Game, parameters: Parameters) -> dict[str, list[str]]:
    declared = game.rules.declared
    return {name: [*map(declared[name].from_link, each)] for name, each in parameters.items()}


def _valid_part(
    game: Game, given: dict[str, Any], place: str | Mention, problems: list[ValueError]
) -> Rules:
    while True:
        try:
            return game.rules(**given)
        except RuleError as error:
            problems.append(prefixed(place, error))
            del given[_to_leave_out(game, given, error)]


def _to_leave_out(game: Game, given: Mapping[str, Any], error: RuleError) -> str:
    """The error may blame a rule that has its default, and so is not in the link at all."""
    for name in error.rules:
        if name in given:
            return name
    for name in given:
        try:
            game.rules(**{other: value for other, value in given.items() if other != name})
        except RuleError as left:
            if str(left) == str(error):
                continue
        return name
    return next(iter(given))
