"""The summary and the cards as JSON for the browser, alike in a frame and on a redrawn page."""

import hashlib
from collections.abc import Mapping
from typing import Any

import orjson

from solvers.core.errors import Refused
from tabletop_odds import markup
from tabletop_odds.charts.chart import Chart, camera_layout, page_spec
from tabletop_odds.charts.style import STYLES
from tabletop_odds.export.names import file_stem
from tabletop_odds.files.links import LONGEST_LINK, link_to
from tabletop_odds.presentation import caption_of, summary
from tabletop_odds.solved import Pick, SolvedDesign
from tabletop_odds.ui.editor import Editor
from tabletop_odds.variants.cards import charts_of, tables_of
from tabletop_odds.words.numbers import listed
from tabletop_odds.work.results import cached, kept

SUMMARY = ""  # among the names of cards
SUMMARY_PARTS = ("sentence", "verdict", "figures")  # macros in markup/parts.html


def as_json(value: Any) -> bytes:
    def plain(other: Any) -> Any:
        return other.tolist() if hasattr(other, "tolist") else str(other)  # a Fraction, as 1/2

    return orjson.dumps(value, plain, orjson.OPT_SERIALIZE_NUMPY)


def state_of(link: str, picks: Mapping[str, Pick]) -> str:
    """A short name for all that a frame is made from."""
    return hashlib.sha256(ascii((link, sorted(picks.items()))).encode()).hexdigest()[:32]


class Parts:
    """One design's summary and cards. A frame's are cached, for the release that follows it."""

    def __init__(self, editor: Editor, solved: SolvedDesign[Any], theme: str) -> None:
        self._editor, self._solved, self._theme = editor, solved, theme
        self.link = link_to(solved.design)
        self.state = state_of(self.link, solved.picks)
        self._key = self.state, theme

    def problems(self) -> str:
        editor = self._editor
        problems = [editor.link_problem] if editor.link_problem else []
        if editor.refused:
            reasons = " ".join(each.reason for each in editor.refused.values())
            problems.append(f"The odds below leave out your last change. {reasons}")
        if editor.trimmed:
            names = listed(f"“{name}”" for name in editor.trimmed)
            problems.append(
                f"A row has gone, and with it what {names} changed in it. Undo brings both back."
            )
        if len(self.link) > LONGEST_LINK:
            limit = f"the limit is {LONGEST_LINK:,} characters"
            problems.append(f"This design is too long for a link: {limit}. Save it as a file.")
        return "".join(markup.part("problem", each) for each in problems)

    def for_frame(self, name: str) -> orjson.Fragment:
        return orjson.Fragment(cached((self._key, name), lambda: self._made(name)))

    def for_page(self, name: str) -> orjson.Fragment:
        """Gives a part, and does not cache it, since it may say that the server is busy."""
        return orjson.Fragment(kept((self._key, name)) or self._made(name))

    def _made(self, name: str) -> bytes:
        if name == SUMMARY:
            it = summary(self._solved)
            return as_json({part: markup.part(part, it) for part in SUMMARY_PARTS})
        design = self._solved.design
        charts, tables = charts_of(design), tables_of(design)
        try:
            if name in tables:
                return self._text("table", tables[name](self._solved))
            return as_json(self.card(name, charts[name](self._solved)))
        except Refused as refusal:
            return self._text("note", str(refusal))

    def _text(self, part: str, content: Any) -> bytes:
        return as_json({"state": self.state, "html": markup.part(part, content)})

    def card(self, name: str, chart: Chart) -> dict[str, Any]:
        style = STYLES[self._theme]
        figure = as_json(page_spec(chart, style))
        return {
            "state": self.state,
            "title": chart.title,
            "alt": chart.alt,
            "figure": orjson.Fragment(figure),
            "stamp": hashlib.sha1(figure).hexdigest(),  # an unchanged figure is not drawn again
            "camera": camera_layout(chart, caption_of(chart, self._solved), style),
            "file": file_stem(self._solved.design, name),
        }
