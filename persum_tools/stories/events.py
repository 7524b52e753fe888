"""Articles grouped by subject, with no labels and no number of groups given."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats, Ints, bounds_from, divide, totals
from persum_tools.core.document import Document
from persum_tools.core.words import Numbering
from persum_tools.graphs.graph import Edges, GraphOptions, find_edges
from persum_tools.graphs.similarity import Similarity
from persum_tools.persian.dates import date_of, in_date_order
from persum_tools.persian.tokenizing import tokenize
from persum_tools.vectors.corpus_model import load_model
from persum_tools.vectors.counts import count
from persum_tools.vectors.weighting import TermOptions

_TITLE_REPEATS, _OPENING_REPEATS, _OPENING_WORDS, _COUNT_POWER = 3, 2, 70, 0.7
_ARTICLES_AT_ONCE = 100
_RESOLUTION = 0.08
"""The mean cosine above which articles belong together."""
_NEIGHBOURS = GraphOptions(neighbors=30, edge_threshold=_RESOLUTION / 2)
_LEAST_FIT, _LEAST_RELATIVE_FIT = 0.19, 0.55
"""An article leaves its story if its cosine with the others' centre is below the first, or that share of the median."""
_SAME_STORY = 0.7
_REPRINT_COSINE, _REPRINT_OVERLAP = 0.6, 0.85


class Story(NamedTuple):
    title: str | None
    members: list[Document]
    """Without reprints, which the article they copy lists."""


def find_stories(articles: Sequence[Document]) -> list[Story]:
    """The most covered story first; reprints count as coverage."""
    if not articles:
        return []
    vectors = _vectors(articles)
    edges = find_edges(Similarity(vectors), _NEIGHBOURS, most=np.inf)
    originals = _originals(articles, edges)
    distinct, numbers = np.unique(originals, return_inverse=True)
    vectors, edges = vectors[distinct], Edges(numbers[edges.left], numbers[edges.right], edges.weights)
    labels = _without_strays(vectors, _merged(vectors, _communities(len(distinct), edges)))
    fit, labels = _fit(vectors, labels).round(9)[numbers], labels[numbers]
    stories: dict[int, list[int]] = defaultdict(list)
    for article, label in enumerate(labels.tolist()):
        stories[label].append(article)
    return [_story(articles, members, originals, fit) for members in sorted(stories.values(), key=len, reverse=True)]


def _story(articles: Sequence[Document], members: list[int], originals: Ints, fit: Floats) -> Story:
    copies: dict[int, list[Document]] = defaultdict(list)
    for article in members:
        copies[originals[article]].append(articles[article])
    kept = []
    for same in copies.values():
        dated = in_date_order([copy for copy in same if date_of(copy.extra)], lambda copy: copy.extra)
        first, *later = dated + [copy for copy in same if not date_of(copy.extra)]
        reprints = [{"id": copy.id, **({"title": copy.title} if copy.title else {}), **copy.extra} for copy in later]
        kept.append(replace(first, extra=first.extra | {"reprints": reprints}) if later else first)
    titled = [article for article in members if articles[article].title]
    return Story(articles[max(titled, key=fit.__getitem__)].title if titled else None, kept)


def _vectors(articles: Sequence[Document]) -> Any:
    """Unit tfidf rows in which the title and the opening count extra."""
    from scipy.sparse import csr_array

    numbering, columns, values, sizes = Numbering(), [], [], []
    for start in range(0, len(articles), _ARTICLES_AT_ONCE):
        texts = list(map(_emphasized, articles[start : start + _ARTICLES_AT_ONCE]))
        counts = count(TermOptions().terms(tokenize(texts)), np.array([0, len(texts)]))
        idf = load_model().idf(counts.vocabulary, stem=True)
        values.append(counts.weighted(counts.values**_COUNT_POWER * idf[counts.terms]).unit().values)
        columns.append(numbering.number(counts.vocabulary)[counts.terms])
        sizes.append(np.diff(counts.row_bounds))
    rows = bounds_from(np.concatenate(sizes))
    return csr_array((np.concatenate(values), np.concatenate(columns), rows), shape=(len(articles), len(numbering) + 1))


