from math import log, sqrt

import numpy as np
import pytest

from persum_tools.core import limits
from persum_tools.graphs import similarity
from persum_tools.vectors import counts

SENTENCES = {"sentences": ["a a b", "a c", "b c d e", "z"]}


def edges(pipe, flags, record=SENTENCES):
    return {(left, right): weight for left, right, weight in pipe(record, f"graph {flags}").record["graph"]["edges"]}


def test_weightings(pipe):
    def terms(flags):
        return pipe("برف‌ها و برف کشور", f"vectorize {flags}").record["sentences"][0]["terms"]

    assert terms("--tf") == {"برف": 2, "کشور": 1}
    assert terms("--binary --keep-stopwords") == {"برف": 1, "و": 1, "کشور": 1}
    assert terms("--tf --no-stem") == {"برفها": 1, "برف": 1, "کشور": 1}
    assert terms("")["برف"] / 2 > terms("")["کشور"] > 0


def test_cosine(pipe):
    assert edges(pipe, "--tf") == pytest.approx({(0, 1): 2 / sqrt(10), (0, 2): 1 / sqrt(20), (1, 2): 1 / sqrt(8)})


def test_overlap(pipe):
    assert edges(pipe, "--overlap") == pytest.approx({(0, 1): 1 / log(4), (0, 2): 1 / log(8), (1, 2): 1 / log(8)})


def test_pruning(pipe):
    assert list(edges(pipe, "--tf --edge-threshold 0.4")) == [(0, 1)]
    assert list(edges(pipe, "--tf --neighbors 1")) == [(0, 1), (1, 2)]
    assert list(edges(pipe, "--neighbors 1", {"sentences": ["a"] * 4})) == [(0, 1), (0, 2), (0, 3)]


def test_own_vectors_with_negative_cosines(pipe):
    record = {"sentences": [{"text": "a", "vector": vector} for vector in ([1, 0], [3, 4], [-1, 0], [0, 0])]}
    assert edges(pipe, "", record) == pytest.approx({(0, 1): 0.6})


@pytest.mark.parametrize("flags", ["", "--neighbors 3", "--overlap"])
def test_large_documents_take_another_path_to_the_same_edges(pipe, monkeypatch, flags):
    words = np.random.default_rng(0).integers(60, size=(40, 6))
    record = {"sentences": [" ".join(f"w{word}" for word in row) for row in words]}
    small = edges(pipe, flags, record)
    monkeypatch.setattr(counts, "_DENSE_CELLS", 0)
    monkeypatch.setattr(similarity, "_BLOCK_CELLS", 300)
    assert edges(pipe, flags, record) == pytest.approx(small)


@pytest.mark.parametrize(("limit", "command"), [("EDGES", ["graph"]), ("PATH_WORK", ["rank", "--betweenness"])])
def test_limits_name_the_way_forward(persum, monkeypatch, limit, command):
    monkeypatch.setattr(limits, limit, 2)
    assert "--neighbors" in persum(*command, stdin=SENTENCES, status=1).errors
    persum("rank", "--pagerank", stdin=SENTENCES)
