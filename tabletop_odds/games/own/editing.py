"""What the box for the turn shows beside the text: its names, its slips and how to mend them."""

from typing import Any

from solvers.core.errors import labelled
from solvers.dice.symbols import key_of
from solvers.own.rules import OwnGame
from solvers.own.text.grammar import DICE, KEYWORDS
from solvers.own.text.slip import Slip, TurnError
from tabletop_odds.games.own.inserts import name_menu, step_menu


def box_look(rules: OwnGame, text: str) -> dict[str, Any]:
    """For `ui/steps_box.py`. `text` is as it was typed, and is the rules' own unless refused."""
    return {
        "words": {
            "keyword": KEYWORDS,
            "row": [*rules.dice, *rules.setup.vocabulary.symbols.values()],
            "note": notes_of(rules),
            "counter": rules.counters,
        },
        "dice": DICE,
        "menus": {"Insert a step": step_menu(rules), "Insert a name": name_menu(rules)},
        "remarks": remarks_on(rules, text),
        "legend": _legend(rules) if text == rules.turn else None,
    }


def notes_of(rules: OwnGame) -> list[str]:
    counters = set(map(key_of, rules.counters))
    return [name for key, name in rules.read.changed.items() if key not in counters]


def remarks_on(rules: OwnGame, text: str) -> list[dict[str, Any]]:
    """Why this text is refused or, if it is not, what looks like a slip in it."""
    try:
        remarks = rules.replace(turn=text).remarks
    except TurnError as error:
        return [_slip(error.slip)]
    except ValueError as error:
        return [{"isSlip": True, "line": None, "words": labelled(error), "offers": []}]
    return [
        {"isSlip": False, "line": line, "words": words, "offers": []} for line, words in remarks
    ]


def _slip(slip: Slip) -> dict[str, Any]:
    offers: list[dict[str, Any]] = []
    if slip.mended:
        offers.append({"label": f"Change it to: {slip.mended.strip()}", "mended": slip.mended})
    if slip.unknown:
        offers.append(_new_row(slip.unknown, slip.would_be))
    place = {"line": slip.line, "columns": slip.columns}
    return {"isSlip": True, **place, "words": slip.reason, "offers": offers}


def _new_row(name: str, kind: str) -> dict[str, Any]:
    table = "counters" if kind == "counter" else "dice"
    cells = {table: name} | ({"deck": "yes"} if kind == "deck" else {})
    return {"label": f"Make {name} a {kind}", "row": {"table": table, "cells": cells}}


def _legend(rules: OwnGame) -> dict[str, Any] | None:
    """A counter that was never listed is read as a note, which would otherwise go unnoticed."""
    offers = [_new_row(name, "counter") | {"name": name} for name in notes_of(rules)]
    words = "Notes start every turn at 0. Click one to keep it:"
    return {"words": words, "offers": offers} if offers else None
