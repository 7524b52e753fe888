"""Word documents: paragraphs and table cells in order. A title or heading that opens the file is its title."""

from collections.abc import Iterator

from persum_tools.formats import text
from persum_tools.formats.stream import Entry, Stream

_TITLE_STYLES = ("Title", "Heading1", "Heading2")
_RUNS = "./w:r | ./*[not(self::w:del or self::w:moveFrom)]/w:r"
"""A tracked insertion's runs lie deeper than python-docx looks."""


def read(stream: Stream) -> Iterator[Entry]:
    import docx

    body = docx.Document(stream.archive()).element.body
    paragraphs = [
        (paragraph.style, "".join(run.text for run in paragraph.xpath(_RUNS)))
        for paragraph in body.xpath(".//w:p[not(ancestor::w:txbxContent)]")
    ]
    while paragraphs and not paragraphs[0][1].strip():
        del paragraphs[0]
    title = paragraphs.pop(0)[1].strip() if len(paragraphs) > 1 and paragraphs[0][0] in _TITLE_STYLES else None
    if record := text.to_record("\n".join(content for _, content in paragraphs), title):
        yield Entry(stream.name, record)
