"""Markdown: its prose, without marks, code or images. A heading that opens the file is its title."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from persum_tools.intake.readers import text
from persum_tools.intake.stream import Entry, Stream
from persum_tools.persian.furniture import is_furniture
from persum_tools.persian.lines import ends_in_mark

_FRONT_MATTER = re.compile(r"---\n((?:.*\n){1,100}?)---\n")
_FRONT_FIELD = re.compile(r"^(title|date|url): *[\"']?(.*?)[\"']? *$", re.MULTILINE)


def read(stream: Stream) -> Iterator[Entry]:
    from markdown_it import MarkdownIt

    source, fields = stream.text(), {}
    if front := _FRONT_MATTER.match(source):
        source, fields = source[front.end() :], dict(_FRONT_FIELD.findall(front[1]))
    tokens = MarkdownIt("commonmark").enable("table").parse(source)
    blocks = []
    for opener, token in zip(tokens, tokens[1:], strict=False):  # noqa: RUF007
        if token.type == "inline":
            number = f"{opener.info}. " if opener.info.isdigit() else ""
            blocks.append(number + _prose(token.children or ()))
    title = fields.pop("title", None)
    if len(blocks) > 1 and tokens[0].type == "heading_open" and title in (None, blocks[0]):
        title = blocks.pop(0)
    if record := text.to_record("\n\n".join(filter(None, blocks)), title):
        yield Entry(stream.origin, record | fields)


def _prose(children: Iterable[Any]) -> str:
    """A soft break is a space, unless the line is plainly complete."""
    lines = [""]
    for child in children:
        if child.type in ("text", "code_inline"):
            lines[-1] += child.content
        elif child.type == "softbreak" and not (ends_in_mark(lines[-1]) or is_furniture(lines[-1])):
            lines[-1] += " "
        elif child.type.endswith("break"):
            lines.append("")
    return "\n".join(lines)
