"""The box in which any dice are typed: what it shows for a pool, and what typing there does."""

import re
from contextlib import suppress

from solvers.pool.rules import DicePool
from solvers.pool.typed import from_dice
from solvers.pool.usual import is_meaningless, refitted, rescored

_SCORE_AS_NOTATION = re.compile(
    r"(?:total|(?P<end>highest|lowest)(?:\((?P<kept>[0-9]+)\))?|count\((?P<sign>[<>]=?)threshold\))"
    r"(?P<bonus> \+ bonus)?"
)


def box_text(rules: DicePool, last_typed: str = "") -> str:
    """What was typed, for as long as it gives these rules."""
    with suppress(ValueError):
        if last_typed.strip() and with_typed(rules, last_typed) == rules:
            return last_typed
    return _notation(rules)


def _notation(rules: DicePool) -> str:
    """The dice, with the score if notation can say it. Empty if it cannot say them."""
    rows = [row for row in rules.rows if row.dice]
    if not rows or any(row.role == "deck" for row in rows):
        return ""
    if not all(re.fullmatch(r"d([0-9]+|F)!?", row.faces) for row in rows):
        return rows[0].faces if [row.dice for row in rows] == [1] else ""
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


def with_typed(rules: DicePool, text: str) -> DicePool:
    """Plain dice leave alone a score that the box does not show. Raises RuleError."""
    typed = from_dice(text)
    dice = {rule.name: typed.each(rule.name) for rule in rules.columns()}
    if typed.score == "total" and not _box_sets_the_score(rules):
        with suppress(ValueError):
            kept = rules.replace(**dice)
            if not is_meaningless(kept):
                return rescored(kept, kept.score)
    settings = {name: value for name, value in typed.settings.items() if name not in typed.idle()}
    changed = refitted(rules, score=typed.score, **dice, **settings)
    return rescored(changed, typed.score)


def _box_sets_the_score(rules: DicePool) -> bool:
    return not _notation(rules) or bool(_SCORE_AS_NOTATION.fullmatch(rules.score))
