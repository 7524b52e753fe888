"""The table of readers, which extensions, --from and the docs all read, and the choice of a reader for a stream."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import NamedTuple

from persum_tools.core.errors import RecordError
from persum_tools.core.files import COMPRESSIONS
from persum_tools.core.patterns import lazy
from persum_tools.intake.readers import jsonl
from persum_tools.intake.readers.rows import is_header
from persum_tools.intake.refusals import refusal, refuse_extension, refuse_opening
from persum_tools.intake.stream import Entry, Stream


class Reader(NamedTuple):
    # "module:function" within readers/. The module is imported only when a file needs it.
    function: str
    extensions: tuple[str, ...]
    help: str

    def load(self) -> Callable[[Stream], Iterator[Entry]]:
        """Import the reader's function."""
        module, _, name = self.function.partition(":")
        read: Callable[[Stream], Iterator[Entry]] = getattr(import_module(f"{__package__}.readers.{module}"), name)
        return read


READERS = {
    "text": Reader("text:read", (".txt", ".text"), "one document"),
    "lines": Reader("text:read_lines", (), "a document a line"),
    "jsonl": Reader("jsonl:read", (".jsonl", ".ndjson"), "a record a line"),
    "json": Reader("jsonl:read", (".json",), "an array of records"),
    "csv": Reader("delimited:read", (".csv",), "a record a row"),
    "tsv": Reader("delimited:read", (".tsv", ".tab"), "likewise"),
    "xlsx": Reader("spreadsheet:read", (".xlsx", ".xlsm", ".xls", ".ods"), "likewise"),
    "parquet": Reader("columnar:read_parquet", (".parquet", ".pq"), "likewise"),
    "arrow": Reader("columnar:read_arrow", (".arrow", ".feather", ".arrows"), "likewise"),
    "html": Reader("webpage:read", (".html", ".htm", ".xhtml"), "a page's title and main text"),
    "mhtml": Reader("webpage:read_archive", (".mhtml", ".mht"), "a page saved as one file"),
    "md": Reader("markdown:read", (".md", ".markdown"), "Markdown"),
    "docx": Reader("word:read", (".docx", ".docm"), "Word"),
    "pdf": Reader("pdf:read", (".pdf",), "PDF with a text layer"),
    "epub": Reader("epub:read", (".epub",), "a book"),
    "feed": Reader("feed:read", (".rss", ".atom"), "RSS or Atom"),
    "xml": Reader("corpus_xml:read", (".xml",), "Hamshahri, a Pasokh article or a feed"),
}

_BY_EXTENSION = {extension: name for name, reader in READERS.items() for extension in reader.extensions}

# The formats in which a file is one document, so that a file with no text is an error.
_ONE_DOCUMENT = ("text", "html", "mhtml", "md", "docx", "pdf", "epub")

# The first bytes of the binary formats that are not zip archives.
_SIGNATURES = {b"%PDF-": "pdf", b"PAR1": "parquet", b"ARROW1": "arrow", b"\xff\xff\xff\xff": "arrow"}

# The first bytes of a zip archive.
_ZIP_SIGNATURE = b"PK\x03\x04"

# The start of a name within a zip archive that shows its format.
_ZIP_PARTS = {"word/": "docx", "xl/": "xlsx", "META-INF/container.xml": "epub"}

# So many characters of a text are looked at to tell its format.
_OPENING = 2000

# A first line that may be a table's header.
_HAS_CELLS = lazy(r".{0,40}[\t,;]")

_HTML_OPENING = lazy(r"(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|html)\b", re.IGNORECASE)

_XML_OPENING = lazy(r"<(?:\?xml|rss|feed)\b")


def read(stream: Stream, forced: str | None) -> Iterator[Entry]:
    """Read a stream in the format named `forced`, or else in the one that its name and its content show."""
    name = forced or _format_of(stream)
    read = READERS[name].load()
    if name not in _ONE_DOCUMENT:
        return read(stream)
    is_empty_pipe = not stream.origin.is_whole_file and not stream.opening(bool)[0]
    return read(stream) if is_empty_pipe else _at_least_one(read(stream))


def format_by_name(name: str) -> str | None:
    """Name the format that a file's extension stands for, or give None if no reader has that extension."""
    return _BY_EXTENSION.get(_extension(name))


def _at_least_one(entries: Iterator[Entry]) -> Iterator[Entry]:
    first = next(entries, None)
    if first is None:
        raise RecordError("the file has no text; leave it out, or if it holds pictures of text, run OCR on them")
    yield first
    yield from entries


def _format_of(stream: Stream) -> str:
    """Name a stream's format, or raise a RecordError if it is one that is not read.

    An extension is believed, except that people and downloaders give .txt and .html to files of any kind.
    """
    refuse_extension(_extension(stream.name))
    by_name = format_by_name(stream.name)
    if by_name not in (None, "text", "html"):
        return by_name
    head = stream.signature()
    if head.startswith(_ZIP_SIGNATURE):
        return _format_of_zip(stream)
    for signature, name in _SIGNATURES.items():
        if head.startswith(signature):
            return name
    if by_name == "html":
        return "html"
    if by_name is None:
        refuse_opening(head)
        if jsonl.opens_as_json(stream):
            return "jsonl"
    opening = stream.opening(lambda text: "\n" in text)[0][:_OPENING]
    if _HAS_CELLS.match(opening) and is_header(stream.first_line()):  # Excel saves tables as .txt too
        return "csv"
    if by_name == "text":
        return "text"
    if _HTML_OPENING.match(opening):
        return "html"
    return "xml" if _XML_OPENING.match(opening) else "text"


def _format_of_zip(stream: Stream) -> str:
    """Name the format of a zip archive by the files in it. The stream is put back to its start."""
    import zipfile

    content = stream.archive()
    stream.chunks = iter([content.getvalue()])
    package = zipfile.ZipFile(content)
    names = package.namelist()
    for part, format_name in _ZIP_PARTS.items():
        if any(name.startswith(part) for name in names):
            return format_name
    if "mimetype" in names and package.read("mimetype").endswith(b"spreadsheet"):
        return "xlsx"  # whose reader takes OpenDocument's too
    if "content.xml" in names:
        raise refusal(".odt")
    raise refusal(".pptx" if "ppt/presentation.xml" in names else ".zip")


def _extension(name: str) -> str:
    """Give a name's extension under any compression: ".csv" for "news.CSV.gz"."""
    stem, dot, extension = name.lower().rpartition(".")
    return _extension(stem) if dot and extension in COMPRESSIONS else dot + extension
