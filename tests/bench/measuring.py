"""Whole processes, timed in turns so that a slow spell of the machine falls on all alike, and the rows that result."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

from tests.bench.inputs import FOLDER
from tests.support import ENVIRONMENT, ROOT

OUTPUT = FOLDER / "output"
CALLS = f"{sys.executable} {ROOT}/tests/bench/calls.py"
_MOST_ROUNDS = 15
# A child's peak memory starts at its parent's, so a small process in between does the measuring.
_MEASURE = "import subprocess, sys; status = subprocess.call(sys.argv[1:]); " + (
    "import resource; print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr); sys.exit(status)"
)


class Command(NamedTuple):
    line: str
    cores: int = 1


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Row(NamedTuple):
    work: str
    measured: str
    result: str
    target: str
    met: bool


def _run(command, before=()):
    line, cores = command if isinstance(command, Command) else Command(command)
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    with open(OUTPUT, "wb") as output:
        started = time.perf_counter()
        done = subprocess.run(
            [*before, "bash", "-o", "pipefail", "-c", line],
            stdout=output,
            stderr=subprocess.PIPE,
            env=ENVIRONMENT,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        elapsed = time.perf_counter() - started
    if done.returncode:
        sys.exit(f"{line} failed:\n{done.stderr.decode()}")
    return elapsed, done.stderr


def in_turns(*commands, seconds=6):
    """Each command's best time, over rounds of all of them that go on until `seconds` have passed."""
    rounds = []
    while sum(map(sum, rounds)) < seconds and len(rounds) < _MOST_ROUNDS:
        rounds.append([_run(command)[0] for command in commands])
    return [min(times) for times in zip(*rounds, strict=True)]


def cost(command):
    elapsed, printed = _run(command, [sys.executable, "-c", _MEASURE])
    return Cost(elapsed, int(printed.split()[-1]) / 1024)


def faster(work, ours, theirs, target):
    ratio = theirs / ours
    return Row(work, f"{ours:.2f} s against {theirs:.2f} s", f"{ratio:.2f}×", f"≥ {target}×", ratio >= target)


def at_most(work, detail, value, limit, unit):
    return Row(work, detail, f"{value:.{0 if value > 99 else 2}f}{unit}", f"≤ {limit}{unit}", value <= limit)


def slower(work, ours, theirs, limit):
    return at_most(work, f"{ours:.2f} s against {theirs:.2f} s", ours / theirs, limit, "×")
