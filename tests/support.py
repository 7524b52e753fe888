"""What tests share besides fixtures."""

import json
import os
import sys
import time
from pathlib import Path

import pytest

from persum_tools.core.document import Document, Sentences
from persum_tools.pipeline.preparing import split
from persum_tools.ranking.batch import Batch

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
SAMPLES = ROOT / "samples"
ARTICLE = SAMPLES / "article.txt"
NEWS = SAMPLES / "news.jsonl"
CORPORA = Path(os.environ.get("CORPORA", ROOT.parent / "shared" / "data"))
ARTICLE_SETS = ("farsnews", "varzesh3", "namnak", "pasokh-single", "pasokh-multi", "wikipedia")
BIN = Path(sys.executable).parent
ENVIRONMENT = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "PERSUM_DEBUG": ""}

needs_corpora = pytest.mark.skipif(not CORPORA.is_dir(), reason=f"the corpora are not at {CORPORA}; set CORPORA")


def read_jsonl(path):
    return [json.loads(line) for line in Path(path).read_bytes().split(b"\n") if line]


def to_jsonl(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def batch_of(*texts, title=None):
    """Each text is a string to split, or a list of sentences."""
    documents = [
        Document(number, title, text if isinstance(text, str) else "\n".join(text)) for number, text in enumerate(texts)
    ]
    for document, text in zip(documents, texts, strict=True):
        if isinstance(text, str):
            split([document])
        else:
            document.sentences = Sentences(list(text))
    return Batch(documents)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def wait_for_study(browser):
    """A study page fills itself in just after it loads."""
    wait_until(lambda: not browser.find_elements("css selector", "#status:empty"))
