"""How closely each metric follows people's ratings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from persum_tools.core.document import Record
from persum_tools.evaluation.statistics.agreement import CORRELATIONS, correlation
from persum_tools.evaluation.statistics.observations import Observation


def with_ratings(observations: Sequence[Observation]) -> Iterator[Record]:
    """Yield each metric's correlations with the ratings, over all rated summaries and over the systems' means."""
    rated = [seen for seen in observations if seen.human is not None]
    for metric in dict.fromkeys(metric for seen in rated for metric in seen.scores):
        by_system = defaultdict(list)
        for seen in rated:
            if metric in seen.scores and not np.isnan(seen.scores[metric][-1]):
                by_system[seen.system, seen.budget].append((seen.scores[metric][-1], seen.human))
        levels = {
            "summary": [pair for pairs in by_system.values() for pair in pairs],
            "system": [np.mean(np.array(pairs), axis=0) for pairs in by_system.values()],
        }
        for level, pairs in levels.items():
            scores, ratings = np.array(pairs, float).reshape(-1, 2).T
            for measure in CORRELATIONS:
                row = {"table": "correlations", "metric": metric, "level": level, "n": len(scores), "measure": measure}
                yield row | correlation(scores, ratings, measure)
