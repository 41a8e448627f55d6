"""The designer's four words stand in for ours everywhere, and stay text."""

import io
import re
import zipfile

import pytest
from hypothesis import given

from solvers.analysis.simulate import SampleGame
from solvers.core.errors import RuleError, labelled
from solvers.retry import PRESETS
from tabletop_odds import RetryCost, read_table, solve
from tabletop_odds.charts.chart import NoChart
from tabletop_odds.export.tables import workbook
from tabletop_odds.files.design import Design
from tabletop_odds.files.row_tables import write_table
from tabletop_odds.games.retry import PRESENTATION, scenario_words, words
from tabletop_odds.presentation import caption_of, summary
from tabletop_odds.words.components import components_of
from tests.findings import solved, some
from tests.games.retry.examples import RANDOM_RULES

HEIST = PRESETS["Heist"]
WORDS = {name: value for name, value in HEIST.as_dict().items() if name.endswith("_word")}
OURS = re.compile(r"(?<!\w)(?:pawn|wound|adventure|morale)s?(?![a-z_])", re.IGNORECASE)


def all_that_is_said(design):
    rules, said = design.rules, []
    for draw in (*PRESENTATION.charts.values(), *PRESENTATION.tables.values()):
        try:
            said.append(part := draw(design))
            said += [caption_of(part, design)] if hasattr(part, "traces") else []
        except NoChart as reason:
            said.append(reason)
    parts = summary, PRESENTATION.aid, words.when_to_roll, words.balance_table, words.luck_table
    said += [part(design) for part in parts] + [each.label for each in words.offers(design)]
    said += [scenario_words.finding(design)] if rules.has_scenario else []
    said += [(each.label, each.help) for each in rules.declared.values()]
    said += [(each.label, each.unit, each.one) for each in design.result.declared.values()]
    said += [words.purpose(rules), components_of(rules), [*SampleGame(rules, 1).run()]]
    return repr(said)


@some
@given(RANDOM_RULES)
def test_none_of_our_words_is_left(rules):
    rules = rules.replace(**WORDS)
    assert OURS.findall(all_that_is_said(solved(rules, rules.replace(wound_cost=3)))) == []


def test_a_workbook_is_in_the_designers_words():
    with zipfile.ZipFile(io.BytesIO(workbook(Design(HEIST), "http://localhost"))) as book:
        parts = [book.read(name).decode() for name in book.namelist() if name.endswith(".xml")]
    texts = [text for text in re.findall("<t[^>]*>([^<]*)</t>", "".join(parts)) if "?" not in text]
    assert {"Alarm chance", "Hours a roll", "Cost (hours)", "hours²"} <= set(texts)
    assert OURS.findall(" ".join(texts)) == []


def test_a_word_has_its_plural_and_keeps_its_capitals():
    dice = RetryCost(pawn_word="die/dice", wound_word="HP")
    assert words.sentence(dice).startswith("Spend 1 die a roll")
    labels = [dice.label_of(name) for name in ("budget", "wound_cost", "sure_extra_2")]
    assert labels == ["Dice a turn", "HP cost", "Extra dice to be sure: Gather"]
    assert RetryCost().label_of("budget") == "Pawns a turn"


def test_an_action_keeps_a_name_that_is_one_of_our_words():
    design = solved(HEIST.replace(actions=["Adventure", "Heal a wound", "Pawn", "Rest"]))
    assert set(OURS.findall(all_that_is_said(design))) == {"Adventure", "wound", "Pawn"}
    assert "2 × Adventure, 1 × Heal a wound and 3 × Pawn" in " ".join(
        words.sentence(design.rules).split()
    )


def test_a_word_is_never_markup_or_a_template():
    design = solved(HEIST.replace(pawn_word=r"<b>{0}\1", wound_word="<i>{x}"))
    for draw in PRESENTATION.charts.values():
        chart = draw(design)
        assert not re.search("<[bi]>", repr([chart.traces, chart.xaxis, chart.yaxis, chart.layout]))
    assert summary(design).readings[1].unit == r"<b>{0}\1"


def test_the_words_change_no_figure():
    assert dict(solve(RetryCost(**WORDS)).figures) == dict(solve(RetryCost()).figures)


def test_an_error_has_the_designers_label():
    with pytest.raises(RuleError) as refusal:
        HEIST.replace(wound_cost=21)
    assert labelled(refusal.value).startswith("“Alarm cost” must be a number from 0 to 20")


def test_the_two_mishaps_need_different_words():
    with pytest.raises(RuleError, match="wound_word must differ from adventure_word"):
        RetryCost(wound_word="Events", adventure_word="event")


@pytest.mark.parametrize(
    "header",
    [
        "Action,Success,Alarms,Complication chance,Hours,Alarm on",
        "action,success,wound,adventure,pawns,wound_on",
    ],
)
def test_a_file_is_headed_in_their_words_or_ours(header):
    rules = read_table(RetryCost, io.StringIO(f"{header}\nHack,4/6,1/2,0,2,failure\n"), **WORDS)
    action = rules.action(0)
    assert (action.wound, action.adventure, action.pawns, action.wound_on) == (0.5, 0, 2, "failure")


@pytest.mark.parametrize(
    ("nouns", "header"),
    [
        ({}, "action,success,alarm,complication,hours,sure_extra,alarm_on,complication_on,needed"),
        ({"wound_word": "adventure", "adventure_word": "wound"}, "action,success,adventure,wound,"),
        ({"pawn_word": "action"}, "action,success,alarm,complication,Actions a roll,"),
        ({"wound_word": "success"}, "action,success,wound,complication,hours,"),
        ({"wound_word": "=1+1"}, "action,success,wound,complication,hours,"),
        ({"pawn_word": "action", "adventure_word": "wound"}, "action,success,alarm,wound,"),
        ({"wound_word": "d6", "adventure_word": "wound"}, "action,success,wound_rule,wound,"),
    ],
)
def test_a_written_table_reads_back_whatever_the_words(nouns, header):
    rules = HEIST.replace(**nouns)
    table = rules.row_tables["actions"]
    written = write_table(rules, table)
    assert written.decode("utf-8-sig").startswith(header)
    read = read_table(RetryCost, io.BytesIO(written), **WORDS | nouns)
    assert [*map(read.each, table.column_names)] == [*map(rules.each, table.column_names)]
