"""Studies and contracts. The texts are model-written."""

import random

import pytest

from persum_tools import summarize
from persum_tools.ranking.learned.genres import Genre, genres_of
from tests.support import ARTICLE, DATA, batch_of

CONTRACT = (DATA / "contract.txt").read_text("utf-8")
AIM = "هدف این پژوهش کاهش مصرف آب در باغ‌های پسته با آبیاری زیرسطحی و بدون افت محصول است."
FINDING = "نتایج نشان داد که آبیاری زیرسطحی مصرف را ۳۰ درصد کم می‌کند و از محصول درختان نمی‌کاهد."


def background(seed, count):
    chance = random.Random(seed)
    return [" ".join(f"w{chance.randrange(300)}" for _ in range(19)) + " شد." for _ in range(count)]


def study(opening="مقدمه", closing="فصل ۵: نتیجه‌گیری"):
    parts = [opening, *background(0, 12), AIM, "پیشینه", *background(1, 120), closing, *background(2, 6), FINDING]
    return "\n".join([*parts, *background(3, 5)])


@pytest.mark.parametrize(
    ("text", "genre"),
    [
        (study(), Genre.STUDY),
        (study("۱-۱ بیان مسئله", "جمع‌بندی و پیشنهادها"), Genre.STUDY),
        (study(opening="گزارش روز"), None),
        (study(closing="چند خبر دیگر"), None),
        (CONTRACT, Genre.CONTRACT),
        (CONTRACT.replace("ی", "ي").replace("ک", "ك"), Genre.CONTRACT),
        (CONTRACT.replace("قرارداد", "قانون"), None),
        (ARTICLE.read_text("utf-8"), None),
        ("\n".join([*background(4, 1000), CONTRACT]), None),
        ("\n".join([*background(5, 1100), "مقدمه", *background(6, 3000), "نتیجه‌گیری", FINDING]), None),
    ],
    ids=range(10),
)
def test_a_genre_needs_all_its_signs(text, genre):
    assert genres_of(batch_of(text)) == [genre]


@pytest.mark.parametrize("budget", [{"words": 45}, {"sentences": 2}])
def test_a_study_gives_its_aim_and_its_finding(budget):
    assert summarize(study(), "", **budget).split("\n") == [AIM, FINDING]


def test_a_studys_own_abstract_counts_most():
    abstract = "آبیاری زیرسطحی در سه باغ پستهٔ کرمان طی دو سال با روش سنتی سنجیده شد و آب کمتری برد."
    assert abstract in summarize(f"چکیده\n{abstract}\n{study()}", "", sentences=3)


@pytest.mark.parametrize("budget", [{"words": 60}, {"sentences": 4}])
def test_a_contract_keeps_its_clause_numbers_and_reaches_pay_and_termination(budget):
    lines = summarize(CONTRACT, **budget).split("\n")
    assert [line.split(" - ")[0] for line in lines] == ["ماده ۱", "ماده ۳", "ماده ۷", "ماده ۹"]
    assert lines[2] == "ماده ۷ - کارفرما هر ماه ۴۰۰ میلیون ریال به پیمانکار می‌پردازد."
    assert len(" ".join(lines).split()) <= 60


def test_a_genre_is_scored_the_same_in_any_batch(persum):
    records = [{"id": name, "text": text} for name, text in enumerate([CONTRACT, "پل باز شد. راه بسته شد.", study()])]
    together = persum("summarize", "--words", 60, "--format", "jsonl", stdin=records).records
    assert together == [persum("summarize", "--words", 60, "--format", "jsonl", stdin=one).record for one in records]
