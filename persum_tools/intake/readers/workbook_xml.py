"""What the XML of .xlsx and .ods is searched for before calamine reads it: stray cells, and struck text."""

import io
import re
import zipfile
from collections.abc import Iterator

from persum_tools.core import limits
from persum_tools.core.errors import RecordError

# In .xlsx, the start tag of a cell that has content, with its column and its row.
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*+>')

# In .ods, the start tag of a sheet, a row or a cell, with its name and its attributes.
_ODS_PART = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")

# The attribute with which one row or cell of .ods stands for many.
_ODS_REPEATS = re.compile(rb"-repeated=[\"'](\d{1,12})")

# In .xlsx, a part of a cell's text that has a format of its own.
_XLSX_RUN = re.compile(rb"<r>.*?</r>", re.DOTALL)

# The mark with which such a part is struck out.
_XLSX_STRIKE = re.compile(rb'<strike(?: val="(?:1|true)")? ?/>')

# In .ods, a style that strikes text out, with its name.
_ODS_STRUCK_STYLE = re.compile(
    rb'<style:style [^<>]*style:name="([^"]+)"[^<>]*>\s*<style:text-properties [^<>]*text-line-through-style="(?!none)'
)

# In .ods, a part of a cell's text that has a style of its own, with the style's name.
_ODS_SPAN = re.compile(rb'<text:span text:style-name="([^"]+)">.*?</text:span>', re.DOTALL)


def without_struck_text(content: io.BytesIO) -> io.BytesIO:
    """Give a workbook without the words that are struck out within its cells, which would join those beside them."""
    package = zipfile.ZipFile(content)
    changed = {}
    for name in package.namelist():
        if name == "content.xml":
            part = package.read(name)
            mended = _without_struck_spans(part)
        elif name.startswith(("xl/sharedStrings", "xl/worksheets/")):
            part = package.read(name)
            mended = _without_struck_runs(part)
        else:
            continue
        if mended != part:
            changed[name] = mended
    if not changed:
        return content
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name in package.namelist():
            archive.writestr(name, changed.get(name) or package.read(name))
    return copy


def _without_struck_runs(xlsx: bytes) -> bytes:
    if b"<strike" not in xlsx:
        return xlsx
    return _XLSX_RUN.sub(lambda run: b"" if _XLSX_STRIKE.search(run[0]) else run[0], xlsx)


def _without_struck_spans(ods: bytes) -> bytes:
    struck_styles = set(_ODS_STRUCK_STYLE.findall(ods))
    return _ODS_SPAN.sub(lambda span: b"" if span[1] in struck_styles else span[0], ods)


def refuse_stray_cells(package: zipfile.ZipFile) -> None:
    """Refuse a sheet whose filled cells lie too far apart. calamine lays out every cell up to the farthest."""
    for name in package.namelist():
        if name.startswith("xl/worksheets/"):
            cells = _xlsx_cells(package.read(name))
        elif name == "content.xml":
            cells = _ods_cells(package.read(name))
        else:
            continue
        widest, last_row = (0, 0), 0
        for column, row in cells:
            if column > widest[0]:
                widest = column, row
            last_row = max(last_row, row)
        if widest[0] * last_row > limits.SHEET_CELLS:
            raise RecordError(
                f"a sheet reaches cell {_column_name(widest[0])}{widest[1]} and row {last_row}, over the limit of "
                f"{limits.SHEET_CELLS:,} cells; delete any stray cell, or save it as CSV"
            )


def _xlsx_cells(sheet: bytes) -> Iterator[tuple[int, int]]:
    """Give the column and the row, from 1, of the filled cell that is farthest right, and of the last one."""
    cells = _FILLED_CELL.findall(sheet)
    for letters, row in [max(cells, key=lambda cell: (len(cell[0]), cell[0])), cells[-1]] if cells else []:
        column = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
        yield column, int(row)


def _ods_cells(sheets: bytes) -> Iterator[tuple[int, int]]:
    """Give the column and the row, from 1, of each filled cell. One that is repeated gives those of its last copy."""
    column = row = 0
    for part in _ODS_PART.finditer(sheets):
        name, attributes = part.groups()
        repeats = _ODS_REPEATS.search(attributes)
        count = int(repeats[1]) if repeats else 1
        if name == b"table":
            row = 0
        elif name == b"table-row":
            column, row = 0, row + count
        else:
            column += count
            if b"value-type" in attributes:
                yield column, row


def _column_name(number: int) -> str:
    """Give a column's letters: A for 1, and AA for 27."""
    return _column_name((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""
