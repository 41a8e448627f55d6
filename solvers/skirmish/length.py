"""How many rounds a battle lasts."""

from collections.abc import Iterator

from solvers.core.arithmetic import TABLE_CUT, Number
from solvers.skirmish.course import Course
from solvers.skirmish.weights import chance

MOST_ROUNDS = 1000


def lengths(course: Course) -> Iterator[tuple[int, Number, Number]]:
    """A number of rounds, the chance of just that many, and the chance of more."""
    arithmetic, earlier = course.arithmetic, 0
    for rounds, moment in enumerate(course.moments()):
        ending, going = moment.ending.sum(), moment.going.sum()
        longer = chance(arithmetic, going, earlier + ending)
        if rounds or ending:
            yield rounds, chance(arithmetic, ending, earlier + going), longer
        if course.battle.rounds is None and (longer < TABLE_CUT or rounds == MOST_ROUNDS):
            return
        earlier = (earlier + ending) * course.round_total
