"""ROUGE: its options, its metrics by name, and how several references combine."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from persum_tools import __version__
from persum_tools.core.arrays import Floats, Ints, bounds_of, changes, divide, totals
from persum_tools.core.document import Document, Record
from persum_tools.core.errors import OptionError
from persum_tools.core.options import Flags, Options, option, split_list
from persum_tools.core.words import Words
from persum_tools.evaluation.metrics.comparisons import Comparisons, Matches
from persum_tools.evaluation.metrics.table import Metric, find_metric
from persum_tools.persian.terms import to_terms, word_list
from persum_tools.persian.tokenizing import tokenize

MULTI = {"pooled": "the paper's equation 6", "mean": "of the scores", "best": "the reference with the highest F"}


@dataclass(frozen=True)
class RougeOptions(Options):
    metrics: str | None = option(
        None, "Any of rougeN, rougeL, rougeLsum, rougeW, rougeS4, rougeSU4, with any N or gap", "LIST"
    )
    multi: str = option("pooled", "How several references combine", "NAME", choices=MULTI)
    stemming: bool = option(False, "Stem words before ROUGE matches them", flag="--stem")
    remove_stopwords: bool = option(False, "Remove stop words before ROUGE matches")
    stopwords: str | None = option(None, "Your own stop list, in place of the shipped one", "FILE")

    def check(self) -> None:
        if not self.measures:
            raise OptionError("--metrics is empty; name some, such as rouge1,rougeL")

    @cached_property
    def measures(self) -> dict[str, Metric]:
        return dict(
            map(find_metric, split_list("rouge1,rouge2,rouge3,rougeL" if self.metrics is None else self.metrics))
        )

    @property
    def _stop_list(self) -> frozenset[str]:
        return word_list(self.stopwords) if self.remove_stopwords else frozenset()

    def terms(self, words: Words) -> Words:
        return to_terms(words, stem=self.stemming, stopwords=self._stop_list)

    def settings(self, reference_field: str | None = None) -> Record:
        """Scores against another field, such as abstracts, get another signature."""
        stopwords = f"{zlib.crc32(' '.join(sorted(self._stop_list)).encode()):08x}" if self._stop_list else "kept"
        signature = (
            f"persum:{__version__}|multi:{self.multi}|stem:{'yes' if self.stemming else 'no'}|stopwords:{stopwords}"
        )
        if reference_field not in (None, "references", "reference", "summary"):
            signature += f"|references:{reference_field}"
        own_list = {"stopwords": self.stopwords} if self.remove_stopwords and self.stopwords else {}
        flags = {"multi": self.multi, "stem": self.stemming, "remove_stopwords": self.remove_stopwords, **own_list}
        return {"metrics": list(self.measures), **flags, "signature": signature}


def score_documents(documents: Sequence[Document], flags: Flags) -> None:
    options = RougeOptions.of(flags)
    summaries = [document.require_summary() for document in documents]
    groups = [[*document.require_references(), own] for document, own in zip(documents, summaries, strict=True)]
    texts = [text.split("\n") for group in groups for text in group]
    lines = options.terms(tokenize([line for text in texts for line in text]))
    sizes = np.diff(bounds_of(groups))
    comparisons = Comparisons(lines, np.diff(bounds_of(texts)), sizes - 1, np.ones_like(sizes))
    if any(metric.needs_source for metric in options.measures.values()):
        comparisons.sources = options.terms(tokenize([document.require_text() for document in documents]))
    settings = options.settings(flags.get("reference_field"))
    for document, scores in zip(documents, score(comparisons, options), strict=True):
        document.rouge = {name: value for name, value in scores.items() if isinstance(value, dict)}
        document.metrics = {name: value for name, value in scores.items() if name not in document.rouge} or None
        document.settings["rouge"] = settings


def score(comparisons: Comparisons, options: RougeOptions) -> list[Record]:
    """Each summary's scores by metric: p, r and f, or one number."""
    columns = [_column(metric.measure(comparisons), comparisons, options.multi) for metric in options.measures.values()]
    return [dict(zip(options.measures, row, strict=True)) for row in zip(*columns, strict=True)]


def _column(measured: Matches | Floats, comparisons: Comparisons, multi: str) -> list[Record] | list[float]:
    if not isinstance(measured, Matches):
        return measured.tolist()
    summaries = np.cumsum(changes(comparisons.summaries)) - 1
    return [{"p": p, "r": r, "f": f} for p, r, f in _combine(measured, summaries, multi).tolist()]


def _combine(matches: Matches, summaries: Ints, multi: str) -> Floats:
    if multi == "pooled":
        hits, ours, theirs = (totals(summaries, part, 0) for part in matches[:3])
        return _ratios(Matches(hits, ours, theirs, matches.root))
    each = _ratios(matches)
    if multi == "mean":
        return np.column_stack([totals(summaries, column, 0) for column in each.T]) / np.bincount(summaries)[:, None]
    return each[np.lexsort((-each[:, 2], summaries))[changes(summaries)]]


def _ratios(matches: Matches) -> Floats:
    precision, recall = (divide(matches.hits, whole) ** (1 / matches.root) for whole in matches[1:3])
    return np.column_stack((precision, recall, divide(2 * precision * recall, precision + recall)))
