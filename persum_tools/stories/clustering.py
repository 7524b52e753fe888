"""Clustering by average linkage, over candidate pairs only.

Every article starts as a cluster of its own. Two clusters join if the mean likeness between their articles reaches the
threshold. Suppose that the threshold is 0.12, and the likenesses are A-B 0.5, B-C 0.2 and A-C 0. A and B join first.
The mean between them and C is then 0.1, so C stays apart, although it is close enough to B alone.
"""

import numpy as np

from persum_tools.core.arrays import Floats, Ints, changes, divide, maxima, totals
from persum_tools.stories.likeness import Profiles, distinct_pairs

# A few articles can be alike by chance, so a cluster of at most this many must pass a stricter test.
_SMALL_CLUSTER = 6
# In that test, each article's likeness to the sum of the others must reach the threshold times this.
STRICTER = 1.6
# A pair may join in a round if its likeness is this share of the best that either side has.
_NEARLY_BEST = 0.95


def cluster(articles: Profiles, left: Ints, right: Ints, likeness: Floats, threshold: float) -> Ints:
    """Return a label for each article, which the articles of one cluster share.

    Articles `left[i]` and `right[i]` are a candidate pair, and `likeness[i]` says how alike they are.
    """
    labels = _average_linkage(articles, left, right, likeness, threshold)
    return _without_strays(articles, labels, STRICTER * threshold)


def _average_linkage(clusters: Profiles, left: Ints, right: Ints, likeness: Floats, threshold: float) -> Ints:
    """Join clusters in rounds until no pair reaches the threshold, and return each article's label.

    A round joins many pairs at once, so that even a huge story takes few rounds. After it, `clusters` keeps a row only
    for each cluster that still has a partner, and the pairs are renumbered to those rows.
    """
    article_labels = np.arange(len(clusters))
    row_labels = np.arange(len(clusters))
    row_sizes = np.ones(len(clusters))
    while np.any(likeness >= threshold):
        is_close = likeness >= threshold
        left, right = left[is_close], right[is_close]
        joined_row = _join_best_pairs(len(clusters), left, right, likeness[is_close])

        new_label = np.arange(len(article_labels))
        new_label[row_labels] = row_labels[joined_row]
        article_labels = new_label[article_labels]

        left, right = distinct_pairs(joined_row[left], joined_row[right])
        kept_rows = np.union1d(left, right)
        if not len(kept_rows):
            break
        new_row = np.full(len(clusters), -1)
        new_row[kept_rows] = np.arange(len(kept_rows))

        joined_sizes = totals(joined_row, row_sizes, len(clusters))
        clusters = clusters.means(new_row[joined_row], row_sizes)
        row_labels, row_sizes = row_labels[kept_rows], joined_sizes[kept_rows]
        left, right = new_row[left], new_row[right]
        likeness = clusters.likeness(left, right)
    return article_labels


def _join_best_pairs(rows: int, left: Ints, right: Ints, likeness: Floats) -> Ints:
    """Return, for each row, the row that it joins in this round, or its own number.

    Only two rows that are nearly each other's best may join. The closest pairs go first, and no row joins twice.
    """
    best = np.maximum(maxima(left, likeness, rows), maxima(right, likeness, rows))
    pairs = np.flatnonzero(likeness >= _NEARLY_BEST * np.maximum(best[left], best[right]))
    pairs = pairs[np.argsort(-likeness[pairs], kind="stable")]
    joined_row = np.arange(rows)
    taken: set[int] = set()
    for one, other in zip(left[pairs].tolist(), right[pairs].tolist(), strict=True):
        if one not in taken and other not in taken:
            taken |= {one, other}
            joined_row[other] = one
    return joined_row


def _without_strays(articles: Profiles, labels: Ints, least_fit: float) -> Ints:
    """Take articles out of each small cluster, the worst first, until the rest fit. Each gets a label of its own."""
    labels = labels.copy()
    members = np.flatnonzero(np.bincount(labels)[labels] <= _SMALL_CLUSTER)
    left, right = _pairs_within_clusters(members, labels)
    likeness = articles.likeness(left, right)
    for _ in range(_SMALL_CLUSTER - 1):
        fits = _fits(labels, left, right, likeness)
        by_cluster_and_fit = members[np.lexsort((fits[members], labels[members]))]
        worst_of_each = by_cluster_and_fit[changes(labels[by_cluster_and_fit])]
        strays = worst_of_each[fits[worst_of_each] < least_fit]
        labels[strays] = len(labels) + strays
    return labels


def _pairs_within_clusters(members: Ints, labels: Ints) -> tuple[Ints, Ints]:
    """Return every pair of these members of small clusters that have the same label."""
    by_label = members[labels[members].argsort()]
    steps = range(1, _SMALL_CLUSTER)
    left = np.concatenate([by_label[:-step] for step in steps])
    right = np.concatenate([by_label[step:] for step in steps])
    is_within = labels[left] == labels[right]
    return left[is_within], right[is_within]


def _fits(labels: Ints, left: Ints, right: Ints, likeness: Floats) -> Floats:
    """Return each article's likeness to the sum of the others in its cluster, taken as a cosine.

    The dot product with that sum is the article's total likeness to the others. The squared length of a sum of unit
    vectors is their number, plus twice their total likeness to each other.
    """
    count = len(labels)
    within = likeness * (labels[left] == labels[right])
    to_others = totals(left, within, count) + totals(right, within, count)
    cluster_totals = totals(labels[left], within, 2 * count)  # a stray's label is its number plus the count
    among_others = cluster_totals[labels] - to_others
    others = np.bincount(labels)[labels] - 1
    return divide(to_others, np.sqrt(np.maximum(others + 2 * among_others, 0)))
