"""What a throw of dice or a draw of cards can show, as far as a formula can tell."""
