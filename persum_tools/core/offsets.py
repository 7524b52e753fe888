"""Keeping a document's pages and facts at their places when its text is respelled or trimmed.

The old text is aligned with the new one by edit distance, and each offset goes where its character went. If
"a (b) c" becomes "a c", the span (6, 7) of "c" becomes (2, 3), and the span (3, 4) of "b" becomes empty.
"""

import math
import re
from collections.abc import Iterable
from dataclasses import replace

from persum_tools.core.document import Document, Page

# How many characters past an offset the texts are compared. The alignment is least sure at its far end.
_LOOKAHEAD = 2000
# The most characters that one comparison advances by.
_STRIDE = 1000


def follow_text(document: Document, old_text: str) -> None:
    """Move the offsets of the document's pages and facts from `old_text` into the text that it has now.

    A span whose words are gone is dropped. Its fact stays, so that it still counts as a fact that was not told.
    """
    pages, facts = document.pages or [], document.facts or []
    if not (pages or facts) or document.text == old_text:
        return
    spans = [(page.start, page.end) for page in pages] + [span for fact in facts for span in fact.spans]
    moved = moved_offsets((offset for span in spans for offset in span), old_text, document.require_text())
    if pages:
        document.pages = [Page(page.number, moved[page.start], moved[page.end]) for page in pages]
    if facts:
        document.facts = [replace(fact, spans=_moved_spans(fact.spans, moved)) for fact in facts]


def moved_offsets(offsets: Iterable[int], old_text: str, new_text: str) -> dict[int, int]:
    """Return, for each offset into `old_text`, the offset of the same place in `new_text`.

    The texts are compared in short strides, each from where the last one ended. They cannot drift far apart within
    one, and a long book takes time in proportion to its length.
    """
    old_text, new_text = _with_ascii_digits(old_text), _with_ascii_digits(new_text)
    stops = set(offsets)
    stops.update(range(0, max(stops, default=0), _STRIDE))
    shrinkage = len(new_text) / max(1, len(old_text))  # so that both parts end at about the same words
    moved = {}
    old_start = new_start = 0
    for offset in sorted(stops):
        distance = offset - old_start
        old_part = old_text[old_start : offset + _LOOKAHEAD]
        new_part = new_text[new_start : new_start + math.ceil((distance + _LOOKAHEAD) * shrinkage)]
        moved[offset] = new_start + _aligned_offset(distance, old_part, new_part)
        old_start, new_start = offset, moved[offset]
    return moved


def _with_ascii_digits(text: str) -> str:
    """Return the text with one set of digits, since they may be all that tells the rows of a table apart."""
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def _aligned_offset(offset: int, old_text: str, new_text: str) -> int:
    from rapidfuzz.distance import Levenshtein

    for block in Levenshtein.opcodes(old_text, new_text):
        if block.src_start <= offset < block.src_end:
            return min(block.dest_start + offset - block.src_start, block.dest_end)
    return len(new_text)


def _moved_spans(spans: list[tuple[int, int]], moved: dict[int, int]) -> list[tuple[int, int]]:
    return [(moved[start], moved[end]) for start, end in spans if moved[start] < moved[end]]
