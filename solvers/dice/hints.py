"""For dice that cannot be read: the place, the reason, and the nearest spelling that can be."""

import re
from collections.abc import Iterable, Iterator

from solvers.dice.grammar import Unreadable, on_a_keyboard
from solvers.dice.reader import NoDice, read
from solvers.dice.spellings import advice_on, respelled
from solvers.dice.tree import Roll

_LONGEST_MENDED = 120  # each guess is read in full, and a refusal must be quick
_BARE_REROLL = re.compile(r"(?<=[0-9f%}!])\s*r(?![a-jl-z])\s*([<>=]*\s*-?[0-9]+)?")


def read_or_hint(text: str) -> Roll:
    try:
        return read(text)
    except NoDice as error:
        offer = _first_read([respelled(on_a_keyboard(text))]) if _is_short(text) else ""
        raise ValueError(f"for a die, write {offer}" if offer else str(error)) from None
    except Unreadable as error:
        hint = _hint(text, error) if _is_short(text) else ""
        parts = [_place(text, error.place), str(error), hint]
        raise ValueError("; ".join(part for part in parts if part)) from None


def _is_short(text: str) -> bool:
    return len(text) <= _LONGEST_MENDED


def _place(text: str, place: int) -> str:
    if not text.strip():
        return "it is empty"
    if place == len(text):
        return f"it stops short after {text.strip()[-12:]!r}"
    return f"cannot read it from {text[place:][:12]!r} on, at character {place + 1}"


def _hint(text: str, error: Unreadable) -> str:
    plain = on_a_keyboard(text)
    ours = respelled(plain)
    if _BARE_REROLL.search(ours):
        return _both_rerolls(ours)
    if offer := _first_read([ours]):
        return f"write {offer}"
    if advice := advice_on(plain):
        return advice
    offer = _first_read(_slips(text, error))
    return f"did you mean {offer}?" if offer else ""


def _both_rerolls(text: str) -> str:
    def spelled(letters: str) -> str:
        written = _BARE_REROLL.sub(lambda bare: letters + (bare[1] or "1"), text)
        return _first_read([respelled(written)]) or f"{letters}1"

    return (
        f"tools disagree on r: write {spelled('ro')} to reroll once, "
        f"or {spelled('rr')} to reroll until it is not"
    )


def _slips(text: str, error: Unreadable) -> Iterator[str]:
    """Texts that differ by a slip of the fingers at the place of the error, likeliest first."""
    before, after = text[: error.place], text[error.place :]
    if re.match(r"[0-9(]|[dDwW][0-9]", after):
        yield f"{before}+{after}"
    if comparison := re.fullmatch(r"([^<>=]+)([<>]=?[-\s]*[0-9]+)\s*", on_a_keyboard(text)):
        yield f"({comparison[1]}){comparison[2]}"
    if str(error):  # the text is well formed, so another letter would only change its meaning
        return
    yield from (text + closing for closing in ")}")
    yield before + after[1:2] + after[:1] + after[2:]
    yield from (before + letter + after[1:] for letter in ("d", "", "k", "h", "+"))
    yield before.rstrip()[:-1] + after
    yield f"{before}6{after}"
    if not re.search(r"[0-9]", after):
        yield before


def _first_read(texts: Iterable[str]) -> str:
    for text in texts:
        try:
            return str(read(text))
        except ValueError:
            continue
    return ""
