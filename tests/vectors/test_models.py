import io
import math

import numpy as np
import pytest
from scipy.sparse import random_array

from persum_tools.core.archive import pack
from persum_tools.vectors.corpus_model import load_model
from persum_tools.vectors.lsa import truncated_svd
from tests.support import ARTICLE, DATA, NEWS, read_jsonl

CORPUS = ["a a b\nc", "b c c d", "a d e\ne e f f f", "f b", "g"]
MATRIX = np.array(
    [[text.split().count(term) for text in CORPUS] for term in ["a", "b", "c", "d", "e", "f", "g"]], float
)


@pytest.fixture
def model(persum, tmp_path):
    persum("fit", "--dimensions", "3", "-o", tmp_path / "small.model", stdin=[{"text": text} for text in CORPUS])
    return tmp_path / "small.model"


def test_frequencies_and_quartiles(pipe, model):
    terms = pipe({"text": "b b a unseen"}, f"vectorize --model {model}").record["sentences"][0]["terms"]
    assert terms == pytest.approx({"b": 2 * math.log(6 / 3), "a": math.log(6 / 2), "unseen": math.log(6)}, abs=1e-3)
    assert load_model(str(model)).quartiles == tuple(np.percentile([3, 1, 4, 3, 5, 2, 1], (25, 50, 75)))


def test_folding_in_is_equation_4(pipe, model):
    left, values, _ = np.linalg.svd(MATRIX)
    expected = np.diag(1 / values[:3]) @ left[:, :3].T @ [2, 0, 1, 0, 0, 1, 0]
    vector = pipe({"text": "a c f a unseen"}, f"vectorize --lsa --model {model}").record["sentences"][0]["vector"]
    assert np.abs(vector) == pytest.approx(np.abs(expected), abs=1e-5)


def test_later_stages_follow_the_model_in_settings(pipe, model):
    record = {"sentences": ["a b c d e f g a b c d e f g a b c d e f g", "a b c"]}
    assert pipe(record, f"vectorize --model {model}", "select --first --redundancy parsumist").record["selected"] == [1]
    assert pipe(record, "vectorize", "select --first --redundancy parsumist").record["selected"] == [0]


def test_a_records_own_space(pipe):
    sentences = [text.replace("\n", " ") for text in CORPUS]
    vectors = [own["vector"] for own in pipe({"sentences": sentences}, "vectorize --lsa").record["sentences"]]
    assert np.abs(vectors) == pytest.approx(np.abs(np.linalg.svd(MATRIX)[2][:3].T), abs=1e-9)


def test_randomized_singular_values_are_within_one_percent():
    matrix = (
        random_array((900, 500), density=0.03, rng=0, dtype=np.float32)
        * (1 / np.arange(1, 901, dtype=np.float32) ** 0.5)[:, None]
    )
    assert truncated_svd(matrix.tocsr(), 40)[1] == pytest.approx(np.linalg.svd(matrix.toarray())[1][:40], rel=0.01)


def test_dimensions_are_lowered_to_the_rank_with_a_note(persum):
    assert "the space has 2" in persum("fit", stdin=[{"text": "a b"}, {"text": "c"}] * 200).errors


def test_damaged_and_foreign_files(persum, model, tmp_path):
    whole, pickled = model.read_bytes(), io.BytesIO()
    np.savez(pickled, header=np.array([{}], object))
    middle = len(whole) // 2
    files = [
        b"",
        b"text",
        whole[:-30],
        whole[:middle] + bytes(99) + whole[middle + 99 :],
        pickled.getvalue(),
        pack("model", {}, {}),
    ]
    for content in files:
        model.write_bytes(content)
        assert "damaged, or is not a PerSum model" in persum("vectorize", ARTICLE, "--model", model, status=1).errors
    model.write_bytes(pack("model", {"version": 99}, {}))
    assert "upgrade PerSum" in persum("vectorize", ARTICLE, "--model", model, status=1).errors
    assert "not a weights file" in persum("rank", ARTICLE, "--weights", DATA / "0.1.0.model", status=1).errors


def test_files_of_the_first_release_open(persum):
    stored = persum("read", DATA / "0.1.0.jsonl").record
    assert stored == read_jsonl(DATA / "0.1.0.jsonl")[0]
    flags = ["--format", "jsonl", "--model", DATA / "0.1.0.model", "--lsa", "--strength"]
    assert persum("summarize", ARTICLE, *flags).record["selected"] == stored["selected"]
    assert persum("select", NEWS, "--weights", DATA / "0.1.0.weights", "--sentences", "1").records[0]["selected"] == [0]
