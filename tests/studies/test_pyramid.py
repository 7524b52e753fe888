import csv
import math
import random

import krippendorff
import pytest

from persum_tools.studies.alignment import Aligner
from tests.support import CORPORA, DATA, NEWS, SAMPLES, batch_of, needs_corpora, read_jsonl

TABLES = list(csv.DictReader((DATA / "pyramid-tables.csv").read_text().splitlines()))


def with_weights(weights, **fields):
    extracts = [[place for place, weight in enumerate(weights) if weight > annotator] for annotator in range(5)]
    return {"sentences": [f"s{place}" for place in range(len(weights))], "extracts": extracts, **fields}


def weights_of(row):
    weights = [weight for weight in range(6) for _ in range(int(row[f"w{weight}"]))]
    return random.Random(0).sample(weights, len(weights))


def test_the_thesis_tables(pipe):
    results = pipe([with_weights(weights_of(row), ratio=float(row["ratio"])) for row in TABLES], "pyramid").records
    for row, pyramid in zip(TABLES, (record["pyramid"] for record in results), strict=True):
        assert pyramid["tiers"] == [int(row[f"w{weight}"]) for weight in range(6)]
        assert (pyramid["included"], pyramid["weighted_sum"]) == (int(row["included"]), int(row["weighted_sum"]))
        assert math.floor(pyramid["mean_weight"] * 100) == round(float(row["mean_weight"]) * 100)
        assert (pyramid["ratio"], pyramid["overlap"]) == (
            float(row["ratio"]),
            int(row["included"]) / int(row["sentences"]),
        )
    assert [record["pyramid"]["shape"] for record, row in zip(results, TABLES, strict=True) if row["text"] == "T4"] == [
        "pyramid",
        "diamond",
        "inverted",
    ]


def test_text_4_takes_its_last_eight_from_a_tied_tier(pipe):
    weights = weights_of(TABLES[2])
    gold = pipe(with_weights(weights), "pyramid").record["pyramid"]["gold"]
    top, tied = ([place for place, weight in enumerate(weights) if weight in tiers] for tiers in ((3, 4, 5), (2,)))
    assert (len(weights), len(gold)) == (110, 33)
    assert gold == sorted(top + tied[:8])


def test_figures_and_score(pipe):
    record = {
        "sentences": ["الف یک", "ب دو", "پ سه", "ت چهار"],
        "extracts": [[0, 1, 1], [1, 2], [1]],
        "summary": "الف يك\nپ سه",
    }
    pyramid = pipe(record, "pyramid --sentences 2").record["pyramid"]
    assert (pyramid["weights"], pyramid["new_sentences"], pyramid["gold_text"]) == (
        [1, 3, 1, 0],
        [2, 1, 0],
        "الف یک\nب دو",
    )
    assert pyramid["score"] == 2 / 4
    alpha = krippendorff.alpha([[1, 1, 0, 0], [0, 1, 1, 0], [0, 1, 0, 0]], level_of_measurement="nominal")
    assert pyramid["agreement"] == pytest.approx({"dice": (1 / 2 + 2 / 3 + 2 / 3) / 3, "alpha": alpha})
    assert pipe(record | {"summary": "ب دو\nچیزی که در متن نیست"}, "pyramid").record["pyramid"]["score"] == 3 / 4


def test_text_is_aligned_and_strays_are_listed(pipe):
    record = read_jsonl(NEWS)[0]
    spliced = "بارش سنگين برف پنج جاده كوهستاني استان را بست و امدادگران ۴۰۰ مسافر گرفتار در برف را به اقامتگاه های بین راهی رساندند."
    references = [f"{spliced}\nبارش سنگین برف از بامداد امروز.", "قیمت طلا امروز در بازار کم شد."]
    pyramid = pipe(record | {"references": references}, "pyramid").record["pyramid"]
    assert pyramid["weights"] == [1, 0, 0, 0, 1, 0, 0, 0]
    assert pyramid["unaligned"] == [{"annotator": 1, "text": references[1]}]


