"""PDF: glyphs become lines, lines become paragraphs, and the outline or the type shows the sections.

The steps, each with its module:

1. `repairs` takes out hidden layers, corrects fonts, and finds damaged pages.
2. `glyphs` gets each character's place from PDFium, and `lines` sets them in lines, from left to right.
3. `direction` puts each line in reading order, and `strays` finds the letters that the file does not state.
4. `trust` refuses a text that cannot be believed.
5. `margins` and `footnotes` take out what stands around the text.
6. `paragraphs` joins the lines, and `structure` finds the title and the headings.
"""

import threading
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pikepdf
import pypdfium2
import pypdfium2.raw as pdfium

from persum_tools.core import limits
from persum_tools.core.arrays import consecutive
from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.intake.blocks import Block, to_record
from persum_tools.intake.readers.pdf import drawings, margins, structure, trust
from persum_tools.intake.readers.pdf.direction import put_in_reading_order
from persum_tools.intake.readers.pdf.footnotes import take_footnotes
from persum_tools.intake.readers.pdf.glyphs import foot_and_head, read_glyphs
from persum_tools.intake.readers.pdf.lines import read_lines
from persum_tools.intake.readers.pdf.margins import Page
from persum_tools.intake.readers.pdf.paragraphs import join_lines, tidy
from persum_tools.intake.readers.pdf.repairs import repair
from persum_tools.intake.readers.pdf.strays import Strays, mend_spaces
from persum_tools.intake.refusals import ENCRYPTED
from persum_tools.intake.stream import Entry, Stream

# PDFium must not be called from two threads at once, even for different files.
_PDFIUM_LOCK = threading.Lock()

# A page with fewer characters than this may hold only a header and a footer, around a picture.
_LITTLE_TEXT = 300

# Any PDF may have this many pages that are only pictures: a front and a back cover.
_COVERS = 2

# With a larger share of picture pages, a PDF is partly a scan, and reading only the rest is an error.
_MOST_PICTURES = 1 / 3

_FETCH_AGAIN = "download or export it again"


def read(stream: Stream) -> Iterator[Entry]:
    """Give the PDF as one record, and after it an error if damaged or scanned pages are missing from that."""
    content = stream.read()
    with _PDFIUM_LOCK:
        pages, outline = _load(content)
    body_size = margins.body_size(pages)
    margins.drop_running_lines(pages, body_size)
    pictures = [number for number, page in enumerate(pages, 1) if page.is_picture]
    damaged = [number for number, page in enumerate(pages, 1) if page.is_damaged]
    if pictures and not damaged and all(page.is_picture or not page.lines for page in pages):
        raise RecordError(f"a scan, with pictures of text but no text; {trust.OCR}")
    on_pictures = ""
    if pictures:
        on_pictures = (
            f"only a picture on {_some_of(pictures, pages)}, so the rest was read; if those hold words, {trust.OCR}"
        )
    is_partly_scanned = len(pictures) > max(_COVERS, _MOST_PICTURES * len(pages))
    if record := _to_record(pages, body_size, outline):
        yield Entry(stream.origin, record, note="" if is_partly_scanned else on_pictures)
    if is_partly_scanned:
        yield Entry(stream.origin, RecordError(on_pictures))
    if damaged:
        raise RecordError(f"damaged data on {_some_of(damaged, pages)}, which could not be read; {_FETCH_AGAIN}")


def _load(content: bytes) -> tuple[list[Page], list[structure.Bookmark]]:
    """Read a PDF's pages and its outline. All calls of PDFium are made within this one."""
    try:
        with pypdfium2.PdfDocument(content) as pdf:
            if len(pdf) > limits.PDF_PAGES:
                raise RecordError(f"over the limit of {limits.PDF_PAGES:,} pages; split it into smaller files")
        repaired = repair(content)
        with pypdfium2.PdfDocument(repaired.content) as pdf:
            return _read_pages(pdf, repaired.damaged_pages), structure.read_outline(pdf)
    except (pypdfium2.PdfiumError, pikepdf.PdfError) as error:
        if getattr(error, "err_code", None) in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise RecordError(ENCRYPTED) from error
        raise RecordError(f"a damaged PDF, or none at all; {_FETCH_AGAIN}") from error


def _read_pages(pdf: Any, damaged: set[int]) -> list[Page]:
    """Read the lines of every page but the damaged ones, and check that their text can be believed."""
    strays, digit_check = Strays(), trust.DigitCheck()
    pages = []
    for number in range(len(pdf)):
        if number in damaged:
            pages.append(Page(is_damaged=True))
            continue
        with closing(pdf[number]) as page:
            pages.append(_read_page(page, number, strays, digit_check))
    lines = [line for page in pages for line in page.lines + page.sideways]
    readings = strays.readings(line.text for line in lines)
    for line in lines:
        line.text = mend_spaces(line.text.translate(readings))
    trust.check_text("\n".join(line.text for line in lines))
    return pages


def _read_page(page: Any, number: int, strays: Strays, digit_check: trust.DigitCheck) -> Page:
    """Read one page. The direction in which most of its text runs counts as upright, and the rest as sideways."""
    shapes = drawings.shapes_of(page)
    with closing(page.get_textpage()) as text_page:
        glyphs_by_turns = read_glyphs(text_page, page.get_bbox())
        lines_by_turns = []
        for turns, glyphs in glyphs_by_turns.items():
            if turns == 0:
                glyphs = drawings.without_struck(glyphs, shapes)
            digit_check.check(glyphs, text_page)
            lines_by_turns.append(put_in_reading_order(read_lines(glyphs, text_page, number, strays)))
        has_little_text = text_page.count_chars() < _LITTLE_TEXT
    upright, *sideways = lines_by_turns or [[]]
    drawings.add_bullets(upright, shapes)
    return Page(
        lines=upright,
        sideways=[line for lines in sideways for line in lines],
        edges=foot_and_head(page, next(iter(glyphs_by_turns), 0)),
        picture_share=drawings.picture_share(page) if has_little_text else 0,
    )


def _to_record(pages: list[Page], body_size: float, outline: list[structure.Bookmark]) -> Record:
    """Make the record from the pages' lines. Text that runs sideways joins the footnotes."""
    margins.drop_contents(pages)
    notes = [tidy(note) for note in take_footnotes(pages, body_size)]
    notes += (paragraph.text for page in pages for paragraph in join_lines(page.sideways, body_size))
    paragraphs = join_lines([line for page in pages for line in page.lines], body_size)
    title = structure.take_title(paragraphs, body_size, outline) if paragraphs else None
    blocks = structure.to_blocks(paragraphs, body_size, outline)
    return to_record([*blocks, *(Block("footnote", note) for note in notes if note)], title)


def _some_of(numbers: list[int], pages: list[Page]) -> str:
    """Name some of the pages for a message, as in "3 of 5 pages (2-3, 5)"."""
    ranges = (f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in consecutive(numbers))
    return f"{len(numbers)} of {len(pages)} pages ({', '.join(ranges)})"
