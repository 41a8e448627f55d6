"""A dice pool as its rules read: every throw, every keep, and the formula by Python's parser."""

import ast
import operator
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, product
from math import comb, prod
from typing import NamedTuple

from solvers.dice.die import die_of

SIGNS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
}


class Die(NamedTuple):
    row: str
    number: int
    symbols: tuple[str, ...]  # each as often as it shows
    has_number: bool = True


def sides(text):
    """Each side of a list of faces: its number, its symbols, if it has a number, if it explodes."""
    for entry in text.split(", "):
        copies, face, explodes = re.fullmatch(r"(?:(\d+)x )?(.+?)(!?)", entry).groups()
        number, symbols = None, []
        for part in face.split(" + "):
            if re.fullmatch(r"-?\d+", part):
                number = int(part)
            elif part != "-":
                *amount, symbol = part.split()
                symbols += [symbol] * int(*amount or [1])
        side = number or 0, tuple(sorted(symbols)), number is not None, bool(explodes)
        yield from [side] * int(copies or 1)


@cache
def one_die(row, text, further=9):
    if re.search(r"d[\d{F]", text):
        die = die_of(text)
        weights = zip(die.faces, die.weights, strict=True)
        return {Die(row, face, ()): Fraction(weight, die.total) for face, weight in weights}
    chances, listed = Counter(), list(sides(text))
    nothing = {Die(row, 0, (), has_number=False): 1}
    for number, symbols, has_number, explodes in listed:
        then = one_die(row, text, further - 1) if explodes and further else nothing
        for more, chance in then.items():
            shown = tuple(sorted(symbols + more.symbols))
            total = Die(row, number + more.number, shown, has_number or more.has_number)
            chances[total] += Fraction(chance, len(listed))
    return chances


def together(*parts):
    """Independent throws, each a mapping from sorted dice to a chance, as one."""
    throws = {(): Fraction(1)}
    for part in parts:
        before, throws = throws, Counter()
        for (some, chance), (others, also) in product(before.items(), part.items()):
            throws[tuple(sorted(some + others))] += chance * also
    return throws


def hands(row, text, drawn):
    cards = Counter(Die(row, *face) for *face, _ in sides(text))
    return {
        tuple(Counter(dict(zip(cards, taken, strict=True))).elements()): Fraction(
            prod(map(comb, cards.values(), taken)), comb(cards.total(), drawn)
        )
        for taken in product(*(range(min(drawn, copies) + 1) for copies in cards.values()))
        if sum(taken) == drawn
    }


def longest_run(numbers):
    runs = [
        n
        for n in range(1, len(numbers) + 1)
        for start in numbers
        if set(range(start, start + n)) <= set(numbers)
    ]
    return max(runs, default=0)


def unblocked(attack, blocks):
    left = [number for number in attack if number > 0]
    for block in blocks:
        if removable := [number for number in left if number <= block]:
            left.remove(max(removable))
    return len(left)


def parsed(formula):
    python = re.sub(r"(?<![<>!=])=(?!=)", "==", formula).replace("if(", "if_(")
    return ast.parse(python.replace("count(", "count(0 "), mode="eval").body


def chance_of(scores, low=None, high=None):
    return sum(
        chance
        for score, chance in scores.items()
        if (low is None or score >= low) and (high is None or score <= high)
    )


def reached_by(scores, goal):
    """The chance that the goal is reached by the first throw, by the second, and so on."""
    short = {0: 1}
    while True:
        before, short = short, Counter()
        for (total, chance), (score, also) in product(before.items(), scores.items()):
            if total + max(0, score) < goal:
                short[total + max(0, score)] += chance * also
        yield 1 - sum(short.values())


def goal_figures(scores, goal):
    scoring = chance_of(scores, low=1)
    if not (goal and scoring):
        return dict.fromkeys(["expected_throws", "median_throws", "throws_90"])

    @cache
    def mean(left):
        onwards = (chance * mean(left - n) for n, chance in scores.items() if 0 < n < left)
        return (1 + sum(onwards)) / scoring

    def enough_for(level):
        return next(n for n, done in enumerate(reached_by(scores, goal), 1) if done >= level)

    return {
        "expected_throws": mean(goal),
        "median_throws": enough_for(Fraction(1, 2)),
        "throws_90": enough_for(Fraction(9, 10)),
    }


