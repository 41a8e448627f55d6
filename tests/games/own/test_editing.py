"""The box for the turn, the manual's lesson and the turn as a file."""

import html
import json
import re

import pytest

from scripts.harness import ROOT
from solvers.own import PRESETS, OwnGame
from solvers.own.rules import DEFAULT_TURN
from tabletop_odds import solve
from tabletop_odds.cli import main
from tabletop_odds.export import documents
from tabletop_odds.files.design import Design
from tabletop_odds.games.own import charts
from tabletop_odds.games.own.editing import box_look, remarks_on
from tabletop_odds.games.own.inserts import name_menu, step_menu
from tabletop_odds.presentation import summary
from tabletop_odds.solved import SolvedDesign
from tabletop_odds.words.rules import baseline_line
from tests.export.test_workbook import SITE, book_of, texts
from tests.games.own.examples import game

AWKWARD = game(
    '"my gold" += 1; "if" = 0; win',
    {"my gold": 0, "if": 1},
    {"Red dice": "2x hit, 2 hit + 🔥, 3x -", "d6": "d6"},
    {"draw": "2x storm, 3x 1"},
    players=2,
    shared=[False, True],
    rounds=3,
)
GAMES = pytest.mark.parametrize("rules", [*PRESETS.values(), AWKWARD], ids=[*PRESETS, "awkward"])


def entries(menu):
    return [text for group in menu.values() for text in group.values()]


def with_row(rules, table, cells):
    added = {table: [*rules.each(table), cells[table]]}
    if "deck" in cells:
        added["deck"] = [*rules.each("deck"), True]
    return rules.replace(**added)


@GAMES
def test_every_step_in_the_menu_can_be_read_once_its_new_row_is_made(rules):
    rules = rules.replace(aim="win")
    for step in entries(step_menu(rules)):
        text = f"{rules.turn}\n{step}"
        slips = [remark for remark in remarks_on(rules, text) if remark["isSlip"]]
        grown = with_row(rules, **slips[0]["offers"][-1]["row"]) if slips else rules
        assert grown.replace(turn=text).turn == text
        assert not slips or step in ("throw 2 Attack", "draw 1 Events")


@GAMES
def test_every_name_in_the_menu_can_be_read(rules):
    lines = [f"seen = {name}" for name in entries(name_menu(rules))]
    assert not any(each["isSlip"] for each in remarks_on(rules, "\n".join([rules.turn, *lines])))


def test_an_unknown_name_is_marked_and_can_be_mended_or_become_a_counter():
    [slip] = remarks_on(OwnGame(), "turns -= 1\nif bankd > goal: win")
    assert (slip["line"], slip["columns"]) == (2, (3, 8))
    mend, make = slip["offers"]
    assert mend["mended"] == "if banked > goal: win"
    assert make["row"] == {"table": "counters", "cells": {"counters": "bankd"}}


def test_a_refusal_that_is_not_of_one_line_is_shown_too():
    [slip] = remarks_on(OwnGame(), "win\n" * 201)
    assert (slip["isSlip"], slip["line"]) == (True, None)
    assert "201 lines" in slip["words"]


def test_notes_are_listed_and_an_unread_one_is_pointed_out():
    rules = game("gold += 1\nglod = 2\nwin")
    look = box_look(rules, rules.turn)
    assert [offer["name"] for offer in look["legend"]["offers"]] == ["glod"]
    assert [(each["isSlip"], each["line"]) for each in look["remarks"]] == [(False, 2)]


@pytest.mark.parametrize(
    ("turn", "start", "span"),
    [
        ("gold += 1; win", 30, (0, 50)),
        ("gold += d6; if gold >= 80: win", 0, (0, 80)),
        ("if chance(gold%): win / lose", 45, (0, 100)),
        ("gold += 1; win", -4, (-10, 10)),
    ],
)
def test_a_slider_spans_what_the_turn_does_with_its_counter(turn, start, span):
    assert game(turn, {"gold": start}).everyday("start_1") == span


