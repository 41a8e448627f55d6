"""Links and saved designs. What is in format_1/ and format_2/ must open for ever."""

import io
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from solvers.core.errors import labelled
from solvers.core.kinds import Count, Text
from solvers.core.rules import Rules
from solvers.games import GAMES
from tabletop_odds import DiceRace
from tabletop_odds.files.design import Design
from tabletop_odds.files.links import read_query
from tabletop_odds.files.saved import FORMAT, read_design
from tests.random_rules import examples_of


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("format_*/*.link")), ids=lambda file: str(file)[-25:]
)
def test_a_kept_file_and_link_open_whole(file):
    slug = file.stem
    examples = examples_of(GAMES[slug])
    rules = examples.KEPT_RULES
    baseline = read_query(GAMES[slug], examples.KEPT_DEFAULTS).design.rules
    assert read_design(file.with_suffix(".json")) == Design(
        rules, "Duel & <b>", "Two\nlines", baseline
    )
    link = urlsplit(file.read_text().strip())
    opened = read_query(GAMES[link.path.strip("/")], link.query)
    assert (opened.design, opened.tab, opened.problems) == (
        Design(rules, "Duel & <b>", "", baseline),
        "compare",
        (),
    )


def test_every_game_keeps_a_file_and_a_link_of_this_version():
    kept = Path(__file__).parent / f"format_{FORMAT}"
    assert {file.stem for file in kept.glob("*.link")} == {*GAMES}


@pytest.mark.parametrize("slug", GAMES)
def test_missing_rules_take_the_defaults_of_version_1(slug):
    expected = read_query(GAMES[slug], examples_of(GAMES[slug]).KEPT_DEFAULTS).design
    assert read_query(GAMES[slug], "v=1").design == expected
    assert read_design(io.BytesIO(f'{{"game": "{slug}"}}'.encode("utf-8-sig"))) == expected


def test_a_bad_parameter_is_named_and_the_rest_loads():
    query = "target=5000&rounds=7&dice=2d6+1&colour=red&base.rounds=x&base.target=9"
    query += "&utm_source=a&fbclid=b"
    opened = read_query(GAMES["dice-race"], query)
    assert opened.design == Design(DiceRace(rounds=7, dice="2d6+1"), baseline=DiceRace(target=9))
    assert [str(problem).split()[0] for problem in opened.problems] == [
        "'colour'",
        "target",
        "base.rounds",
    ]


def test_a_newer_link_says_so_and_a_huge_one_is_refused():
    assert "version 2" in str(read_query(GAMES["risk"], "v=3").problems[0])
    with pytest.raises(ValueError, match="limit is 30,000 characters"):
        read_query(GAMES["risk"], "title=" + "x" * 100_000)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 3, "game": "risk", "new": 1}', "format 3, which is newer"),
        ('{"format": 1, "designs": []}', "list of designs. Open it on Home"),
        ('{"game": "chess"}', "game must be one of"),
        ('{"game": "risk", "rules": {"armies": 3}}', "'armies' is not a rule"),
        ('{"game": "risk", "baseline": {"ratio": 11}}', "In the baseline, ratio must be"),
        ('{"game": "risk", "rules": {"ratio": NaN}}', "ratio must be"),
        ('{"game": "risk", "rules": {"ratio": 1e-999999999}}', "the limit is 30 digits"),
        ('{"game": "risk", "rules": {"ratio": 1, "ratio": 2}}', "'ratio' is in this file twice"),
        ('{"game": "risk", "title": 5}', "title must be text"),
        ('{"game": "risk",\n"rules": {', "not valid JSON.*line 2"),
        (" \n", "This file is empty"),
        ('{"game": "risk",\n}', "take out the comma before the closing bracket at line"),
        ('// mine\n{"game": "risk"}', "take out the comment at line 1"),
        ('```json\n{"game": "risk"}\n```', "take out the lines that begin with ```"),
        ("{“game”: “risk”}", "use straight double quotes .* column 2"),
        ('{"game": "risk', "unterminated string starting at line 1, column 10"),
        ('{"game": "risk", "title": "a\\tb"}', "with no tabs"),
        ("[]", "one JSON object"),
        pytest.param("[" * 10_000 + "]" * 10_000, "the limit is 10 levels", id="deep"),
    ],
)
def test_a_broken_file_names_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        read_design(io.StringIO(text))


def test_a_link_loads_though_the_blamed_rule_is_not_in_it():
    class Corridor(Rules):
        length = Count(9, 1, 20, label="Length")
        door = Count(5, 1, 20, label="Door")
        guards = Count(1, 0, 9, label="Guards")

        def check(self):
            if self.door > self.length:
                raise self.error("{door} must be within the {length}.")
            if self.guards > self.door:
                raise self.error("{door} is too near for so many.")

    game = replace(GAMES["risk"], rules=Corridor)
    assert read_query(game, "length=3&guards=2").design.rules == Corridor(guards=2)
    assert read_query(game, "length=12&guards=7").design.rules == Corridor(length=12)


@pytest.mark.parametrize(
    ("slug", "typed", "meant"),
    [
        ("dice-race", "dice=2d6+1&base.dice=d6+d8", "dice=2d6%2B1&base.dice=d6%2Bd8"),
        ("dice-race", "dice=(d6+1)+2&dice=2d20kh+5", "dice=(d6%2B1)%2B2&dice=2d20kh1%2B5"),
        ("dice-race", "dice=4d6kh+3", "dice=4d6kh3"),  # as released
        ("dice-race", "dice=2d6+-+1", "dice=2d6-1"),
        ("retry-cost", "success=5+&wound=7++on+d10", "success=1/3&wound=2/5"),
        ("retry-cost", "success=1+&wound=50+%25", "success=1&wound=1/2"),
        ("retry-cost", "actions=Roll+2+d6&title=1+2", "actions=Roll%202%20d6&title=1%202"),
    ],
)
def test_a_plus_typed_into_the_address_bar_is_put_back_where_a_rule_needs_it(slug, typed, meant):
    opened = read_query(GAMES[slug], typed)
    assert (opened, opened.problems) == (read_query(GAMES[slug], meant), ())


def test_any_kind_of_rule_can_mend_its_own_text():
    class Sum(Text):
        def from_link(self, text):
            return text.replace(" ", "+")

    class Tally(Rules):
        score = Sum("", label="Score")

    game = replace(GAMES["risk"], rules=Tally)
    assert read_query(game, "score=hits+stars").design.rules.score == "hits+stars"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_page_names_a_link_s_bad_rule_by_its_label(game):
    for name, rule in game.rules.declared.items():
        said = labelled(read_query(game, f"base.{name}=%00").problems[0])
        assert said.startswith(f"In the baseline, “{rule.label}”")
    assert labelled(read_query(game, "title=%00").problems[0]).startswith("The title must")