@pytest.mark.parametrize("extracts", [[[9]], [[-1]], [1, 2], [["a"]], []])
def test_wrong_extracts_are_refused(persum, extracts):
    assert "extracts" in persum("pyramid", stdin={"sentences": ["a", "b"], "extracts": extracts}, status=1).errors


def test_gold_as_reference_and_averages_by_type(persum, pipe, tmp_path):
    pyramids = pipe(SAMPLES / "extracts.jsonl", "pyramid")
    (tmp_path / "gold.jsonl").write_bytes(pyramids.output)
    scored = persum("rouge", "--references", tmp_path / "gold.jsonl", stdin=pipe(SAMPLES / "extracts.jsonl", "select"))
    assert [record["references"] for record in scored.records] == [
        [own["pyramid"]["gold_text"]] for own in pyramids.records
    ]
    records = [with_weights(weights, type=kind) for kind, weights in (("a", [1, 3]), ("b", [5, 5]), ("a", [4, 0]))]
    rows = pipe(records, "pyramid", "stats --by type").records
    assert [(row["type"], row["mean_weight"], row["overlap"]) for row in rows] == [("a", 3, 0.75), ("b", 5, 1)]


@needs_corpora
def test_alignment_on_pasokh():
    records = read_jsonl(CORPORA / "pasokh-single.jsonl")
    documents = [own.texts for own in batch_of(*(record["text"] for record in records)).sentences]
    aligners = list(map(Aligner, documents))

    def aligned_share(shift):
        found = [
            aligners[place - shift].align(text) for place, record in enumerate(records) for text in record["references"]
        ]
        return 1 - sum(len(own.unaligned) for own in found) / sum(own.pieces for own in found)

    chance, outcomes = random.Random(0), []
    for aligner, sentences in zip(aligners, documents, strict=True):
        for place, words in enumerate(map(str.split, sentences)):
            if len(words) >= 8 and sentences.count(sentences[place]) == 1:
                kept = words[chance.randint(0, len(words) // 4) : len(words) - chance.randint(0, len(words) // 4)]
                respelled = (
                    " ".join(word for word in kept if chance.random() > 0.1).replace("ی", "ي").replace("\u200c", " ")
                )
                outcomes += [found == place for found in aligner.align(respelled).sentences]
    figures = aligned_share(0), aligned_share(1), sum(outcomes) / len(outcomes)
    print(*figures, len(outcomes))
    assert figures[0] >= 0.95
    assert figures[1] < 0.01
    assert figures[2] >= 0.98


def test_what_only_fills_the_budget_is_counted_and_is_no_reference(persum, pipe, tmp_path):
    result = pipe({"id": 1, "sentences": list("abcd"), "extracts": [[2], [2, 3]]}, "pyramid --ratio 0.75")
    assert (result.record["pyramid"]["gold"], result.record["pyramid"]["gold_unchosen"]) == ([0, 2, 3], 1)
    (tmp_path / "gold.jsonl").write_bytes(result.output)
    scored = persum("rouge", "--references", tmp_path / "gold.jsonl", stdin={"id": 1, "summary": "a"})
    assert scored.record["references"] == ["c\nd"]


@pytest.mark.parametrize(
    ("record", "stage"),
    [
        ({"text": "برف آمد و راه بسته شد.", "sentences": ["برف آمد", "و راه بسته شد."]}, ["split"]),
        ({"text": "برف آمد و راه بسته شد.", "sentences": ["برف آمد", "و راه بسته شد."]}, ["normalize"]),
        ({"text": "کد خبر: ۱۲\nبرف آمد."}, ["normalize", "--boilerplate"]),
    ],
)
def test_no_stage_renumbers_the_sentences_of_extracts(persum, record, stage):
    assert "extracts" in persum(*stage, stdin=record | {"extracts": [[1]]}, status=1).errors
    assert persum(*stage, stdin={"text": "برف آمد. راه بسته شد.", "extracts": [[1]]}).record["extracts"] == [[1]]
