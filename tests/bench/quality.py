"""`make quality`: the default summarizer on text that it was not trained on, by independent yardsticks.

usage: python -m tests.bench.quality PEER_PYTHON TOPICS_FILE [SEED]
"""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from importlib import import_module
from pathlib import Path

from tabulate import tabulate

from persum_tools import read, summarize_records
from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document
from persum_tools.experiments.examples import prepare
from persum_tools.experiments.training import train
from persum_tools.experiments.validation import ValidationOptions, held_out
from persum_tools.ranking.learned.ranker import Ranker
from tests.support import CORPORA, read_jsonl

sys.path.append(str(CORPORA.parent / "tools"))
score_facts = import_module("score_facts").score
score_rouge = import_module("score_summaries").score
count_defects = import_module("count_defects").shares

FACTS = CORPORA / "facts.jsonl"
# By the budget in words, the wanted share of main facts and of all facts.
FACT_TARGETS = {60: (80, 49), 120: (91, 72)}
REPORT_ARTICLES = 12


class Bench:
    """The labelled articles, and rankers trained on parts of them."""

    def __init__(self, peer_python, folder, seed):
        self.peer_python, self.folder, self.options = peer_python, folder, ValidationOptions(seed=seed)
        self.articles = read_jsonl(FACTS)
        self.prepared = prepare([to_document(article, Origin(source_of(article))) for article in self.articles])
        self.sources = sorted({source_of(article) for article in self.articles})
        self.without = {
            source: train([record for record in self.prepared if record.corpus != source]) for source in self.sources
        }

    def saved(self, ranker):
        with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".weights", delete=False) as file:
            file.write(ranker.to_bytes())
        return file.name

    def sumy(self, path, words):
        command = [self.peer_python, Path(__file__).with_name("peer_sumy.py"), path, str(words)]
        return list(map(json.loads, subprocess.run(command, capture_output=True, check=True).stdout.splitlines()))


def source_of(article):
    """Pasokh's two parts share their outlets, so they are one source."""
    return article["corpus"].split("-")[0]


def untitled(record):
    sources = {"sources": [source | {"title": None} for source in record["sources"]]} if "sources" in record else {}
    return record | {"title": None} | sources


def summaries(records, words, **options):
    """With the labels out of sight."""
    hidden = [record | {"references": None, "abstracts": None, "facts": None} for record in records]
    return list(summarize_records(hidden, words=words, **options))


def best_lead(records, words):
    """Lead can skip a sentence that does not fit, stop at it, or cut it off. It reads no title."""
    skipped, stopped, cut = summaries(records, words, method="lead"), [], []
    for record in skipped:
        texts = [sentence["text"] for sentence in sorted(record["sentences"], key=lambda sentence: sentence["rank"])]
        count = sum(len(" ".join(texts[:end]).split()) <= words for end in range(1, min(len(texts), words) + 1))
        stopped.append({"id": record["id"], "summary": "\n".join(texts[: max(1, count)])})
        cut.append({"id": record["id"], "summary": "\n".join(texts)})
    return max(score_rouge(reading, records, words)[1] for reading in (skipped, stopped, cut))


def verdict(figures, targets):
    return (
        "met" if all(round(figure, 1) >= target for figure, target in zip(figures, targets, strict=True)) else "MISSED"
    )


def fact_summaries(bench):
    """By budget and then by system, a summary of every labelled article."""
    made = {words: defaultdict(list) for words in FACT_TARGETS}
    for ranker, unseen in held_out(bench.prepared, bench.options):
        weights, ids = bench.saved(ranker), {record.document.id for record in unseen}
        articles = [article for article in bench.articles if article["id"] in ids]
        for words, systems in made.items():
            systems["default"] += summaries(articles, words, weights=weights)
            systems["no titles"] += summaries(map(untitled, articles), words, weights=weights)
    for source, ranker in bench.without.items():
        articles = [article for article in bench.articles if source_of(article) == source]
        for words, systems in made.items():
            systems["source left out"] += summaries(articles, words, weights=bench.saved(ranker))
    for words, systems in made.items():
        systems["first words"] = [{"id": article["id"], "summary": article["text"]} for article in bench.articles]
        systems["sumy"] = bench.sumy(FACTS, words)
    return made