def _emphasized(article: Document) -> str:
    text = article.require_text()
    opening = " ".join(text.split(maxsplit=_OPENING_WORDS)[:_OPENING_WORDS])
    return " ".join([*[article.title or ""] * _TITLE_REPEATS, *[opening] * _OPENING_REPEATS, text])


def _originals(articles: Sequence[Document], edges: Edges) -> Ints:
    """For each article, the first one that has nearly the same word pairs."""
    originals = np.arange(len(articles))
    close = edges.weights > _REPRINT_COSINE
    for later, earlier in sorted(zip(edges.right[close].tolist(), edges.left[close].tolist(), strict=True)):
        if originals[later] == later and originals[earlier] == earlier:
            words = tokenize([articles[earlier].require_text(), articles[later].require_text()])
            one, other = (set(pairwise(text)) for text in words.lists())
            if len(one & other) > _REPRINT_OVERLAP * len(one | other):
                originals[later] = earlier
    return originals


def _communities(size: int, edges: Edges) -> Ints:
    """Leiden with the constant Potts model, which unlike modularity does not lump small stories together."""
    import igraph

    pairs = list(zip(edges.left.tolist(), edges.right.tolist(), strict=True))
    graph = igraph.Graph(size, pairs, edge_attrs={"weight": edges.weights.tolist()}).simplify(combine_edges="max")
    weights = graph.es["weight"] if graph.ecount() else None
    igraph.set_random_number_generator(random.Random(0))
    try:
        found = graph.community_leiden("CPM", weights=weights, resolution=_RESOLUTION, n_iterations=4)
    finally:
        igraph.set_random_number_generator(random)
    return np.array(found.membership)


def _sums(vectors: Any, labels: Ints) -> tuple[Any, Floats]:
    """Each story's summed vector, and that vector's squared length."""
    from scipy.sparse import csr_array

    sums = csr_array((np.ones(len(labels)), (labels, np.arange(len(labels))))) @ vectors
    return sums, (sums * sums).sum(axis=1)


def _merged(vectors: Any, labels: Ints) -> Ints:
    """A story with far more articles than the graph has neighbours comes out in parts. Join them."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    sums, squares = _sums(vectors, labels)
    large = np.flatnonzero(np.bincount(labels) > 2)
    centres = (sums[large] * divide(1, np.sqrt(squares[large]))[:, None]).tocsr()
    left, right, weights = find_edges(Similarity(centres), GraphOptions(edge_threshold=_SAME_STORY))
    links = coo_array((weights, (large[left], large[right])), shape=(len(squares), len(squares)))
    return connected_components(links, directed=False)[1][labels]


def _fit(vectors: Any, labels: Ints) -> Floats:
    """Each article's cosine with the sum of the rest of its story."""
    sums, squares = _sums(vectors, labels)
    sums.sort_indices()
    entries = vectors.tocoo()
    shared = np.asarray(sums[labels[entries.row], entries.col]) if entries.nnz else entries.data
    with_all, with_itself = (totals(entries.row, entries.data * other, len(labels)) for other in (shared, entries.data))
    return (with_all - with_itself) / np.sqrt(np.maximum(squares[labels] - 2 * with_all + with_itself, 1e-6))


def _without_strays(vectors: Any, labels: Ints) -> Ints:
    for _ in range(3):
        fit, sizes = _fit(vectors, labels), np.bincount(labels)
        medians = fit[np.lexsort((fit, labels))][np.cumsum(sizes) - 1 - sizes // 2]
        is_stray = fit < np.maximum(_LEAST_FIT, _LEAST_RELATIVE_FIT * medians[labels])
        labels = np.unique(np.where(is_stray, len(sizes) + np.arange(len(labels)), labels), return_inverse=True)[1]
    return labels
