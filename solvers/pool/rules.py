"""The rules of one throw of any dice, or one draw of any cards, with rerolls."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from solvers.core.arithmetic import FLOATS, Array
from solvers.core.errors import shown
from solvers.core.kinds import Choice, Count, CountOrNone, Names, Per, Rule
from solvers.core.nouns import NounRule
from solvers.core.numbers import read_whole
from solvers.core.rules import Rules
from solvers.dice.symbols import key_of
from solvers.dice.totals import Totals, cards_of, sketch_of, totals_of
from solvers.formula.checks import LARGEST, Unsound, largest_step, require_divisible
from solvers.formula.reader import nearest
from solvers.formula.tree import Formula, settings_in
from solvers.formula.values import is_yes_or_no
from solvers.pool.bands import BAND, Band, Bands, bands_of
from solvers.throws.model import Pool
from solvers.throws.one_throw import OneThrow
from solvers.throws.rows import Row, largest_face
from solvers.throws.rule import DiceFormula, Faces, Mark
from solvers.throws.sizes import score_span
from solvers.throws.vocabulary import DiceReader, Vocabulary, require_whole_dice

DIE = Per("die", "dice", most=8)
MOST_DICE = 100  # in a row
MOST_CARDS = 500
MOST_REROLLS = 10
LARGEST_NEED = 1000
LARGEST_SETTING = 100
LARGEST_GOAL = 1000
_QUICK = 0.01  # seconds; for a slower pool, a slider spans all that its formula might give
_FEW_SCORES = 40
SETTINGS = ("threshold", "bonus")
SCORE = DiceFormula(
    "total",
    examples="total, count(>=5) or max(0, hit - block)",
    label="Score",
    help="A formula on what the dice show.",
    common=True,
)
GIVEN = DiceFormula(
    "",
    examples="highest = 6 or hit >= 1",
    may_be_empty=True,
    label="Given that",
    help="A formula, such as highest = 6. Only throws in which it holds are counted.",
)


class DicePool(Rules):
    """Throw some dice, reroll as well as can be done, and score them by a formula."""

    dice = Names(
        ("Dice",),
        label="Kind of die",
        per=DIE,
        common=True,
        headings=("kind", "deck", "bag"),
        inherits=True,
    )
    faces: Rule[Any] = Faces(
        "d6",
        label="Faces",
        help="Notation such as d6 or d6!, or faces with commas: 3x hit, 2 hit + surge!, 2x -",
        per=DIE,
        common=True,
        required=True,
        headings=("sides", "cards"),
        entry_headings=("face", "side"),
    )
    count: Rule[Any] = Count(
        3,
        0,
        MOST_DICE,
        everyday=12,
        label="How many",
        help="Dice thrown, or cards drawn.",
        per=DIE,
        common=True,
        headings=("number", "quantity", "qty", "amount", "number of dice"),
    )
    role: Rule[Any] = Choice(
        "own",
        {
            "own": "May be rerolled",
            "fixed": "Thrown once, first",
            "after": "Thrown after the rerolls",
            "deck": "Drawn from a deck",
        },
        label="Role",
        help="The player sees all but the dice thrown after the rerolls before choosing.",
        implied=dict.fromkeys(("cards", "deck", "bag"), "deck"),
        per=DIE,
        common=True,
    )
    score = SCORE
    need = Count(
        11,
        -LARGEST_NEED,
        LARGEST_NEED,
        label="Score needed",
        help="Success is a score of at least this.",
        common=True,
    )
    threshold = Count(
        4,
        -LARGEST_SETTING,
        LARGEST_SETTING,
        everyday=20,
        everyday_low=1,
        label="Threshold",
        help="A number for the score to name, as in count(>=threshold).",
        common=True,
    )
    bonus = Count(
        0,
        -LARGEST_SETTING,
        LARGEST_SETTING,
        everyday=10,
        everyday_low=-10,
        label="Bonus",
        help="A number for the score to name, as in total + bonus.",
        common=True,
    )
    rerolls = Count(
        0,
        0,
        MOST_REROLLS,
        everyday=5,
        label="Rerolls",
        help="Before each, the player picks which dice to throw again, or stops.",
        common=True,
    )
    reroll_most = CountOrNone(None, 1, MOST_DICE, everyday=10, label="Most dice in a reroll")
    keeping = Choice(
        "free",
        {"free": "Kept dice may be thrown later", "one_more": "Keep at least one more each time"},
        label="Keeping",
    )
    locked = Mark(
        "", label="Locked face", help="A die that shows this symbol or number cannot be rerolled."
    )
    aim = Choice(
        "need",
        {"need": "The best chance of success", "mean": "The highest mean score"},
        label="Reroll for",
        help="Equal choices go to the other aim, and then to throwing the fewest dice.",
    )
    unit = NounRule(
        "point", label="Word for the score", help="Such as damage, hit or success/successes."
    )
    bands = Bands(
        "",
        label="Named results",
        help="Each with its lowest score: Miss, Partial from 7, Hit from 10",
    )
    given = GIVEN
    goal = CountOrNone(
        None,
        1,
        LARGEST_GOAL,
        everyday=30,
        label="Goal",
        help="The throw is repeated until the scores add up to this, such as a monster's health. "
        "A score below 0 adds nothing.",
        common=True,
    )

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        return tuple(map(Row, self.dice, *map(self.each, ("faces", "count", "role"))))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.of(self.dice, self.each("faces"))

    @cached_property
    def formulas(self) -> dict[str, Formula]:
        """The score, and what is given if anything is, with each name resolved in this pool."""
        return {name: self._read(name) for name in ("score", "given") if getattr(self, name)}

    def _read(self, name: str) -> Formula:
        try:
            return DiceReader(self.vocabulary, self.settings).formula(getattr(self, name))
        except ValueError as error:
            raise self.error(f"{{{name}}} {{}}", error) from None

    @property
    def formula(self) -> Formula:
        return self.formulas["score"]

    @property
    def is_yes_or_no(self) -> bool:
        return is_yes_or_no(self.formula)

    @cached_property
    def named_results(self) -> list[Band]:
        return bands_of(self.bands)

    def entries(self, per: Per) -> tuple[str, ...]:
        return tuple(band.name for band in self.named_results) if per is BAND else self.dice

    def pool(self, tabulate: Callable[[str], Totals] = totals_of) -> Pool:
        """The dice as far as the formulas and the locked face tell them apart."""
        return Pool.of(self.rows, [*self.formulas.values()], tabulate, self._locked_faces)

    def everyday(self, name: str) -> tuple[Any, Any]:
        if name != "need":
            return super().everyday(name)
        low, high = (min(max(end, -LARGEST_NEED), LARGEST_NEED) for end in self._score_ends)
        low, high = min(low, self.need), max(high, self.need)
        return min(low, LARGEST_NEED - 1), max(high, min(low + 1, LARGEST_NEED))

    @cached_property
    def _score_ends(self) -> tuple[int, int]:
        """The lowest and highest score. A long list of scores loses its unlikely ends."""
        throw = OneThrow(Pool.of(self.rows, [self.formula], sketch_of), FLOATS)
        if not throw.cost.fits(_QUICK):
            return score_span(throw.pool)[:2]
        scores = throw.distribution.scores
        if len(scores) > _FEW_SCORES:
            scores = throw.distribution.likely(1e-6 if self.usable_rerolls else 1e-4)
        return int(scores[0]), int(scores[-1])

    def _locked_faces(self, row: Row, die: Totals) -> Array:
        if not (self.locked and self.rerolls and row.role == "own"):
            return np.zeros(len(die), bool)
        number = read_whole(self.locked)
        return die.amounts(key_of(self.locked)) > 0 if number is None else die.numbers == number

    @property
    def settings(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in SETTINGS}

    @property
    def own_dice(self) -> int:
        return sum(row.dice for row in self.rows if row.role == "own")

    @property
    def most_thrown(self) -> int:
        """In one reroll."""
        unkept = self.own_dice - 1 if self.keeping == "one_more" else self.own_dice
        return max(0, min(unkept, self.reroll_most or unkept))

    @property
    def usable_rerolls(self) -> int:
        if self.keeping == "one_more":
            return min(self.rerolls, max(0, self.own_dice - 1))
        return self.rerolls if self.own_dice else 0

    def check(self) -> None:
        for row in self.rows:
            if row.role == "deck":
                self._check_deck(row)
        for name, formula in self.formulas.items():
            self._check_numbers(name, formula)
        if self.given and self.usable_rerolls:
            raise self.error(
                "{given} must be empty while there are {rerolls}, "
                "since it would not say which throw it is about."
            )
        symbols = self.vocabulary.symbols
        if self.locked and read_whole(self.locked) is None and key_of(self.locked) not in symbols:
            raise self.error(
                "{locked} must be a number, or a symbol in the {faces}; got {}.{}",
                shown(self.locked),
                nearest(self.locked, symbols.values()),
            )

    def _check_deck(self, row: Row) -> None:
        try:
            cards = cards_of(row.faces).weights.sum()
        except ValueError as error:
            raise self.error(
                "{faces} must list cards, such as 4x ace, 48x -, where the {role} is a deck; "
                "{} has {} ({}).",
                *(row.name, shown(row.faces), error),
            ) from None
        if cards > MOST_CARDS:
            raise self.error(
                "{faces} must list at most {} cards where the {role} is a deck; {} has {}.",
                *(MOST_CARDS, row.name, cards),
            )
        if row.dice > cards:
            raise self.error(
                "{count} must be at most the {} cards in the {faces} where the {role} is a deck; "
                "{} draws {}.",
                *(cards, row.name, row.dice),
            )

    def _check_numbers(self, name: str, formula: Formula) -> None:
        reading = sum(max(1, row.dice) * largest_face(row.faces) for row in self.rows)
        if largest_step(formula, reading) > LARGEST:
            raise self.error(
                f"{{{name}}} must stay within ±{{}}, and could pass that with these {{faces}}; "
                "multiply less.",
                f"{LARGEST:,}",
            )
        try:
            require_divisible(formula)
            require_whole_dice(formula)
        except Unsound as error:
            named = "".join(f", by the {{{setting}}}" for setting in error.settings)
            raise self.error(f"{{{name}}} {{}}{named}.", error) from None

    def idle(self) -> dict[str, str]:
        named = {name for formula in self.formulas.values() for name in settings_in(formula)}
        reasons = {name: "The score does not name it." for name in SETTINGS if name not in named}
        choices = ("reroll_most", "keeping", "locked", "aim")
        if "own" not in self.each("role"):
            return reasons | dict.fromkeys(("rerolls", *choices), "No die may be rerolled.")
        if not self.rerolls:
            return reasons | dict.fromkeys(choices, "There are no rerolls.")
        return reasons
