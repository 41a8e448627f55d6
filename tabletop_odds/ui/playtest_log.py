"""A playtest log that a visitor has uploaded."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PlaytestLog:
    file_name: str
    text: str
