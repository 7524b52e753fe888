"""The parts of `make bench` that set PerSum beside a peer. Each peer has an environment of its own."""

import sys

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds

from persum_tools.vectors.corpus_model import load_model
from tests.bench import inputs
from tests.bench.measuring import CALLS, OUTPUT, Command, at_most, faster, in_turns, slower
from tests.support import CORPORA, ROOT, batch_of, read_jsonl

SIX_STAGES = "persum-normalize {} | persum-split | persum-vectorize | persum-graph | persum-rank | persum-select"
_SUMY = f"{ROOT}/.venv-sumy/bin/python {ROOT}/tests/bench/peer_sumy.py"
_ROUGE = "rouge1,rouge2,rougeL"


def peer(name, *arguments):
    return f"{ROOT}/.venv-{name}/bin/python {ROOT}/tests/bench/peers.py {name} {' '.join(map(str, arguments))}"


def _of_last_release(line):
    """The same command line, run by release 0.2.0."""
    folder = ROOT / ".venv-0.2.0" / "bin"
    return f"PATH={folder}:$PATH; {line.replace(sys.executable, str(folder / 'python'))}"


def headline():
    """Each row is set beside release 0.2.0, and then beside its peer."""
    news, article, pairs = inputs.news(), inputs.one_article(), inputs.pairs(10_000)
    (sumy,) = in_turns(f"{_SUMY} {news} 100", seconds=20)
    (sumy_cold,) = in_turns(f"{_SUMY} {article} 100")
    (sumy_topics,) = in_turns(f"{_SUMY} {inputs.TOPICS} 450")
    (rust,) = in_turns(peer("rouge-score-rs", pairs, _ROUGE))
    python = f"""{CALLS} summarize {news} '{{"words": 100}}'"""
    for work, line, target, peers_time, peers_target in [
        ("8 MB of news, default", f"persum-summarize --words 100 {news}", 1.6, sumy, 10),
        ("the same from Python, one call a document", python, 1.6, sumy, 2),
        ("the same, six stages in a pipe", SIX_STAGES.format(news) + " --words 100", 1.3, sumy, 2),
        ("the same, `--pagerank`", f"persum-summarize --words 100 --pagerank {news}", 1, sumy, 20),
        ("Pasokh's topics, 450 words", f"persum-summarize --words 450 {inputs.TOPICS}", 1, sumy_topics, 40),
        ("ROUGE-1, 2, L of 10,000 pairs", f"persum-rouge --metrics {_ROUGE} {pairs}", 1, rust, 2),
        ("one text file, cold", f"persum-summarize --words 100 {article}", 1, sumy_cold, 2),
    ]:
        ours, before = in_turns(line, _of_last_release(line), seconds=18)
        yield faster(f"{work} / release 0.2.0", ours, before, target)
        yield faster(f"the same / {'rouge-score-rs' if peers_time is rust else 'sumy'}", ours, peers_time, peers_target)


def summarizing():
    """At the default budget."""
    articles, news = inputs.articles(), inputs.news()
    default, sumy, pagerank = in_turns(
        f"persum-summarize {articles}", f"{_SUMY} {articles}", f"persum-summarize --pagerank {articles}"
    )
    yield faster("every article, 14 MB: default / sumy", default, sumy, 6)
    yield faster("the same, `--pagerank`", pagerank, sumy, 10)
    times = in_turns(Command(f"persum-split {news} | persum-rank --pagerank", cores=2), f"{_SUMY} {news}")
    yield faster("8 MB, split and rank `--pagerank`, two cores / sumy", *times, 6)


def reading():
    ours, whole = in_turns(f"persum-normalize {inputs.news()}", peer("hazm", inputs.news()), seconds=10)
    after_start = float(OUTPUT.read_bytes().split()[-1])
    yield faster("8 MB, persum-normalize / hazm", ours, whole, 10)
    yield faster("the same, without hazm's start-up", ours, after_start, 10)
    times = in_turns(f"persum-read {inputs.BOOK_PDF}", peer("pypdfium2", inputs.BOOK_PDF))
    yield slower("a book as PDF: time of persum-read / of pypdfium2's extraction alone", *times, 5)


def scoring():
    pairs = inputs.pairs(10_000)
    times = in_turns(f"persum-rouge --metrics {_ROUGE} {pairs}", peer("rouge-score", pairs, _ROUGE))
    yield faster("ROUGE-1, 2, L of 10,000 pairs / rouge-score", *times, 15)
    times = in_turns(f"persum-rouge --metrics chrf {pairs}", peer("sacrebleu", pairs))
    yield faster("chrF of 10,000 pairs / sacrebleu", *times, 2)
    times = in_turns(f"{CALLS} rouge {pairs}", _of_last_release(f"{CALLS} rouge {pairs}"))
    yield faster("Python's `rouge`, one call a pair / release 0.2.0", *times, 1)
    times = in_turns(
        f"persum-sweep {CORPORA}/pasokh/Single",
        peer("rouge-score-rs", inputs.sweep_summaries(), "rouge1,rouge2,rouge3"),
    )
    yield faster("sweep of Pasokh Single / rouge-score-rs, only scoring", *times, 2)


def fitting():
    times = in_turns(f"persum-fit {inputs.articles()} -o {inputs.model()}", peer("scikit-learn", inputs.articles()))
    yield faster("persum-fit, k = 200 / scikit-learn", *times, 2)
    yield at_most("its singular values against ARPACK's", "the worst of 200", 100 * _singular_value_error(), 1, "%")


def _singular_value_error():
    batch = batch_of(*(record["text"] for record in read_jsonl(inputs.articles())))
    matrix = csr_array((np.ones(len(batch.terms.ids)), (batch.terms.ids, batch.owners[batch.terms.owners])))
    exact = svds(matrix, 200, return_singular_vectors=False, rng=0)[::-1]
    return np.abs(load_model(str(inputs.model())).space.singular_values / exact - 1).max()
