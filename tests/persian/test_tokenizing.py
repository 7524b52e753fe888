import re
from unittest import mock

from hypothesis import given
from hypothesis import strategies as st

from persum_tools.persian.characters import POSSESSIVES, SUFFIXES, SUFFIXES_AFTER_VOWEL, VERB_PREFIXES
from persum_tools.persian.folding import fold
from persum_tools.persian.tokenizing import tokenize

PIECES = ["خانه", "کتاب", "بازی", "رود", "بر", "در", "ی", "ها", "های", "تر", "ای", "اند", "شان", "می", "نمی", "x"]


def plain_words(text):
    words, pieces = [], fold([text]).split()
    for earlier, piece in zip(["", *pieces], pieces, strict=False):
        joins = (
            piece in (*SUFFIXES, *POSSESSIVES, "هاست", "ی")
            or (piece in SUFFIXES_AFTER_VOWEL and earlier.endswith(("ه", "ی")))
            or earlier in VERB_PREFIXES
            or (piece in VERB_PREFIXES and earlier in ("بر", "در", "باز", "فرا", "وا"))
        )
        words.append(f"{words.pop()} {piece}" if joins and words else piece)
    return [re.sub("ه ی$", "ه", word).replace(" ", "") for word in words]


@given(st.lists(st.lists(st.sampled_from(PIECES)).map(" ".join)))
def test_affixes_join_as_in_the_plain_version(texts):
    assert tokenize(texts).lists() == list(map(plain_words, texts))


def test_long_words_that_differ_stay_apart():
    thue_morse = "".join("ab"[number.bit_count() % 2] for number in range(1024))
    assert len(set(tokenize([thue_morse, thue_morse.translate(str.maketrans("ab", "ba"))]).ids)) == 2


@given(
    st.lists(
        st.lists(st.text("ابهیa1éж", min_size=1, max_size=2).map(lambda end: "دانشگاه" + end) | st.text(max_size=3))
    )
)
def test_pieces_are_numbered_as_their_strings_are(texts):
    texts = list(map(" ".join, texts))
    with mock.patch("persum_tools.persian.pieces._FEW_PIECES", 0):
        assert tokenize(texts).lists() == list(map(plain_words, texts))
