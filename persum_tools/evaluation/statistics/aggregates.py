"""Statistics over many records: their sizes, their ROUGE scores and their pyramids."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, zip_longest
from typing import Any, NamedTuple

import numpy as np

from persum_tools.core.document import Document, Record
from persum_tools.core.errors import OptionError, PersumError, RecordError
from persum_tools.core.options import Options, option, unknown
from persum_tools.evaluation.statistics.significance import (
    CORRECTIONS,
    adjust,
    bootstrap_interval,
    paired_tests,
    undefined,
)

_NO_BUDGET = "none"
_PYRAMID_FIGURES = ("included", "overlap", "weighted_sum", "mean_weight", "score")
Member = tuple[str, str]
"""A system and its budget."""


@dataclass(frozen=True)
class AggregateOptions(Options):
    by: str | None = option(None, "Keep statistics apart for each value of this field", "FIELD")
    baseline: str | None = option(None, "Test every other system against this one", "SYSTEM")
    pairs: bool = option(False, "Test all pairs of systems")
    correction: str = option("holm", "The correction for many tests", "NAME", choices=CORRECTIONS)
    resamples: int = option(1000, "Bootstrap resamples", "N", between=(10, 10**6))
    confidence: float = option(0.95, "The intervals' confidence", "C", between=(0.5, 0.9999))
    seed: int = option(0, "The bootstrap's seed", "N", between=(0, 2**63))

    def check(self) -> None:
        if self.baseline and self.pairs:
            raise OptionError("--pairs includes what --baseline tests; give one of them")


class Observation(NamedTuple):
    """The little of a record that statistics need."""

    id: str
    fingerprint: int
    """Tells a document that came twice from another corpus's with the same id."""
    part: Any
    """Its value of --by."""
    system: str
    budget: str
    words: int | None
    rouge: dict[str, tuple[float, float, float]] | None
    signature: str | None
    pyramid: Record | None
    sentence_lengths: list[int]


def observe(document: Document, options: AggregateOptions) -> Observation:
    """A record with neither ROUGE nor a pyramid must have been split."""
    words = document.extra.get("words") if document.summary is None else len(document.summary.split())
    is_plain = document.rouge is None and document.pyramid is None
    return Observation(
        str(document.id),
        zlib.crc32(repr(document.references or (document.rouge, words)).encode(errors="replace")),
        options.by and document.key(options.by),
        str(document.system or "unnamed"),
        str(document.budget or _NO_BUDGET),
        words if isinstance(words, int) else None,
        None if document.rouge is None else _scores(document.rouge),
        document.settings.get("rouge", {}).get("signature"),
        document.pyramid,
        [len(text.split()) for text in document.require_sentences().texts] if is_plain else [],
    )


def _scores(rouge: Record) -> dict[str, tuple[float, float, float]]:
    try:
        return {metric: (float(own["p"]), float(own["r"]), float(own["f"])) for metric, own in rouge.items()}
    except (LookupError, TypeError, ValueError) as error:
        raise RecordError("rouge must give p, r and f for each metric; run persum-rouge") from error


def aggregate(observations: Iterable[Observation], options: AggregateOptions) -> Iterator[Record]:
    parts: dict[Any, _Part] = defaultdict(_Part)
    for observation in observations:
        parts[observation.part].add(observation)
    systems = list(dict.fromkeys(system for part in parts.values() for system, _ in part.scored))
    if options.baseline and options.baseline not in systems:
        raise OptionError(unknown("--baseline", options.baseline, systems or ["none: run persum-rouge first"]))
    if options.pairs and parts and not systems:
        raise OptionError("--pairs tests ROUGE scores, and there are none; run persum-rouge first")
    for value, part in parts.items():
        for row in (*part.sizes(), *part.scores(options), *part.tests(options), *part.pyramids()):
            yield {"table": row["table"], **({options.by: value} if options.by else {}), **row}


