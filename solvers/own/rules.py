"""The rules of a game whose turn its designer writes."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from solvers.core.errors import shown
from solvers.core.kinds import (
    USUAL_FACES,
    Choice,
    Count,
    CountOrNone,
    Names,
    Per,
    Rule,
    Switch,
    Text,
    is_one_line,
)
from solvers.core.rules import Rules
from solvers.dice.symbols import key_of
from solvers.dice.totals import cards_of
from solvers.formula.checks import LARGEST, largest_step, require_divisible
from solvers.formula.grammar import tidy_formula
from solvers.formula.rule import FormulaRule
from solvers.formula.spelling import as_typed, name_in, written_name
from solvers.formula.tree import Formula, Reading, Setting, parts_of
from solvers.own.spans import usual_span
from solvers.own.steps import EndGame, RowStep, Variable, every_step
from solvers.own.text.names import Setup, TurnReader
from solvers.own.text.slip import Slip, TurnError
from solvers.own.text.turn import Remark, Turn, read_turn, with_renamed
from solvers.throws.rows import Row
from solvers.throws.rule import Faces

COUNTER = Per("counter", "counters", most=24)
DIE = Per("die", "dice", most=12, fewest=0)
PLAYER = Per("player", "players", most=2)
LARGEST_START = 10_000
MOST_LINES = 200
MOST_CARDS = 500
_MOST_QUOTED = 3  # lines, in saying how two turns differ
_COUNTED_SYMBOL = re.compile(r"([0-9]+) (\w+)")
_WIDER = 4  # a search goes so many times as far as a slider

DEFAULT_TURN = """\
turns -= 1
repeat:
    roll = d6
    if roll = 1: stop
    pot += roll
    if banked + pot >= goal: banked += pot; win
    choose:
        Roll again
        Bank: banked += pot; stop
