"""Every reader of what users bring, as a function of bytes, with a valid input to start from.

Each either gives something that can be written and read back unchanged, or raises ValueError.
"""

import io
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit

from scripts.pool_readers import POOL_READERS
from scripts.turn_reader import TURNS, turn
from solvers.core.rules import Rules
from solvers.dice.describe import describe
from solvers.dice.die import die_of
from solvers.dice.hints import read_or_hint
from solvers.dice.lists import mend_pluses
from solvers.games import GAMES, solve
from tabletop_odds import DiceRace, RetryCost
from tabletop_odds.files.design import Design
from tabletop_odds.files.links import LONGEST_LINK, link_to, read_query
from tabletop_odds.files.playtests import read_playtests, sample_playtests
from tabletop_odds.files.row_tables import read_files, write_table
from tabletop_odds.files.saved import read_design, write_design

T = TypeVar("T")
_LOG = GAMES["retry-cost"].log(RetryCost())
_DESIGNS = [
    Design(rules, "Duel", "", game.rules())
    for game in GAMES.values()
    for rules in game.presets.values()
]
_WITH_TABLES = [game.rules for game in GAMES.values() if game.rules.row_tables]
_TABLES = [
    *(write_table(game(), table) for game in _WITH_TABLES for table in game.row_tables.values()),
    b"Unit,Attack Rating (d10 or less),Defence (%),first strike\nOgre,2,50,x\nImp,4+,0.5,-",
    b"die,Qty,Face 1,Face 2\nRed,2,1,-\nBlue,1,2,3",
    b"Lands (24)\n20 Forest (M21) 274\n4x Cave\n\nBear x36\n2 Rat, 2 Bat\nSideboard\n2 Duress",
    b"Qty,Name,Board\n4,Rat,main\n2,Rat,main\n1,Bat,side\n6,Total,",
]
_DICE = [
    *("2d6+1", "4d6kh3-dF", "3d{0,0,1,-2}", "2W%kl1", "4d6-L", "(2d6,d8+1)k2", "2d6ro<3!!"),
    *("5d10rr1>=7", "{(2d6),10}dh1", "2×(d6x10+-5)/3", "d{1..30,0:4}", "1,2,2,3", "2D+d00"),
    *("output [highest 3 of 4d6]", "/r 2d6r1 #fire", "d20+5 adv", "ceil(d6/2)*1.5"),
]


def _text(content: bytes) -> str:
    return content.decode("utf-8", "surrogateescape")


def _survives(read: Callable[[], T], again: Callable[[T], T]) -> None:
    try:
        found = read()
    except ValueError as error:
        if not str(error).strip():
            raise AssertionError("A refusal must give a reason") from error
        return
    if again(found) != found:
        raise AssertionError(f"This changed on its way through a file or a link: {found!r}")


def _through_link(design: Design) -> Design:
    query = urlsplit(link_to(design)).query
    return read_query(design.game, query).design if len(query) <= LONGEST_LINK else design


def dice(content: bytes) -> None:
    text = _text(content)
    _survives(lambda: Design(DiceRace(dice=text)), _through_link)
    try:
        tidy = DiceRace(dice=text).dice
    except ValueError:
        mend_pluses(text)
        return
    roll, faces = read_or_hint(tidy), die_of(text).faces
    if (roll.lowest, roll.highest) != (faces[0], faces[-1]) or describe(tidy) != describe(text):
        raise AssertionError(f"The tidy form {tidy} means something else")


def chance(content: bytes) -> None:
    _survives(lambda: Design(RetryCost(success=_text(content))), _through_link)


def link(content: bytes) -> None:
    slug, _, query = _text(content).removeprefix("/").partition("?")
    _survives(lambda: read_query(GAMES.get(slug, GAMES["risk"]), query).design, _through_link)


def table(content: bytes) -> None:
    with suppress(ValueError):
        read_playtests(io.BytesIO(content), _LOG).counts(_LOG)
    for game in _WITH_TABLES:
        _survives(partial(_with_table, game(), content), _through_table)


def _with_table(rules: Rules, content: bytes) -> Rules:
    return rules.replace(**read_files(rules, [io.BytesIO(content)])[0])


def _through_table(rules: Rules) -> Rules:
    for table in rules.row_tables.values():
        rules = _with_table(rules, write_table(rules, table))
    return rules


def design(content: bytes) -> None:
    _survives(
        lambda: read_design(io.BytesIO(content)),
        lambda found: read_design(io.StringIO(write_design(found))),
    )


READERS: dict[str, tuple[Callable[[bytes], None], list[bytes]]] = {
    "dice": (dice, [text.encode() for text in _DICE]),
    "chance": (chance, [b"5/6", b"0,5", b"83%", b"1e-3", b"5+", b"7+ on d10", b"8+ on 2d6!kh1"]),
    "link": (link, [link_to(each).encode() for each in _DESIGNS]),
    "table": (table, [*_TABLES, sample_playtests(solve(RetryCost()))]),
    "design": (design, [write_design(each).encode() for each in _DESIGNS]),
    "turn": (turn, TURNS),
    **POOL_READERS,
}
