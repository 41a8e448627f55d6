"""One colour for each choice, on every chart."""

from tabletop_odds.charts.style import BLUE, ORANGE

ROLL, PAY = ORANGE, BLUE
