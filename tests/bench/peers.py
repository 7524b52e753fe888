"""The peers but sumy, each by its fastest way from a file to JSONL. Each runs in an environment of its own.

usage: peers.py rouge-score|rouge-score-rs FILE METRICS, or peers.py sacrebleu|scikit-learn|hazm|pypdfium2 FILE
"""

import re
import sys
import time
from types import SimpleNamespace

import orjson  # as PerSum does, so that no lead comes from JSON


def read(path):
    with open(path, "rb") as file:
        yield from map(orjson.loads, file)


def write(record):
    sys.stdout.buffer.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))


def write_rouge(record, scores):
    write(record | {"rouge": {metric: {"p": p, "r": r, "f": f} for metric, (p, r, f) in scores.items()}})


def rouge_score(path, metrics):
    from rouge_score.rouge_scorer import RougeScorer

    scorer = RougeScorer(metrics.split(","), tokenizer=SimpleNamespace(tokenize=re.compile(r"\w+").findall))
    for record in read(path):
        write_rouge(record, scorer.score_multi(record["references"], record["summary"]))


def rouge_score_rs(path, metrics):
    from rouge_score_rs import RougeScorer, tokenizers

    scorer = RougeScorer(metrics.split(","), tokenizer=tokenizers.UnicodeTokenizer())
    for record in read(path):
        write_rouge(record, scorer.score_multi(record["references"], record["summary"]))


def sacrebleu(path):
    from sacrebleu.metrics import CHRF

    scorer = CHRF()
    for record in read(path):
        write(record | {"chrf": scorer.sentence_score(record["summary"], record["references"]).score})


def scikit_learn(path):
    import rishe
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import CountVectorizer

    texts = (record["text"] for record in read(path))
    counts = CountVectorizer(analyzer=rishe.word_tokenize, dtype=float).fit_transform(texts)
    print(TruncatedSVD(200, algorithm="arpack", random_state=0).fit(counts).singular_values_[0])


def hazm(path):
    """The last line is the seconds that it took after starting."""
    from hazm import Normalizer

    normalize, started = Normalizer().normalize, time.perf_counter()
    for record in read(path):
        write(record | {"title": normalize(record["title"]), "text": normalize(record["text"])})
    write(time.perf_counter() - started)


def pypdfium2(path):
    from pypdfium2 import PdfDocument

    write({"text": "\n".join(page.get_textpage().get_text_range() for page in PdfDocument(path))})


PEERS = {
    peer.__name__.replace("_", "-"): peer
    for peer in (rouge_score, rouge_score_rs, sacrebleu, scikit_learn, hazm, pypdfium2)
}

if __name__ == "__main__":
    PEERS[sys.argv[1]](*sys.argv[2:])
