"""The measures that give one number, each against sacrebleu or a plain version."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import CHRF

from persum_tools import rouge_records
from persum_tools.evaluation.metrics.table import describe
from tests.support import NEWS, read_jsonl

TEXTS = st.text("ابپ یيAa۱.\u200c\n\xa0😀", max_size=30) | st.text(max_size=12)
PAIRS = st.fixed_dictionaries(
    {"summary": TEXTS, "references": st.lists(TEXTS.filter(str.strip), min_size=1, max_size=3)}
)


def measured(records, metrics, **options):
    return [record["metrics"] for record in rouge_records(records, metrics=metrics, **options)]


def assert_chrf_is_sacrebleus(records):
    theirs = [CHRF().sentence_score(record["summary"], record["references"]).score / 100 for record in records]
    assert [own["chrf"] for own in measured(records, "chrF")] == pytest.approx(theirs, abs=1e-12)


@given(st.lists(PAIRS, min_size=1, max_size=4))
def test_chrf_is_sacrebleus(records):
    assert_chrf_is_sacrebleus(records)


def test_chrf_of_news_and_of_a_large_alphabet():
    assert_chrf_is_sacrebleus([record | {"summary": record["text"]} for record in read_jsonl(NEWS)])
    ideographs = "".join(map(chr, range(0x4E00, 0x7000)))
    assert_chrf_is_sacrebleus([{"summary": ideographs[:7000], "references": [ideographs[3000:]]}])


def grams(words, size):
    return list(zip(*(words[offset:] for offset in range(size)), strict=False))


def plainly(summary, source):
    fragments, start = [], 0
    while start < len(summary):
        length = 0
        while start + length < len(summary) and tuple(summary[start : start + length + 1]) in grams(source, length + 1):
            length += 1
        fragments.append(length)
        start += length or 1
    ratios = {
        f"novel{size}": (len(set(grams(summary, size)) - set(grams(source, size))), len(set(grams(summary, size))))
        for size in (1, 2, 5)
    }
    ratios |= {
        "coverage": (sum(fragments), len(summary)),
        "density": (sum(length**2 for length in fragments), len(summary)),
        "compression": (len(source), len(summary)),
        "repetition": (len(grams(summary, 3)) - len(set(grams(summary, 3))), len(grams(summary, 3))),
    }
    return {name: part / whole if whole else None for name, (part, whole) in ratios.items()}


@pytest.mark.parametrize("vocabulary", [2, 4, 30])
def test_copying_equals_a_plain_version(vocabulary):
    chance = random.Random(vocabulary)

    def words(least, most):
        return [f"w{chance.randrange(vocabulary)}" for _ in range(chance.randint(least, most))]

    pairs = [(words(0, 20), words(1, 50)) for _ in range(300)]
    expected = [plainly(*pair) for pair in pairs]
    records = [{"summary": " ".join(summary), "text": " ".join(source)} for summary, source in pairs]
    assert measured(records, list(expected[0])) == expected


def test_fragments_by_hand():
    record = {"text": "a b c d e f g h i j", "summary": "a b c x e f"}
    assert measured([record], "coverage,density,compression,novel2") == [
        {"coverage": 5 / 6, "density": (9 + 4) / 6, "compression": 10 / 6, "novel2": 2 / 5}
    ]


def test_a_source_without_words():
    assert measured([{"text": "…", "summary": "a b"}], "novel1,density") == [{"novel1": 1, "density": 0}]


@pytest.mark.parametrize(
    ("summary", "share"),
    [
        ("دوازده نفر و 2,500,000 تومان", 0),
        ("۱۳ نفر و ۲.۵ میلیون تومان", 0.5),
        ("۲ میلیون تومان", 1),
        ("یک نفر جریمه شد", None),
    ],
)
def test_unsupported_numbers(summary, share):
    record = {"text": "١٢ نفر دو میلیون و پانصد هزار تومان جریمه شدند.", "summary": summary}
    assert measured([record], "unsupported_numbers") == [{"unsupported_numbers": share}]


def test_a_missing_source_is_named(persum):
    result = persum("rouge", "--metrics", "rouge1,novel2", stdin={"summary": "a", "references": ["a"]}, status=1)
    assert "novel2 needs the source" in result.errors


def test_scoring_again_replaces_our_numbers_and_keeps_the_users(pipe):
    record = {"summary": "a", "references": ["a"], "text": "a b", "metrics": {"bertscore": 0.9}}
    assert pipe(record, "rouge --metrics chrf").record["metrics"] == {"bertscore": 0.9, "chrf": 1}
    again = pipe(record, "rouge --metrics chrf,rouge1", "rouge --metrics compression").record
    assert (again["metrics"], "rouge" in again) == ({"bertscore": 0.9, "compression": 2}, False)
    assert pipe(record | {"metrics": ["views"]}, "rouge --metrics chrf").record["original_metrics"] == ["views"]


def test_tables_can_ask_what_a_score_is():
    assert [describe(name).label for name in ("rouge2", "rougeSU4", "novel3")] == [
        "ROUGE-2",
        "ROUGE-SU4",
        "Novel 3-grams",
    ]
    assert (describe("density").better, describe("density").is_share, describe("bertscore")) == (None, False, None)
