"""A design's two lists of variants as the parameters of a link. docs/formats.md has the format."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from solvers.analysis.variants import (
    MOST_VARIANTS,
    Variant,
    changed_names,
    place_of,
    read_changes,
    require_apart,
    require_few_and_distinct,
)
from solvers.core.errors import prefixed, shown
from solvers.core.numbers import read_whole
from solvers.core.rules import Rules
from tabletop_odds.files.design import Design, Pin, written_value

_FIRST, _SECOND = "variant", "against"
_PIN = "variant.baseline"


def is_of_a_variant(parameter: str) -> bool:
    return parameter.partition(".")[0] in (_FIRST, _SECOND)


def variant_parameters(design: Design) -> dict[str, list[str]]:
    game = type(design.rules)
    lists = _written(game, _FIRST, design.variants) | _written(game, _SECOND, design.against)
    pin = {
        _PIN: [design.pin.name],
        f"{_PIN}.after": [str(design.pin.after)],
        **({f"{_PIN}.hidden": ["yes"]} if design.pin.hidden else {}),
    }
    return lists if design.pin == Pin() else lists | pin


def _written(game: type[Rules], key: str, variants: Sequence[Variant]) -> dict[str, list[str]]:
    numbered = [*enumerate(variants, 1)]
    parameters = {
        key: [each.name for each in variants],
        f"{key}.hidden": [str(number) for number, each in numbered if each.hidden],
    }
    if any(each.colour != number for number, each in numbered):
        parameters[f"{key}.colour"] = [str(each.colour) for each in variants]
    for number, each in numbered:
        for name, value in each.changes.items():
            parameters[f"{key}.{number}.{name}"] = written_value(place_of(game, name)[0], value)
    return {name: values for name, values in parameters.items() if values}


def with_variants(
    design: Design, parameters: Mapping[str, Sequence[str]], problems: list[ValueError]
) -> Design:
    """Takes all that is valid, and adds a line to `problems` for each thing that is not."""
    game, unread = type(design.rules), dict(parameters)
    first, second = (_read(game, key, unread, problems) for key in (_FIRST, _SECOND))
    name, after, hidden = (unread.pop(_PIN + end, [""])[-1] for end in ("", ".after", ".hidden"))
    try:
        pin = Pin(name or Pin.name, hidden == "yes", read_whole(after) or 0)
        design = replace(design, pin=pin)
    except ValueError as error:
        problems.append(error)
    problems += [ValueError(f"{shown(name)} belongs to no variant.") for name in unread]
    try:
        require_apart(game, changed_names(first), changed_names(second))
    except ValueError as error:
        problems.append(prefixed("The second list of variants was left out: ", error))
        second = ()
    return replace(design, variants=first, against=second)


def _read(
    game: type[Rules], key: str, unread: dict[str, Sequence[str]], problems: list[ValueError]
) -> tuple[Variant, ...]:
    names, hidden = unread.pop(key, ()), unread.pop(f"{key}.hidden", ())
    colours = dict(enumerate(unread.pop(f"{key}.colour", ()), 1))
    variants: list[Variant] = []
    for number, name in enumerate(names[: MOST_VARIANTS + 1], 1):
        lead, changes = f"{key}.{number}.", dict[str, Any]()
        for parameter in [each for each in unread if each.startswith(lead)]:
            try:
                changes |= _change(game, parameter.removeprefix(lead), unread.pop(parameter))
            except ValueError as error:
                problems.append(prefixed(f"In the variant {shown(name)}, ", error))
        colour = read_whole(colours.get(number, min(number, MOST_VARIANTS))) or 0
        try:
            variant = Variant(name, changes, colour, str(number) in hidden)
            require_few_and_distinct([*variants, variant])
            variants.append(variant)
        except ValueError as error:
            problems.append(error)
    return tuple(variants)


def _change(game: type[Rules], name: str, texts: Sequence[str]) -> dict[str, Any]:
    mended = [*map(place_of(game, name)[0].from_link, texts)]
    return read_changes(game, {name: mended[0] if len(mended) == 1 else mended})
