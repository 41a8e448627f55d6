"""Tools that work on any game, and name none."""
