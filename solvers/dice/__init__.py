"""Dice: notation, exact weights, sorted throws, and real rolls for the simulators."""
