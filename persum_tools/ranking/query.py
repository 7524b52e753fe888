"""How well each sentence answers a query."""

import numpy as np

from persum_tools.core.arrays import Bools, Floats, divide
from persum_tools.core.words import Words
from persum_tools.persian.tokenizing import tokenize
from persum_tools.ranking.batch import Batch


def in_query(batch: Batch, query: str) -> Bools:
    """For each entry of the batch's counts, whether the query has its term."""
    counts, (wanted,) = batch.counts, batch.vector_options.terms(tokenize([query])).lists()
    return Words(counts.vocabulary, counts.terms, counts.row_bounds).among(wanted)


def relevance(batch: Batch, query: str) -> Floats:
    """The share of the query's terms in each sentence, weighted by how few of the document's sentences have them."""
    counts, matches = batch.counts, in_query(batch, query)
    frequency = counts.column_sums(matches)
    sentences = np.diff(batch.bounds)[batch.owners][counts.rows]
    rarity = matches * np.log((sentences + 1) / (frequency + 0.5))
    return divide(counts.row_sums(rarity), batch.document_sums(counts.row_sums(divide(rarity, frequency))))
