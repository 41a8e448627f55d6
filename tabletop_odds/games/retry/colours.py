"""One colour for each choice, on every chart."""

from solvers.retry.rules import Style
from tabletop_odds.charts.style import BLUE, GREEN, ORANGE

ROLL, PAY = ORANGE, BLUE
STYLES: dict[Style, tuple[str, str]] = {
    "best": ("Best play", GREEN),
    "sure": ("Only paying", PAY),
    "roll": ("Only rolling", ROLL),
}
