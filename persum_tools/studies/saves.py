"""The files that study pages save, and which of them count.

A sheet is one judge's answers in one browser. Each file holds a whole sheet, so of the files below only the last two
count, and the user is told about the second:

    sheet   revision   judge   saved
    k3f     1          مریم    Monday     replaced by revision 2 of its sheet
    k3f     2          مریم    Tuesday    replaced by her later save in another browser
    9zq     1          مريم    Friday
    7ab     1          علی     Monday
"""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin
from persum_tools.studies.rows import person

# The fields that a page puts on every row that it saves.
STAMP = frozenset(("study", "judge", "sheet", "revision", "saved", "code"))
# What a page writes for a judge who gave no group.
_NO_GROUP = "all"

# Takes a message for the user.
Note = Callable[[str], None]


class Save(NamedTuple):
    """What tells one saved file from another. The judge and the group are spelled as `person` spells them."""

    study: str
    judge: str
    group: str
    sheet: str
    # It counts that sheet's saves, and holds even if the clock is put back.
    revision: int
    time: datetime


class Row(NamedTuple):
    origin: Origin
    record: Record


def is_saved(record: Record) -> bool:
    """Tell whether a row has a page's stamp. Typed tables, and files from the pages of 0.1.0, have none."""
    return record.keys() >= STAMP


class Saves:
    """The rows of saved files, gathered by the save that they belong to."""

    def __init__(self) -> None:
        self._rows: dict[Save, dict[tuple[str, str], Row]] = {}

    def add(self, record: Record, origin: Origin) -> None:
        """Add a stamped row. The same file may come twice, as long as both copies agree."""
        rows = self._rows.setdefault(_save_of(record), {})
        first = rows.setdefault((str(record["code"]), str(record.get("question"))), Row(origin, record))
        if first.record != record:
            raise RecordError(f"an edited copy of the same answer is at {first.origin}; keep one of the files")

    def latest(self, note: Note) -> list[Row]:
        """Give the rows of each judge's latest save in each study."""
        winners: dict[tuple[str, str, str], Save] = {}
        for save in sorted(self._last_revisions(note), key=lambda save: (save.time, save), reverse=True):
            later = winners.setdefault((save.study, save.judge, save.group), save)
            if later.sheet != save.sheet:
                note(
                    f"{self._file(save)} is left out, as {self._file(later)} was saved later under the same name "
                    "in another browser; if they are two people, change judge in one of the files"
                )
        kept = set(winners.values())
        return [row for save, rows in self._rows.items() if save in kept for row in rows.values()]

    def _last_revisions(self, note: Note) -> list[Save]:
        """Give the saves that no later revision of their own sheet replaces."""
        kept: dict[tuple[str, str], list[Save]] = {}
        for save in sorted(self._rows, key=lambda save: (save.revision, save), reverse=True):
            of_sheet = kept.setdefault((save.study, save.sheet), [])
            later = next((other for other in of_sheet if self._replaces(other, save)), None)
            if later is None:
                of_sheet.append(save)
            elif (save.judge, save.group) != (later.judge, later.group):
                corrected = "name" if save.judge != later.judge else "group"
                note(f"{self._file(save)} is left out, as its judge corrected the {corrected} in {self._file(later)}")
        return [save for of_sheet in kept.values() for save in of_sheet]

    def _replaces(self, later: Save, earlier: Save) -> bool:
        """Tell whether a save replaces another of the same sheet.

        The pages of 0.2.0 gave namesakes in two groups one sheet. So another group with other answers is another
        person, unless the page says that its judge corrected the group.
        """
        if later.revision <= earlier.revision:
            return False
        if earlier.group in (later.group, _NO_GROUP):
            return True
        later_rows = self._rows[later]
        if any(row.record.get("corrected") for row in later_rows.values()):
            return True
        return all(
            question in later_rows and row.record.get("answer") in (None, later_rows[question].record.get("answer"))
            for question, row in self._rows[earlier].items()
        )

    def _file(self, save: Save) -> str:
        return next(iter(self._rows[save].values())).origin.path


def _save_of(record: Record) -> Save:
    try:
        revision, time = int(record["revision"]), datetime.fromisoformat(record["saved"])
    except (TypeError, ValueError) as error:
        raise RecordError("its revision or time of saving is damaged; use the file as the page saved it") from error
    judge, group = person(str(record["judge"])), person(str(record.get("group", "")))
    return Save(str(record["study"]), judge, group, str(record["sheet"]), revision, time.astimezone(UTC))
