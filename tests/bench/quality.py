"""`make quality`: the default summarizer, cross-validated, beside lead, PageRank and sumy, by independent yardsticks.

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
from tests.support import CORPORA, read_jsonl

sys.path.append(str(CORPORA.parent / "tools"))
score, count_defects = import_module("score_summaries").score, import_module("count_defects").shares

TARGETS = {
    "farsnews": (50, 23.0),
    "outlets": (50, 31.0),
    "varzesh3": (50, 11.3),
    "namnak": (50, 12.6),
    "pasokh-single": (130, 38.0),
    "pasokh-multi": (450, 33.2),
}
DEFECT_WORDS = {"farsnews": 80, "outlets": 80, "pasokh-multi": 120}
REPORT_WORDS, REPORT_ARTICLES, REPORT_TARGET = 450, 12, 24.0


def untitled(record):
    sources = {"sources": [source | {"title": None} for source in record["sources"]]} if "sources" in record else {}
    return record | {"title": None} | sources


def summaries(records, words, **options):
    """With the references out of sight."""
    hidden = [record | {"references": None, "abstracts": None} for record in records]
    return list(summarize_records(hidden, words=words, **options))


def best_lead(records, words):
    """Lead can skip a sentence that does not fit, stop at it, or cut it off. It reads no title."""
    skipped, stopped, cut = summaries(records, words, method="lead"), [], []
    for record in skipped:
        texts = [sentence["text"] for sentence in sorted(record["sentences"], key=lambda sentence: sentence["rank"])]
        count = sum(len(" ".join(texts[:end]).split()) <= words for end in range(1, min(len(texts), words) + 1))
        stopped.append({"id": record["id"], "summary": "\n".join(texts[: max(1, count)])})
        cut.append({"id": record["id"], "summary": "\n".join(texts)})
    return max(score(reading, records, words)[1] for reading in (skipped, stopped, cut))


def saved(ranker, folder):
    with tempfile.NamedTemporaryFile(dir=folder, suffix=".weights", delete=False) as file:
        file.write(ranker.to_bytes())
    return file.name


def cross_validated(corpora, prepared, seed, folder):
    """Each corpus's summaries by condition."""
    results = defaultdict(lambda: defaultdict(list))
    for ranker, unseen in held_out(prepared, ValidationOptions(seed=seed)):
        weights = saved(ranker, folder)
        for name, (words, _) in TARGETS.items():
            ids = {record.document.id for record in unseen if record.corpus == name}
            records = [record for record in corpora[name] if record["id"] in ids]
            results[name]["titles"] += summaries(records, words, weights=weights)
            results[name]["no titles"] += summaries(map(untitled, records), words, weights=weights)
            if name in DEFECT_WORDS:
                results[name]["defects"] += summaries(records, DEFECT_WORDS[name], weights=weights)
    return results


def weights_without(name, prepared, folder):
    """Pasokh's two parts share their outlets, so they are left out together."""
    kept = [record for record in prepared if record.corpus.split("-")[0] != name.split("-")[0]]
    return saved(train(kept), folder)


def bound_reports(articles, weights, folder):
    """Articles under their headlines in Markdown, against their joined leads."""
    articles = [article for article in articles if 250 <= len(article["text"].split()) <= 1500]
    references = []
    for start in range(0, len(articles) - REPORT_ARTICLES + 1, REPORT_ARTICLES):
        bound, path = articles[start : start + REPORT_ARTICLES], Path(folder, f"report-{start}.md")
        parts = (f"## {article['title']}\n{article['text']}\n" for article in bound)
        path.write_text("".join(parts).replace("\n", "\n\n"), "utf-8")
        references.append({"id": str(path), "references": ["\n".join(one["references"][0] for one in bound)]})
    reports = [record for reference in references for record in read(reference["id"])]
    return score(summaries(reports, REPORT_WORDS, weights=weights), references, REPORT_WORDS)[1]


def verdict(figure, target):
    return "met" if round(figure, 1) >= target else "missed"


def main(peer_python, topics_file, seed=0):
    paths = {name: CORPORA / f"{name}.jsonl" for name in TARGETS} | {"pasokh-multi": Path(topics_file)}
    corpora = {name: read_jsonl(path) for name, path in paths.items()}
    prepared = prepare([to_document(record, Origin(name)) for name, own in corpora.items() for record in own])
    with tempfile.TemporaryDirectory() as folder:
        learned, rows = cross_validated(corpora, prepared, int(seed), folder), []
        left_out = {name: weights_without(name, prepared, folder) for name in TARGETS}
        for name, (words, target) in TARGETS.items():
            records = corpora[name]
            peer = [peer_python, Path(__file__).with_name("peer_sumy.py"), paths[name], str(words)]
            sumy = map(json.loads, subprocess.run(peer, capture_output=True, check=True).stdout.splitlines())
            systems = (
                *(
                    learned[name]["titles"],
                    learned[name]["no titles"],
                    summaries(records, words, weights=left_out[name]),
                ),
                *(summaries(records, words, method="pagerank"), sumy),
            )
            default, no_titles, unseen, pagerank, peers = (score(made, records, words)[1] for made in systems)
            figures = [default, no_titles, unseen, best_lead(records, words), pagerank, peers]
            rows.append([name, words, *figures, target, verdict(default, target)])
        reports = bound_reports(corpora["outlets"], left_out["outlets"], folder)
    header = [
        "corpus",
        "words",
        "default",
        "no titles",
        "corpus left out",
        "best lead",
        "PageRank",
        "sumy",
        "target",
        "",
    ]
    print("ROUGE-2 F; the first two figures are cross-validated in five folds\n")
    print(tabulate(rows, header, "pipe", floatfmt=".1f"), "\n")
    print(
        f"Bound reports, outlets left out: {reports:.1f}; target {REPORT_TARGET}, {verdict(reports, REPORT_TARGET)}\n"
    )
    defects = [
        {"corpus": name, "words": words, **count_defects(learned[name]["defects"])}
        for name, words in DEFECT_WORDS.items()
    ]
    print("Summaries with a defect, %\n\n" + tabulate(defects, "keys", "pipe", floatfmt=".1f"))


if __name__ == "__main__":
    main(*sys.argv[1:])
