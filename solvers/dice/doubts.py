"""Dice that could be meant in more ways than one, or that hold a slip of the fingers.

None of these is read in silence. Each reading is offered, and the designer picks one.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from solvers.dice.phrases import ADVANTAGE, DICE, OR_LESS, OR_MORE, Replacement, Rewrite
from solvers.dice.spellings import CHAT_COMMAND


class Doubt(NamedTuple):
    """What some text looks like, why it is not plain, and how to rewrite it for each meaning."""

    pattern: str
    cause: str
    rewrites: dict[str, Replacement]  # by the purpose that follows each in the message


_THROWN = rf"{DICE}(?:r[or][<>=]*\d+)?"
_EXPLODING_GROUP = rf"\{{(?=[^{{}}]*!){_THROWN}!?(?:, ?{_THROWN}!?)*\}}"
_COMPARISON = r"[<>=]=? ?-?\d+"
_ROLL = r"(.+?)(?<! on)(?<!roll)"  # and not the start of a clause
_EACH, _TOTAL = "to count such dice", "to compare the total"


def _counting_each_throw(found: re.Match[str]) -> str:
    dice = re.findall(rf"({_THROWN})(!?)", found[1])
    return "(" + "+".join(f"({each}{found[2]}{mark})" for each, mark in dice) + ")"


def _without_explosions(found: re.Match[str]) -> str:
    return found[0].replace("!", "")


def _or_equal(found: re.Match[str]) -> str:
    return re.sub(r"([<>])(?!=)", r"\1=", found[1])


def _with_a_third_die(found: re.Match[str]) -> str:
    return (
        f"{int(found[1]) + 1}{found[2]}k{'l' if found[4] or found[5] else 'h'}{found[1]}{found[3]}"
    )


def _thrown_twice(found: re.Match[str]) -> str:
    total = f"({found[1]}{found[2]})"
    return f"{{{total},{total}}}k{'l' if found[4] or found[5] else 'h'}1{found[3]}"


# Our notation, in a wrapper that shows it to be that of a tool where it means something else.
OF_OTHER_TOOLS = [
    Doubt(
        rf"^ *(?:{CHAT_COMMAND}|\[\[)+ ?((?:(?!cs)[^]])*[<>] ?\d[^]]*)\]*$",
        "in Roll20, > and < take the number itself in, and here they do not",
        {"to take the number in": _or_equal, "to leave the number out": r"\1"},
    ),
    Doubt(
        rf"^ *output +((?:[2-9]|\d\d+)d\d+) ?({_COMPARISON})",
        "AnyDice compares the total, and here that counts dice",
        {_TOTAL: r"(\1)\2", _EACH: r"\1\2"},
    ),
]
DOUBTS = [
    Doubt(
        r"(?<=[0-9f%}!]) ?r(?![a-jl-z]) ?([<>=]* ?-?[0-9]+)?",
        "tools disagree on how often to reroll",
        {
            "to reroll once": lambda bare: f"ro{bare[1] or 1}",
            "to reroll until it is not": lambda bare: f"rr{bare[1] or 1}",
        },
    ),
    Doubt(
        rf"({_THROWN} ?!(?![!=])|{_EXPLODING_GROUP}) ?({_COMPARISON})(?![\d!])",
        "an explosion that is added to its die would not change this count",
        {
            "to count explosions as further successes": _counting_each_throw,
            "for no explosions": _without_explosions,
        },
    ),
    Doubt(
        rf"(?<!!)!(?!!)((?:k[hl]?|d[hl]?)\d*{_COMPARISON})",
        "an explosion that is added to its die would not change this count",
        {"for no explosions": r"\1"},
    ),
    Doubt(
        r"^(\d*) ?(?:coins?(?: (?:flip|toss)(?:e?s)?)?|dc)$|^(?:flip|toss) (\d*) ?coins?$",
        "a coin has no numbers",
        {"to count heads": r"\1\2d{0,1}", "for sides of 1 and 2": r"\1\2d2"},
    ),
    Doubt(
        rf"^{_ROLL},? (?:(?:need |at least )?(\d+){OR_MORE}"
        r"|(?:at least|need|target(?: number)?|tn|difficulty|diff) ?(\d+))$",
        "that could be needed of each die or of the total",
        {_EACH: r"\1 count \2\3+", _TOTAL: r"\1 total \2\3+"},
    ),
    Doubt(
        rf"^{_ROLL},? (?:need )?(\d+){OR_LESS}$",
        "that could be needed of each die or of the total",
        {_EACH: r"\1 count \2 or less", _TOTAL: r"\1 total \2 or less"},
    ),
    Doubt(
        rf"^({DICE}(?: ?\+ ?{DICE})+) ?({_COMPARISON})$",
        "that could be needed of each die or of the total",
        {
            _TOTAL: r"(\1)\2",
            _EACH: lambda found: "{" + found[1].replace("+", ",") + "}" + found[2],
        },
    ),
    Doubt(
        rf"^(.+?) ?\+ ?({DICE}),? ((?:and )?(?:keep|drop|take) .*)",
        "that could pick among all the dice or among the last",
        {
            "to pick among all": lambda found: (
                f"{found[1].replace('+', ' and ')} and {found[2]} " + found[3]
            ),
            "to pick among the last": r"\1+[throw \2 \3]",
        },
    ),
    Doubt(
        rf"^([2-9])(d\d+)((?: ?[+-] ?\d+)?),? (?:{ADVANTAGE})$",
        "games differ on advantage with several dice",
        {"for one more die": _with_a_third_die, "to throw them all twice": _thrown_twice},
    ),
    Doubt(
        rf"^({DICE}) (d[2-9])$",
        "that could add a die or drop some",
        {"to add it": r"\1+\2", "to drop the lowest": lambda found: found[1] + "dl" + found[2][1:]},
    ),
    Doubt(
        rf"^{_THROWN}!?(?:, ?{_THROWN}!?)+$",
        "that does not say what is done with the dice",
        {
            "to add them": lambda found: re.sub(r",(?![^{]*\})", "+", found[0]),
            "to keep the highest": r"{\g<0>}kh1",
        },
    ),
    Doubt(
        r"^(.+/\d+)~$",
        "that could round either way",
        {"to round down": r"\1", "to round up": r"\1 rounded up"},
    ),
    Doubt(
        rf"^([2-9]) ?(?:times|\() ?({DICE}(?: ?[+-] ?\d+)?)\)?$|^({DICE}) (twice)$",
        "that could multiply one roll or add several",
        {
            "to multiply one": lambda found: f"{found[1] or 2}*({found[2] or found[3]})",
            "to add several": lambda found: "+".join([found[2] or found[3]] * int(found[1] or 2)),
        },
    ),
]
# Each is offered if it makes the text readable. None drops or changes a word.
SLIPS: list[Rewrite] = [
    (r"^([dwtk])$", "d6"),
    (r"^(\d+) ?(?:[x*a-z]|dd) ?(\d+)$", r"\1d\2"),
    (r"^(\d+) ?(?:-|to) ?(\d+)$", r"d{\1..\2}"),
    (r"^-?\d+([ ;]+-?(?!0\d)\d+)+$", lambda faces: re.sub(r"[ ;]+", ",", faces[0])),
    (r"(?<=d\{)[^{}]*(?=\})", lambda faces: re.sub(r"(?<=\d) (?=\d)", ",", faces[0])),
    (r"^\d+(?: ?# ?| (?=\d))(?=\d*d)", ""),  # a bot's "roll this six times"
    (rf"^({DICE}(?: ?[+-] ?\d+)*) (?=\d+$|{DICE}$)", r"\1+"),
    (r"^([^<>=]+)([<>]=?[- ]*\d+)$", r"(\1)\2"),
    (r"(?<= )x(?= ?[+-])", "*"),
    (r"(?<=\d)([hl])([kd])", r"\2\1"),
    (r"(k[hl]?\d*|d[hl]\d*)(!+)", r"\2\1"),
    (r"(?<=\d)x(?=k|d[hl])", "!"),
    (r"d(\d+) ?(?:e\1|e|ex|!=\1)$", r"d\1!"),
    (r"(?<=[\df%}!]) ?cs(?=[<>])", ""),
    (rf"\bmax\(({DICE})\)", r"\1kh1"),
    (rf"\bmin\(({DICE})\)", r"\1kl1"),
    (r"^(\d+/\d+) ?[*x] ?(\w+)$", r"\2*\1"),
    (
        r"^(\w+) ?[*x] ?(\d?\.\d{1,2})$|^(\d?\.\d{1,2}) ?[*x] ?(\w+)$",
        lambda by: f"{by[1] or by[4]}*{Fraction(by[2] or by[3])}",
    ),
    (r"[-+*/,)}\]=]$", ""),
    (r"^[/!.,]", ""),
    (r"$", ")"),
    (r"$", "}"),
]
# For what has no spelling here: what can be written.
ADVICE = [
    (r"!=|≠|<>", "count by =, <, <=, > or >=; for exploding dice that equal 7, write {3d6!}=7"),
    (
        r"![\dpo<>]|explod|again|\di?e\d|\dx[o<>]",
        "only the highest face explodes, and each throw is added in full, as in 3d6!",
    ),
    (
        r"middle|@ ?\d*d\d|(k[hl]?|d[hl])\d*(k|d[hl])|drop.*(high.*low|low.*high)",
        "keep or drop at one end only, as in 4d6kh3 or 2d20kl1",
    ),
    (r"r[or]\D*\d+r[or]|\dr[or] ?$", "say once which faces are rerolled, as in 2d6ro1 or 2d6ro<3"),
    (r"\d ?(mi|min|ma|max) ?\d", "for a least or a most, keep from a group, as in {d20,10}kh1"),
    (
        r"[\df]c?f[<>=]*\d",
        "to take failures from successes, score a dice pool by count(>=7) - count(=1)",
    ),
    (r"count|success|hits", "to count the dice that show 7 or more, write 5d10>=7"),
    (r"\)d|d\(", "the number of dice and of sides is a plain number, as in 2d6"),
    (r"\d\.\d", "numbers are whole; for half a roll, write d6/2"),
    (r"d\{[^}]*[a-z]", "symbols are for a dice pool, where faces are listed as hit, hit, miss"),
    (r"@|[+-] ?(?!d[\df%])[a-z]{3}", "write a modifier as a number, as in d20+3"),
    (r"^(?:[/!.?$]|output|roll|$)|output", "write one roll alone, as in 2d6"),
]
