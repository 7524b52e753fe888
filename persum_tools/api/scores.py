"""Summaries to scores."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from persum_tools.api.batches import documents_of, entries_of, records_of, warn
from persum_tools.api.values import Records, Reuse, flags_of, plain, text_of
from persum_tools.api.wording import in_python_terms
from persum_tools.core.document import Document, Record
from persum_tools.core.errors import RecordError
from persum_tools.evaluation.metrics.rouge import RougeOptions
from persum_tools.evaluation.metrics.scoring import Scoring
from persum_tools.intake.fields import FieldOptions
from persum_tools.intake.gold import References, Wanted, to_rows
from persum_tools.intake.inputs import InputOptions
from persum_tools.intake.pairing import FRAME_INDEX
from persum_tools.intake.prediction_field import with_plain_summary
from persum_tools.intake.predictions import to_predictions
from persum_tools.intake.values import tidy
from persum_tools.persian.tokenizers import own_tokenizer

# The options that a scorer takes.
_KINDS = (FieldOptions, RougeOptions)
# Fields under their usual names.
_USUAL_FIELDS = FieldOptions()


class RougeScores(dict[str, Any]):
    """One summary's scores by metric: a dict of p, r and f, or one number, or None where that is undefined."""

    signature: str


class Scorer:
    """A scorer that is configured once and called many times.

    The options are those of `persum-rouge`. `tokenizer` is a name, or any function from a text to its words.
    """

    @in_python_terms
    def __init__(
        self,
        *,
        metrics: str | Sequence[str] | None = None,
        tokenizer: str | Callable[[str], Iterable[object]] | None = None,
        stem: bool = False,
        **options: Any,
    ) -> None:
        self._tokenizer = own_tokenizer(tokenizer) if callable(tokenizer) else None
        named = {"metrics": metrics, "stemming": stem, "tokenizer": None if self._tokenizer else tokenizer}
        self._flags = flags_of(options | named, _KINDS)
        self._scoring = Scoring(self._flags, self._tokenizer)

    @in_python_terms
    def __call__(
        self, summary: str, references: str | Iterable[str] | None = None, *, source: str | None = None
    ) -> RougeScores:
        """Score one summary, and give what `persum-rouge` writes as `rouge` and `metrics`, together."""
        given = {"summary": text_of(summary, "rouge"), "references": _listed(references), "text": plain(source)}
        record = tidy(with_plain_summary(given, _USUAL_FIELDS))
        texts = [record["references"]] if isinstance(record["references"], str) else record["references"]
        if not all(isinstance(text, str) for text in (*texts, record["text"] or "")):
            raise RecordError("references and source must be strings; for many summaries, use rouge_records")
        if self._scoring.needs_facts:
            raise RecordError("facts belong to a record; pass records that have them to rouge_records")
        if self._scoring.needs_source and not (record["text"] or "").strip():
            raise RecordError("these metrics need the source; give its text as source=")
        if self._scoring.needs_references and not any(map(str.strip, texts)):
            raise RecordError("no references; give a text, or a list of texts, as the second argument")
        document = Document(0, text=record["text"], references=texts)
        (own,) = self._scoring.score([self._scoring.group(document, [record["summary"].split("\n")])])
        scores = RougeScores(own.rouge | own.metrics)
        scores.signature = self._scoring.signature
        return scores

    @in_python_terms
    def records(
        self, records: Records, references: Records | str | os.PathLike[str] | None = None, *, system: str | None = None
    ) -> Iterator[Record]:
        """Score many records, and yield them as `persum-rouge` writes them.

        `references` is a file, or records, to join by id, by another key or by row. `system` names the system.
        """
        scoring = Scoring(self._flags, self._tokenizer)
        gold = None if references is None else self._references(references)
        # With references apart, reference_field names a field of theirs.
        fields = InputOptions.of({**self._flags, "reference_field": None} if gold else self._flags)
        if gold:
            scoring.settings["reference_count"] = gold.count
        given = entries_of(_with_index(records) if gold else records, fields, "summary")
        entries = to_predictions(given, fields, gold, warn)

        def score(documents: Sequence[Document]) -> None:
            scoring.score_documents(documents)
            for document in documents:
                document.system = system or document.system
                document.extra.pop(FRAME_INDEX, None)

        scored = records_of(documents_of(entries, score, fields))
        return _expected(scored, system) if gold else scored

    def _references(self, given: Records | str | os.PathLike[str]) -> References:
        wanted = Wanted(self._flags.get("reference_field"), self._scoring.needs_source, self._scoring.needs_facts)
        if isinstance(given, str | os.PathLike):
            return References.read([os.fspath(given)], wanted)
        entries = entries_of(_with_index(given), FieldOptions(reference_field=wanted.field), name="references")
        return References([("references", to_rows(entries, wanted))])


_SCORERS = Reuse(Scorer, _KINDS)


def rouge(
    summary: str, references: str | Iterable[str] | None = None, *, source: str | None = None, **options: Any
) -> RougeScores:
    """Score one summary against its references or its source. The options are `Scorer`'s."""
    return _SCORERS.made(options)(summary, references, source=source)


def rouge_records(
    records: Records,
    references: Records | str | os.PathLike[str] | None = None,
    *,
    system: str | None = None,
    **options: Any,
) -> Iterator[Record]:
    """Score many records as `persum-rouge` does, which is far quicker than a call to `rouge` for each.

    `references` is a file, or records, to join by id, by another key or by row. The options are `Scorer`'s.
    """
    return Scorer(**options).records(records, references, system=system)


def _with_index(records: Any) -> Any:
    """Give a pandas frame its unnamed index as a column, since that shows whether its rows were reordered."""
    if hasattr(records, "itertuples") and records.index.names == [None]:
        return records.assign(**{FRAME_INDEX: records.index})
    return records


def _expected(scored: Iterator[Record], system: str | None) -> Iterator[Record]:
    """Yield the records of a system, which would vanish from a comparison if it had none."""
    first = next(scored, None)
    if first is None:
        raise RecordError(f"{system or 'the system'} has no records to score; make them again, or leave it out")
    yield first
    yield from scored


def _listed(references: object) -> Any:
    """Give one reference as it is, and several as a list without its empty cells."""
    if isinstance(references := plain(references), str):
        return references
    texts = references if isinstance(references, Iterable) else [references]
    return [text for text in map(plain, texts) if text is not None]
