"""Markdown: its prose, without marks, code or images. A heading that opens the file is its title."""

import re
from collections.abc import Iterator

from persum_tools.formats import text
from persum_tools.formats.stream import Entry, Stream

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
            parts = [
                "\n" if child.type.endswith("break") else child.content
                for child in token.children or ()
                if child.type in ("text", "code_inline", "softbreak", "hardbreak")
            ]
            number = f"{opener.info}. " if opener.info.isdigit() else ""
            blocks.append(number + "".join(parts))
    title = fields.pop("title", None)
    if len(blocks) > 1 and tokens[0].type == "heading_open" and title in (None, blocks[0]):
        title = blocks.pop(0)
    if record := text.to_record("\n\n".join(filter(None, blocks)), title):
        yield Entry(stream.name, record | fields)
