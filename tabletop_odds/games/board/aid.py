"""The player aid: a board to print and play on."""

from solvers.board.rules import BoardRace
from solvers.board.views import layout
from tabletop_odds.charts.chart import Chart
from tabletop_odds.games.board.drawing import printable
from tabletop_odds.games.board.words import jump_kind
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.table import Table


def parts(solved: SolvedDesign[BoardRace]) -> list[Chart | Table]:
    rules, track = solved.rules, layout(solved.rules)
    special = {
        f"{kind.capitalize()}s": [
            f"{start}\xa0to\xa0{end}" for start, end in track.jumps if jump_kind(start, end) == kind
        ]
        for kind in ("ladder", "slide")
    }
    special["Miss a turn on"] = [*map(str, track.misses)]
    rows = [[kind, ", ".join(squares)] for kind, squares in special.items() if squares]
    board = printable(rules, f"The first to square {rules.squares} wins")
    if not rows:
        return [board]
    note = "Take only the jump that your roll lands on, even if it ends on another."
    return [board, Table("Special squares", ["Kind", "Squares"], rows, note if track.jumps else "")]