def test_the_lesson_has_the_odds_that_it_states():
    lesson = (ROOT / "docs" / "own-game.md").read_text("utf-8")
    steps = re.findall(r"```text\n([^`]*)```\n\n([\d.]+%) of games are won", lesson)
    counters, pick = {"gold": 0, "goal": 15, "turns": 4}, "3x nugget, 2x 2 nugget, rock"
    assert len(steps) == 3
    for turn, stated in steps:
        assert f"{solve(game(turn, counters, {'Pick': pick})).figures['win_1']:.1%}" == stated


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_command_reads_a_turn_however_its_file_was_saved(encoding, tmp_path, capsys):
    path, turn = tmp_path / "turn.txt", "# Würfeln, bis es glückt\n" + DEFAULT_TURN
    path.write_text(turn.replace("    ", "\t") + "\n\n", encoding, newline="\r\n")
    assert main(["solve", "own-game", "--turn-file", str(path), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["rules"]["turn"].expandtabs(4) == turn
    assert found["figures"]["win_1"] == pytest.approx(0.7280830718)


@pytest.mark.parametrize(("text", "said"), [(None, "Cannot read"), ("win\nif x: win", "line 2")])
def test_the_command_says_what_is_wrong_with_a_file(text, said, tmp_path, capsys):
    if text:
        (tmp_path / "turn.txt").write_text(text)
    assert main(["solve", "own-game", "--turn-file", str(tmp_path / "turn.txt")]) == 2
    assert said in capsys.readouterr().err


@pytest.mark.parametrize(
    ("before", "said"),
    [
        ("gold = 2 / gold += d6 / win", "gold = 2"),
        ("gold = 1 / win", "without gold += d6"),
        ("gold += d6 / gold = 1 / win", "the same lines, arranged otherwise"),
        ("gold = 1 / gold += d6 / gold += d6 / win", "gold += d6"),
        ("a = 1 / b = a / c = b / gold = c / win", "5 lines (4 not in the other)"),
    ],
)
def test_a_baseline_with_another_turn_says_how_it_differs(before, said):
    now = game("gold = 1 / gold += d6 / win")
    assert baseline_line(game(before), now) == f"Baseline: turn was {said}"


def test_a_report_and_a_workbook_have_every_line_of_the_turn_as_text():
    design = Design(game("# <b>Dig</b> / if d6 > 2: /     win / lose"))
    report = documents.report(SolvedDesign(design), SITE).decode()
    cells = texts(book_of(design))
    for line in design.rules.turn.splitlines():
        assert f"<li>{html.escape(line)}" in report
        assert line in cells


def test_a_game_of_one_round_has_no_length_among_its_headlines():
    def units(rules):
        return {each.unit for each in summary(SolvedDesign(Design(rules))).readings}

    assert "rounds" in units(OwnGame())
    assert not {"round", "rounds"} & units(PRESETS["Hit, wound and save"])


@pytest.mark.parametrize(
    ("turn", "line"),
    [
        ("gold = pick(d4, 0, 0, 10, 12); win", {0: 0.5, 2: 0, 8: 0, 10: 0.25, 12: 0.25}),
        ("gold = 3; win", {3: 1}),
    ],
)
def test_a_baseline_is_drawn_at_zero_between_the_scores_that_it_can_have(turn, line):
    drawn = charts.scores(SolvedDesign(Design(game("win"), baseline=game(turn)))).traces[-1]
    assert dict(zip(drawn["x"], drawn["y"], strict=True)) == line


def test_the_tools_open_on_a_counter_that_is_worth_moving():
    assert OwnGame().worth_moving() == "start_2"
    counters = {"unused": 5, "gold": 0, "lives": 3}
    assert game("gold += 1; lives -= 1; win", counters).worth_moving() == "start_3"
