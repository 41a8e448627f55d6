"""Keeping what was just changed as a variant, under a name."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any

from solvers.analysis.variants import Variant, changes_between, free_name
from solvers.core.errors import prefixed
from solvers.core.kinds import LONGEST_NAME
from solvers.core.rules import Rules
from tabletop_odds.ui.compare.typed_list import Side
from tabletop_odds.ui.draft import Draft
from tabletop_odds.ui.editor import Editor
from tabletop_odds.variants.words import change_words

COMPARE = "compare"  # the tab


def rules_before(drafts: Sequence[Draft]) -> Rules:
    """From before what was just changed, given the drafts from the newest back.

    That is all that was changed with the Compare tab open, or else the last rule that was changed
    elsewhere: the design itself is built on the other tabs.
    """
    now = origin = drafts[0].rules
    for after, before in pairwise(drafts):
        if before.opening != after.opening:
            break
        if before.rules == after.rules:
            continue
        if _lists(before) != _lists(after):  # a variant was kept, or dice were typed as several
            break
        step, so_far = changes_between(before.rules, after.rules), changes_between(origin, now)
        if after.tab != COMPARE and so_far and not step.keys() <= so_far.keys():
            break
        origin = before.rules
    return origin


def _lists(draft: Draft) -> tuple[list[str], ...]:
    design = draft.design
    return tuple([each.name for each in side] for side in (design.variants, design.against))


def just_changed(editor: Editor) -> dict[str, Any]:
    return changes_between(rules_before(editor.drafts), editor.rules)


def keep(editor: Editor, side: Side, name: str, left_out: Collection[str] = ()) -> None:
    """The variant takes the changes, and the design goes back to what it was without them.

    Otherwise every variant that does not fix those rules would have changed too.
    Changes that are `left_out` stay with the design. Raises ValueError.
    """
    changed, others = just_changed(editor), getattr(editor.design, side)
    taken = {rule: value for rule, value in changed.items() if rule not in left_out}
    staying = {rule: value for rule, value in changed.items() if rule in left_out}
    try:
        rules = rules_before(editor.drafts).replace(**staying)
    except ValueError as error:
        raise prefixed("The unmarked changes cannot stay alone: ", error) from None
    name = name.strip() or free_name(others, _name_for(editor.rules, taken))
    variants = (*others, Variant.beside(others, name, taken))
    editor.change_draft(lambda draft: draft.amended(**{side: variants}).with_rules(rules))


def _name_for(rules: Rules, changes: dict[str, Any]) -> str:
    said = ", ".join(change_words(rules, *change) for change in changes.items())
    return said if 0 < len(said) <= LONGEST_NAME and "\n" not in said else "Variant"
