"""A design as a small JSON file. docs/formats.md has the format."""

import json
import re
from dataclasses import asdict, replace
from decimal import Decimal
from typing import Any

from solvers.analysis.variants import MOST_VARIANTS, Variant, place_of, read_changes
from solvers.core.errors import prefixed, shown
from solvers.core.game import Game
from solvers.core.numbers import read_whole
from solvers.core.rules import Rules
from solvers.games import GAMES
from tabletop_odds.files.design import Design, Pin, stored_rules, stored_value
from tabletop_odds.files.text import Source, read_text
from tabletop_odds.files.version_1 import from_version_1

FORMAT = 2
DEEPEST = 10
_KEYS = ("format", "game", "title", "notes", "rules", "baseline", "pin", "variants", "against")
_VARIANT_KEYS = ("name", "changes", "colour", "hidden")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


def write_design(design: Design) -> str:
    """With a rule to a line, so that it is easy to read and to edit."""

    def line(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    def block(entries: dict[str, str], indent: str) -> str:
        lines = ",\n".join(f'{indent}  "{name}": {value}' for name, value in entries.items())
        return f"{{\n{lines}\n{indent}}}"

    head = {
        "format": FORMAT,
        "game": design.game.slug,
        "title": design.title,
        "notes": design.notes,
    }
    entries = {name: line(value) for name, value in head.items()}
    for key, rules in (("rules", design.rules), ("baseline", design.baseline)):
        if rules is not None:
            entries[key] = block(
                {name: line(value) for name, value in stored_rules(rules).items()}, "  "
            )
    if design.pin != Pin():
        entries["pin"] = line(asdict(design.pin))
    for key, variants in (("variants", design.variants), ("against", design.against)):
        if variants:
            lines = ",\n".join(f"    {line(_stored(design.game, each))}" for each in variants)
            entries[key] = f"[\n{lines}\n  ]"
    return block(entries, "") + "\n"


def _stored(game: Game, variant: Variant) -> dict[str, Any]:
    changes = {
        name: stored_value(place_of(game.rules, name)[0], value)
        for name, value in variant.changes.items()
    }
    stored = {"name": variant.name, "changes": changes, "colour": variant.colour}
    return stored | ({"hidden": True} if variant.hidden else {})


def read_design(source: Source) -> Design:
    saved = _parsed(read_text(source))
    if not isinstance(saved, dict):
        raise ValueError(
            'A saved design is one JSON object, such as {"format": 2, "game": "risk"}.'
        )
    if "designs" in saved:
        raise ValueError("This file is a list of designs. Open it on Home, saved as UTF-8.")
    version = read_whole(saved.get("format", 1))
    if version is None or version < 1:
        raise ValueError(f"format must be from 1 to {FORMAT}; got {shown(saved['format'])}.")
    if version > FORMAT:
        raise ValueError(
            f"This file has format {version}, which is newer than the {FORMAT} that this release "
            "reads. Open it in a newer Tabletop Odds."
        )
    for key in saved:
        if key not in _KEYS:
            raise ValueError(f"{shown(key)} is not part of a design, which has {', '.join(_KEYS)}.")
    slug = saved.get("game")
    if not isinstance(slug, str) or slug not in GAMES:
        raise ValueError(f"game must be one of {', '.join(GAMES)}; got {shown(slug)}.")
    game, filled = GAMES[slug], {key: value for key, value in saved.items() if value is not None}
    return Design(
        _rules(game, filled.get("rules", {}), "rules", version),
        filled.get("title", ""),
        filled.get("notes", ""),
        _rules(game, filled["baseline"], "baseline", version) if "baseline" in filled else None,
        _variants(game, filled.get("variants", []), "variants"),
        _variants(game, filled.get("against", []), "against"),
        _pin(filled.get("pin", {})),
    )


def _pin(given: Any) -> Pin:
    usual = asdict(Pin())
    if not isinstance(given, dict) or given.keys() - usual:
        raise ValueError(f"pin must be an object such as {json.dumps(usual)}; got {shown(given)}.")
    return Pin(**given)


def _variants(game: Game, given: Any, key: str) -> tuple[Variant, ...]:
    if not isinstance(given, list) or not all(map(_is_a_variant, given)):
        raise ValueError(
            f'{key} must be a list such as [{{"name": "Axe", "changes": {{"count": 4}}}}], '
            f"in which each has only {', '.join(_VARIANT_KEYS)}; got {shown(given)}."
        )
    variants: list[Variant] = []
    for each in given[: MOST_VARIANTS + 1]:
        try:
            changes = read_changes(game.rules, each.get("changes", {}))
        except ValueError as error:
            raise prefixed(f"In the variant {shown(each.get('name'))}, ", error) from None
        look = {part: each[part] for part in ("colour", "hidden") if part in each}
        variants.append(replace(Variant.beside(variants, each.get("name"), changes), **look))
    return tuple(variants)


def _is_a_variant(given: Any) -> bool:
    is_object = isinstance(given, dict) and given.keys() <= {*_VARIANT_KEYS}
    return is_object and isinstance(given.get("changes", {}), dict)


def _parsed(text: str) -> Any:
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        depth += (token in "[{") - (token in "]}")
        if depth > DEEPEST:
            raise ValueError(f"This file is nested too deeply: the limit is {DEEPEST} levels.")
    try:
        return json.loads(text, object_pairs_hook=_once_each, parse_float=_number, parse_int=_whole)
    except json.JSONDecodeError as error:
        raise ValueError(_why_not_json(error)) from None


def _why_not_json(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].strip(), error.doc[error.pos :].strip()
    if not before and not after:
        return "This file is empty."
    if not after:
        cause = "it stops short"
    elif after.startswith(("//", "/*", "#")):
        cause = "take out the comment"
    elif after.startswith("```"):
        cause = "take out the lines that begin with ```"
    elif after.startswith(tuple("“”„‘’'")):
        cause = 'use straight double quotes (")'
    elif re.match(r",\s*[\]}]", before[-1:] + after) or re.match(r",\s*[\]}]", after):
        cause = "take out the comma before the closing bracket"
    else:
        cause = error.msg.lower().removesuffix(" at")
    return f"This file is not valid JSON: {cause} at line {error.lineno}, column {error.colno}."


def _number(text: str) -> Any:
    """A float, unless that would change it: 1e-999 is not 0."""
    exponent = text.lower().partition("e")[2]
    return (
        float(text) if len(exponent) < 5 and Decimal(text) == Decimal(repr(float(text))) else text
    )


def _whole(text: str) -> Any:
    return int(text) if len(text) < 100 else text


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"{shown(key)} is in this file twice; keep one.")
        found[key] = value
    return found


def _rules(game: Game, given: Any, key: str, version: int) -> Rules:
    if not isinstance(given, dict):
        raise ValueError(f"{key} must be an object of rules and values; got {shown(given)}.")
    try:
        return game.rules(**from_version_1(game, given) if version == 1 else given)
    except ValueError as error:
        raise prefixed("In the baseline, " if key == "baseline" else "", error) from None
