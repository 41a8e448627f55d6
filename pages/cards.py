import io
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, cast

import streamlit as st

from solvers.cards import GAME, Cards, CardsSolution
from solvers.cards.by_turn import LIKELY
from solvers.cards.fitting import refitted
from solvers.cards.formula_help import formula_examples
from solvers.cards.rules import LARGEST_NEED
from solvers.cards.wanted import PATTERNS, Wish, further_wish, patterns_in, wanting, wishes_in
from solvers.core.errors import Refused, labelled
from tabletop_odds.files.text import Source
from tabletop_odds.games.cards import mulligans, wish_words, words
from tabletop_odds.games.cards.deck_box import with_deck
from tabletop_odds.solved import row_pick
from tabletop_odds.ui import shell
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.controls import rule_control
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.layout import LiveTab, game_page
from tabletop_odds.ui.page import Page
from tabletop_odds.ui.row_table import row_table
from tabletop_odds.ui.session import touch
from tabletop_odds.ui.sidebar import more_rules
from tabletop_odds.ui.uploads import upload
from tabletop_odds.ui.widgets import button, show, table, typed, whole_number
from tabletop_odds.words.numbers import counted
from tabletop_odds.words.table import TextTable
from tabletop_odds.work.results import SharedResult

PASTING, ASKED = "pasting", "copies asked"  # picks
PASTED, REFUSED = "cards.pasted", "cards.refused"  # in the session
MOST_WISHES = 8
HOW_MANY = {
    f"{holder.capitalize()} {words}": {"of_rival": of_rival, "sign": sign}
    for of_rival, holder in wish_words.HOLDERS.items()
    for sign, words in wish_words.SIGNS.items()
}


def sidebar_rules(editor: Editor) -> None:
    rules = cast(Cards, editor.rules)
    for name in "cards", "copies", "hand", "turns":
        rule_control(editor, name)
    if not rules.is_yes_or_no:
        rule_control(editor, "need")
    rule_control(editor, "deck_size")
    further = ["draws", "mulligans", "mulligan_cost", "keep", "rival", "given"]
    more_rules(editor, ["need", *further] if rules.is_yes_or_no else further)


def builder(page: Page) -> None:
    editor, rules = page.editor, page.rules
    editor.limits_off["deck_size"] = max(1, rules.deck.size)  # where fixing the size starts
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            show("finding", f"{counted(rules.deck.size, 'card')}:", words.contents(rules))
            is_pasting = typed(editor, st.toggle, PASTING, False, label="Paste a deck list")
            is_editing = st.toggle(  # the browser keeps it open through a server's restart
                "Edit the deck", key="cards.table", on_change=touch, persist_state="session"
            )
        if is_pasting:
            _deck_box(editor)
        about, reason = st.session_state.get(REFUSED, (None, ""))
        if about == rules:
            show("problem", reason)
        elif notes := editor.picks.get(shell.LIST_NOTES):
            show("note", notes)
        if is_editing:
            row_table(editor, "cards", _mend)
        menus, formula = st.columns([5, 2] if wishes_in(rules) else [2, 3])
        with menus:
            _wish_menus(editor)
        with formula:
            rule_control(editor, "score", "top", label="Or type a formula")


def _mend(rules: Cards, changes: Mapping[str, Any]) -> dict[str, Any]:
    fitted = refitted(rules, **changes)
    return {name: fitted.value_of(name) for name, rule in rules.declared.items() if not rule.per}


def _change(editor: Editor, change: Callable[[Cards], Cards]) -> None:
    """If it is refused, the page says why until the rules change."""
    rules = cast(Cards, editor.rules)
    st.session_state.pop(REFUSED, None)
    try:
        editor.adopt_rows(change(rules), "cards")
    except ValueError as error:
        st.session_state[REFUSED] = rules, labelled(error)


def _take_deck(editor: Editor, source: Source) -> None:
    notes: list[str] = []

    def read(rules: Cards) -> Cards:
        changed, notes[:] = with_deck(rules, source)
        return changed

    _change(editor, read)
    if notes:
        shell.note_on_list(editor, notes)
        editor.picks[PASTING] = False


def _deck_box(editor: Editor) -> None:
    def take() -> None:
        touch()
        _take_deck(editor, io.StringIO(st.session_state[PASTED]))

    box, file = st.columns([5, 2])
    with box, st.form("deck list", border=False):
        st.text_area(
            "Deck list",
            key=PASTED,
            height=170,
            placeholder="4 Ultra Ball\n3x Rare Candy\nFire Energy x10",
            persist_state="session",
        )
        st.form_submit_button("Use this deck", type="primary", on_click=take)
    with file:
        upload(editor, "deck", "Or a list or a spreadsheet", partial(_take_deck, editor))


def _wish_menus(editor: Editor) -> None:
    rules = cast(Cards, editor.rules)
    wishes = wishes_in(rules)

    def add(rules: Cards) -> Cards:
        return wanting(rules, [*wishes_in(rules), further_wish(rules, wishes_in(rules))])

    for place, wish in enumerate(wishes):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            _wish_menu(editor, place, wish)
            if wishes[1:]:
                drop = partial(_rewish, editor, place, lambda wish: None)
                button("Remove", drop, key=f"cards.wish.{place}.remove", type="tertiary")
    if not wishes:
        show("text", "What is wanted is your own formula.")
    with st.container(horizontal=True):
        if len(wishes) < MOST_WISHES:
            label = "And also…" if wishes else "Choose from menus instead"
            button(label, partial(_change, editor, add), type="tertiary", icon=":material/add:")
        with st.popover("Formula help", type="tertiary"):
            table(TextTable("What a formula can say", ["Write", "For"], formula_examples(rules)))


