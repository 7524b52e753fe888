import pytest

from persum_tools.persian.phrases import searchable
from persum_tools.persian.queries import parse_query
from persum_tools.ranking.query import relevance
from tests.support import batch_of


@pytest.mark.parametrize(
    ("query", "text", "expected"),
    [
        ("بانک مرکزی | همتی & ارز -فیلم", "همتی از ارز گفت", True),
        ("بانک مرکزی | همتی & ارز -فیلم", "بانک مرکزی نشست داشت.\nارز گران شد.", True),
        ("بانک مرکزی | همتی & ارز -فیلم", "بانک مرکزی نشست داشت", False),
        ("بانک مرکزی | همتی & ارز -فیلم", "فیلم همتی دربارهٔ ارز", False),
        ("بانک مرکزی -چین", "بانک مرکزی چین", False),
        ("بانک مرکزی -چین", "بانک مرکزی ماشین خرید", True),
        ("فوتبال -جام جهانی", "فوتبال در جام حذفی", True),
        ("فوتبال -ساحلی | بانوان", "فوتبال بانوان", False),
        ("-فوتبال", "برف آمد", True),
        ("کووید-۱۹", "کووید ۱۹ بازگشت", True),
        ("تهران - مشهد", "قطار تهران مشهد", True),
        ("S&P", "P and S", False),
        ("یورو، دلار", "دلار گران شد", True),
        ("وزارت صنعت، معدن و تجارت", "معدن و تجارت", False),
        ("بانک ملت", "بانک اهداف و ملت یمن", False),
        ("بانک ملت", "رفت به بانک. ملت خندید", False),
        ("بانک ملت", "رفت به بانک\nملت خندید", False),
        ("دکتر م. امید", "دکتر م. امید گفت", True),
    ],
)
def test_the_syntax(query, text, expected):
    assert parse_query(query).matches(*searchable([text])) == expected


def test_a_subject_is_named_by_the_first_phrase_of_each_part():
    assert parse_query(" بانک مرکزی | همتی & ارز | دلار -فیلم").name == "بانک مرکزی و ارز"


def test_an_article_that_is_ruled_out_has_no_relevant_sentence():
    batch = batch_of(["بانک مرکزی نشست داشت", "چین آمد"], ["بانک مرکزی نشست داشت", "ارز آمد"])
    assert relevance(batch, "بانک مرکزی -چین").tolist() == [0, 0, 1, 0]
    assert relevance(batch, "بانک مرکزی & ارز").tolist() == [0, 0, 0.5, 0.5]


def test_a_plain_question_steers_a_summary(persum):
    text = "خط سوم مترو امروز افتتاح شد. ساخت خط هفت سال طول کشید. بهای بلیت مترو ده هزار تومان است."
    assert "بلیت" in persum("summarize", "--sentences", "1", "--query", "بلیت چقدر است؟", stdin=[{"text": text}]).text
