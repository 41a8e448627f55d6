"""A turn, read: its steps with every name given its meaning, and what looks like a slip in it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from solvers.core.kinds import LONGEST_NAME
from solvers.dice.symbols import key_of
from solvers.formula.checks import LARGEST, Unsound, largest_step, require_divisible
from solvers.formula.grammar import Part
from solvers.formula.reader import Misread
from solvers.formula.spelling import name_in
from solvers.formula.tree import Chain, Formula, Number, parts_of
from solvers.own import steps
from solvers.own.steps import Branch, Choice, Luck, Option, Roll, Step, Steps, Variable
from solvers.own.text.mistakes import (
    ending_name,
    require_plain_change,
    require_plain_totals,
    require_whole_tests,
)
from solvers.own.text.names import Setup, TurnReader, Unknown, in_a_turn
from solvers.own.text.outline import Clause, Line, every_clause, outline_of
from solvers.own.text.slip import Slip
from solvers.throws.vocabulary import require_whole_dice

_SAYS_A_STEP = ("stop", "win", "lose", "end turn")


class Remark(NamedTuple):
    """Something that is allowed, but is usually a slip."""

    line: int | None
    words: str


class Naming(NamedTuple):
    """A place where the text names a counter or a row of dice."""

    line: Line
    columns: tuple[int, int]
    table: str  # counters or dice
    row: str


@dataclass(frozen=True)
class Turn:
    steps: Steps
    formulas: tuple[Formula, ...]  # all that its steps have
    changed: Mapping[str, str]  # the names that some step sets, by their keys
    namings: tuple[Naming, ...]
    remarks: tuple[Remark, ...]

    @property
    def choices(self) -> list[Choice]:
        return [step for step in steps.every_step(self.steps) if isinstance(step, Choice)]


def read_turn(text: str, setup: Setup) -> Turn:
    """Raises Slip."""
    return _Reading(outline_of(text), setup).turn()


def with_renamed(text: str, turn: Turn, table: str, new_names: Mapping[str, str]) -> str:
    lines = text.split("\n")
    renamed = {each for each in turn.namings if each.table == table and each.row in new_names}
    for line, namings in groupby(sorted(renamed, reverse=True), lambda each: each.line):
        for _, (start, end), _, row in namings:
            line = line._replace(
                text=line.text[:start] + in_a_turn(new_names[row]) + line.text[end:]
            )
        lines[line.number - 1] = line.text + line.comment
    return "\n".join(lines)


def _target_of(clause: Clause) -> Part | None:
    return next((c for c in clause.tree.children if getattr(c, "data", "") == "target"), None)


class _Reading:
    def __init__(self, clauses: list[Clause], setup: Setup) -> None:
        self._clauses, self._setup = clauses, setup
        self._changed: dict[str, str] = {}
        for target in filter(None, map(_target_of, every_clause(clauses))):
            name = name_in(target.children[-1])
            self._changed.setdefault(key_of(name), name)
        self._reader = TurnReader(setup, self._changed)
        self._formulas: list[Formula] = []
        self._namings: list[Naming] = []
        self._remarks: list[Remark] = []
        self._notes: dict[Variable, int] = {}  # the line on which each is first set
        self._loops = self._loops_around = 0

    def turn(self) -> Turn:
        read = self._block(self._clauses)
        for note, line in self._notes.items():
            if note not in self._reader.read:
                self._remarks.append(Remark(line, f"The note {note.name} is set, but never read."))
        remarks = tuple(sorted(self._remarks))
        return Turn(read, tuple(self._formulas), self._changed, tuple(self._namings), remarks)

    def _block(self, clauses: Sequence[Clause]) -> Steps:
        block: list[Step] = []
        for clause in clauses:
            if clause.kind not in ("else", "else_if"):
                block.append(self._step(clause))
            elif block and isinstance(last := block[-1], steps.If) and last.branches[-1].test:
                block[-1] = steps.If(last.line, (*last.branches, self._branch(clause)))
            else:
                raise Slip(clause.line.number, "An else must follow an if with the same indent.")
        return tuple(block)

    def _step(self, clause: Clause) -> Step:
        line, parts = clause.line.number, clause.tree.children
        match clause.kind:
            case "set":
                return self._set(clause, *parts)
            case "if":
                return steps.If(line, (self._branch(clause),))
            case "repeat" | "while":
                return self._loop(clause)
            case "stop" if not self._loops_around:
                raise Slip(
                    line, "A stop leaves a repeat or a while, and is in none. Write end turn."
                )
            case "stop":
                return steps.Stop(line)
            case "take" | "put_back":
                return self._row_step(clause, *parts)
            case "choose":
                return steps.ChooseOption(line, self._by_other(clause), self._options(clause))
            case "choose_number":
                low, high = (self._formula(clause, end, rolls=False) for end in parts[2:])
                variable = self._variable(clause, parts[1])
                return steps.ChooseNumber(line, self._by_other(clause), variable, low, high)
        verb, name = parts[0].lower(), parts[1] if parts[1:] else None
        if verb == "end" and name and name.strip().lower() == "turn":
            return steps.EndTurn(line)
        return steps.EndGame(line, verb, ending_name(clause.line, parts[0], name) if name else "")

    def _set(self, clause: Clause, target: Part, sign: Any, part: Part) -> Step:
        require_plain_change(clause.line, sign, part)
        variable, value = self._variable(clause, target), self._formula(clause, part)
        if sign != "=":
            value = Chain((variable, value), (sign[0],))
            self._require_sound(clause.line, value)
        return steps.Set(clause.line.number, variable, value)

    def _variable(self, clause: Clause, target: Part) -> Variable:
        *other, name = target.children
        if name.lower() == "round" and not self._setup.counter_named(name):
            raise Slip(clause.line.number, "The round counts itself. Give this another name.")
        with self._on(clause.line):
            variable = self._reader.variable(name, other[0] if other else None)
        assert isinstance(variable, Variable)
        if variable.kind == "note":
            self._notes.setdefault(variable, clause.line.number)
        return variable

    def _branch(self, clause: Clause) -> Branch:
        test = None if clause.kind == "else" else self._formula(clause, clause.tree.children[0])
        return Branch(clause.line.number, test, self._block(clause.body))

    def _loop(self, clause: Clause) -> Step:
        parts = clause.tree.children
        number = self._formula(clause, parts[0]) if parts else None
        self._loops, self._loops_around = self._loops + 1, self._loops_around + 1
        repeats = Variable("repeats", f"{clause.line.number}.{self._loops}")
        body = self._block(clause.body)
        self._loops_around -= 1
        times, test = (number, None) if clause.kind == "repeat" else (None, number)
        return steps.Loop(clause.line.number, body, times, test, repeats)

    def _row_step(self, clause: Clause, word: Any, *parts: Part) -> Step:
        verb, line, named = word.lower(), clause.line, parts[-1]
        if getattr(named, "data", "") not in ("row", "mention") or named.children[1:]:
            raise _needs_a_row(line, word, named)
        if named.children[0].type == "DICE" and not self._setup.vocabulary.row_named(
            named.children[0]
        ):
            raise _needs_a_row(line, word, named)
        try:
            with self._on(line):
                row = self._reader.row(named.children[0])
        except Slip as slip:
            slip.unknown = name_in(named.children[0])
            slip.would_be = "die" if verb == "throw" else "deck"
            raise
        is_deck = row in self._setup.decks
        if verb != "discard" and is_deck == (verb == "throw"):
            fitting = "draw" if is_deck else "throw" if verb == "draw" else "discard"
            reason = f"{row} is {'a' if is_deck else 'not a'} deck, so write {fitting}."
            mended = line.replacing(word.start_pos, word.end_pos, fitting)
            raise Slip(line.number, reason, (word.start_pos, word.end_pos), mended)
        count = self._formula(clause, parts[0]) if parts[1:] else Number(1)
        return steps.RowStep(line.number, verb, row, count)

    def _by_other(self, clause: Clause) -> bool:
        by_other = bool(clause.tree.children[0].children)
        if by_other and self._setup.players == 1:
            raise Slip(clause.line.number, "There is only one player, so no other to choose.")
        return by_other

    def _options(self, choose: Clause) -> tuple[Option, ...]:
        options: dict[str, Option] = {}
        for clause in choose.body:
            line, written, part = clause.line.number, clause.parsed.name, clause.tree.children[0]
            name = written[1:-1].replace('""', '"') if re.fullmatch('".+"', written) else written
            if not 0 < len(name) <= LONGEST_NAME or (name == written and re.search("[=;]", name)):
                raise Slip(line, "An option begins with a short name, as in: Bank: gold += pot")
            if key_of(name) in options:
                raise Slip(line, f"There are two options called {name}.")
            if name.lower() in _SAYS_A_STEP and not clause.body:
                words = f"{name} is only the option's name. To do it, write {name}: {name.lower()}"
                self._remarks.append(Remark(line, words))
            test = None if part is None else self._formula(clause, part, rolls=False)
            options[key_of(name)] = Option(line, name, test, self._block(clause.body))
        return tuple(options.values())

    def _formula(self, clause: Clause, part: Part, rolls: bool = True) -> Formula:
        with self._on(clause.line):
            formula = self._reader.meaning(part)
        if any(isinstance(each, Roll | Luck) for each in parts_of(formula)):
            if not rolls:
                reason = "An option's test and a range take no dice. Roll first: roll = d6"
                raise Slip(clause.line.number, reason)
            require_plain_totals(clause.line, clause.parsed.tokens)
        if getattr(part, "data", "") in ("test", "both"):
            require_whole_tests(clause.line)
        self._require_sound(clause.line, formula)
        self._formulas.append(formula)
        return formula

    def _require_sound(self, line: Line, formula: Formula) -> None:
        if largest_step(formula, 1) > LARGEST:
            raise Slip(line.number, f"Numbers must stay within ±{LARGEST:,}; multiply less.")
        try:
            require_divisible(formula)
            require_whole_dice(formula)
        except Unsound as error:
            named = "".join(f", by {name}" for name in error.settings)
            raise Slip(line.number, f"This {error}{named}.") from None

    @contextmanager
    def _on(self, line: Line) -> Iterator[None]:
        """Puts what the reader meets, and what it cannot read, on this line."""
        try:
            yield
        except Misread as error:
            raise _slip_of(error, line) from None
        for token, table, row in self._reader.met:
            self._namings.append(
                Naming(line, (token.start_pos or 0, token.end_pos or 0), table, row)
            )
        self._reader.met.clear()


def _slip_of(error: Misread, line: Line) -> Slip:
    token, name = error.token, name_in(error.token).rstrip("( ")
    reason = f"{name[:LONGEST_NAME]!r} {error.reason.removeprefix('which ')}"
    slip = Slip(line.number, reason, (token.start_pos or 0, token.end_pos or 0))
    if isinstance(error, Unknown):
        slip.unknown = name
        if error.nearest:
            slip.mended = line.replacing(token.start_pos, token.end_pos, in_a_turn(error.nearest))
    return slip


def _needs_a_row(line: Line, verb: Any, part: Part) -> Slip:
    reason = f"After {verb.lower()} comes how many, and then the name of one of the dice or decks."
    if getattr(part, "data", "") != "roll":
        return Slip(line.number, reason)
    dice = part.children[0]
    mended = line.replacing(verb.start_pos, dice.end_pos, f"roll = {dice}")
    return Slip(line.number, f"{reason} For a total, write roll = {dice}", None, mended)
