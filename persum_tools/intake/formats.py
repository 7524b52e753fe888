"""The table of readers, which extensions, --from and the docs all read."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import NamedTuple

from persum_tools.core.errors import RecordError
from persum_tools.intake.readers import jsonl
from persum_tools.intake.readers.rows import is_header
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
    "docx": Reader("word:read", (".docx",), "Word"),
    "feed": Reader("feed:read", (".rss", ".atom"), "RSS or Atom"),
    "xml": Reader("corpus_xml:read", (".xml",), "Hamshahri, a Pasokh article or a feed"),
}
_BY_EXTENSION = {extension: name for name, reader in READERS.items() for extension in reader.extensions}
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_SIGNATURES = {b"PAR1": "parquet", b"ARROW1": "arrow"}
_OPENING = 2000
_HAS_CELLS = re.compile(r".{0,40}[\t,;]")
_NOT_PROSE = (".css", ".js", ".svg", ".url", ".webloc", ".ini", ".rtf")
_MARKUP = {
    "html": re.compile(r"(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|html)\b", re.IGNORECASE),
    "xml": re.compile(r"<(?:\?xml|rss|feed)\b"),
}


def read(stream: Stream, forced: str | None) -> Iterator[Entry]:
    return READERS[forced or _format_of(stream)].load()(stream)


def format_by_name(name: str) -> str | None:
    return _BY_EXTENSION.get(_extension(name))


def _format_of(stream: Stream) -> str:
    extension = _extension(stream.name)
    if extension in _NOT_PROSE:
        raise RecordError(f"no reader takes {extension} files; leave it out, or save it as text or .docx")
    name = format_by_name(stream.name)
    if name is None:
        name = next((own for start, own in _SIGNATURES.items() if stream.signature().startswith(start)), None)
    if name is None and jsonl.opens_as_json(stream):
        return "jsonl"
    if name not in (None, "text"):
        return name
    opening = stream.opening(lambda text: "\n" in text)[0][:_OPENING]
    if _HAS_CELLS.match(opening) and is_header(stream.first_line()):  # Excel saves tables as .txt too
        return "csv"
    return name or next((markup for markup, start in _MARKUP.items() if start.match(opening)), "text")


def _extension(name: str) -> str:
    """The one under any compression."""
    stem, dot, extension = name.lower().rpartition(".")
    return _extension(stem) if dot + extension in _COMPRESSED else dot + extension
