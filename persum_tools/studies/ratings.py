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
from persum_tools.studies.judgements import Columns, Judgement, JudgementOptions, details, natural_order

# What a row of ratings holds.
COLUMNS = Columns(key=("judge", "topic", "system"), value="rating", detail="documents")


def analyse(judgements: Sequence[Judgement], options: JudgementOptions) -> Iterator[Record]:
    """Yield the rows of every table of persum-stats --ratings.

    Judges are compared by their ratings. Systems and topics are compared by z-scores, so that a strict judge's 4 can
    count for as much as a lenient one's 6.
    """
    judges = natural_order(row.key[0] for row in judgements)
    topics = natural_order(row.key[1] for row in judgements)
    systems = natural_order(row.key[2] for row in judgements)
    ratings = _cube(judgements, (judges, topics, systems))
    missing = int(np.isnan(ratings).sum())
    sizes = {"judges": len(judges), "topics": len(topics), "systems": len(systems)}
    yield {"table": "ratings", **sizes, "ratings": ratings.size - missing, "missing": missing}

    by_judge = ratings.reshape(len(judges), -1)
    yield from _judges(judges, by_judge)
    yield from _agreement(judges, by_judge)
    yield {"table": "anova", "over": "judges", **repeated_measures_anova(by_judge)}

    standardized = np.array([_z_scores(own) for own in by_judge]).reshape(ratings.shape)
    by_system = present_mean(standardized).T  # the judges' mean z-score, with a column for each topic
    yield {"table": "anova", "over": "systems", **repeated_measures_anova(by_system)}
    yield from _systems(systems, by_system, ratings)
    yield from _system_pairs(systems, by_system)
    yield from _clusters(systems, by_system, options.clusters or "")
    yield from _topics(topics, present_mean(by_system), details(judgements, 1, "documents"), options.cut)


def _cube(judgements: Sequence[Judgement], axes: Sequence[Sequence[str]]) -> Floats:
    """Give the ratings by judge, topic and system, in the order of the names in `axes`. A missing one is NaN."""
    places = [{name: place for place, name in enumerate(axis)} for axis in axes]
    ratings = np.full([len(axis) for axis in axes], np.nan)
    for row in judgements:
        ratings[tuple(axis[name] for axis, name in zip(places, row.key, strict=True))] = row.value
    return ratings


def _present(values: Floats) -> Floats:
    return values[~np.isnan(values)]


def _z_scores(ratings: Floats) -> Floats:
    """Give one judge's ratings in deviations from her mean. The deviation divides by n, as the paper's table 8 does."""
    given = _present(ratings)
    return (ratings - given.mean()) / given.std() if varies(given) else np.full(len(ratings), np.nan)


def _judges(judges: Sequence[str], by_judge: Floats) -> Iterator[Record]:
    """Yield each judge's number of ratings, their mean and their deviation."""
    for judge, own in zip(judges, by_judge, strict=True):
        given = _present(own)
        row = {"table": "judges", "judge": judge, "n": len(given), "missing": len(own) - len(given)}
        unused = {"reason": "one value throughout: z-scores are undefined, and left out"}
        yield row | mean_and_deviation(given) | ({} if varies(given) else unused)


def _agreement(judges: Sequence[str], by_judge: Floats) -> Iterator[Record]:
    """Yield the cosine and the correlations of each two judges, and Krippendorff's alpha over all."""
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
    """Yield each system's mean rating and mean z-score."""
    for place, system in enumerate(systems):
        scores, raw = _present(by_system[place]), _present(ratings[:, :, place])
        row = {
            "table": "systems",
            "system": system,
            "n": len(scores),
            "mean_rating": float(raw.mean()) if len(raw) else None,
        }
        yield row | ({"mean_z": float(scores.mean())} if len(scores) else undefined("no z-scores", "mean_z"))


def _system_pairs(systems: Sequence[str], by_system: Floats) -> Iterator[Record]:
    """Yield the cosine and the paired t-test of each two systems' z-scores over the topics."""
    pairs = list(combinations(range(len(systems)), 2))
    tests = [t_test(by_system[one] - by_system[other]) for one, other in pairs]
    two_tailed = adjust([test["p"] for test in tests], "bonferroni")
    halves = [None if test["p"] is None else test["p"] / 2 for test in tests]
    one_tailed = adjust(halves, "bonferroni")
    for place, (one, other) in enumerate(pairs):
        row = {"table": "system_pairs", "system": systems[one], "other": systems[other]}
        tails = {
            "p_adjusted": two_tailed[place],
            "p_one_tailed": halves[place],
            "p_one_tailed_adjusted": one_tailed[place],
        }
        yield row | cosine(by_system[one], by_system[other], "cosine") | tests[place] | tails


def _clusters(systems: Sequence[str], by_system: Floats, written: str) -> Iterator[Record]:
    """Yield the cosine between the mean z-scores of each two clusters of systems, as --clusters writes them."""
    prototypes = {}
    for cluster in filter(str.strip, written.split(";")):
        name, _, listed = cluster.partition("=")
        members = split_list(listed)
        if not members:
            raise OptionError(f"the cluster {cluster!r} has no systems; write --clusters 'graph=a,b;other=c,d'")
        if strangers := set(members) - set(systems):
            raise OptionError(unknown("system", min(strangers), systems))
        prototypes[name.strip()] = present_mean(by_system[[systems.index(member) for member in members]])
    for (name, own), (other, theirs) in combinations(prototypes.items(), 2):
        yield {"table": "clusters", "cluster": name, "other": other, **cosine(own, theirs, "cosine")}


def _topics(topics: Sequence[str], scores: Floats, documents: dict[str, str], cut: float) -> Iterator[Record]:
    """Yield the topics, the most summarizable first, and how that correlates with their numbers of documents.

    A topic is classed high or low if it lies more than `cut` deviations from the topics' mean.
    """
    try:
        counts = np.array([float(documents.get(topic, "nan")) for topic in topics])
    except ValueError as error:
        raise PersumError(f"documents must be a count ({error}); mend the column") from error
    known = _present(scores)
    centre, reach = (known.mean(), cut * known.std(ddof=1)) if varies(known) else (0, np.inf)
    for place in np.argsort(-scores, kind="stable").tolist():
        score = float(scores[place])
        row: Record = {"table": "topics", "topic": topics[place]}
        if np.isnan(score):
            row |= undefined("no z-scores", "summarizability", "class")
        else:
            row |= {"summarizability": score, "class": _class(score, centre, reach)}
        if np.isfinite(counts[place]):
            row["documents"] = int(counts[place])
        yield row
    if documents:
        tested = correlation(scores, counts, "pearson")
        row = {"table": "documents_correlation", "measure": "pearson", "n": len(both_present(scores, counts)[0])}
        yield row | tested | _verdict(tested["p"])


def _class(score: float, centre: float, reach: float) -> str:
    if score > centre + reach:
        return "high"
    return "low" if score < centre - reach else "agnostic"
