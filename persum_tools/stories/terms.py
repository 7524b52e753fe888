"""Each article as a tfidf vector over the words and word pairs of its title and opening, and the places that it names.

The words are not stemmed, so that names and numbers stay distinct. «بانک مرکزی نرخ سود را کم کرد» has the terms بانک,
مرکزی, «بانک مرکزی», نرخ, «مرکزی نرخ» and so on. Furniture and an outlet's stock lines are left out first, since they
would make unrelated articles alike.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from persum_tools.core.arrays import Bools, Ints, changes, divide, pair_keys, split_keys, totals
from persum_tools.core.document import Document
from persum_tools.core.words import Numbering, Words
from persum_tools.persian.furniture import strip_furniture
from persum_tools.persian.terms import without, word_list
from persum_tools.persian.tokenizing import tokenize
from persum_tools.stories.articles import outlet_of
from persum_tools.stories.claims import is_drawn_from
from persum_tools.stories.places import places_in
from persum_tools.vectors.corpus_model import load_model

# An article's event shows in this many of its first words.
_OPENING_WORDS = 300
# The title's words count this many times.
_TITLE_REPEATS = 2
# A pair of words weighs this much of a word that is as rare.
_PAIR_WEIGHT = 0.5
# A line is stock if an outlet has it under this many titles that have no word in common.
_STOCK_ARTICLES = 3
# A feed's stock description has at most this many characters.
_LONGEST_DESCRIPTION = 500
# This many articles are tokenized at a time, which bounds the memory.
_AT_ONCE = 500


class _Counts(NamedTuple):
    """How often each term is in each article. The entries of one article follow those of the one before."""

    entries_per_article: Ints
    # A term's key holds the numbers of its two words. The first is 0 for a lone word.
    keys: Ints
    counts: Ints


def terms_and_places(articles: Sequence[Document]) -> tuple[csr_array, Bools]:
    """Return two tables with a row for each article: its unit tfidf vector, and which places it names."""
    titles, openings = [article.title or "" for article in articles], _openings(articles)
    numbering = Numbering([""])
    counted, places = [], []
    for start in range(0, len(articles), _AT_ONCE):
        own_titles, own_openings = titles[start : start + _AT_ONCE], openings[start : start + _AT_ONCE]
        words = without(tokenize(own_titles * _TITLE_REPEATS + own_openings), word_list())
        counted.append(_count_terms(words, len(own_titles), numbering))
        places.append(places_in(words).reshape(_TITLE_REPEATS + 1, len(own_titles), -1).any(axis=0))
    counts = _Counts(*map(np.concatenate, zip(*counted, strict=True)))
    return _weigh(list(numbering), counts), np.concatenate(places)


def _openings(articles: Sequence[Document]) -> list[str]:
    """Return each article's first words, without furniture, its outlet's stock lines or a stock description."""
    outlets = [outlet_of(article.extra).casefold() for article in articles]
    openings = [_first_words(article.require_text()).split("\n") for article in articles]
    carriers: dict[tuple[str, str], list[str]] = defaultdict(list)
    for article, outlet, lines in zip(articles, outlets, openings, strict=True):
        for line in set(lines):
            carriers[outlet, line].append(article.title or lines[0])
    stock = {(outlet, line) for (outlet, line), titles in carriers.items() if _are_unrelated(titles)}
    descriptions = _stock_descriptions(articles)

    texts = []
    for article, outlet, lines in zip(articles, outlets, openings, strict=True):
        own_lines = [line for line in lines if (outlet, line) not in stock]
        if article.title and article.text in descriptions:
            own_lines = []
        texts.append(strip_furniture("\n".join(own_lines if own_lines or article.title else lines)))
    return texts


def _are_unrelated(titles: list[str]) -> bool:
    """Tell whether there are several titles, and no word is in all of them."""
    return len(titles) >= _STOCK_ARTICLES and not set.intersection(*(set(own.split()) - word_list() for own in titles))


def _stock_descriptions(articles: Sequence[Document]) -> set[str]:
    """Return the short texts that stand whole under different titles, none of which is drawn from the text."""
    titles: dict[str, set[str]] = defaultdict(set)
    for article in articles:
        if article.title and len(article.require_text()) <= _LONGEST_DESCRIPTION:
            titles[article.require_text()].add(article.title)
    return {
        text
        for text, own_titles in titles.items()
        if len(own_titles) > 1 and not any(is_drawn_from(title, text) for title in own_titles)
    }


def _first_words(text: str) -> str:
    rest = text.split(maxsplit=_OPENING_WORDS)[_OPENING_WORDS:]
    return text.removesuffix(rest[0]) if rest else text


def _count_terms(words: Words, articles: int, numbering: Numbering) -> _Counts:
    """Count the words and word pairs of some articles. Text i of `words` belongs to article i % articles."""
    ids = numbering.number(words.vocabulary)[words.ids]
    second_words = np.flatnonzero(~changes(words.owners))
    keys = np.append(ids, pair_keys(ids[second_words - 1], ids[second_words]))
    rows = np.append(words.owners, words.owners[second_words]) % articles
    terms, columns = np.unique(keys, return_inverse=True)
    cells, counts = np.unique(pair_keys(rows, columns), return_counts=True)
    cell_rows, cell_columns = split_keys(cells)
    return _Counts(np.bincount(cell_rows, minlength=articles), terms[cell_columns], counts)


def _weigh(vocabulary: list[str], counted: _Counts) -> csr_array:
    """Turn counts into unit rows of sublinear tfidf. A term of one article alone joins nothing, and is then dropped."""
    articles = len(counted.entries_per_article)
    terms, columns, frequencies = np.unique(counted.keys, return_inverse=True, return_counts=True)
    first_words, last_words = split_keys(terms)
    is_pair = first_words > 0

    # Pooled with the shipped corpus, a handful of articles still know which words are common.
    model = load_model()
    corpus_frequencies = np.where(is_pair, 1, model.words.look_up(vocabulary, missing=1)[last_words])
    idf = np.log((articles + model.documents + 1) / (frequencies + corpus_frequencies))
    idf *= np.where(is_pair, _PAIR_WEIGHT, 1)

    rows = np.arange(articles).repeat(counted.entries_per_article)
    values = (1 + np.log(counted.counts)) * idf[columns]
    values = divide(values, np.sqrt(totals(rows, values**2, articles))[rows])
    is_shared = frequencies[columns] > 1
    return csr_array((values[is_shared], (rows[is_shared], columns[is_shared])), shape=(articles, len(terms) + 1))
