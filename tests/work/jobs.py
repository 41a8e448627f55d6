"""Tasks for the workers' tests. A worker has to be able to import them."""

import os
import time

from solvers.core.errors import TooLarge


def process_id(progress):
    return os.getpid()


def endless(progress):
    while True:
        progress(0.5)
        time.sleep(0.02)


def hold_memory(progress, megabytes, log, release):
    """Notes its process in the log, and holds the memory until the file `release` exists."""
    with log.open("a") as file:
        print(os.getpid(), file=file)
    held = b"x" * megabytes * 10**6
    while not release.exists():
        progress(0.5)
        time.sleep(0.02)
    return len(held)


def die(progress):
    os._exit(1)


def refuse(progress):
    raise TooLarge("Too large.")


def crash(progress):
    return int("x")
