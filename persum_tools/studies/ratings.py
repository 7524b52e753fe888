"""The paper's seven questions about judges' ratings of summaries (its section 4).

A missing rating is never filled in: each statistic uses the cases that are complete for it, and states their number.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.core.document import Record
from persum_tools.core.errors import OptionError, PersumError
from persum_tools.core.options import split_list, unknown
from persum_tools.evaluation.statistics.agreement import (
    CORRELATIONS,
    LEVELS,
    both_present,
    correlation,
    cosine,
    krippendorff_alpha,
)
from persum_tools.evaluation.statistics.significance import (
    SIGNIFICANCE,
    adjust,
    mean_and_deviation,
    present_mean,
    repeated_measures_anova,
    t_test,
    undefined,
    varies,
)
from persum_tools.studies.judgements import Judgement, JudgementOptions, details, natural_order

COLUMNS = ("judge", "topic", "system", "rating", "documents")


def analyse(judgements: Sequence[Judgement], options: JudgementOptions) -> Iterator[Record]:
    judges, topics, systems = names = [natural_order(row.key[axis] for row in judgements) for axis in range(3)]
    places = [{name: place for place, name in enumerate(axis)} for axis in names]
    ratings = np.full([len(axis) for axis in names], np.nan)
    for row in judgements:
        ratings[tuple(axis[name] for axis, name in zip(places, row.key, strict=True))] = row.value
    missing = int(np.isnan(ratings).sum())
    sizes = {"judges": len(judges), "topics": len(topics), "systems": len(systems)}
    yield {"table": "ratings", **sizes, "ratings": ratings.size - missing, "missing": missing}

    by_judge = ratings.reshape(len(judges), -1)
    yield from _judges(judges, by_judge)
    yield from _agreement(judges, by_judge)
    yield {"table": "anova", "over": "judges", **repeated_measures_anova(by_judge)}

    standardized = np.array([_z_scores(own) for own in by_judge]).reshape(ratings.shape)
    by_system = present_mean(standardized).T
    yield {"table": "anova", "over": "systems", **repeated_measures_anova(by_system)}
    yield from _systems(systems, by_system, ratings)
    yield from _clusters(systems, by_system, options.clusters or "")
    yield from _topics(topics, present_mean(by_system), details(judgements, 1, "documents"), options.cut)


def _present(values: Floats) -> Floats:
    return values[~np.isnan(values)]


def _z_scores(ratings: Floats) -> Floats:
    """The deviation divides by n here, as it must to give the paper's table 8."""
    given = _present(ratings)
    return (ratings - given.mean()) / given.std() if varies(given) else np.full(len(ratings), np.nan)


def _judges(judges: Sequence[str], by_judge: Floats) -> Iterator[Record]:
    for judge, own in zip(judges, by_judge, strict=True):
        given = _present(own)
        row = {"table": "judges", "judge": judge, "n": len(given), "missing": len(own) - len(given)}
        unused = {"reason": "one value throughout: z-scores are undefined, and left out"}
        yield row | mean_and_deviation(given) | ({} if varies(given) else unused)


def _agreement(judges: Sequence[str], by_judge: Floats) -> Iterator[Record]:
    for (judge, own), (other, theirs) in combinations(zip(judges, by_judge, strict=True), 2):
        row = {"table": "agreement", "judge": judge, "other": other, "n": len(both_present(own, theirs)[0])}
        yield row | {"measure": "cosine"} | cosine(own, theirs)
        for measure in CORRELATIONS:
            found = correlation(own, theirs, measure)
            yield row | {"measure": measure} | found | _verdict(found["p"])
    for level in LEVELS:
        yield {"table": "alpha", "level": level, **krippendorff_alpha(by_judge, level)}


def _verdict(p: float | None) -> Record:
    return {} if p is None else {"significant": p < SIGNIFICANCE}


def _systems(systems: Sequence[str], by_system: Floats, ratings: Floats) -> Iterator[Record]:
    for place, system in enumerate(systems):
        scores, raw = _present(by_system[place]), _present(ratings[:, :, place])
        row = {
            "table": "systems",
            "system": system,
            "n": len(scores),
            "mean_rating": float(raw.mean()) if len(raw) else None,
        }
        yield row | ({"mean_z": float(scores.mean())} if len(scores) else undefined("no z-scores", "mean_z"))
    pairs = list(combinations(range(len(systems)), 2))
    tests = [t_test(by_system[one] - by_system[other]) for one, other in pairs]
    two_tailed = adjust([test["p"] for test in tests], "bonferroni")
    one_tailed = adjust([test["p"] and test["p"] / 2 for test in tests], "bonferroni")
    for (one, other), test, both, single in zip(pairs, tests, two_tailed, one_tailed, strict=True):
        row = {"table": "system_pairs", "system": systems[one], "other": systems[other]}
        tails = {"p_adjusted": both, "p_one_tailed": test["p"] and test["p"] / 2, "p_one_tailed_adjusted": single}
        yield row | cosine(by_system[one], by_system[other], "cosine") | test | tails


def _clusters(systems: Sequence[str], by_system: Floats, written: str) -> Iterator[Record]:
    prototypes = {}
    for cluster in filter(str.strip, written.split(";")):
        name, _, listed = cluster.partition("=")
        if not (members := split_list(listed)):
            raise OptionError(f"the cluster {cluster!r} has no systems; write --clusters 'graph=a,b;other=c,d'")
        for stranger in set(members) - set(systems):
            raise OptionError(unknown("system", stranger, systems))
        prototypes[name.strip()] = present_mean(by_system[[systems.index(member) for member in members]])
    for (name, own), (other, theirs) in combinations(prototypes.items(), 2):
        yield {"table": "clusters", "cluster": name, "other": other, **cosine(own, theirs, "cosine")}


def _topics(topics: Sequence[str], scores: Floats, documents: dict[str, str], cut: float) -> Iterator[Record]:
    try:
        counts = np.array([float(documents.get(topic, "nan")) for topic in topics])
    except ValueError as error:
        raise PersumError(f"documents must be a count ({error}); mend the column") from error
    known = _present(scores)
    centre, reach = (known.mean(), cut * known.std(ddof=1)) if varies(known) else (0, np.inf)
    for place in np.argsort(-scores, kind="stable").tolist():
        score = float(scores[place])
        kind = "high" if score > centre + reach else "low" if score < centre - reach else "agnostic"
        found = (
            undefined("no z-scores", "summarizability", "class")
            if np.isnan(score)
            else {"summarizability": score, "class": kind}
        )
        count = {"documents": int(counts[place])} if np.isfinite(counts[place]) else {}
        yield {"table": "topics", "topic": topics[place], **found, **count}
    if documents:
        tested = correlation(scores, counts, "pearson")
        row = {"table": "documents_correlation", "measure": "pearson", "n": len(both_present(scores, counts)[0])}
        yield row | tested | _verdict(tested["p"])
