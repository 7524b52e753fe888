"""The table of readers, which extensions, --from and the docs all read."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import NamedTuple

from persum_tools.core.errors import RecordError
from persum_tools.core.files import COMPRESSIONS
from persum_tools.intake.readers import jsonl
from persum_tools.intake.readers.rows import is_header
from persum_tools.intake.refusals import refusal, refuse_extension, refuse_opening
from persum_tools.intake.stream import Entry, Stream


class Reader(NamedTuple):
    function: str
    """module:function within readers/, imported only when a file needs it."""
    extensions: tuple[str, ...]
    help: str

    def load(self) -> Callable[[Stream], Iterator[Entry]]:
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
_ONE_DOCUMENT = ("text", "html", "mhtml", "md", "docx", "pdf", "epub")
_SIGNATURES = {b"%PDF-": "pdf", b"PAR1": "parquet", b"ARROW1": "arrow", b"\xff\xff\xff\xff": "arrow"}
_ZIP_PARTS = {"word/": "docx", "xl/": "xlsx", "META-INF/container.xml": "epub"}
_OPENING = 2000
_HAS_CELLS = re.compile(r".{0,40}[\t,;]")
_MARKUP = {
    "html": re.compile(r"(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|html)\b", re.IGNORECASE),
    "xml": re.compile(r"<(?:\?xml|rss|feed)\b"),
}


def read(stream: Stream, forced: str | None) -> Iterator[Entry]:
    name = forced or _format_of(stream)
    read = READERS[name].load()
    if name in _ONE_DOCUMENT and (stream.origin.is_whole_file or stream.opening(bool)[0]):  # a pipe may be empty
        return _at_least_one(read(stream))
    return read(stream)


def _at_least_one(entries: Iterator[Entry]) -> Iterator[Entry]:
    if (first := next(entries, None)) is None:
        raise RecordError("the file has no text; leave it out, or if it holds pictures of text, run OCR on them")
    yield first
    yield from entries


def format_by_name(name: str) -> str | None:
    return _BY_EXTENSION.get(_extension(name))


def _format_of(stream: Stream) -> str:
    refuse_extension(_extension(stream.name))
    name = format_by_name(stream.name)
    if name not in (None, "text", "html"):
        return name
    signature = stream.signature()
    if signature.startswith(b"PK\x03\x04"):
        return _format_of_zip(stream)
    if found := next((own for start, own in _SIGNATURES.items() if signature.startswith(start)), None):
        return found
    if name == "html":
        return name
    if name is None:
        refuse_opening(signature)
        if jsonl.opens_as_json(stream):
            return "jsonl"
    opening = stream.opening(lambda text: "\n" in text)[0][:_OPENING]
    if _HAS_CELLS.match(opening) and is_header(stream.first_line()):  # Excel saves tables as .txt too
        return "csv"
    return name or next((markup for markup, start in _MARKUP.items() if start.match(opening)), "text")


def _format_of_zip(stream: Stream) -> str:
    import zipfile

    content = stream.archive()
    stream.chunks = iter([content.getvalue()])
    package = zipfile.ZipFile(content)
    names = package.namelist()
    if found := next((own for part, own in _ZIP_PARTS.items() if any(name.startswith(part) for name in names)), None):
        return found
    if "mimetype" in names and package.read("mimetype").endswith(b"spreadsheet"):
        return "xlsx"
    raise refusal(".odt" if "content.xml" in names else ".pptx" if "ppt/presentation.xml" in names else ".zip")


def _extension(name: str) -> str:
    """The one under any compression."""
    stem, dot, extension = name.lower().rpartition(".")
    return _extension(stem) if dot and extension in COMPRESSIONS else dot + extension
