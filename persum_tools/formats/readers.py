"""The table of readers, which extensions, --from and the docs all read."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import NamedTuple

from persum_tools.formats import jsonl
from persum_tools.formats.stream import Entry, Stream


class Reader(NamedTuple):
    function: str
    """module:function within this package, imported only when a file needs it."""
    extensions: tuple[str, ...]
    help: str

    def load(self) -> Callable[[Stream], Iterator[Entry]]:
        module, _, name = self.function.partition(":")
        read: Callable[[Stream], Iterator[Entry]] = getattr(import_module(f"{__package__}.{module}"), name)
        return read


READERS = {
    "text": Reader("text:read", (".txt", ".text"), "one document"),
    "lines": Reader("text:read_lines", (), "a document a line"),
    "jsonl": Reader("jsonl:read", (".jsonl", ".ndjson"), "a record a line"),
    "json": Reader("jsonl:read", (".json",), "an array of records"),
    "csv": Reader("delimited:read", (".csv",), "a record a row"),
    "tsv": Reader("delimited:read", (".tsv", ".tab"), "likewise"),
    "xlsx": Reader("spreadsheet:read", (".xlsx", ".xlsm", ".xls", ".ods"), "likewise"),
    "html": Reader("webpage:read", (".html", ".htm", ".xhtml"), "a page's title and main text"),
    "md": Reader("markdown:read", (".md", ".markdown"), "Markdown"),
    "docx": Reader("word:read", (".docx",), "Word"),
    "feed": Reader("feed:read", (".rss", ".atom"), "RSS or Atom"),
    "xml": Reader("corpus_xml:read", (".xml",), "Hamshahri, a Pasokh article or a feed"),
}
_BY_EXTENSION = {extension: name for name, reader in READERS.items() for extension in reader.extensions}
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


def format_of(name: str) -> str | None:
    """The format that a file's extension names, under any compression."""
    stem, dot, extension = name.lower().rpartition(".")
    return format_of(stem) if dot + extension in _COMPRESSED else _BY_EXTENSION.get(dot + extension)


def read(stream: Stream, forced: str | None) -> Iterator[Entry]:
    name = forced or format_of(stream.name) or ("jsonl" if jsonl.opens_as_json(stream) else "text")
    return READERS[name].load()(stream)
