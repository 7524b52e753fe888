import pytest

from persum_tools.persian.folding import count_characters
from persum_tools.persian.terms import to_terms, word_list
from persum_tools.persian.tokenizing import tokenize
from tests.support import DATA, read_jsonl

SAME = [(case["a"], case["b"]) for case in read_jsonl(DATA / "spellings.jsonl")] + [
    ("نمی خورده اند", "نمیخورده‌اند"),
    ("برمی گردم", "برمیگردم"),
    ("بزرگ ترین کتاب هایشان", "بزرگترین کتابهایشان"),
    ("خانه‌ی ما", "خانهٔ ما"),
    ("ﻻله ﷲ", "لاله الله"),
    ("ا\u0653ب رییس", "آب رئیس"),
    ("می\xadشود", "می‌شود"),
    ("Café MP3", "cafe mp۳"),
]


@pytest.mark.parametrize(("one", "other"), SAME)
def test_spellings_give_the_same_words(one, other):
    first, second = tokenize([one, other]).lists()
    assert first
    assert first == second


def test_words():
    texts = ["دما ۳٫۵ درجه، بالا می‌رود.", "", "ای مردم|", "می", "ها 1. 2"]
    assert tokenize(texts).lists() == [
        ["دما", "3.5", "درجه", "بالا", "میرود"],
        [],
        ["ای", "مردم"],
        ["می"],
        ["ها", "1", "2"],
    ]


def test_no_texts():
    assert tokenize([]).lists() == []


def test_terms_are_stemmed_content_words():
    words = tokenize(["کتاب‌ها در شهرها خوانده می‌شود"])
    assert to_terms(words, stem=True, stopwords=word_list()).lists()[0][:2] == ["کتاب", "شهر"]
    assert to_terms(words, stem=False, stopwords=word_list()).lists() == [["کتابها", "شهرها", "خوانده"]]


def test_a_stop_list_is_read_as_people_save_it(tmp_path):
    (tmp_path / "stop.txt").write_bytes("# فهرست\r\nيك\r\nكتاب\r\nمي‌شود\r\n".encode("cp1256"))
    assert word_list(str(tmp_path / "stop.txt")) == {"یک", "کتاب", "میشود"}


def test_count_characters():
    assert count_characters(["«a» ۵٪", "", "%%("], ["«»", "%٪"]).tolist() == [[2, 0, 0], [1, 0, 2]]


@pytest.mark.parametrize(
    "spellings", [["بر می گردد", "برمی‌گردد", "برمیگردد", "بر می‌گردد"], ["سالهاست", "سال‌هاست", "سال هاست"]]
)
def test_longer_affixes(spellings):
    assert len(set(map(tuple, tokenize(spellings).lists()))) == 1
