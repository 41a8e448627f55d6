"""The Design menu (title, notes, link, save, open) and the Export menu."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from solvers.core.errors import Refused
from tabletop_odds import settings
from tabletop_odds.charts.style import STYLES
from tabletop_odds.export import documents, tables
from tabletop_odds.export.browser import NoBrowser, find_browser
from tabletop_odds.export.names import FORMATS, MEDIA_TYPES, file_stem
from tabletop_odds.files.design import LONGEST_NOTES, LONGEST_TITLE
from tabletop_odds.files.links import link_to
from tabletop_odds.files.saved import read_design, write_design
from tabletop_odds.presentation import presentation_of
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.ui import shell
from tabletop_odds.ui.binding import bound
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.session import editor_of, touch
from tabletop_odds.ui.widgets import choice, show, upload
from tabletop_odds.work.results import SharedResult, in_worker

_MENU_WIDTH = 340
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


def open_control(editor: Editor) -> None:
    """Opens a saved design on its own game's page."""

    def read(file: Any) -> None:
        design = read_design(file)
        editor_of(design.game).open(design)
        shell.go_to(design.game)

    upload(editor, "open", "Open a saved design", read)


def _design(editor: Editor) -> None:
    design, slug = editor.design, editor.game.slug
    bound(
        st.text_input,
        f"{slug}.title",
        design.title,
        lambda text: editor.amend(title=text),
        label="Title",
        max_chars=LONGEST_TITLE,
    )
    bound(
        st.text_area,
        f"{slug}.notes",
        design.notes,
        lambda text: editor.amend(notes=text),
        label="Notes (kept in the file, not in the link)",
        max_chars=LONGEST_NOTES,
    )
    if "design" in editor.problems:
        show("problem", editor.problems["design"])
    # Read at the click, which may come before the redraw that follows typing the notes.
    download(editor, "Save as a file", "", "json", lambda: write_design(editor.design).encode())
    open_control(editor)
    st.caption("This link holds the whole design, as the address bar does.")
    st.code(link_to(design, _site(editor), editor.tab), language=None, wrap_lines=True)


def download(
    editor: Editor,
    label: str,
    what: str,
    format: str,
    make: Callable[[], bytes],
    disabled: bool = False,
) -> None:
    """`make` runs only when the button is pressed."""

    def made() -> bytes:
        editor.problems.pop("export", None)
        try:
            return make()
        except Refused as refusal:
            editor.problems["export"] = str(refusal)
            raise

    name = f"{file_stem(editor.design, what)}.{format}"
    st.download_button(label, made, name, MEDIA_TYPES[format], on_click="ignore", disabled=disabled)


@st.fragment(run_every=1.5)
def _export_problem(editor: Editor) -> None:
    """Streamlit says only that a download failed, and does not redraw the page."""
    if "export" in editor.problems:
        show("problem", editor.problems["export"])


def _export(editor: Editor) -> None:
    design, site, missing = editor.design, _site(editor), ""
    editor.problems.pop("export", None)
    try:
        find_browser()
    except NoBrowser as refusal:
        missing = str(refusal)
    kind = choice(editor, "export", "What to export", _KINDS)
    if kind == "tables":
        name = choice(editor, "table", "Table", tables.table_names(editor.game))
        with st.container(horizontal=True):
            download(editor, "CSV", name, "csv", partial(in_worker, tables.table_csv, design, name))
            download(
                editor,
                "Excel, all tables",
                "tables",
                "xlsx",
                partial(in_worker, tables.workbook, design, site),
            )
    else:
        _export_document(editor, kind, site, missing)
    _export_problem(editor)


def _export_document(editor: Editor, kind: str, site: str, no_browser: str) -> None:
    what, design, picks = kind, editor.design, dict(editor.picks)
    on_screen = editor.tool_charts()
    if kind == "chart":
        labels = {name: f"{name.capitalize()}, as on screen" for name in on_screen}
        for name in presentation_of(editor.game).charts:
            labels[name] = name.replace("-", " ").capitalize()
        what = choice(editor, f"chart.{editor.tab}", "Chart", labels)
    styles, usual = (
        {name: name.capitalize() for name in STYLES},
        "print" if kind == "aid" else "light",
    )
    style = choice(editor, f"style.{usual}", "Style", styles, usual, st.radio, horizontal=True)

    def make(format: str) -> bytes:
        solved: SolvedDesign[Any] = SolvedDesign(design, picks, SharedResult)
        if kind == "chart":
            return documents.chart_image(solved, on_screen.get(what, what), format, style)
        if kind == "report":
            return documents.report(solved, site, style)
        return (documents.sheet if kind == "sheet" else documents.aid)(solved, format, site, style)

    with st.container(horizontal=True):
        for format in FORMATS[kind]:
            download(
                editor,
                format.upper(),
                what,
                format,
                partial(make, format),
                bool(no_browser) and format != "html",
            )
    if no_browser and kind != "report":
        show("note", no_browser)
