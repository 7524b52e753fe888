"""The table of ranking methods, which flags, the sweep and the docs all read."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import NamedTuple

from persum_tools.core.arrays import Floats
from persum_tools.core.errors import OptionError
from persum_tools.core.options import flag_of, option
from persum_tools.ranking import baselines, centrality, parsumist, paths
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned import scoring as learned
from persum_tools.ranking.scores import MethodOptions, Ranking, Scores, to_ranking

_ON_GRAPH = ("vectorize", "graph")


class Method(NamedTuple):
    score: Callable[[Batch, MethodOptions], Scores]
    help: str
    stages: tuple[str, ...] = ()
    """The earlier stages whose options change its result."""
    options: tuple[str, ...] = ()
    explain: Callable[[Batch, MethodOptions], dict[str, Floats]] | None = None
    selector: str = "greedy"
    """Its row in the table of selectors."""


METHODS = {
    "learned": Method(
        learned.score, "A ranker trained on human summaries", (), ("query", "weights"), learned.explain, "coherent"
    ),
    "strength": Method(centrality.strength, "The sum of a sentence's edge weights", _ON_GRAPH),
    "pagerank": Method(centrality.pagerank, "PageRank, as in LexRank", _ON_GRAPH, ("query",)),
    "eigenvector": Method(centrality.eigenvector, "Eigenvector centrality", _ON_GRAPH),
    "diversity": Method(centrality.diversity, "Structural diversity", _ON_GRAPH, ("diversity_order",)),
    "clustering": Method(paths.clustering, "Weighted clustering coefficient", _ON_GRAPH),
    "betweenness": Method(paths.betweenness, "Betweenness centrality", _ON_GRAPH, ("distance",)),
    "closeness": Method(paths.closeness, "Closeness centrality", _ON_GRAPH, ("distance",)),
    "parsumist": Method(
        parsumist.score,
        "The sum of Parsumist's eight features",
        ("vectorize",),
        ("query", "feature_weights", "cue_words", "taboo_words", "lists"),
        parsumist.explain,
    ),
    "first": Method(baselines.first, "The first sentences"),
    "last": Method(baselines.last, "The last sentences"),
    "random": Method(baselines.random, "A random order, fixed by --seed and the text", options=("seed",)),
    "lead": Method(baselines.lead, "Every source's first sentence, then every second one"),
}
METHOD_HELP = {name: method.help for name, method in METHODS.items()}


@dataclass(frozen=True)
class RankOptions(MethodOptions):
    method: str = option("learned", "The ranking method", "NAME", choices=METHOD_HELP, switches=True)
    explain: bool = option(
        False, "In JSONL, add what makes up each sentence's score and shaped each line", names_system=False
    )

    def check(self) -> None:
        super().check()
        for declared in fields(MethodOptions):
            if getattr(self, declared.name) != declared.default and declared.name not in METHODS[self.method].options:
                takers = [f"--{name}" for name, method in METHODS.items() if declared.name in method.options]
                raise OptionError(f"--{self.method} ignores {flag_of(declared)}; use it with {' or '.join(takers)}")
        parsumist.weights(self)
        if self.explain and METHODS[self.method].explain is None:
            takers = [f"--{name}" for name, method in METHODS.items() if method.explain]
            raise OptionError(f"--{self.method} has no features to explain; use {' or '.join(takers)}")

    def settings(self) -> dict[str, object]:
        own = {name: getattr(self, name) for name in METHODS[self.method].options}
        return self.pick({"method": self.method, **own})

    def departures(self) -> list[str]:
        return [self.method, *(part for part in super().departures() if part != self.method)]


def rank(batch: Batch, options: RankOptions) -> Ranking:
    """Score and rank a batch's sentences by the method that the options name."""
    return to_ranking(batch, METHODS[options.method].score(batch, options))
