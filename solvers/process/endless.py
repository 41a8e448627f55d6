"""Whether the players could keep a game going for ever.

A position *must end* if it is an ending, or if each of its options has some chance of leading to
one that must end. Among the others, there is always an option that stays among them.
"""

import numpy as np

from solvers.core.cost import CALL
from solvers.core.work import Work
from solvers.process.graph import Graph
from solvers.process.links import stretches
from solvers.process.order import distinct


def endless_round(graph: Graph, work: Work) -> list[int]:
    """Positions that can follow each other for ever; none if every way of playing ends."""
    links, staying = graph.links, graph.option_counts
    work.spend(150 * CALL + 45 * len(links.targets))
    leading_to = links.pattern(len(graph)).tocsc()
    owners = np.arange(len(graph), dtype=np.int32).repeat(staying)
    leaves = np.zeros(len(links), bool)
    must_end = (staying == 0).nonzero()[0]
    while len(must_end):
        options = leading_to.indices[stretches(leading_to.indptr, must_end)[0]]
        options = distinct(options[~leaves[options]])
        leaves[options] = True
        np.subtract.at(staying, owners[options], 1)
        must_end = distinct(owners[options][staying[owners[options]] == 0])
        work.spend(30 * CALL)
    if not staying.any():
        return []
    position, met = int(staying.nonzero()[0][0]), dict[int, int]()
    while position not in met:
        met[position] = len(met)
        first, end = graph.options[position : position + 2]
        option = first + leaves[first:end].argmin()
        position = int(links.targets[links.starts[option] : links.starts[option + 1]].min())
    return list(met)[met[position] :]
