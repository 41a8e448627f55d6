"""A turn as its rules read: one step at a time, with all that has happened kept in the state.

It has its own reader of the text, and takes formulas by Python's parser. Nothing is forgotten or
merged, and every number is a fraction.
"""

import ast
import re
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from solvers.dice.die import die_of
from tests.games.pool import plain as pool
from tests.games.pool.plain import Die, one_die, sides, together

DICE = r"\b\d*d\d+(?:k[hl]\d+|!)?"


class Step(NamedTuple):
    text: str
    body: tuple = ()


def steps_of(lines):
    steps = []
    while lines:
        indent, (first, *lines) = len(lines[0]) - len(lines[0].lstrip()), lines
        ends = (n for n, line in enumerate(lines) if len(line) - len(line.lstrip()) <= indent)
        end = next(ends, len(lines))
        steps += on_a_line(first.strip(), steps_of(lines[:end]))
        lines = lines[end:]
    return tuple(steps)


def on_a_line(text, below):
    if not text:
        return below
    first, sign, rest = re.match(r"([^:;]*)([:;]?)\s*(.*)", text).groups()
    if sign == ":":
        return (Step(first.strip(), on_a_line(rest, below)),)
    return (Step(first.strip()), *on_a_line(rest, below))


class State(NamedTuple):
    to_do: tuple  # steps. The end of a loop's body is a step "again", with the loop as its body
    seat: int
    round: int
    values: tuple  # pairs of a (name, owner) and its value
    showing: tuple = ()
    drawn: tuple = ()
    ending: tuple = ()  # its name, and the winner


class Formula(pool.Model):
    """The pool's plain formulas, with a state's counters, and with each roll given."""

    def __init__(self, model, state, rolls):
        self.model, self.state, self.rolls = model, state, rolls

    def named(self, node, arguments, dice):
        model, state, text = self.model, self.state, ast.unparse(node)
        if text in self.rolls:
            return self.rolls[text]
        if text == "round":
            return state.round
        if text.endswith(".left"):
            return model.left(state, node.value.id).total()
        if not arguments and text.removeprefix("other.") in model.variables:
            return dict(state.values).get(model.key(text, state), 0)
        return super().named(node, arguments, dice)


@cache
def as_python(text):
    """The formula with a name in place of each roll and each chance; and what those were."""
    rolls = []

    def named(match):
        rolls.append(match[0])
        return f"roll_{len(rolls)}"

    text = re.sub(rf"chance\([^)]*\)|{DICE}", named, text)
    text = re.sub(r"(?<![<>!=])=(?!=)", "==", text).replace("if(", "if_(")
    return ast.parse(text.replace("count(", "count(0 ").strip(), mode="eval").body, rolls


