"""HTML to blocks: the one road that pages, feeds, Word, Markdown, EPUB and markup in a field all take."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from itertools import count

from selectolax.lexbor import LexborHTMLParser, LexborNode

from persum_tools.core import limits
from persum_tools.core.errors import RecordError
from persum_tools.intake.blocks import BULLET, Block, Kind
from persum_tools.persian.characters import LETTERS, ZWNJ
from persum_tools.persian.lines import ends_in_mark

_NEVER_TEXT = (
    "script, noscript, style, template, nav, button, select, textarea, svg, img, iframe, video, audio, object, rt, rp,"
    " annotation, annotation-xml, [hidden], title, sup > a[href*='#'], a[href*='#'] > sup,"
    " a[epub\\:type~=noteref], [epub\\:type~=pagebreak]"
)
_SET_ASIDE = "aside:not([epub\\:type]), [style*='display:none' i], [style*='display: none' i]"
_CAPTIONS = "figure, [class*=caption i]"
_LONGEST_ASIDE, _LONGEST_HEADING, _LONGEST_STOPPED = 400, 250, 100
_TOO_DEEP = f"tags are nested more than {limits.MARKUP_DEPTH:,} deep; save it as plain text"
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form"
    " header hr legend li main ol p pre section summary table td th tr ul".split()
).union(_HEADINGS)
_BETWEEN_OPERANDS = {"mfrac": "/", "msup": "^"}
_STRAY = re.compile(r"<(?![!?]|/?[A-Za-z][\w:-]*+(?:\s*+/?>|\s++[A-Za-z][\w:-]*+\s*+(?:[=>]|[A-Za-z][^<>]*+>)))")
_PART_NUMBER = re.compile(r"(?:(?<=part)|(?<=page)|(?<=body)|(?<=text)|(?<=content))[-_]?\d+", re.IGNORECASE)
_SPACE = re.compile(r"[\x00-\x20\ufffe\uffff]+")
_SOFT_HYPHEN = re.compile(f"\xad(?<=[{LETTERS}]\xad)")
_PERSIAN_WORD = re.compile(f"[{LETTERS}]+")
_RAISED = re.compile(r"vertical-align: *super|(?<![\w-])top: *-0?\.\d+em")
_CLASS_RULE = re.compile(r"\s*(?:span)?\.([\w-]+)\s*\{")
_TAKES_POWER = re.compile(r"(?:[\dA-Za-z)]|متر)$")


def to_blocks(markup: str, raised: Set[str] = frozenset()) -> list[Block]:
    return blocks_of(parse(markup), raised)


def parse(markup: str) -> LexborHTMLParser:
    if markup.count("<div") - markup.count("</div") > 5 * limits.MARKUP_DEPTH:  # parsing takes the square of the depth
        raise RecordError(_TOO_DEEP)
    return LexborHTMLParser(markup)


def raised_classes(style_sheet: str) -> set[str]:
    """The classes that make a superscript, since word processors export one as a span."""
    return {rule[1] for own in style_sheet.split("}") if (rule := _CLASS_RULE.match(own)) and _RAISED.search(own)}


def blocks_of(tree: LexborHTMLParser, raised: Set[str] = frozenset()) -> list[Block]:
    """The body's blocks. This takes from the tree whatever a reader does not see as text, and its asides."""
    if tree.body is None:
        return []

    writer = _Writer(raised | raised_classes("".join(node.text() for node in tree.css("style"))))
    _remove(tree.css(_NEVER_TEXT))
    _remove([node for node in tree.css(_SET_ASIDE) if _is_slight(node)])
    for node in tree.css(_CAPTIONS):
        if _is_slight(node):
            node.attrs["data-persum-caption"] = ""
    for node, is_opening in _walk(tree.body):
        if node.is_text_node:
            writer.write(node.text_content or "")
        elif is_opening:
            writer.open(node)
        else:
            writer.close(node)
    return writer.blocks


