"""The text of a file that a user brings, however it was saved."""

import os
from pathlib import Path
from typing import IO

from solvers.core.errors import TooLarge, shown

LARGEST_FILE = 1_000_000
Source = str | os.PathLike[str] | IO[bytes] | IO[str]


def read_content(source: Source) -> bytes | str:
    content: bytes | str
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                content = file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise ValueError(f"Cannot read {shown(os.fspath(source))}: {error.strerror}.") from None
    elif hasattr(source, "read"):
        content = source.read(LARGEST_FILE + 1)
    else:
        raise ValueError(f"Expected a path or an open file; got {shown(source)}.")
    if len(content) > LARGEST_FILE:
        raise TooLarge(f"This file is too large: the limit is {LARGEST_FILE // 10**6} MB.")
    return content


def read_text(source: Source) -> str:
    return text_of(read_content(source))


def text_of(content: bytes | str) -> str:
    text = content if isinstance(content, str) else _decoded(content)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"This is not a text file, or is damaged: line {line} has a zero byte.")
    return text.lstrip("\ufeff").rstrip("\x1a")


def _decoded(content: bytes) -> str:
    import chardet  # here, since it is slow to load and most commands read no file

    era = chardet.EncodingEra.MODERN_WEB  # or code pages of DOS would claim short Western tables
    found = chardet.detect(content, encoding_era=era, max_bytes=LARGEST_FILE, prefer_superset=True)
    if found["encoding"] is None:
        raise ValueError("This is not a text file, or is damaged.")
    return content.decode(found["encoding"])
