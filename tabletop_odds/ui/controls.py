"""A control for any rule, made from its declaration."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from solvers.core.kinds import (
    USUAL_FACES,
    Chance,
    CountOrNone,
    Names,
    Numeric,
    Per,
    Rule,
    Switch,
    Text,
)
from solvers.dice.describe import describe
from solvers.dice.mean import quick_mean
from solvers.dice.notation import parse
from solvers.dice.rule import Dice
from solvers.formula.rule import FormulaRule
from tabletop_odds.solved import FACES, faces_of, picked_row, row_pick
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.widgets import choice, control, plain_label, problem, show
from tabletop_odds.words.numbers import amount, plural
from tabletop_odds.words.rules import value_words


def rule_control(editor: Editor, name: str, place: str = "sidebar", label: str = "") -> None:
    """Draws the control for a rule, or for one entry of it, such as `attackers_2`.

    `place` tells apart two controls for the same name on one page.
    """
    rules = editor.rules
    rule, entry = rules.locate(name)
    idle, count = rules.idle().get(rule.name, ""), len(rules.each(rule.name))
    if not count:  # its table has no rows
        return
    one = partial(_Control, editor, place, disabled=bool(idle))
    if rule.per is None or entry is not None:
        one(name, label or rules.label_of(name)).draw()
    elif isinstance(rule, Names):
        names = {each: each for each in rules.each(name)}
        now = rules.each(name)[picked_row(rules, editor.picks, name)]
        choice(editor, row_pick(name), label or rule.label, names, now, help=rule.help or None)
    elif isinstance(rules.declared[rule.per.counted_by], Names):
        row = picked_row(rules, editor.picks, rule.per.counted_by)
        one(f"{name}_{row + 1}", label or rule.label).draw()
    else:
        apart = count > 1 and isinstance(rules.as_dict()[name], tuple)
        if rule.counts_itself:  # above the entries, which would push it away as it is dragged
            _count_control(editor, rule, rule.per, place)
        for each in [f"{name}_{n + 1}" for n in range(count)] if apart else [name]:
            one(each, rules.label_of(each)).draw()
        if count > 1 and not rule.counts_itself:
            _apart_control(editor, rule, rule.per, apart)
    if idle or rule.note:
        st.caption(f"No effect: {idle[0].lower()}{idle[1:]}" if idle else rule.note)


def faces_control(editor: Editor) -> None:
    labels = {faces: f"d{faces}" for faces in FACES}
    choice(editor, "faces", "Chances step by a face of a", labels, USUAL_FACES)


def _count_control(editor: Editor, rule: Rule[Any], per: Per, place: str) -> None:
    label, count = plural(per.noun).capitalize(), editor.rules.how_many(per)
    slider = {"low": 1, "high": per.most, "step": 1, "at": count}
    control(editor, "count", rule.name, place, label=label, text=str(count), slider=slider)
    if count > 1 and (refusal := editor.refused.get(rule.name)):  # no other control has its name
        show("problem", refusal.reason)


def dice_reading(notation: str) -> str:
    """How the dice were read, with their range and mean. Empty for one plain die."""
    words, roll = describe(notation), parse(notation)
    mean = quick_mean(notation) if words and roll.lowest < roll.highest else None
    return words if mean is None else f"{words.removesuffix('.')}, on average {amount(mean)}."


def _apart_control(editor: Editor, rule: Rule[Any], per: Per, apart: bool) -> None:
    def take(wanted: bool) -> None:
        entries = editor.rules.each(rule.name)
        editor.change(rule.name, entries if wanted else entries[0])

    bound(
        st.checkbox,
        f"{editor.game.slug}.{rule.name}.apart",
        apart,
        take,
        label=f"{rule.label} for each {per.noun}",
    )


class _Control:
    """The control for one value: a rule, or one entry of a list."""

    def __init__(self, editor: Editor, place: str, name: str, label: str, disabled: bool) -> None:
        self.editor, self.name, self.label, self.disabled = editor, name, label, disabled
        self.place, self.key = place, f"{editor.game.slug}.{place}.{name}"
        self.rule, self.faces = editor.rules.locate(name)[0], faces_of(editor.picks)
        self.refusal, self.value = editor.refused.get(name), editor.rules.value_of(name)
        self.entered = self.refusal.entered if self.refusal else None
        if self.refusal and not self.refusal.readings:
            with suppress(ValueError):  # a valid value may only clash with another rule
                self.value, self.entered = self.rule.read(self.entered), None

    def _bind(
        self, widget: Callable[..., Any], part: str, value: Any, take: Any = None, **options: Any
    ) -> None:
        take = take or partial(self.editor.change, self.name)
        options = {
            "label": self.label,
            "help": plain_label(self.rule.help) or None,
            "disabled": self.disabled,
        } | options
        options["label"] = plain_label(options["label"])
        bound(widget, f"{self.key}.{part}", value, take, **options)

    def _mount(self, text: str, **look: Any) -> None:
        look |= {"label": self.label, "help": self.rule.help, "disabled": self.disabled}
        # The dock stands apart from the menu that picks a row, so it names the row itself.
        is_bare = self.label == self.rule.label
        label = self.editor.rules.label_of(self.name) if is_bare else self.label
        look["dock"] = {"label": label, "problem": self.refusal.reason if self.refusal else ""}
        shown = text if self.entered is None else str(self.entered)
        control(self.editor, "rule", self.name, self.place, text=shown, box=True, **look)

    def draw(self) -> None:
        rule = self.rule
        if isinstance(rule, Numeric):
            self._number(rule)
        elif isinstance(rule, Switch):
            self._bind(st.toggle, "switch", self.value)
        elif isinstance(rule, Dice):
            reading = dice_reading(self.value) if self.value and self.entered is None else ""
            common = [*map(rule.text, rule.allowed())]
            self._mount(rule.text(self.value), common=common, note=reading)
        elif isinstance(rule, FormulaRule):
            self._mount(self.value, lines=True)
        elif isinstance(rule, Text):
            shown = self.value if self.entered is None else self.entered
            self._bind(st.text_input, "text", shown, autocomplete="off")
        else:
            self._bind(
                st.selectbox, "choice", self.value, options=rule.allowed(), format_func=rule.words
            )
        if self.refusal:
            problem(self.key, self.refusal.reason, self.refusal.readings, self._take_reading)

    def _take_reading(self, meant: Any) -> None:
        if isinstance(meant, dict):
            entry = self.name.removeprefix(self.rule.name)  # such as _2, for the same territory
            self.editor.change_together({name + entry: text for name, text in meant.items()})
        else:
            self.editor.change(self.name, meant)

    def _number(self, rule: Numeric[Any]) -> None:
        self._mount(value_words(rule, self.value, self.faces), slider=self._slider(rule))
        if isinstance(rule, CountOrNone):
            self._bind(
                st.checkbox,
                "none",
                self.value is None,
                self._switch_limit,
                label=f"No {rule.label.lower()}",
                help=None,
            )

    def _switch_limit(self, off: bool) -> None:
        assert isinstance(self.rule, CountOrNone)
        usual = self.rule.default or self.rule.everyday or self.rule.high
        if off:
            self.editor.limits_off[self.name] = self.value
        self.editor.change(self.name, None if off else self.editor.limits_off.get(self.name, usual))

    def _slider(self, rule: Numeric[Any]) -> dict[str, Any]:
        if isinstance(rule, Chance):
            chances = sorted({*rule.allowed(self.faces), self.value})
            stops = [rule.words(each, self.faces) for each in chances]
            at = chances.index(self.value)
            return {"low": 0, "high": len(stops) - 1, "step": 1, "at": at, "stops": stops}
        low, high = self.editor.rules.everyday(self.name)
        value = high if self.value is None else self.value
        return {
            "low": float(low if value >= low else rule.low),
            "high": float(high if value <= high else rule.high),
            "step": float(rule.step()),
            "at": float(value),
            "disabled": self.value is None,
        }
