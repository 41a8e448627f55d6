"""Dice and chances in a link typed by hand, and dice in a list with commas."""

import re

from solvers.dice.notation import parse

_NEXT_TERM = r"(?=[0-9({]|[dDwWtT](?![a-eg-zA-EG-Z]))"
_LOST_PLUSES = (
    rf"(?<=[0-9fF%}})!]) +{_NEXT_TERM}",
    # A keep or a drop without its number. After kh or kl a number may be its own: see below.
    rf"(?i)(?:(?<=[d-][hl])|(?<=[0-9f%}})!]k)) +{_NEXT_TERM}",
    r"(?i)(?<=k[hl]) +(?=[({dwt])",
)


def mend_pluses(dice: str) -> str:
    """A + that is typed into an address bar arrives as a space; this puts it back."""
    mended = dice
    for lost in _LOST_PLUSES:
        mended = re.sub(lost, "+", mended)
    if not re.search(r"[dDwWtT]", mended):  # then k is the die, as in k6+k8
        mended = re.sub(r"(?<=[0-9]) +(?=[kK])", "+", mended)
    # Links that say `4d6kh 3` keep three dice, but `2d20kh 5` can only have lost a plus.
    after_keeps = re.sub(r"(?i)(?<=k[hl]) +(?=[0-9])", "+", mended)
    if after_keeps == dice:
        return dice
    # The spaces of `4d6 drop lowest` are its own.
    return next(filter(_is_read, [mended, after_keeps, dice]), mended)


def mend_chance(chance: str) -> str:
    """The same for `5+` and `7+ on d10`. A 0 or a 1 alone is a chance already, so it stays."""
    if target := re.fullmatch(r"(?i)\s*([0-9]+) ( +on)(.*)", chance):
        return f"{target[1]}+{target[2]}{mend_pluses(target[3])}"
    return re.sub(r"^\s*([2-9]|[1-9][0-9]+) +$", r"\1+", chance)


def split_dice(listed: str) -> list[str]:
    """Splits `d6,d{0,1},(d6,d8)k1` at the commas that are outside all brackets."""
    parts, depth = [""], 0
    for letter in listed:
        if letter in "({（｛":
            depth += 1
        elif letter in ")}）｝":
            depth -= 1
        if letter == "," and depth <= 0:
            parts.append("")
        else:
            parts[-1] += letter
    return parts


def _is_read(dice: str) -> bool:
    try:
        parse(dice)
    except ValueError:
        return False
    return True
