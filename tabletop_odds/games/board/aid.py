"""The player aid: a board to print and play on."""

from solvers.board.rules import BoardRace
from solvers.board.views import layout
from tabletop_odds.charts.chart import Chart
from tabletop_odds.games.board.drawing import printable
from tabletop_odds.games.board.grid import Grid
from tabletop_odds.games.board.words import jump_kind
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.table import TextTable


def parts(solved: SolvedDesign[BoardRace]) -> list[Chart | TextTable]:
    rules, track = solved.rules, layout(solved.rules)
    title, ends = f"The first to square {rules.squares} wins", dict(track.jumps)
    if ends.keys() & ends.values():
        title += ". Take only one jump a roll"
    if {*ends, *track.misses} & {*filter(None, rules.each("head_start"))}:
        title += ". Starting on a square does not trigger it"
    board = printable(rules, title)
    if not (ends and Grid(rules.squares).is_dense):
        return [board]
    special = {
        f"{kind.capitalize()}s": [
            f"{start}\xa0to\xa0{end}" for start, end in track.jumps if jump_kind(start, end) == kind
        ]
        for kind in ("ladder", "slide")
    }
    rows = [[kind, ", ".join(squares)] for kind, squares in special.items() if squares]
    return [board, TextTable("Where the arrows lead", ["Kind", "Squares"], rows)]
