"""Plain, slow models of the rules, sharing no code with the solvers."""
