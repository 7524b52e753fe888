"""In a book, a chapter seldom opens with its point. What tells most is then how much a sentence has of the subject."""

import numpy as np

from persum_tools.core.arrays import Bools, Floats
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.features import Features
from persum_tools.ranking.learned.structure import as_articles, structure_of

_OPENING_SENTENCES, _TITLE_TERMS, _TITLE_COVERED = 3, 3, 0.3
_FULL_SENTENCE = 18
"""The words from which a sentence can say something on its own."""
_WORK_SHARE, _SHARPNESS = 0.6, 3


def is_in_book(batch: Batch) -> Bools:
    """For each sentence, whether it is in a long work most of whose parts do not open by restating their heading."""
    return batch.once("in a book", lambda: _find_books(batch))


def _find_books(batch: Batch) -> Bools:
    is_long = structure_of(batch).is_long[batch.owners]
    if not is_long.any():
        return is_long
    parts = Features(as_articles(batch))
    restates = (parts.place < _OPENING_SENTENCES) & parts.is_content & (parts["title_covered"] >= _TITLE_COVERED)
    has_lead = parts.article_sums(restates & (parts.title_sizes >= _TITLE_TERMS)) > 0
    return is_long & (
        2 * batch.document_sums(has_lead & parts.opens_article) < batch.document_sums(parts.opens_article)
    )


def salience(batch: Batch) -> Floats:
    """The logarithm of how well a sentence stands for both the whole work and its own part."""
    whole, parts = Features(batch.from_text()), Features(as_articles(batch))
    counts, idf = whole.terms, whole.tfidf.values / whole.terms.values
    # The work's subject is in the rare words that most of its parts have, and a part's in those that it repeats.
    spread = counts.column_sums(parts.term_is_new) / batch.document_sums(parts.opens_article)[counts.rows]
    of_work = counts.row_sums(np.sqrt(counts.column_sums(counts.values)) * spread * idf**2)
    of_part = counts.row_sums(np.sqrt(parts.terms.column_sums(counts.values) - counts.values) * idf)
    density = of_work**_WORK_SHARE * of_part ** (1 - _WORK_SHARE) / np.sqrt(np.diff(counts.row_bounds) + 1)
    return _SHARPNESS * np.log(density * np.minimum(1, batch.words.lengths / _FULL_SENTENCE) + 1e-3)
