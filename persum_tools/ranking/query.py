"""How well each sentence answers a query."""

import numpy as np

from persum_tools.arrays import Floats, share
from persum_tools.persian.words import tokenize
from persum_tools.ranking.batch import Batch


def query_terms(batch: Batch, query: str) -> set[str]:
    return set(batch.vector_options.terms(tokenize([query])).lists()[0])


def relevance(batch: Batch, query: str) -> Floats:
    """The share of the query's terms in each sentence, weighted by how few of the document's sentences have them."""
    counts, wanted = batch.counts, query_terms(batch, query)
    matches = np.fromiter(map(wanted.__contains__, counts.vocabulary), bool, len(counts.vocabulary))[counts.terms]
    frequency = counts.column_sums(matches)
    sentences = np.diff(batch.bounds)[batch.owners][counts.rows]
    rarity = matches * np.log((sentences + 1) / (frequency + 0.5))
    return share(counts.row_sums(rarity), batch.document_sums(counts.row_sums(share(rarity, frequency))))
