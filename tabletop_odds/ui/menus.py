"""The Design menu (title, notes, link, save, open) and the Export menu."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from tabletop_odds import settings
from tabletop_odds.charts.style import STYLES
from tabletop_odds.export import documents, served, tables
from tabletop_odds.export.browser import NoBrowser, find_browser
from tabletop_odds.export.names import FORMATS
from tabletop_odds.files.design import LONGEST_NOTES, LONGEST_TITLE
from tabletop_odds.files.saved import read_design, write_design
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.ui import shell
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.downloads import Download, download_buttons
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.scripts import mount
from tabletop_odds.ui.session import touch
from tabletop_odds.ui.uploads import upload
from tabletop_odds.ui.widgets import choice, show
from tabletop_odds.variants.cards import charts_of
from tabletop_odds.work.results import SharedResult

_MENU_WIDTH = 340
_SHEET_CHARTS = "sheet charts"
_KINDS = {
    "sheet": "One-page sheet",
    "chart": "One chart",
    "report": "Interactive report",
    "aid": "Player aid",
    "tables": "Tables",
}


def _site(editor: Editor) -> str:
    here = (st.context.url or "").rstrip("/").removesuffix(f"/{editor.game.slug}")
    return settings.site(here) if here else settings.site()


def _menu(editor: Editor, label: str, icon: str, content: Callable[[Editor], None]) -> None:
    menu = st.popover(label, icon=icon, key=f"{editor.game.slug}.{label}", on_change=touch)
    if menu.open:
        with menu, st.container(width=_MENU_WIDTH):
            content(editor)


def design_menu(editor: Editor) -> None:
    _menu(editor, "Save and share", ":material/save:", _design)


def export_menu(editor: Editor) -> None:
    _menu(editor, "Export", ":material/download:", _export)


def _design(editor: Editor) -> None:
    slug = editor.game.slug
    limits = {"longestTitle": LONGEST_TITLE, "longestNotes": LONGEST_NOTES}
    mount("design_words", f"odds-design-words.{slug}", limits)
    download(editor, "Save as a file", "", "json", lambda: write_design(editor.design).encode())
    mount(
        "design_link", f"odds-design-link.{slug}", {"page": f"{_site(editor).rstrip('/')}/{slug}"}
    )
    upload(editor, "open", "Open a saved design", lambda file: shell.go_to(read_design(file)))


def download(editor: Editor, label: str, what: str, format: str, make: Callable[[], bytes]) -> None:
    """Draws a button for a file, which `make` makes only when the button is pressed."""
    download_buttons(editor, Download(label, what, format, make))


def _export(editor: Editor) -> None:
    kind = choice(editor, "export", "What to export", _KINDS)
    if kind == "tables":
        _export_tables(editor, _site(editor))
    else:
        _export_document(editor, kind, _site(editor))


def _export_tables(editor: Editor, site: str) -> None:
    name = choice(editor, "table", "Table", tables.tables_of(editor.design))

    def one_table() -> bytes:
        return served.table_csv(editor.design, name)

    def workbook() -> bytes:
        return served.workbook(editor.design, site)

    download_buttons(
        editor,
        Download("CSV", name, "csv", one_table),
        Download("Excel, all tables", "tables", "xlsx", workbook),
    )


def _why_no_images() -> str:
    try:
        find_browser()
    except NoBrowser as refusal:
        return str(refusal)
    return ""


def _picked_charts(editor: Editor, labels: dict[str, str]) -> list[str]:
    picked = editor.picks.get(_SHEET_CHARTS)
    return [name for name in picked if name in labels] if isinstance(picked, tuple) else []


def _pick_charts(editor: Editor, labels: dict[str, str]) -> None:
    def take(names: list[str]) -> None:
        editor.picks[_SHEET_CHARTS] = tuple(names)

    bound(
        st.multiselect,
        f"{editor.game.slug}.pick.{_SHEET_CHARTS}",
        _picked_charts(editor, labels),
        take,
        label="Charts on the sheet",
        options=[*labels],
        format_func=labels.get,
        placeholder="The main ones",
        select_all=False,
    )


def _export_document(editor: Editor, kind: str, site: str) -> None:
    what, no_browser = kind, _why_no_images()
    on_screen = editor.tool_charts()
    labels = {name: f"{name.capitalize()}, as on screen" for name in on_screen}
    labels |= {name: documents.chart_label(name) for name in charts_of(editor.design)}
    if kind == "chart":
        what = choice(editor, f"chart.{editor.tab}", "Chart", labels)
    if kind == "sheet":
        _pick_charts(editor, labels)
    styles, usual = (
        {name: name.capitalize() for name in STYLES},
        "print" if kind == "aid" else "light",
    )
    style = choice(editor, f"style.{usual}", "Style", styles, usual, st.radio, horizontal=True)

    def make(format: str) -> bytes:
        solved: SolvedDesign[Any] = SolvedDesign(editor.design, dict(editor.picks), SharedResult)
        if kind == "chart":
            return documents.chart_image(solved, on_screen.get(what, what), format, style)
        if kind == "report":
            return documents.report(solved, site, style)
        if kind == "aid":
            return documents.aid(solved, format, site, style)
        charts = [on_screen.get(name, name) for name in _picked_charts(editor, labels)]
        return documents.sheet(solved, format, site, style, charts)

    def offer(format: str) -> Download:
        disabled = bool(no_browser) and format != "html"
        return Download(format.upper(), what, format, partial(make, format), disabled)

    download_buttons(editor, *map(offer, FORMATS[kind]))
    if no_browser and kind != "report":
        show("note", no_browser)
