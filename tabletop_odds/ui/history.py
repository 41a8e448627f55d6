"""What Undo goes back to."""

from collections import deque
from collections.abc import Iterator

from tabletop_odds.ui.draft import Draft

MOST_UNDOS = 100


class History:
    """The drafts before each step. A burst of typing in one place is a single step."""

    def __init__(self) -> None:
        self._drafts: deque[Draft] = deque(maxlen=MOST_UNDOS)
        self._burst = ""  # of the last step, if more typing can join it

    def __len__(self) -> int:
        return len(self._drafts)

    def __reversed__(self) -> Iterator[Draft]:
        return reversed(self._drafts)

    def record(self, before: Draft, after: Draft, burst: str = "") -> None:
        self._burst = ""
        if after != before:
            self._drafts.append(before)
            self._burst = burst

    def is_in(self, burst: str) -> bool:
        return bool(burst) and burst == self._burst

    def back(self) -> Draft:
        self._burst = ""
        return self._drafts.pop()

    def clear(self) -> None:
        self._burst = ""
        self._drafts.clear()
