"""Markdown, with any HTML in it and the title, date and address of its front matter."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from persum_tools.core.errors import RecordError
from persum_tools.intake.blocks import with_title
from persum_tools.intake.readers.markup import escape_stray, to_blocks
from persum_tools.intake.stream import Entry, Stream
from persum_tools.persian.characters import INVISIBLES
from persum_tools.persian.furniture import is_furniture
from persum_tools.persian.lines import ends_in_mark, take_title

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+) *\n(?=\s*[A-Za-z_][\w-]* *[:=])"
    r"((?:(?:[A-Za-z_][\w -]*[:=]|[\w-]+:|[ \t#\[-]).*\n|\n){1,200}?)(?:\1|\.\.\.) *\n"
)
_FRONT_FIELD = re.compile(r"^(title|date|url) *[:=] *[\"']?(.+?)[\"']? *$", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]{1,40}\]: *(.*)", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]{1,40}\]")
_DIRECTION_WRAPPER = re.compile(r"^ {0,3}</?(?:div|center|section)\b[^<>]*> *$", re.MULTILINE)
_MARKER = re.compile(f"^[{INVISIBLES}]*+( *+(?:#++|[-*+>]|\\d{{1,3}}\\.))[{INVISIBLES}]*+[ \xa0]", re.MULTILINE)
"""A heading's or an item's mark, which a direction mark or a no-break space would hide."""
_ITEM = re.compile(r"(?:•|\d{1,3} ?[-.)]) ")
_RIGHT_TO_LEFT = re.compile(r"\s*<(?:p|div)\b[^<>]*\b(?:dir|align)=")
_START_TAG = re.compile(r"<([a-z][\w-]*+)(?![^<>]*/>)", re.IGNORECASE)
_LEFT_OPEN = frozenset(
    "a article body br center col dd details div dt embed font hr html img input li link meta ol p section source"
    " span track table tbody td th thead tr ul wbr".split()
)
"""Tags that need no end, or that people leave without one."""
_DEEPEST = 200


def read(stream: Stream) -> Iterator[Entry]:
    source, fields = _MARKER.sub(r"\1 ", stream.text()), {}
    if front := _FRONT_MATTER.match(source):
        source, fields = source[front.end() :], dict(_FRONT_FIELD.findall(front[2]))
    if "[^" in source and _FOOTNOTE.search(source):
        source = _FOOTNOTE_MARK.sub("", _FOOTNOTE.sub(r"\n<div data-persum-footnote>\n\n\1\n\n</div>\n", source))
    # Persian writers wrap the file in <div dir="rtl">, and without a blank line what follows would not be Markdown.
    blocks = to_blocks(escape_stray(_escape_unclosed(_to_html(_DIRECTION_WRAPPER.sub("\\g<0>\n", source)))))
    title = fields.pop("title", None)
    if not title and blocks and blocks[0].kind == "paragraph" and take_title(source)[0]:  # as in plain text
        blocks[0] = blocks[0]._replace(kind="heading")
    if record := with_title(blocks, title):
        yield Entry(stream.origin, record | fields)


def _to_html(source: str) -> str:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    tokens = parser.parse(source)
    for token in tokens:
        if token.level >= _DEEPEST - 1:  # the parser would drop the rest without a word
            raise RecordError("lists or quotations are nested too deep; flatten them, or read it with --from text")
        if token.type == "html_block" and _RIGHT_TO_LEFT.match(token.content):  # writers go on in Markdown there
            token.content = parser.renderInline(token.content)
        _keep_finished_lines(token.children or [])
    return str(parser.renderer.render(tokens, parser.options, {}))


def _escape_unclosed(markup: str) -> str:
    """A tag that nothing closes is a word, as in List<String>. As markup, <title> would swallow all that follows."""
    tags = _LEFT_OPEN.union(re.findall(r"</([\w-]+)", markup.lower()))
    return _START_TAG.sub(lambda tag: tag[0] if tag[1].lower() in tags else f"&lt;{tag[1]}", markup)


def _keep_finished_lines(children: list[Token]) -> None:
    """A soft break is a space, unless the line is plainly complete, or the next is an item with Persian digits."""
    line = ""
    for child, following in pairwise(children):
        if child.type.endswith("break"):
            if ends_in_mark(line) or is_furniture(line) or _ITEM.match(following.content):
                child.type = "hardbreak"
            line = ""
        elif child.type in ("text", "code_inline"):
            line += child.content
