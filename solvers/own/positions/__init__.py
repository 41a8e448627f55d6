"""From the steps of a turn to the positions that follow each other, for `solvers/process`."""
