"""The design that a command works on: a game or a saved file, changed by a flag for each rule."""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from solvers.core.errors import shown
from solvers.core.game import Game
from solvers.core.kinds import Switch
from solvers.games import GAMES
from tabletop_odds.files.design import Design
from tabletop_odds.files.row_tables import in_words_of, read_files
from tabletop_odds.files.saved import read_design
from tabletop_odds.files.text import read_text
from tabletop_odds.words.rules import rule_words

_RULE = "rule."  # keeps a rule's name apart from the command's own flags


def add_flags(parser: argparse.ArgumentParser, game: Game) -> None:
    parser.add_argument(
        "--no-limit", dest="limit", action="store_false", help="lift the limits on time and memory"
    )
    group = parser.add_argument_group("rules", "Repeat a flag for a list; one value means all.")
    for name, rule in game.rules.declared.items():
        flag = name.replace("_", "-")
        is_long = rule.per or rule.has_lines
        default = rule_words(game.rules(), name) if is_long else rule.text(rule.default)
        default = default or "empty"
        said = f"{rule.label}: {rule.accepts}. {rule.note or rule.help} Default: {default}."
        own: dict[str, Any] = {"action": "append", "dest": _RULE + name, "metavar": "VALUE"}
        if isinstance(rule, Switch):
            own |= {"nargs": "?", "const": "true"}
            group.add_argument(
                f"--no-{flag}",
                action="append_const",
                const="false",
                dest=_RULE + name,
                help=argparse.SUPPRESS,
            )
        group.add_argument(f"--{flag}", help=said.replace("%", "%%"), **own)
        if rule.has_lines:
            said = f"a text file with the {rule.label.lower()}, in place of --{flag}"
            own |= {"type": _text_in, "metavar": "FILE"}
            group.add_argument(f"--{flag}-file", help=said, **own)
    if game.rules.row_tables:
        said = f"a table of {' or '.join(game.rules.row_tables)}: CSV, Excel or ODS"
        group.add_argument("--table-file", action="append", metavar="FILE", help=said)


def _text_in(path: str) -> str:
    try:
        return read_text(path)
    except ValueError as error:  # whose words argparse would drop
        raise argparse.ArgumentTypeError(str(error)) from None


def _values_attached(words: list[str]) -> list[str]:
    """`--dice -1d20+4` as `--dice=-1d20+4`: argparse would take the value for a flag."""
    rules = [rule for game in GAMES.values() for rule in game.rules.declared.values()]
    needing_values = {rule.name for rule in rules if not isinstance(rule, Switch)}
    attached = words[:1]
    for word in words[1:]:
        flag = attached[-1]
        follows_flag = re.fullmatch(r"--[\w-]+", flag) and re.match(r"-[^-]", word)
        follows_rule = flag[2:].replace("-", "_") in needing_values
        is_own_flag = word in ("-h", "-o") or (word.startswith("-o") and not follows_rule)
        if follows_flag and not is_own_flag:
            attached[-1] = f"{flag}={word}"
        else:
            attached.append(word)
    return attached


def game_first(words: list[str]) -> tuple[list[str], Design | None]:
    """Puts the game's name first, where argparse wants it, also in place of a saved design."""
    words = _values_attached(words)
    if not words or words[0] in GAMES:
        return words, None
    named = [
        n
        for n, word in enumerate(words)
        if word in GAMES
        or (word.lower().endswith(".json") and words[n - 1] not in ("-o", "--output"))
        if not word.startswith("-")
    ]
    if words[0].startswith("-") and not named:
        return words, None
    word = words.pop(named[0] if words[0].startswith("-") else 0)
    if word in GAMES:
        return [word, *words], None
    if not Path(word).suffix and not Path(word[:200]).exists():
        raise ValueError(
            f"{shown(word)} is neither a game ({', '.join(GAMES)}) nor a saved design."
        )
    design = read_design(word)
    return [design.game.slug, *words], design


def design_of(flags: argparse.Namespace, saved: Design | None) -> Design:
    design = saved or Design(GAMES[flags.game].rules())
    changes: dict[str, Any] = {}
    for name, rule in design.rules.declared.items():
        if values := getattr(flags, _RULE + name):
            changes[name] = values if rule.per and len(values) > 1 else values[-1]
    files = getattr(flags, "table_file", None) or []
    columns, notes = read_files(in_words_of(design.rules, changes), files)
    for note in notes:
        print("tabletop-odds:", note, file=sys.stderr)
    return replace(design, rules=design.rules.replace(**columns | changes))
