"""The rank stage's options, and the step from scores to ranks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats, Ints, changes, maxima
from persum_tools.core.brief import Brief
from persum_tools.core.errors import OptionError
from persum_tools.core.options import Options, option
from persum_tools.ranking.batch import Batch

# Scores that differ by less than this share of the largest are equal.
_TIE = 1e-9
ORDERS = {"ascending": "as the paper has it", "descending": "the most diverse sentence first"}
LISTS = {"ignore": "take nothing from it", "each": "take a sentence from each item first"}
DISTANCES = {"inverse": "1 / similarity", "similarity": "the similarity itself"}


@dataclass(frozen=True)
class MethodOptions(Options):
    """What single methods can be told. The table of methods says which takes which."""

    query: str | None = option(None, "Steer the summary toward a question or subject", "TEXT")
    weights: str | None = option(None, "A ranker from persum-train, for --learned", "FILE")
    seed: int = option(0, "The seed of --random", "N")
    diversity_order: str = option("ascending", "How --diversity sorts", "NAME", choices=ORDERS)
    distance: str = option("inverse", "An edge's length for --betweenness and --closeness", "NAME", choices=DISTANCES)
    feature_weights: str | None = option(None, "Parsumist's weights, such as title=2,main=1,referential=1", "LIST")
    cue_words: str | None = option(None, "Words and phrases that Parsumist favours, one a line", "FILE")
    taboo_words: str | None = option(None, "Words and phrases that Parsumist avoids, one a line", "FILE")
    lists: str | None = option(None, "What Parsumist does with a bulleted list", "NAME", choices=LISTS)

    def check(self) -> None:
        if self.query is not None and not any(map(str.isalnum, self.query)):
            raise OptionError("--query has no words; give a question or subject")


class Scores(NamedTuple):
    values: Floats
    """NaN where the method is undefined; those sentences rank last."""
    ascending: bool = False


class Ranking(NamedTuple):
    scores: Floats
    ranks: Ints
    options: MethodOptions = MethodOptions()
    """What the method was told, which its selector may need too."""
    briefs: Sequence[Brief] = ()
    """What a digest asks of each document's summary. It is empty if nothing is asked."""

    def orders(self, batch: Batch) -> list[list[int]]:
        """Give the numbers of each document's sentences, best first."""
        return batch.per_document(batch.positions[np.lexsort((self.ranks, batch.owners))])


def to_ranking(batch: Batch, scores: Scores) -> Ranking:
    """Rank each document's sentences. Scores that differ only by float noise tie, and the earlier sentence wins."""
    undefined = np.isnan(scores.values)
    values = np.where(undefined, float(scores.ascending), scores.values)
    order = np.lexsort((values if scores.ascending else -values, undefined, batch.owners))
    noise = _TIE * maxima(batch.owners, np.abs(values), len(batch.documents))[batch.owners]
    apart = changes(batch.owners) | changes(undefined[order]) | (np.abs(np.diff(values[order], prepend=0)) > noise)
    ties = np.empty(batch.size, np.int64)
    ties[order] = np.cumsum(apart) - 1
    ranks = np.empty(batch.size, np.int64)
    ranks[np.argsort(ties, kind="stable")] = batch.positions + 1
    return Ranking(values[order][apart][ties].round(10) + 0.0, ranks)
