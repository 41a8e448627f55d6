"""What the races share: Markov chains, first passage, and head starts."""
