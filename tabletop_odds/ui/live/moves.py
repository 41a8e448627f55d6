"""What a slider or a box asks for. A frame and a release apply it in the same way."""

from dataclasses import dataclass
from typing import Any, Literal

from tabletop_odds.ui.editor import Editor

MoveKind = Literal["rule", "count", "pick"]


@dataclass(frozen=True)
class Move:
    kind: MoveKind
    name: str  # of a rule or one entry of it, of the list whose length is set, or of a pick
    value: Any

    def apply(self, editor: Editor) -> None:
        if self.kind == "pick":
            editor.picks[self.name] = int(self.value)
        elif self.kind == "count":
            rule = editor.rules.declared[self.name]
            count = min(max(int(self.value), 1), rule.per.most if rule.per else 1)
            editor.change_count(self.name, count)
        else:
            editor.change(self.name, self.value)
