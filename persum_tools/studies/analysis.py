"""Records of any kind that persum-stats takes, to its rows: judges' answers, scored summaries, or both."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from persum_tools.core.document import Document, Record
from persum_tools.core.errors import OptionError, PersumError
from persum_tools.core.options import Flags
from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document
from persum_tools.evaluation.statistics.correlations import with_ratings
from persum_tools.evaluation.statistics.observations import AggregateOptions, Observation, is_plain
from persum_tools.evaluation.statistics.panel import one_signature
from persum_tools.intake.analysis import observe_all, rows_of_scores
from persum_tools.intake.fields import FieldOptions
from persum_tools.persian.characters import ascii_digits
from persum_tools.studies import questionnaire, ratings
from persum_tools.studies.judgements import Judgement, JudgementOptions
from persum_tools.studies.reader import StudyReader, study_of
from persum_tools.studies.saves import Note

# The module that analyses each kind of study. Each has COLUMNS and analyse().
STUDIES = {"ratings": ratings, "questionnaire": questionnaire}
# The flags that each kind of study uses. None stands for scores without a study.
_FLAGS_BY_STUDY = {
    None: AggregateOptions.names(),
    "ratings": frozenset(("scale", "clusters", "cut", "pool", "value")),
    "questionnaire": frozenset(("scale", "negative", "pool")),
}
# The flags that only some kinds use.
_ALL_FLAGS = frozenset().union(*_FLAGS_BY_STUDY.values())


def observe_scores(options: AggregateOptions, documents: list[Document]) -> list[Observation]:
    """Give an observation of each document, and refuse a judge's row, which needs the flag of its study."""
    for document in documents:
        if is_plain(document, options) and (study := study_of(document.extra)):
            raise OptionError(f"{document.origin} is a judge's row; add --{study}")
    return observe_all(options, documents)


class Analysis:
    """One run of persum-stats. Add every record, and then ask for the rows.

    `note` is called with whatever the user should know besides.
    """

    def __init__(self, flags: Flags, note: Note = lambda _: None) -> None:
        self.judging, self.options = JudgementOptions.of(flags), AggregateOptions.of(flags)
        study = self.judging.study
        if unused := flags.keys() & (_ALL_FLAGS - _FLAGS_BY_STUDY[study]):
            mode = f"--{study}" if study else "persum-stats without --ratings or --questionnaire"
            raise OptionError(f"{mode} ignores --{min(unused)}; leave it out")
        self._fields, self._note = FieldOptions.of(flags), note
        self._reader = StudyReader(STUDIES[study].COLUMNS, self.judging) if study else None
        self.observations: list[Observation] = []

    def add(self, record: Record, origin: Origin) -> None:
        if self._reader and not self._is_rated_summary(record):
            self._reader.add(record, origin)
        else:
            self.observations += observe_scores(self.options, [to_document(self._fields.standardize(record), origin)])

    def rows(self) -> list[Record]:
        if self._reader:
            return list(self._study_rows(self._reader))
        return rows_of_scores(self.observations, self.options, self._note)

    def _is_rated_summary(self, record: Record) -> bool:
        """Tell whether a record is a scored summary that came with ratings, to be correlated with them."""
        if self.judging.study != "ratings" or study_of(record):
            return False
        return bool(self.options.value) or any(isinstance(record.get(name), dict) for name in ("rouge", "metrics"))

    def _study_rows(self, reader: StudyReader) -> Iterator[Record]:
        is_correlated = False
        for labels, judgements in reader.parts(self._note):
            rows = list(STUDIES[str(self.judging.study)].analyse(judgements, self.judging))
            if rated := _with_mean_ratings(self.observations, judgements):
                rows += with_ratings(rated)
                is_correlated = True
                summaries = len({judgement.key[1:] for judgement in judgements})
                if len(rated) < summaries:
                    self._note(f"only {len(rated)} of the {summaries} rated summaries have scores to correlate")
            yield from ({"table": row["table"], **labels, **row} for row in rows)
        if self.options.value and not any(self.options.own_values.keys() & seen.scores for seen in self.observations):
            raise OptionError(f"no record has a number in {', '.join(self.options.own_values)}; check --value")
        if self.observations and not is_correlated:
            first = self.observations[0]
            raise PersumError(
                f"no rating is of a scored summary, such as id {first.id} of {first.system}; "
                "make the ratings' topic and system those of the records"
            )


def _with_mean_ratings(observations: Sequence[Observation], judgements: Sequence[Judgement]) -> list[Observation]:
    """Give the scored summaries that were rated, each with its judges' mean. A rating's topic is a record's id."""
    if not observations:
        return []
    given = defaultdict(list)
    for judgement in judgements:
        if not np.isnan(judgement.value):
            _, topic, system = judgement.key
            given[_loose(topic), _loose(system)].append(judgement.value)
    rated: dict[tuple[str, str], Observation] = {}
    for seen in observations:
        # A study of several budgets adds the budget to each system's name.
        keys = [(_loose(seen.id), _loose(name)) for name in (f"{seen.system} {seen.budget}", seen.system)]
        key = next((key for key in keys if key in given), None)
        if key is None or not seen.scores:
            continue
        if key in rated:
            raise PersumError(f"{seen.system} has id {seen.id} twice; give only the summaries that were rated")
        rated[key] = seen._replace(human=float(np.mean(given[key])))
    if rated:
        one_signature(rated.values())
    return list(rated.values())


def _loose(name: str) -> str:
    return " ".join(ascii_digits(name).casefold().split())
