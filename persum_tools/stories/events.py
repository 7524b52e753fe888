"""Articles grouped by the event that they report, with no labels and no number of groups given."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats, Ints, changes, divide, maxima, totals
from persum_tools.core.document import Document
from persum_tools.stories.articles import statements
from persum_tools.stories.claims import contradicts
from persum_tools.stories.likeness import Profiles, distinct_pairs, profiles

_SMALL_STORY, _LEAST_FIT = 6, 1.6
"""A few articles can be alike by chance. So in a story no larger than the first, each article's cosine with the sum
of the others must reach the threshold times the second."""
_SUBJECTS_BELOW = 0.08
"""A lower threshold asks for broad subjects, which have no one time or place."""
_NEARLY_BEST = 0.95
_SHORT_TEXT, _REPRINT_COSINES = 800, (0.4, 0.8)
"""Only closer pairs are tested as reprints. A new title takes more from the cosine of a short text than of a long."""
_REPRINT_SHARE = 0.85


class Story(NamedTuple):
    title: str | None
    members: list[Document]
    """Without reprints, which the article they copy lists."""


def find_stories(articles: Sequence[Document], threshold: float) -> list[Story]:
    """First those about which the other articles, in the story or outside it, have most to say."""
    if not articles:
        return []
    each = profiles(articles)
    left, right = each.candidates()
    originals = _originals(articles, each, left, right)
    distinct, numbers = np.unique(originals, return_inverse=True)
    each = Profiles(*(column[distinct] for column in each))
    times = each.times
    if threshold < _SUBJECTS_BELOW:
        each = each._replace(times=np.zeros_like(times), places=np.zeros((len(times), 1)))
    left, right = distinct_pairs(numbers[left], numbers[right])
    likeness, threshold = each.likeness(left, right), _for_size(threshold, len(distinct))
    labels = _without_strays(each, _average_linkage(each, left, right, likeness, threshold), threshold)

    within = likeness * (labels[left] == labels[right])
    centrality = (totals(left, within, len(labels)) + totals(right, within, len(labels))).round(9)
    stories: dict[int, dict[int, list[Document]]] = defaultdict(lambda: defaultdict(list))
    for place, (number, article) in enumerate(zip(numbers.tolist(), articles, strict=True)):
        copies = stories[labels[number]][number]
        copies.insert(0 if originals[place] == place else len(copies), article)
    precedence = np.lexsort((np.nan_to_num(times), centrality)).argsort()  # of two as central, the later
    related = totals(left, likeness, len(labels)) + totals(right, likeness, len(labels))
    attention = maxima(labels, related.round(9), labels.max() + 1)
    return [_story(stories[label], precedence) for label in sorted(stories, key=lambda label: -attention[label])]


def find_sequels(earlier: Sequence[Document], later: Sequence[Document], threshold: float) -> list[tuple[int, int]]:
    """The places of each earlier and each later article that are alike enough to be one story."""
    each = profiles([*earlier, *later])
    left, right = each.candidates()
    across = (left < len(earlier)) & (right >= len(earlier))
    left, right = left[across], right[across]
    alike = each.likeness(left, right) >= _LEAST_FIT * _for_size(threshold, len(each.times))
    return list(zip(left[alike].tolist(), (right[alike] - len(earlier)).tolist(), strict=True))


def _story(copies: dict[int, list[Document]], precedence: Ints) -> Story:
    members = {}
    for number, (first, *later) in copies.items():
        reprints = [{"id": copy.id, **({"title": copy.title} if copy.title else {}), **copy.extra} for copy in later]
        members[number] = replace(first, extra=first.extra | {"reprints": reprints}) if later else first
    titled = [number for number, member in members.items() if member.title]
    return Story(members[max(titled, key=precedence.__getitem__)].title if titled else None, list(members.values()))


def _originals(articles: Sequence[Document], each: Profiles, left: Ints, right: Ints) -> Ints:
    """For each article, the earliest one that it reprints, or itself. An undated article counts as the latest."""
    said = cache(lambda article: frozenset(statements(articles[article].require_text())))

    def is_reprint(copy: int, original: int) -> bool:
        """It has no sentence of its own, lacks few, and does not correct the title."""
        return (
            said(copy) <= said(original)
            and sum(map(len, said(copy))) > _REPRINT_SHARE * sum(map(len, said(original)))
            and not contradicts(articles[original].title or "", articles[copy].title or "")
        )

    is_short = np.array([len(article.require_text()) < _SHORT_TEXT for article in articles])
    is_close = each.cosines(left, right) > np.where(is_short[left], *_REPRINT_COSINES)
    order = each.times.argsort(kind="stable")
    places, originals = order.argsort(), np.arange(len(articles))
    earlier_places, later_places = distinct_pairs(places[left[is_close]], places[right[is_close]])
    by_later = later_places.argsort(kind="stable")
    for earlier, later in zip(
        order[earlier_places[by_later]].tolist(), order[later_places[by_later]].tolist(), strict=True
    ):
        if originals[later] == later and is_reprint(later, int(originals[earlier])):
            originals[later] = originals[earlier]
    return originals


def _average_linkage(clusters: Profiles, left: Ints, right: Ints, likeness: Floats, threshold: float) -> Ints:
    """A label for each row. Clusters join while the mean likeness between their articles reaches the threshold.

    Each round joins all the pairs that are nearly each other's best, so that even a huge story takes few rounds.
    """
    labels, sizes = np.arange(len(clusters.times)), np.ones(len(clusters.times))
    names = labels.copy()  # the label of each cluster that may still grow
    while (is_linked := likeness >= threshold).any():
        left, right, likeness = left[is_linked], right[is_linked], likeness[is_linked]
        joined = _join_best_pairs(len(names), left, right, likeness)
        renamed = np.arange(len(labels))
        renamed[names] = names[joined]
        labels = renamed[labels]

        left, right = distinct_pairs(joined[left], joined[right])
        growing, numbers = np.union1d(left, right), np.full(len(names), -1)
        numbers[growing] = np.arange(len(growing))
        if not len(growing):
            break
        clusters = clusters.means(numbers[joined], sizes)
        names, sizes = names[growing], totals(joined, sizes, len(names))[growing]
        left, right = numbers[left], numbers[right]
        likeness = clusters.likeness(left, right)
    return labels


def _join_best_pairs(size: int, left: Ints, right: Ints, likeness: Floats) -> Ints:
    """For each cluster, the one that it joins, or itself."""
    best = np.maximum(maxima(left, likeness, size), maxima(right, likeness, size))
    good = np.flatnonzero(likeness >= _NEARLY_BEST * np.maximum(best[left], best[right]))
    good = good[np.argsort(-likeness[good], kind="stable")]
    joined, taken = np.arange(size), set[int]()
    for one, other in zip(left[good].tolist(), right[good].tolist(), strict=True):
        if one not in taken and other not in taken:
            taken |= {one, other}
            joined[other] = one
    return joined


def _without_strays(each: Profiles, labels: Ints, threshold: float) -> Ints:
    """A small story loses articles, the worst first, until the rest fit."""
    size, least = len(labels), _LEAST_FIT * threshold
    small = np.flatnonzero(np.bincount(labels)[labels] <= _SMALL_STORY)
    small = small[labels[small].argsort()]
    left, right = np.concatenate([(small[:-step], small[step:]) for step in range(1, _SMALL_STORY)], axis=1)
    left, right = np.compress(labels[left] == labels[right], (left, right), axis=1)
    likeness, labels = each.likeness(left, right), labels.copy()
    for _ in range(_SMALL_STORY - 1):
        within = likeness * (labels[left] == labels[right])
        with_others = totals(left, within, size) + totals(right, within, size)
        among_others = totals(labels[left], within, 2 * size)[labels] - with_others
        others = np.bincount(labels)[labels] - 1
        fit = divide(with_others, np.sqrt(np.maximum(others + 2 * among_others, 0)))
        worst_first = small[np.lexsort((fit[small], labels[small]))]
        worst = worst_first[changes(labels[worst_first])]
        strays = worst[fit[worst] < least]
        labels[strays] = size + strays
    return labels


def _for_size(threshold: float, articles: int) -> float:
    """Among ten articles few are alike by chance, so less likeness will do than among a hundred."""
    return threshold * float(np.interp(articles, (10, 100), (2 / 3, 1)))
