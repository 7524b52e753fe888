"""How alike articles are, and which pairs are worth comparing. The work grows in step with their number."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from persum_tools.core.arrays import Floats, Ints, changes, divide, owners, pair_keys, split_keys, totals
from persum_tools.core.document import Document
from persum_tools.core.words import Numbering, Words
from persum_tools.persian.dates import date_of
from persum_tools.persian.furniture import strip_furniture
from persum_tools.persian.terms import without, word_list
from persum_tools.persian.tokenizing import tokenize
from persum_tools.stories.articles import outlet_of
from persum_tools.stories.places import places_in
from persum_tools.vectors.corpus_model import load_model

_OPENING_WORDS, _TITLE_REPEATS, _PHRASE_WEIGHT = 300, 2, 0.5
_SAME_OUTLET = 0.8
"""One outlet's articles share its house style, so among several outlets their likeness counts for less."""
_SAME_TIME_HOURS, _FAR_APART = 12, 0.5
"""Time makes no difference within the first. The second is what is left of the likeness of articles weeks apart."""
_OWN_PLACE = 0.25
"""What a pair loses for each side that names a place, unless both name the same one."""
_BOILERPLATE_ARTICLES = 3
_KEY_TERMS, _NEIGHBOURS_BY_TERM, _NEIGHBOURS = 40, 6, 10
_AT_ONCE = 500


class Profiles(NamedTuple):
    """A row for each article, or for each cluster the mean of its articles' rows."""

    terms: csr_array
    outlets: csr_array
    places: Floats
    times: Floats
    """In hours, and NaN where unknown."""

    def cosines(self, left: Ints, right: Ints) -> Floats:
        """For each pair, the mean cosine between the two sides' articles."""
        return _products(self.terms, left, right)

    def likeness(self, left: Ints, right: Ints) -> Floats:
        """The cosines, discounted for time, place and outlet."""
        hours_apart = np.nan_to_num(np.abs(self.times[left] - self.times[right]))
        by_time = _FAR_APART + (1 - _FAR_APART) / np.maximum(hours_apart / _SAME_TIME_HOURS, 1)
        here, there = self.places[left], self.places[right]
        unshared = here.max(axis=1) + there.max(axis=1) - 2 * np.minimum(here, there).max(axis=1)
        by_place = 1 - _OWN_PLACE * unshared
        by_outlet = 1 - (1 - _SAME_OUTLET) * _products(self.outlets, left, right)
        return self.cosines(left, right) * by_time * by_place * by_outlet

    def means(self, labels: Ints, sizes: Floats) -> "Profiles":
        """A row for each label from 0 up, where row i stands for `sizes[i]` articles. Rows labelled -1 are dropped."""
        rows = np.flatnonzero(labels >= 0)
        labels, sizes, times = labels[rows], sizes[rows], self.times[rows]
        shares = sizes / np.bincount(labels, sizes)[labels]
        averaging = csr_array((shares, (labels, rows)), shape=(labels.max(initial=-1) + 1, len(self.times)))
        dated = np.bincount(labels, shares * ~np.isnan(times))
        mean_times = np.where(dated > 0, divide(np.bincount(labels, shares * np.nan_to_num(times)), dated), np.nan)
        terms = (averaging @ self.terms).sorted_indices()
        return Profiles(terms, averaging @ self.outlets, averaging @ self.places, mean_times)

    def candidates(self) -> tuple[Ints, Ints]:
        """Each article paired with the few that share most of its weightiest terms, among those near it in time."""
        rows, columns, values = _best_of_each(self.terms, _KEY_TERMS)
        order = pair_keys(columns.astype(np.int64), self.times.argsort(kind="stable").argsort()[rows]).argsort()
        rows, columns, values = rows[order], columns[order], values[order]
        shared = csr_array((len(self.times), len(self.times)))
        for step in range(1, _NEIGHBOURS_BY_TERM + 1):
            at = np.flatnonzero(columns[:-step] == columns[step:])
            shared += csr_array((values[at] * values[at + step], (rows[at], rows[at + step])), shape=shared.shape)
        return distinct_pairs(*_best_of_each((shared + shared.T).tocsr(), _NEIGHBOURS)[:2])


