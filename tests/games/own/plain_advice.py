"""Ways of making one choice, each played out in full on the plain interpreter's states."""

import re
from fractions import Fraction
from itertools import count, permutations

from hypothesis import strategies as st

from tests.games.own.plain import Model, can_go_on_for_ever, head_of, totals
from tests.games.own.random_turns import random_game


class PlainChoice:
    """One `choose`, by its place in the text, in one seat's turn."""

    def __init__(self, played, step, seat):
        self.played, self.model = played, played.model
        self.states = [
            state
            for state, options in played.game.items()
            if len(options) > 1 and state.seat == seat and played.number_of(state) == step
        ]
        self.labels = {state: self._labels(state) for state in self.states}
        is_others = any(head_of(state).startswith("other") for state in self.states)
        self.chooser = seat ^ is_others
        self.is_a_number = any(" from " in head_of(state) for state in self.states)

    def _labels(self, state):
        step, sure = state.to_do[0], self.model.sure
        if match := re.search(r" from (.+) to (.+)", step.text):
            return list(range(sure(match[1], state), sure(match[2], state) + 1))
        tests = [option.text.partition(" if ")[2] or "1" for option in step.body]
        return [label for label, test in enumerate(tests) if sure(test, state)]

    def losses(self, state):
        """By label."""
        worth, sign = self.played.worth, (-1) ** self.chooser
        worths = [sign * sum(p * worth[s] for s, p in n.items()) for n in self.played.game[state]]
        scale = self.model.rules.players
        return {
            label: (max(worths) - each) / scale
            for label, each in zip(self.labels[state], worths, strict=True)
        }

    def best(self, state):
        losses = self.losses(state)
        return [min(losses, key=losses.get)]

    def nearest(self, state, label):
        labels = self.labels[state]
        if self.is_a_number:
            return min(labels, key=lambda each: abs(each - label))
        return label if label in labels else labels[0]

    def result(self, pick):
        """`pick` gives a state's labels to take, each as likely as the others."""
        chain = dict(self.played.chain)
        for state in self.states:
            options = dict(zip(self.labels[state], self.played.game[state], strict=True))
            taken, chain[state] = pick(state), {}
            for label in taken:
                for then, chance in options[label].items():
                    chain[state][then] = chain[state].get(then, 0) + Fraction(chance, len(taken))
        worth, rules = self.played.worths(chain)[self.model.start], self.model.rules
        if rules.players == 2:
            return (1 + (-1) ** self.chooser * worth) / 2
        return -worth if rules.aim == "speed" else worth

    def always(self, label):
        return self.result(lambda state: [self.nearest(state, label)])

    def with_threshold(self, value_of, threshold, at_or_above, below):
        def pick(state):
            return [self.nearest(state, at_or_above if value_of(state) >= threshold else below)]

        return self.result(pick)

    def every_threshold(self, value_of, labels):
        levels = sorted(set(map(value_of, self.states)))[1:]
        pairs = list(permutations(labels, 2))
        return [self.with_threshold(value_of, n, *pair) for n in levels for pair in pairs]


class Played:
    """A game with its best play."""

    def __init__(self, rules, most=100_000):
        self.model = model = Model(rules)
        self._numbers = {}
        model.turn = self._numbered(model.turn, count())
        self.game = model.explored(most)

    def _numbered(self, steps, numbers):
        """Spaces tell apart two that read alike."""
        numbered = []
        for step in steps:
            text = step.text
            if re.match("(other )?choose", text):
                number = next(numbers)
                text += " " * number
                self._numbers[text] = number
            numbered.append(step._replace(text=text, body=self._numbered(step.body, numbers)))
        return tuple(numbered)

    def number_of(self, state):
        return self._numbers.get(head_of(state))

    def solve(self):
        self.chain = self.model.best_play(self.game)
        self.worth = self.worths(self.chain)
        arriving = {state: {} for state in self.chain}
        for state, outcomes in self.chain.items():
            for then, chance in outcomes.items():
                arriving[then][state] = chance
        self.visits = totals(arriving, {n: int(n == self.model.start) for n in self.chain})
        return self

    def worths(self, chain):
        return totals(chain, {state: self.model.aim(state) for state in chain})

    def choices(self):
        """By the step's number and the seat: those that sometimes have two options."""
        keys = {(self.number_of(n), n.seat) for n, options in self.game.items() if options[1:]}
        return {key: PlainChoice(self, *key) for key in sorted(keys)}


def first_with_a_choice(seed, most=120):
    """The first random game from this seed that is small, ends, and leaves a choice."""
    while True:
        rules, seed = random_game(seed), seed + 1
        played = Played(rules, most) if rules.read.choices else None
        if played and played.game and not can_go_on_for_ever(played.game) and played.choices():
            return played.solve()


PLAYED = st.integers(0, 2**32).map(first_with_a_choice)
