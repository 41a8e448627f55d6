"""The best play of a designer's own game: its findings, its map and its look-up."""
