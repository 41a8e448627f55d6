"""Dice as people say them: `roll four dice and drop the lowest` is `4d6dl`.

A phrase is some dice and then clauses. It is put into notation only if every word belongs to one of
these, since a word that was passed over could change the odds.
"""

import re
from collections.abc import Callable, Iterable

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
Replacement = str | Callable[[re.Match[str]], str]
Rewrite = tuple[str, Replacement]

DICE = r"\d*d(?:\d+|f|%|\{[^{}]*\})"
HIGH = r"(?:highest|higher|high|best|better|top|largest|biggest)"
LOW = r"(?:lowest|lower|low|worst|worse|bottom|smallest)"
ADVANTAGE = r"(?:with |at )?(dis)?adv(?:antage)?|(?:with |at )?(dis)"
OR_MORE = r"(?: ?\+| or (?:more|higher|above|over|better)| and (?:up|above))"
OR_LESS = r"(?: or (?:less|lower|below|under))"

_THROWN = rf"{DICE}(?:r[or][<>=]*\d+)?!*"
_AND = r"(?:,? and |, ?| ?& ?)"
_ADDED = rf"(?: ?[+-] ?(?:{DICE}|\d+))+"
_SOME = r"(?: ?(\d+))?"
_RESULTS = r"(?: (?:dic?e|rolls?|results?))?"
_KEEP = r"(?:keep|take|use|pick|choose|add|sum)"
_DROP = r"(?:drop|discard|remove|ignore|minus|less|without|-)"
_COUNT = r"(?:count(?: (?:hits|successes|dice))?|hits?|success(?:es)?|succeeds?)(?: on| of| at)?"
_ONCE = r"( once)?"
# What a roll is for, which changes nothing.
_PURPOSE = (
    r"(?:for )?(?:str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom"
    r"|charisma|saves?|saving throw|check|test|attack|to hit|initiative|damage|dmg|healing|acid"
    r"|cold|fire|force|lightning|necrotic|poison|psychic|radiant|thunder|bludgeoning|piercing"
    r"|slashing|roll|total|sum(?:med)?|add(?:ed)?(?: them)? (?:up|together)|add them)"
)

_WORDS: list[Rewrite] = [
    (r"\b(?:(?:a|one) )?hundred\b", "100"),
    (r"\bsixes\b", "6"),
    (
        rf"(?<!twenty-)\b({'|'.join(NUMBER_WORDS)})s?\b",
        lambda word: str(NUMBER_WORDS.index(word[1])),
    ),
    (r"\b(?:pair|couple) of\b", "2"),
    (r"\b(?:an?|the|any|all|then|normal|regular|standard|ordinary) ", ""),
    (r"^(?:roll|throw)(?:ing)? |^(?:sum|total) of ", ""),
    (r"(?<=\d)'?s\b", ""),
    (r"\b(keep|drop|re-?roll|count|hit|add|discard)[pt]?ing\b", r"\1"),
    (r"\btaking\b", "take"),
    (r"(?<![\w-])(\d+)[- ]?sided(?: dic?e)?", r"d\1"),
    (r"(?:(?<![\w-])(\d+) )?\bdic?e (?:with|of) (\d+) (?:sides|faces)", r"\1d\2"),
    (r"\b(?:fudge|fate)(?: dic?e)?\b", "df"),
    (r"\bpercentiles?(?: dic?e)?", "d100"),
    (r"\bd (?=\d)", "d"),
    (r"(^|[,+] ?|of )(\d*)[wtkдк](?=\d)", r"\1\2d"),
    (r"(d\d+|df) dic?e\b", r"\1"),
    (r"(^|[+-] ?|of |and |plus |exploding )(\d*) ?(exploding )?dic?e\b", r"\1\2 \3d6"),
    (r"(?<![\w-])(\d+) exploding (d\d+)", r"\1\2!"),
    (r"(?<![\w])(\d+) (?=d[\df%])", r"\1"),
    (r"\bplus\b|\badd (?=\d+$)", "+"),
    (r"\b(?:minus|subtract) (?=\d|d\d)", "-"),
    (r" +", " "),
]
# What is said before the dice, put after them.
_ORDER: list[Rewrite] = [
    (r"^(adv|advantage|dis|disadv|disadvantage|with (?:dis)?advantage)(?=$| ?[+-])", r"d20 \1"),
    (r"^((?:dis)?adv(?:antage)?|dis)(?: on| with)? (.+)", r"\2 \1"),
    (rf"^(?:explode|exploding) (1?d\d+|(?<=ing ){DICE})", r"\1!"),
    # The higher of 2d6 and d12 may be among three dice or two totals, so it is not read.
    (
        rf"^(?:{_KEEP} )?((?:\d+ )?(?:{HIGH}|{LOW})(?: \d+)?){_RESULTS} (?:out of|of|from) "
        rf"({_THROWN}(?!{_AND}{DICE}| or )|1?d\d+!?(?:(?:{_AND}| or )1?d\d+!?)+)"
        rf"(?!\w| ?\+ ?{DICE})",
        lambda found: f"{found[2].replace(' or ', ' and ')} keep {found[1]}",
    ),
]
# Each clause: the part of the notation that it gives, what it looks like, and that part.
_CLAUSES = [
    ("keep", rf"{_DROP}{_SOME} ?{LOW}{_SOME}{_RESULTS}", r"dl\1\2"),
    ("keep", rf"{_DROP}{_SOME} ?{HIGH}{_SOME}{_RESULTS}", r"dh\1\2"),
    ("keep", rf"(?:{_KEEP}{_SOME} )?{LOW}{_SOME}{_RESULTS}", r"kl\1\2"),
    ("keep", rf"(?:{_KEEP}{_SOME} )?{HIGH}{_SOME}{_RESULTS}", r"kh\1\2"),
    ("keep", r"keep (\d+)", r"kh\1"),
    ("keep", r"drop (\d+)", r"dl\1"),
    ("advantage", ADVANTAGE, r"\1\2adv"),
    ("explode", r"explod(?:e|es|ing)(?: on)?(?: (\d+))?|(\d+) explodes?|aces?", r"!\1\2"),
    ("reroll", rf"re-?roll 1(?: and |, ?| or | ?& ?)2{_ONCE}", r"r\1<=2"),
    ("reroll", rf"re-?roll (\d+){OR_LESS}{_ONCE}", r"r\2<=\1"),
    ("reroll", rf"re-?roll (?:on )?([<>=]*\d+){_ONCE}", r"r\2\1"),
    ("count", rf"{_COUNT} (\d+){OR_MORE}", r">=\1"),
    ("count", rf"{_COUNT} (\d+){OR_LESS}", r"<=\1"),
    ("count", rf"(\d+){OR_MORE} (?:to hit|hits?|succeeds?|is success)", r">=\1"),
    ("count", rf"{_COUNT} ?([<>=]+) ?(\d+)", r"\1\2"),
    ("count", r"count (\d+)", r"=\1"),
    ("total", r"(?:(?:vs\.?|versus|against) ?(?:dc|ac|tn)?|dc|ac) ?(\d+)\+?", r">=\1"),
    ("total", rf"(?:total|sum)(?: of)? (\d+){OR_MORE}", r">=\1"),
    ("total", rf"(?:total|sum)(?: of)? (\d+){OR_LESS}", r"<=\1"),
    ("need", rf"(?:need )?(\d+){OR_MORE}", r">=\1"),
    ("need", rf"(?:need )?(\d+){OR_LESS}", r"<=\1"),
    ("compared", r"([<>]=?) ?(\d+)", r"\1\2"),
    ("added", f"({_ADDED})", r"\1"),
    ("", _PURPOSE, ""),
]


