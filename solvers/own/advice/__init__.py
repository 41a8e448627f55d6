"""What the best play comes to for a person: whether a choice is real, and how to make it."""
