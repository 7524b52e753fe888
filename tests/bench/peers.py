"""The other peers, each as a user would run it on JSONL. Runs in a benchmark environment.

usage: peers.py rouge-score|rouge-score-rs FILE METRICS, or peers.py lsa|hazm FILE
"""

import json
import re
import sys
import time


class Tokenizer:
    tokenize = staticmethod(re.compile(r"\w+").findall)


def rouge(package, records, metrics):
    if package == "rouge-score":
        from rouge_score.rouge_scorer import RougeScorer

        scorer = RougeScorer(metrics.split(","), tokenizer=Tokenizer())
    else:
        from rouge_score_rs import RougeScorer, tokenizers

        scorer = RougeScorer(metrics.split(","), tokenizer=tokenizers.UnicodeTokenizer())
    for record in records:
        scores = scorer.score_multi(record["references"], record["summary"])
        record["rouge"] = {metric: dict(zip("prf", score, strict=True)) for metric, score in scores.items()}
        print(json.dumps(record, ensure_ascii=False))


def lsa(_, records):
    import rishe
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import CountVectorizer

    counts = CountVectorizer(analyzer=rishe.word_tokenize, dtype=float).fit_transform(
        record["text"] for record in records
    )
    print(TruncatedSVD(200, algorithm="arpack", random_state=0).fit(counts).singular_values_[0])


def hazm(_, records):
    from hazm import Normalizer

    normalize, started = Normalizer().normalize, time.perf_counter()
    for record in records:
        print(
            json.dumps(
                record | {"title": normalize(record["title"]), "text": normalize(record["text"])}, ensure_ascii=False
            )
        )
    print(time.perf_counter() - started)


if __name__ == "__main__":
    name, path, *rest = sys.argv[1:]
    with open(path, encoding="utf-8") as file:
        {"lsa": lsa, "hazm": hazm}.get(name, rouge)(name, map(json.loads, file), *rest)
