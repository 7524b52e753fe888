"""How alike two articles, or two clusters of them, are, and which pairs are worth comparing.

Likeness is the cosine of the articles' terms, which counts for less if they are far apart in time, name different
places, or come from one outlet. Two articles with a cosine of 0.4, a day apart, of which one names a province, have a
likeness of 0.4 * 0.75 * 0.75. Channels post an event in a burst of fragments that share few words, so posts gain by
being minutes apart, and more so if they quote one speaker.

Each article is compared with only a few candidates, so that the work grows in step with the number of articles.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np
from scipy.sparse import csr_array

from persum_tools.core.arrays import Floats, Ints, divide, owners, pair_keys, split_keys
from persum_tools.core.document import Document
from persum_tools.core.words import Numbering
from persum_tools.persian.dates import date_of, has_time_of_day
from persum_tools.stories.articles import outlet_of
from persum_tools.stories.channels import as_posted, speaker_words
from persum_tools.stories.terms import terms_and_places

# One outlet's articles share its house style, so among several outlets their likeness counts for this much.
_SAME_OUTLET = 0.8
# Within this many hours, time makes no difference to articles.
_SAME_TIME_HOURS = 12
# This much is left of the likeness of articles that are weeks apart.
_FAR_APART = 0.5
# A pair loses this much for each side that names a place, unless both name the same one.
_OWN_PLACE = 0.25
# Posts that are this many hours apart gain half of what posts of the same minute gain.
_BURST_HOURS = 1
# The likeness of posts is multiplied by this when they are hours apart, and by twice this within a burst.
_POSTS_APART = 0.9
# Posts of one burst that quote the same speaker gain this much.
_SAME_SPEAKER = 0.2
# Candidates are sought by this many of an article's weightiest terms.
_KEY_TERMS = 40
# Under each term, an article meets this many that follow it in time.
_NEIGHBOURS_BY_TERM = 6
# Of all the articles that it meets, this many become its candidates.
_NEIGHBOURS = 10
# This many pairs are multiplied at a time, which bounds the memory.
_PAIRS_AT_ONCE = 5000


@dataclass(frozen=True)
class Profiles:
    """A row for each article, or for each cluster the mean of its articles' rows.

    The product of two mean rows is the mean product between the two clusters' articles. Pairs of rows are given as two
    arrays: pair i is row `left[i]` and row `right[i]`.
    """

    terms: csr_array
    # A 1 in the column of the article's outlet.
    outlets: csr_array
    # A unit vector over the words of the label that a post opens with.
    speakers: csr_array
    places: Floats
    # 1 for a channel's post whose time of day is known, and otherwise 0.
    posts: Floats
    # In hours, and NaN where unknown.
    times: Floats
    # The variance of a cluster's times.
    time_variances: Floats

    def __len__(self) -> int:
        return len(self.times)

    def only(self, rows: Ints) -> "Profiles":
        return Profiles(*(getattr(self, column.name)[rows] for column in fields(self)))

    def without_time_and_place(self) -> "Profiles":
        nothing = np.zeros(len(self))
        return replace(self, places=nothing[:, None], posts=nothing, times=nothing)

    def cosines(self, left: Ints, right: Ints) -> Floats:
        """Return, for each pair, the mean cosine between the two sides' articles."""
        return _products(self.terms, left, right)

    def likeness(self, left: Ints, right: Ints) -> Floats:
        """Return each pair's cosine, adjusted for time, place, outlet and speaker."""
        hours_apart = np.nan_to_num(np.abs(self.times[left] - self.times[right]))
        by_time = _FAR_APART + (1 - _FAR_APART) / np.maximum(hours_apart / _SAME_TIME_HOURS, 1)

        here, there = self.places[left], self.places[right]
        sides_with_own_place = here.max(axis=1) + there.max(axis=1) - 2 * np.minimum(here, there).max(axis=1)
        by_place = 1 - _OWN_PLACE * sides_with_own_place

        by_outlet = 1 - (1 - _SAME_OUTLET) * _products(self.outlets, left, right)
        as_articles = self.cosines(left, right) * by_time * by_place * by_outlet
        if not self.posts.any():
            return as_articles

        mean_square_apart = hours_apart**2 + self.time_variances[left] + self.time_variances[right]
        burst = 1 / (1 + mean_square_apart / _BURST_HOURS**2)
        as_posts = as_articles * _POSTS_APART * (1 + burst)
        as_posts += _SAME_SPEAKER * burst * _products(self.speakers, left, right)
        both_posts = self.posts[left] * self.posts[right]
        return both_posts * as_posts + (1 - both_posts) * as_articles

    def means(self, labels: Ints, sizes: Floats) -> "Profiles":
        """Return a row for each label from 0 up: the mean of the rows that have it. Rows labelled -1 are dropped.

        Row i stands for `sizes[i]` articles, and weighs that much in its mean.
        """
        rows = np.flatnonzero(labels >= 0)
        shares = sizes[rows] / np.bincount(labels[rows], sizes[rows])[labels[rows]]
        averaging = csr_array((shares, (labels[rows], rows)), shape=(labels.max(initial=-1) + 1, len(self)))

        dated_share = averaging @ (~np.isnan(self.times)).astype(float)
        times = np.where(dated_share > 0, divide(averaging @ np.nan_to_num(self.times), dated_share), np.nan)
        offsets = np.nan_to_num(self.times - times[labels])
        return Profiles(
            terms=(averaging @ self.terms).sorted_indices(),
            outlets=averaging @ self.outlets,
            speakers=averaging @ self.speakers,
            places=averaging @ self.places,
            posts=averaging @ self.posts,
            times=times,
            time_variances=averaging @ (self.time_variances + offsets**2),
        )

    def candidates(self) -> tuple[Ints, Ints]:
        """Pair each article with the few that share most of its weightiest terms, among those near it in time."""
        rows, terms, weights = _largest_of_each_row(self.terms, _KEY_TERMS)
        place_in_time = self.times.argsort(kind="stable").argsort()
        by_term_and_time = pair_keys(terms.astype(np.int64), place_in_time[rows]).argsort()
        rows, terms, weights = rows[by_term_and_time], terms[by_term_and_time], weights[by_term_and_time]

        shared = csr_array((len(self), len(self)))
        for step in range(1, _NEIGHBOURS_BY_TERM + 1):
            first = np.flatnonzero(terms[:-step] == terms[step:])
            second = first + step
            shared += csr_array((weights[first] * weights[second], (rows[first], rows[second])), shape=shared.shape)
        left, right, _ = _largest_of_each_row((shared + shared.T).tocsr(), _NEIGHBOURS)
        return distinct_pairs(left, right)


