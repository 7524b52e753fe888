"""Typed tables, saved files and keys, to the judgements of each study."""

from collections import defaultdict
from collections.abc import Iterator

from persum_tools.core.document import Record
from persum_tools.core.errors import PersumError, RecordError
from persum_tools.core.origin import Origin
from persum_tools.intake.fields import find
from persum_tools.studies.judgements import UNNAMED, Columns, Judgement, JudgementOptions, natural_order
from persum_tools.studies.keys import Keys, is_key_row, missing_key
from persum_tools.studies.rows import JudgementReader
from persum_tools.studies.saves import Note, Saves, is_saved


def study_of(record: Record) -> str | None:
    """Give the kind of study that a row of answers or of a key is from, or None for any other record."""
    if is_key_row(record):  # a key file may also hold a picking study's rows, which are then never looked up
        return "questionnaire" if record["key_for"] == "questionnaire" else "ratings"
    if not find(record, ("judge",)):
        return None
    if find(record, ("rating",)):
        return "ratings"
    return "questionnaire" if find(record, ("answer",)) else None


class StudyReader:
    """Gathers the judgements of one kind of study.

    Add every row before asking for the parts, since a later file may replace an earlier one or hold its key.
    """

    def __init__(self, columns: Columns, options: JudgementOptions) -> None:
        self._options = options
        self._reader = JudgementReader(columns, options.bounds())
        self._keys, self._saves = Keys(), Saves()
        # For each study and system, the judgements by their keys.
        self._parts: dict[tuple[str, str], dict[tuple[str, ...], Judgement]] = defaultdict(dict)

    def add(self, record: Record, origin: Origin) -> None:
        """Add a row of a key, of a typed table or of a saved file."""
        if is_key_row(record):
            self._keys.add(record)
        elif not is_saved(record):
            self._place(UNNAMED, record, origin)
        elif (kind := study_of(record)) != self._options.study:
            command = f"persum-stats --{kind}" if kind else "persum-pyramid"
            raise RecordError(f"it was saved in another kind of study; give it to {command}")
        else:
            self._reader.value(record)  # while a bad row can still be skipped
            self._saves.add(record, origin)

    def parts(self, note: Note) -> Iterator[tuple[dict[str, str], list[Judgement]]]:
        """Yield the judgements to analyse together, each lot with the labels that tell it from the others."""
        self._decode_saves(note)
        studies = {study for study, _ in self._parts}
        systems = natural_order(system for _, system in self._parts)
        if len(studies) > 1:
            note(f"these are {len(studies)} studies, each analysed apart; if they are one, use persum-stats --pool")
        for study, system in sorted(self._parts, key=lambda part: (part[0], systems.index(part[1]))):
            labels = {"study": study} if len(studies) > 1 else {}
            if len(systems) > 1:
                labels["system"] = system
            yield labels, list(self._parts[study, system].values())

    def _decode_saves(self, note: Note) -> None:
        """Add the rows of each judge's latest save, with what the key says that their codes mean."""
        saves, self._saves = self._saves, Saves()
        for origin, record in saves.latest(note):
            study = str(record["study"])
            try:
                meaning = self._keys.meaning(study, str(record["code"]))
                if meaning is None:
                    raise RecordError(missing_key(study))
                self._place(study, record | meaning, origin, exact=frozenset(meaning))
            except RecordError as error:
                raise PersumError(f"{origin}: {error}") from error

    def _place(self, study: str, record: Record, origin: Origin, exact: frozenset[str] = frozenset()) -> None:
        """File a row under its study, and an answer also under its system, or the means would blend systems."""
        judgement = self._reader.read(record, origin, exact)
        is_about_system = self._options.study == "questionnaire"
        system = self._reader.optional_name(record, "system", exact) if is_about_system else None
        part = self._parts[UNNAMED if self._options.pool else study, system or UNNAMED]
        if (first := part.setdefault(judgement.key, judgement)) is not judgement:
            what = "answer" if is_about_system else "rating"
            raise RecordError(f"a second {what} for {', '.join(judgement.key)}, after {first.origin}; delete one")
