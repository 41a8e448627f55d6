"""Settings of the server's process that let one core hold more visitors."""

import gc
from functools import cache

from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import app_session
from threadpoolctl import threadpool_limits

_fill_theme = app_session._populate_theme_msg


@cache
def _theme(section: str) -> CustomThemeConfig:
    theme = CustomThemeConfig()
    _fill_theme(theme, section)
    return theme


def _copy_theme(msg: CustomThemeConfig, section: str = "theme") -> None:
    """Streamlit would build all six parts of the theme from its options at every redraw."""
    if _theme(section).ByteSize():
        msg.MergeFrom(_theme(section))


def tune() -> None:
    gc.freeze()  # the libraries' own objects are never garbage, and there are many
    # Every visitor waits for a collection: many short ones, and seldom a full one.
    gc.set_threshold(2500, 12, 60)
    threadpool_limits(1)  # after each product of matrices, numpy's other threads would spin
    app_session._populate_theme_msg = _copy_theme
