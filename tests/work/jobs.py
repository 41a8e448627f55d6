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


def die(progress):
    os._exit(1)


def refuse(progress):
    raise TooLarge("Too large.")


def crash(progress):
    return int("x")
