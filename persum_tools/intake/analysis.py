"""Records of any kind that persum-stats takes, to its rows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from persum_tools.core.document import Document, Record
from persum_tools.core.errors import OptionError, PersumError, RecordError
from persum_tools.core.options import Flags
from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document
from persum_tools.evaluation.human import questionnaire, ratings
from persum_tools.evaluation.human.judgements import Judgement, JudgementOptions
from persum_tools.evaluation.statistics.aggregates import aggregate
from persum_tools.evaluation.statistics.correlations import with_ratings
from persum_tools.evaluation.statistics.observations import AggregateOptions, Observation, is_plain, observe
from persum_tools.evaluation.statistics.panel import one_signature
from persum_tools.intake.fields import FieldOptions
from persum_tools.intake.saves import Note
from persum_tools.intake.studies import StudyReader, study_of
from persum_tools.persian.characters import ascii_digits
from persum_tools.pipeline.preparing import split_if_needed

STUDIES = {"ratings": ratings, "questionnaire": questionnaire}
_FLAGS_BY_STUDY = {
    None: AggregateOptions.names(),
    "ratings": frozenset(("scale", "clusters", "cut", "pool", "value")),
    "questionnaire": frozenset(("scale", "negative", "pool")),
}
_ALL_FLAGS = frozenset().union(*_FLAGS_BY_STUDY.values())


def observe_all(options: AggregateOptions, documents: list[Document]) -> list[Observation]:
    plain = [document for document in documents if is_plain(document, options)]
    for document in plain:
        if study := study_of(document.extra):
            raise OptionError(f"{document.origin} is a judge's row; add --{study}")
        if document.text is None and document.summary is not None:
            raise RecordError("a summary with no scores; run persum-rouge first, or name your own by --value")
    split_if_needed(plain)
    return [observe(document, options) for document in documents]


class Analysis:
    """Add every record, and then ask for the rows. `note` gets what the user should know besides."""

    def __init__(self, flags: Flags, note: Note = lambda _: None) -> None:
        self.judging, self.options = JudgementOptions.of(flags), AggregateOptions.of(flags)
        study = self.judging.study
        for name in sorted(flags.keys() & _ALL_FLAGS - _FLAGS_BY_STUDY[study]):
            mode = f"--{study}" if study else "persum-stats without --ratings or --questionnaire"
            raise OptionError(f"{mode} ignores --{name}; leave it out")
        self._fields, self._note = FieldOptions.of(flags), note
        self._reader = StudyReader(STUDIES[study].COLUMNS, self.judging) if study else None
        self.observations: list[Observation] = []

    def add(self, record: Record, origin: Origin) -> None:
        has_scores = self.options.value or any(isinstance(record.get(name), dict) for name in ("rouge", "metrics"))
        if self._reader and (self.judging.study != "ratings" or study_of(record) or not has_scores):
            self._reader.add(record, origin)
        else:
            self.observations += observe_all(self.options, [to_document(self._fields.standardize(record), origin)])

    def rows(self) -> list[Record]:
        if self._reader:
            return list(self._study_rows(self._reader))
        rows = list(aggregate(self.observations, self.options))
        if len({row["system"] for row in rows if row["table"] == "scores"}) > 1:
            missed = {row["system"]: row["unanswered"] for row in rows if row.get("unanswered")}
            for system in sorted(missed, key=missed.__getitem__)[-1:]:
                self._note(
                    f"{system} left {missed[system]} unanswered; all are compared on the documents that all answered"
                )
        if untested := [row for row in rows if row["table"] == "tests" and "against" not in row]:
            self._note(f"{untested[0]['system']} at {untested[0]['budget']} is not tested: {untested[0]['reason']}")
        return rows

    def _study_rows(self, reader: StudyReader) -> Iterator[Record]:
        is_correlated = False
        for labels, judgements in reader.parts(self._note):
            rows = list(STUDIES[str(self.judging.study)].analyse(judgements, self.judging))
            if rated := rate(self.observations, judgements):
                rows, is_correlated = rows + list(with_ratings(rated)), True
                if len(rated) < (count := len({judgement.key[1:] for judgement in judgements})):
                    self._note(f"only {len(rated)} of the {count} rated summaries have scores to correlate")
            yield from ({"table": row["table"], **labels, **row} for row in rows)
        if self.options.value and not any(self.options.own_values.keys() & seen.scores for seen in self.observations):
            raise OptionError(f"no record has a number in {', '.join(self.options.own_values)}; check --value")
        if self.observations and not is_correlated:
            first = self.observations[0]
            raise PersumError(
                f"no rating is of a scored summary, such as id {first.id} of {first.system}; "
                "make the ratings' topic and system those of the records"
            )


def rate(observations: Sequence[Observation], judgements: Sequence[Judgement]) -> list[Observation]:
    """The scored summaries that were rated, each with its judges' mean. A rating's topic is a record's id."""
    given = defaultdict(list)
    for judgement in judgements if observations else ():
        if not np.isnan(judgement.value):
            given[tuple(map(_loose, judgement.key[1:]))].append(judgement.value)
    rated: dict[tuple[str, ...], Observation] = {}
    for seen in observations:
        keys = [(_loose(seen.id), _loose(name)) for name in (f"{seen.system} {seen.budget}", seen.system)]
        if seen.scores and (key := next((key for key in keys if key in given), None)):
            if key in rated:
                raise PersumError(f"{seen.system} has id {seen.id} twice; give only the summaries that were rated")
            rated[key] = seen._replace(human=float(np.mean(given[key])))
    if rated:
        one_signature(rated.values())
    return list(rated.values())


def _loose(name: str) -> str:
    return " ".join(ascii_digits(name).casefold().split())
