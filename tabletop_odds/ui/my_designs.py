"""Home's list of kept designs. The browser keeps and draws it (js/designs/my_designs.js)."""

from solvers.games import GAMES
from tabletop_odds.files.design import LONGEST_TITLE
from tabletop_odds.files.saved import read_design
from tabletop_odds.ui import shell
from tabletop_odds.ui.uploads import mount_for_files


def my_designs() -> None:
    """The browser reads a file of many designs itself, and sends any other file here."""
    games = {game.slug: game.title for game in GAMES.values()}
    data = {"games": games, "longestTitle": LONGEST_TITLE}
    mount_for_files("my_designs", "my-designs", data, lambda file: shell.go_to(read_design(file)))
