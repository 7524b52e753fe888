"""Vectorize, graph, rank and select, chained: the one path under the commands and the Python API."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from persum_tools.core.brief import Brief
from persum_tools.core.document import Document, Record, Selection
from persum_tools.core.errors import RecordError
from persum_tools.core.options import Flags
from persum_tools.persian.terms import read_list
from persum_tools.pipeline import stages
from persum_tools.pipeline.preparing import split_if_needed
from persum_tools.pipeline.recipe import Recipe, check_llm_flags
from persum_tools.pipeline.storing import rules_behind, store_lines
from persum_tools.ranking import methods
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.scores import Ranking, Scores, to_ranking
from persum_tools.selection.candidates import candidates_of
from persum_tools.selection.options import SelectOptions
from persum_tools.selection.speakers import sentences_of
from persum_tools.vectors import weighting
from persum_tools.vectors.corpus_model import load_model

# Stored scores that differ by less than this are equal.
_ROUNDING = 1e-9

# How many plans a pipeline keeps. Records may each have settings of their own, and memory must stay flat.
_MOST_PLANS = 100


class _StagePlan(NamedTuple):
    """What one stage does with documents that have the same settings and hold the same results."""

    recipe: Recipe
    # The earlier stages whose results must go.
    stale: list[str]
    # What the documents are to record, by stage.
    settings: dict[str, Record]


class Pipeline:
    """The stages under one set of flags.

    Each stage changes a list of documents in place. It uses the results that they hold, and computes what they lack.
    Where only the text of the summaries is wanted, `finds_speakers=False` leaves `speakers` out. Finding them takes
    longer than all the rest of a run of PageRank.
    """

    def __init__(self, flags: Flags, *, finds_speakers: bool = True) -> None:
        self._flags = flags
        self._finds_speakers = finds_speakers
        self._plans: dict[Hashable, _StagePlan] = {}
        check_llm_flags(flags)
        if flags.get("model"):  # a bad file is an error even where this method would not open it
            load_model(flags["model"])
        if flags.get("stopwords"):
            read_list(flags["stopwords"])

    def vectorize(self, documents: Sequence[Document]) -> None:
        """Give each sentence its terms or its vector."""
        for batch, _ in self._batches(documents, "vectorize"):
            weighting.store(batch.vectors, batch.sentences)

    def graph(self, documents: Sequence[Document]) -> None:
        """Give each document the edges between its sentences."""
        for batch, _ in self._batches(documents, "graph"):
            for document, edges in zip(batch.documents, batch.graph.edges, strict=True):
                document.edges = edges.triples()

    def rank(self, documents: Sequence[Document]) -> None:
        """Give each sentence its score and its rank."""
        for batch, recipe in self._batches(documents, "rank"):
            _store_ranking(batch, methods.rank(batch, recipe.rank), recipe)

    def select(
        self, documents: Sequence[Document], briefs: Sequence[Brief] = (), *, keep_ranking: bool = False
    ) -> None:
        """Give each document its summary.

        `briefs`, if given, has what a digest asks of each document. With `keep_ranking`, scores and ranks that had to
        be computed are stored too.
        """
        brief_of = dict(zip(map(id, documents), briefs, strict=False))
        for document in documents:
            stages.adopt_gold_summary(document)
            stages.set_aside_own_labels(document)
        for batch, recipe in self._batches(documents, "select"):
            is_ranked = batch.sentences[0].is_ranked
            _refuse_unused_vectors(recipe)
            ranking = _held_ranking(batch, recipe) if is_ranked else methods.rank(batch, recipe.rank)
            ranking = ranking._replace(briefs=[brief_of.get(id(document), Brief()) for document in batch.documents])
            if recipe.uses_llm:
                _summarize_by_llm(batch, ranking, recipe)
            else:
                _summarize_offline(batch, ranking, recipe, finds_speakers=self._finds_speakers)
            if recipe.rank.explain or (keep_ranking and not is_ranked):
                _store_ranking(batch, ranking, recipe)
            for document in batch.documents:
                _label(document, recipe)

    def summarize(self, documents: Sequence[Document], briefs: Sequence[Brief] = ()) -> None:
        """Give each document its summary, and keep the ranking behind it."""
        self.select(documents, briefs, keep_ranking=True)

    def _batches(self, documents: Sequence[Document], stage: str) -> Iterator[tuple[Batch, Recipe]]:
        """Split the documents, rid them of stale results, and give them in batches that each share one recipe."""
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
        """The plan for a stage on documents like this one, which `key` stands for."""
        if key in self._plans:
            return self._plans[key]
        recipe = Recipe.of(self._flags, document, stage)
        stale = stages.stale_stages(document, recipe.by_stage, recipe.supplied)
        plan = _StagePlan(recipe, stale, recipe.settings(stage))
        if len(self._plans) < _MOST_PLANS:
            self._plans[key] = plan
        return plan


def choose(batch: Batch, ranking: Ranking, recipe: Recipe) -> Iterable[Selection]:
    """Give each ranked document's excerpts, as the recipe's offline selector chooses them."""
    selections = recipe.selector.select(batch, _briefed(batch, ranking, recipe), recipe.selection)
    if recipe.select.speaker is None:
        return selections
    # A selector's last resort is any sentence, and nobody else's words may come in.
    return (
        [excerpt for excerpt in selection if excerpt[-1][0] not in others]
        for selection, others in zip(selections, _not_spoken(batch, recipe.select.speaker), strict=True)
    )


def _summarize_offline(batch: Batch, ranking: Ranking, recipe: Recipe, *, finds_speakers: bool) -> None:
    selections = choose(batch, ranking, recipe)
    for candidates, selection in zip(candidates_of(batch, recipe.selection), selections, strict=True):
        rules = None
        if recipe.rank.explain and recipe.selector.edits:
            rules = [rules_behind(candidates, excerpt) for excerpt in selection]
        store_lines(candidates, selection, rules, finds_speakers=finds_speakers)


def _summarize_by_llm(batch: Batch, ranking: Ranking, recipe: Recipe) -> None:
    from persum_tools.llm.selector import select

    summaries = select(batch, _briefed(batch, ranking, recipe), recipe.selection, recipe.llm)
    for candidates, lines in zip(candidates_of(batch, recipe.selection), summaries, strict=True):
        rules = [list(line.rules) for line in lines] if recipe.rank.explain else None
        store_lines(candidates, [line.excerpt for line in lines], rules)


def _briefed(batch: Batch, ranking: Ranking, recipe: Recipe) -> Ranking:
    """The ranking with all that a selector must know: the method's options, and a full brief for each document."""
    briefs = list(ranking.briefs or [Brief() for _ in batch.documents])
    if recipe.select.speaker is not None:
        briefs = [
            replace(brief, avoid=brief.avoid | others, mentions=brief.mentions - others)
            for brief, others in zip(briefs, _not_spoken(batch, recipe.select.speaker), strict=True)
        ]
    for number, document in enumerate(batch.documents):
        if recipe.edits and document.sources:
            from persum_tools.stories.steering import steered

            briefs[number] = steered(document, briefs[number], recipe.select.words)
    return ranking._replace(options=recipe.rank, briefs=briefs)


