"""The one formula language. It knows no game: a game gives the names their meaning."""
