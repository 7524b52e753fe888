"""Which of a page's blocks trafilatura takes for its main text.

trafilatura finds the body well, but its own text drops words. So each of its lines is looked up on the page, by its
letters alone, and the page's own blocks are used.
"""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

import trafilatura
from lxml import html
from selectolax.lexbor import LexborHTMLParser, LexborNode

from persum_tools.intake.blocks import Block
from persum_tools.intake.readers.markup import to_blocks
from persum_tools.intake.readers.markup.pruning import CAPTION
from persum_tools.persian.lines import ends_in_mark

# The characters that lxml refuses.
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")

# So many letters are enough to tell one line from the others.
_TELLING_LETTERS = 30

# A paragraph with this many words, and a final mark, is prose.
_PROSE_WORDS = 12

# A class or id that names what stands around an article, even where that is prose.
_NOT_ARTICLE = re.compile(
    r"(?i)comment|related|recommend|author|\bbio|promo|sponsor|advert|(?<![a-z])ads?(?![a-z])|newsletter|subscri"
    r"|disclaimer|copyright|footer|cookie|consent|sidebar|widget|banner|modal|popup|teaser"
)

# Words for which trafilatura drops an element as a row of buttons. They also name desks of a newsroom.
_TOPIC_WORDS = re.compile(r"(?i)social|share|viral")


def main_text(tree: LexborHTMLParser, page: list[Block]) -> list[int]:
    """Give the places of the blocks that trafilatura's choice touches, among the tree's blocks. The tree changes."""
    for node in reversed(tree.css(f"[{CAPTION}], figcaption, caption, math")):
        node.decompose(recursive=False)
    for node in tree.css("time, label, font, figure:has(blockquote, table)"):  # trafilatura would drop their text
        node.unwrap()
    _rename_parts_of_body(tree)
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    copy = html.document_fromstring(_NOT_XML.sub(" ", tree.html or "<p>").encode(), parser)
    main = trafilatura.extract(copy, include_comments=False, output_format="html", prune_xpath="//h1")
    return sorted(set(_places([block.text for block in to_blocks(main or "")], page)))


def _rename_parts_of_body(tree: LexborHTMLParser) -> None:
    """Change the names of elements that hold the article's prose, since trafilatura drops any with "social" or "bar".

    An element that stands between or beside paragraphs of prose loses its class and id. Any other with several such
    paragraphs loses only the words that may name a topic.
    """
    prose = [node for node in tree.css("p") if _is_prose(node)]
    holders = [node.parent for node in prose if node.parent is not None]
    counts = Counter(node.mem_id for node in holders)
    for node in {node.mem_id: node for node in (*prose, *holders)}.values():
        names = {key: node.attrs.get(key) or "" for key in ("class", "id") if key in node.attrs}
        if _NOT_ARTICLE.search(" ".join(names.values())):
            continue
        is_among_prose = node.parent is not None and counts[node.parent.mem_id] >= 2
        for key, value in names.items():
            if is_among_prose:
                del node.attrs[key]
            elif counts[node.mem_id] >= 2:
                node.attrs[key] = _TOPIC_WORDS.sub("", value)


def _is_prose(paragraph: LexborNode) -> bool:
    text = paragraph.text().strip()
    linked = sum(len(link.text()) for link in paragraph.css("a"))
    return len(text.split()) >= _PROSE_WORDS and ends_in_mark(text) and 4 * linked < len(text)


def _places(lines: list[str], page: list[Block]) -> Iterator[int]:
    """Give the places of the blocks in which these lines stand."""
    letters = [_letters(block.text) if block.is_text else "" for block in page]
    ends = list(accumulate(map(len, letters)))
    for start, length in _spans(list(filter(None, map(_letters, lines))), letters):
        touched = range(bisect_right(ends, start), bisect_right(ends, start + length - 1) + 1)
        yield from (place for place in touched if letters[place])


def _spans(lines: list[str], blocks: list[str]) -> Iterator[tuple[int, int]]:
    """Find each line in the blocks joined together, and give its start there and its length.

    Sites repeat a lead or a quotation. So the search starts at a long line that the page has only once, and finds each
    line before and after that one next to its neighbour.
    """
    if not lines:
        return
    whole, counts = "".join(blocks), Counter(blocks)
    anchor = next((place for place, line in enumerate(lines) if len(line) > _TELLING_LETTERS and counts[line] == 1), 0)
    position = anchor_start = max(0, whole.find(lines[anchor]))
    for line in reversed(lines[:anchor]):
        found = whole.rfind(line, 0, position)
        if found >= 0:
            position = found
            yield found, len(line)
    position = anchor_start
    for line in lines[anchor:]:
        # trafilatura may have dropped something from a line's middle.
        for part in (line, line[:_TELLING_LETTERS], line[-_TELLING_LETTERS:]):
            found = whole.find(part, position)
            if found >= 0:
                position = found + len(part)
                yield found, len(part)
                break
        else:
            if len(line) > _TELLING_LETTERS and line in whole:  # out of its order
                yield whole.find(line), len(line)


def _letters(line: str) -> str:
    """Give a line's letters and digits, without the number of a list item."""
    return re.sub(r"^\d+\. |\W+", "", unicodedata.normalize("NFC", line))
