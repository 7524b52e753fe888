"""Vectorize, graph, rank and select, chained: the one path under the commands and the Python API."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from persum_tools.core.brief import Brief
from persum_tools.core.document import Document, Record, Selection, main_sentences
from persum_tools.core.errors import RecordError
from persum_tools.core.options import Flags
from persum_tools.persian.excerpts import summary_text
from persum_tools.persian.shortening.lines import speaker_of
from persum_tools.persian.terms import read_list
from persum_tools.pipeline import stages
from persum_tools.pipeline.preparing import split_if_needed
from persum_tools.pipeline.recipe import Recipe
from persum_tools.ranking import methods
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.scores import Ranking, Scores, to_ranking
from persum_tools.selection.candidates import Candidates, candidates_of
from persum_tools.selection.options import SelectOptions
from persum_tools.vectors import weighting
from persum_tools.vectors.corpus_model import load_model

_ROUNDING = 1e-9
_MOST_PLANS = 100


class _StagePlan(NamedTuple):
    """What one stage does with documents that have the same settings and hold the same results."""

    recipe: Recipe
    stale: list[str]
    settings: dict[str, Record]


class Pipeline:
    """Each stage changes a list of documents in place, uses what they hold and computes what they lack."""

    def __init__(self, flags: Flags) -> None:
        self._flags = flags
        self._plans: dict[Hashable, _StagePlan] = {}
        if flags.get("model"):  # a bad file is an error even where this method would not open it
            load_model(flags["model"])
        if flags.get("stopwords"):
            read_list(flags["stopwords"])

    def vectorize(self, documents: Sequence[Document]) -> None:
        for batch, _ in self._batches(documents, "vectorize"):
            weighting.store(batch.vectors, batch.sentences)

    def graph(self, documents: Sequence[Document]) -> None:
        for batch, _ in self._batches(documents, "graph"):
            for document, edges in zip(batch.documents, batch.graph.edges, strict=True):
                document.edges = edges.triples()

    def rank(self, documents: Sequence[Document]) -> None:
        for batch, recipe in self._batches(documents, "rank"):
            _store_ranking(batch, methods.rank(batch, recipe.rank), recipe)

    def select(
        self, documents: Sequence[Document], briefs: Sequence[Brief] = (), *, keep_ranking: bool = False
    ) -> None:
        """`briefs`, if given, has one for each document."""
        brief_of = dict(zip(map(id, documents), briefs, strict=False))
        for document in documents:
            stages.adopt_gold_summary(document)
            stages.set_aside_own_labels(document)
        for batch, recipe in self._batches(documents, "select"):
            is_ranked = batch.sentences[0].is_ranked
            _refuse_unused_vectors(recipe)
            ranking = _held_ranking(batch, recipe) if is_ranked else methods.rank(batch, recipe.rank)
            own_briefs = [brief_of.get(id(document), Brief()) for document in batch.documents]
            selections = choose(batch, ranking._replace(briefs=own_briefs), recipe)
            if recipe.rank.explain or (keep_ranking and not is_ranked):
                _store_ranking(batch, ranking, recipe)
            for candidates, selection in zip(candidates_of(batch, recipe.selection), selections, strict=True):
                _store_selection(candidates, selection, recipe)

    def summarize(self, documents: Sequence[Document], briefs: Sequence[Brief] = ()) -> None:
        self.select(documents, briefs, keep_ranking=True)

    def _batches(self, documents: Sequence[Document], stage: str) -> Iterator[tuple[Batch, Recipe]]:
        """The documents, split and rid of stale results, in batches that share a plan."""
        alike: dict[Hashable, list[Document]] = {}
        for document in documents:
            alike.setdefault((stage, repr(document.settings), *_missing_results(document)), []).append(document)
        for key, members in alike.items():
            plan = self._plan(key, members[0], stage)
            split_if_needed(members)
            for document in members:
                stages.drop_from(document, stage)
                for earlier in plan.stale:
                    stages.drop(document, earlier)
                stages.record_settings(document, plan.settings)
            yield Batch(members).using(plan.recipe.vectorize, plan.recipe.graph), plan.recipe

    def _plan(self, key: Hashable, document: Document, stage: str) -> _StagePlan:
        if (plan := self._plans.get(key)) is None:
            recipe = Recipe.of(self._flags, document, stage)
            plan = _StagePlan(
                recipe, stages.stale_stages(document, recipe.by_stage, recipe.supplied), recipe.settings(stage)
            )
            if len(self._plans) < _MOST_PLANS:
                self._plans[key] = plan
        return plan


def choose(batch: Batch, ranking: Ranking, recipe: Recipe) -> list[Selection]:
    """Give each ranked document's excerpts, as the recipe's selector chooses them."""
    briefs = list(ranking.briefs or [Brief() for _ in batch.documents])
    if recipe.selector.edits:
        briefs = list(map(_without_superseded, briefs, batch.documents))
    if recipe.select.speaker is not None:
        briefs = _only_speaker(briefs, batch, recipe.select.speaker)
    selections = recipe.selector.select(batch, ranking._replace(options=recipe.rank, briefs=briefs), recipe.selection)
    if recipe.select.speaker is None:
        return selections
    # A selector's last resort is any sentence, and nobody else's words may come in.
    return [
        [excerpt for excerpt in selection if excerpt[-1][0] not in brief.avoid]
        for selection, brief in zip(selections, briefs, strict=True)
    ]


def _without_superseded(brief: Brief, document: Document) -> Brief:
    """The brief, also avoiding the sentences of a group that a later article corrects."""
    if not document.sources:
        return brief
    from persum_tools.stories.updates import superseded

    return replace(brief, avoid=brief.avoid | superseded(document))


def _only_speaker(briefs: list[Brief], batch: Batch, speaker: str) -> list[Brief]:
    """The briefs, also avoiding every sentence that does not give this speaker's words."""
    from persum_tools.selection.speakers import sentences_of

    narrowed = []
    for brief, candidates in zip(briefs, candidates_of(batch, SelectOptions()), strict=True):
        others = frozenset(range(len(candidates.texts))) - sentences_of(candidates, speaker)
        narrowed.append(replace(brief, avoid=brief.avoid | others, mentions=brief.mentions - others))
    return narrowed


