"""`make bench`: whole processes, side by side with their peers in one run. One core unless a row says two.

usage: python -m tests.bench.speed [PART...]
"""

import sys

from tabulate import tabulate

from tests.bench import inputs
from tests.bench.comparisons import fitting, headline, reading, scoring, summarizing
from tests.bench.scaling import asking, growth, scaling, stories
from tests.bench.survey import survey

PARTS = {
    part.__name__: part
    for part in (headline, summarizing, reading, scoring, fitting, stories, asking, growth, scaling, survey)
}


def main(*names):
    if strangers := set(names) - set(PARTS):
        sys.exit(f"unknown part {strangers.pop()}; choose from {', '.join(PARTS)}")
    inputs.FOLDER.mkdir(parents=True, exist_ok=True)
    for name in names or PARTS:
        print(f"## {name}\n", flush=True)
        if rows := [(*row[:-1], "met" if row.met else "MISSED") for row in PARTS[name]()]:
            print(tabulate(rows, ["work", "measured", "result", "target", ""], "pipe"), "\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
