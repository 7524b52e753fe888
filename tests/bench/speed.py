"""`make bench`: whole processes, side by side with their peers in one run. One core unless a row says two.

usage: python -m tests.bench.speed [PART...]
"""

import os
import subprocess
import sys
import time
from functools import cache
from typing import NamedTuple

import numpy as np
from tabulate import tabulate

from persum_tools.ranking.methods import METHODS
from tests.bench import inputs
from tests.support import CORPORA, ENVIRONMENT, ROOT, SAMPLES

SUMY = f"{ROOT}/.venv-peers/bin/python {ROOT}/tests/bench/peer_sumy.py"
PEERS = f"{ROOT}/.venv-peers/bin/python {ROOT}/tests/bench/peers.py"
HAZM = f"{ROOT}/.venv-hazm/bin/python {ROOT}/tests/bench/peers.py hazm"
OUTPUT = inputs.FOLDER / "output"
SIX_STAGES = "persum-normalize {} | persum-split | persum-vectorize | persum-graph | persum-rank {} | persum-select"
_SECONDS_PER_FIGURE, _MOST_RUNS = 6, 7
# A child's peak memory starts at its parent's, so a small process in between does the measuring.
_MEASURE = "import os, subprocess, sys; status = subprocess.call(sys.argv[1:]); " + (
    "import resource; print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr); sys.exit(status)"
)


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def _run(arguments, cores):
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    with open(OUTPUT, "wb") as output:
        started = time.perf_counter()
        done = subprocess.run(
            arguments,
            stdout=output,
            stderr=subprocess.PIPE,
            env=ENVIRONMENT,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
    if done.returncode:
        sys.exit(f"{arguments[-1]} failed:\n{done.stderr.decode()}")
    return time.perf_counter() - started, done.stderr


@cache
def seconds(command, cores=1):
    """The best of as many runs as fit in a few seconds."""
    times = []
    while sum(times) < _SECONDS_PER_FIGURE and len(times) < _MOST_RUNS:
        times.append(_run(["bash", "-o", "pipefail", "-c", command], cores)[0])
    return min(times)


def cost(command):
    elapsed, printed = _run([sys.executable, "-c", _MEASURE, "bash", "-o", "pipefail", "-c", command], 1)
    return Cost(elapsed, int(printed.split()[-1]) / 1024)


def faster(work, ours, theirs, target):
    return (
        work,
        f"{ours:.2f} s against {theirs:.2f} s",
        f"{theirs / ours:.1f}×",
        f"≥ {target}×",
        theirs / ours >= target,
    )


def at_most(work, detail, value, limit, unit):
    return work, detail, f"{value:.{0 if value > 99 else 2}f}{unit}", f"≤ {limit}{unit}", value <= limit


def summarizing():
    sets = {
        "8 MB of news": (inputs.news(), 8, 5),
        "every article, 14 MB": (inputs.articles(), 10, 6),
        "Pasokh's topics": (inputs.TOPICS, 50, 30),
        "one article, cold": (inputs.one_article(), 3, 3),
    }
    for name, (path, pagerank, default) in sets.items():
        sumy = seconds(f"{SUMY} {path}")
        yield faster(f"{name}: `--pagerank` / sumy", seconds(f"persum-summarize --pagerank {path}"), sumy, pagerank)
        yield faster(f"{name}: default / sumy", seconds(f"persum-summarize {path}"), sumy, default)


def pipes():
    path, sumy = inputs.news(), seconds(f"{SUMY} {inputs.news()}")
    yield faster("8 MB, six stages, two cores / sumy", seconds(SIX_STAGES.format(path, ""), 2), sumy, 2)
    yield faster(
        "8 MB, split and rank `--pagerank`, two cores / sumy",
        seconds(f"persum-split {path} | persum-rank --pagerank", 2),
        sumy,
        6,
    )


def normalizing():
    ours, whole = seconds(f"persum-normalize {inputs.news()}"), seconds(f"{HAZM} {inputs.news()}")
    after_start = float(OUTPUT.read_bytes().split()[-1])
    yield faster("8 MB, persum-normalize / hazm", ours, whole, 10)
    yield faster("the same, without hazm's start-up", ours, after_start, 10)


def scoring():
    path, metrics = inputs.pairs(10_000), "rouge1,rouge2,rougeL"
    ours = seconds(f"persum-rouge --metrics {metrics} {path}")
    yield faster(
        "ROUGE-1, 2, L of 10,000 pairs / rouge-score", ours, seconds(f"{PEERS} rouge-score {path} {metrics}"), 15
    )
    yield faster("the same / rouge-score-rs", ours, seconds(f"{PEERS} rouge-score-rs {path} {metrics}"), 0.8)
    peer = seconds(f"{PEERS} rouge-score-rs {inputs.sweep_summaries()} rouge1,rouge2,rouge3")
    yield faster(
        "sweep of Pasokh Single / rouge-score-rs, only scoring",
        seconds(f"persum-sweep {CORPORA}/pasokh/Single"),
        peer,
        2,
    )


def fitting():
    model = inputs.FOLDER / "articles.model"
    fit = f"persum-fit {inputs.articles()} -o {model}"
    yield faster("persum-fit, k = 200 / scikit-learn", seconds(fit), seconds(f"{PEERS} lsa {inputs.articles()}"), 2)
    yield at_most(
        "its singular values against ARPACK's", "the worst of 200", 100 * _singular_value_error(model), 1, "%"
    )
    small, large = (cost(f"persum-fit {inputs.many_articles(size)} -o {model}.trial") for size in (3400, 34_000))
    yield at_most(
        "persum-fit at ten times the corpus: time", f"{large.seconds:.1f} s", large.seconds / small.seconds, 10, "×"
    )
    yield at_most("the same: memory", f"{large.megabytes:.0f} MB", large.megabytes / small.megabytes, 10, "×")
    for flags in ("--strength", "--pagerank --neighbors 20"):
        used = cost(f"persum-summarize {inputs.sentences(20_000)} --all --lsa --model {model} {flags}")
        yield at_most(f"LSA graph of 20,000 sentences, `{flags}`", f"{used.seconds:.1f} s", used.megabytes, 1000, " MB")


def _singular_value_error(model):
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import svds

    from persum_tools.vectors.corpus_model import load_model
    from tests.support import batch_of, read_jsonl

    batch = batch_of(*(record["text"] for record in read_jsonl(inputs.articles())))
    matrix = csr_array((np.ones(len(batch.terms.ids)), (batch.terms.ids, batch.owners[batch.terms.owners])))
    exact = svds(matrix, 200, return_singular_vectors=False, rng=0)[::-1]
    return np.abs(load_model(str(model)).space.singular_values / exact - 1).max()


def scaling():
    command = f"persum-summarize {inputs.ever_new(40)}"
    yield faster("40 MB, `--jobs 2` / `--jobs 1`", seconds(f"{command} --jobs 2", 2), seconds(command, 2), 1.6)
    for method in ("learned", "pagerank"):
        small, large = (f"persum-summarize --all --{method} {inputs.sentences(size)}" for size in (10_000, 100_000))
        yield at_most(
            f"one group, 100,000 / 10,000 sentences, `--{method}`",
            f"{seconds(large):.1f} s",
            seconds(large) / seconds(small),
            12,
            "×",
        )
        yield at_most("its memory", "", cost(large).megabytes, 1000, " MB")
    small, large = cost(command), cost(f"persum-summarize {inputs.ever_new(400)}")
    yield at_most(
        "memory, 400 MB / 40 MB of ever-new words",
        f"{large.megabytes:.0f} MB",
        large.megabytes / small.megabytes,
        1.2,
        "×",
    )
    used = cost(f"persum-summarize {inputs.many_articles(10_000)} --stories --format html")
    yield at_most("digest of 10,000 articles with `--stories`", f"{used.seconds:.1f} s", used.megabytes, 2000, " MB")


def survey():
    """Every command, method and interface, on text that the ranker was not trained on."""
    article, corpus, group = SAMPLES / "article.txt", inputs.ever_new(8), inputs.FOLDER / "group.jsonl"
    _run(["bash", "-c", f"persum-group --all {inputs.sentences(1000)} -o {group}"], 1)
    python = f"{sys.executable} -c 'import json, sys, persum_tools as p; "
    records = "file = open(sys.argv[1]); records = map(json.loads, file) "
    records += 'if file.name.endswith("l") else [dict(text=file.read())]; '
    commands = {
        **{
            f"persum-{name}": f"persum-{name} {{}}"
            for name in "read normalize split vectorize graph rank select stats study".split()
        },
        "persum-group --stories": "persum-group --stories {}",
        "persum-fit": "persum-fit {} 2>/dev/null",
        **{f"persum-summarize --{name}": f"persum-summarize --{name} {{}}" for name in METHODS},
        **{
            f"persum-summarize {flags}": f"persum-summarize {flags} {{}}"
            for flags in ("--words 100", "--pagerank --lsa", "--format html")
        },
        "six stages in a pipe": SIX_STAGES.format("{}", ""),
        "persum-rank, then persum-report": "persum-rank {} | persum-report",
        "Python: summarize": python + records + """[p.summarize(one["text"]) for one in records]' {}""",
        "Python: summarize_records": python + records + "list(p.summarize_records(records))' {}",
    }
    rows = [
        [name, *(cost(command.format(path)).seconds for path in (article, corpus, group))]
        for name, command in commands.items()
    ]
    print(
        tabulate(rows, ["seconds", "one article", "8 MB", "a group of 1,000 sentences"], "pipe", floatfmt=".2f"), "\n"
    )
    single, pairs = CORPORA / "pasokh-single.jsonl", inputs.pairs(10_000)
    evaluation = {
        "persum-rouge, 10,000 pairs": f"persum-rouge {pairs}",
        **{
            f"the same, {metric}": f"persum-rouge {pairs} --metrics {metric}"
            for metric in ("rougeLsum", "rougeW", "rougeSU4")
        },
        "the same, rougeLsum by rouge-score-rs": f"{PEERS} rouge-score-rs {pairs} rougeLsum",
        "Python: rouge, a pair at a time": python
        + records
        + f"""[p.rouge(one["summary"], one["references"]) for one in records]' {pairs}""",
        "persum-pyramid, Pasokh Single": f"persum-pyramid {single}",
        "persum-sweep, then persum-stats --pairs": f"persum-sweep {single} | persum-stats --pairs",
        "persum-stats --ratings, the sample": f"persum-stats --ratings {SAMPLES}/ratings.csv",
        "persum-train, Pasokh Single": f"persum-train {single} 2>/dev/null",
    }
    print(
        tabulate(
            [[name, cost(command).seconds] for name, command in evaluation.items()],
            ["", "seconds"],
            "pipe",
            floatfmt=".2f",
        ),
        "\n",
    )
    return ()


PARTS = {part.__name__: part for part in (summarizing, pipes, normalizing, scoring, fitting, scaling, survey)}

if __name__ == "__main__":
    if strangers := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"unknown part {strangers.pop()}; choose from {', '.join(PARTS)}")
    inputs.FOLDER.mkdir(parents=True, exist_ok=True)
    results = [(*row[:-1], "met" if row[-1] else "MISSED") for name in sys.argv[1:] or PARTS for row in PARTS[name]()]
    print(tabulate(results, ["work", "measured", "result", "target", ""], "pipe"))
