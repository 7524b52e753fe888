"""EPUB: a book's chapters in reading order, as one document.

META-INF/container.xml names the book's package file. There, the manifest lists every file, and the spine lists the
chapters in order.
"""

import html
import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from persum_tools.core.errors import RecordError
from persum_tools.intake.blocks import Block, with_title
from persum_tools.intake.readers.markup import blocks_of, collapse, parse, to_blocks
from persum_tools.intake.readers.text import with_plain_headings
from persum_tools.intake.stream import Entry, Stream
from persum_tools.persian.encoding import decode

# What programs write for a book that has no title.
_NO_TITLES = ("", "unknown", "unknown title", "untitled")

# The manifest's files that can hold a chapter's text.
_PAGES = "manifest item:is([media-type*=html], [media-type*=svg], [media-type*=dtbook]):not([properties~=nav])"

# The start tag of a chapter's root.
_ROOT = re.compile(r"<(?:[\w-]+:)?(?:html|svg)\b")

# An end tag that shows a chapter to be whole.
_END = re.compile(r"</(?:[\w-]+:)?(?:body|html|svg)\b")

# A style sheet's import of another, with its address.
_IMPORT = re.compile(r"""@import\s*(?:url\(\s*)?["']?([^"')\s;]+)""")

# The headings of one chapter according to the table of contents, each with its level.
Labels = dict[str, int]


class _Book:
    """The files of an EPUB, and what its package file says about them."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self.names = set(archive.namelist())
        self._package_name = _targets(self.tree("META-INF/container.xml"), "rootfile", "full-path", "")[0]
        self._package = self.tree(self._package_name)
        self._style_sheets = {
            name: archive.read(name).decode("utf-8-sig", errors="ignore")
            for name in archive.namelist()
            if name.endswith(".css")
        }

    def source(self, name: str) -> str:
        return "".join(decode([self._archive.read(name)]))

    def tree(self, name: str) -> LexborHTMLParser:
        return parse(self.source(name), is_xml=True)

    def title(self) -> str | None:
        titles = (collapse(node.text()) for node in self._package.css("dc\\:title"))
        return next((title for title in titles if title.lower() not in _NO_TITLES), None)

    def chapters(self) -> list[str]:
        """Name the files of the spine, without the table of contents and what is outside the flow, as a cover is."""
        names = {item.id: _resolve(item.attrs.get("href"), self._package_name) for item in self._package.css(_PAGES)}
        spine = (item.attrs.get("idref") for item in self._package.css("spine itemref:not([linear=no])"))
        listed = {item.id for item in self._package.css("manifest item")}
        # A chapter that the manifest lacks goes by its key, which names no file, so that it counts as lost.
        return list(dict.fromkeys(names.get(key, key) for key in spine if key and (key in names or key not in listed)))

    def encrypted(self) -> set[str]:
        """Name the files that are encrypted. Often only the fonts are."""
        listing = "META-INF/encryption.xml"
        return set(_targets(self.tree(listing), "cipherreference", "uri", "")) if listing in self.names else set()

    def style_sheet(self, chapter: LexborHTMLParser, name: str) -> str:
        """Give the CSS that the chapter with this name links to, and the CSS that that imports."""
        sheets = _targets(chapter, "link[href]:not([rel~=alternate])", "href", name)
        for sheet in sheets:  # the list grows as imports are found
            imported = {_resolve(address, sheet) for address in _IMPORT.findall(self._style_sheets.get(sheet, ""))}
            sheets += sorted(imported.difference(sheets))
        return "".join(self._style_sheets.get(sheet, "") for sheet in sheets)

    def labels(self) -> defaultdict[str, Labels]:
        """Give each file's headings, by the table of contents of EPUB 3 or of EPUB 2."""
        labels: defaultdict[str, Labels] = defaultdict(dict)
        listings = "item[properties~=nav], item[media-type*=dtbncx]"
        for name in _targets(self._package, listings, "href", self._package_name):
            if name not in self.names:
                continue
            contents = self.tree(name)
            for level in (3, 2, 1):  # the selector of a level matches the deeper entries too
                for entry in contents.css(f"nav[epub\\:type~=toc] {'li ' * level}a, {'navpoint ' * level}"):
                    label = entry.css_first("navlabel") or entry
                    target = entry.css_first("content") or entry
                    address = target.attrs.get("src") or target.attrs.get("href")
                    labels[_resolve(address, name)].setdefault(collapse(label.text()), level)
        return labels


def read(stream: Stream) -> Iterator[Entry]:
    """Give the book as one record, and after it an error if chapters are missing or cut short."""
    book = _Book(zipfile.ZipFile(stream.archive()))
    chapters = book.chapters()
    if not chapters:
        raise RecordError("the book lists no chapter of text; fetch it again, or if it holds pictures, run OCR on them")
    if not book.encrypted().isdisjoint(chapters):
        raise RecordError("the book is encrypted (DRM); get a copy without it")
    labels = book.labels()
    blocks: list[Block] = []
    lost = []
    for name in chapters:
        source = book.source(name) if name in book.names else ""
        blocks += _with_headings(_chapter_blocks(book, name, source), labels[name])
        if not source or (_ROOT.search(source) and not _END.search(source)):
            lost.append(name)
    if any(block.is_text and block.kind != "heading" for block in blocks):  # a book of pictures has headings at most
        yield Entry(stream.origin, with_plain_headings(with_title(blocks, book.title())))
    if lost:
        raise RecordError(
            f"{len(lost)} of its {len(chapters)} parts are missing or cut short, as {lost[0]} is; fetch it again"
        )


def _chapter_blocks(book: _Book, name: str, source: str) -> list[Block]:
    """Give a chapter's blocks. If all its text is in SVG, as with a fixed layout, that is one paragraph."""
    tree = parse(source, is_xml=True)
    drawn_lines = []
    for text in tree.css("svg text"):
        for line in text.css("tspan[x], tspan[y], tspan[dy]"):
            line.insert_before(" ")
        drawn_lines.append(text.text())
    return blocks_of(tree, book.style_sheet(tree, name)) or to_blocks(html.escape(" ".join(drawn_lines)))


def _with_headings(blocks: list[Block], labels: Labels) -> list[Block]:
    """Give a chapter that has no headings those of the table of contents, since many books only style a paragraph."""
    if not blocks or any(block.kind == "heading" for block in blocks):
        return blocks
    if any(block.text in labels for block in blocks):
        return [Block("heading", block.text, labels[block.text]) if block.text in labels else block for block in blocks]
    topmost = min(filter(None, labels), key=labels.__getitem__, default=None)
    return [Block("heading", topmost, labels[topmost]), *blocks] if topmost else blocks


def _targets(tree: LexborHTMLParser, selector: str, attribute: str, base: str) -> list[str]:
    """Name the files that this attribute of these elements points to, from the file named `base`."""
    return [_resolve(node.attrs.get(attribute), base) for node in tree.css(selector)]


def _resolve(address: str | None, base: str) -> str:
    """Name the file that an address points to, from the file named `base`."""
    path = unquote((address or "").partition("#")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), path))
