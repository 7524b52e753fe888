import pytest

from persum_tools.core.errors import OptionError
from persum_tools.selection.budget import Budget, parse_budget
from persum_tools.vectors.corpus_model import load_model


def ranked(lengths, vectors=None):
    """Sentences of these lengths, best first."""
    sentences = [{"text": " ".join([f"w{place}"] * length), "score": -place} for place, length in enumerate(lengths)]
    for sentence, vector in zip(sentences, vectors or (), strict=False):
        sentence["vector"] = vector
    return {"sentences": sentences}


@pytest.mark.parametrize(
    ("ratio", "total", "kept"),
    [(0.3, 118, 36), (0.3, 110, 33), (0.28, 25, 7), (None, 10, 3), (None, 1, 1), (None, 99, 10)],
)
def test_ratio_rounds_up_exactly(ratio, total, kept):
    assert Budget(ratio=ratio).most_sentences(total) == kept


def test_budget_labels():
    assert [Budget.of(parse_budget(label)).label for label in ("7%", "130w", "10s")] == [
        "7%",
        "130 words",
        "10 sentences",
    ]
    with pytest.raises(OptionError, match="25%"):
        parse_budget("0.25")


@pytest.mark.parametrize(("words", "selected"), [(12, [0, 2]), (19, [0, 1]), (5, [2]), (2, [0])])
def test_words_are_exceeded_only_when_nothing_fits(pipe, words, selected):
    assert pipe(ranked([9, 10, 3]), f"select --words {words}").record["selected"] == selected


def test_max_skips_what_is_close_to_any_chosen_sentence(pipe):
    record = ranked([5] * 4, [[1, 0], [0, 1], [0.1, 1], [1, 1]])
    assert pipe(record, "select --sentences 3 --max-similarity 0.8").record["selected"] == [0, 1, 3]
    assert pipe(record, "select --sentences 3").record["selected"] == [0, 1, 2]


def test_parsumist_skips_by_length_and_by_minimum_cosine(pipe):
    low, _, high = map(int, load_model().quartiles)
    lengths = [high + 1, high, low, low - 1, low, low, low]
    vectors = [[0, 1], [1, 0], [1, 1], [0, 1], [0, 1], [1, 0], [1, 1]]
    # 2 is close to 1, the only one chosen. 5 repeats 1, but its minimum is its cosine with 4. 6 is close to all.
    chosen = pipe(ranked(lengths, vectors), "select --sentences 10 --redundancy parsumist --max-similarity 0.2")
    assert chosen.record["selected"] == [1, 4, 5]


def test_parsumist_takes_the_best_when_none_is_eligible(pipe):
    assert pipe(ranked([2, 3, 2]), "select --sentences 2 --redundancy parsumist").record["selected"] == [0]
