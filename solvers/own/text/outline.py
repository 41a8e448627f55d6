"""A turn's lines as clauses, each with those that are indented under it or follow its colon."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from solvers.formula.grammar import Part
from solvers.formula.spelling import on_a_keyboard
from solvers.own.text.grammar import Parsed, parse_line
from solvers.own.text.slip import Slip

MOST_NESTING = 20  # of blocks
MOST_CLAUSES = 600
_HEADS = ("if", "else_if", "else", "repeat", "while", "choose")
_BEFORE_A_COMMENT = re.compile(r'(?:"[^"]*"|[^#])*')


class Line(NamedTuple):
    number: int
    text: str  # without its comment
    comment: str

    @property
    def indent(self) -> int:
        return len(self.text[: len(self.text) - len(self.text.lstrip())].expandtabs(4))

    def replacing(self, start: int | None, end: int | None, new: str) -> str:
        """The whole line, with a part of it changed."""
        return self.text[:start] + new + self.text[end:] + self.comment


@dataclass(eq=False)
class Clause:
    """One step, the head of a block, or an option."""

    line: Line
    parsed: Parsed  # all of its line
    tree: Part
    body: list[Clause] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return str(self.tree.data)


@lru_cache(maxsize=16)  # a dragged slider asks for the same text again and again
def outline_of(text: str) -> list[Clause]:
    """Raises Slip."""
    lines = []
    for number, typed in enumerate(map(on_a_keyboard, text.split("\n")), 1):
        end = _BEFORE_A_COMMENT.match(typed).end()  # type: ignore[union-attr]
        if typed[:end].strip():
            lines.append(Line(number, typed[:end], typed[end:]))
    if not lines:
        raise Slip(1, "The turn is empty. Write at least one step, such as: win")
    waiting = lines[::-1]
    clauses = _block(waiting, -1, are_options=False, depth=0)
    if beyond := list(every_clause(clauses))[MOST_CLAUSES:]:
        raise Slip(beyond[0].line.number, f"The limit is {MOST_CLAUSES} steps.")
    return clauses


def every_clause(clauses: Sequence[Clause]) -> Iterator[Clause]:
    for clause in clauses:
        yield clause
        yield from every_clause(clause.body)


def _block(waiting: list[Line], around: int, are_options: bool, depth: int) -> list[Clause]:
    """Takes from the end of `waiting` the lines that are indented further than `around`."""
    clauses: list[Clause] = []
    indent = waiting[-1].indent
    while waiting and waiting[-1].indent > around:
        line = waiting.pop()
        if line.indent != indent:
            raise Slip(line.number, "Its indent matches none of the lines above it.")
        heads = _add_line(line, clauses, are_options, depth)
        if waiting and waiting[-1].indent > indent:
            if not heads or (heads[-1].body and heads[1:]):
                raise _stray_indent(line, waiting[-1], has_heads=bool(heads))
            are_under_choose = heads[-1].kind == "choose"
            heads[-1].body += _block(waiting, indent, are_under_choose, depth + len(heads))
        if heads and heads[-1].kind != "option" and not heads[-1].body:
            what = "its options" if heads[-1].kind == "choose" else "its steps"
            raise Slip(line.number, f"Nothing follows the colon. Indent {what} under this line.")
    return clauses


def _stray_indent(above: Line, line: Line, has_heads: bool) -> Slip:
    reason = "has several colons before its last step" if has_heads else "ends in no colon"
    mended = line.replacing(0, len(line.text) - len(line.text.lstrip()), " " * above.indent)
    return Slip(line.number, f"This is indented, but line {above.number} {reason}.", None, mended)


def _add_line(line: Line, clauses: list[Clause], is_option: bool, depth: int) -> list[Clause]:
    """Gives the heads that are still open at the end of the line, the innermost last."""
    try:
        parsed = parse_line(line.text, line.number, is_option)
    except Slip as slip:
        slip.mended = slip.mended and slip.mended + line.comment
        raise
    heads, trees = [], parsed.tree.children
    if is_option:
        clauses.append(Clause(line, parsed, parsed.tree))
        _, colon, steps = parsed.tree.children
        heads, trees = (clauses[-1:], steps.children) if colon else ([], [])
    for tree in trees:
        if heads and heads[-1].kind == "choose":
            raise Slip(line.number, "Put each option on a line of its own, indented under choose:")
        if tree.data in ("else", "else_if"):
            ifs = [place for place, head in enumerate(heads) if head.kind in ("if", "else_if")]
            heads = heads[: ifs[-1]] if ifs else heads
        clause = Clause(line, parsed, tree)
        (heads[-1].body if heads else clauses).append(clause)
        if clause.kind in _HEADS:
            heads.append(clause)
        if depth + len(heads) > MOST_NESTING:
            raise Slip(line.number, f"The limit is {MOST_NESTING} blocks inside one another.")
    return heads
