"""Each mistake gets one line, with its cause and, after a semicolon, its remedy."""

import shlex
import shutil
import zipfile

import numpy as np
import pytest

from persum_tools.core import limits
from persum_tools.core.archive import pack
from tests.support import SAMPLES

PAIR = {"summary": "a b\nc d", "references": ["a b c d"]}
RATED = "judge,topic,system,rating,documents\n"
PICKED = {"id": 1, "judge": "a", "extracts": [[0]], "sentences": ["a"]}
SCORED = {"rouge": {"rouge1": {"p": 1, "r": 1, "f": 1}}}


def with_sentences(field, *values):
    return {"sentences": [{"text": "a", field: value} for value in values]}


WRONG_FLAGS = {
    "select --ratio 30": "such as 0.3",
    "select --words 0": "from 1",
    "select --format pdf": "jsonl, text, html, md",
    "select --pagerank --lead": "contradict",
    "select --strength --query a": "--learned or --pagerank",
    "select --query ?": "no words",
    "select --lead --explain": "--parsumist",
    "select --redundancy off --max-similarity 0.5": "give one",
    "select --keep-stopwords --stopwords article.txt": "give one",
    "select --strength --stopwords none.txt": "check the path",
    "select --strength --stopwords a.pdf": "not text",
    "select --strength --lsa --no-stem --model a.model": "fitted with",
    "select --jobs 2 --scheduler tcp://127.0.0.1:1": "give one",
    "summarize --summaries": "--stories",
    "group": "--by FIELD",
    "group --all --stories": "give one",
    "group --qrels article.txt": "article.txt:1",
    "rouge --stopwords article.txt": "--remove-stopwords",
    "rouge --lines": "--references",
    "rouge --lines --references none.txt": "check the path",
    "rouge --metrics ,": "rouge1",
    "rouge --metrics bleu": "rougeSU4",
    "sweep --methods best": "oracle",
    "sweep --budgets ,": "name a value",
    "sweep --lead --seed 1": "--methods",
    "sweep --system mine": "one system",
    "stats --pairs --baseline a": "give one",
    "stats --ratings --scale 7": "1-7",
    "stats --ratings ratings.csv --clusters old": "graph=a,b",
    "stats --ratings ratings.csv --clusters old=Z": "A, B, C",
    "report --metric rouge9": "no scores",
    "study --ratings --ratio 0.5": "leave it out",
    "train --folds 1": "--folds 0",
    "--completion": "requires an argument",
    "--completion csh": "bash, zsh, fish",
    "--man article.txt": "folder",
}
BAD_INPUT = [
    ("read", '{"text": "a"}\n[1]', "JSON object"),
    ("read", '[{"text": ', "--from text"),
    ("read", '{"text": "برف"}'.encode("cp1256"), "iconv"),
    ("read", "برف آمد و راه بسته شد".encode()[:-1], "UTF-8"),
    ("read", "<?xml version='1.0'?><a/>", "--from html"),
    ("read", "<rss><channel><item><title>a", "fetch it again"),
    ("read --from feed", "a", "--from"),
    ("read --from mhtml", "a", "as HTML"),
    ("read --from csv", "text,text\na,b", "rename"),
    ("read https://example.org/a", "", "curl"),
    ("read Pasokh", "", "no articles"),
    ("read -o none/a", "a", "another place"),
    ("read", {"settings": {"rank": 1}}, "settings must"),
    ("read", {"text": "a", "graph": {}}, "persum-graph"),
    ("read", {"sentences": ["a"], "selected": [1]}, "selected must"),
    ("read", {"references": [1]}, "list of strings"),
    ("read", {"text": "a", "sources": [{"start": 0, "end": 9}]}, "persum-group"),
    ("read", with_sentences("source", 1) | {"text": "a", "sources": [{"start": 0, "end": 1}]}, "persum-split"),
    *(
        ("rank --strength", {"sentences": ["a", "b"], "graph": {"edges": edges}}, "[from, to, weight]")
        for edges in ([[0, 1, 1], [0]], [[0, 1]], [[0, 2, 1]])
    ),
    ("rank --strength", with_sentences("terms", {"a": -1}), "0 or more"),
    ("rank --strength", with_sentences("vector", [1], [1, 2]), "same length"),
    ("rank --strength", with_sentences("vector", [[1]]), "flat list"),
    ("rank --strength", with_sentences("vector", ["a"]), "numbers"),
    ("rank --strength", with_sentences("vector", [1, [1]]), "numbers"),
    ("rank", {"text": "a", "settings": {"rank": {"method": "best"}}}, "settings.rank"),
    ("select --model article.txt", "a", "persum-fit"),
    ("rank --weights none", "a", "check the path"),
    ("rank --weights newer.weights", "a", "upgrade"),
    ("vectorize --lsa --model flat.model", "a", "--dimensions"),
    ("group --qrels a.qrels", "a", "belong together"),
    ("rouge --references a.pdf", PAIR, "damaged"),
    ("rouge article.txt --references news.jsonl", "", "--lines"),
    ("rouge --lines --references blank.txt", "a", "line 1 of blank.txt"),
    ("rouge", "a", "--format jsonl"),
    ("pyramid", "a", "`references`"),
    ("pyramid", {"text": "a", "extracts": [[0]], "ratio": 30}, "--ratio"),
    ("pyramid", [PICKED, PICKED | {"judge": "b", "sentences": ["b"]}], "one study page"),
    ("stats", {"summary": "a"}, "persum-rouge"),
    ("stats", {"rouge": {"rouge1": 1}}, "p, r and f"),
    ("stats", {"pyramid": {"ratio": 1}}, "persum-pyramid"),
    ("stats --pairs", [SCORED | {"id": "stdin", "system": name} for name in "aab"], "--system"),
    ("stats --ratings", RATED + ",t,s,1,1", "fill it in"),
    ("stats --ratings", "judge,topic,rating\nj,t,1", "no system column"),
    ("stats --ratings", RATED + "j,t,s,1,1\nk,t,s,1,2", "make them agree"),
    ("stats --ratings", RATED + "j,t,s,1,many", "a count"),
    ("report", {"table": "scores"}, "persum-stats"),
    ("study", [{"id": 1, "text": "a"}] * 2, "its own"),
    ("study --ratings", [{"id": 1, "summary": "a"}] * 2, "--system"),
    ("train", {"text": "a b\nc d", "references": ["a b"]}, "--folds 0"),
]
PAST_A_LIMIT = [
    ("SKIP_BIGRAMS", 1, "rouge --metrics rougeS", PAIR, "rougeSU4"),
    ("LINE_PAIRS", 1, "rouge --metrics rougeLsum", PAIR, "rougeL"),
    ("LINE_PAIR_CELLS", 1, "rouge --metrics rougeW", PAIR, "one sentence on a line"),
    ("RECORD_BYTES", 9, "read", '{"text": "a long line"}', "split it"),
    ("RECORD_BYTES", 9, "read", "a long plain text", "split it"),
    ("RECORD_BYTES", 9, "read --from lines", "a long line", "split it"),
    ("RECORD_BYTES", 999, "read packed.docx", "", "split it"),
]


