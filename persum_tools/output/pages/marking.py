"""Cutting a text where the words that a summary keeps start and end, so that a page can mark them."""

from collections.abc import Iterable


def cut_at_kept(
    text: str, kept: Iterable[tuple[int, int]], start: int = 0, end: int | None = None
) -> list[tuple[str, bool]]:
    """Cut `text[start:end]` into pieces, and give each with whether it lies in one of the `kept` spans.

    The spans are offsets in `text`. They may overlap, come in any order, or lie outside the part that is cut.
    No piece is empty, and spans that touch make one piece. For example, "abcde" with the spans (1, 2) and (2, 4)
    gives ("a", False), ("bcd", True) and ("e", False).
    """
    end = len(text) if end is None else end
    pieces: list[tuple[str, bool]] = []
    done = start
    for span_start, span_end in sorted(kept):
        first, last = max(span_start, done), min(span_end, end)
        if first >= last:
            continue
        if first > done:
            pieces.append((text[done:first], False))
        elif pieces:
            first -= len(pieces.pop()[0])
        pieces.append((text[first:last], True))
        done = last
    if done < end:
        pieces.append((text[done:end], False))
    return pieces