class Model:
    def __init__(self, rules):
        self.rules = rules
        lines = [line.partition("#")[0] for line in rules.turn.splitlines()]
        self.turn = steps_of([line for line in lines if line.strip()])
        self.faces = dict(zip(rules.dice, rules.each("faces"), strict=True))
        self.shared = dict(zip(rules.counters, rules.each("shared"), strict=True))
        assigned = re.findall(r"(\w+) [-+*]?= |chooses? (\w+) from", "\n".join(lines))
        self.variables = {*rules.counters, *(a or b for a, b in assigned)}
        self.variables -= set(re.findall(r"\.(\w+) = ", rules.turn)) - set(rules.counters)
        self.outcomes = cache(self.outcomes)
        starts = zip(rules.counters, rules.each("start"), strict=True)
        values = {
            (name, None if self.shared[name] else seat): start
            for (name, start), seat in product(starts, range(rules.players))
        }
        self.start = State((Step("begin"),), 0, 1 if rules.rounds else 0, frozen(values))

    def key(self, name, state):
        plain = name.removeprefix("other.")
        if plain not in self.shared:
            return plain, "note"
        return plain, None if self.shared[plain] else state.seat ^ (name != plain)

    def left(self, state, deck):
        faces = self.faces[deck]
        if re.fullmatch(r"d\d+", faces):
            faces = ", ".join(map(str, die_of(faces).faces))
        return Counter(Die(deck, *face) for *face, _ in sides(faces)) - Counter(state.drawn)

    def rolled(self, text, state):
        if not text.startswith("chance"):
            die = die_of(text)
            return [
                (n, Fraction(w, die.total)) for n, w in zip(die.faces, die.weights, strict=True)
            ]
        above, below = text[7:-1].replace("%", "/100").split("/")
        chance = min(1, max(0, Fraction(self.sure(above, state), self.sure(below, state))))
        return [(value, each) for value, each in ((1, chance), (0, 1 - chance)) if each]

    def values(self, text, state):
        """Each value of a formula, with its chance."""
        tree, rolls = as_python(text)
        for rolled in product(*(self.rolled(each, state) for each in rolls)):
            chance, named = Fraction(1), {}
            for number, (value, its_chance) in enumerate(rolled, 1):
                chance, named[f"roll_{number}"] = chance * its_chance, value
            yield int(Formula(self, state, named).value(tree, state.showing)), chance

    def sure(self, text, state):
        [(value, _)] = self.values(text, state)
        return value

    def with_value(self, state, name, value):
        return state._replace(values=frozen(dict(state.values) | {self.key(name, state): value}))

    def after_a_turn(self, state):
        values = tuple(each for each in state.values if each[0][1] != "note")
        state = state._replace(to_do=(Step("begin"),), values=values, showing=())
        if state.seat + 1 < self.rules.players:
            return state._replace(seat=state.seat + 1)
        if state.round == self.rules.rounds:
            return ended(state, "Time up", None)
        return state._replace(seat=0, round=state.round and state.round + 1)

    def drawing(self, state, deck, cards):
        left = self.left(state, deck)
        if cards <= 0 or not left:
            yield state, Fraction(1)
            return
        for card, copies in left.items():
            showing, drawn = (tuple(sorted((*n, card))) for n in (state.showing, state.drawn))
            for then, chance in self.drawing(
                state._replace(showing=showing, drawn=drawn), deck, cards - 1
            ):
                yield then, chance * copies / left.total()

    def one_step(self, state):
        """The states that the next step can lead to, with their chances."""
        if not state.to_do:
            return [(self.after_a_turn(state), 1)]
        step, state = state.to_do[0], state._replace(to_do=state.to_do[1:])
        word, _, rest = step.text.partition(" ")

        def first(*steps):
            return state._replace(to_do=(*steps, *state.to_do))

        if match := re.fullmatch(r"([\w.]+) ([-+*]?)= (.*)", step.text):
            name, sign, value = match.groups()
            values = self.values(f"{name} {sign} ({value})" if sign else value, state)
            return [(self.with_value(state, name, n), chance) for n, chance in values]
        if word == "if":
            later = next(
                (n for n, s in enumerate(state.to_do) if not s.text.startswith("else")), None
            )
            others = state.to_do[:later]
            state = state._replace(to_do=state.to_do[len(others) :])
            if others:
                test = others[0].text.removeprefix("else").strip() or "if 1"
                others = (Step(test, others[0].body), *others[1:])
            ways = self.values(rest, state)
            return [(first(*(step.body if n else others), Step("pass")), p) for n, p in ways]
        if word in ("throw", "draw", "discard", "shuffle"):
            return self.with_a_row(state, word, *rest.rpartition(" ")[::2])
        if word == "while":
            again = first(*step.body, Step("again", (step,)))
            return [(again if n else state, chance) for n, chance in self.values(rest, state)]
        if word == "repeat" and rest:
            return [
                (
                    first(*step.body, Step("again", (Step(f"repeat {n - 1} times", step.body),)))
                    if n > 0
                    else state,
                    p,
                )
                for n, p in self.values(rest.removesuffix(" times"), state)
            ]
        if word in ("win", "lose", "end") and step.text != "end turn":
            other = 1 - state.seat if self.rules.players == 2 else None
            return [(ended(state, rest, {"win": state.seat, "lose": other}.get(word)), 1)]
        if word == "stop":
            end = [each.text for each in state.to_do].index("again")
            return [(state._replace(to_do=state.to_do[end + 1 :]), 1)]
        following = {
            "repeat": first(*step.body, Step("again", (step,))),
            "again": first(*step.body),
            "begin": first(*self.turn),
            "end": state._replace(to_do=()),
            "pass": state,
        }
        return [(following[word], 1)]

    def with_a_row(self, state, verb, count, row):
        counts = list(self.values(count or "1", state))
        if verb == "draw":
            return [(s, p * q) for n, p in counts for s, q in self.drawing(state, row, n)]
        others = tuple(die for die in state.showing if die.row != row)
        if verb == "throw":
            die = {(face,): chance for face, chance in one_die(row, self.faces[row]).items()}
            return [
                (state._replace(showing=dice), p * q)
                for n, p in counts
                for dice, q in together({others: 1}, *[die] * n).items()
            ]
        drawn = tuple(card for card in state.drawn if card.row != row or verb == "discard")
        return [(state._replace(showing=others, drawn=drawn), 1)]

    def outcomes(self, state):
        """Where it comes to rest: at a choice, an ending, or the head of a turn or a loop."""
        resting = Counter()
        for then, chance in self.one_step(state):
            for end, also in self.rested(then).items():
                resting[end] += chance * also
        return resting

    def rested(self, state):
        rests = state.ending or re.match("begin|again|(other )?choose", head_of(state))
        return {state: Fraction(1)} if rests else self.outcomes(state)

    def options(self, state):
        if state.ending:
            return []
        if "choose" not in head_of(state):
            return [self.outcomes(state)]
        step, state = state.to_do[0], state._replace(to_do=state.to_do[1:])
        if match := re.search(r"chooses? ([\w.]+) from (.+) to (.+)", step.text):
            low, high = self.sure(match[2], state), self.sure(match[3], state)
            numbers = range(low, max(low, high) + 1)
            return [self.rested(self.with_value(state, match[1], n)) for n in numbers]
        tests = [option.text.partition(" if ")[2] or "1" for option in step.body]
        allowed = [
            n.body for n, test in zip(step.body, tests, strict=True) if self.sure(test, state)
        ]
        return [
            self.rested(state._replace(to_do=(*steps, Step("pass"), *state.to_do)))
            for steps in allowed or [()]
        ]

    def explored(self, most=100_000):
        """Each state's options. None if there are too many states."""
        game, waiting = {}, [self.start]
        while waiting and len(game) < most:
            state = waiting.pop()
            if state not in game:
                game[state] = self.options(state)
                waiting += [then for option in game[state] for then in option]
        return None if waiting else game

    def at_the_end(self, text, state):
        return self.sure(text, state._replace(seat=0))

    def aim(self, state):
        """What being in this state adds to player 1's aim."""
        aim = self.rules.aim if self.rules.players == 1 else "win"
        if aim == "speed":
            return -begins_a_round(state)
        if not state.ending:
            return 0
        if aim == "score":
            return self.at_the_end(self.rules.score or self.rules.counters[0], state)
        return {0: 1, 1: -1, None: 0}[state.ending[1]]

    def best_play(self, game):
        """Each state's outcomes under the best play. Player 2 improves only when 1 cannot."""
        chosen = dict.fromkeys(game, 0)
        while True:
            chain = {state: game[state][n] if game[state] else {} for state, n in chosen.items()}
            worth = totals(chain, {state: self.aim(state) for state in game})
            best, better = {}, defaultdict(dict)
            for state, options in game.items():
                chooser = state.seat ^ head_of(state).startswith("other")
                worths = [
                    (-1) ** chooser * sum(p * worth[s] for s, p in n.items()) for n in options
                ]
                best[state] = options[worths.index(max(worths))] if options else {}
                if options and worths[chosen[state]] < max(worths):
                    better[chooser][state] = worths.index(max(worths))
            if not better:
                return best
            chosen |= better[min(better)]

    def figures(self, game=None):
        chain = self.best_play(game or self.explored())
        arriving = {state: {} for state in chain}
        for state, outcomes in chain.items():
            for then, chance in outcomes.items():
                arriving[then][state] = chance
        visits = totals(arriving, {state: int(state == self.start) for state in chain})
        ends = {state: chance for state, chance in visits.items() if state.ending}

        def mean(text):
            return sum(chance * self.at_the_end(text, state) for state, chance in ends.items())

        def wins(seat):
            return sum(chance for state, chance in ends.items() if state.ending[1] == seat)

        return {
            **{f"win_{seat + 1}": wins(seat) for seat in range(self.rules.players)},
            "no_winner": wins(None),
            "expected_rounds": sum(n for state, n in visits.items() if begins_a_round(state)),
            "mean_score": mean(self.rules.score or self.rules.counters[0]),
            **{f"final_{n}": mean(name) for n, name in enumerate(self.rules.counters, 1)},
        }

    def after_each_round(self, game, rounds):
        """The chance of each state at the end of round 1, 2 and so on."""
        chain, standing = self.best_play(game), {self.start: 1}
        arriving = {(state, is_next): {} for state in chain for is_next in (False, True)}
        for state, outcomes in chain.items():
            for then, chance in outcomes.items():
                arriving[then, begins_a_round(then)][state, False] = chance
        for _ in range(rounds):
            starts = {(s, is_next): 0 if is_next else standing.get(s, 0) for s, is_next in arriving}
            visits = totals(arriving, starts).items()
            standing = {s: p for (s, is_next), p in visits if p and (is_next or s.ending)}
            yield standing


