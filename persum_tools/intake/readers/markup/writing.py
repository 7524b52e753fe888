"""A pruned tree to blocks. Text is gathered piece by piece, and each block element or `<br>` ends a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from selectolax.lexbor import LexborNode

from persum_tools.core import limits
from persum_tools.core.errors import RecordError
from persum_tools.intake.blocks import BULLET, Block, Kind
from persum_tools.intake.readers.markup.parsing import TOO_DEEP, collapse
from persum_tools.intake.readers.markup.pruning import CAPTION, SUPERSCRIPT
from persum_tools.persian.characters import LETTERS, ZWNJ
from persum_tools.persian.lines import ends_in_mark

# A heading with more characters than this is a paragraph that someone wanted in large type.
_LONGEST_HEADING = 250

# The same, for a heading that ends in a full stop.
_LONGEST_STOPPED_HEADING = 100

# A table's cell with this many characters holds prose, not data.
_LONGEST_CELL = 100

# The level of each heading's tag.
_HEADINGS = {f"h{level}": level for level in range(1, 7)}

# The tags that start a new line.
_BLOCK_TAGS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form"
    " header hr legend li main ol p pre section summary table td th tr ul".split()
).union(_HEADINGS)

# What is typed between the two parts of a fraction or a power in MathML.
_BETWEEN_OPERANDS = {"mfrac": "/", "msup": "^"}

# What a line may hold and still be empty.
_BLANKS = f"{ZWNJ}\u200e\u200f\ufeff "

# The number in a class or id such as "part2", which sets the parts of one article apart.
_PART_NUMBER = re.compile(r"(?:(?<=part)|(?<=page)|(?<=body)|(?<=text)|(?<=content))[-_]?\d+", re.IGNORECASE)

# A superscript that could be a power or a note's mark.
_RAISED_NUMBER = re.compile(r"[-−+]?\d[\d.,،/٫]*|[a-z]")

# The end of what a power may follow.
_TAKES_POWER = re.compile(r"(?:[\dA-Za-z)]|متر)$")

# The epub:type or the ARIA role of a note, or of a list of notes.
_NOTE_TYPE = re.compile(r"(?:foot|end|rear)note")

_PERSIAN_WORD = re.compile(f"[{LETTERS}]+")


def write_blocks(body: LexborNode) -> list[Block]:
    """Give the blocks within an element, in order."""
    writer = _Writer()
    for node, is_opening in _walk(body):
        if node.is_text_node:
            writer.write(node.text_content or "")
        elif is_opening:
            writer.open(node)
        else:
            writer.close(node)
    return writer.blocks


def _walk(root: LexborNode) -> Iterator[tuple[LexborNode, bool]]:
    """Give each text once, and each element twice: with True as it opens, and with False as it closes.

    Unclosed tags nest too deep for recursion.
    """
    yield root, True
    open_elements = [(root, root.iter(include_text=True))]
    while open_elements:
        parent, children = open_elements[-1]
        node = next(children, None)
        if node is None:
            open_elements.pop()
            yield parent, False
        elif node.is_text_node:
            yield node, True
        elif node.is_element_node:
            if len(open_elements) > limits.MARKUP_DEPTH:
                raise RecordError(TOO_DEEP)
            yield node, True
            open_elements.append((node, node.iter(include_text=True)))


@dataclass(frozen=True)
class _Context:
    """What the open elements make of the text within them. Most fields become those of its block."""

    kind: Kind = "paragraph"
    level: int = 0
    is_bold: bool = False
    is_link: bool = False
    # Line breaks in the source count, as they do in `<pre>`.
    keeps_lines: bool = False
    path: int = 0
    parent: int = 0
    # The numbers of the items to come, within a numbered list.
    numbers: Iterator[int] | None = None


class _Writer:
    """Takes a tree's texts and tags in order, and collects `blocks`."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        # One context for each open element.
        self._contexts = [_Context()]
        # The unfinished line.
        self._pieces: list[tuple[str, _Context]] = []
        # The bullet or number that the next line opens with.
        self._marker = ""
        # For each open row of a table, the place of its first block.
        self._row_starts: list[int] = []

    def write(self, text: str) -> None:
        """Add text to the unfinished line."""
        context = self._contexts[-1]
        for number, line in enumerate(text.split("\n") if context.keeps_lines else [text]):
            if number:
                self._end_line()
            if line:
                self._pieces.append((line, context))

    def open(self, node: LexborNode) -> None:
        """Take an element's start tag."""
        tag, context = node.tag or "", self._contexts[-1]
        if _is_block(node):
            self._end_line()
            if tag == "li":
                self._marker = BULLET if context.numbers is None else f"{next(context.numbers)}. "
            elif tag == "tr":
                self._row_starts.append(len(self.blocks))
            context = _within_block(node, context)
        elif tag == "br" and context.kind == "heading":
            self.write(" ")
        elif tag == "br":
            self._end_line()
        elif tag == "sup" or SUPERSCRIPT in node.attrs:
            self._open_superscript(node)
        elif tag == "sub" and node.text().strip().isdecimal() and self._line_end().isdecimal():
            self.write("_")  # as in 101_2, which is not 1012
        elif tag in ("b", "strong"):
            context = replace(context, is_bold=True)
        elif tag == "a" and "href" in node.attrs:
            context = replace(context, is_link=True)
        elif tag == "msqrt":
            self.write("√")
        self._contexts.append(context)

    def close(self, node: LexborNode) -> None:
        """Take an element's end tag."""
        tag = node.tag or ""
        if _is_block(node):
            self._end_line()
            if tag == "li":
                self._marker = ""
            elif tag == "tr":
                is_filled = [bool(cell.text().strip()) for cell in node.iter() if cell.tag in ("td", "th")]
                self._join_cells(self._row_starts.pop(), is_filled)
        elif tag.startswith("m") and node.parent and node.parent.tag in _BETWEEN_OPERANDS:
            is_first_operand = next(node.parent.iter()).mem_id == node.mem_id
            if is_first_operand:
                self.write(_BETWEEN_OPERANDS[node.parent.tag])
        self._contexts.pop()

    def _line_end(self, length: int = 1) -> str:
        """Give the last characters of the unfinished line's last piece."""
        return self._pieces[-1][0][-length:] if self._pieces else ""

    def _open_superscript(self, node: LexborNode) -> None:
        """Write a raised number as a power, 10^4, or as a note's mark, [4], so that it joins no number before it."""
        raised = node.text().strip()
        if not _RAISED_NUMBER.fullmatch(raised) or self._line_end() == "^":  # one superscript may stand within another
            return
        if _TAKES_POWER.search(self._line_end(3)):
            self.write("^")
        else:
            node.inner_html = f"[{raised}]"

    def _end_line(self) -> None:
        """Make a block of the unfinished line, unless it is empty."""
        pieces, self._pieces = self._pieces, []
        line = collapse("".join(text for text, _ in pieces)) if pieces else ""
        if not line.strip(_BLANKS):
            return
        is_bold = all(context.is_bold for text, context in pieces if any(map(str.isalnum, text)))
        is_link = 2 * sum(len(text.strip()) for text, context in pieces if context.is_link) > len(line)
        context = self._contexts[-1]
        kind = context.kind
        if kind == "paragraph" and self._marker:
            kind, line = "item", self._marker + line
        elif kind == "heading" and len(line) > (_LONGEST_STOPPED_HEADING if line.endswith(".") else _LONGEST_HEADING):
            kind = "paragraph"
        self.blocks.append(Block(kind, line, context.level, is_bold, is_link, context.path, context.parent))
        self._marker = ""

    def _join_cells(self, start: int, is_filled: list[bool]) -> None:
        """Join the blocks from `start` on into one row, if they are data. `is_filled` tells which cells have text.

        Tables also lay out pages and hold prose, and those keep their blocks.
        """
        width = len(is_filled)
        cells = self.blocks[start : start + width + 1]
        if not 1 < len(cells) <= width or not all(map(_is_datum, cells)):
            return
        texts = [cell.text for cell in cells]
        if sum(is_filled) == len(cells):  # an empty cell keeps its bar, so that the others keep their columns
            texts = [texts.pop(0) if has_text else "" for has_text in is_filled]
        line = " ".join(" | ".join(texts).rstrip(" |").split())
        self.blocks[start:] = [Block("row", line, is_link=any(cell.is_link for cell in cells), path=cells[0].path)]


