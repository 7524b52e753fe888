"""A grid of systems and budgets, scored. All systems share one split, and all that can share vectors and graphs do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from persum_tools.core.document import Document, Record, Selection
from persum_tools.core.errors import OptionError
from persum_tools.core.options import Flags, Options, option, split_list, unknown
from persum_tools.core.text import count_words
from persum_tools.evaluation.metrics.scoring import Scoring
from persum_tools.evaluation.metrics.signature import reference_digest
from persum_tools.evaluation.statistics.comparison import ORACLE
from persum_tools.experiments import oracle
from persum_tools.experiments.scoring import score_selections
from persum_tools.persian.excerpts import excerpt_text
from persum_tools.pipeline import summarizing
from persum_tools.pipeline.preparing import reset_to_sentences
from persum_tools.pipeline.recipe import Recipe
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.methods import METHOD_HELP, METHODS, rank
from persum_tools.ranking.scores import MethodOptions, Ranking
from persum_tools.selection.budget import Budget, parse_budget

_PAPER_METHODS = "strength,pagerank,eigenvector,diversity,clustering,betweenness,closeness,first,last,random"
_STOPWORD_MODES = ("removed", "kept")


@dataclass(frozen=True)
class SweepOptions(Options):
    methods: str = option(_PAPER_METHODS, "The methods; any of persum-rank's, and oracle", "LIST")
    method: str | None = option(None, "One method alone", "NAME", choices=METHOD_HELP, switches=True)
    oracle: bool = option(False, "Add the ceiling: greedy selection by ROUGE-2 against the references")
    weightings: str = option("tfidf,tf,binary", "The kinds of vector", "LIST")
    stopword_modes: str = option("removed,kept", "Whether vectors have stop words", "LIST")
    stem_terms: bool = option(False, "Stem the vectors' terms, as the other commands do and the paper did not")
    budgets: str = option("25%,50%,75%,100%", "The budgets, written as 25%, 130w, 10s or default", "LIST")

    def check(self) -> None:
        lists = {"method": (self.methods, [*METHODS, ORACLE]), "stop-word mode": (self.stopword_modes, _STOPWORD_MODES)}
        for kind, (written, valid) in lists.items():
            for name in set(split_list(written)) - set(valid):
                raise OptionError(unknown(kind, name, valid))
        if not all(map(split_list, (self.methods, self.weightings, self.stopword_modes, self.budgets))):
            raise OptionError("an empty list leaves nothing to sweep; name a value, or leave the flag out")


class _Cell(NamedTuple):
    """One system at one budget. The oracle has no recipe."""

    recipe: Recipe | None
    budget: str
    settings: dict[str, Record]


class Sweep:
    """The grid that persum-sweep's flags describe.

    A flag of the pipeline, such as --tf or --words 130, holds for the whole grid.
    """

    def __init__(self, flags: Flags) -> None:
        options = SweepOptions.of(flags)
        methods = [options.method] if options.method else split_list(options.methods)
        pinned = Budget.pick(flags)
        budgets = [pinned] if pinned else list(map(parse_budget, split_list(options.budgets)))
        self._scoring = Scoring({"metrics": "rouge1,rouge2,rouge3", **flags})
        self._oracle_budgets = list(map(Budget.of, budgets)) if options.oracle or ORACLE in methods else []
        methods = [method for method in methods if method != ORACLE]
        for name in MethodOptions.pick(flags).keys() - {name for method in methods for name in METHODS[method].options}:
            raise OptionError(f"no method in the sweep takes --{name.replace('_', '-')}; add one with --methods")
        systems = [system for method in methods for system in _systems(method, flags, options)]
        recipes = [Recipe.of({**system, **budget}) for system in systems for budget in budgets]
        self.recipes = list({repr(recipe.settings("select")): recipe for recipe in recipes}.values())
        if "system" in flags and len(self.recipes) > len(budgets):
            raise OptionError("--system would give several systems one name; sweep one system, or leave it out")

    def run(self, documents: Sequence[Document]) -> list[Record]:
        """Give a row of scores for each document, system and budget."""
        reset_to_sentences(documents)
        batch = Batch(documents)
        selections = list(self._select(batch))
        offered = oracle.offers(batch, shortened=self._shortens) if self._oracle_budgets else []
        cells = self._cells()
        rows = []
        for place, document in enumerate(documents):
            chosen = [selection[place] for selection in selections]
            if self._oracle_budgets:
                chosen += oracle.oracles(document, offered[place], self._oracle_budgets, self._scoring)
            for cell, results in zip(cells, self._results(document, chosen), strict=True):
                system = cell.recipe.system(document) if cell.recipe else ORACLE
                row = {"id": document.id, "system": system, "budget": cell.budget}
                rows.append(row | results | {"settings": document.settings | cell.settings})
        return rows

    @property
    def _shortens(self) -> bool:
        """Whether any system shortens sentences, so that the oracle may too."""
        return any(recipe.selector.edits and not recipe.select.whole_sentences for recipe in self.recipes)

    def _cells(self) -> list[_Cell]:
        """Give the grid's cells: each system at each budget, and then the oracle at each."""
        scored = {"rouge": self._scoring.settings}
        cells = [_Cell(recipe, recipe.select.label, recipe.settings("select") | scored) for recipe in self.recipes]
        kind = {"whole_sentences": False} if self._shortens else {}
        for budget in self._oracle_budgets:
            cells.append(_Cell(None, budget.label, {"select": budget.settings() | kind} | scored))
        return cells

    def _results(self, document: Document, selections: list[Selection]) -> list[Record]:
        """Give each selection's length and scores, as fields of its row."""
        sentences, digest = document.require_sentences().texts, reference_digest(document)
        words_of = cache(lambda excerpt: count_words(excerpt_text(sentences, excerpt)))
        results = []
        for selection, scores in zip(selections, score_selections(document, selections, self._scoring), strict=True):
            fields = {name: value for name, value in {**scores._asdict(), "reference_digest": digest}.items() if value}
            results.append({"words": sum(map(words_of, selection))} | fields)
        return results

    def _select(self, batch: Batch) -> Iterator[list[Selection]]:
        """Yield each recipe's selections for the batch. Recipes that differ only in budget share one ranking."""
        rankings: dict[object, Ranking] = {}
        for recipe in self.recipes:
            view, key = batch.using(recipe.vectorize, recipe.graph), (recipe.vectorize, recipe.rank)
            if key not in rankings:
                rankings[key] = rank(view, recipe.rank)
            yield list(summarizing.choose(view, rankings[key], recipe))


def _systems(method: str, flags: Flags, options: SweepOptions) -> Iterator[Flags]:
    """Yield the flags of each system that a method has in the grid: one for each weighting and stop-word mode."""
    others = MethodOptions.names() - set(METHODS[method].options)
    shared = {name: value for name, value in flags.items() if name not in others} | {"method": method}
    if not METHODS[method].stages:
        yield shared
        return
    for weighting, mode in product(split_list(options.weightings), split_list(options.stopword_modes)):
        grid = {"weighting": weighting, "keep_stopwords": mode == "kept", "stem": options.stem_terms}
        system = grid | shared
        yield system | ({"stopwords": None} if system["keep_stopwords"] else {})
