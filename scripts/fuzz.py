"""Fuzzes the readers with atheris: `make fuzz ARGS="--seconds 60 dice link"`.

A failing input is written to tests/files/kept/, where the tests pick it up.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import atheris

_KEPT = Path(__file__).parents[1] / "tests" / "files" / "kept"


def main() -> int:
    with atheris.instrument_imports(include=["solvers", "tabletop_odds"]):
        from scripts.readers import READERS

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", default=list(READERS))
    parser.add_argument("--seconds", type=int, default=180)
    flags = parser.parse_args()
    if len(flags.readers) > 1:  # libFuzzer ends the process that it runs in
        own = [sys.executable, "-m", "scripts.fuzz", "--seconds", str(flags.seconds)]
        return max(subprocess.call([*own, name]) for name in flags.readers)
    [name] = flags.readers
    read, samples = READERS[name]
    corpus = Path(tempfile.mkdtemp())
    for number, sample in enumerate(samples):
        (corpus / str(number)).write_bytes(sample)
    limits = [f"-max_total_time={flags.seconds}", "-timeout=2", "-rss_limit_mb=500"]
    atheris.Setup([name, str(corpus), f"-artifact_prefix={_KEPT / name}-", *limits], read)
    return atheris.Fuzz()


sys.exit(main())