def escape_stray(markup: str) -> str:
    """The markup with each `<` that opens no tag, as in a<b, made harmless."""
    return _STRAY.sub("&lt;", markup)


def collapse(text: str) -> str:
    """One line, with single spaces. Word's optional hyphen is typed for the half-space."""
    return _SOFT_HYPHEN.sub(ZWNJ, _SPACE.sub(" ", text.replace("\xa0", " "))).strip()


def _remove(nodes: list[LexborNode]) -> None:
    for node in reversed(nodes):
        if node.tag not in ("html", "body"):
            node.decompose(recursive=False)


def _is_slight(node: LexborNode) -> bool:
    """Sites also put whole articles in an aside, or hide them until a script has run."""
    if len(collapse(node.text())) >= _LONGEST_ASIDE or node.css_first("h1, table, blockquote"):
        return False
    return len(node.css("p")) < 2 and len(node.css("br")) < 2


def _walk(root: LexborNode) -> Iterator[tuple[LexborNode, bool]]:
    """Each text once, and each element as it opens and as it closes. Unclosed tags nest too deep for recursion."""
    yield root, True
    stack = [(root, root.iter(include_text=True))]
    while stack:
        if (node := next(stack[-1][1], None)) is None:
            yield stack.pop()[0], False
        elif node.is_text_node:
            yield node, True
        elif node.is_element_node:
            if len(stack) > limits.MARKUP_DEPTH:
                raise RecordError(_TOO_DEEP)
            yield node, True
            stack.append((node, node.iter(include_text=True)))


@dataclass(frozen=True)
class _Context:
    """What the open elements make of the text within them."""

    kind: Kind = "paragraph"
    level: int = 0
    is_bold: bool = False
    is_link: bool = False
    keeps_lines: bool = False
    path: int = 0
    parent: int = 0
    numbers: Iterator[int] | None = None


