"""From the text of a turn to its steps. The text is parsed, and never run as code."""
