"""The stages, chained: the one path under the commands and the Python API.

Each stage changes a list of documents in place, uses what they hold and computes what they lack.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from persum_tools.document import Document, Record
from persum_tools.errors import RecordError
from persum_tools.options import Flags
from persum_tools.persian.lines import quote
from persum_tools.persian.terms import read_list
from persum_tools.preparing import split_if_needed
from persum_tools.ranking import methods, selection, vectors
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.composing import compose
from persum_tools.ranking.model import load_model
from persum_tools.ranking.scores import Ranking, Scores, to_ranking
from persum_tools.recipe import STAGE_OPTIONS, Recipe

_ROUNDING = 1e-9


def vectorize(documents: Sequence[Document], flags: Flags) -> None:
    for batch, _ in _batches(documents, flags, "vectorize"):
        vectors.store(batch.vectors, batch.sentences)


def graph(documents: Sequence[Document], flags: Flags) -> None:
    for batch, _ in _batches(documents, flags, "graph"):
        for document, edges in zip(batch.documents, batch.graph.edges, strict=True):
            document.edges = edges.triples()


def rank(documents: Sequence[Document], flags: Flags) -> None:
    for batch, recipe in _batches(documents, flags, "rank"):
        _store_ranking(batch, methods.rank(batch, recipe.rank), recipe)


def select(documents: Sequence[Document], flags: Flags, *, keep_ranking: bool = False) -> None:
    for batch, recipe in _batches(documents, flags, "select"):
        is_ranked = batch.documents[0].holds("rank")
        ranking = _held_ranking(batch) if is_ranked else methods.rank(batch, recipe.rank)
        selections = choose(batch, ranking, recipe)
        if recipe.rank.explain or (keep_ranking and not is_ranked):
            _store_ranking(batch, ranking, recipe)
        for document, sentences, selected in zip(batch.documents, batch.sentences, selections, strict=True):
            document.selected, document.summary = selected, quote(sentences.texts, selected)
            document.system, document.budget = recipe.system(document), recipe.select.label


def summarize(documents: Sequence[Document], flags: Flags) -> None:
    select(documents, flags, keep_ranking=True)


def choose(batch: Batch, ranking: Ranking, recipe: Recipe) -> list[list[int]]:
    options = recipe.selection
    if recipe.learned and options.redundancy != "parsumist":
        return compose(batch, ranking, options, options.max_similarity)
    return selection.select(batch, ranking, options)


def _batches(documents: Sequence[Document], flags: Flags, stage: str) -> Iterator[tuple[Batch, Recipe]]:
    """The documents, ready for a stage to run, in batches that share their recipe and the stages they hold."""
    if flags.get("model"):  # a bad file is an error even where this method would not open it
        load_model(flags["model"])
    if flags.get("stopwords"):
        read_list(flags["stopwords"])
    plans: dict[tuple[object, ...], tuple[Recipe, dict[str, Record]]] = {}
    alike: dict[tuple[object, ...], list[Document]] = {}
    for document in documents:
        key = (repr(document.settings), *_holdings(document))
        if key not in plans:
            recipe = Recipe.of(flags, document, stage)
            plans[key] = recipe, recipe.settings(stage)
        alike.setdefault(key, []).append(document)
    for key, members in alike.items():
        recipe, settings = plans[key]
        stale = _stale_stages(members[0], recipe)
        split_if_needed(members)
        for document in members:
            if stage == "select":
                document.adopt_gold_summary()
            document.drop_from(stage)
            for earlier in stale:
                document.drop(earlier)
            document.settings.update(settings)
        yield Batch(members).using(recipe.vectorize, recipe.graph), recipe


def _holdings(document: Document) -> tuple[bool, ...]:
    held = document.sentences
    fields = (held.terms, held.vectors, held.scores, held.ranks, document.edges) if held else ()
    return tuple([field is None for field in fields])


def _stale_stages(document: Document, recipe: Recipe) -> list[str]:
    """The first stage that the flags change, and all that PerSum built on it."""
    stale: list[str] = []
    for stage, kind in STAGE_OPTIONS.items():
        if stage in recipe.brought or not (document.holds(stage) or stage in document.settings):
            continue
        wanted = getattr(recipe, stage).settings()
        if stale or document.brought(stage) or wanted != kind.of(document.settings[stage]).settings():
            stale.append(stage)
    return stale


def _held_ranking(batch: Batch) -> Ranking:
    """By the records' ranks if they have them, since diversity sorts upward; else by their scores."""
    scores = np.array([score for held in batch.sentences for score in held.scores or [0.0] * len(held.texts)], float)
    if batch.sentences[0].ranks is None:
        return to_ranking(batch, Scores(scores))
    ranks = np.array([place for held in batch.sentences for place in held.ranks or ()])
    steps = np.diff(scores[np.lexsort((-scores, ranks, batch.owners))], prepend=0) * (batch.positions > 0)
    disagree = batch.document_sums(steps > _ROUNDING) * batch.document_sums(steps < -_ROUNDING)
    if disagree.any() and not batch.documents[0].brought("rank"):
        raise RecordError("the sentences' scores and ranks disagree; delete whichever you did not set")
    return Ranking(scores, ranks)


def _store_ranking(batch: Batch, ranking: Ranking, recipe: Recipe) -> None:
    rows = zip(batch.sentences, batch.per_document(ranking.scores), batch.per_document(ranking.ranks), strict=True)
    for sentences, scores, ranks in rows:
        sentences.scores, sentences.ranks = scores, ranks
    if recipe.rank.explain and (explain := methods.METHODS[recipe.rank.method].explain):
        features = explain(batch, recipe.rank)
        table = np.column_stack(list(features.values())).round(10) + 0.0
        for sentences, values in zip(batch.sentences, batch.per_document(table), strict=True):
            sentences.features = [dict(zip(features, row, strict=True)) for row in values]