def print_facts(bench):
    for words, systems in fact_summaries(bench).items():
        rows = []
        for source in ["all", *bench.sources]:
            articles = [article for article in bench.articles if source in ("all", source_of(article))]
            scores = [score_facts(made, articles, words) for made in systems.values()]
            rows.append([source, len(articles), *(f"{own['main']} / {own['score']}" for own in scores)])
        default, targets = score_facts(systems["default"], bench.articles, words), FACT_TARGETS[words]
        over = sum(len(record["summary"].split()) > words for record in systems["default"]) / len(bench.articles)
        print(f"Main fact / all facts at {words} words, %. The first two columns are cross-validated in five folds.\n")
        print(tabulate(rows, ["source", "articles", *systems], "pipe"), "\n")
        print(f"Wanted {targets[0]} / {targets[1]}: {verdict([default['main'], default['score']], targets)}.")
        print(f"A summary has {default['words']} words, and {over:.1%} exceed the budget.")
        print("Summaries with a defect, %:", count_defects(systems["default"]), "\n", flush=True)


def topic_summaries(bench, topics, words):
    """The expert on groups is cross-validated, and the one on facts has seen nothing of Pasokh."""
    titled, plain = [], []
    prepared = prepare([to_document(topic, Origin("topics")) for topic in topics])
    for ranker, unseen in held_out(prepared, bench.options):
        weights = bench.saved(Ranker({**bench.without["pasokh"].experts, **ranker.experts}))
        own = [topic for topic in topics if topic["id"] in {record.document.id for record in unseen}]
        titled += summaries(own, words, weights=weights)
        plain += summaries(map(untitled, own), words, weights=weights)
    return titled, plain


def print_rouge(bench, topics_file):
    rows, weights = [], bench.saved(bench.without["pasokh"])
    for name, path, words, target in [
        ("Pasokh's documents", CORPORA / "pasokh-single.jsonl", 130, 38),
        ("Pasokh's topics", Path(topics_file), 450, 33),
        ("theses", CORPORA / "theses.jsonl", 220, 15),
    ]:
        records = read_jsonl(path)
        if "sources" in records[0]:
            titled, plain = topic_summaries(bench, records, words)
        else:
            titled, plain = (summaries(own, words, weights=weights) for own in (records, map(untitled, records)))
        systems = [titled, plain, summaries(records, words, method="pagerank"), bench.sumy(path, words)]
        figures = [score_rouge(made, records, words)[1] for made in systems]
        rows.append([name, words, *figures, best_lead(records, words), target, verdict(figures[:1], [target])])
    header = ["corpus", "words", "default", "no titles", "PageRank", "sumy", "best lead", "wanted", ""]
    print("ROUGE-2 F against people's summaries. The constants for studies were chosen on these theses.\n")
    print(tabulate(rows, header, "pipe", floatfmt=".1f"), "\n")
    alone = score_rouge(summaries(topics := read_jsonl(Path(topics_file)), 450, weights=weights), topics, 450)[1]
    print(f"Pasokh's topics with nothing of Pasokh in training: {alone:.1f}")


def print_bound_reports(bench, words=450, target=24):
    """Articles under their headlines in Markdown, against their joined leads."""
    articles = [one for one in read_jsonl(CORPORA / "outlets.jsonl") if 250 <= len(one["text"].split()) <= 1500]
    references = []
    for start in range(0, len(articles) - REPORT_ARTICLES + 1, REPORT_ARTICLES):
        bound, path = articles[start : start + REPORT_ARTICLES], Path(bench.folder, f"report-{start}.md")
        parts = (f"## {article['title']}\n{article['text']}\n" for article in bound)
        path.write_text("".join(parts).replace("\n", "\n\n"), "utf-8")
        references.append({"id": str(path), "references": ["\n".join(one["references"][0] for one in bound)]})
    reports = [record for reference in references for record in read(reference["id"])]
    figure = score_rouge(summaries(reports, words, weights=bench.saved(bench.without["outlets"])), references, words)[1]
    print(f"Bound reports, their outlets left out: {figure:.1f}. Wanted {target}: {verdict([figure], [target])}.\n")


def main(peer_python, topics_file, seed=0):
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(peer_python, folder, int(seed))
        print_facts(bench)
        print_bound_reports(bench)
        print_rouge(bench, topics_file)


if __name__ == "__main__":
    main(*sys.argv[1:])
