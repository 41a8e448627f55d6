"""The text of a file that a user brings, however it was saved."""

import json
import math
import os
from pathlib import Path
from typing import IO

import charset_normalizer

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
    """Reads UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark."""
    text = content if isinstance(content, str) else _decoded(content)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"This is not a text file, or is damaged: line {line} has a zero byte.")
    return text.lstrip("\ufeff").rstrip("\x1a")


def _decoded(content: bytes) -> str:
    # Left to judge how natural the text looks, the library garbles or refuses names full of
    # accents and emoji. With one letter to judge by, it takes Unicode whenever that is valid.
    match = charset_normalizer.from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=[json.detect_encoding(content).removesuffix("-sig"), "cp1252"],
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise ValueError("This file is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(match)
