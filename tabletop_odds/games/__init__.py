"""A folder for each game: its words, charts, player aid, Method text and picture."""
