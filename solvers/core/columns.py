"""Tables as plain columns, and pandas, which is imported at its first use since that is slow."""

import importlib
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

__all__ = ["Columns", "columns_of", "pd"]

Columns = dict[str, Any]  # a table as an array or a list for each heading


def columns_of(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> Columns:
    """A table that was made row by row. With no rows it still has its headings."""
    listed = list(rows)
    return {heading: [row[place] for row in listed] for place, heading in enumerate(headings)}


class _Deferred:
    def __getattr__(self, name: str) -> Any:
        return getattr(importlib.import_module("pandas"), name)


if TYPE_CHECKING:
    import pandas as pd
else:
    pd = _Deferred()
