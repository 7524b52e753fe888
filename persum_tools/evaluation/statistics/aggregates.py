"""Statistics over many records: their sizes, their scores and their pyramids."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import PurePath
from typing import Any

import numpy as np

from persum_tools.core.document import Record
from persum_tools.core.errors import OptionError, PersumError
from persum_tools.core.options import unknown
from persum_tools.evaluation.statistics import comparison, correlations
from persum_tools.evaluation.statistics.observations import AggregateOptions, Observation
from persum_tools.evaluation.statistics.panel import Member, Panel

# The single numbers of a pyramid that are averaged.
_PYRAMID_FIGURES = ("included", "overlap", "weighted_sum", "mean_weight", "score")
# The percentiles that describe lengths, by their names.
_QUARTILES = {"min": 0, "q1": 25, "median": 50, "q3": 75, "max": 100}


def aggregate(observations: Iterable[Observation], options: AggregateOptions) -> Iterator[Record]:
    """Yield the rows of persum-stats for the observations, apart for each value of --by."""
    parts: dict[Any, _Subset] = defaultdict(_Subset)
    for observation in observations:
        parts[observation.part].add(observation)
    if parts:
        options = _fitted(options, [seen for part in parts.values() for seen in part.scored])
    for value, part in parts.items():
        for row in (*part.sizes(), *part.scores(options), *part.pyramids()):
            # Scores name their system anyway, so that alone would not show that they were kept apart.
            by = "part" if options.by == "system" and "metric" in row else options.by
            labels = {by: value} if by else {}
            yield {"table": row["table"], **labels, **row}


def _fitted(options: AggregateOptions, scored: Sequence[Observation]) -> AggregateOptions:
    """Check the options against the scored records, and give them with the baseline under its system's name."""
    for name in options.own_values:
        if not any(name in seen.scores for seen in scored):
            raise OptionError(f"no record has a number in {name!r}; check --value")
    if options.human and all(seen.human is None for seen in scored):
        raise OptionError(f"no scored record has a number in {options.human!r}; check --human")
    systems = list(dict.fromkeys(seen.system for seen in scored))
    if options.pairs and not systems:
        raise OptionError("--pairs tests scores, and there are none; run persum-rouge first")
    if not options.baseline or options.baseline in systems:
        return options
    if not systems:
        raise OptionError("--baseline tests scores, and there are none; run persum-rouge first")
    return replace(options, baseline=_system_called(options.baseline, systems))


def _system_called(written: str, systems: Sequence[str]) -> str:
    """Give the one system that a name stands for: gpt for the system runs/gpt.jsonl, or the other way round."""
    named = [system for system in systems if written == PurePath(system).stem]
    named = named or [system for system in systems if PurePath(written).suffix and PurePath(written).stem == system]
    if len(named) != 1:
        raise OptionError(
            f"{unknown('--baseline', written, systems)} "
            "(a system is named by its records' system field, and by its file only if they have none)"
        )
    return named[0]


class _Subset:
    """The observations of one value of --by, sorted by what can be said about them."""

    def __init__(self) -> None:
        self.lengths: dict[str, Counter[int]] = defaultdict(Counter)
        self.scored: list[Observation] = []
        self.pyramided: dict[tuple[float | None, Member | None], list[Record]] = defaultdict(list)

    def add(self, seen: Observation) -> None:
        if seen.pyramid is not None:
            member = Member(seen.system, seen.budget) if "score" in seen.pyramid else None
            self.pyramided[seen.pyramid.get("ratio"), member].append(seen.pyramid)
        if seen.sentence_lengths is not None:
            self.lengths["sentence_words"].update(seen.sentence_lengths)
            self.lengths["document_sentences"][len(seen.sentence_lengths)] += 1
            self.lengths["document_words"][sum(seen.sentence_lengths)] += 1
        elif seen.scores or seen.pyramid is None:
            self.scored.append(seen._replace(pyramid=None))

    def sizes(self) -> Iterator[Record]:
        """Yield the counts and the quartiles of length of the documents that have no scores."""
        if not self.lengths:
            return
        values = {name: np.repeat(list(counts), list(counts.values())) for name, counts in self.lengths.items()}
        counts = {"documents": len(values["document_words"]), "sentences": len(values["sentence_words"])}
        yield {"table": "counts", **counts, "words": int(values["document_words"].sum())}
        for name, lengths in values.items():
            if len(lengths):
                quartiles = {label: float(np.percentile(lengths, percent)) for label, percent in _QUARTILES.items()}
                yield {"table": "lengths", "length": name, "mean": float(lengths.mean()), **quartiles}

    def scores(self, options: AggregateOptions) -> Iterator[Record]:
        """Yield the systems' means, the tests between them, and the correlations with any human ratings."""
        if self.scored:
            panel = Panel(self.scored, options.own_values)
            yield from comparison.scores(panel, options)
            yield from comparison.tests(panel, options)
            yield from correlations.with_ratings(self.scored)

    def pyramids(self) -> Iterator[Record]:
        """Yield a row of means for the pyramids of each ratio, and of each system if they score summaries."""
        for (ratio, member), group in self.pyramided.items():
            labels = member._asdict() if member else {}
            try:
                means = _pyramid_means(group)
            except (LookupError, TypeError, ValueError) as error:
                raise PersumError("a pyramid field is not as persum-pyramid writes it; run that again") from error
            yield {"table": "pyramids", "ratio": ratio, **labels, "n": len(group), **means}


def _pyramid_means(pyramids: Sequence[Record]) -> Record:
    """Give the means of the pyramids' figures, and how many of them have each shape."""
    means: Record = {}
    for figure in _PYRAMID_FIGURES:
        if values := [pyramid[figure] for pyramid in pyramids if pyramid.get(figure) is not None]:
            means[figure] = float(np.mean(values))
    for figure in ("tiers", "new_sentences"):
        columns = zip_longest(*(pyramid[figure] for pyramid in pyramids), fillvalue=0)
        means[figure] = [float(np.mean(column)) for column in columns]
    for shape in ("pyramid", "diamond", "inverted"):
        means[f"shape_{shape}"] = sum(pyramid["shape"] == shape for pyramid in pyramids)
    means["shape_tied"] = sum(_has_tied_tiers(pyramid["tiers"]) for pyramid in pyramids)
    return means


def _has_tied_tiers(tiers: list[int]) -> bool:
    """Tell whether two tiers of chosen sentences are the largest."""
    largest = max(tiers[1:])
    return largest > 0 and tiers[1:].count(largest) > 1
