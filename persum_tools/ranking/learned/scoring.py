"""The default method: what each sentence is worth to a summary.

The logarithm of a score is the ranker's answer plus a few rules. A subheading to which the ranker gives -1 loses 3 more
as a fragment. If the best sentence of its article has -0.5, the subheading's score is exp(-3.5), which is 0.03.
"""

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned import overview
from persum_tools.ranking.learned.features import Features
from persum_tools.ranking.learned.fragments import says_nothing
from persum_tools.ranking.learned.genres import Genre, genres_of, is_in_genre
from persum_tools.ranking.learned.ranker import Ranker, load_ranker
from persum_tools.ranking.learned.structure import as_articles, structure_of
from persum_tools.ranking.query import relevance
from persum_tools.ranking.scores import MethodOptions, Scores

# What is added to the logarithm for furniture, which rounds its score to 0.
_FURNITURE = -50.0
# What is added for a sentence that says nothing on its own.
_FRAGMENT = -3.0
# The relevance that a sentence with no word of the query keeps.
_OFF_TOPIC = 0.02
# How much the ranker counts in a book. It learned from articles, which open with their point.
_TRUST_IN_BOOKS = 0.25


def score(batch: Batch, options: MethodOptions) -> Scores:
    """Score every sentence with the ranker that --weights names, or with the shipped one."""
    return score_with(load_ranker(options.weights), batch, options.query)


def score_with(ranker: Ranker, batch: Batch, query: str | None = None) -> Scores:
    """Give 1 to the best sentence of a document, or of each article in a bound report, and 0 to furniture."""
    articles = as_articles(batch)
    logarithms = _log_scores(ranker, Features(articles)) * _trust(batch) + sum(_rules(batch, query).values())
    rivals = articles.owners
    if structure_of(batch).is_long.any():  # all the parts of one work compete with each other
        first_parts = articles.owners[batch.bounds[batch.owners]]
        rivals = np.where(_trust(batch) < 1, first_parts, articles.owners)
    best = np.full(len(articles.documents), _FURNITURE / 2)
    np.maximum.at(best, rivals, logarithms)
    return Scores(np.exp(logarithms - best[rivals]))


def explain(batch: Batch, options: MethodOptions) -> dict[str, Floats]:
    """Give what each feature and rule adds to the logarithm of each sentence's score.

    A feature's part is given beyond what it adds for the article's average sentence.
    """
    ranker, articles = load_ranker(options.weights), as_articles(batch)
    features, sizes = Features(articles), np.diff(articles.bounds)[articles.owners]
    is_in_group = features.article_counts > 1
    parts: dict[str, Floats] = {}
    for for_groups in (False, True):
        for name, part in ranker.explain(features, for_groups=for_groups).items():
            parts[name] = parts.get(name, 0) + part * (is_in_group == for_groups) * _trust(batch)
    learned = {name: part - articles.document_sums(part) / sizes for name, part in parts.items()}
    return learned | _rules(batch, options.query)


def _log_scores(ranker: Ranker, features: Features) -> Floats:
    """Ask the ranker about single articles and about groups, each only if the batch has some."""
    if not features.has_groups:
        return ranker.log_scores(features, for_groups=False)
    is_in_group = features.article_counts > 1
    in_groups = ranker.log_scores(features, for_groups=True)
    if is_in_group.all():
        return in_groups
    return np.where(is_in_group, in_groups, ranker.log_scores(features, for_groups=False))


def _trust(batch: Batch) -> Floats:
    """Give how much the ranker counts for each sentence. Studies and contracts have scores of their own."""
    trust = np.where(overview.is_in_book(batch), _TRUST_IN_BOOKS, 1)
    if any(genres_of(batch)):
        trust *= ~is_in_genre(batch)
    return trust


def _genre_scores(batch: Batch) -> Floats:
    """Give the logarithms for the sentences of studies and contracts, the best of each at 0, and 0 for all others."""
    from persum_tools.ranking.learned.genre_scores import score_contract, score_study

    logarithms = np.zeros(batch.size)
    for number, genre in enumerate(genres_of(batch)):
        if genre is not None:
            alone = batch if len(batch.documents) == 1 else Batch([batch.documents[number]])
            own = (score_study if genre is Genre.STUDY else score_contract)(alone.from_text())
            logarithms[batch.bounds[number] : batch.bounds[number + 1]] = own - own.max()
    return logarithms


def _rules(batch: Batch, query: str | None) -> dict[str, Floats]:
    """Give what each rule adds to the logarithm of each sentence's score, by the rule's name."""
    rules: dict[str, Floats] = {
        "furniture": _FURNITURE * as_articles(batch).is_furniture,
        "fragment": _FRAGMENT * says_nothing(batch),
    }
    if overview.is_in_book(batch).any():
        rules["subject"] = overview.is_in_book(batch) * overview.salience(batch)
    if any(genres_of(batch)):
        rules["genre"] = _genre_scores(batch)
    if query is not None:
        rules["query"] = np.log1p(relevance(batch.from_text(), query) / _OFF_TOPIC)
    return rules
