"""Markdown, with any HTML in it and the title, date and address of its front matter."""

import re
from collections.abc import Iterator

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
_DEEPEST = 200


def read(stream: Stream) -> Iterator[Entry]:
    source, fields = _MARKER.sub(r"\1 ", stream.text()), {}
    if front := _FRONT_MATTER.match(source):
        source, fields = source[front.end() :], dict(_FRONT_FIELD.findall(front[2]))
    if "[^" in source and _FOOTNOTE.search(source):
        source = _FOOTNOTE_MARK.sub("", _FOOTNOTE.sub(r"\n<div data-persum-footnote>\n\n\1\n\n</div>\n", source))
    # Persian writers wrap the file in <div dir="rtl">, and without a blank line what follows would not be Markdown.
    blocks = to_blocks(escape_stray(_to_html(_DIRECTION_WRAPPER.sub("\\g<0>\n", source))))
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
        _keep_finished_lines(token.children or [])
    return str(parser.renderer.render(tokens, parser.options, {}))


def _keep_finished_lines(children: list[Token]) -> None:
    """A soft break is a space, unless the line is plainly complete."""
    line = ""
    for child in children:
        if child.type.endswith("break"):
            if ends_in_mark(line) or is_furniture(line):
                child.type = "hardbreak"
            line = ""
        elif child.type in ("text", "code_inline"):
            line += child.content
