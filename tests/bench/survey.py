"""The part of `make bench` that times every command, method and interface once. It has no targets."""

from tabulate import tabulate

from persum_tools.ranking.methods import METHODS
from tests.bench import inputs
from tests.bench.comparisons import SIX_STAGES, peer
from tests.bench.measuring import CALLS, cost
from tests.support import ARTICLE, CORPORA, SAMPLES


def survey():
    _print_table(["seconds", "one article", "8 MB", "a group of 1,000 sentences"], _summarizing())
    _print_table(["", "seconds"], _evaluating())
    return ()


def _print_table(headers, rows):
    print(tabulate(list(rows), headers, "pipe", floatfmt=".2f"), "\n", flush=True)


def _summarizing():
    """On text that the ranker was not trained on."""
    paths = ARTICLE, inputs.ever_new(8), inputs.group(1000)
    lines = [
        *(f"persum-{name}" for name in "read normalize split vectorize graph rank select stats fit".split()),
        "persum-group --stories",
        *(f"persum-summarize --{name}" for name in METHODS),
        *(f"persum-summarize {flags}" for flags in ("--words 100", "--pagerank --lsa", "--format html")),
    ]
    commands = {line: line + " {}" for line in lines} | {
        "persum-study": f"persum-study --key {inputs.FOLDER}/trial.key.jsonl {{}}",
        "six stages in a pipe": SIX_STAGES,
        "persum-rank, then persum-report": "persum-rank {} | persum-report",
        "Python: summarize": CALLS + " summarize {}",
        "Python: summarize_records": CALLS + " summarize_records {}",
    }
    for name, command in commands.items():
        yield [name, *(cost(command.format(path)).seconds for path in paths)]


def _evaluating():
    single, pairs = CORPORA / "pasokh-single.jsonl", inputs.pairs(10_000)
    commands = {
        "persum-rouge, 10,000 pairs": f"persum-rouge {pairs}",
        **{
            f"the same, {name}": f"persum-rouge {pairs} --metrics {name}"
            for name in ("rougeLsum", "rougeW", "rougeSU4")
        },
        "the same, rougeLsum by rouge-score-rs": peer("rouge-score-rs", pairs, "rougeLsum"),
        "persum-pyramid, Pasokh Single": f"persum-pyramid {single}",
        "persum-sweep, then persum-stats --pairs": f"persum-sweep {single} | persum-stats --pairs",
        "persum-stats --ratings, the sample": f"persum-stats --ratings {SAMPLES}/ratings.csv",
        "persum-train, Pasokh Single": f"persum-train {single}",
    }
    for name, command in commands.items():
        yield [name, cost(command).seconds]
