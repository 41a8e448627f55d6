"""The mathematics of each game. Private: programs import from `tabletop_odds`."""
