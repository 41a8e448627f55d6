"""Lines that the grammar can read, but that would not do what their writer is likely to mean."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from solvers.core.kinds import LONGEST_NAME
from solvers.dice.notation import parse
from solvers.dice.tree import Group, LikeDice
from solvers.formula.grammar import Part
from solvers.formula.spelling import sign_in
from solvers.own.text.grammar import DICE
from solvers.own.text.outline import Line
from solvers.own.text.slip import Slip

if TYPE_CHECKING:
    from lark import Token

_CLOSES_A_BLOCK = ("if", "while", "repeat", "loop", "choose", "else")
_HALF_A_TEST = re.compile(
    r"(?:\b(?:if|while|or) +(?P<name>[\w.]+) *=?=|[=<>≥≤≠]) *[0-9]+ +(?P<word>or|and) +"
    r"(?P<half>[0-9]+)(?= *(?::|$|or\b|and\b))",
    re.IGNORECASE,
)
_AND_A_STEP = re.compile(r"and +(?:(?:win|lose|stop|end) *(?:;|$)|[\w.]+ *=)", re.IGNORECASE)


def require_plain_totals(line: Line, tokens: Sequence[Token]) -> None:
    """Elsewhere `5d10 >= 7` counts the dice that show 7 or more. Here it would be their total."""
    for place, dice in enumerate(tokens[:-2]):
        sign, number = tokens[place + 1], tokens[place + 2]
        if number.type == "SIGN" and tokens[place + 3 :]:
            number = tokens[place + 3]
        is_compared = sign.type == "COMPARISON" and sign != "!=" and number.type == "NUMBER"
        if dice.type != "DICE" or not is_compared:
            continue
        roll = parse(dice)
        added = (
            roll.keep
            if isinstance(roll, Group)
            else roll.count
            if isinstance(roll, LikeDice)
            else 1
        )
        if added > 1:
            test = f"{sign_in(sign)} {line.text[sign.end_pos : number.end_pos].strip()}"
            raise Slip(
                line.number,
                f"{dice} {test} could mean two things. For the total, write ({dice}) {test}. To "
                f"count the dice, add a kind of die called Dice, and write throw {added} Dice and "
                f"then Dice.count({test.replace(' ', '')}).",
                (dice.start_pos or 0, number.end_pos or 0),
                line.replacing(dice.start_pos, dice.end_pos, f"({dice})"),
            )


def require_whole_tests(line: Line) -> None:
    """`roll = 1 or 2` would always hold, since 2 does."""
    if found := _HALF_A_TEST.search(line.text):
        name = found["name"]
        can_mend = name and found["word"].lower() == "or" and not re.fullmatch(DICE, name.lower())
        raise Slip(
            line.number,
            "Each side of an and or an or is a whole test, as in: roll = 1 or roll = 2",
            found.span("half"),
            line.replacing(*found.span("half"), f"{name} = {found['half']}") if can_mend else None,
        )


def require_plain_change(line: Line, sign: Token, value: Part) -> None:
    """`gold =+ 1` would set gold to 1, and `gold = 0 and pot = 0` would leave the pot alone."""
    start = sign.start_pos or 0
    if turned := re.compile(r"=\+|(?<= )=-").match(line.text, start):
        right = turned[0][::-1]
        mended = line.replacing(*turned.span(), right)
        raise Slip(line.number, f"The sign comes first: {right}", turned.span(), mended)
    if getattr(value, "data", "") == "both":
        first, word = value.children[:2]
        is_a_test = getattr(first, "data", "") in ("comparison", "negation", "test", "luck")
        if not is_a_test and _AND_A_STEP.match(line.text, word.start_pos):
            mended = line.replacing(len(line.text[: word.start_pos].rstrip()), word.end_pos, ";")
            raise Slip(line.number, "Put ; between steps.", (word.start_pos, word.end_pos), mended)


def ending_name(line: Line, word: Token, written: Token) -> str:
    """The name after `win`, `lose` or `end`. Any name can be had in quotation marks."""
    verb, name = word.lower(), " ".join(written.split())

    def slip(reason: str, mended: str | None = None) -> Slip:
        columns = word.start_pos or 0, (written.start_pos or 0) + len(written.rstrip())
        return Slip(line.number, reason, columns, mended and line.replacing(*columns, mended))

    if len(name) > LONGEST_NAME:
        raise slip(f"The limit is {LONGEST_NAME} characters in the name of an ending.")
    if re.fullmatch('".+"', name):
        return name[1:-1].replace('""', '"')
    if test := re.fullmatch(r"(?i)(.*?) ?\b(?:if|when) (.+)", name):
        mended = f"if {test[2]}: {verb} {test[1]}".strip()
        raise slip(f"The test comes first: {mended}", mended)
    if re.search(r"[=<>]", name):
        raise slip(f"{verb} ends the game, so a note or a counter needs another name.")
    if amount := re.fullmatch(r"([0-9]*d?[0-9]+)\b ?(.*)", name):
        mended = f"{amount[2] or 'gold'} {'+' if verb == 'win' else '-'}= {amount[1]}"
        reason = f"{verb} ends the game. To change a counter, write {mended}"
        raise slip(reason, mended if amount[2] else None)
    if re.fullmatch(r"(?i)((of|the|a|my|your|this|next) )*(turn|round)", name):
        raise slip(f"{verb} {name} would end the whole game. Did you mean end turn?", "end turn")
    if verb == "end" and name.lower() in _CLOSES_A_BLOCK:
        raise slip("A block ends where its indent does. To leave a loop early, write stop.")
    return name