class _Writer:
    def __init__(self, raised: Set[str]) -> None:
        self.blocks: list[Block] = []
        self._raised = raised
        self._contexts = [_Context()]
        self._pieces: list[tuple[str, _Context]] = []
        self._marker = ""
        self._rows: list[int] = []

    def write(self, text: str) -> None:
        context = self._contexts[-1]
        first, *others = text.split("\n") if context.keeps_lines else [text]
        self._pieces.append((first, context))
        for line in others:
            self._end_line()
            self._pieces.append((line, context))

    def open(self, node: LexborNode) -> None:
        tag, context = node.tag or "", self._contexts[-1]
        if _is_block(node):
            self._end_line()
            if tag == "li":
                self._marker = BULLET if context.numbers is None else f"{next(context.numbers)}. "
            elif tag == "tr":
                self._rows.append(len(self.blocks))
            context = _within_block(node, context)
        elif tag == "br" and context.kind == "heading":
            self.write(" ")
        elif tag == "br":
            self._end_line()
        elif tag in ("b", "strong"):
            context = replace(context, is_bold=True)
        elif tag == "a" and "href" in node.attrs:
            context = replace(context, is_link=True)
        elif tag == "sup" or (tag == "span" and self._is_raised(node)):
            self._open_superscript(node)
        elif tag == "msqrt":
            self.write("√")
        self._contexts.append(context)

    def close(self, node: LexborNode) -> None:
        tag = node.tag or ""
        if _is_block(node):
            self._end_line()
            if tag == "li":
                self._marker = ""
            elif tag == "tr":
                is_filled = [bool(cell.text().strip()) for cell in node.iter() if cell.tag in ("td", "th")]
                self._join_cells(self._rows.pop(), is_filled)
        elif tag.startswith("m") and node.parent and node.parent.tag in _BETWEEN_OPERANDS:
            self.write(_BETWEEN_OPERANDS[node.parent.tag] if next(node.parent.iter()).mem_id == node.mem_id else "")
        self._contexts.pop()

    def _is_raised(self, node: LexborNode) -> bool:
        style, classes = node.attrs.get("style") or "", node.attrs.get("class") or ""
        is_styled = _RAISED.search(style) or not self._raised.isdisjoint(classes.split())
        return bool(is_styled) and not node.css_first("sup")

    def _open_superscript(self, node: LexborNode) -> None:
        """A raised number is a power or a note's mark, and must not join the number before it."""
        if re.fullmatch(r"[-−+]?\d[\d.,،/٫]*|[a-z]", raised := node.text().strip()):
            if self._pieces and _TAKES_POWER.search(self._pieces[-1][0][-3:]):
                self.write("^")
            else:
                node.inner_html = f"[{raised}]"

    def _end_line(self) -> None:
        filled = [(text, context) for text, context in self._pieces if text.strip()]
        if filled and (line := collapse("".join(text for text, _ in self._pieces))).strip(f"{ZWNJ}\u200e\u200f\ufeff "):
            context = self._contexts[-1]
            is_bold = all(own.is_bold or not any(map(str.isalnum, text)) for text, own in filled)
            is_link = 2 * sum(len(text.strip()) for text, own in filled if own.is_link) > len(line)
            kind = "item" if self._marker and context.kind == "paragraph" else context.kind
            if kind == "heading" and len(line) > (_LONGEST_STOPPED if line.endswith(".") else _LONGEST_HEADING):
                kind = "paragraph"  # one that someone wanted in large type
            line = self._marker + line if kind == "item" else line
            self.blocks.append(Block(kind, line, context.level, is_bold, is_link, context.path, context.parent))
            self._marker = ""
        self._pieces.clear()

    def _join_cells(self, start: int, is_filled: list[bool]) -> None:
        """A row of data is one line. Tables also lay out pages and hold prose, and those keep their blocks."""
        width = len(is_filled)
        cells = self.blocks[start : start + width + 1]
        is_data = all(
            cell.kind == "paragraph" and len(cell.text) < 100 and not ends_in_mark(cell.text) for cell in cells
        )
        if is_data and 1 < len(cells) <= width:
            is_link = any(cell.is_link for cell in cells)
            texts = [cell.text for cell in cells]
            if sum(is_filled) == len(cells):  # an empty cell keeps its bar, so that the others keep their columns
                texts = [texts.pop(0) if has_text else "" for has_text in is_filled]
            line = " ".join(" | ".join(texts).rstrip(" |").split())
            self.blocks[start:] = [Block("row", line, 0, False, is_link, cells[0].path)]


def _is_block(node: LexborNode) -> bool:
    return node.tag in _BLOCKS or "data-persum-caption" in node.attrs


def _within_block(node: LexborNode, outer: _Context) -> _Context:
    tag, attributes = node.tag or "", node.attributes
    names = "" if tag == "p" else _PART_NUMBER.sub("", f"{attributes.get('class')} {attributes.get('id')}")
    inner = replace(outer, path=hash((outer.path, tag, names)), parent=outer.path)
    if re.search(r"(?:foot|end|rear)note", attributes.get("epub:type") or "") or "data-persum-footnote" in attributes:
        return replace(inner, kind="footnote")
    if tag in ("caption", "figcaption") or "data-persum-caption" in attributes:
        return replace(inner, kind="caption")
    if tag == "pre":
        return replace(inner, kind="code" if _is_code(node) else outer.kind, keeps_lines=True)
    if tag in _HEADINGS and outer.kind == "paragraph":
        return replace(inner, kind="heading", level=0 if "data-persum-title" in attributes else _HEADINGS[tag])
    if tag in ("ol", "ul"):
        start = attributes.get("start") or ""
        return replace(inner, numbers=count(int(start[:9]) if start.isdecimal() else 1) if tag == "ol" else None)
    return replace(inner, kind="paragraph", level=0) if outer.kind == "heading" and tag == "p" else inner


def _is_code(node: LexborNode) -> bool:
    """Persian prose gets into `pre` too, as an indented paragraph of Markdown does."""
    text = node.text()
    return 2 * sum(map(len, _PERSIAN_WORD.findall(text))) < len("".join(text.split()))