class _Part:
    def __init__(self) -> None:
        self.lengths: dict[str, Counter[int]] = defaultdict(Counter)
        self.scored: dict[Member, list[Observation]] = defaultdict(list)
        self.pyramided: dict[tuple[Any, ...], list[Record]] = defaultdict(list)

    def add(self, seen: Observation) -> None:
        if seen.rouge is not None:
            self.scored[seen.system, seen.budget].append(seen._replace(pyramid=None))
        if seen.pyramid is not None:
            system = (seen.system, seen.budget) if "score" in seen.pyramid else ()
            self.pyramided[seen.pyramid.get("ratio"), *system].append(seen.pyramid)
        if seen.rouge is None and seen.pyramid is None:
            self.lengths["sentence_words"].update(seen.sentence_lengths)
            self.lengths["document_sentences"][len(seen.sentence_lengths)] += 1
            self.lengths["document_words"][sum(seen.sentence_lengths)] += 1

    def sizes(self) -> Iterator[Record]:
        if not self.lengths:
            return
        values = {name: np.repeat(list(counts), list(counts.values())) for name, counts in self.lengths.items()}
        counts = {"documents": len(values["document_words"]), "sentences": len(values["sentence_words"])}
        yield {"table": "counts", **counts, "words": int(values["document_words"].sum())}
        names = ("min", "q1", "median", "q3", "max")
        for name, lengths in values.items():
            if len(lengths):
                quartiles = dict(zip(names, np.percentile(lengths, range(0, 101, 25)).tolist(), strict=True))
                yield {"table": "lengths", "length": name, "mean": float(lengths.mean()), **quartiles}

    def scores(self, options: AggregateOptions) -> Iterator[Record]:
        for (system, budget), group in self.scored.items():
            group.sort(key=lambda seen: seen.id)  # so that the input's order cannot move an interval
            for (name, _), times in Counter((seen.id, seen.fingerprint) for seen in group).most_common(1):
                if times > 1:
                    raise _twice(system, name)
            signature = _one_signature(group)
            words = [seen.words for seen in group if seen.words is not None]
            for metric in _metrics(group):
                values = np.array([seen.rouge[metric] for seen in group if seen.rouge and metric in seen.rouge]).T
                row = {"table": "scores", "system": system, "budget": budget, "metric": metric, "n": values.shape[1]}
                row |= {"words": float(np.mean(words))} if words else {}
                row |= dict(zip("prf", values.mean(axis=1).tolist(), strict=True))
                ends = [f"{measure}_{end}" for measure in "prf" for end in ("low", "high")]
                if values.shape[1] > 1:
                    bounds = bootstrap_interval(values, options.resamples, options.confidence, options.seed)
                    row |= dict(zip(ends, bounds.ravel().tolist(), strict=True))
                else:
                    row |= undefined("one document gives no interval", *ends)
                yield row | ({"signature": signature} if signature else {})

    def tests(self, options: AggregateOptions) -> Iterator[Record]:
        """On F, paired by id. Each budget and metric is one family for the correction."""
        if not (options.baseline or options.pairs):
            return
        families = self._families(options.baseline)
        for budget, pairs in families.items():
            members = list(dict.fromkeys(member for pair in pairs for member in pair))
            groups = {member: self.scored[member] for member in members}
            everyone = [seen for group in groups.values() for seen in group]
            _one_signature(everyone)
            numbered = [(members.index(one), members.index(other)) for one, other in pairs]
            for metric in _metrics(everyone):
                results = paired_tests(_f_by_id(groups, metric), numbered)
                adjusted = adjust([result["p"] for result in results], options.correction)
                for (one, other), result, p in zip(pairs, results, adjusted, strict=True):
                    row = {"table": "tests", "system": one[0], "against": other[0], "budget": budget, "metric": metric}
                    yield {**row, **result, "p_adjusted": p, "correction": options.correction}
        tested = {member for pairs in families.values() for pair in pairs for member in pair}
        for system, budget in self.scored:
            if (system, budget) not in tested and not (system == options.baseline and tested):
                reason = "nothing to test it against has this budget"
                yield {"table": "tests", "system": system, "budget": budget, **undefined(reason, "p", "p_adjusted")}

    def _families(self, baseline: str | None) -> dict[str, list[tuple[Member, Member]]]:
        """The pairs to test, by budget. A system that states no budget meets the others at each of theirs."""
        families = defaultdict(list)
        for one, other in combinations(self.scored, 2):
            budgets = {one[1], other[1]} - {_NO_BUDGET} or {_NO_BUDGET}
            if len(budgets) == 1 and one[0] != other[0] and baseline in (None, one[0], other[0]):
                families[budgets.pop()].append((other, one) if one[0] == baseline else (one, other))
        return families

    def pyramids(self) -> Iterator[Record]:
        for (ratio, *system), group in self.pyramided.items():
            row = {"table": "pyramids", "ratio": ratio, **dict(zip(("system", "budget"), system, strict=False))}
            row["n"] = len(group)
            try:
                for figure in _PYRAMID_FIGURES:
                    if values := [pyramid[figure] for pyramid in group if pyramid.get(figure) is not None]:
                        row[figure] = float(np.mean(values))
                for figure in ("tiers", "new_sentences"):
                    columns = zip_longest(*(pyramid[figure] for pyramid in group), fillvalue=0)
                    row[figure] = [float(np.mean(column)) for column in columns]
                shapes = Counter(pyramid["shape"] for pyramid in group if pyramid["shape"])
            except (LookupError, TypeError) as error:
                raise PersumError("a pyramid field is not as persum-pyramid writes it; run that again") from error
            yield row | {f"shape_{shape}": shapes[shape] for shape in ("pyramid", "diamond", "inverted")}


def _twice(system: str, name: str) -> PersumError:
    return PersumError(f"{system} has id {name} twice; drop or rename one, or name systems by persum-rouge --system")


def _metrics(group: Sequence[Observation]) -> list[str]:
    return list(dict.fromkeys(metric for seen in group for metric in seen.rouge or ()))


def _one_signature(group: Sequence[Observation]) -> str | None:
    first, *others = dict.fromkeys(seen.signature for seen in group)
    if others:
        raise PersumError(f"scores from {first} and {others[0]} do not mix; score all with the same persum-rouge flags")
    return first


def _f_by_id(groups: dict[Member, list[Observation]], metric: str) -> Any:
    ids = {name: column for column, name in enumerate({seen.id: 0 for group in groups.values() for seen in group})}
    table = np.full((len(groups), len(ids)), np.nan)
    for row, ((system, _), group) in zip(table, groups.items(), strict=True):
        for seen in group:
            if not np.isnan(row[ids[seen.id]]):
                raise _twice(system, seen.id)
            row[ids[seen.id]] = (seen.rouge or {}).get(metric, [np.nan] * 3)[2]
    return table
