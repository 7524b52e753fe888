"""HTML and XHTML to a tree, and a tree's text to a line."""

import html
import re

from selectolax.lexbor import LexborHTMLParser

from persum_tools.core import limits
from persum_tools.core.errors import RecordError
from persum_tools.persian.characters import LETTERS, ZWNJ

TOO_DEEP = f"tags are nested more than {limits.MARKUP_DEPTH:,} deep; save it as plain text"

# How a document that is XML opens: with a declaration, or with a prefix on its root.
_XML_OPENING = re.compile(r"\s*<(?:\?xml|[\w-]+:html\b)")

# A prefix's declaration, with the prefix and the namespace that it stands for.
_NAMESPACE = re.compile(r"""xmlns:([\w.-]+)\s*=\s*["']([^"']*)""")

# The namespaces of XHTML, SVG, MathML and EPUB's own files, whose tags are known by their bare names.
_BARE_NAMESPACE = re.compile(r"1999/xhtml|2000/svg|MathML|2007/opf|2005/ncx|xmlenc|xmlns:container")

# The prefixes that EPUB's files use for those namespaces, often without declaring them.
_USUAL_PREFIXES = ("opf", "ncx", "enc")

# The namespace of the attribute that is usually written epub:type.
_EPUB_NAMESPACE = "http://www.idpf.org/2007/ops"

# An element that closes itself, with its name and its attributes.
_EMPTY_ELEMENT = re.compile(r"<(?!br\b)([\w:-]++)([^<>]*)/>")

# A script or a style sheet, which stays as it is, or else a CDATA section, with its text.
_CODE_OR_CDATA = re.compile(r"(?is)<(script|style)\b.*?(?:</\1|\Z)|<!\[CDATA\[(.*?)(?:\]\]>|\Z)")

# A `<` that opens no tag, as in a<b.
_STRAY = re.compile(r"<(?![!?]|/?[A-Za-z][\w:-]*+(?:\s*+/?>|\s++[A-Za-z][\w:-]*+\s*+(?:[=>]|[A-Za-z][^<>]*+>)))")

_SPACE = re.compile(r"[\x00-\x20\xa0\ufffe\uffff]+")

# An optional hyphen after a Persian letter, which people type in Word for the half-space.
_SOFT_HYPHEN = re.compile(f"\xad(?<=[{LETTERS}]\xad)")


def parse(markup: str, *, is_xml: bool = False) -> LexborHTMLParser:
    """Parse HTML, or XML as if it were HTML. Markup that opens as XML does is taken for XML in any case."""
    if is_xml or _XML_OPENING.match(markup):
        markup = _as_html(markup)
    if "<![CDATA[" in markup:  # an HTML parser would take it for a comment
        markup = _CODE_OR_CDATA.sub(lambda found: found[0] if found[1] else html.escape(found[2]), markup)
    if markup.count("<div") - markup.count("</div") > 5 * limits.MARKUP_DEPTH:  # parsing takes the square of the depth
        raise RecordError(TOO_DEEP)
    return LexborHTMLParser(markup)


def escape_stray(markup: str) -> str:
    """Give the markup with each `<` that opens no tag, as in a<b, made harmless."""
    return _STRAY.sub("&lt;", markup)


def collapse(text: str) -> str:
    """Give the text as one line with single spaces, and with a half-space for each optional hyphen in Persian."""
    return _SOFT_HYPHEN.sub(ZWNJ, _SPACE.sub(" ", text)).strip()


def _as_html(xml: str) -> str:
    """Rewrite what HTML reads otherwise than XML: `<h:p>` is no paragraph, and `<title/>` swallows all that follows."""
    prefixes = set(_USUAL_PREFIXES)
    for prefix, namespace in set(_NAMESPACE.findall(xml)):
        if _BARE_NAMESPACE.search(namespace):
            prefixes.add(prefix)
        elif namespace == _EPUB_NAMESPACE:
            xml = xml.replace(f" {prefix}:type=", " epub:type=")
    xml = re.sub(rf"(</?)(?:{'|'.join(map(re.escape, sorted(prefixes)))}):", r"\1", xml)
    return _EMPTY_ELEMENT.sub(r"<\1\2></\1>", xml)
