"""Random dice expressions, each with what it means: by listing every throw, and in icepool."""

import operator
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

import icepool
from hypothesis import strategies as st

SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
MOST_THROWS = 3000


class Meant(NamedTuple):
    text: str
    chances: dict
    peer: icepool.Die


def throwing(dice, score):
    """The chance of each score, over every throw of some dice."""
    chances = Counter()
    for throw in product(*(die.items() for die in dice)):
        chances[score([face for face, _ in throw])] += prod(chance for _, chance in throw)
    return dict(chances)


def fair(faces):
    return {face: Fraction(faces.count(face), len(faces)) for face in faces}


def rerolled_once(die, rerolls):
    return throwing([die, die], lambda throw: throw[1] if rerolls(throw[0]) else throw[0])


def rerolled_until(die, rerolls):
    stands = sum(chance for face, chance in die.items() if not rerolls(face))
    return {face: chance / stands for face, chance in die.items() if not rerolls(face)}


def exploded(die, worth=int, more=9):
    further = exploded(die, worth, more - 1) if more else {0: 1}
    return throwing(
        [die, further], lambda throw: worth(throw[0]) + (throw[1] if throw[0] == max(die) else 0)
    )


@st.composite
def single_dice(draw):
    faces = draw(st.lists(st.integers(-2, 5), min_size=1, max_size=4))
    text = "d{" + ",".join(map(str, faces)) + "}"
    if draw(st.booleans()):
        faces = list(range(1, draw(st.integers(2, 4)) + 1))
        text = draw(st.sampled_from("dDwTk")) + str(len(faces))
    die, peer = fair(faces), icepool.Die(faces)
    sign, number = draw(st.sampled_from(list(SIGNS))), draw(st.sampled_from(faces))
    again = [face for face in die if SIGNS[sign](face, number)]
    how = draw(st.sampled_from(["", "", "ro", "rr"]))
    if not 0 < len(again) < len(die):
        how = ""
    if how == "ro":
        text += f"ro{sign}{number}"
        die, peer = rerolled_once(die, again.__contains__), peer.reroll(again, depth=1)
    elif how == "rr":
        text += f"rr{sign}{number}"
        die, peer = rerolled_until(die, again.__contains__), peer.reroll(again, depth="inf")
    explosion = draw(st.integers(0, 6)) if max(faces) in die else 0
    if explosion >= 5:
        return Meant(text + "!!", exploded(die), peer.explode(depth=9, end=0))
    if explosion == 4:
        least = draw(st.sampled_from(faces))
        further = icepool.Die([0])
        for _ in range(10):
            throw = {face: int(face >= least) + further * (face == max(die)) for face in die}
            further = peer.map(throw)
        return Meant(f"{text}>={least}!", exploded(die, lambda face: int(face >= least)), further)
    return Meant(text, die, peer)


@st.composite
def picked(draw, text, dice):
    """Some dice, with any keep or drop, added up or counted."""
    count = len(dice)
    keep, highest = draw(st.integers(1, count)), draw(st.booleans())
    if keep < count:
        ways = [f"kh{keep}", f"k{keep}", f"dl{count - keep}", f"d{count - keep}"]
        text += draw(st.sampled_from(ways if highest else [f"kl{keep}", f"dh{count - keep}"]))
    sign = draw(st.sampled_from(["", "", "<", "<=", ">", ">=", "="]))
    if sign == "=" and (keep < count or "(" in text or text.endswith("!")):
        sign = ""
    number = draw(st.sampled_from(sorted(dice[0].chances)))
    text += f"{sign}{number}" if sign else ""

    def worth(shown):
        return int(SIGNS[sign](shown, number)) if sign else shown

    def score(throw):
        return sum(map(worth, sorted(throw, reverse=highest)[:keep]))

    pool = icepool.Pool([die.peer for die in dice])
    kept = (pool.highest(keep) if highest else pool.lowest(keep)).expand()
    peer = kept.map(lambda throw: sum(map(worth, throw)), star=False)
    return Meant(text, throwing([die.chances for die in dice], score), peer)


def few_throws(dice):
    return prod(len(die.chances) for die in dice) <= MOST_THROWS


@st.composite
def like_dice(draw):
    die, count = draw(single_dice()), draw(st.integers(1, 4))
    while not few_throws([die] * count):
        count -= 1
    return draw(picked(f"{count}{die.text}", [die] * count))


@st.composite
def groups(draw, rolls):
    members, dice = [], []
    for _ in range(draw(st.integers(2, 4))):
        if draw(st.booleans()):
            die, count = draw(single_dice()), draw(st.integers(1, 2))
            member = f"{count}{die.text}"
        else:
            die, count = draw(rolls), 1
            member = f"({die.text})"
        if not dice or few_throws(dice + [die] * count):
            members.append(member)
            dice += [die] * count
    if len(members) == 1:
        return dice[0]
    return draw(picked("{" + ",".join(members) + "}", dice))


@st.composite
def arithmetic(draw, rolls):
    first, second, number = draw(rolls), draw(rolls), draw(st.integers(1, 4))
    text, work = draw(
        st.sampled_from(
            [
                ("({0})+({1})", lambda a, b: a + b),
                ("({0})-({1})+-{2}", lambda a, b: a - b - number),
                ("({0})*{2}+({1})", lambda a, b: a * number + b),
                ("({0})-{2}×({1})", lambda a, b: a - number * b),
                ("-({0})/{2}", lambda a, b: -a // number),
                ("1-({0})/{2}x3", lambda a, b: 1 - a // number * 3),
                ("(({0})-({1}))*-{2}", lambda a, b: (a - b) * -number),
            ]
        )
    )
    if not few_throws([first, second]):
        return first
    chances = throwing([first.chances, second.chances], lambda throw: work(*throw))
    return Meant(
        text.format(first.text, second.text, number), chances, work(first.peer, second.peer)
    )


simple = like_dice() | groups(like_dice())
expressions = simple | arithmetic(simple) | groups(arithmetic(like_dice()))
