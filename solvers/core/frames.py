"""pandas, imported at its first use: loading it takes longer than the rest of most commands."""

import importlib
from typing import TYPE_CHECKING, Any

__all__ = ["Columns", "pd"]

Columns = dict[str, Any]  # a table as an array or a list for each heading


class _Deferred:
    def __getattr__(self, name: str) -> Any:
        return getattr(importlib.import_module("pandas"), name)


if TYPE_CHECKING:
    import pandas as pd
else:
    pd = _Deferred()
