"""Plain text: one document, or a document a line."""

from collections.abc import Iterator

from persum_tools.core.document import Record
from persum_tools.intake.stream import Entry, Stream
from persum_tools.intake.values import tidy
from persum_tools.persian.lines import ends_in_mark, take_title

_LONGEST_HEADING = 160


def read(stream: Stream) -> Iterator[Entry]:
    if record := to_record(stream.text()):
        yield Entry(stream.origin, record)


def read_lines(stream: Stream) -> Iterator[Entry]:
    for number, line in enumerate(stream.lines(), 1):
        yield Entry(stream.origin.at(number), {"text": line.strip()}, stream.is_waiting())


def to_record(text: str, title: str | None = None) -> Record:
    """Nothing, for nothing but white space."""
    if "sections" in (plain := tidy({"text": text})):
        return {"title": title} | plain
    whole = plain["text"].strip()
    first_line, text = take_title(whole) if title is None else (None, whole)
    if not (title or first_line or text):
        return {}
    record = with_plain_headings({"title": first_line or title, "text": text})
    if first_line and "sections" in record:
        from persum_tools.intake.readers.headings import is_chapter

        if is_chapter(first_line):
            return with_plain_headings({"title": None, "text": whole})
    return record


def with_plain_headings(record: Record) -> Record:
    """The record, with the sections that its lines suggest if it has none."""
    lines = () if "sections" in record else record.get("text", "").split("\n")[:-1]
    if sum(0 < len(line) <= _LONGEST_HEADING and not ends_in_mark(line) for line in lines) < 2:
        return record
    from persum_tools.intake.readers.headings import find_sections

    return record | {"sections": sections} if (sections := find_sections(record["text"])) else record
