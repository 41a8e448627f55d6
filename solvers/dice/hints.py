"""Reads dice however they are written, or refuses them with the cause and what could be meant."""

import re
from collections.abc import Iterable

from solvers.core.errors import Ambiguous, Reading, one_of
from solvers.dice.doubts import ADVICE, DOUBTS, OF_OTHER_TOOLS, SLIPS, Doubt
from solvers.dice.grammar import Unreadable
from solvers.dice.limits import MOST_SIDES
from solvers.dice.reader import NoDice, read
from solvers.dice.spellings import on_a_keyboard, respelled, unwrapped
from solvers.dice.thousands import refuse_thousands
from solvers.dice.tree import Roll

_LONGEST_RESPELLED = 120  # each reading is read in full, and a refusal must be quick
_MOST_DOUBTS = 2  # in one text


def read_or_hint(text: str) -> Roll:
    refuse_thousands(text)
    try:
        return read(text)
    except (Unreadable, NoDice) as error:
        refusal = error
    if len(text) > _LONGEST_RESPELLED:
        raise ValueError(_why(text, refusal))
    _refuse_doubts(on_a_keyboard(text), OF_OTHER_TOOLS)
    ours = respelled(unwrapped(text))
    try:
        return read(ours)
    except (Unreadable, NoDice) as error:
        refusal = error if isinstance(error, NoDice) else refusal
        reason = str(error)
    _refuse_doubts(ours, DOUBTS)
    raise _hint(ours, _why(text, refusal, reason), refusal)


def _refuse_doubts(text: str, doubts: list[Doubt]) -> None:
    cause, purposes = _meanings(text, doubts, _MOST_DOUBTS)
    if purposes:
        raise one_of(cause, [Reading(f"{dice} {why}", dice) for dice, why in purposes.items()])


def _meanings(text: str, doubts: list[Doubt], depth: int) -> tuple[str, dict[str, str]]:
    """The cause of the first doubt that can be settled, and each notation with its purpose."""
    for doubt in doubts if depth else ():
        if not re.search(doubt.pattern, text):
            continue
        purposes: dict[str, str] = {}
        for purpose, rewrite in doubt.rewrites.items():
            meant = respelled(unwrapped(re.sub(doubt.pattern, rewrite, text)))
            if dice := _first_read([meant]):
                purposes.setdefault(dice, purpose)
            else:
                for dice, further in _meanings(meant, DOUBTS, depth - 1)[1].items():
                    purposes.setdefault(dice, f"{purpose} and {further}")
        if purposes:
            return doubt.cause, purposes
    return "", {}


def _hint(ours: str, why: str, refusal: ValueError) -> ValueError:
    offer = _first_read(re.sub(slip, mended, ours) for slip, mended in SLIPS)
    if not offer and isinstance(refusal, NoDice) and 1 < refusal.number <= MOST_SIDES:
        offer = f"d{refusal.number}" if ours.isdecimal() else ""
    if offer:
        return Ambiguous(f"{why}; did you mean {offer}?", [Reading(offer, offer)])
    advice = next((advice for pattern, advice in ADVICE if re.search(pattern, ours)), "")
    return ValueError("; ".join(filter(None, [why, advice])))


def _why(text: str, refusal: ValueError, reason: str = "") -> str:
    if not isinstance(refusal, Unreadable):
        return str(refusal)
    if not text.strip():
        return "it is empty"
    rest = text[refusal.place :]
    place = f"cannot read it from {rest[:12]!r} on, at character {refusal.place + 1}"
    if not rest:
        place = f"it stops short after {text.strip()[-12:]!r}"
    return "; ".join(filter(None, [place, str(refusal) or reason]))


def _first_read(texts: Iterable[str]) -> str:
    for text in texts:
        try:
            return str(read(text))
        except ValueError:
            continue
    return ""
