"""Designs that come with variants: from a preset, and from several typed rolls."""

from collections.abc import Mapping
from dataclasses import replace

from solvers.analysis.variants import Variant, changes_among, free_name, variants_of
from solvers.core.game import Game
from solvers.core.rules import Rules
from solvers.dice.several import is_a_roll
from tabletop_odds.files.design import Design


def preset_design(game: Game, name: str) -> Design:
    variants, against = (
        variants_of(game.rules, named) for named in game.preset_variants.get(name, ({}, {}))
    )
    return Design(game.presets[name], variants=variants, against=against)


def with_rolls(design: Design, rolls: Mapping[str, Rules]) -> Design:
    """The first roll's rules become the design's, and each roll a variant named as it was typed.

    They take the place of rolls that were typed before. The rule that the game's tools open on,
    such as the score needed, stays one for all. Raises ValueError.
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


def typed_rolls(design: Design) -> list[Variant]:
    return [each for each in design.variants if is_a_roll(each.name)]
