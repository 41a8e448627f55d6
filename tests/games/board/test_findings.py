"""Every title, verdict, offer and aid of a board race, against the plain model."""

import math
import re
from fractions import Fraction
from functools import cached_property
from itertools import islice

import pytest
from hypothesis import assume, example, given, reject
from hypothesis import strategies as st

from tabletop_odds import BoardRace
from tabletop_odds.charts.chart import NoChart
from tabletop_odds.files.design import Design
from tabletop_odds.games.board import PRESENTATION, findings, words
from tabletop_odds.games.board.grid import Grid
from tabletop_odds.solved import SolvedDesign
from tests.games.board import plain
from tests.games.board.examples import boards
from tests.games.race.claims import TINY, Race, check, lists, modes, numbers_in

JUMP = "(?:ladder|slide) from # to \\d+"


def squares_in(text):
    """Of “3, 4 or 9 to 15”."""
    runs = re.findall(r"(\d+)(?: to (\d+))?", text)
    return {n for low, high in runs for n in range(int(low), int(high or low) + 1)}


def without(rules, start):
    return rules.replace(jumps={a: b for a, b in plain.jumps_of(rules).items() if a != start})


class Played(Race):
    """Round by round: in fractions, or in floats for a game that may be long."""

    def __init__(self, rules):
        self.rules, self.seats = rules, range(rules.players)
        number = Fraction if (rules.rounds or 99) <= 8 else float
        alone = [plain.positions(rules, seat, number) for seat in self.seats]
        short, hopeful = [sum(next(each).values()) for each in alone], [1] * rules.players
        wins, going, self.shortest = [0] * rules.players, [1], None
        while going[-1] and len(going) <= (rules.rounds or math.inf):
            if not rules.rounds and going[-1] * sum(hopeful) < 1e-13:
                break
            if len(going) == 600:
                reject()
            for seat, each in enumerate(alone):
                now = {key: chance for key, chance in next(each).items() if key[0] < rules.squares}
                won = self._finishing(seat, now, short)
                wins[seat] += won
                self.shortest = self.shortest or (len(going) if won else None)
                hopeful[seat] = sum(c for key, c in now.items() if key[0] not in self.traps[seat])
            going.append(math.prod(short))
        unwon = going[-1] if rules.rounds or all(self.traps) else 0
        whole = sum(wins) + unwon
        going[-1] = 0 if rules.rounds else going[-1]
        super().__init__([each / whole for each in wins], unwon / whole, going)

    def _finishing(self, seat, now, short):
        before, short[seat] = math.prod(short), sum(now.values())
        won = before - math.prod(short)
        return won if won > 1e-15 * before else 0

    @cached_property
    def stands(self):
        """For each seat, where it can be after any roll."""
        rules = self.rules.replace(again_on=None)
        return [plain.reachable(rules, seat, plain.opening(rules, seat)) for seat in self.seats]

    @cached_property
    def traps(self):
        rules, finish = self.rules.replace(again_on=None), (self.rules.squares, False)
        return [
            {each[0] for each in own if finish not in plain.reachable(rules, seat, each)}
            for seat, own in enumerate(self.stands)
        ]

    @cached_property
    def unreachable(self):
        rules, met = self.rules.replace(again_on=None), {0}
        for seat, own in enumerate(self.stands):
            met |= {n for each in own for n in (each[0], *plain.turn(rules, seat, each)[1])}
        return set(range(rules.squares + 1)) - met

    @cached_property
    def turns_without(self):
        return {n: turns_of(without(self.rules, n)) for n in plain.jumps_of(self.rules)}

    @cached_property
    def added(self):
        turns = turns_of(self.rules)
        return {n: 0 if each == turns else turns - each for n, each in self.turns_without.items()}

    @cached_property
    def backfiring(self):
        jumps = plain.jumps_of(self.rules)
        return [n for n, added in self.added.items() if added * (jumps[n] - n) > 0]

    @cached_property
    def landings(self):
        return plain.landings(self.rules)

    def has_effect(self, start, text):
        start = int(start)
        added, taken = self.added[start], self.landings[start]
        claims = {
            "makes a trap": lambda: added == math.inf,
            "prevents a trap": lambda: added == -math.inf,
            "adds # turns?": lambda said: said.is_about(added),
            "saves # turns?": lambda said: said.is_about(-added),
            "is never taken": lambda: not taken,
            "leaves the trap as it is": lambda: self.turns_without[start] == math.inf and not added,
            "changes nothing": lambda: not added,
        }
        return check(text, claims)

    def has_traps(self, who, squares):
        seats = [seat + 1 for seat in self.seats if self.traps[seat]]
        named = numbers_in(who) or [seat + 1 for seat in self.seats]
        return named == seats and squares_in(squares) == set().union(*self.traps)

    @property
    def is_one_game(self):
        """Whether what holds for player 1 holds for all."""
        return all(len({*self.rules.each(rule)}) == 1 for rule in ("dice", "head_start"))


def turns_of(rules):
    return plain.expected_turns(rules, 0) or math.inf


