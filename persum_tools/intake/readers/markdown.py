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

# YAML or TOML between two fences. Every line must look like a field, since prose also stands between rules.
_FRONT_MATTER = re.compile(
    r"(?P<fence>---|\+\+\+) *\n(?=\s*[A-Za-z_][\w-]* *[:=])"
    r"(?P<fields>(?:(?:[A-Za-z_][\w -]*[:=]|[\w-]+:|[ \t#\[-]).*\n|\n){1,200}?)(?:(?P=fence)|\.\.\.) *\n"
)

# A field of the front matter that a record takes, with its name and its value.
_FRONT_FIELD = re.compile(r"^(title|date|url) *[:=] *[\"']?(.+?)[\"']? *$", re.MULTILINE)

# A footnote, as in "[^1]: text", with its text.
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]{1,40}\]: *(.*)", re.MULTILINE)

_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]{1,40}\]")

# A line that is only a tag such as <div dir="rtl">, in which Persian writers wrap a file.
_DIRECTION_WRAPPER = re.compile(r"^ {0,3}</?(?:div|center|section)\b[^<>]*> *$", re.MULTILINE)

# A heading's or an item's mark, with the direction marks or the no-break space that would hide it.
_MARKER = re.compile(f"^[{INVISIBLES}]*+( *+(?:#++|[-*+>]|\\d{{1,3}}\\.))[{INVISIBLES}]*+[ \xa0]", re.MULTILINE)

# The start of a list item that Markdown does not know, as with Persian digits.
_ITEM = re.compile(r"(?:•|\d{1,3} ?[-.)]) ")

# HTML that only sets a direction, within which writers go on in Markdown.
_RIGHT_TO_LEFT = re.compile(r"\s*<(?:p|div)\b[^<>]*\b(?:dir|align)=")

# Text struck out between tildes. Markdown's own rule misses it beside punctuation, as in ~~12%~~3%.
_STRUCK = re.compile(r"~~(?=[^\s~])[^~]+(?<=\S)~~")

_START_TAG = re.compile(r"<([a-z][\w-]*+)(?![^<>]*/>)", re.IGNORECASE)

# Tags that need no end, or that people leave without one.
_LEFT_OPEN = frozenset(
    "a article body br center col dd details div dt embed font hr html img input li link meta ol p section source"
    " span track table tbody td th thead tr ul wbr".split()
)

# How deep lists and quotations may nest, in the parser's levels.
_DEEPEST = 200


def read(stream: Stream) -> Iterator[Entry]:
    """Give the file as one record, if it has any text."""
    source = _MARKER.sub(r"\1 ", stream.text())
    fields = {}
    if front_matter := _FRONT_MATTER.match(source):
        source = source[front_matter.end() :]
        fields = dict(_FRONT_FIELD.findall(front_matter["fields"]))
    if "[^" in source and _FOOTNOTE.search(source):
        source = _FOOTNOTE.sub(r"\n<div data-persum-footnote>\n\n\1\n\n</div>\n", source)
        source = _FOOTNOTE_MARK.sub("", source)
    # Without a blank line after it, what follows a wrapper would not be Markdown.
    markup = _to_html(_DIRECTION_WRAPPER.sub("\\g<0>\n", source))
    blocks = to_blocks(escape_stray(_escape_unclosed(markup)))
    if not any(block.is_text for block in blocks):
        return
    title = fields.pop("title", None)
    if not title and blocks[0].kind == "paragraph" and take_title(source)[0]:  # as in plain text
        blocks[0] = blocks[0]._replace(kind="heading")
    yield Entry(stream.origin, with_title(blocks, title) | fields)


def _to_html(source: str) -> str:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    tokens = parser.parse(source)
    for token in tokens:
        if token.level >= _DEEPEST - 1:  # the parser would drop the rest without a word
            raise RecordError("lists or quotations are nested too deep; flatten them, or read it with --from text")
        if token.type == "html_block" and _RIGHT_TO_LEFT.match(token.content):
            token.content = parser.renderInline(token.content)
        for child in token.children or []:
            if child.type == "text":
                child.content = _STRUCK.sub("", child.content)
        _keep_finished_lines(token.children or [])
    return str(parser.renderer.render(tokens, parser.options, {}))


def _escape_unclosed(markup: str) -> str:
    """Make a word of each tag that nothing closes, as in List<String>. As markup, <title> would swallow the rest."""
    real_tags = _LEFT_OPEN.union(re.findall(r"</([\w-]+)", markup.lower()))
    return _START_TAG.sub(lambda tag: tag[0] if tag[1].lower() in real_tags else f"&lt;{tag[1]}", markup)


def _keep_finished_lines(children: list[Token]) -> None:
    """Turn a paragraph's soft breaks into hard ones where the line is plainly complete, or the next is a list item."""
    line = ""
    for child, following in pairwise(children):
        if child.type.endswith("break"):
            if ends_in_mark(line) or is_furniture(line) or _ITEM.match(following.content):
                child.type = "hardbreak"
            line = ""
        elif child.type in ("text", "code_inline"):
            line += child.content
