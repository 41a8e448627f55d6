"""What to change when a deal is too large."""

from solvers.cards.readings import HELD, WITH_WILDS, Hand
from solvers.cards.rules import Cards


def what_to_lower(rules: Cards) -> str:
    """The likeliest causes first."""
    own = [each for each in rules.readings if each.hand == Hand.OWN]
    patterns = list(dict.fromkeys(each.name for each in own if each.name != HELD))
    advice = []
    if rules.plays_best and (rules.turns or rules.reads_rival):
        advice.append("say in “Keep a hand if” which hands are kept, in place of the best play")
    if patterns[1:]:
        advice.append(f"ask for only one of {', '.join(patterns)}")
    elif not patterns and len(rules.readings) > 4:
        advice.append("name fewer kinds of card, or give a tag to those that count alike")
    if rules.deck.wild_rows and set(patterns) & set(WITH_WILDS):
        advice.append("have fewer wild cards")
    sizes = ["hand", *(["turns"] if rules.turns else []), *(["rival"] if rules.reads_rival else [])]
    advice.append("lower " + " or ".join(rules.declared[name].mention.label for name in sizes))
    said = "; or ".join(advice)
    return f"{said[0].upper()}{said[1:]}."