TRAPPED = "* can be trapped on square *, and then never finishes\\."


def verdict_claims(rules, race):
    unwon = f"% of games {'end with no winner' if rules.rounds else 'never end'}."
    within = f" within {rules.rounds} rounds?" if rules.rounds else ""
    return {
        f"Nobody can reach the finish{within}.": lambda: not any(race.wins),
        TRAPPED: lambda *trap: race.has_traps(*trap) and not race.no_winner,
        f"{TRAPPED} {unwon}": lambda who, squares, said: (
            race.has_traps(who, squares) and said.is_about(race.no_winner)
        ),
        unwon: lambda said: said.is_about(race.no_winner),
        r"*\. *\.": lambda length, seats: (
            check(length, race.length_claims) and check(seats, race.seat_claims)
        ),
        r"*\.": lambda length: check(length, race.length_claims),
    }


def length_claims(race):
    def opens(shortest, usual):
        return int(shortest) == race.shortest and check(usual, race.length_claims)

    start = "The shortest game takes # rounds?; *"
    return {
        f"{start}, and % never end": lambda n, usual, said: (
            opens(n, usual) and said.is_about(race.no_winner) and not race.rules.rounds
        ),
        f"{start}, and % take more than #": lambda n, usual, said, long: (
            opens(n, usual) and said.is_about(race.going[long]) and int(long) == race.quantile(0.9)
        ),
        f"{start}, and none take more than #": lambda n, usual, long: (
            opens(n, usual) and race.over(long) == 1
        ),
        start: opens,
    }


def title_claims(rules, race, seat):
    def share(rounds, low, high):
        players = next(islice(plain.positions(rules, seat), rounds, None))
        return sum(c for (square, _), c in players.items() if int(low) <= square <= int(high))

    def is_likely(rounds, low, high):
        return share(rounds, low, high) >= 0.8 - TINY

    def is_busiest(squares, mean):
        landings = dict(enumerate(race.landings[1:-1], 1))
        most = max(landings.values())
        is_true = most == math.inf if mean is None else mean.is_about(most)
        return is_true and lists(squares, modes(landings))

    def is_largest(start, rank, effect):
        largest = modes({n: abs(added) for n, added in race.added.items()})
        is_alone = largest == [int(start)]
        return (
            int(start) in largest
            and is_alone == (rank == "most")
            and race.has_effect(start, effect)
        )

    alone, end = " playing alone" if rules.players > 1 else "", rules.squares
    after = f"After round #, player {seat + 1}{alone}"
    game, whom = ("the game", "") if race.is_one_game else ("player 1's game", " to player 1")
    return {
        **race.seat_claims,
        **race.ending_claims,
        **length_claims(race),
        f"{after} has finished % of the time": lambda n, said: said.is_about(share(n, end, end)),
        f"{after} is probably on square #": lambda n, square: is_likely(n, square, square),
        f"{after} is probably on square # or beyond": lambda n, low: is_likely(n, low, end),
        f"{after} is probably between squares # and #": is_likely,
        "Player 1 lands on no square before the finish": lambda: not any(race.landings[1:-1]),
        "Player 1 lands most often on squares? *: "
        "(?:endlessly|# times?(?: each)? from start to finish)": is_busiest,
        f"No jump changes the length of {game}": lambda: not any(race.added.values()),
        f"The {JUMP} matters (most|as much as any){whom}: it *": is_largest,
    }


def check_oddities(said, race):
    def backfires(start, way, effect):
        is_longer = race.added[int(start)] > 0
        is_so = int(start) in race.backfiring and is_longer == (way == "longer")
        return is_so and race.has_effect(start, effect)

    game, whom = ("the game", "") if race.is_one_game else ("player 1's game", " for player 1")
    oddities = any(race.traps) + min(len(race.backfiring), 4) + bool(race.unreachable)
    claims = {
        TRAPPED: race.has_traps,
        f"The {JUMP} makes {game} (longer|shorter): it *\\.": backfires,
        "In all, # jumps work the wrong way; the table marks them.": lambda count: (
            int(count) == len(race.backfiring)
        ),
        "Nobody can ever land on square *\\.": lambda text: squares_in(text) == race.unreachable,
        f"Every square can be reached, there is no trap, and no jump works the wrong way{whom}.": (
            lambda: not oddities
        ),
    }
    assert len(said) == max(oddities, 1)
    for each in said:
        check(each, claims)


def check_jumps(table, race):
    """In the order that fractions give, which have exact ties."""
    order = sorted(race.added, key=lambda n: (-abs(race.added[n]), -race.landings[n], n))
    assert [numbers_in(row[0])[0] for row in table.rows] == order
    assert {order[row] for row, _ in table.marked} == set(race.backfiring)
    for start, (_, taken, effect, turns) in zip(order, table.rows, strict=True):
        race.has_effect(start, effect.lower())
        for said, mean in (taken, race.landings[start]), (turns, race.turns_without[start]):
            endless = {"endless|may never finish": lambda mean=mean: mean == math.inf}
            check(said, endless | {"#": lambda said, mean=mean: said.is_about(mean)})


