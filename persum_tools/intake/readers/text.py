"""Plain text: one document, or a document a line."""

from collections.abc import Iterator

from persum_tools.core.document import Record
from persum_tools.intake.stream import Entry, Stream
from persum_tools.intake.values import tidy
from persum_tools.persian.lines import ends_in_mark, take_title

# A line with more characters than this is no heading.
LONGEST_HEADING = 160


def read(stream: Stream) -> Iterator[Entry]:
    """Give the text as one record, unless it is only white space."""
    if record := to_record(stream.text()):
        yield Entry(stream.origin, record)


def read_lines(stream: Stream) -> Iterator[Entry]:
    """Give each line as a record. A blank one is a record too, so that lines keep their places."""
    for number, line in enumerate(stream.lines(), 1):
        yield Entry(stream.origin.at(number), {"text": line.strip()}, stream.is_waiting())


def to_record(text: str, title: str | None = None) -> Record:
    """Make the record of a plain text, with the sections that its lines suggest.

    If no title is given, the first line may be one. The record is empty if there is nothing but white space.
    """
    from persum_tools.persian import posts

    plain = tidy({"text": text})
    if "sections" in plain:  # it was markup, with headings
        return {"title": title} | plain
    whole = plain["text"].strip()
    if not (title or whole):
        return {}
    first_line, rest = take_title(whole) if title is None else (None, whole)
    if posts.is_post(whole):
        if not first_line or ":" in first_line:  # a speaker, whose words go on in the next lines
            return {"title": title, "text": whole}
        return {"title": posts.without_emoji(first_line) or None, "text": rest}
    record = with_plain_headings({"title": first_line or title, "text": rest})
    if first_line and "sections" in record:
        from persum_tools.intake.readers.headings import is_chapter

        if is_chapter(first_line):  # only the first of the headings
            return with_plain_headings({"title": None, "text": whole})
    return record


def with_plain_headings(record: Record) -> Record:
    """Give the record with the sections that its lines suggest, if it has none yet."""
    lines = () if "sections" in record else record.get("text", "").split("\n")[:-1]
    if sum(0 < len(line) <= LONGEST_HEADING and not ends_in_mark(line) for line in lines) < 2:
        return record
    from persum_tools.intake.readers.headings import find_sections

    sections = find_sections(record["text"])
    return record | {"sections": sections} if sections else record
