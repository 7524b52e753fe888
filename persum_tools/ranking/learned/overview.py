"""What the sentences of a book are worth. A chapter seldom opens with its point, so the subject decides.

In a memoir about Linux, «لینوکس» is a rare word that most chapters have, and so belongs to the work's subject.
«دانشگاه» recurs only in one chapter, and belongs to that part's. A full sentence with both words stands for both.

A long work whose parts open by restating their headings is no book in this sense, but a bundle of articles.
"""

import numpy as np

from persum_tools.core.arrays import Bools, Floats
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.features import Features
from persum_tools.ranking.learned.genres import is_in_genre
from persum_tools.ranking.learned.structure import as_articles, structure_of

# A part has a lead if one of its first so many sentences restates its heading.
_OPENING_SENTENCES = 3
# A heading with fewer terms than this is a label, which tells nothing by recurring.
_TITLE_TERMS = 3
# A sentence restates a heading if it has this share of its terms.
_TITLE_COVERED = 0.3
# The words from which a sentence can say something on its own.
_FULL_SENTENCE = 18
# How much the whole work's subject counts. The rest goes to the subject of the sentence's own part.
_WORK_SHARE = 0.6
# The power to which a sentence's density of subject words is raised.
_SHARPNESS = 3


def is_in_book(batch: Batch) -> Bools:
    """Tell, for each sentence, whether it is in a long work of no known genre, most of whose parts have no lead."""
    return batch.once("in a book", lambda: _find_books(batch))


def _find_books(batch: Batch) -> Bools:
    is_long = structure_of(batch).is_long[batch.owners]
    if not is_long.any():
        return is_long
    parts = Features(as_articles(batch))
    restates = (parts.place < _OPENING_SENTENCES) & parts.is_content & (parts["title_covered"] >= _TITLE_COVERED)
    has_lead = parts.article_sums(restates & (parts.title_sizes >= _TITLE_TERMS)) > 0
    parts_with_lead = batch.document_sums(has_lead & parts.opens_article)
    return is_long & ~is_in_genre(batch) & (2 * parts_with_lead < batch.document_sums(parts.opens_article))


def salience(batch: Batch) -> Floats:
    """Give the logarithm of how well each sentence stands for both the whole work and its own part."""
    whole, parts = Features(batch.from_text()), Features(as_articles(batch))
    counts, idf = whole.terms, whole.idf
    # For each of a sentence's terms, the share of the work's parts that have it.
    spread = counts.column_sums(parts.term_is_new) / batch.document_sums(parts.opens_article)[counts.rows]
    of_work = counts.row_sums(np.sqrt(counts.column_sums(counts.values)) * spread * idf**2)
    of_part = counts.row_sums(np.sqrt(parts.terms.column_sums(counts.values) - counts.values) * idf)
    density = of_work**_WORK_SHARE * of_part ** (1 - _WORK_SHARE) / np.sqrt(np.diff(counts.row_bounds) + 1)
    return _SHARPNESS * np.log(density * np.minimum(1, batch.words.lengths / _FULL_SENTENCE) + 1e-3)
