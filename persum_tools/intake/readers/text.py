"""Plain text: one document, or a document a line."""

from collections.abc import Iterator

from persum_tools.core.document import Record
from persum_tools.intake.stream import Entry, Stream
from persum_tools.persian.lines import take_title


def read(stream: Stream) -> Iterator[Entry]:
    if record := to_record(stream.text()):
        yield Entry(stream.origin, record)


def read_lines(stream: Stream) -> Iterator[Entry]:
    for number, line in enumerate(stream.lines(), 1):
        yield Entry(stream.origin.at(number), {"text": line.strip()})


def to_record(text: str, title: str | None = None) -> Record:
    """Nothing, for nothing but white space."""
    if title is None:
        title, text = take_title(text)
    return {"title": title, "text": text.strip()} if title or text.strip() else {}
