"""The questions that Home starts from. Each game keeps its own in `questions.toml`."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache

from solvers.core.game import Game
from tabletop_odds.files.design import Design
from tabletop_odds.presentation import folder_of
from tabletop_odds.variants.making import preset_design


@dataclass(frozen=True)
class Worked:
    """A question, and the design and tab that answer it."""

    asks: str
    design: Design
    tab: str


@dataclass(frozen=True)
class Questions:
    main: str
    worked: list[Worked]
    is_featured: bool  # it comes first, on a wider card


@cache
def questions_of(game: Game) -> Questions:
    written = tomllib.loads((folder_of(game) / "questions.toml").read_text("utf-8"))
    worked = []
    for each in written["worked"]:
        start = preset_design(game, each["preset"]) if "preset" in each else Design(game.rules())
        baseline = start.rules.replace(**each["baseline"]) if "baseline" in each else None
        rules = start.rules.replace(**each.get("rules", {}))
        design = replace(start, rules=rules, baseline=baseline)
        worked.append(Worked(each["asks"], design, each.get("tab", "odds")))
    return Questions(written["question"], worked, written.get("featured", False))