def frozen(values):
    return tuple(sorted(values.items(), key=str))


def ended(state, name, winner):
    return state._replace(to_do=(), showing=(), drawn=(), ending=(name, winner))


def head_of(state):
    return state.to_do[0].text if state.to_do else ""


def begins_a_round(state):
    return head_of(state) == "begin" and state.seat == 0


def can_go_on_for_ever(game):
    staying = {state for state, options in game.items() if options}
    while leaving := {s for s in staying if not any(staying >= set(n) for n in game[s])}:
        staying -= leaving
    return bool(staying)


def totals(links, own):
    """Solves x = own + links · x, by taking out one unknown after another."""
    numbers = {state: number for number, state in enumerate(links)}
    rows = [Counter({numbers[s]: p for s, p in links[state].items()}) for state in links]
    sums, users = [Fraction(own[state]) for state in links], defaultdict(set)
    for number, row in enumerate(rows):
        for other in row:
            users[other].add(number)
    order = sorted(range(len(rows)), key=lambda n: len(rows[n]) * len(users[n]))
    for number in order:
        row, scale = rows[number], 1 / (1 - Fraction(rows[number].pop(number, 0)))
        sums[number] *= scale
        for other in row:
            row[other] *= scale
            users[other].discard(number)
        for user in users[number] - {number}:
            through = rows[user].pop(number)
            sums[user] += through * sums[number]
            for other, chance in row.items():
                rows[user][other] += through * chance
                users[other].add(user)
    for number in reversed(order):
        sums[number] += sum(chance * sums[other] for other, chance in rows[number].items())
    return dict(zip(links, sums, strict=True))