def rewritten(text: str, rewrites: Iterable[Rewrite]) -> str:
    for pattern, ours in rewrites:
        text = re.sub(pattern, ours, text)
    return text.strip()


def in_digits(text: str) -> str:
    """With `two six-sided dice` as `2d6`, and without the words that only smooth a sentence."""
    return rewritten(text, _WORDS)


def as_notation(phrase: str) -> str:
    """For a phrase that is `in_digits`. Text that is no such phrase is given back as it is."""
    text = rewritten(phrase, _ORDER)
    subject = re.match(rf"{_THROWN}(?:{_AND}{_THROWN})*", text)
    parts = subject and _parts(text[subject.end() :])
    if subject is None or parts is None:
        return phrase
    dice = re.findall(_THROWN, subject[0])
    if dice[1:] and not parts.keys() - {"added"} and not re.search("and|&", subject[0]):
        return phrase  # a bare list does not say what is done with the dice
    return _written(dice, parts) or phrase


def _parts(clauses: str) -> dict[str, str] | None:
    """What the clauses say. None if a word is left over, or they could be meant in two ways."""
    parts: dict[str, str] = {}
    while clauses := re.sub(r"^(?:[ ,;:()]|and )+", "", clauses):
        for part, pattern, ours in _CLAUSES:
            if found := re.match(rf"(?:{pattern})(?!\w)", clauses):
                if not _may_follow(part, found[0], parts):
                    return None
                parts[part] = parts.get(part, "") + found.expand(ours).replace(" once", "o")
                clauses = clauses[found.end() :]
                break
        else:
            return None
    parts.pop("", None)
    return parts


def _may_follow(part: str, clause: str, earlier: dict[str, str]) -> bool:
    if not part:
        return True
    if earlier.keys() & {"total", "need", "compared"}:
        return part == "advantage"
    if part == "added":
        return True
    if part in earlier or (part == "keep" and len(re.findall(r"\d+", clause)) > 1):
        return False
    added = earlier.get("added", "")
    if part == "count":  # the bonus could be for each die
        return not added
    if part == "compared":  # anywhere else, the notation has its own meaning
        return bool(added) and "d" not in added
    # After dice that are added, these could be about those alone.
    return part not in ("keep", "explode", "reroll") or "d" not in added


def _written(dice: list[str], parts: dict[str, str]) -> str:
    """The notation, or nothing where the clauses do not fit the dice."""
    added, keep, count = (parts.get(part, "") for part in ("added", "keep", "count"))
    is_one_die = not dice[1:] and bool(re.match(r"1?d", dice[0]))
    if "advantage" in parts:
        is_the_die_meant = "d" not in added or dice[0].endswith("d20")
        if keep or not (is_one_die or dice == ["2d20"]) or not is_the_die_meant:
            return ""
        dice = [re.sub(r"^\d*", "2", dice[0])]
        keep = "kl" if parts["advantage"] == "disadv" else "kh"
    elif keep and is_one_die:
        return ""
    if "need" in parts and (count or not (added or is_one_die or keep in ("kh", "kl"))):
        return ""  # it could be needed of each die
    thrown = [each + parts.get("reroll", "") + parts.get("explode", "") for each in dice]
    roll = "{" + ",".join(thrown) + "}" if dice[1:] and (keep or count) else "+".join(thrown)
    roll += keep + count + added
    total = parts.get("total") or parts.get("need") or parts.get("compared")
    return f"({roll}){total}" if total else roll
