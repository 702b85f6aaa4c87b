"""Timing in turns, and printing results as rows of a Markdown table."""

import os
import platform
import statistics
import time
from importlib.metadata import version


def heading(*packages):
    versions = ", ".join(f"{name} {version(name)}" for name in packages)
    print(f"\n{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    print(f"{versions}\n\n| Work | Measured |\n| --- | --- |")


def row(work, measured):
    print(f"| {work} | {measured} |", flush=True)


def medians_ms(rounds, *contenders):
    return [statistics.median(taken) for taken in times_ms(rounds, *contenders)]


def times_ms(rounds, *contenders):
    """Time each contender once a round, so that a drifting machine treats all alike.

    A contender does its set-up and returns the function to time. A first round warms them up.
    """
    times = [[] for _ in contenders]
    for number in range(rounds + 1):
        for prepare, taken in zip(contenders, times, strict=True):
            work = prepare(number)
            start = time.perf_counter()
            work()
            taken.append((time.perf_counter() - start) * 1e3)
    return [taken[1:] for taken in times]