class Model:
    def __init__(self, rules):
        self.rules = rules
        self.faces = dict(zip(rules.dice, rules.each("faces"), strict=True))
        self.formula, self.given = parsed(rules.score), parsed(rules.given or "1")
        for method in "score", "throwing", "stopping", "keeping", "best":
            setattr(self, method, cache(getattr(self, method)))
        self.afterwards = self.first_throws("after")

    def score(self, dice):
        return int(self.value(self.formula, dice))

    def value(self, node, dice):
        match node:
            case ast.Constant():
                return node.value
            case ast.UnaryOp():
                return SIGNS[type(node.op)](self.value(node.operand, dice))
            case ast.BinOp():
                left, right = self.value(node.left, dice), self.value(node.right, dice)
                return SIGNS[type(node.op)](left, right)
            case ast.BoolOp():
                values = [self.value(each, dice) for each in node.values]
                return all(values) if isinstance(node.op, ast.And) else any(values)
            case ast.Compare():
                values = [self.value(each, dice) for each in (node.left, *node.comparators)]
                pairs = zip(node.ops, pairwise(values), strict=True)
                return all(SIGNS[type(sign)](*pair) for sign, pair in pairs)
            case ast.Call():
                return self.named(node.func, node.args, dice)
        return self.named(node, [], dice)

    def named(self, node, arguments, all_dice):
        dice = all_dice
        if isinstance(node, ast.Attribute):
            name, dice = node.attr, [die for die in dice if die.row == node.value.id]
        else:
            name = node.id
        numbers = sorted((die.number for die in dice), reverse=True)
        if name == "count":
            sign, number = arguments[0].ops[0], self.value(arguments[0].comparators[0], all_dice)
            return sum(SIGNS[type(sign)](each, number) for each in numbers)
        if name in ("beats", "ties", "unblocked"):
            return self.paired(name, arguments, dice)
        values = [self.value(each, dice) for each in arguments]
        faces = Counter((die.number, die.symbols) for die in dice)
        meanings = {
            "threshold": lambda: self.rules.threshold,
            "bonus": lambda: self.rules.bonus,
            "total": lambda: sum(numbers),
            "highest": lambda n=1: sum(numbers[:n]),
            "lowest": lambda n=1: sum(numbers[::-1][:n]),
            "alike": lambda: max(faces.values(), default=0),
            "different": lambda: len(faces),
            "run": lambda: longest_run([die.number for die in dice if die.has_number]),
            "abs": abs,
            "mod": operator.mod,
            "pick": lambda n, *choices: choices[min(max(n, 1), len(choices)) - 1],
            "min": min,
            "max": max,
            "if_": lambda test, yes, no: yes if test else no,
        }
        if name in meanings:
            return meanings[name](*values)
        return sum(die.symbols.count(name) for die in dice)

    def paired(self, name, arguments, dice):
        first, second = (
            sorted((die.number for die in dice if die.row == row.id), reverse=True)
            for row in arguments[:2]
        )
        if name == "unblocked":
            return unblocked(first, second)
        most = self.value(arguments[2], dice) if arguments[2:] else None
        pairs = list(zip(first, second, strict=False))[:most]
        return sum(a > b if name == "beats" else a == b for a, b in pairs)

    def throwing(self, rows):
        """One die of each of these rows."""
        dice = [one_die(row, self.faces[row]) for row in rows]
        return together(*({(face,): chance for face, chance in die.items()} for die in dice))

    def first_throws(self, *roles):
        return together(
            *(
                hands(name, faces, count) if role == "deck" else self.throwing((name,) * count)
                for name, faces, count, role in self.rules.rows
                if role in roles
            )
        )

    def scores(self, dice):
        """The chance of each score, once the dice that come afterwards are thrown."""
        chances = Counter()
        for later, chance in self.afterwards.items():
            chances[self.score(tuple(sorted(dice + later)))] += chance
        return chances

    def stopping(self, dice):
        scores = self.scores(dice).items()
        success = sum(chance for score, chance in scores if score >= self.rules.need)
        return success, sum(score * chance for score, chance in scores)

    def is_locked(self, die):
        return self.rules.locked in (str(die.number), *die.symbols)

    def options(self, held, loose, left):
        """Each choice, as the dice kept and the rows of those thrown."""
        yield tuple(sorted(held + loose)), ()
        most = min(len(loose), self.rules.reroll_most or len(loose)) if left else 0
        if self.rules.keeping == "one_more":
            most = min(most, len(loose) - 1)
        for count in range(1, most + 1):
            for thrown in set(combinations(loose, count)):
                if not any(map(self.is_locked, thrown)):
                    kept = (Counter(held + loose) - Counter(thrown)).elements()
                    yield tuple(sorted(kept)), tuple(die.row for die in thrown)

    def onwards(self, kept, thrown):
        """Each state that a choice leads to: the dice held, the loose dice, and its chance."""
        for dice, chance in self.throwing(thrown).items():
            if self.rules.keeping == "one_more":
                yield kept, dice, chance
            else:
                yield (), tuple(sorted(kept + dice)), chance

    def keeping(self, seen, kept, thrown, left):
        """The success and the mean from this choice."""
        if not thrown:
            return self.stopping(seen + kept)
        success = mean = 0
        for held, loose, chance in self.onwards(kept, thrown):
            then = self.best(seen, held, loose, left - 1)
            success, mean = success + chance * then[0], mean + chance * then[1]
        return success, mean

    def ranked(self, seen, held, loose, left):
        """The success, the mean and the number of dice thrown of each choice, best first."""
        choices = [
            (*self.keeping(seen, kept, thrown, left), len(thrown))
            for kept, thrown in self.options(held, loose, left)
        ]
        first, second = (0, 1) if self.rules.aim == "need" else (1, 0)
        return sorted(choices, key=lambda each: (-each[first], -each[second], each[2]))

    def best(self, seen, held, loose, left):
        return self.ranked(seen, held, loose, left)[0]

    def figures(self):
        if self.rules.given:  # and so there are no rerolls
            scores = self.unaided_scores()
            success, mean = (
                chance_of(scores, self.rules.need),
                sum(n * p for n, p in scores.items()),
            )
            figures = {"success": success, "mean": mean, "success_unaided": success}
            return figures | {"given_chance": sum(self.counted_throws().values())}
        success = mean = unaided = 0
        starts = product(
            self.first_throws("fixed", "deck").items(), self.first_throws("own").items()
        )
        for (seen, chance), (own, also) in starts:
            best = self.best(seen, (), own, self.rules.rerolls)
            success, mean = success + chance * also * best[0], mean + chance * also * best[1]
            unaided += chance * also * self.stopping(seen + own)[0]
        return {"success": success, "mean": mean, "success_unaided": unaided}

    def counted_throws(self):
        throws = self.first_throws("own", "fixed", "deck", "after")
        return {dice: chance for dice, chance in throws.items() if self.value(self.given, dice)}

    def unaided_scores(self):
        chances, throws = Counter(), self.counted_throws()
        whole = sum(throws.values())
        for dice, chance in throws.items():
            chances[self.score(dice)] += chance / whole
        return chances
