"""How much memory this process and all that it has started hold, on Linux; elsewhere none."""

import contextlib
import mmap
import os
from collections import defaultdict
from pathlib import Path


def megabytes_in_use() -> float:
    """Each process's own pages, and each program's shared pages once.

    That is close to the sum of their PSS, which takes too long to read several times a second.
    """
    own, shared = 0, defaultdict[bytes, int](int)
    for pid, program in _family().items():
        with contextlib.suppress(OSError):  # it has ended
            _, resident, mapped = map(int, Path(f"/proc/{pid}/statm").read_bytes().split()[:3])
            own += resident - mapped
            shared[program] = max(shared[program], mapped)
    return (own + sum(shared.values())) * mmap.PAGESIZE / 1e6


def _family() -> dict[int, bytes]:
    """This process and its descendants, each with its program's name."""
    programs, children = {}, defaultdict(list)
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            head, _, rest = (folder / "stat").read_bytes().rpartition(b")")
            programs[int(folder.name)] = head.partition(b"(")[2]
            children[int(rest.split()[1])].append(int(folder.name))
    family = [os.getpid()]
    for pid in family:
        family += children[pid]
    return {pid: programs[pid] for pid in family if pid in programs}
