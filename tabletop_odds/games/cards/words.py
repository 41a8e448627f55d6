"""A deck and its odds in words."""

from solvers.cards.rules import Cards
from solvers.cards.solver import CardsSolution
from solvers.cards.wanted import wishes_in
from solvers.core.errors import Refused
from solvers.formula.words import in_words
from tabletop_odds.games.cards.wish_words import aim_words, success_words, written
from tabletop_odds.presentation import Offer
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.numbers import amount, counted, listed, percent, rough

_USUAL_SIZES = (40, 60)


def contents(rules: Cards, most: int = 6) -> str:
    """As in “24 Land and 36 Spell”."""
    deck = rules.deck
    rows = [f"{size} {name}" for name, size in zip(deck.names, deck.row_sizes, strict=True) if size]
    if len(rows) > most:
        rows[most - 1 :] = [counted(len(rows) - most + 1, "more kind")]
    if deck.blanks:
        rows.append(counted(deck.blanks, "other"))
    return listed(rows, most=len(rows)) or "no cards"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def when(turn: int) -> str:
    return f"by turn {turn}" if turn else "in the opening hand"


def _dealing(rules: Cards) -> str:
    said = f"Deal {rules.hand} from a deck of {rules.deck.size} ({contents(rules, 4)})"
    if rules.turns and rules.draws:
        said += f", and draw {rules.draws} a turn for {counted(rules.turns, 'turn')}"
    if rules.reads_rival:
        said += f"; then deal the rival {rules.sizes(rules.turns).rival}"
    return f"{said}."


def _mulligans(rules: Cards) -> str:
    if rules.mulligans == 0:
        return ""
    if rules.mulligans is None:
        return f"Deal again until {written(rules, 'keep')}."
    most = {1: "one mulligan"}.get(rules.mulligans, f"up to {rules.mulligans} mulligans")
    cost = f"{counted(rules.mulligan_cost, 'card')} fewer" if rules.mulligan_cost else "no cost"
    cost += " each" if rules.mulligan_cost and rules.mulligans > 1 else ""
    keeps = f"unless {written(rules, 'keep')}" if rules.keep else "when that is better"
    return f"Take {most}, at {cost}, {keeps}."


def sentence(rules: Cards) -> str:
    given = f"Only games with {written(rules, 'given')} count." if rules.given else ""
    return " ".join(filter(None, [_dealing(rules), _mulligans(rules), aim_words(rules), given]))


def subtitle(rules: Cards) -> str:
    """For a sheet, on which the formulas and the mulligans are listed."""
    if wishes_in(rules) or (in_words(rules.formula) and not rules.is_yes_or_no):
        return f"{_dealing(rules)} {aim_words(rules)}"
    takes = "a yes" if rules.is_yes_or_no else f"{amount(rules.need)} or more"
    return f"{_dealing(rules)} The hand is scored by the formula below, and success is {takes}."


def _without_mulligans(solved: SolvedDesign[Cards]) -> str:
    try:
        success = solved.result_of(solved.rules.replace(mulligans=0)).figures["success"]
    except Refused:
        return ""
    return f" With no mulligan, it is {percent(success)}."


def verdict(solved: SolvedDesign[Cards]) -> str:
    rules, success = solved.rules, solved.result.figures["success"]
    goes_on = rules.turns and rules.draws
    games = "games" if goes_on or rules.mulligans != 0 or rules.reads_rival else "opening hands"
    games += " that count" if rules.given else ""
    said = f"{success_words(rules)} in {percent(success)} of {games}."
    said = f"By turn {rules.turns}, {said}" if goes_on else sentence_case(said)
    if not success and not rules.is_yes_or_no:
        highest = solved.result.view(CardsSolution.odds).scores[-1]
        return f"{said} The most that can come up is {amount(highest)}."
    return said + (_without_mulligans(solved) if rules.mulligans != 0 else "")


def offers(solved: SolvedDesign[Cards]) -> list[Offer]:
    rules, deck = solved.rules, solved.rules.deck
    if not rules.deck_size and deck.size < min(2 * rules.hand, _USUAL_SIZES[0]):
        return [Offer(f"Fill the deck to {n} cards", "deck_size", n) for n in _USUAL_SIZES]
    scores = solved.result.view(CardsSolution.odds).scores
    if len(scores) == 1 or scores[0] < rules.need <= scores[-1]:
        return []
    middle = int(max(solved.result.figures["median"] or 0, scores[1]))
    if middle not in rules.declared["need"].allowed():
        return []
    success = solved.result_of(rules.replace(need=middle)).figures["success"]
    return [Offer(f"Ask for {amount(middle)}, which succeeds {rough(success)}", "need", middle)]


def headline(solved: SolvedDesign[Cards]) -> list[str]:
    rules, names = solved.rules, ["success"]
    if not rules.is_yes_or_no:
        names += ["mean", "median"]
    if rules.mulligans != 0:
        names.append("mulligan_chance")
    return [*names, "given_chance"] if rules.given else names
