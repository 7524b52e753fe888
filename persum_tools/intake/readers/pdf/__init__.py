"""PDF: glyphs become lines, lines become paragraphs, and the outline or the type shows the sections."""

from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from persum_tools.core import limits
from persum_tools.core.arrays import consecutive
from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.intake.blocks import Block, to_record
from persum_tools.intake.readers.pdf import margins, structure, trust
from persum_tools.intake.readers.pdf.direction import put_in_reading_order
from persum_tools.intake.readers.pdf.drawings import add_bullets, picture_share
from persum_tools.intake.readers.pdf.footnotes import take_footnotes
from persum_tools.intake.readers.pdf.glyphs import foot_and_head, read_glyphs
from persum_tools.intake.readers.pdf.lines import read_lines
from persum_tools.intake.readers.pdf.margins import Page
from persum_tools.intake.readers.pdf.paragraphs import join_lines, tidy
from persum_tools.intake.readers.pdf.strays import Strays, mend_spaces
from persum_tools.intake.refusals import ENCRYPTED
from persum_tools.intake.stream import Entry, Stream

_COVERS = 2
_FEW_PICTURES = 1 / 3
_LITTLE_TEXT = 300
"""Characters that a header and a footer may hold."""


def read(stream: Stream) -> Iterator[Entry]:
    pages, outline = _open(stream.read())
    size = margins.body_size(pages)
    margins.drop_running_lines(pages, size)
    pictures = [number for number, page in enumerate(pages, 1) if page.is_picture]
    if pictures and all(page.is_picture or not page.lines for page in pages):
        raise RecordError(f"a scan, with pictures of text but no text; {trust.OCR}")
    lost = f"only a picture on {len(pictures)} of {len(pages)} pages ({_ranges(pictures)}), so the rest was read"
    message = f"{lost}; if those hold words, {trust.OCR}" if pictures else ""
    is_mostly_read = len(pictures) <= max(_COVERS, _FEW_PICTURES * len(pages))
    if record := _to_record(pages, size, outline):
        yield Entry(stream.origin, record, note=message if is_mostly_read else "")
    if not is_mostly_read:
        yield Entry(stream.origin, RecordError(message))


def _open(content: bytes) -> tuple[list[Page], list[structure.Bookmark]]:
    try:
        with pypdfium2.PdfDocument(content) as pdf:
            if len(pdf) > limits.PDF_PAGES:
                raise RecordError(f"over the limit of {limits.PDF_PAGES:,} pages; split it into smaller files")
            return _read_pages(pdf), structure.read_outline(pdf)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise RecordError(ENCRYPTED) from error
        raise RecordError("a damaged PDF, or none at all; download or export it again") from error


def _read_pages(pdf: Any) -> list[Page]:
    pages, strays, check_digits = [], Strays(), trust.DigitCheck()
    for number in range(len(pdf)):
        with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
            parts, by_turn = [], read_glyphs(text)
            for glyphs in by_turn.values():
                check_digits(glyphs, text)
                parts.append(put_in_reading_order(read_lines(glyphs, text, number, strays)))
            lines, *sideways = parts or [[]]
            add_bullets(lines, page)
            picture = picture_share(page) if text.count_chars() < _LITTLE_TEXT else 0
            pages.append(Page(lines, foot_and_head(page, next(iter(by_turn), 0)), picture, [*chain(*sideways)]))
    lines = [line for page in pages for line in page.lines + page.sideways]
    readings = strays.readings(line.text for line in lines)
    for line in lines:
        line.text = mend_spaces(line.text.translate(readings))
    trust.check_text("\n".join(line.text for line in lines))
    return pages


def _to_record(pages: list[Page], size: float, outline: list[structure.Bookmark]) -> Record:
    margins.drop_contents(pages)
    notes = [tidy(note) for note in take_footnotes(pages, size)]
    notes += (paragraph.text for page in pages for paragraph in join_lines(page.sideways, size))
    paragraphs = join_lines([line for page in pages for line in page.lines], size)
    title = structure.take_title(paragraphs, size, outline) if paragraphs else None
    blocks = structure.to_blocks(paragraphs, size, outline)
    return to_record([*blocks, *(Block("footnote", note) for note in notes if note)], title)


def _ranges(numbers: list[int]) -> str:
    runs = consecutive(numbers)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
