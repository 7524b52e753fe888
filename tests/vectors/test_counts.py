from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from persum_tools.core.arrays import bounds_of
from persum_tools.core.words import Words
from persum_tools.vectors.counts import count


@given(st.lists(st.lists(st.lists(st.sampled_from([0, 1, 2, 3, 2**40])))))
def test_counts_are_those_of_a_dict_for_each_sentence(documents):
    sentences = [(number, sentence) for number, document in enumerate(documents) for sentence in document]
    columns, expected = {}, []
    for row, (document, sentence) in enumerate(sentences):
        for word, uses in Counter(sentence).items():
            expected.append((row, columns.setdefault((document, word), len(columns)), uses, word))
    ids = np.array([word for _, sentence in sentences for word in sentence], np.int64)
    found = count(Words([], ids, bounds_of(sentence for _, sentence in sentences)), bounds_of(documents))
    assert list(zip(found.rows, found.columns, found.values, found.terms, strict=True)) == expected
