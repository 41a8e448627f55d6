"""One colour for each side, on every chart."""

from tabletop_odds.charts.style import BLUE, ORANGE

ATTACKER, DEFENDER = ORANGE, BLUE
OF_SIDE = {"attacker": ATTACKER, "defender": DEFENDER}
