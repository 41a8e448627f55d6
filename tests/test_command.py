import csv
import io
import json
import os

import pytest

from tabletop_odds.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        assert main(line.split()) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_solve_prints_rules_and_figures(run):
    found = json.loads(run("solve dice-race --dice d6 --dice d8 --json"))
    assert list(found) == ["rules", "figures"]
    assert found["rules"]["dice"] == ["d6", "d8"]
    assert found["figures"]["win_2"] == pytest.approx(0.349382077)
    assert "436839551583809/457019805007872" in run("solve dice-race --exact")


def test_solve_prints_a_short_table_with_labels_and_percentages(run):
    assert "Conquest 45.6534% conquest" in " ".join(run("solve risk").split())
    lines = [" ".join(line.split()) for line in run("solve retry-cost").splitlines()]
    assert lines[2] == "Figure Explore Gather Research Build Name"
    assert "Rolling is cheaper 20.8333% 27.7778% 22.2222% 22.2222% chance_cheaper_N" in lines
    assert len(lines) == 12
    scenario = " ".join(run("solve retry-cost --needed 5 --needed 0 --needed 0 --needed 0").split())
    assert "finish_roll_N Figure Value Name Scenario done, best play 73.0814% " in scenario


def test_flags_come_in_every_kind(run):
    race = json.loads(
        run("solve --json dice-race --rounds none --capped --head-start 0 --head-start 3")
    )
    assert [race["rules"][name] for name in ("rounds", "capped", "head_start")] == [
        None,
        True,
        [0, 3],
    ]
    risk = json.loads(
        run("solve risk --defend-bonus -1 --defend-bonus 0 --no-clamp --ratio 0,1 --json")
    )
    assert [risk["rules"][name] for name in ("defend_bonus", "clamp", "ratio")] == [
        [-1, 0],
        False,
        0.1,
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve dice-race --target 0", "target must be a whole number from 1 to 1000"),
        ("solve dice-race --colour red", "--colour"),
        ("solve chess", "'chess' is neither a game"),
        ("solve gone.json", "Cannot read 'gone.json'"),
        ("solve risk --attackers 1000 --defenders 1000 --exact", "--no-limit"),
        ("sweep risk --vary ratio=3..1", "must rise"),
        ("seek risk --figure conquest --wish most --vary attackers", "The wish must be a number"),
        ("simulate risk --games 0", "games must be a whole number"),
        ("export risk -o risk.svg", "Add --chart NAME"),
        ("export risk --charts survivors outcomes -o risk.html", "must end in .png or .pdf"),
        ("export risk --chart pie -o risk.svg", "'strategy'"),
        ("export risk -o nowhere/risk.json", "Cannot write"),
        ("serve --port 70000", "--port must be"),
    ],
)
def test_a_bad_value_is_one_line_and_status_2(run, line, message):
    [said] = run(line, status=2).splitlines()
    assert message in said


def test_drama_that_is_too_large_is_left_out_with_a_word(capsys):
    assert main(["solve", "dice-race", "--target", "1000", "--rounds", "1000", "--json"]) == 0
    printed = capsys.readouterr()
    assert "left out lead_changes, comeback, winning_margin" in printed.err
    assert json.loads(printed.out)["figures"]["seat_gap"] == 0


def test_a_table_of_actions(run, tmp_path):
    (tmp_path / "a.csv").write_text("action;success;wound;adventure\nDig;0,5;0;0\n")
    found = json.loads(run("solve retry-cost --table-file a.csv --pawns 3 --exact --json"))
    assert found["figures"]["expected_cost_1"] == "6"


def test_a_table_file_changes_only_its_own_columns(run, tmp_path):
    (tmp_path / "a.csv").write_text("action,success,wound,adventure\nBuild,1,0,0\n")
    run("export retry-cost --pawns 1 --pawns 2 --pawns 3 --pawns 4 -o d.json")
    assert json.loads(run("solve d.json --table-file a.csv --json"))["rules"]["pawns"] == [4]


def test_one_action_has_its_own_odds(run):
    found = json.loads(run("solve retry-cost --actions Build --exact --json"))
    assert found["figures"]["expected_cost_1"] == "11/4"


def test_every_command_takes_a_saved_design(run):
    run("export risk --defence optimal --title Siege -o d.json")
    assert json.loads(run("solve d.json --json"))["figures"]["conquest"] == pytest.approx(
        0.452924426
    )
    assert "45.2924%" in run("sweep d.json --vary attackers=9..10 --figure conquest")
    assert "45.2924%" in run("seek d.json --figure conquest --wish 45% --vary attackers")
    assert "45.2924%" in run("simulate d.json --games 100 --seed 1")
    run("export -o e.json d.json --attackers 3 --defenders 2")
    assert json.loads(run("solve e.json --json"))["figures"]["conquest"] == pytest.approx(
        0.639100, abs=5e-7
    )


def test_sweep_as_csv_and_json(run):
    line = "sweep dice-race --vary target=8..20:12 --vary dice=d6,d{1,2,3,4,5,7} --figure no_winner"
    rows = list(csv.reader(io.StringIO(run(line + " --csv"))))
    assert rows[0] == ["target", "dice", "no_winner"]
    assert [row[:2] for row in rows[1:3]] == [["8", "d6"], ["8", "d{1,2,3,4,5,7}"]]
    assert json.loads(run(line + " --json"))["rows"][0]["no_winner"] == pytest.approx(0.048674953)
    endless = json.loads(run("sweep dice-race --vary rounds=5,none --figure no_winner --json"))
    assert endless["rows"][1] == {"rounds": None, "no_winner": 0}


def test_seek_and_simulate_as_json(run):
    found = json.loads(run("seek dice-race --figure no_winner --wish 5% --vary target --json"))
    assert (found["rules"]["target"], found["reachable"]) == (8, True)
    assert "cannot be reached" in run("seek risk --figure conquest --wish 1 --vary ratio")
    conquest = json.loads(run("simulate risk --seed 1 --json"))["figures"]["conquest"]
    assert conquest["low"] < conquest["exact"] < conquest["high"]


def test_a_failed_export_leaves_the_old_file_and_no_other(run, tmp_path, monkeypatch):
    (tmp_path / "risk.png").write_text("old")
    (tmp_path / "risk.json").write_text("old")
    monkeypatch.setenv("TABLETOP_ODDS_BROWSER", str(tmp_path / "none"))
    assert "Install it with" in run("export risk -o risk.png", status=2)

    def full_disk(*_):
        raise OSError(28, os.strerror(28))

    monkeypatch.setattr("shutil.copymode", full_disk)
    assert "No space left" in run("export risk -o risk.json", status=2)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "risk.png": "old",
        "risk.json": "old",
    }


def test_html_csv_and_excel_need_no_browser(run, tmp_path, monkeypatch):
    monkeypatch.setenv("TABLETOP_ODDS_BROWSER", str(tmp_path / "none"))
    for options in ("-o r.html", "--aid -o a.html", "-o r.xlsx", "--table outcomes -o r.csv"):
        run(f"export risk {options}")
    assert "Defence against 2 or 3 attack dice" in (tmp_path / "a.html").read_text("utf-8")
    assert (
        (tmp_path / "r.csv").read_text("utf-8-sig").startswith("attacker_loss,defender_loss,chance")
    )
