"""The scorer under persum-rouge, the sweep and the Python API. It is built once, and scores many batches."""

from collections.abc import Sequence
from math import isnan
from typing import Any, NamedTuple

from persum_tools.core.document import Document, Record, spare_name
from persum_tools.core.errors import RecordError
from persum_tools.core.options import Flags
from persum_tools.core.words import Words
from persum_tools.evaluation.metrics.comparisons import Group, Lines, Matches
from persum_tools.evaluation.metrics.rouge import RougeOptions, combine
from persum_tools.evaluation.metrics.signature import SCORING_VERSION, digest
from persum_tools.evaluation.metrics.told import require_labels
from persum_tools.persian.terms import read_list, to_terms
from persum_tools.persian.tokenizers import TOKENIZERS, Tokenizer

# The values of --reference-field that leave the signature as it is.
_USUAL_REFERENCE_FIELDS = (None, "references", "reference", "summary")


class SummaryScores(NamedTuple):
    """One summary's scores, as the record's two fields hold them."""

    rouge: Record
    metrics: dict[str, float | None]


class Scoring:
    """The metrics and the way of cutting words that the flags ask for. A `tokenizer` takes the place of theirs."""

    def __init__(self, flags: Flags, tokenizer: Tokenizer | None = None) -> None:
        self.options = options = RougeOptions.of(flags)
        self.needs_references = any(metric.needs_references for metric in options.measures.values())
        self.needs_source = any(metric.needs_source for metric in options.measures.values())
        self.needs_facts = any(metric.needs_facts for metric in options.measures.values())
        self._tokenizer = tokenizer or TOKENIZERS[options.tokenizer]
        self._stop_list = self._read_stop_list() if options.remove_stopwords else frozenset()
        self.signature = self._signature(flags.get("reference_field"))
        self.settings: Record = {
            "metrics": list(options.measures),
            "tokenizer": self._tokenizer.name,
            "multi": options.multi,
            "stem": options.stemming,
            "remove_stopwords": options.remove_stopwords,
            **({"stopwords": options.stopwords} if options.remove_stopwords and options.stopwords else {}),
            "signature": self.signature,
        }

    def cut(self, texts: Sequence[str]) -> Words:
        """Cut texts into the words that metrics compare."""
        return to_terms(self._tokenizer.cut(texts), stem=self.options.stemming, stopwords=self._stop_list)

    def group(self, document: Document, summaries: list[Lines]) -> Group:
        """Gather summaries of a document with as much of it as the metrics need. It is an error if it lacks that."""
        if self.needs_source and not (document.text or "").strip():
            name = next(name for name, metric in self.options.measures.items() if metric.needs_source)
            raise RecordError(f"{name} needs the source; give it as text, in the record or in the --references file")
        references = document.require_references() if self.needs_references else []
        source = document.require_text().split("\n") if self.needs_source else []
        labels = require_labels(document) if self.needs_facts else None
        return Group([text.split("\n") for text in references], summaries, source, labels)

    def score(self, groups: Sequence[Group]) -> list[SummaryScores]:
        """Give the scores of each summary of each group, in order. Metrics that read the same view share it."""
        scores = [SummaryScores({}, {}) for group in groups for _ in group.summaries]
        views: dict[object, Any] = {}
        for name, metric in self.options.measures.items():
            if metric.view not in views:
                views[metric.view] = metric.view(groups, self.cut)
            measured = metric.measure(views[metric.view])
            if isinstance(measured, Matches):
                for own, value in zip(scores, combine(measured, views[metric.view], self.options.multi), strict=True):
                    own.rouge[name] = value
            else:
                for own, number in zip(scores, measured.tolist(), strict=True):
                    own.metrics[name] = None if isnan(number) else number
        return scores

    def score_documents(self, documents: Sequence[Document]) -> None:
        """Score each document's summary, and store the scores and the settings in it."""
        groups = [self.group(document, [document.require_summary().split("\n")]) for document in documents]
        for document, scores in zip(documents, self.score(groups), strict=True):
            document.rouge = scores.rouge or None
            if scores.metrics or document.metrics:
                document.metrics = (_users_metrics(document) | scores.metrics) or None
            document.settings["rouge"] = self.settings

    def _read_stop_list(self) -> frozenset[str]:
        entries = [entry for line in read_list(self.options.stopwords) for entry in line.split()]
        return frozenset(word for entry in self._tokenizer.cut(entries).lists() for word in entry)

    def _signature(self, reference_field: str | None) -> str:
        """Give the line that names every choice that changes a score, such as the field of the references."""
        parts = {
            "persum-scoring": SCORING_VERSION,
            "tokenizer": self._tokenizer.name,
            "multi": self.options.multi,
            "stem": "yes" if self.options.stemming else "no",
            "stopwords": digest(self._stop_list) if self._stop_list else "kept",
            **({} if reference_field in _USUAL_REFERENCE_FIELDS else {"references": reference_field}),
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items())


def _users_metrics(document: Document) -> dict[str, float | None]:
    """Give the numbers that the user keeps in `metrics`, without an earlier run's. Anything else there moves aside."""
    if (own := document.extra.pop("metrics", None)) is not None:
        if isinstance(own, dict) and all(value is None or type(value) in (int, float) for value in own.values()):
            return own
        document.extra[spare_name("metrics", document.extra)] = own
    earlier = document.settings.get("rouge", {}).get("metrics") or ()
    return {name: value for name, value in (document.metrics or {}).items() if name not in earlier}
