"""A Risk battle, written as a turn. A round is one exchange."""

from collections.abc import Sequence

from solvers.core.result import Result
from solvers.core.written import Written
from solvers.dice.throws import Throw
from solvers.risk.defences import Defence, defences
from solvers.risk.rulebook import rulebook
from solvers.risk.rules import TIE_LOSSES, Risk
from solvers.risk.side import Side
from solvers.risk.solver import RiskSolution

_DICE = ("One die", "Two dice", "Three dice", "Four dice", "Five dice")


def written(rules: Risk, row: int) -> Written:
    """The defender is a second player only if there is a choice to solve for them."""
    chooses = rules.defence == "optimal" and rules.max_defend_dice > 1
    text = Written(2 if chooses else 1)
    text.counter("attackers", rules.attackers, shared=True)
    text.counter("defenders", rules.each("defenders")[0], shared=True)
    if rules.is_chain:
        text.counter("territory", 1, shared=True)
    if chooses:
        text.tell_the_seats()
        text.add("# Player 2 defends, and so takes no turn of their own.", "if seat = 2: end turn")
    pairs = min(rules.max_attack_dice, rules.max_defend_dice)
    text.add(f"attack_dice = min({rules.max_attack_dice}, attackers)")
    _throw(text, "attack", "Attack", rules.attack_side, rules.max_attack_dice, pairs)
    if chooses:
        _choose_the_defence(text, rules.max_defend_dice)
    else:
        text.add(f"defence_dice = min({rules.max_defend_dice}, defenders)")
        if rules.defence == "ratio":
            _hold_dice_back(text, rules)
    _throw_the_defence(text, rules, pairs)
    _compare(text, rules, pairs)
    _end(text, rules)
    return text


def _throw(text: Written, who: str, row: str, side: Side, most: int, pairs: int) -> None:
    """Writes the side's dice into the notes `attack_1`, `attack_2` and so on, highest first."""
    count, extra = f"{who}_dice", side.ordinary(0)
    text.add(f"throw {_plus(count, extra)} {text.die(row, side.die)}")
    # A lower die matters only if a bonus can lift it among those that are compared.
    notes = [f"{who}_{n}" for n in range(1, (most if any(side.bonuses) else pairs) + 1)]
    text.add(f"{notes[0]} = {row}.highest")
    for n, note in enumerate(notes[1:], 2):
        text.add(f"{note} = {row}.highest({n}) - {row}.highest({n - 1})")
    if side.leader:
        _add_the_leader(text, count, notes, text.die(f"{row}_leader", side.leader), side.spare)
    if any(side.bonuses):
        _add_bonuses(text, count, notes, side)


def _plus(name: str, more: int) -> str:
    return f"{name} {'-' if more < 0 else '+'} {abs(more)}" if more else name


def _add_the_leader(text: Written, count: str, notes: Sequence[str], row: str, spare: int) -> None:
    text.add("# The leader comes in last, and moves up past lower dice.", f"throw {row}")
    better = f"max({{0}}, {row}.total)"
    cases = [
        f"{count} = {n}: {note} = {better.format(note) if spare else f'{row}.total'}"
        for n, note in enumerate(notes, 1)
    ]
    text.first_of(cases)
    text.add(f"else: {notes[-1]} = {better.format(notes[-1])}")
    _move_up(text, count, notes, len(notes))


def _add_bonuses(text: Written, count: str, notes: Sequence[str], side: Side) -> None:
    lowest, highest = side.span
    for note, bonus in zip(notes, side.bonuses, strict=True):
        changed = _plus(note, bonus)
        within = f"max({lowest}, {changed})" if bonus < 0 else f"min({highest}, {changed})"
        if bonus:
            text.add(f"{note} = {within if side.clamp else changed}")
    if list(side.bonuses) != sorted(side.bonuses, reverse=True):
        text.add("# Sort the dice again.")
        for place in range(2, len(notes) + 1):
            _move_up(text, count, notes, place)


