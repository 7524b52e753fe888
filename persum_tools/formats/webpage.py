"""HTML: a page's title and main text, without its menus and captions."""

import re
from collections.abc import Iterator
from typing import Any

from persum_tools.errors import RecordError
from persum_tools.formats.stream import Entry, Stream

_NOT_TEXT = (
    "//script | //style | //template | //nav | //figcaption | //caption | //button | //*[@hidden]"
    " | //*[contains(@class, 'caption') and not(.//p[2])]"
)
_BLOCKS = "p div li tr br h1 h2 h3 h4 h5 h6 blockquote pre section article dd dt".split()
_DATE = "//meta[@property='article:published_time' or @itemprop='datePublished' or @name='date']/@content"
_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"


def read(stream: Stream) -> Iterator[Entry]:
    import trafilatura

    if not (markup := stream.text().strip()):
        return
    tree = _parse(markup)
    title = _title(tree)
    fields = {"title": title, "date": _first(tree, _DATE), "url": _first(tree, _ADDRESS)}
    main = trafilatura.extract(tree, include_comments=False, output_format="html", prune_xpath="//h1")
    lines = to_text(main or "").split("\n")
    if not (text := "\n".join(lines[lines[0] == title :])):
        raise RecordError("the page has no main text; save the article's own page, after it has loaded")
    yield Entry(stream.name, {name: value for name, value in fields.items() if value} | {"text": text})


def to_text(markup: str) -> str:
    """A fragment's text, one line per block."""
    if not markup.strip():
        return ""
    tree = _parse(markup)
    for element in tree.iter():
        is_block = element.tag in _BLOCKS
        element.text = "\n" * is_block + (element.text or "").replace("\n", " ")
        gap = "\n" if is_block else " " if element.tag in ("td", "th") else ""
        element.tail = gap + (element.tail or "").replace("\n", " ")
    return "\n".join(filter(None, map(_collapse, tree.text_content().split("\n"))))


def _parse(markup: str) -> Any:
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    readable = re.sub("[\x00-\x08\x0b-\x1f\ufffe\uffff]", " ", markup)
    tree = html.document_fromstring(f"<html>{readable}".encode(), parser)  # lxml refuses a page with no element
    for element in tree.xpath(_NOT_TEXT):
        if element.tag not in ("html", "body"):
            element.drop_tree()
    return tree


def _title(tree: Any) -> str:
    """The page's h1, unless that is the site's name; the other titles tend to carry that name too."""
    declared = _first(tree, "//meta[@property='og:title']/@content") or _first(tree, "//title/text()")
    headings = [_collapse(heading.text_content()) for heading in tree.xpath("//article//h1") or tree.xpath("//h1")]
    return (
        max((heading for heading in headings if heading in declared), key=len, default="") or [declared, *headings][-1]
    )


def _first(tree: Any, path: str) -> str:
    return _collapse(next(iter(tree.xpath(path)), ""))


def _collapse(text: str) -> str:
    return re.sub(r"[ \t\n]+", " ", text).strip()
