from solvers.skirmish import GAME
from tabletop_odds.ui.layout import game_page

game_page(GAME)