@pytest.fixture(scope="module")
def folder(persum, tmp_path_factory):
    folder = shutil.copytree(SAMPLES, tmp_path_factory.mktemp("messages") / "samples")
    for name, content in {"a.pdf": "%PDF-1.4\n\0\1", "a.qrels": "1 0 x 1", "blank.txt": "\n"}.items():
        (folder / name).write_text(content)
    for name in ("Pasokh/Source/T1", "Pasokh/Summ"):
        (folder / name).mkdir(parents=True)
    for name, dimensions in (("a.model", 2), ("flat.model", 0)):
        persum("fit", folder / "news.jsonl", "--dimensions", dimensions, "-o", folder / name)
    shapes = {"mean": 1, "scale": 1, "linear": 1, "hidden": (1, 1), "bias": 1, "output": 1}
    arrays = {f"leads_{part}": np.ones(shape) for part, shape in shapes.items()}
    (folder / "newer.weights").write_bytes(pack("weights", {"experts": {"leads": ["new"]}}, arrays))
    with zipfile.ZipFile(folder / "packed.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", "a" * 9999)
    return folder


@pytest.fixture
def message(persum, folder, monkeypatch):
    monkeypatch.chdir(folder)

    def provoke(command, stdin, status):
        first = persum(*shlex.split(command), stdin=stdin, status=status).errors.splitlines()[0]
        assert first.startswith("persum")
        assert "; " in first
        return first

    return provoke


@pytest.mark.parametrize("command", WRONG_FLAGS)
def test_wrong_flags(message, command):
    assert WRONG_FLAGS[command] in message(command, "a", 2)


@pytest.mark.parametrize(("command", "stdin", "remedy"), BAD_INPUT)
def test_bad_input(message, command, stdin, remedy):
    assert remedy in message(command, stdin, 1)


@pytest.mark.parametrize(("limit", "size", "command", "stdin", "remedy"), PAST_A_LIMIT)
def test_past_a_limit(message, monkeypatch, limit, size, command, stdin, remedy):
    monkeypatch.setattr(limits, limit, size)
    assert remedy in message(command, stdin, 1)
