"""The default method: how much of a sentence, word for word, a person's summary is likely to have."""

from collections.abc import Callable

import numpy as np

from persum_tools.core.arrays import Bools, Floats
from persum_tools.core.errors import PersumError
from persum_tools.persian.characters import FINAL_MARKS
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.features import FEATURES, Features
from persum_tools.ranking.learned.network import Network, Ranker, load_ranker
from persum_tools.ranking.learned.structure import as_articles
from persum_tools.ranking.query import relevance
from persum_tools.ranking.scores import MethodOptions, Scores

_OFF_TOPIC = 0.02
"""The relevance that a sentence with no word of the query keeps."""
_FURNITURE, _FRAGMENT = -50.0, -3.0
_HEADING_WORDS = 12


def score(batch: Batch, options: MethodOptions) -> Scores:
    return score_with(load_ranker(options.weights), batch, options.query)


def score_with(ranker: Ranker, batch: Batch, query: str | None = None) -> Scores:
    """1 for the best sentence of a document, or of each part of a long one, and 0 for furniture."""
    articles = as_articles(batch)
    logarithms = _ask_ensemble(ranker, articles, Network.predict) + sum(_rules(batch, articles, query).values())
    best = np.full(len(articles.documents), _FURNITURE / 2)
    np.maximum.at(best, articles.owners, logarithms)
    return Scores(np.exp(logarithms - best[articles.owners]))


def explain(batch: Batch, options: MethodOptions) -> dict[str, Floats]:
    """What each feature adds to the logarithm of the score, beyond what it adds for the article's average sentence."""
    ranker, articles = load_ranker(options.weights), as_articles(batch)
    parts = _ask_ensemble(ranker, articles, Network.contributions).T
    sizes = np.diff(articles.bounds)[articles.owners]
    learned = {
        name: part - articles.document_sums(part) / sizes for name, part in zip(ranker.features, parts, strict=True)
    }
    return learned | _rules(batch, articles, options.query)


def _ask_ensemble(ranker: Ranker, batch: Batch, ask: Callable[[Network, Floats], Floats]) -> Floats:
    features = Features(batch)
    for name in set(ranker.features) - FEATURES.keys():
        raise PersumError(f"the ranker uses a feature, {name}, that this release lacks; upgrade PerSum")
    table = features.table(ranker.features)
    is_group = features.article_counts > 1
    order, answers = [], []
    for for_groups in (False, True):
        order.append(rows := np.flatnonzero(is_group == for_groups))
        own = table if len(rows) == batch.size else table[rows]
        answers.append(sum(vote * ask(network, own) for vote, network in ranker.ensemble(for_groups=for_groups)))
    return np.concatenate(answers)[np.argsort(np.concatenate(order))]


def _rules(batch: Batch, articles: Batch, query: str | None) -> dict[str, Floats]:
    rules: dict[str, Floats] = {
        "furniture": _FURNITURE * articles.is_furniture,
        "fragment": _FRAGMENT * says_nothing(batch),
    }
    if query is not None:
        rules["query"] = np.log1p(relevance(batch.from_text(), query) / _OFF_TOPIC)
    return rules


def says_nothing(batch: Batch) -> Bools:
    """Subheadings, list items and lead-ins share words with the title, but say nothing on their own."""
    is_unfinished = ~np.isin(batch.endings, list(FINAL_MARKS))
    is_heading = is_unfinished & (batch.words.lengths <= _HEADING_WORDS) & (batch.source_positions > 0)
    is_heading &= batch.document_sums(~is_unfinished) > 0  # some people type no full stops at all
    return is_heading | (batch.endings == ":")