def profiles(articles: Sequence[Document]) -> Profiles:
    """Return a row for each article."""
    terms, places = terms_and_places(articles)
    dates = [date_of(article.extra) for article in articles]
    is_post = [
        bool(as_posted(article.extra) and date and has_time_of_day(date))
        for article, date in zip(articles, dates, strict=True)
    ]
    outlets = [outlet_of(article.extra).casefold() for article in articles]
    has_several_outlets = len(set(outlets) - {""}) > 1
    return Profiles(
        terms=terms,
        outlets=_unit_rows([[outlet] if outlet and has_several_outlets else [] for outlet in outlets]),
        speakers=_unit_rows(list(map(speaker_words, articles))),
        places=places.astype(np.float32),
        posts=np.array(is_post, float),
        times=np.array([date.timestamp() / 3600 if date else np.nan for date in dates]),
        time_variances=np.zeros(len(articles)),
    )


def distinct_pairs(left: Ints, right: Ints) -> tuple[Ints, Ints]:
    """Return each pair of two different numbers once, with the lower number on the left."""
    low, high = np.minimum(left, right).astype(np.int64), np.maximum(left, right)
    return split_keys(np.unique(pair_keys(low, high)[low != high]))


def _unit_rows(names: Sequence[Sequence[str]]) -> csr_array:
    """Return a matrix with a column for each name, and for each list a row of length 1 that has its names."""
    sizes = np.array(list(map(len, names)))
    columns = Numbering().number([name for own in names for name in own])
    rows = np.arange(len(names)).repeat(sizes)
    return csr_array((1 / np.sqrt(sizes[rows]), (rows, columns)), shape=(len(names), len(columns) + 1))


def _largest_of_each_row(matrix: csr_array, most: int) -> tuple[Ints, Ints, Floats]:
    """Return the rows, columns and values of each row's `most` largest entries, and of any that tie with them."""
    rows = owners(matrix.indptr)
    # Positive floats sort as their bits do. So one sort of these keys orders the entries by row, the largest first.
    keys = pair_keys(rows, ~matrix.data.astype(np.float32).view(np.uint32))
    last_kept = np.minimum(matrix.indptr[:-1] + most, matrix.indptr[1:]) - 1
    is_kept = keys <= np.sort(keys)[last_kept[rows]]
    return rows[is_kept], matrix.indices[is_kept], matrix.data[is_kept]


def _products(matrix: csr_array, left: Ints, right: Ints) -> Floats:
    """Return the dot product of each pair of rows."""
    cuts = range(_PAIRS_AT_ONCE, len(left), _PAIRS_AT_ONCE)
    parts = zip(np.split(left, cuts), np.split(right, cuts), strict=True)
    return np.concatenate([(matrix[one] * matrix[other]).sum(axis=1) for one, other in parts])
