"""Which opening hands to keep, and what the mulligans are worth."""

from contextlib import suppress
from typing import Any

from solvers.cards.openings import Opening, Openings
from solvers.cards.readings import HELD, OfCards
from solvers.cards.rules import MOST_MULLIGANS, Cards
from solvers.cards.solver import CardsSolution
from solvers.core.errors import Refused
from solvers.formula.words import in_words
from tabletop_odds.charts import marks
from tabletop_odds.charts.chart import Chart, NoChart
from tabletop_odds.charts.marks import bars, chance_axis, hover
from tabletop_odds.charts.style import BLUE, GREEN, GREY, ORANGE
from tabletop_odds.games.cards.charts import chance_bars
from tabletop_odds.games.cards.words import sentence_case
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import MISSING, amount, counted, listed, percent, rough
from tabletop_odds.words.table import TextTable

TAKEN = "mulligans taken"  # the pick
_KEEP, _THROW, _DEPENDS = "Keep", "Mulligan", "It depends"


def taken(solved: SolvedDesign[Cards]) -> int:
    return solved.pick(TAKEN, 0, (solved.rules.mulligans or 1) - 1)


def _require_mulligans(rules: Cards) -> None:
    if rules.mulligans == 0:
        raise NoChart("There are no mulligans. Allow one to see which hands to keep.")


def _openings(solved: SolvedDesign[Cards]) -> Openings:
    _require_mulligans(solved.rules)
    return solved.result.view(CardsSolution.openings, taken(solved))


def _number(value: int, cap: int | None) -> str:
    return amount(value) + ("+" if value == cap else "")


def _reading(reading: OfCards, value: int, cap: int | None) -> str:
    if reading.name == HELD:
        return f"{_number(value, cap)} {' or '.join(reading.groups)}"
    return f"{(in_words(reading) or reading.name).removeprefix('the ')}: {_number(value, cap)}"


def _name(found: Openings, hand: Opening) -> str:
    parts = map(_reading, found.readings, hand.values, found.caps)
    return sentence_case(", ".join(parts)) or "Any hand"


def _choice(hand: Opening) -> str:
    return {1: _KEEP, 0: _THROW}.get(hand.kept, _DEPENDS)  # type: ignore[call-overload]


def _advice(rules: Cards, found: Openings) -> str:
    """It names the hands only where one count decides, and all of them are listed."""
    if found.thrown_in in (0, 1):
        return "No hand is kept" if found.thrown_in else "Every hand is kept"
    share = f"{rough(found.thrown_in)} of hands"
    choices = {_choice(hand) for hand in found.hands}
    if [each.name for each in found.readings] != [HELD] or found.unlisted or _DEPENDS in choices:
        return f"{'The best play' if rules.plays_best else 'This rule'} throws in {share}"
    counts = [_number(hand.values[0], found.caps[0]) for hand in found.hands if not hand.kept]
    cards = f"{listed(counts, 'or', len(counts))} {' or '.join(found.readings[0].groups)}"
    return f"{'Throw' if rules.plays_best else 'This rule throws'} in a hand with {cards}: {share}"


def openings(solved: SolvedDesign[Cards]) -> Chart:
    found, traces = _openings(solved), []
    names = [_name(found, hand) for hand in found.hands]
    for choice, colour in (_KEEP, BLUE), (_DEPENDS, ORANGE), (_THROW, GREY):
        places = [place for place, hand in enumerate(found.hands) if _choice(hand) == choice]
        chances = [found.hands[place].success for place in places]
        said = [MISSING if each is None else percent(each) for each in chances]
        hovers = [hover(f"{names[n]}, if kept: {p}") for n, p in zip(places, said, strict=True)]
        look = {"orientation": "h", "width": 0.8, **marks.labelled(said)}
        if places:
            traces.append(bars([p or 0 for p in chances], places, colour, hovers, choice, **look))
    if (again := found.success_again) is not None:
        hovers = [hover(f"After a mulligan: {percent(again)}")]
        look = {"orientation": "h", "width": 0.8, **marks.labelled([percent(again)])}
        traces.append(bars([again], [len(names)], GREEN, hovers, "A new hand", **look))
        names.append("After a mulligan")
    return Chart(
        _advice(solved.rules, found),
        "The chance of success if each opening hand is kept, beside that after a mulligan.",
        traces,
        chance_axis("Success if it is kept", showgrid=True, range=[0, 1.2]),
        marks.rows_axis(names, 30),
        {"barmode": "overlay"},
        height=marks.rows_height(names, 24, 30),
    )


def table(solved: SolvedDesign[Cards]) -> TextTable:
    rules, found = solved.rules, _openings(solved)
    rows = [
        [
            _name(found, hand),
            percent(hand.chance),
            MISSING if hand.success is None else percent(hand.success),
            f"Keep {rough(hand.kept)} of these" if _choice(hand) == _DEPENDS else _choice(hand),
        ]
        for hand in found.hands
    ]
    notes = []
    if found.success_again is not None:
        notes.append(f"A mulligan succeeds {percent(found.success_again)} of the time.")
    if found.unlisted:
        notes.append(f"Not listed: {counted(found.unlisted, 'rarer kind')} of hand.")
    cards = counted(rules.sizes(0, taken(solved)).opening, "card")
    which = f"after {counted(taken(solved), 'mulligan')}" if taken(solved) else "at first"
    return TextTable(
        f"What to keep of the {cards} dealt {which}",
        ["Hand", "Comes up", "Success if kept", "Best play" if rules.plays_best else "The rule"],
        rows,
        " ".join(notes),
        frozenset((row, 3) for row, hand in enumerate(found.hands) if hand.kept == 1),
    )


def _limit_name(limit: int | None) -> str:
    if limit is None:
        return "No limit"
    return f"Up to {limit}" if limit > 1 else ("No mulligan", "One")[limit]


def worth(solved: SolvedDesign[Cards]) -> Chart:
    rules = solved.rules
    _require_mulligans(rules)
    limits = [*range(min(max((rules.mulligans or 0) + 1, 3), MOST_MULLIGANS) + 1)]
    now: Any = solved.result.figures["success"]
    chances: dict[int | None, Any] = {}
    for limit in limits:
        with suppress(Refused):  # no game may count with so few
            chances[limit] = solved.result_of(rules.replace(mulligans=limit)).figures["success"]
    chances[rules.mulligans] = now
    what = "The mulligan" if rules.mulligans == 1 else "The mulligan rule"
    title = f"{what} leaves success at {percent(now)}"
    if 0 in chances and percent(chances[0]) != percent(now):
        moves = "raises" if now > chances[0] else "lowers"
        title = f"{what} {moves} success from {percent(chances[0])} to {percent(now)}"
    return chance_bars(
        [*map(_limit_name, chances)],
        [*chances.values()],
        [BLUE if limit == rules.mulligans else GREY for limit in chances],
        title,
        "The chance of success, by the limit on mulligans.",
    )
