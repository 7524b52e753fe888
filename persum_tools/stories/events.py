"""Articles grouped by the event that they report, with no labels and no number of groups given.

There are three steps. Reprints are set aside under the article that they copy. The remaining articles are clustered by
their likeness. Each cluster then becomes a story, under the title of its most central article. So three reports of a
snowstorm, a reprint of one of them and a report on the metro make two stories, of three members and of one.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats, Ints, maxima, totals
from persum_tools.core.document import Document
from persum_tools.stories.articles import as_reprint, statements
from persum_tools.stories.claims import content_words, contradicts, is_drawn_from
from persum_tools.stories.clustering import STRICTER, cluster
from persum_tools.stories.likeness import Profiles, distinct_pairs, profiles

# A threshold below this asks for broad subjects, which have no one time or place.
_SUBJECTS_BELOW = 0.08
# Only a pair with a higher cosine is tested as a reprint.
_REPRINT_COSINE = 0.8
# A new title takes more from the cosine of a text with fewer characters than this, so a lower cosine will do for it.
_SHORT_TEXT = 800
_SHORT_REPRINT_COSINE = 0.4
# A reprint has more than this share of the original's text.
_REPRINT_SHARE = 0.85


class Story(NamedTuple):
    title: str | None
    # Reprints are no members. Each is in the `reprints` field of the article that it copies.
    members: list[Document]


def find_stories(articles: Sequence[Document], threshold: float) -> list[Story]:
    """Group articles into stories. Those that the rest of the news has most to do with come first."""
    if not articles:
        return []
    rows = profiles(articles)
    left, right = rows.candidates()

    original_of = _originals(articles, rows, left, right)
    originals, row_of = np.unique(original_of, return_inverse=True)
    members = _with_reprints(articles, original_of)
    rows = rows.only(originals)
    left, right = distinct_pairs(row_of[left], row_of[right])

    times = np.nan_to_num(rows.times)
    if threshold < _SUBJECTS_BELOW:
        rows = rows.without_time_and_place()
    likeness = rows.likeness(left, right)
    labels = cluster(rows, left, right, likeness, _eased(threshold, len(rows)))

    centrality = _total_likeness(len(rows), left, right, likeness * (labels[left] == labels[right]))
    attention = maxima(labels, _total_likeness(len(rows), left, right, likeness), labels.max() + 1)
    rows_by_label: dict[int, list[int]] = defaultdict(list)
    for row, label in enumerate(labels.tolist()):
        rows_by_label[label].append(row)

    stories = []
    for label in sorted(rows_by_label, key=lambda label: -attention[label]):
        titled = [row for row in rows_by_label[label] if members[row].title]
        central = max(titled, key=lambda row: (centrality[row], times[row], row), default=None)
        title = None if central is None else members[central].title
        stories.append(Story(title, [members[row] for row in rows_by_label[label]]))
    return stories


def find_sequels(earlier: Sequence[Document], later: Sequence[Document], threshold: float) -> list[tuple[int, int]]:
    """Return each pair of an earlier and a later article that are alike enough to be one story, by their places."""
    rows = profiles([*earlier, *later])
    left, right = rows.candidates()
    is_across = (left < len(earlier)) & (right >= len(earlier))
    left, right = left[is_across], right[is_across]
    is_alike = rows.likeness(left, right) >= STRICTER * _eased(threshold, len(rows))
    return list(zip(left[is_alike].tolist(), (right[is_alike] - len(earlier)).tolist(), strict=True))


def _eased(threshold: float, articles: int) -> float:
    """Lower the threshold by up to a third for under a hundred articles, since fewer are then alike by chance."""
    return threshold * float(np.interp(articles, (10, 100), (2 / 3, 1)))


def _total_likeness(rows: int, left: Ints, right: Ints, likeness: Floats) -> Floats:
    """Sum, for each row, the likeness of its pairs. The sums are rounded, so that equal ones tie."""
    return (totals(left, likeness, rows) + totals(right, likeness, rows)).round(9)


def _with_reprints(articles: Sequence[Document], original_of: Ints) -> list[Document]:
    """Return the articles that are no reprints, in order, each with the reprints of it in its fields."""
    reprints = defaultdict(list)
    for place, original in enumerate(original_of.tolist()):
        if original != place:
            reprints[original].append(as_reprint(articles[place]))
    return [
        replace(article, extra=article.extra | {"reprints": reprints[place]}) if place in reprints else article
        for place, article in enumerate(articles)
        if original_of[place] == place
    ]


def _originals(articles: Sequence[Document], rows: Profiles, left: Ints, right: Ints) -> Ints:
    """Return, for each article, the place of the earliest one that it reprints, or its own place.

    `left` and `right` are the candidate pairs. An article with no date counts as the latest.
    """
    is_short = np.array([len(article.require_text()) < _SHORT_TEXT for article in articles])
    is_close = rows.cosines(left, right) > np.where(is_short[left], _SHORT_REPRINT_COSINE, _REPRINT_COSINE)
    place_in_time = rows.times.argsort(kind="stable").argsort().tolist()
    pairs = [
        (one, other) if place_in_time[one] < place_in_time[other] else (other, one)
        for one, other in zip(left[is_close].tolist(), right[is_close].tolist(), strict=True)
    ]
    pairs.sort(key=lambda pair: (place_in_time[pair[1]], place_in_time[pair[0]]))

    @cache
    def statements_of(place: int) -> frozenset[str]:
        return frozenset(statements(articles[place].require_text()))

    original_of = list(range(len(articles)))
    for earlier, later in pairs:
        original = original_of[earlier]
        if original_of[later] != later or not _repeats_text(statements_of(later), statements_of(original)):
            continue
        if _has_same_news_in_title(articles[later], articles[original]):
            original_of[later] = original
    return np.array(original_of)


def _repeats_text(copy: frozenset[str], original: frozenset[str]) -> bool:
    """Tell whether a copy's statements are all the original's, and make up nearly all of it."""
    return copy <= original and sum(map(len, copy)) > _REPRINT_SHARE * sum(map(len, original))


def _has_same_news_in_title(copy: Document, original: Document) -> bool:
    """Tell whether a copy's title only rewords the original, and neither corrects it nor brings other news.

    An outlet's own title is drawn from the text. Titles that are not may stand over one stock description.
    """
    if not copy.title or copy.title == original.title:
        return True
    if contradicts(original.title or "", copy.title):
        return False
    text = original.require_text()
    return is_drawn_from(copy.title, text) or content_words(copy.title) <= content_words(f"{original.title} {text}")
