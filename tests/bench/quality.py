"""`make quality`: the default summarizer, cross-validated, beside lead, PageRank and sumy, by an independent scorer.

usage: python -m tests.bench.quality PEER_PYTHON TOPICS_FILE [SEED]
"""

import json
import runpy
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from tabulate import tabulate

from persum_tools import summarize_records
from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document
from persum_tools.experiments.examples import prepare
from persum_tools.experiments.validation import ValidationOptions, held_out
from tests.support import CORPORA, read_jsonl

TARGETS = {
    "pasokh-single": (130, 37.5),
    "pasokh-multi": (450, 32.0),
    "farsnews": (50, 18.5),
    "varzesh3": (50, 10.0),
    "namnak": (50, 12.0),
}
UNCUT = 10**9
score = runpy.run_path(str(CORPORA.parent / "tools" / "score_summaries.py"))["score"]


def untitled(record):
    sources = {"sources": [source | {"title": None} for source in record["sources"]]} if "sources" in record else {}
    return record | {"title": None} | sources


def summaries(records, words, **options):
    """Under each condition, with the references out of sight."""
    records = [record | {"references": None, "abstracts": None} for record in records]
    return {
        "titles": list(summarize_records(records, words=words, **options)),
        "no titles": list(summarize_records(map(untitled, records), words=words, **options)),
        "default budget": list(summarize_records(records, **options)),
    }


def lead_readings(ranked, words):
    """Lead can skip a sentence that does not fit, stop at it, or cut it off."""
    stopped, cut = [], []
    for record in ranked:
        texts = [sentence["text"] for sentence in sorted(record["sentences"], key=lambda sentence: sentence["rank"])]
        count = sum(len(" ".join(texts[:end]).split()) <= words for end in range(1, min(len(texts), words) + 1))
        stopped.append({"id": record["id"], "summary": "\n".join(texts[: max(1, count)])})
        cut.append({"id": record["id"], "summary": "\n".join(texts)})
    return ranked, stopped, cut


def cross_validated(corpora, seed):
    by_origin = {
        Origin(name, name).at(place): record
        for name, records in corpora.items()
        for place, record in enumerate(records)
    }
    prepared = prepare([to_document(record, origin) for origin, record in by_origin.items()])
    results = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder:
        for fold, (ranker, unseen) in enumerate(held_out(prepared, ValidationOptions(seed=seed))):
            (weights := Path(folder, f"{fold}.weights")).write_bytes(ranker.to_bytes())
            for name in corpora:
                records = [by_origin[record.document.origin] for record in unseen if record.corpus == name]
                for condition, made in summaries(records, TARGETS[name][0], weights=weights).items():
                    results[name][condition] += made
    return results


def main(peer_python, topics_file, seed=0):
    paths = {name: CORPORA / f"{name}.jsonl" for name in TARGETS} | {"pasokh-multi": Path(topics_file)}
    corpora = {name: read_jsonl(path) for name, path in paths.items()}
    abstracts = [*corpora["pasokh-single"], *read_jsonl(CORPORA / "pasokh-multi-references.jsonl")]
    abstracts = {record["id"]: record["abstracts"] for record in abstracts}
    learned = cross_validated(corpora, int(seed))
    headline, robustness = [], []
    for name, (words, target) in TARGETS.items():
        records = corpora[name]
        systems = [
            learned[name],
            summaries(records, words, method="lead"),
            summaries(records, words, method="pagerank"),
        ]
        peer = subprocess.run(
            [peer_python, Path(__file__).with_name("peer_sumy.py"), paths[name], str(words)],
            stdout=subprocess.PIPE,
            check=True,
        )
        default, _, pagerank = (score(system["titles"], records, words)[1] for system in systems)
        lead = max(score(reading, records, words)[1] for reading in lead_readings(systems[1]["titles"], words))
        sumy = score(map(json.loads, peer.stdout.splitlines()), records, words)[1]
        headline.append(
            [name, words, default, lead, pagerank, sumy, target, "met" if round(default, 1) >= target else "missed"]
        )
        trials = {"no titles": ("no titles", records, words), "default budget": ("default budget", records, UNCUT)}
        if name.startswith("pasokh"):
            trials["abstracts"] = (
                "titles",
                [{"id": own["id"], "references": abstracts[own["id"]]} for own in records],
                words,
            )
        for trial, (condition, references, cut) in trials.items():
            figures = [score(system[condition], references, cut)[1] for system in systems]
            robustness.append([name, trial, *figures, "met" if figures[0] >= max(figures) else "missed"])
    print("ROUGE-2 F; the default is cross-validated in five folds\n")
    print(
        tabulate(
            headline,
            ["corpus", "words", "default", "best lead", "PageRank", "sumy", "target", ""],
            "pipe",
            floatfmt=".1f",
        ),
        "\n",
    )
    print(tabulate(robustness, ["corpus", "condition", "default", "--lead", "PageRank", ""], "pipe", floatfmt=".1f"))


if __name__ == "__main__":
    main(*sys.argv[1:])
