"""When the dice or the score change, this finds a score and a need that still make sense."""

from contextlib import suppress
from typing import Any

import numpy as np

from solvers.core.arithmetic import EQUAL_WITHIN
from solvers.core.errors import RuleError
from solvers.dice.totals import sketch_of
from solvers.pool.plan import Plan
from solvers.pool.rules import GIVEN, LARGEST_NEED, SCORE, DicePool
from solvers.pool.usual_scores import usual_scores
from solvers.throws.sizes import score_span

_QUICK = 0.03  # seconds; the need for a slower pool is taken from the middle of its range


def is_meaningless(rules: DicePool) -> bool:
    """Whether dice are thrown, and the score is plainly the same whatever they show."""
    span = score_span(rules.pool(sketch_of))
    return any(rules.each("count")) and span.low == span.high


def with_even_need(rules: DicePool) -> DicePool:
    """The need becomes the lowest score that one throw reaches at most half the time.

    If even the highest score is likelier than that, it becomes the highest.
    """
    bare = rules.replace(given="")  # which may never hold
    plan = Plan(bare, bare.pool(sketch_of))
    if plan.unaided_cost.fits(_QUICK):
        odds = plan.unaided.odds()
        easier = int((odds.at_least > 0.5 + EQUAL_WITHIN).sum())
        need = int(odds.scores[min(easier, len(odds.scores) - 1)])
    else:
        span = score_span(plan.pool)
        need = (span.low + span.high + 1) // 2
    return rules.replace(need=int(np.clip(need, -LARGEST_NEED, LARGEST_NEED)))


def rescored(rules: DicePool, score: str) -> DicePool:
    """Sets the score, and changes the need too if it would always or never be met."""
    changed = rules.replace(score=score)
    span = score_span(changed.pool(sketch_of))
    return changed if span.low < changed.need <= span.high else with_even_need(changed)


def refitted(rules: DicePool, **changes: Any) -> DicePool:
    """Changes the dice, and replaces a formula or a locked face that no longer fits them.

    The score stays if it still means something, and follows a row that is renamed.
    Raises RuleError if the changes are wrong in themselves.
    """
    bare = rules.replace(**changes | {"score": "0", "locked": "", "given": ""})
    with suppress(RuleError):
        bare = bare.replace(locked=changes.get("locked", rules.locked))
    places = zip(rules.dice, bare.dice, strict=False)
    renamed = {old: new for old, new in places if old not in bare.dice and new not in rules.dice}
    with suppress(ValueError):
        bare = bare.replace(given=rules.given and GIVEN.with_rows_renamed(rules.given, renamed))
    with suppress(ValueError):
        kept = bare.replace(
            score=SCORE.with_rows_renamed(changes.get("score", rules.score), renamed)
        )
        if not is_meaningless(kept):
            return kept
    return rescored(bare, usual_scores(bare)[0].score)
