"""Variants in links, saved designs and the command."""

import io
import json
from dataclasses import replace

import pytest

from solvers.analysis.variants import Variant, changes_between, variants_of
from solvers.core.errors import labelled
from solvers.games import GAMES
from tabletop_odds import DicePool
from tabletop_odds.cli import main
from tabletop_odds.files.design import Design
from tabletop_odds.files.links import query_of, read_query
from tabletop_odds.files.saved import read_design, write_design

POOL = GAMES["dice-pool"]
ARMED = Design(
    DicePool(),
    variants=(Variant("Axe & <b>", {"count": 4}, 2), Variant("Bow", {"faces": "d8+1"}, 1, True)),
    against=(Variant("Rat", {"goal": 3}), Variant("Ghost", {"goal": None}, 2)),
)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_variants_survive_a_link_and_a_file(game):
    rules, presets = game.rules(), [*game.presets.items()][:6]
    named = {name: changes_between(rules, each) for name, each in presets}
    first, *others = variants_of(game.rules, named)
    design = Design(rules, baseline=rules, variants=(*others, replace(first, hidden=True)))
    opened = read_query(game, query_of(design))
    assert (opened.design, opened.problems) == (design, ())
    assert read_design(io.StringIO(write_design(design))) == design


def test_a_link_and_a_file_of_version_2_keep_their_variants():
    link = (
        "v=2&variant=Axe+%26+%3Cb%3E&variant=Bow&variant.hidden=2&variant.colour=2&variant.colour=1"
        "&variant.1.count=4&variant.2.faces=d8+1"
        "&against=Rat&against=Ghost&against.1.goal=3&against.2.goal=none"
    )
    file = """{"format": 2, "game": "dice-pool",
      "variants": [{"name": "Axe & <b>", "changes": {"count": 4}, "colour": 2},
                   {"name": "Bow", "changes": {"faces": "d8+1"}, "hidden": true}],
      "against": [{"name": "Rat", "changes": {"goal": 3}},
                  {"name": "Ghost", "changes": {"goal": null}}]}"""
    assert read_query(POOL, link).design == read_design(io.StringIO(file)) == ARMED


def test_a_bad_part_of_a_links_variants_is_named_and_the_rest_loads():
    link = "variant=A&variant=A&variant=B&variant.1.count=x&variant.1.need=3&variant.7.need=1"
    opened = read_query(POOL, f"{link}&variant.3.colour=red&against=C&against.1.need=2")
    assert opened.design.variants == (Variant("A", {"need": 3}), Variant("B", {}, 3))
    starts = ["In the variant 'A', “How many”", "Another variant", "In the variant 'B', 'colour'"]
    starts += ["'variant.7.need' belongs to no", "The second list of variants was left out"]
    said = [labelled(each) for each in opened.problems]
    assert [text[: len(start)] for text, start in zip(said, starts, strict=True)] == starts


@pytest.mark.parametrize(
    ("variants", "message"),
    [
        ({"Axe": {}}, "variants must be a list such as"),
        ([{"name": "Axe", "count": 4}], "each has only name, changes"),
        ([{"changes": {}}], "name must be text"),
        ([{"name": "Axe", "changes": {"count": -1}}], "In the variant 'Axe', count must be"),
        ([{"name": "Axe", "colour": 13}], "colour must be from 1 to 12"),
        ([{"name": str(number)} for number in range(13)], "at most 12 variants"),
    ],
)
def test_a_files_broken_variants_name_the_cause(variants, message):
    with pytest.raises(ValueError, match=message):
        read_design(io.StringIO(json.dumps({"game": "dice-pool", "variants": variants})))


def test_the_command_compares_what_is_given_or_what_is_saved(capsys, tmp_path):
    def printed(line):
        assert main(line.split()) == 0
        return capsys.readouterr().out

    given = "compare dice-pool --variant Two count=2 --variant faces=d4 --figure median"
    assert printed(f"{given} --csv") == "variant,median\nTwo,7.0\nfaces=d4,7.0\n"
    assert printed(given).split()[:6] == ["Variant", "Median", "score", "Two", "7", "points"]
    (file := tmp_path / "armed.json").write_text(write_design(ARMED), "utf-8")
    assert json.loads(printed(f"compare {file} --figure median_throws --json"))["rows"] == [
        {"variant": "Axe & <b>", "against": "Rat", "median_throws": 1},
        {"variant": "Axe & <b>", "against": "Ghost", "median_throws": None},
    ]
    assert main(["compare", "risk"]) == 2
