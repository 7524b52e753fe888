"""The files that persum-study's picking page saves: one record per judge and text, which belong together by id."""

from collections.abc import Iterable, Iterator

from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin
from persum_tools.intake.inputs import record_of
from persum_tools.intake.stream import Entry
from persum_tools.studies.keys import Keys, is_key_row, missing_key
from persum_tools.studies.rows import person
from persum_tools.studies.saves import STAMP, Note, Row, Saves, is_saved


def merge_picks(entries: Iterable[Entry], note: Note) -> Iterator[Entry]:
    """Other records pass at once. Those with a `judge` and `extracts` come last, one per text and ratio."""
    keys, saves, texts = Keys(), Saves(), _Texts()
    for entry in entries:
        record = _study_record(entry)
        try:
            if is_key_row(record):
                keys.add(record)
            elif "judge" not in record or not isinstance(record.get("extracts"), list):
                yield entry
            elif is_saved(record):
                saves.add(record, entry.origin)
            else:
                texts.add_unstamped(record, entry.origin)
        except RecordError as error:
            yield Entry(entry.origin, error)
    keyless: set[str] = set()
    for origin, record in sorted(saves.latest(note), key=lambda row: str(row.record["saved"])):
        try:
            if (meaning := keys.meaning(study := str(record["study"]), str(record["code"]))) is None:
                keyless.add(study)
            shown = {name: value for name, value in record.items() if name not in STAMP}
            picks = {"id": record["code"], **shown, **(meaning or {}), "extracts": record["extracts"]}
            texts.add(str(record["judge"]), picks, origin)
        except RecordError as error:
            yield Entry(origin, error)
    for study in sorted(keyless):
        note(f"codes stand for the texts' ids, as {missing_key(study)}")
    yield from texts.entries()


class _Texts:
    def __init__(self) -> None:
        self._first: dict[tuple[str, str], Row] = {}
        self._picks: dict[tuple[str, str], dict[str, tuple[str, list[object]]]] = {}
        self._unstamped: dict[str, Row] = {}

    def add(self, judge: str, record: Record, origin: Origin) -> None:
        """A judge who met the same text on two pages counts once, with the picks that are added last."""
        if record["extracts"]:
            self._first.setdefault(text := _identity(record), Row(origin, record))
            self._picks.setdefault(text, {})[person(judge)] = (judge, record["extracts"])

    def add_unstamped(self, record: Record, origin: Origin) -> None:
        """Without a stamp there is no telling which of two files is the later, or whether they are of two studies."""
        judge, text = str(record.pop("judge")), _identity(record)
        first = self._unstamped.setdefault(text[0], Row(origin, record))
        if _identity(first.record) != text:
            raise RecordError(f"its sentences differ from those at {first.origin}; use one study page")
        if person(judge) in self._picks.get(text, ()):
            raise RecordError(f"{judge} has picked from {record.get('id')} already; keep one file")
        self.add(judge, record, origin)

    def entries(self) -> Iterator[Entry]:
        for text, (origin, record) in self._first.items():
            picks = [(judge, extract) for judge, extracts in self._picks[text].values() for extract in extracts]
            annotators, extracts = map(list, zip(*picks, strict=True))
            yield Entry(origin, record | {"annotators": annotators, "extracts": extracts})


def _identity(record: Record) -> tuple[str, str]:
    return repr((record.get("id"), record.get("ratio"))), repr(record.get("sentences"))


def _study_record(entry: Entry) -> Record:
    """Empty for any other line, which is left for the workers to parse."""
    if not isinstance(entry.content, bytes) or not (b'"judge"' in entry.content or b'"key_for"' in entry.content):
        return {}
    try:
        return record_of(entry)
    except RecordError:
        return {}
