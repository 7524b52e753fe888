import numpy as np
import pytest

from persum_tools.core.archive import pack, words_to_array
from persum_tools.persian.tokenizing import tokenize
from persum_tools.vectors.corpus_model import load_model


def words(text):
    return tokenize([text]).lists()[0]


@pytest.mark.parametrize(
    "spellings",
    [
        "مسئولان|مسؤولان|مسوولان|مسؤلان",
        "رئیس|رییس|رئيس",
        "هیئت|هیأت|هیات",
        "مسئله|مسأله|مساله",
        "جرئت|جرأت|جرات",
        "ارتقاء|ارتقا",
        "بین‌الملل|بین\u200eالملل|بین\u200f\u200fالملل|بین¬الملل|\u200fبین \u200fالملل\u200e",
        "۱۲۰۰۰۰۰|۱٬۲۰۰٬۰۰۰|1,200,000|۱،۲۰۰،۰۰۰|۱.۲۰۰.۰۰۰|\u200e۱۲۰\u200e۰۰۰۰",
        "۲.۵|۲\u200f٫\u200f۵",
        "a b|a/b|a,b",
    ],
)
def test_one_word(spellings):
    first, *others = spellings.split("|")
    assert [words(other) for other in others] == [words(first)] * len(others)


@pytest.mark.parametrize("text", ["۱۳۹۷،۱۳۹۸", "1397,200", "3,5", "12,3456", "۱۲، ۳۴۵", "ﬀ/b"])
def test_two_words(text):
    assert len(words(text)) == 2


def test_a_model_of_the_first_release_gets_the_new_folding(tmp_path):
    table = {"words": words_to_array(["مسوول", "مسیول", "پل"]), "words_values": np.array([2, 3, 4])}
    arrays = table | {name.replace("words", "stems"): value for name, value in table.items()}
    (tmp_path / "old").write_bytes(pack("model", {"documents": 9, "quartiles": [1, 2, 3]}, arrays))
    assert load_model(str(tmp_path / "old")).words.look_up(words("مسئول مسؤول پل"), missing=1).tolist() == [5, 5, 4]