def _move_up(text: Written, count: str, notes: Sequence[str], place: int) -> None:
    for n in range(place, 1, -1):
        upper, lower = notes[n - 2], notes[n - 1]
        swap = f"swap = {upper}; {upper} = {lower}; {lower} = swap"
        text.add(f"if {count} >= {n} and {lower} > {upper}: {swap}")


def _choose_the_defence(text: Written, most: int) -> None:
    with text.under("other chooses"):
        for n in range(most, 1, -1):
            text.add(f"{_DICE[n - 1]} if defenders >= {n}: defence_dice = {n}")
        text.add(f"{_DICE[0]}: defence_dice = 1")


def _hold_dice_back(text: Written, rules: Risk) -> None:
    for place, defence in enumerate(defences(Result(RiskSolution(rules, False), True))):
        if not place:
            text.add("# The defence that is best for one exchange.")
        with text.under(f"{'else if' if place else 'if'} {_where_it_holds(rules, defence)}"):
            book = rulebook(defence.strategy)
            cases = [_reply(throw, "=", dice) for throw, dice in book.exceptions]
            cases += [_reply(throw, ">=", dice) for throw, dice in book.clauses]
            text.first_of(cases)
            if book.otherwise < defence.defence_dice:
                text.add(f"{'else: ' if cases else ''}defence_dice = {book.otherwise}")


def _where_it_holds(rules: Risk, defence: Defence) -> str:
    tests = [f"defence_dice = {defence.defence_dice}"]
    fewest, most = defence.attack_dice[0], defence.attack_dice[-1]
    if fewest == most:
        tests.append(f"attack_dice = {most}")
    else:
        tests += [f"attack_dice >= {fewest}"] if fewest > 1 else []
        tests += [f"attack_dice <= {most}"] if most < rules.max_attack_dice else []
    if len(set(rules.defend_sides)) > 1:
        tests.append(f"({_is_in(defence.territories)})")
    return " and ".join(tests)


def _reply(throw: Throw, sign: str, dice: int) -> str:
    test = " and ".join(f"attack_{n} {sign} {face}" for n, face in enumerate(throw, 1))
    return f"{test}: defence_dice = {dice}"


def _is_in(territories: Sequence[int]) -> str:
    return " or ".join(f"territory = {each + 1}" for each in territories)


def _throw_the_defence(text: Written, rules: Risk, pairs: int) -> None:
    sides = dict.fromkeys(rules.defend_sides)
    for side in sides:
        held = [place for place, each in enumerate(rules.defend_sides) if each == side]
        row = f"Defence_in_{held[0] + 1}" if len(sides) > 1 else "Defence"
        with text.under(f"if {_is_in(held)}" if len(sides) > 1 else None):
            _throw(text, "defence", row, side, rules.max_defend_dice, pairs)


def _compare(text: Written, rules: Risk, pairs: int) -> None:
    falls, kills = TIE_LOSSES[rules.ties]
    for n in range(1, pairs + 1):
        with text.under(f"if attack_dice >= {n} and defence_dice >= {n}" if n > 1 else None):
            text.add(f"if attack_{n} {'>=' if kills else '>'} defence_{n}: defenders -= 1")
            text.add(f"if attack_{n} {'<=' if falls else '<'} defence_{n}: attackers -= 1")


def _end(text: Written, rules: Risk) -> None:
    later = rules.each("defenders")[1:]
    goal = text.counter("goal", rules.goal, shared=True) if rules.goal else 0
    tests = [f"defenders <= {goal}"]
    tests += [f"territory = {len(later) + 1}"] if later else []
    tests += ["attackers > 0"] if rules.ties == "both" else []
    text.add(f"if {' and '.join(tests)}: win Conquest")
    if later:
        with text.under("if defenders <= 0 and attackers > 0"):
            text.add("attackers -= 1  # One army stays behind.", "territory += 1")
            for n, armies in enumerate(later, 2):
                waiting = text.counter(f"defenders_{n}", armies, shared=True)
                text.add(f"if territory = {n}: defenders = {waiting}")
    text.add(f"if attackers <= {text.counter('retreat_at', rules.retreat_at, True)}: lose Held")