def _not_spoken(batch: Batch, speaker: str) -> list[frozenset[int]]:
    """For each document, the sentences that do not give this speaker's words."""

    def find() -> list[frozenset[int]]:
        every = candidates_of(batch, SelectOptions())
        return [frozenset(range(len(candidates.texts))) - sentences_of(candidates, speaker) for candidates in every]

    return batch.once(("not spoken", speaker), find)


def _label(document: Document, recipe: Recipe) -> None:
    """Record which system summarized a document and within what budget, and give a story its headline."""
    document.system, document.budget = recipe.system(document), recipe.select.label
    if document.sources:
        from persum_tools.stories.headlines import choose_headline

        choose_headline(document)


def _refuse_unused_vectors(recipe: Recipe) -> None:
    if "vectorize" in recipe.supplied and recipe.selector.edits and not recipe.selection.uses_vectors:
        raise RecordError(
            f"--{recipe.rank.method} reads the text alone, and would ignore your vectors; name a graph method such as "
            "--pagerank, or give --max-similarity to have them decide what is a repeat"
        )


def _missing_results(document: Document) -> list[bool]:
    """For each result of the stages before select, whether the document lacks it."""
    held = document.sentences
    fields = (held.terms, held.vectors, held.scores, held.ranks, document.edges) if held else ()
    return [field is None for field in fields]


def _held_ranking(batch: Batch, recipe: Recipe) -> Ranking:
    """The ranking that the records hold. Their ranks count before their scores, since diversity sorts upward."""
    scores = np.array([score for held in batch.sentences for score in held.scores or [0.0] * len(held.texts)], float)
    if batch.sentences[0].ranks is None:
        return to_ranking(batch, Scores(scores))
    ranks = np.array([place for held in batch.sentences for place in held.ranks or ()])

    # In the order of their ranks, one document's scores may rise or fall, but not both.
    scores_by_rank = scores[np.lexsort((-scores, ranks, batch.owners))]
    steps = np.where(batch.positions > 0, np.diff(scores_by_rank, prepend=0), 0)
    rises, falls = batch.document_sums(steps > _ROUNDING) > 0, batch.document_sums(steps < -_ROUNDING) > 0
    if (rises & falls).any() and "rank" not in recipe.supplied:
        raise RecordError("the sentences' scores and ranks disagree; delete whichever you did not set")
    return Ranking(scores, ranks)


def _store_ranking(batch: Batch, ranking: Ranking, recipe: Recipe) -> None:
    """Give the sentences their scores and ranks and, under --explain, their features."""
    rows = zip(batch.sentences, batch.per_document(ranking.scores), batch.per_document(ranking.ranks), strict=True)
    for sentences, scores, ranks in rows:
        sentences.scores, sentences.ranks = scores, ranks
    explain = methods.METHODS[recipe.rank.method].explain
    if recipe.rank.explain and explain:
        features = explain(batch, recipe.rank)
        table = np.column_stack(list(features.values())).round(10) + 0.0  # adding zero turns -0.0 into 0.0
        for sentences, values in zip(batch.sentences, batch.per_document(table), strict=True):
            sentences.features = [dict(zip(features, row, strict=True)) for row in values]
