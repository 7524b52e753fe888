"""HTML to lines of text, without menus and captions. Pages and feeds both carry it."""

import re
from typing import Any

_NOT_TEXT = (
    "//script | //noscript | //style | //template | //nav | //figcaption | //caption | //button | //*[@hidden]"
    " | //figure[not(.//table or .//blockquote)]"
    " | //*[self::aside or contains(@class, 'caption') or contains(translate(@style, ' ', ''), 'display:none')]"
    "[string-length(normalize-space()) < 400 and not(.//p[2] or .//br[2] or .//h1)]"
)
_NOT_XML = re.compile(
    r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|&#0*(?:[1-8]|1[1-9]|2[0-9]|3[01]|6553[45])(?![0-9]);?"
    r"|&#x0*(?:[1-8b-f]|1[0-9a-f]|fff[ef])(?![0-9a-f]);?",
    re.IGNORECASE,
)
"""Characters that lxml reads, written out or by number, and then refuses to handle."""
_BLOCKS = "p div li tr br h1 h2 h3 h4 h5 h6 blockquote pre section article dd dt".split()


def to_text(markup: str) -> str:
    return "\n".join(to_lines(parse(markup)))


def to_lines(tree: Any) -> list[str]:
    """The text, one line per block. This changes the tree."""
    for element in tree.iter():
        is_block = element.tag in _BLOCKS
        element.text = "\n" * is_block + (element.text or "").replace("\n", " ")
        gap = "\n" if is_block else " " if element.tag in ("td", "th") else ""
        element.tail = gap + (element.tail or "").replace("\n", " ")
    return list(filter(None, map(collapse, tree.text_content().split("\n"))))


def parse(markup: str) -> Any:
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    readable = _NOT_XML.sub(" ", markup)
    tree = html.document_fromstring(f"<html>{readable}".encode(), parser)  # lxml refuses a page with no element
    for element in tree.xpath(_NOT_TEXT):
        if element.tag not in ("html", "body"):
            element.drop_tree()
    return tree


def collapse(text: str) -> str:
    return re.sub(r"[ \t\n]+", " ", text).strip()
