from solvers.own.rules import OwnGame

PRESETS = {"Push your luck": OwnGame()}
