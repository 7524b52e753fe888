"""The files that persum-study's picking page saves: one record per judge and text, which belong together by id."""

from collections.abc import Iterable, Iterator

from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin
from persum_tools.intake.inputs import record_of
from persum_tools.intake.stream import Entry


def merge_picks(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Other records pass at once. Those with a `judge` and `extracts` come last, one per id and ratio."""
    merged: dict[str, tuple[Origin, Record]] = {}
    for entry in entries:
        if (picks := _picks(entry)) is None:
            yield entry
            continue
        judge, extracts = picks.pop("judge"), picks.pop("extracts")
        empty: Record = picks | {"annotators": [], "extracts": []}
        origin, record = merged.setdefault(repr((picks.get("id"), picks.get("ratio"))), (entry.origin, empty))
        if judge in record["annotators"]:
            yield Entry(entry.origin, RecordError(f"{judge} has picked from {picks.get('id')} already; keep one file"))
        elif record.get("sentences") != picks.get("sentences"):
            yield Entry(entry.origin, RecordError(f"its sentences differ from those at {origin}; use one study page"))
        else:
            record["annotators"] += [judge] * len(extracts)
            record["extracts"] += extracts
    yield from (Entry(origin, record) for origin, record in merged.values())


def _picks(entry: Entry) -> Record | None:
    if not isinstance(entry.content, bytes) or b'"judge"' not in entry.content:
        return None
    try:
        record = record_of(entry)
    except RecordError:
        return None
    return record if "judge" in record and isinstance(record.get("extracts"), list) else None
