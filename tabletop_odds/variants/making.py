"""Designs that come with variants: from a preset, and from several typed rolls."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from solvers.analysis.variants import Variant, changes_among, free_name, variants_of
from solvers.core.game import Game
from solvers.core.rules import Rules
from solvers.dice.several import is_a_roll, several_rolls
from tabletop_odds.files.design import Design


def preset_design(game: Game, name: str) -> Design:
    variants, against = (
        variants_of(game.rules, named) for named in game.preset_variants.get(name, ({}, {}))
    )
    return Design(game.presets[name], variants=variants, against=against)


def with_dice(design: Design, text: str, read: Callable[[str], Rules]) -> Design:
    """With the rules that `read` gives for typed dice, and variants if they are several rolls.

    Raises ValueError.
    """
    if rolls := several_rolls(text):
        return _with_rolls(design, {roll: read(roll) for roll in rolls})
    typed_over = rolls_on_show(design)
    variants = tuple(each for each in design.variants if each.name not in typed_over)
    return replace(design, rules=read(text), variants=variants)


def _with_rolls(design: Design, rolls: Mapping[str, Rules]) -> Design:
    """The first roll's rules become the design's, and each roll a variant named as it was typed.

    They take the place of rolls that were typed before. The rule that the game's tools open on,
    such as the score needed, stays one for all.
    """
    variants = [each for each in design.variants if not is_a_roll(each.name)]
    had = {each.name: each.colour for each in design.variants if each.name in rolls}
    shared = design.game.focus[1]
    for name, changes in zip(rolls, changes_among([*rolls.values()]), strict=True):
        changes.pop(shared, None)
        colours = [*variants, *(each for each in design.variants if each.name in had)]
        new = Variant.beside(colours, free_name(variants, name), changes)
        variants.append(replace(new, colour=had.get(name, new.colour)))
    return replace(design, rules=next(iter(rolls.values())), variants=tuple(variants))


def rolls_on_show(design: Design) -> list[str]:
    """Those that were typed side by side, for as long as the design has the first one's rules."""
    rolls = [each for each in design.variants if is_a_roll(each.name)]
    with suppress(ValueError):
        if rolls[1:] and design.rules.replace(**rolls[0].changes) == design.rules:
            return [each.name for each in rolls]
    return []
