"""Games with choices: find the positions, order them, solve for the best play, play it forward.

A process knows nothing of text, dice or games. A game gives `explore` a start, and a function from
positions to what follows each; then it gives `BestPlay` what its endings are worth.
"""
