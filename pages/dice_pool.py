from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any, cast

import streamlit as st

from solvers.core.errors import labelled, readings_of
from solvers.dice.several import several_rolls
from solvers.games import from_list
from solvers.pool import GAME
from solvers.pool.advice import Marked
from solvers.pool.fitting import refitted, rescored
from solvers.pool.formula_help import formula_examples
from solvers.pool.rules import DicePool
from solvers.pool.showing import example_throw
from solvers.pool.solver import PoolSolution
from solvers.pool.typed import BOX
from solvers.pool.usual_scores import usual_scores
from tabletop_odds.files.design import Design
from tabletop_odds.games.pool import aid, dice_box, drawing, placing, rerolls, whose
from tabletop_odds.games.pool.success_table import RANGE
from tabletop_odds.ui import shell
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.compare.keeping import COMPARE
from tabletop_odds.ui.controls import rule_control
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.layout import LiveTab, game_page
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.row_table import row_table
from tabletop_odds.ui.session import touch
from tabletop_odds.ui.sidebar import more_rules
from tabletop_odds.ui.widgets import (
    button,
    guarded,
    mode,
    plain_label,
    problem,
    show,
    table,
    typed,
    whole_number,
)
from tabletop_odds.variants.making import rolls_on_show, with_dice
from tabletop_odds.words.table import TextTable

READINGS = {"Exactly": "scores", "At least": "at-least", "At most": "at-most"}
TYPED_DICE, WAITING_DICE = "typed dice", "waiting dice"


def sidebar_rules(editor: Editor) -> None:
    rules, idle = cast(DicePool, editor.rules), editor.rules.idle()
    names = rules.each("dice")
    for number, name in enumerate(names, 1):
        rule_control(
            editor, f"count_{number}", label=f"How many: {name}" if names[1:] else "How many"
        )
    settings = ["threshold", "bonus"]
    unused = [name for name in settings if name in idle] + (["need"] if rules.is_yes_or_no else [])
    for name in ["need", *settings, "rerolls", "goal", "unit", "bands"]:
        if name not in unused:
            rule_control(editor, name)
    more_rules(editor, ["given", "reroll_most", "keeping", "locked", "aim", *unused])


def builder(page: Page) -> None:
    editor = page.editor
    with st.container(border=True):
        with st.grid(3, min_column_width=220) as grid:
            with grid.cell():
                _dice_box(page)
            with grid.cell():
                _score_menu(page)
            with grid.cell():
                rule_control(editor, "score", "top", label="Or type a formula")
        if WAITING_DICE in editor.picks:
            _waiting_dice(page, str(editor.picks[WAITING_DICE]))
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.container(key="odds-faces"):
                st.html(drawing.faces(page.rules))
            is_editing = st.toggle(  # the browser keeps it open through a server's restart
                "Edit faces and kinds", key="kinds", on_change=touch, persist_state="session"
            )
            with st.popover("Formula help", type="tertiary"):
                table(
                    TextTable(
                        "What a formula can say", ["Write", "For"], formula_examples(page.rules)
                    )
                )
        if is_editing:
            row_table(editor, "dice", _mend)


def ask_whose(page: Page) -> None:
    editor, rows = page.editor, page.rules.rows
    picks = {
        place: f"own {rows[place].name} {rows[place].faces}"
        for place in whose.rows_in_doubt(page.rules)
    }
    place = next((place for place, pick in picks.items() if pick not in editor.picks), None)
    if place is None:
        return

    def answer(role: str) -> None:
        if role == "own":
            editor.picks[picks[place]] = True
        else:
            editor.change(f"role_{place + 1}", role)

    asked = f"Whose dice are “{rows[place].name}”?"
    show("finding", asked, "These odds let the player reroll them too.")
    with st.container(horizontal=True):
        for label, role in whose.ANSWERS.items():
            button(label, partial(answer, role), wrap=True)


def _mend(rules: DicePool, columns: Mapping[str, Any]) -> dict[str, Any]:
    fitted = refitted(rules, **columns)
    return {name: fitted.value_of(name) for name in ("score", "need", "locked", "given")}


def _take_dice(editor: Editor, text: str) -> None:
    """Text that is refused, or that needs a question answered, waits below the box."""
    rules, last_typed = cast(DicePool, editor.rules), str(editor.picks.get(TYPED_DICE, ""))
    editor.picks.pop(WAITING_DICE, None)
    if not text.strip():
        return
    editor.begin(WAITING_DICE, text)
    with suppress(ValueError):
        if not several_rolls(text) and shell.go_to_list(text):
            del editor.picks[WAITING_DICE]
            return
        if not placing.must_ask(rules, last_typed):
            _revise(editor, with_dice(editor.design, text, partial(dice_box.with_typed, rules)))
            editor.picks[TYPED_DICE] = text
            editor.states.add(TYPED_DICE)


def _revise(editor: Editor, design: Design) -> None:
    if rolls_on_show(design):
        editor.tab = COMPARE
    editor.revise(design)


def _dice_box(page: Page) -> None:
    editor, last_typed = page.editor, str(page.editor.picks.get(TYPED_DICE, ""))
    text = editor.picks.get(WAITING_DICE) or dice_box.design_text(editor.design, last_typed)
    bound(
        st.text_input,
        f"{GAME.slug}.dice",
        text,
        partial(_take_dice, editor),
        label=BOX,
        placeholder="5d10, 4d6kh3, d20+5, or hit, hit, miss",
        autocomplete="off",
    )