def _is_block(node: LexborNode) -> bool:
    return node.tag in _BLOCK_TAGS or CAPTION in node.attrs


def _is_datum(cell: Block) -> bool:
    return cell.kind == "paragraph" and len(cell.text) < _LONGEST_CELL and not ends_in_mark(cell.text)


def _within_block(node: LexborNode, outer: _Context) -> _Context:
    """Give the context within a block element that stands in the context `outer`."""
    tag, attributes = node.tag or "", node.attributes
    names = "" if tag == "p" else _PART_NUMBER.sub("", f"{attributes.get('class')} {attributes.get('id')}")
    inner = replace(outer, path=hash((outer.path, tag, names)), parent=outer.path)
    purpose = f"{attributes.get('epub:type')} {attributes.get('role')}"
    if _NOTE_TYPE.search(purpose) or "data-persum-footnote" in attributes:
        return replace(inner, kind="footnote")
    if tag in ("caption", "figcaption") or CAPTION in attributes:
        return replace(inner, kind="caption")
    if tag == "pre":
        return replace(inner, kind="code" if _is_code(node) else outer.kind, keeps_lines=True)
    if tag in _HEADINGS and outer.kind == "paragraph":
        return replace(inner, kind="heading", level=0 if "data-persum-title" in attributes else _HEADINGS[tag])
    if tag == "ol":
        start = attributes.get("start") or ""
        return replace(inner, numbers=count(int(start[:9]) if start.isdecimal() else 1))
    if tag == "ul":
        return replace(inner, numbers=None)
    if tag == "p" and outer.kind == "heading":  # a heading that was never closed
        return replace(inner, kind="paragraph", level=0)
    return inner


def _is_code(node: LexborNode) -> bool:
    """Tell whether a `<pre>` is less than half Persian. Prose gets there too, as an indented paragraph of Markdown."""
    text = node.text()
    return 2 * sum(map(len, _PERSIAN_WORD.findall(text))) < len("".join(text.split()))
