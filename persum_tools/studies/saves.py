"""The files that study pages save. Each holds all of a judge's answers, so her latest one replaces the others."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin
from persum_tools.studies.rows import person

STAMP = frozenset(("study", "judge", "sheet", "revision", "saved", "code"))
Note = Callable[[str], None]


class Save(NamedTuple):
    study: str
    judge: str
    group: str
    sheet: str
    """One judge's answers in one browser."""
    revision: int
    """It counts that sheet's saves, and holds even if the clock is put back."""
    time: datetime


class Row(NamedTuple):
    origin: Origin
    record: Record


def is_saved(record: Record) -> bool:
    """Typed tables, and files from the pages of 0.1.0, have no stamp."""
    return record.keys() >= STAMP


class Saves:
    def __init__(self) -> None:
        self._rows: dict[Save, dict[tuple[str, str], Row]] = {}

    def add(self, record: Record, origin: Origin) -> None:
        """The same file may come twice, as long as both copies agree."""
        rows = self._rows.setdefault(_save_of(record), {})
        first = rows.setdefault((str(record["code"]), str(record.get("question"))), Row(origin, record))
        if first.record != record:
            raise RecordError(f"an edited copy of the same answer is at {first.origin}; keep one of the files")

    def latest(self, note: Note) -> list[Row]:
        """The rows of each judge's latest save in each study."""
        newest = {(save.study, save.sheet): save for save in sorted(self._rows, key=lambda save: save.revision)}
        winners: dict[tuple[str, str, str], Save] = {}
        for save in sorted(self._rows, key=lambda save: (save.time, save), reverse=True):
            if save.revision < (later := newest[save.study, save.sheet]).revision:
                if save.judge != later.judge:
                    note(f"{self._file(save)} is left out, as its judge corrected the name in {self._file(later)}")
            elif (later := winners.setdefault((save.study, save.judge, save.group), save)).sheet != save.sheet:
                note(
                    f"{self._file(save)} is left out, as {self._file(later)} was saved later under the same name "
                    "in another browser; if they are two people, change judge in one of the files"
                )
        kept = set(winners.values())
        return [row for save, rows in self._rows.items() if save in kept for row in rows.values()]

    def _file(self, save: Save) -> str:
        return next(iter(self._rows[save].values())).origin.path


def _save_of(record: Record) -> Save:
    try:
        revision, time = int(record["revision"]), datetime.fromisoformat(record["saved"])
    except (TypeError, ValueError) as error:
        raise RecordError("its revision or time of saving is damaged; use the file as the page saved it") from error
    judge, group = person(str(record["judge"])), person(str(record.get("group", "")))
    return Save(str(record["study"]), judge, group, str(record["sheet"]), revision, time.astimezone(UTC))
