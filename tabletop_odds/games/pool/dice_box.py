"""The box in which any dice are typed: what it shows for a pool, and what typing there does."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import cast

from solvers.dice.faces import listed_faces
from solvers.dice.handful import Handful
from solvers.dice.several import several_rolls
from solvers.dice.totals import cards_of
from solvers.pool.fitting import is_meaningless, refitted, rescored
from solvers.pool.rules import DicePool
from solvers.pool.typed import from_handful, read_typed
from tabletop_odds.files.design import Design
from tabletop_odds.games.pool.words import noun_of
from tabletop_odds.variants.making import rolls_on_show
from tabletop_odds.words.numbers import counted

_SCORE_AS_NOTATION = re.compile(
    r"(?:total|(?P<end>highest|lowest)(?:\((?P<kept>[0-9]+)\))?|count\((?P<sign>[<>]=?)threshold\))"
    r"(?P<bonus> \+ bonus)?"
)


def design_text(design: Design, last_typed: str) -> str:
    """Several rolls that were typed side by side, or else the pool."""
    rules, rolls = cast(DicePool, design.rules), rolls_on_show(design)
    if not rolls:
        return box_text(rules, last_typed)
    if several_rolls(last_typed) == rolls:
        return last_typed
    return ("; " if "," in "".join(rolls) else ", ").join(rolls)


def box_text(rules: DicePool, last_typed: str = "") -> str:
    """What was typed, for as long as it gives these rules."""
    with suppress(ValueError):
        if last_typed.strip() and with_typed(rules, last_typed) == rules:
            return last_typed
    return _one_list(rules) or _notation(rules)


def _notation(rules: DicePool) -> str:
    """The dice, with the score if notation can say it. Empty if it cannot say them."""
    rows = [row for row in rules.rows if row.dice]
    if not rows or any(row.role == "deck" for row in rows):
        return ""
    if not all(re.fullmatch(r"d([0-9]+|F)!?", row.faces) for row in rows):
        is_one_die = [row.dice for row in rows] == [1] and not listed_faces(rows[0].faces)
        return rows[0].faces if is_one_die else ""
    dice = [f"{row.dice}{row.faces}" for row in rows]
    score = _SCORE_AS_NOTATION.fullmatch(rules.score)
    if not score:
        return dice[0] if len(dice) == 1 else ""
    text, group = "+".join(dice), dice[0] if len(dice) == 1 else f"{{{','.join(dice)}}}"
    if score["end"]:
        kept = min(int(score["kept"] or 1), sum(row.dice for row in rows))
        text = f"{group}k{score['end'][0]}{kept}"
    if score["sign"]:
        text = f"{group}{score['sign']}{rules.threshold}"
    return f"{text}{rules.bonus:+}" if score["bonus"] else text


def _one_list(rules: DicePool) -> str:
    """A pool that is one deck, or one kind of die with a list of faces. Empty for any other."""
    row, *others = rules.rows
    if others or not (row.role == "deck" or listed_faces(row.faces)):
        return ""
    return f"{counted(row.dice, noun_of(row))} {'from' if row.role == 'deck' else 'of'} {row.faces}"


def with_typed(rules: DicePool, text: str) -> DicePool:
    """A deck stays a deck, and plain dice leave alone a score that the box does not show.

    Raises RuleError.
    """
    handful = _in_place_of(rules, text)
    typed = from_handful(handful)
    dice = {name: typed.each(name) for name in rules.row_tables["dice"].column_names}
    is_same_kind = handful.kind == _kind_of_list(rules) != ""
    if is_same_kind:
        dice["dice"] = rules.dice
    if is_same_kind or (typed.score == "total" and not _box_sets_the_score(rules)):
        with suppress(ValueError):
            kept = rules.replace(**dice)
            if not is_meaningless(kept):
                return rescored(kept, kept.score)
    settings = {name: value for name, value in typed.settings.items() if name not in typed.idle()}
    changed = refitted(rules, score=typed.score, **dice, **settings)
    return rescored(changed, typed.score)


def _kind_of_list(rules: DicePool) -> str:
    if not _one_list(rules):
        return ""
    return "deck" if rules.rows[0].role == "deck" else "die"


def _in_place_of(rules: DicePool, text: str) -> Handful:
    """What is typed over a deck is a deck, from which as many cards are drawn as before."""
    is_a_deck = set(rules.each("role")) == {"deck"}
    handful = read_typed(text, "deck" if is_a_deck else "")
    if is_a_deck and handful.kind == "deck" and handful.count is None:
        cards = int(cards_of(handful.faces).weights.sum())
        return replace(handful, count=min(rules.rows[0].dice, cards))
    return handful


def _box_sets_the_score(rules: DicePool) -> bool:
    return not _notation(rules) or bool(_SCORE_AS_NOTATION.fullmatch(rules.score))
