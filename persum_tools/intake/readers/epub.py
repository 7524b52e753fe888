"""EPUB: a book's chapters in reading order, as one document."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from persum_tools.core.errors import RecordError
from persum_tools.intake.blocks import Block, with_title
from persum_tools.intake.readers.markup import collapse, parse, raised_classes, to_blocks
from persum_tools.intake.readers.text import with_plain_headings
from persum_tools.intake.stream import Entry, Stream
from persum_tools.persian.encoding import decode

_EMPTY_ELEMENT = re.compile(r"<(?!br\b)([\w:-]++)([^<>]*)/>")
_NO_TITLES = ("", "unknown", "unknown title", "untitled")
_PREFIX = re.compile(r"(</?)(?:opf|ncx|enc):")


def read(stream: Stream) -> Iterator[Entry]:
    book = zipfile.ZipFile(stream.archive())
    package_name = _targets(parse(_markup(book, "META-INF/container.xml")), "rootfile", "full-path", "")[0]
    package = parse(_markup(book, package_name))
    if not (chapters := _chapters(package, package_name)):
        raise RecordError("the book lists no chapter of text; fetch it again")
    if "META-INF/encryption.xml" in book.namelist():  # fonts alone are often encrypted
        locked = _targets(parse(_markup(book, "META-INF/encryption.xml")), "cipherreference", "uri", "")
        if not set(locked).isdisjoint(chapters):
            raise RecordError("the book is encrypted (DRM); get a copy without it")
    names, labels = set(book.namelist()), _labels(book, package, package_name)
    sheets = (book.read(name).decode(errors="ignore") for name in names if name.endswith(".css"))
    raised = {own for sheet in sheets for own in raised_classes(sheet)}
    blocks: list[Block] = []
    lost = []
    for name in chapters:
        markup = _markup(book, name) if name in names else ""
        blocks += _headed(to_blocks(markup, raised), labels.get(name, {}))
        if name not in names or ("<html" in markup and not re.search("</(?:body|html)", markup)):
            lost.append(name)
    titles = (collapse(node.text()) for node in package.css("dc\\:title"))
    if record := with_title(blocks, next((own for own in titles if own.lower() not in _NO_TITLES), None)):
        yield Entry(stream.origin, with_plain_headings(record))
    if lost:
        raise RecordError(
            f"{len(lost)} of its {len(chapters)} parts are missing or cut short, as {lost[0]} is; fetch it again"
        )


def _markup(book: zipfile.ZipFile, name: str) -> str:
    """XML as HTML, where `<title/>` would stay open and swallow the chapter."""
    return _EMPTY_ELEMENT.sub(r"<\1\2></\1>", _PREFIX.sub(r"\1", "".join(decode([book.read(name)]))))


def _resolve(address: str | None, base: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote((address or "").partition("#")[0])))


def _targets(tree: LexborHTMLParser, selector: str, attribute: str, base: str) -> list[str]:
    return [_resolve(node.attributes.get(attribute), base) for node in tree.css(selector)]


def _chapters(package: LexborHTMLParser, base: str) -> list[str]:
    """The spine, without the table of contents and what it marks as outside the flow, such as a cover."""
    items = package.css("manifest item[media-type*=html]:not([properties~=nav])")
    names = {item.id: _resolve(item.attributes.get("href"), base) for item in items}
    spine = (item.attributes.get("idref") for item in package.css("spine itemref:not([linear=no])"))
    return list(dict.fromkeys(names[key] for key in spine if key in names))


def _labels(book: zipfile.ZipFile, package: LexborHTMLParser, base: str) -> dict[str, dict[str, int]]:
    """By file, the headings that the table of contents of EPUB 3 or 2 gives it, with their levels."""
    labels: dict[str, dict[str, int]] = {}
    for name in _targets(package, "item[properties~=nav], item[media-type*=dtbncx]", "href", base):
        if name in book.namelist():
            contents = parse(_markup(book, name))
            for level in (3, 2, 1):
                for entry in contents.css(f"nav[epub\\:type~=toc] {'li ' * level}a, {'navpoint ' * level}"):
                    label, target = entry.css_first("navlabel") or entry, entry.css_first("content") or entry
                    address = target.attributes.get("src") or target.attributes.get("href")
                    labels.setdefault(_resolve(address, name), {}).setdefault(collapse(label.text()), level)
    return labels


def _headed(blocks: list[Block], labels: dict[str, int]) -> list[Block]:
    """Many books style a paragraph as a heading, and only the table of contents tells."""
    if not blocks or any(block.kind == "heading" for block in blocks):
        return blocks
    if any(block.text in labels for block in blocks):
        return [Block("heading", own.text, labels[own.text]) if own.text in labels else own for own in blocks]
    label = min(filter(None, labels), key=labels.__getitem__, default=None)
    return [Block("heading", label, labels[label]), *blocks] if label else blocks
