"""Small random games with every kind of step. Their few values make exact ties and zeros common."""

from random import Random

from solvers.own.rules import OwnGame

DICE = ["d2", "d3", "hit, 2 hit, -", "1 + hit, 2", "0, 1, -"]
CARDS = ["2x 1, 2 + hit", "hit, 2x -", "1, 2, 3 + hit"]
SIGNS = ["=", "!=", "<", "<=", ">", ">="]


class Writer:
    def __init__(self, random, players, has_rounds, endings):
        self.pick, self.endings, self.players = random.choice, endings, players
        self.counters = ["gold", "wood", *["other.gold"] * (players - 1)]
        self.numbers = [*self.counters, "goal", "pot", "0", "1", "2", *["round"] * has_rounds]

    def reading(self):
        pick, number = self.pick, self.pick(["1", "2", "gold", "pot"])
        of_a_row = pick(
            [
                *("hit", "total", "total", "highest", "lowest", "alike", "different", "run"),
                *(f"highest(max(0, {number}))", f"count({pick(SIGNS)}{number})"),
            ]
        )
        paired = f"{pick(['beats', 'ties', 'unblocked'])}({pick(['Red, Deck', 'Deck, Red'])})"
        return pick([f"Red.{of_a_row}", f"Deck.{of_a_row}"] * 2 + [of_a_row, paired, "Deck.left"])

    def value(self, rolls=True):
        pick = self.pick
        rolled = ["d2", "d3 - 1", "2d2kh1", "chance(1/3)", "chance(gold/2)"] if rolls else []
        first, second = (
            pick([*self.numbers, self.reading(), self.reading(), *rolled]) for _ in "ab"
        )
        return pick([first, first, f"{first} {pick('+-*')} {second}", f"mod({first}, 2)"])

    def test(self, rolls=True):
        test = f"({self.value(rolls)}) {self.pick(SIGNS)} {self.pick(self.numbers)}"
        return self.pick([test, test, "chance(1/2)"]) if rolls else test

    def simple(self, in_a_loop):
        pick, name = self.pick, self.pick([*self.counters, "pot"])
        count = pick(["", "2 ", "min(2, gold) ", "d2 "])
        return pick(
            [
                *[f"{name} = max(-1, min(2, {name} + {self.value()}))"] * 3,
                f"{name} = min(2, abs({self.value()}))",
                *(f"throw {count}Red", f"draw {count}Deck"),
                pick(["shuffle Deck", "discard Deck", "discard Red"]),
                f"{self.chooser()} {name} from {pick(['0', '1'])} to min(2, {self.value(False)})",
                f"if {self.test()}: {pick([*self.endings, 'end turn', *['stop'] * 4 * in_a_loop])}",
            ]
        )

    def chooser(self):
        return self.pick(["choose", "other chooses"][: self.players])

    def block(self, depth, in_a_loop=False):
        return [line for _ in range(self.pick([1, 2])) for line in self.step(depth, in_a_loop)]

    def under(self, head, depth, in_a_loop):
        block = self.block(depth - 1, in_a_loop)
        if len(block) == 1 and self.pick([True, False]):
            return [f"{head}: {block[0]}"]
        return [f"{head}:", *(f"  {line}" for line in block)]

    def step(self, depth, in_a_loop):
        kind = self.pick(["simple", "simple", "if", "choose", "choose", "loop"]) if depth else ""
        if kind == "if":
            heads = [f"if {self.test()}", f"else if {self.test()}", "else"]
            heads = [heads[0], *(head for head in heads[1:] if self.pick([True, False]))]
            return [line for head in heads for line in self.under(head, depth, in_a_loop)]
        if kind == "choose":
            lines = []
            for name in ("First", "Second", "Third")[: self.pick([1, 2, 2, 3])]:
                head = self.pick([name, name, f"{name} if {self.test(rolls=False)}"])
                lines += self.pick([[head], *[self.under(head, depth, in_a_loop)] * 3])
            return [f"{self.chooser()}:", *(f"   {line}" for line in lines)]
        if kind == "loop":
            heads = ["repeat 2 times", "repeat gold times", "while chance(1/2)", "repeat"]
            head = self.pick([*heads, f"while {self.test()}"])
            way_out = ["  if d2 = 1: stop"] * (head == "repeat")
            return [f"{head}:", *way_out, *(f"  {line}" for line in self.block(depth - 1, True))]
        return [self.simple(in_a_loop)]


def random_game(seed):
    random = Random(seed)
    pick = random.choice
    players, rounds = pick([1, 1, 2]), pick([None, None, 1, 2])
    aim = pick(["win", "score", "speed"])
    endings = ["win", "win Rich"] if aim == "speed" else ["win", "lose", "lose Broke", "end"]
    writer = Writer(random, players, bool(rounds), endings)
    lines = [pick(["throw 2 Red", "draw Deck", "pot = 0"]), *writer.block(2), *writer.block(1)]
    lines += ["pot = 1", f"if gold >= goal: {pick(endings)}", f"if chance(1/3): {pick(endings)}"]
    return OwnGame(
        counters=["gold", "wood", "goal"],
        start=[pick([0, 1]), pick([0, 2]), pick([1, 2])],
        shared=[pick([False, False, True]), True, False],
        dice=["Red", "Deck"],
        faces=[pick(DICE), pick(CARDS)],
        deck=[False, True],
        turn="\n".join(lines),
        players=players,
        rounds=rounds,
        aim=aim,
        score=pick(["", "gold - 2 * wood", "gold * gold + 3 * wood"]),
    )