def _rewish(editor: Editor, place: int, change: Callable[[Wish], Wish | None]) -> None:
    def rewished(rules: Cards) -> Cards:
        wishes = [change(each) if n == place else each for n, each in enumerate(wishes_in(rules))]
        return wanting(rules, [*filter(None, wishes)]) if any(wishes) else rules

    _change(editor, rewished)


def _wish_menu(editor: Editor, place: int, wish: Wish) -> None:
    rules, groups = cast(Cards, editor.rules), cast(Cards, editor.rules).deck.groups
    subjects: dict[str, dict[str, Any]] = {
        **{name: {"groups": (name,), "pattern": ""} for name in groups},
        **{
            wish_words.PATTERNS[each]: {"groups": (), "pattern": each, "number": PATTERNS[each]}
            for each in patterns_in(rules)
        },
    }

    def menu(
        widget: Any, label: str, value: Any, changes: Callable[[Any], Any], **look: Any
    ) -> None:
        def take(chosen: Any) -> None:
            _rewish(editor, place, lambda wish: wish._replace(**changes(chosen)))
            if label == "Of" and chosen in rules.cards:  # so its copies are the ones on show
                editor.picks[row_pick("cards")] = chosen

        look["label"] = f"{label} ({place + 1})" if place else label
        look["label_visibility"] = "collapsed" if place else "visible"
        bound(widget, f"cards.wish.{place}.{label}", value, take, **look)

    def with_others(others: list[str]) -> dict[str, Any]:
        return {"groups": (wish.groups[0], *others), "pattern": ""}

    now = {"of_rival": wish.of_rival, "sign": wish.sign}
    how = next(label for label, meant in HOW_MANY.items() if meant == now)
    menu(st.selectbox, "Success is", how, HOW_MANY.get, options=[*HOW_MANY], width=190)
    bounds = {
        "min_value": min(-LARGEST_NEED, wish.number),
        "max_value": max(LARGEST_NEED, wish.number),
    }
    menu(st.number_input, "How many", wish.number, lambda n: {"number": n}, width=76, **bounds)
    what = wish.groups[0] if wish.groups else wish_words.PATTERNS[wish.pattern]
    menu(
        st.selectbox,
        "Of",
        what,
        subjects.get,
        options=[*subjects],
        width=170 if wish.groups else 260,
    )
    if wish.groups and groups[1:]:
        others = [name for name in groups if name != what]
        chosen = [name for name in dict.fromkeys(wish.groups) if name != what]
        menu(
            st.multiselect,
            "Or of",
            chosen,
            with_others,
            options=others,
            placeholder="or…",
            width=170,
        )


@LiveTab
def odds_tab(page: Page) -> None:
    page.charts("by-turn", "scores")
    grid = page.cards()
    with grid.cell():
        page.chart("copies")
        if page.editor.picks.get(ASKED):
            page.table("copies-needed")
            button(
                "Use the copies for 90%", partial(_use_copies, page.editor, page.solved.picked_row)
            )
        else:
            button("How many copies for 90%?", partial(page.editor.picks.__setitem__, ASKED, True))
    with grid.cell():
        page.table("every-turn")


def _use_copies(editor: Editor, row: int) -> None:
    def enough(rules: Cards) -> Cards:
        fewest, most_tried = SharedResult(rules).view(CardsSolution.copies_needed, row)
        if LIKELY not in fewest:
            raise Refused(f"No number of copies up to {most_tried} gives 90%.")
        return fewest[LIKELY].rules

    _change(editor, enough)


@LiveTab
def hands_tab(page: Page) -> None:
    if not page.rules.deck.all_values:
        show("text", "Sets, runs and flushes need values. Edit the deck, and give each suit 1..13.")
        button("Open playing cards", partial(page.editor.start_over, GAME.presets["Playing cards"]))
        return
    with page.cards():
        page.chart("hands")
        page.table("ranked-hands")


def mulligans_tab(page: Page) -> None:
    editor, limit = page.editor, page.rules.mulligans
    if limit == 0:
        show("text", "There are no mulligans. Allow one to see which hands to keep.")
        button("Allow one mulligan", partial(editor.change, "mulligans", 1))
        return
    with st.grid(3, min_column_width=220) as grid:
        for name in "mulligans", "mulligan_cost", "keep":
            with grid.cell():
                rule_control(editor, name, "mulligans")
    grid = page.cards()
    with grid.cell():
        page.chart("openings")
        if limit and limit > 1:
            now = mulligans.taken(page.solved)
            whole_number(editor, mulligans.TAKEN, "Mulligans already taken", 0, limit - 1, now)
    with grid.cell():
        page.chart("mulligans")
    with page.cards(1):
        page.table("what-to-keep")


game_page(
    GAME,
    {"Odds": odds_tab, "Hands": hands_tab, "Mulligans": mulligans_tab},
    above_summary=builder,
    sidebar_rules=sidebar_rules,
)
