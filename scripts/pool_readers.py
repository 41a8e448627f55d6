"""The readers of a dice pool's faces and score, for `readers.py`.

Each either gives rules that are read back unchanged and can be costed, or raises ValueError.
"""

from collections.abc import Callable

from solvers.core.declarations import Request
from solvers.core.errors import RuleError
from solvers.pool import DicePool, PoolSolution
from solvers.pool.typed import from_dice
from solvers.pool.usual_scores import usual_scores
from solvers.throws.sides import sides_of

_QUICK = 0.02  # seconds; a pool that takes less is solved too
_FACES = [
    *("3x hit, 2 hit + surge!, 2x -", "4x ace, 48x blank", "1, -2, 3 + ⚔️⚔️, 0", "2×Меч; щит"),
    *("d6!", "4d6kh3+1", "{d6,d8}kh1", "5d10>=7", "2d6-d4", "1..6"),
]
_SCORES = [
    *("max(0, hit - block) / 2", 'A.highest(2) >= "Red dice".total + bonus', "⚔️ * -3"),
    *("if(not run < 3 and alike = 2, count(>=threshold), lowest)", "1 < different <= 3 or 0"),
    *('beats(A, "Red dice", 3) - ties(A, A) * unblocked(A, B)', "count(5+) => 2 && hit"),
    *("n = mod(hit, 2)\nm = abs(n - 1); pick(m, n, 2)", "A.count(> B.highest + 1)"),
]


def _check(read: Callable[[], DicePool]) -> None:
    try:
        rules = read()
    except RuleError:
        return
    if DicePool(**rules.as_dict()) != rules:
        raise AssertionError(f"The tidy form of {rules!r} is read differently")
    for name in "faces", "score":
        if any(rules.declared[name].from_link(text) != text for text in rules.each(name)):
            raise AssertionError(f"A link changes {rules!r}")
    solution = PoolSolution(rules)
    if solution.cost_of(Request("success")).fits(_QUICK):
        solution.success()
        sides_of(rules.rows[0])
        rules.replace(score=usual_scores(rules)[0].score)


def faces(content: bytes) -> None:
    text = content.decode("utf-8", "surrogateescape")
    DicePool.declared["faces"].from_link(text)
    _check(lambda: from_dice(text))
    _check(lambda: DicePool(faces=text, count=1, role="deck", score="alike"))


def formula(content: bytes) -> None:
    text, rows = content.decode("utf-8", "surrogateescape"), ["A", "B", "Red dice"]
    DicePool.declared["score"].from_link(text)
    _check(lambda: DicePool(dice=rows, faces=["d4", "hit, block, ⚔️", "d3"], count=2, score=text))


POOL_READERS: dict[str, tuple[Callable[[bytes], None], list[bytes]]] = {
    "faces": (faces, [text.encode() for text in _FACES]),
    "formula": (formula, [text.encode() for text in _SCORES]),
}
