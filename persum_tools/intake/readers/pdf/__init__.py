"""PDF: the text in paragraphs, and its sections from the outline."""

from collections.abc import Iterator

import pypdfium2

from persum_tools.core.document import Record
from persum_tools.intake.stream import Entry, Stream
from persum_tools.persian.lines import unwrap


def read(stream: Stream) -> Iterator[Entry]:
    with pypdfium2.PdfDocument(stream.read()) as pdf:
        pages = [unwrap(page.get_textpage().get_text_range().replace("\r\n", "\n")) + "\n" for page in pdf]
        marks = [
            (mark.get_title(), mark.level + 1, place.get_index())
            for mark in pdf.get_toc()
            if (place := mark.get_dest())
        ]
    text = ""
    sections: list[Record] = []
    for number, page in enumerate(pages):
        for title, level in [(title, level) for title, level, own in marks if own == number]:
            sections.append({"title": title, "level": level, "start": len(text)})
            text += title + "\n"
        text += page
    for place, section in enumerate(sections):
        later = (other["start"] for other in sections[place + 1 :] if other["level"] <= section["level"])
        section["end"] = next(later, len(text))
    yield Entry(stream.origin, {"text": text, "sections": sections})