def profiles(articles: Sequence[Document]) -> Profiles:
    names = [outlet_of(article.extra).casefold() for article in articles]
    named = np.array(list(map(bool, names)), float) * (len({*names} - {""}) > 1)
    outlets = csr_array((named, (np.arange(len(names)), Numbering().number(names))))
    times = [date.timestamp() / 3600 if (date := date_of(article.extra)) else np.nan for article in articles]
    titles, openings = [article.title or "" for article in articles], _openings(articles, names)
    numbering = Numbering([""])  # word 0 is the absent first half of a lone word's key
    counts, places = [], []
    for start in range(0, len(articles), _AT_ONCE):
        size = len(own_titles := titles[start : start + _AT_ONCE])
        words = without(tokenize(own_titles * _TITLE_REPEATS + openings[start : start + size]), word_list())
        counts.append(_count_terms(words, size, numbering))
        places.append(places_in(words).reshape(_TITLE_REPEATS + 1, size, -1).any(axis=0))
    terms = _weigh(list(numbering), *map(np.concatenate, zip(*counts, strict=True)))
    return Profiles(terms, outlets, np.concatenate(places).astype(np.float32), np.array(times))


def distinct_pairs(left: Ints, right: Ints) -> tuple[Ints, Ints]:
    """Each pair of two different numbers once, the lower first."""
    low, high = np.minimum(left, right).astype(np.int64), np.maximum(left, right)
    return split_keys(np.unique(pair_keys(low, high)[low != high]))


def _best_of_each(matrix: csr_array, most: int) -> tuple[Ints, Ints, Floats]:
    """The rows, columns and values of each row's largest entries, and of any that tie with them."""
    rows = owners(matrix.indptr)
    keys = pair_keys(rows, ~matrix.data.astype(np.float32).view(np.uint32))  # positive floats sort as their bits do
    last_kept = np.minimum(matrix.indptr[:-1] + most, matrix.indptr[1:]) - 1
    kept = keys <= np.sort(keys)[last_kept[rows]]
    return rows[kept], matrix.indices[kept], matrix.data[kept]


def _products(matrix: csr_array, left: Ints, right: Ints) -> Floats:
    cuts = range(_AT_ONCE * 10, len(left), _AT_ONCE * 10)
    pairs = zip(np.split(left, cuts), np.split(right, cuts), strict=True)
    return np.concatenate([(matrix[one] * matrix[other]).sum(axis=1) for one, other in pairs])


def _openings(articles: Sequence[Document], outlets: list[str]) -> list[str]:
    """Each article's first words, without furniture, or the lines that its outlet puts under unrelated titles."""
    openings = [_first_words(article.require_text()).split("\n") for article in articles]
    carriers: dict[tuple[str, str], list[str]] = defaultdict(list)
    for article, outlet, lines in zip(articles, outlets, openings, strict=True):
        for line in set(lines):
            carriers[outlet, line].append(article.title or lines[0])
    boilerplate = {
        key
        for key, titles in carriers.items()
        if len(titles) >= _BOILERPLATE_ARTICLES
        and not set.intersection(*(set(title.split()) - word_list() for title in titles))
    }
    return [
        strip_furniture("\n".join([line for line in lines if (outlet, line) not in boilerplate] or lines))
        for outlet, lines in zip(outlets, openings, strict=True)
    ]


def _first_words(text: str) -> str:
    rest = text.split(maxsplit=_OPENING_WORDS)[_OPENING_WORDS:]
    return text.removesuffix(rest[0]) if rest else text


def _weigh(vocabulary: list[str], sizes: Ints, keys: Ints, counts: Ints) -> csr_array:
    """Unit rows of sublinear tfidf over unstemmed words and word pairs, so that names and numbers stay distinct."""
    terms, columns, frequencies = np.unique(keys, return_inverse=True, return_counts=True)
    first_words, last_words = split_keys(terms)
    # Pooled with the shipped corpus, a handful of articles still know which words are common.
    model, is_phrase = load_model(), first_words > 0
    known = np.where(is_phrase, 1, model.words.look_up(vocabulary, missing=1)[last_words])
    idf = np.log((len(sizes) + model.documents + 1) / (frequencies + known)) * np.where(is_phrase, _PHRASE_WEIGHT, 1)
    rows, values = np.arange(len(sizes)).repeat(sizes), (1 + np.log(counts)) * idf[columns]
    values = divide(values, np.sqrt(totals(rows, values**2, len(sizes)))[rows])
    is_shared = frequencies[columns] > 1
    return csr_array((values[is_shared], (rows[is_shared], columns[is_shared])), shape=(len(sizes), len(terms) + 1))


def _count_terms(words: Words, articles: int, numbering: Numbering) -> tuple[Ints, Ints, Ints]:
    """Each article's number of terms, and their keys and counts end to end. Text i is of article i % articles."""
    ids, follows = numbering.number(words.vocabulary)[words.ids], np.flatnonzero(~changes(words.owners))
    terms, numbers = np.unique(np.append(ids, pair_keys(ids[follows - 1], ids[follows])), return_inverse=True)
    rows = np.append(words.owners, words.owners[follows]) % articles
    cells, counts = np.unique(pair_keys(rows, numbers), return_counts=True)
    rows, columns = split_keys(cells)
    return np.bincount(rows, minlength=articles), terms[columns], counts