def check_offer(offer, rules):
    then = Played(rules.replace(**{offer.rule: offer.value}))
    claims = {
        "Let a roll past the finish (bounce back|win): no trap": lambda way: (
            not any(then.traps) and offer.value == ("pass" if way == "win" else "bounce")
        ),
        f"Remove the {JUMP}: player 1 can no longer be trapped": lambda start: (
            turns_of(without(rules, int(start)))
            == turns_of(then.rules)
            < turns_of(rules)
            == math.inf
        ),
        "Allow # rounds: % end with no winner": lambda rounds, said: (
            int(rounds) == offer.value and said.is_about(then.no_winner)
        ),
        "Remove the round limit": lambda: not then.no_winner,
    }
    check(offer.label, claims)


def check_rules_in_words(solved, race):
    """A missed turn is stated, and printed, unless no move from any square can end there."""
    rules, board = solved.rules.replace(again_on=None), PRESENTATION.aid(solved)[0]
    stated = re.search("stopping on square (.*) loses", PRESENTATION.sentence(rules))
    stated = squares_in(stated[1]) if stated else set()
    assert stated >= {square for own in race.stands for square, misses in own if misses}
    jumps = plain.jumps_of(rules)
    assert not stated & (jumps.keys() - jumps.values())
    unused = set(numbers_in(rules.miss)) - stated
    assert all(
        re.search(rf"\b{n}\b", findings.without_effect(rules)) for n in unused - between(unused)
    )

    square_at = {tuple(centre): n for n, centre in enumerate(Grid(rules.squares).centres)}
    signs = {
        trace["name"]: {
            square_at[round(x), round(y)] for x, y in zip(trace["x"], trace["y"], strict=True)
        }
        for trace in board.traces
        if re.search("Miss|start on", trace["name"])
    }
    assert signs.pop("Miss a turn", set()) == stated
    starts = [0] * rules.players
    for name, [square] in signs.items():
        *seats, said = numbers_in(name)
        assert said == square
        for seat in seats or range(1, rules.players + 1):
            starts[seat - 1] = square
    assert tuple(starts) == rules.each("head_start")


def between(squares):
    """Those that a run such as “3 to 5” leaves unnamed."""
    return {n for n in squares if {n - 1, n + 1} <= squares}


@given(boards(rounds=st.none() | st.integers(1, 8), most_squares=10), st.integers(0, 2))
@example(BoardRace(players=1, dice="d2", squares=8, jumps="1>5, 2>6, 5>1, 6>2", miss="5 1"), 0)
@example(BoardRace(players=1, dice="d{1,3}", squares=6, jumps="1>3, 3>1", rounds=3), 0)
def test_every_finding_is_true(rules, seat):
    seat %= rules.players
    solved, race = SolvedDesign(Design(rules), {"seat": seat}), Played(rules)
    check(PRESENTATION.verdict(solved), verdict_claims(rules, race))
    for offer in PRESENTATION.offers(solved):
        check_offer(offer, rules)
    check_oddities(findings.oddities(solved.result), race)
    check_jumps(findings.jumps_table(solved.result), race)
    check_rules_in_words(solved, race)
    assume(rules.rounds or abs(race.no_winner - 0.5) > TINY)  # floats cannot tell if half ever end
    has_median = race.quantile(0.5) is not None
    is_drawn = dict.fromkeys(PRESENTATION.charts, True) | {
        "endings": has_median,
        "length": has_median and any(race.wins),
        "jumps": race.added and not race.traps[0],
    }
    for name, chart in PRESENTATION.charts.items():
        if is_drawn[name]:
            check(chart(solved).title, title_claims(rules, race, seat))
        else:
            with pytest.raises(NoChart):
                chart(solved)


def test_a_length_that_most_games_have_is_not_called_long():
    rules = BoardRace(players=4, dice="2d6", squares=40, jumps="30>10", miss=10)
    title = PRESENTATION.charts["length"](SolvedDesign(Design(rules))).title
    two_dice = [a + b for a in range(1, 7) for b in range(1, 7)]
    face_by_face = "d{" + ",".join(map(str, two_dice)) + "}"
    race = Played(rules.replace(dice=face_by_face))
    assert race.going[5] == pytest.approx(0.508, abs=5e-4)  # six rounds or more
    assert check(title, length_claims(race))


def test_rules_that_can_never_come_into_play_are_not_stated_but_pointed_out():
    rules = BoardRace(dice="2d6", jumps="3>11, 11>5", miss="3, 11", again_on=1)
    assert "; stopping on square 11 loses a turn; the first" in PRESENTATION.sentence(rules)
    assert findings.without_effect(rules) == (
        "No turn is missed on square 3, because no move ends there. "
        "To lose a turn after a jump, mark the square that it leads to. "
        "Nobody rolls again, because no roll makes 1."
    )


def test_a_long_list_counts_the_squares_that_it_leaves_out():
    squares = [*range(1, 16, 2), *range(20, 30)]
    assert words.any_square(squares) == "square 1, 3, 5, 7, 9, 11, 13 or 11 more"
