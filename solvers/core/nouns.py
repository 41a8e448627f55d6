"""A designer's own word for something that is counted."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from solvers.core.kinds import Text

_UNCOUNTED = {
    *("damage", "harm", "health", "healing", "life", "armour", "armor", "morale", "sanity"),
    *("stress", "fatigue", "energy", "mana", "power", "strength", "speed", "movement", "progress"),
    *("gold", "silver", "money", "cash", "income", "loot", "food", "wood", "stone", "ore", "iron"),
    *("grain", "fuel", "ammo", "influence", "fame", "glory", "prestige", "experience", "luck"),
    *("time", "stamina", "effort", "focus", "heat", "noise", "suspicion", "attention", "intel"),
    *("hp", "mp", "xp", "vp", "ap"),
}


class Noun(NamedTuple):
    one: str
    many: str


def forms_of(text: str) -> Noun:
    """`die/dice` gives both forms. A lone word gets its other form as English has it."""
    one, slash, many = text.partition("/")
    if slash:
        return Noun(one, many)
    word = text.rpartition(" ")[2].lower()
    if word in _UNCOUNTED or not re.fullmatch("[a-z]+", word):
        return Noun(text, text)
    if word in ("die", "dice"):
        start = text[: 2 - len(word)]
        return Noun(f"{start}e", f"{start}ce")
    if re.search("[^su]s$", word):
        return Noun(re.sub("(?<=ss|sh|ch)es$|(?<=x)es$|s$", "", re.sub("ies$", "y", text)), text)
    if re.search("[^aeiou]y$", word):
        return Noun(text, f"{text[:-1]}ies")
    return Noun(text, text + ("es" if re.search("(s|sh|ch|x)$", word) else "s"))


@dataclass(eq=False)
class NounRule(Text):
    longest: int = 60

    accepts = "a word such as damage, or one and its plural, such as die/dice, in 60 characters"

    def convert(self, value: Any) -> str:
        forms = [" ".join(form.split()) for form in super().convert(value).split("/")]
        # A figure whose unit is "chance" is printed as a percentage.
        if len(forms) > 2 or not all(forms) or forms[1:] == ["chance"]:
            raise ValueError
        return "/".join(forms)