if turns <= 0: lose"""


@dataclass(eq=False)
class TurnText(Text):
    """Lines of steps, kept as they were typed. The rules read them, since they have the names."""

    has_lines = True

    @property
    def accepts(self) -> str:
        return f"text of at most {MOST_LINES} lines and {self.longest:,} characters"

    def convert(self, value: Any) -> str:
        if not isinstance(value, str) or len(value) > self.longest:
            raise ValueError
        lines = value.rstrip().splitlines()
        if len(lines) > MOST_LINES:
            raise ValueError(f"it has {len(lines)} lines")
        for number, line in enumerate(lines, 1):
            if not is_one_line(line.replace("\t", " ")):
                raise ValueError(f"line {number} has a character that is not text")
        return "\n".join(lines)

    def words(self, value: str) -> str:
        lines = len(value.splitlines())
        return value if lines == 1 else f"{lines} lines"

    def contrast(self, value: str, other: str) -> str:
        own, lacking = _lines_only_in(value, other), _lines_only_in(other, value)
        if 0 < len(own) <= _MOST_QUOTED:
            return " / ".join(own)
        if own:
            return f"{self.words(value)} ({len(own)} not in the other)"
        if lacking:
            few = len(lacking) <= _MOST_QUOTED
            return f"without {' / '.join(lacking) if few else f'{len(lacking)} of the lines'}"
        return self.words(value) if value == other else "the same lines, arranged otherwise"


def _lines_only_in(text: str, other: str) -> list[str]:
    mine, theirs = (Counter(map(str.strip, each.splitlines())) for each in (text, other))
    return [line for line in (mine - theirs).elements() if line]


class OwnGame(Rules):
    """Name some counters and dice, and write what happens in one turn."""

    counters = Names(
        ("banked", "goal", "turns"),
        label="Counter",
        help="A whole number that lasts from turn to turn. One that no step changes is a setting.",
        per=COUNTER,
        common=True,
    )
    start: Rule[Any] = Count(
        (0, 30, 4),
        -LARGEST_START,
        LARGEST_START,
        label="Starts at",
        per=COUNTER,
        blank=0,
        common=True,
        unlike=True,
        headings=("start", "value"),
    )
    shared: Rule[Any] = Switch(
        False, label="Shared", help="Two players have one between them.", per=COUNTER, unlike=True
    )
    dice = Names(
        (),
        label="Dice or deck",
        help="A kind of die, a deck or a bag. Both players use the same ones.",
        per=DIE,
        common=True,
        headings=("die", "deck name", "bag"),
    )
    faces: Rule[Any] = Faces(
        "d6",
        label="Faces",
        help="Notation such as d6, or faces or cards with commas: 3x hit, 2 hit, 2x -",
        per=DIE,
        common=True,
        required=True,
        unlike=True,
        headings=("sides",),
    )
    deck: Rule[Any] = Switch(
        False,
        label="Is a deck",
        help="The faces are cards, drawn without putting back.",
        per=DIE,
        common=True,
        unlike=True,
    )
    turn = TurnText(
        DEFAULT_TURN,
        12_000,
        label="Turn",
        help="One player's turn. Turns follow each other until a step ends the game.",
        common=True,
    )
    players = Count(1, 1, 2, label="Players", help="Two players take turns.", common=True)
    rounds = CountOrNone(
        None,
        1,
        1000,
        everyday=30,
        label="Round limit",
        help="After so many rounds the game ends as “Time up”, with no winner.",
        common=True,
    )
    aim = Choice(
        "win",
        {
            "win": "The best chance to win",
            "score": "The highest score",
            "speed": "The fewest rounds",
        },
        label="Choices aim at",
        help="Equal choices go to the first listed, or the lowest number.",
        common=True,
    )
    score = FormulaRule(
        "",
        examples="gold + 2 * cities",
        may_be_empty=True,
        label="Score",
        help="A formula of counters, read at the end for player 1. Empty is the first counter.",
    )

    @cached_property
    def setup(self) -> Setup:
        decks = zip(self.dice, self.each("faces"), self.each("deck"), strict=True)
        return Setup(
            dict(zip(self.counters, self.each("start"), strict=True)),
            [name for name, on in zip(self.counters, self.each("shared"), strict=True) if on],
            [Row(name, faces, 1, "deck" if is_deck else "own") for name, faces, is_deck in decks],
            self.players,
            self.rounds,
        )

    @cached_property
    def read(self) -> Turn:
        """The turn, with each name given its meaning."""
        return read_turn(self.turn, self.setup)

    @cached_property
    def scored(self) -> Formula:
        return self._score_reader().formula(self.score or written_name(self.counters[0]))

    def counter(self, name: str) -> Formula:
        """Player 1's counter: a `Variable` or, if no step changes it, a `Setting`."""
        is_changed = key_of(name) in self.read.changed
        return Variable("counter", name) if is_changed else Setting(self.setup.starts[name], name)

    def _score_reader(self) -> TurnReader:
        counters = {key_of(name) for name in self.counters}
        changed = {key: name for key, name in self.read.changed.items() if key in counters}
        return TurnReader(self.setup, changed)

    @property
    def pursued(self) -> str:
        """The aim that choices really have: two players always play to win."""
        return self.aim if self.players == 1 else "win"

    @cached_property
    def remarks(self) -> list[Remark]:
        """What is allowed, but is usually a slip."""
        reader = self._score_reader()
        reader.formula(self.score or written_name(self.counters[0]))
        named = {(each.table, each.row) for each in self.read.namings}
        named |= {(table, row) for _, table, row in reader.met}
        unused = [
            Remark(None, f"The {noun} {name} is never used.")
            for table, noun in (("counters", "counter"), ("dice", "die or deck"))
            for name in self.each(table)
            if (table, name) not in named
        ]
        steps = list(every_step(self.read.steps))
        taken = {n.row for n in steps if isinstance(n, RowStep) and n.verb in ("throw", "draw")}
        unused += [
            Remark(None, f"No step throws or draws {name}, so it shows nothing.")
            for name in self.dice
            if ("dice", name) in named and name not in taken
        ]
        unused += [
            Remark(None, f"In {row.name}, {card[0]} is one card. For copies: {card[1]}x {card[2]}")
            for row in self.setup.rows
            if row.role == "deck" and all(map(_COUNTED_SYMBOL.fullmatch, row.faces.split(", ")))
            if (card := _COUNTED_SYMBOL.search(row.faces))
        ]
        if not (self.rounds or any(isinstance(step, EndGame) for step in steps)):
            unused.append(Remark(None, "No step ends the game. Add a win, or set a round limit."))
        return [*self.read.remarks, *unused]

    @property
    def has_a_row_on_show(self) -> bool:
        return False

    def worth_moving(self) -> str:
        """A setting that the turn reads, such as a goal, rather than a tally that starts at 0."""
        named = {each.row for each in self.read.namings if each.table == "counters"}
        ranks = [
            (name not in named, key_of(name) in self.read.changed, not start)
            for name, start in self.setup.starts.items()
        ]
        return f"start_{ranks.index(min(ranks)) + 1}"

    def everyday(self, name: str) -> tuple[Any, Any]:
        """One counter may be a few lives, and the next a goal of hundreds."""
        rule, index = self.locate(name)
        if rule.name != "start":
            return super().everyday(name)
        rows = self.counters if index is None else [self.counters[index]]
        spans = [usual_span(row, self.setup.starts[row], self.read.formulas) for row in rows]
        return min(low for low, _ in spans), max(high for _, high in spans)

    def searched(self, name: str, faces: int = USUAL_FACES) -> list[Any]:
        if self.locate(name)[0].name != "start":
            return super().searched(name, faces)
        low, high = (_WIDER * end for end in self.everyday(name))
        return [*range(max(low, -LARGEST_START), min(high, LARGEST_START) + 1)]

    def check(self) -> None:
        for table in "counters", "dice":
            self._check_names(table)
        for row in self.setup.rows:
            if row.role == "deck":
                self._check_deck(row)
        try:
            steps = list(every_step(self.read.steps))
        except Slip as slip:
            raise TurnError(self.declared["turn"].mention, slip) from None
        self._check_score()
        others = [step for step in steps if isinstance(step, EndGame) and step.verb != "win"]
        if others and self.pursued == "speed":
            raise self.error(
                "{aim} cannot be the fewest rounds when the {turn} has {} on line {}: the quickest "
                "game might not be a win.",
                *(others[0].verb, others[0].line),
            )

    def _check_names(self, table: str) -> None:
        keys = [key_of(name) for name in self.each(table)]
        if twice := [name for name in self.each(table) if keys.count(key_of(name)) > 1]:
            raise self.error(
                f"{{{table}}} must differ by more than letter case; {{}} and {{}} do not.",
                *map(shown, twice[:2]),
            )

    def _check_deck(self, row: Row) -> None:
        try:
            cards = cards_of(row.faces).weights.sum()
        except ValueError as error:
            raise self.error(
                "{faces} must list cards, such as 4x ace, 48x -, for a {deck}; {} has {} ({}).",
                *(row.name, shown(row.faces), error),
            ) from None
        if cards > MOST_CARDS:
            raise self.error(
                "{faces} must list at most {} cards for a {deck}; {} has {}.",
                *(MOST_CARDS, row.name, cards),
            )

    def _check_score(self) -> None:
        try:
            readings = [part for part in parts_of(self.scored) if isinstance(part, Reading)]
            if not all(isinstance(part, Variable) for part in readings):
                raise ValueError("must name only counters, since no dice show at the end")
            if largest_step(self.scored, 1) > LARGEST:
                raise ValueError(f"must stay within ±{LARGEST:,}")
            require_divisible(self.scored)
        except ValueError as error:
            raise self.error("{score} {}.", str(error).rstrip(".")) from None

    def renaming(self, table: str, new_names: Mapping[str, str]) -> dict[str, Any]:
        by_key = {key_of(old): new for old, new in new_names.items() if table == "counters"}

        def spell(tokens: Sequence[Any], place: int) -> str:
            is_alone = [each.type for each in tokens[place + 1 :][:1]] not in (["DOT"], ["LPAR"])
            new = is_alone and by_key.get(key_of(name_in(tokens[place])))
            return written_name(new) if new else as_typed(tokens, place)

        return {
            "turn": with_renamed(self.turn, self.read, table, new_names),
            "score": self.score and tidy_formula(self.score, spell),
        }

    def label_of(self, name: str) -> str:
        rule, index = self.locate(name)
        if rule.name == "start" and (index is not None or len(self.counters) == 1):
            return f"{self.counters[index or 0]} at the start"
        return super().label_of(name)

    def idle(self) -> dict[str, str]:
        if self.players == 2:
            return {"aim": "Each of two players aims at their own chance less the other's."}
        alone = {"shared": "There is only one player."}
        return alone if self.read.choices else alone | {"aim": "The turn has no choice in it."}
