"""The files that the picking page saves, to one record for each text with all its annotators' extracts.

A file has a row for each text. Rows of the same text and ratio are joined, also across studies, so that مریم's
`"extracts": [[0, 2]]` and علی's `[[0, 3]]` become `"annotators": ["مریم", "علی"], "extracts": [[0, 2], [0, 3]]`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin
from persum_tools.intake.inputs import record_of
from persum_tools.intake.stream import Entry
from persum_tools.selection.budget import Budget
from persum_tools.studies.judgements import UNNAMED
from persum_tools.studies.keys import Keys, is_key_row, missing_key
from persum_tools.studies.rows import person
from persum_tools.studies.saves import STAMP, Note, Saves, is_saved

# A note names at most this many texts.
_MOST_NAMED = 3


class _Picks(NamedTuple):
    """One judge's picks from one text. The record has the text's fields and her `extracts`."""

    origin: Origin
    study: str
    judge: str
    record: Record

    @property
    def name(self) -> str:
        """What its text is called, with the ratio."""
        return repr((self.record.get("id"), self.record.get("ratio")))

    @property
    def text(self) -> tuple[str, str]:
        """What is the same for all picks that belong in one pyramid."""
        return self.name, repr(self.record.get("sentences"))


def merge_picks(entries: Iterable[Entry], note: Note) -> Iterator[Entry]:
    """Yield other records at once, and at the end a record for each text that judges picked from."""
    keys, saves = Keys(), Saves()
    unstamped: dict[str, list[_Picks]] = defaultdict(list)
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
                picks = _Picks(entry.origin, UNNAMED, str(record.pop("judge")), record)
                _check_unstamped(picks, unstamped[picks.name])
                unstamped[picks.name].append(picks)
        except RecordError as error:
            yield Entry(entry.origin, error)

    everyones = [picks for of_text in unstamped.values() for picks in of_text]
    keyless: set[str] = set()
    for origin, record in sorted(saves.latest(note), key=lambda row: str(row.record["saved"])):
        study = str(record["study"])
        try:
            meaning = keys.meaning(study, str(record["code"]))
        except RecordError as error:
            yield Entry(origin, error)
            continue
        if meaning is None:
            keyless.add(study)
        shown = {name: value for name, value in record.items() if name not in STAMP}
        decoded = {"id": record["code"], **shown, **(meaning or {}), "extracts": record["extracts"]}
        everyones.append(_Picks(origin, study, str(record["judge"]), decoded))
    for study in sorted(keyless):
        note(f"codes stand for the texts' ids, as {missing_key(study)}")
    yield from _by_text(_finished(everyones, note), note)


def _study_record(entry: Entry) -> Record:
    """Parse a line that may be a judge's or a key's. Any other gives an empty record, and is left for the workers."""
    if not isinstance(entry.content, bytes) or not (b'"judge"' in entry.content or b'"key_for"' in entry.content):
        return {}
    try:
        return record_of(entry)
    except RecordError:
        return {}


def _check_unstamped(picks: _Picks, of_same_id: Sequence[_Picks]) -> None:
    """Refuse a clash with earlier rows. Without a stamp, nothing tells which is later or of another study."""
    for other in of_same_id:
        if other.text != picks.text:
            raise RecordError(f"its sentences differ from those at {other.origin}; use one study page")
        if other.record["extracts"] and person(other.judge) == person(picks.judge):
            raise RecordError(f"{picks.judge} has picked from {picks.record.get('id')} already; keep one file")


def _finished(everyones: Iterable[_Picks], note: Note) -> list[_Picks]:
    """Give the picks that have as many sentences as their page asked for. Any others would skew the weights."""
    finished = []
    left_out: dict[tuple[str, str], list[str]] = defaultdict(list)
    for picks in everyones:
        asked = _sentences_asked(picks.record)
        counts = [len(extract) for extract in picks.record["extracts"] if isinstance(extract, list)]
        wrong_counts = [count for count in counts if count != asked]
        if asked and wrong_counts:
            text = f"{picks.record.get('id')} ({wrong_counts[0]} sentences for {asked})"
            left_out[picks.origin.path, picks.judge].append(text)
        elif picks.record["extracts"]:
            finished.append(picks)
    for (path, judge), texts in left_out.items():
        note(f"{path}: {judge}'s picks from {_some(texts)} are left out; ask for the number that the page shows")
    return finished


def _sentences_asked(record: Record) -> int | None:
    """Give the number of sentences that a page asks for, or None if the record does not come from a page."""
    ratio, sentences = record.get("ratio"), record.get("sentences")
    if isinstance(ratio, int | float) and 0 < ratio <= 1 and isinstance(sentences, list):
        return Budget(ratio=ratio).most_sentences(len(sentences))
    return None


def _by_text(everyones: Iterable[_Picks], note: Note) -> Iterator[Entry]:
    """Yield a record for each text.

    If a name has different picks from one text in two studies, they may be a second attempt or a namesake's. So that
    neither is lost and nobody weighs twice, that text gets a record for each study.
    """
    texts: dict[tuple[str, str], list[_Picks]] = defaultdict(list)
    for picks in everyones:
        texts[picks.text].append(picks)
    kept_apart = []
    for of_text in texts.values():
        by_judge = {person(picks.judge): picks for picks in of_text}
        if all(picks.record["extracts"] == by_judge[person(picks.judge)].record["extracts"] for picks in of_text):
            yield _joined(list(by_judge.values()), {})
            continue
        kept_apart.append(str(of_text[0].record.get("id")))
        for study in dict.fromkeys(picks.study for picks in of_text):
            yield _joined([picks for picks in of_text if picks.study == study], {"study": study})
    if kept_apart:
        note(
            f"each study has its own pyramid of {_some(kept_apart)}, as one name picked differently in two of them; "
            "to join them, leave one of that judge's files out, or change judge in it if they are two people"
        )


def _joined(of_text: Sequence[_Picks], labels: Record) -> Entry:
    annotators = [picks.judge for picks in of_text for _ in picks.record["extracts"]]
    extracts = [extract for picks in of_text for extract in picks.record["extracts"]]
    return Entry(of_text[0].origin, of_text[0].record | labels | {"annotators": annotators, "extracts": extracts})


def _some(names: Sequence[str]) -> str:
    named = ", ".join(names[:_MOST_NAMED])
    return f"{named} and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else named
