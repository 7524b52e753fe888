"""How well each sentence answers a query.

For «بانک مرکزی», a sentence with that phrase gets 1, one with «بانک» and «مرکزی» apart gets 0.5, and one with only
«بانک» gets less. So a plain question steers a summary too, although no sentence has it as a phrase.
"""

import re
from collections import defaultdict

import numpy as np

from persum_tools.core.arrays import Bools, Floats, divide
from persum_tools.core.words import Words
from persum_tools.persian.phrases import Phrase, forms, searchable
from persum_tools.persian.queries import Query, parse_query
from persum_tools.persian.tokenizing import tokenize
from persum_tools.ranking.batch import Batch


def in_query(batch: Batch, query: str) -> Bools:
    """Tell, for each entry of the batch's counts, whether it is the term of a query word that its sentence has."""
    counts, parsed = batch.counts, parse_query(query)
    entries = Words(counts.vocabulary, counts.terms, counts.row_bounds)
    found = np.zeros(len(counts.terms), bool)
    for phrase in parsed.wanted:
        for word, pattern in zip(phrase.words, phrase.parts, strict=True):
            (terms,) = batch.vector_options.terms(tokenize([" ".join(forms(word))])).lists()
            found |= entries.among(terms) & _matches(batch, pattern)[counts.rows]
    return found & _is_in_admitted_article(batch, parsed)[counts.rows]


def relevance(batch: Batch, query: str) -> Floats:
    """Return a number from 0 to 1 for each sentence of the batch.

    Of the alternatives that `|` separates the best counts, and of the parts that `&` joins the mean. All the sentences
    of an article that `&` or `-` rules out get 0.
    """
    parsed = parse_query(query)
    by_part = [np.max([_closeness(batch, phrase) for phrase in part], axis=0) for part in parsed.needed]
    closeness: Floats = np.mean(by_part, axis=0) if by_part else np.ones(batch.size)
    return closeness * _is_in_admitted_article(batch, parsed)


def _closeness(batch: Batch, phrase: Phrase) -> Floats:
    """Give 1 to a sentence with the whole phrase. Scattered words earn up to a half, the rare ones most."""
    document_sizes = np.diff(batch.bounds)[batch.owners]
    has_word = [_matches(batch, pattern) for pattern in phrase.parts]
    frequencies = np.array(list(map(batch.document_sums, has_word)))
    rarity = (frequencies > 0) * np.log((document_sizes + 1) / (frequencies + 0.5))
    share = divide((rarity * has_word).sum(axis=0), rarity.sum(axis=0))
    return np.where(_matches(batch, phrase.whole), 1, share / 2)


def _is_in_admitted_article(batch: Batch, query: Query) -> Bools:
    """Tell, for each sentence, whether its article passes the query's `&` and `-`. A query without them admits all."""
    admitted = np.ones(batch.size, bool)
    needs_several = len(query.needed) > 1
    if not (needs_several or query.excluded):
        return admitted
    for document, sentences, first in zip(batch.documents, batch.sentences, batch.bounds.tolist(), strict=False):
        titles = [source.title for source in document.sources or ()] or [document.title]
        articles: dict[int, list[int]] = defaultdict(list)
        for number in range(len(sentences.texts)):
            source = document.source_of(number)
            articles[source].append(first + number)
        for source, rows in articles.items():
            (article,) = searchable(["\n".join([titles[source] or "", *(batch.texts[row] for row in rows)])])
            admitted[rows] = query.matches(article) if needs_several else not query.rules_out(article)
    return admitted


def _matches(batch: Batch, pattern: re.Pattern[str]) -> Bools:
    texts = batch.once("searchable", lambda: searchable(batch.texts))
    return batch.once(pattern, lambda: np.fromiter(map(bool, map(pattern.search, texts)), bool, batch.size))
