"""The program that a worker process runs. It answers each pickled (task, arguments) in turn.

Any number of "progress" messages are followed by one of "done" with the result, "raised" with an
error that is meant for the visitor, or "failed" with a traceback that is meant for the log.
"""

import os
import pickle
import signal
import sys
import time
import traceback
from typing import Any

_REPORT_EVERY = 0.1


def serve() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout, reported = sys.stderr, 0.0

    def send(kind: str, content: Any) -> None:
        answers.write(pickle.dumps((kind, content)))
        answers.flush()

    def progress(done: float) -> None:
        nonlocal reported
        if time.monotonic() > reported + _REPORT_EVERY:
            reported = time.monotonic()
            send("progress", done)

    while True:
        task, arguments = pickle.load(requests)
        try:
            send("done", pickle.dumps(task(progress, *arguments)))
        except ValueError as error:
            ours = type(error).__module__.startswith(("solvers.", "tabletop_odds."))
            send(*("raised", error) if ours else ("failed", traceback.format_exc()))
        except Exception:
            send("failed", traceback.format_exc())


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent's exit ends this process
    if hasattr(os, "nice"):
        os.nice(19)
    try:
        serve()
    except (EOFError, BrokenPipeError):
        os._exit(0)