def _waiting_dice(page: Page, text: str) -> None:
    """Says why typed dice have not taken effect, and asks where they go."""
    editor, rules = page.editor, page.rules
    try:
        if not several_rolls(text):
            from_list(text)  # for its error
        if not placing.must_ask(rules, str(editor.picks.get(TYPED_DICE, ""))):
            with_dice(editor.design, text, partial(dice_box.with_typed, rules))  # for its error
        labels = [*placing.placed_designs(editor.design, text)]
    except ValueError as error:
        problem(WAITING_DICE, labelled(error), readings_of(error), partial(_take_dice, editor))
        return

    def place(label: str) -> None:
        with suppress(KeyError, ValueError):  # the dice have changed since the buttons were drawn
            _revise(editor, placing.placed_designs(editor.design, text)[label])

    show("finding", f"Where does “{text.strip()}” go?", "The odds leave it out until you choose.")
    with st.container(horizontal=True):
        for label in labels:
            button(plain_label(label), partial(place, label))
        button("Cancel", partial(editor.picks.pop, WAITING_DICE, None), type="tertiary")


def _score_menu(page: Page) -> None:
    editor, scores = page.editor, dict(usual_scores(page.rules))

    def take(label: str) -> None:
        with suppress(KeyError, ValueError):  # the dice have changed since the menu was drawn
            editor.adopt(rescored(cast(DicePool, editor.rules), scores[label]))

    present = next((label for label, score in scores.items() if score == page.rules.score), None)
    bound(
        st.selectbox,
        f"{GAME.slug}.usual",
        present,
        take,
        label="Score by",
        options=[*scores],
        placeholder="Your own formula",
    )


@LiveTab
def odds_tab(page: Page) -> None:
    editor, rules, grid = page.editor, page.rules, page.cards()
    with grid.cell():
        if rules.is_yes_or_no:
            page.chart("scores")
        else:
            page.chart(READINGS[mode(editor, "reading", "Chance of", [*READINGS])])
    if rules.goal:
        with grid.cell():
            page.chart("throws")
        grid = page.cards(1)
    with grid.cell():
        page.chart("success-table")
        with st.container(horizontal=True):
            if len(rules.rows) > 1:
                rule_control(editor, "dice", "odds", label="Vary the number of")
            if not rules.is_yes_or_no:
                look = {"placeholder": "Such as 5 to 20", "autocomplete": "off"}
                typed(editor, st.text_input, RANGE, "", label="Scores in the table", **look)
    if not rules.is_yes_or_no:
        with page.cards(1):
            page.table("every-score")


def rerolls_tab(page: Page) -> None:
    if not page.rules.usable_rerolls:
        _no_rerolls(page)
        page.charts("one-more")
        return
    with page.cards(1), st.container(), guarded():
        _best_keep(page)
    page.charts("one-more")
    with page.cards(1), guarded():
        table(aid.crib(page.solved))


def _no_rerolls(page: Page) -> None:
    if page.rules.most_thrown:
        show("text", "This pool has no rerolls. Allow one to see what to keep from any throw.")
        button("Allow one reroll", partial(page.editor.change, "rerolls", 1))
    else:
        show("text", "No die in this pool can be rerolled, so there is nothing to choose.")


def _best_keep(page: Page) -> None:
    rules, most = page.rules, page.rules.usable_rerolls
    halves = st.grid(2, min_column_width=320, gap="large")
    with halves.cell():
        texts = _throw_boxes(page)
        left = page.solved.pick("left", 1, most, most)
        if most > 1:
            whole_number(page.editor, "left", "Rerolls left", 1, most, left, docks=False)
        held = _held(page, most - left)
        throw = tuple(
            rerolls.read_throw(row, texts[row.name]) if row.name in texts else ()
            for row in rules.rows
        )
        options = page.result.view(PoolSolution.advice, throw, left, held)
        best = options[0]
        show("finding", f"{rerolls.move(rules, throw, best)}.", rerolls.outlook(rules, best))
        st.html(drawing.keep(rules, throw, best))
    if options[1:]:
        with halves.cell():
            table(rerolls.next_best(rules, throw, options))


def _throw_boxes(page: Page) -> dict[str, str]:
    """What is typed for each row that the player sees before choosing."""
    rules, texts = page.rules, {}
    for row, example in zip(rules.rows, example_throw(rules), strict=True):
        if row.dice and row.role != "after":
            label = f"Your throw: {row.name}" if len(rules.rows) > 1 else "Your throw"
            texts[row.name] = typed(
                page.editor,
                st.text_input,
                f"throw {row}",
                rerolls.written(row, example),
                label=plain_label(label),
                autocomplete="off",
            )
    return texts


def _held(page: Page, rerolls_used: int) -> Marked:
    """The dice that were kept for good earlier, which are typed first."""
    if page.rules.keeping != "one_more" or not rerolls_used:
        return ()
    held, unplaced = [], rerolls_used
    for number, row in enumerate(page.rules.rows):
        kept = 0
        if row.dice and row.role == "own":
            name = f"kept {number} after {rerolls_used}"
            kept = page.solved.pick(name, 0, row.dice, min(unplaced, row.dice))
            label = f"{row.name} kept earlier (type them first)"
            whole_number(page.editor, name, label, 0, row.dice, kept, docks=False)
        unplaced = max(0, unplaced - kept)
        held.append(tuple(die < kept for die in range(0 if row.role == "after" else row.dice)))
    return tuple(held)


game_page(
    GAME,
    {"Odds": odds_tab, "Rerolls": rerolls_tab},
    above_summary=builder,
    below_summary=ask_whose,
    sidebar_rules=sidebar_rules,
)