def _refuse_unused_vectors(recipe: Recipe) -> None:
    if "vectorize" in recipe.supplied and recipe.selector.edits and not recipe.selection.uses_vectors:
        raise RecordError(
            f"--{recipe.rank.method} reads the text alone, and would ignore your vectors; name a graph method such as "
            "--pagerank, or give --max-similarity to have them decide what is a repeat"
        )


def _missing_results(document: Document) -> list[bool]:
    held = document.sentences
    fields = (held.terms, held.vectors, held.scores, held.ranks, document.edges) if held else ()
    return [field is None for field in fields]


def _held_ranking(batch: Batch, recipe: Recipe) -> Ranking:
    """By the records' ranks if they have them, since diversity sorts upward; else by their scores."""
    scores = np.array([score for held in batch.sentences for score in held.scores or [0.0] * len(held.texts)], float)
    if batch.sentences[0].ranks is None:
        return to_ranking(batch, Scores(scores))
    ranks = np.array([place for held in batch.sentences for place in held.ranks or ()])
    steps = np.diff(scores[np.lexsort((-scores, ranks, batch.owners))], prepend=0) * (batch.positions > 0)
    disagree = batch.document_sums(steps > _ROUNDING) * batch.document_sums(steps < -_ROUNDING)
    if disagree.any() and "rank" not in recipe.supplied:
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


def _store_selection(candidates: Candidates, selection: Selection, recipe: Recipe) -> None:
    document, prose = candidates.document, set(candidates.prose)
    document.selected, document.excerpts = main_sentences(selection), selection
    document.summary = summary_text(candidates.texts, selection)
    document.speakers = [
        speaker_of(candidates.article_of(sentence), sentence) if sentence in prose else None
        for sentence in document.selected
    ]
    document.system, document.budget = recipe.system(document), recipe.select.label
    if document.sources:
        from persum_tools.stories.updates import choose_headline

        choose_headline(document)


def keep_lines(document: Document, places: Sequence[int]) -> None:
    """Cut a summary down to the lines at these places, in every field that has an entry for each line."""
    selection = [document.selection[place] for place in places]
    document.selected, document.excerpts = main_sentences(selection), selection
    document.summary = summary_text(document.require_sentences().texts, selection)
    for name in ("speakers", "citations", "rules"):
        if entries := getattr(document, name, None):
            setattr(document, name, [entries[place] for place in places])
