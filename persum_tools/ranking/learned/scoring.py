"""The default method: how much of a sentence, word for word, a person's summary is likely to have."""

from collections.abc import Callable

import numpy as np

from persum_tools.core.arrays import Bools, Floats
from persum_tools.core.errors import PersumError
from persum_tools.core.patterns import lazy
from persum_tools.persian.characters import CLOSERS, FINAL_MARKS, VERB_ENDINGS
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned import overview
from persum_tools.ranking.learned.features import FEATURES, Features
from persum_tools.ranking.learned.network import Ranker, load_ranker
from persum_tools.ranking.learned.structure import as_articles
from persum_tools.ranking.query import relevance
from persum_tools.ranking.scores import MethodOptions, Scores

_OFF_TOPIC = 0.02
"""The relevance that a sentence with no word of the query keeps."""
_TRAILING = f" {FINAL_MARKS}{CLOSERS}"
_LAST_NUMBER = lazy(r" \d\d?\.$")
_FURNITURE, _FRAGMENT = -50.0, -3.0
_HEADING_WORDS, _LABEL_WORDS = 16, 5
_TRUST_IN_BOOKS = 0.25
"""The networks learned from articles, which open with their point."""


def score(batch: Batch, options: MethodOptions) -> Scores:
    return score_with(load_ranker(options.weights), batch, options.query)


def score_with(ranker: Ranker, batch: Batch, query: str | None = None) -> Scores:
    """1 for the best sentence of a document, or of each article in a long one, and 0 for furniture."""
    articles = as_articles(batch)
    logarithms = _predictions(ranker, batch)[:, 0] * _trust(batch) + sum(_rules(batch, articles, query).values())
    rivals = np.where(_is_in_book(batch), articles.owners[batch.bounds[batch.owners]], articles.owners)
    best = np.full(len(articles.documents), _FURNITURE / 2)
    np.maximum.at(best, rivals, logarithms)
    return Scores(np.exp(logarithms - best[rivals]))


def suits_extract(ranker: Ranker, batch: Batch) -> Floats:
    """How much more an extract than a lead would want each sentence. Ranks cannot say, as they know no budget."""
    contrast = _predictions(ranker, batch)[:, 1]
    return contrast - batch.document_sums(contrast) / np.diff(batch.bounds)[batch.owners]


def _predictions(ranker: Ranker, batch: Batch) -> Floats:
    return batch.once(("predictions", id(ranker)), lambda: _ask(ranker, as_articles(batch), ranker.predict))


def explain(batch: Batch, options: MethodOptions) -> dict[str, Floats]:
    """What each feature adds to the logarithm of the score, beyond what it adds for the article's average sentence."""
    ranker, articles = load_ranker(options.weights), as_articles(batch)
    parts = _ask(ranker, articles, ranker.contributions).T * _trust(batch)
    sizes = np.diff(articles.bounds)[articles.owners]
    learned = {
        name: part - articles.document_sums(part) / sizes for name, part in zip(ranker.features, parts, strict=True)
    }
    return learned | _rules(batch, articles, options.query)


def _ask(ranker: Ranker, batch: Batch, ask: Callable[[Floats, bool], Floats]) -> Floats:
    features = Features(batch)
    for name in set(ranker.features) - FEATURES.keys():
        raise PersumError(f"the ranker uses a feature, {name}, that this release lacks; upgrade PerSum")
    table = features.table(ranker.features)
    is_group = features.article_counts > 1
    if is_group.all() or not is_group.any():
        return ask(table, bool(is_group.any()))
    return np.where(is_group[:, None], ask(table, True), ask(table, False))


def _is_in_book(batch: Batch) -> Bools:
    return batch.once("in a book", lambda: overview.is_in_book(batch))


def _trust(batch: Batch) -> Floats:
    return np.where(_is_in_book(batch), _TRUST_IN_BOOKS, 1)


def _rules(batch: Batch, articles: Batch, query: str | None) -> dict[str, Floats]:
    rules: dict[str, Floats] = {
        "furniture": _FURNITURE * articles.is_furniture,
        "fragment": _FRAGMENT * says_nothing(batch),
    }
    if _is_in_book(batch).any():
        rules["subject"] = _is_in_book(batch) * overview.salience(batch)
    if query is not None:
        rules["query"] = np.log1p(relevance(batch.from_text(), query) / _OFF_TOPIC)
    return rules


def is_heading(batch: Batch) -> Bools:
    """Headings, labels, questions and lines cut short share words with the title, but say nothing on their own."""

    def compute() -> Bools:
        is_finished = np.isin(batch.endings, list(FINAL_MARKS))
        has_stops = batch.document_sums(is_finished) > 0  # some people type none at all
        lengths, found = batch.words.lengths, batch.endings == "؟"
        for place in np.flatnonzero(~is_finished & has_stops | is_finished & (lengths <= _LABEL_WORDS)).tolist():
            is_verbless = batch.texts[place].rstrip(_TRAILING)[-2:] not in VERB_ENDINGS
            found[place] |= is_verbless or (not is_finished[place] and lengths[place] <= _HEADING_WORDS)
        return found

    return batch.once("headings", compute)


def says_nothing(batch: Batch) -> Bools:
    """Lead-ins, scraps of a list, and headings but for one that opens its article, which can still open a summary."""

    def compute() -> Bools:
        leads_in = (batch.endings == ":") | (is_heading(batch) & (batch.endings == "؛"))
        return (is_heading(batch) & (batch.source_positions > 0)) | leads_in | _is_in_run_on_list(batch)

    return batch.once("says nothing", compute)


def _is_in_run_on_list(batch: Batch) -> Bools:
    """Where «۱. … ۲. …» is typed in one line, each item is split off with the next one's number."""
    numbers = np.array([int(text[-3:-1]) if _LAST_NUMBER.search(text[-4:]) else np.nan for text in batch.texts])
    pairs = (np.diff(numbers) == 1) & (batch.positions[1:] > 0)
    return np.append(pairs, False) | np.append(False, pairs)
