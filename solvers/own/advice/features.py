"""The numbers by which a player tells the positions of one choice apart."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solvers.core.arithmetic import Array
from solvers.core.cost import CALL
from solvers.core.work import Work
from solvers.dice.totals import cards_of
from solvers.own.decisions import Decisions
from solvers.own.positions.following import values_at
from solvers.own.positions.wording import slot_words
from solvers.throws.class_names import class_names

NAMED, READ, DETAIL = range(3)  # a counter or a note; a reading of a row; a count of one face


class Feature(NamedTuple):
    name: str
    rank: int
    values: Array  # in each position


def features_of(decisions: Decisions, work: Work) -> list[Feature]:
    """All that differ between its positions, by rank. No two have the same name."""
    slots = len(decisions.place.slots)
    work.spend((1 + slots) * (20 * CALL + 40 * len(decisions.positions)))
    kept: dict[str, Feature] = {}
    seen: set[bytes] = set()
    for feature in sorted(_every_feature(decisions), key=lambda each: each.rank):
        values = feature.values.astype(np.int32)
        is_news = feature.rank < DETAIL or values.tobytes() not in seen
        if is_news and values.min() < values.max():
            name = feature.name
            while name in kept:
                name += "′"
            kept[name] = Feature(name, feature.rank, values)
            seen.add(values.tobytes())
    return list(kept.values())


def _every_feature(decisions: Decisions) -> Iterator[Feature]:
    place = decisions.place
    values = values_at(place, decisions.solved.columns[:, decisions.positions])
    for slot, each in values.items():
        name = slot_words(slot, place.seat)
        if slot.kind in ("hand", "drawn"):
            face = class_names(place.seat.rows[slot.name].kind)[slot.detail]
            yield Feature(f"{name} [{face}]", DETAIL, each)
        else:
            yield Feature(name, READ if slot.kind == "shows" else NAMED, each)
    for name, row in place.seat.rows.items():
        if drawn := [values[slot] for slot in row.drawn if slot in values]:
            cards = int(cards_of(row.row.faces).weights.sum())
            yield Feature(f"{name}.left", READ, cards - np.sum(drawn, axis=0))
