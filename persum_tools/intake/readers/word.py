"""Word documents: paragraphs and table cells in order. A headline that opens the file is its title."""

from collections.abc import Iterator
from typing import Any

from persum_tools.intake.readers import text
from persum_tools.intake.stream import Entry, Stream
from persum_tools.persian.furniture import is_furniture
from persum_tools.persian.lines import could_be_title

_TITLE_STYLES = ("Title", "Heading1", "Heading2")
_RUNS = "./w:r | ./*[not(self::w:del or self::w:moveFrom)]/w:r"
"""A tracked insertion's runs lie deeper than python-docx looks."""


def read(stream: Stream) -> Iterator[Entry]:
    import docx

    body = docx.Document(stream.archive()).element.body
    paragraphs = body.xpath(".//w:p[not(ancestor::w:txbxContent)]")
    lines = ["".join(run.text for run in paragraph.xpath(_RUNS)) for paragraph in paragraphs]
    filled = (place for place, line in enumerate(lines) if not is_furniture(line))
    first, second, title = next(filled, 0), next(filled, None), None
    if second is not None and _is_headline(paragraphs[first], lines[first]):
        title = lines.pop(first).strip()
    if record := text.to_record("\n".join(lines), title):
        yield Entry(stream.origin, record)


def _is_headline(paragraph: Any, line: str) -> bool:
    """Most people make a headline bold, and give it no style."""
    is_bold = not paragraph.xpath("./w:r[normalize-space(w:t)][not(w:rPr/w:b or w:rPr/w:bCs)]")
    return paragraph.style in _TITLE_STYLES or (is_bold and could_be_title(line))
