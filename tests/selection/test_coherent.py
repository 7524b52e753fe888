import numpy as np
import pytest

from persum_tools import summarize
from tests.support import DATA, NEWS, read_jsonl

RECORDS = read_jsonl(NEWS)
BUDGETS = ["--sentences 3", "--ratio 1", "--words 60", "--words 5000"]


def learned(texts, scores):
    ranks = (np.argsort(np.argsort(-np.array(scores), kind="stable")) + 1).tolist()
    sentences = [
        dict(zip(("text", "score", "rank"), own, strict=True)) for own in zip(texts, scores, ranks, strict=True)
    ]
    return {"sentences": sentences, "settings": {"rank": {"method": "learned"}}}


def words(letter, count):
    return " ".join(f"{letter}{number}" for number in range(count)) + "."


@pytest.mark.parametrize("budget", ["--sentences 2", "--words 18"])
def test_the_same_words_in_another_order_are_a_repeat(pipe, budget):
    texts = [words("a", 9), " ".join(words("a", 9)[:-1].split()[::-1]) + ".", words("b", 9)]
    assert pipe(learned(texts, [1, 0.99, 0.9]), f"select {budget}").record["selected"] == [0, 2]


@pytest.mark.parametrize("budget", BUDGETS)
def test_nothing_is_said_twice(pipe, budget):
    copies = [RECORDS[3], RECORDS[3] | {"text": "خبرگزاري فارس: " + RECORDS[3]["text"].replace("ی", "ي")}, RECORDS[3]]
    lines = pipe(copies, f"summarize --all {budget}").text.replace("ي", "ی").replace("خبرگزاری فارس: ", "").splitlines()
    assert len(set(lines)) == len(lines) > 1


def test_redundancy_can_be_turned_off(pipe):
    assert pipe(learned([words("a", 9)] * 2, [1, 1]), "select --ratio 1 --redundancy off").record["selected"] == [0, 1]


def test_a_sentence_contained_in_the_summary_is_a_repeat(pipe):
    record = learned([words("a", 40), words("a", 8), words("b", 8)], [1, 0.9, 0.5])
    assert pipe(record, "select --sentences 2").record["selected"] == [0, 2]


@pytest.mark.parametrize(
    ("budget", "selected"),
    [
        ("--sentences 1", [0]),
        ("--sentences 2", [0, 1]),
        ("--sentences 3", [0, 1, 2]),
        ("--words 30", [0, 1, 2]),
        ("--words 10", [0]),
    ],
)
@pytest.mark.parametrize("opening", ["وي c", "اين مسئول"])
def test_a_pronoun_comes_only_with_its_antecedent(pipe, budget, selected, opening):
    record = learned([words("a", 10), words("b", 10), f"{opening} {words('c', 8)}", words("d", 10)], [0.5, 0.4, 1, 0.3])
    assert pipe(record, f"select {budget}").record["selected"] == selected


def test_a_word_budget_takes_the_best_set_and_no_padding(pipe):
    texts = [words("a", 10), words("b", 30), words("c", 20), words("d", 20), words("e", 4)]
    assert pipe(learned(texts, [1, 0.99, 0.98, 0.98, 0.01]), "select --words 50").record["selected"][0] == 0
    assert pipe(learned(texts, [1, 0.01, 0.01, 0.01, 0.01]), "select --words 50").record["selected"] == [0]
    assert pipe(learned(texts, [1, 0.01, 0.01, 0.01, 0.01]), "select --words 200").record["selected"] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("case", read_jsonl(DATA / "shortening.jsonl"), ids=lambda case: case["why"])
def test_meaning_is_kept_at_every_budget(case):
    budgets = [{"words": words} for words in range(1, 45)] + [{"sentences": count} for count in (1, 2, 3)]
    for summary in {summarize(case["text"], **budget) for budget in budgets}:
        assert summary
        assert [word for word in case["never"] if word in summary] == []
        assert [needed for word, needed in case["needs"] if word in summary and needed not in summary] == []
