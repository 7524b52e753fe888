from hypothesis import given
from hypothesis import strategies as st

from persum_tools.output.pages.marking import cut_at_kept

TEXT = "abcdefghij"
places = st.integers(0, len(TEXT))
spans = st.tuples(places, places).map(sorted).map(tuple)


def test_touching_spans_make_one_piece():
    assert cut_at_kept("abcde", [(2, 4), (1, 2)]) == [("a", False), ("bcd", True), ("e", False)]


@given(st.lists(spans), spans)
def test_each_letter_stands_once_and_is_marked_if_it_is_kept(kept, part):
    letters = [(letter, is_kept) for piece, is_kept in cut_at_kept(TEXT, kept, *part) for letter in piece]
    assert letters == [(TEXT[place], any(start <= place < end for start, end in kept)) for place in range(*part)]
