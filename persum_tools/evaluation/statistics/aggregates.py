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
from persum_tools.evaluation.statistics.panel import Panel

_PYRAMID_FIGURES = ("included", "overlap", "weighted_sum", "mean_weight", "score")


def aggregate(observations: Iterable[Observation], options: AggregateOptions) -> Iterator[Record]:
    parts: dict[Any, _Subset] = defaultdict(_Subset)
    for observation in observations:
        parts[observation.part].add(observation)
    if parts:
        options = _fitted(options, [seen for part in parts.values() for seen in part.scored])
    for value, part in parts.items():
        for row in (*part.sizes(), *part.scores(options), *part.pyramids()):
            # Scores name their system anyway, so that alone would not show that they were kept apart.
            by = "part" if options.by == "system" and "metric" in row else options.by
            yield {"table": row["table"], **({by: value} if by else {}), **row}


def _fitted(options: AggregateOptions, scored: Sequence[Observation]) -> AggregateOptions:
    """The options, checked against the records. The baseline may be named by its file, with or without the ending."""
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
    named = [name for name in systems if options.baseline == PurePath(name).stem]
    named = named or [name for name in systems if options.baseline.rpartition("/")[2].rpartition(".")[0] == name]
    if len(named) != 1:
        if not systems:
            raise OptionError("--baseline tests scores, and there are none; run persum-rouge first")
        raise OptionError(
            f"{unknown('--baseline', options.baseline, systems)} "
            "(a system is named by its records' system field, and by its file only if they have none)"
        )
    return replace(options, baseline=named[0])


class _Subset:
    def __init__(self) -> None:
        self.lengths: dict[str, Counter[int]] = defaultdict(Counter)
        self.scored: list[Observation] = []
        self.pyramided: dict[tuple[Any, ...], list[Record]] = defaultdict(list)

    def add(self, seen: Observation) -> None:
        if seen.pyramid is not None:
            system = (seen.system, seen.budget) if "score" in seen.pyramid else ()
            self.pyramided[seen.pyramid.get("ratio"), *system].append(seen.pyramid)
        if seen.sentence_lengths is not None:
            self.lengths["sentence_words"].update(seen.sentence_lengths)
            self.lengths["document_sentences"][len(seen.sentence_lengths)] += 1
            self.lengths["document_words"][sum(seen.sentence_lengths)] += 1
        elif seen.scores or seen.pyramid is None:
            self.scored.append(seen._replace(pyramid=None))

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
        if self.scored:
            panel = Panel(self.scored, options.own_values)
            yield from comparison.scores(panel, options)
            yield from comparison.tests(panel, options)
            yield from correlations.with_ratings(self.scored)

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
                tied = sum(_has_tied_tiers(pyramid["tiers"]) for pyramid in group)
            except (LookupError, TypeError, ValueError) as error:
                raise PersumError("a pyramid field is not as persum-pyramid writes it; run that again") from error
            yield (
                row
                | {f"shape_{shape}": shapes[shape] for shape in ("pyramid", "diamond", "inverted")}
                | {"shape_tied": tied}
            )


def _has_tied_tiers(tiers: list[int]) -> bool:
    """Tell whether two tiers of chosen sentences are the largest."""
    largest = max(tiers[1:])
    return largest > 0 and tiers[1:].count(largest) > 1
