"""What line breaks mean in plain text: hard wrapping, and a title on the first line.

A break is only wrapping if the margin forced it: the next word would not have fitted on the line. With a margin of 40,
a line of 37 characters before a word of 6 is wrapped, and one of 20 ends its paragraph. Headlines and verse can look
the same, so such breaks are undone only if the text also reads as prose.
"""

import re
from collections.abc import Callable

from persum_tools.persian.characters import CLOSERS, FINAL_MARKS, INVISIBLES, VERB_ENDINGS, ZWNJ

# In characters. Text with a longer line, or with a narrower margin, was not wrapped.
_WIDEST_WRAP = 200
_NARROWEST_WRAP = 36

# In characters. A half-line of verse is shorter.
_WIDER_THAN_VERSE = 55

# In a proportional font, a full line has between these shares of the usual line's characters.
_NEARLY_FULL = 0.75
_OVERFULL = 1.35

# The most words of a title.
_TITLE_WORDS = 25

# What may stand after a line's final mark.
_TRAILING = f" \t\r\xa0{ZWNJ}{INVISIBLES}{CLOSERS}"

# A first line, with a blank line and more text after it.
_TITLE = re.compile(r"\s*+([^\n]++)\n[^\S\n]*+\n\s*+(?=\S)")

# What no headline or line of verse does: stop on a preposition or the like, or hold a full stop.
_MID_SENTENCE = re.compile(rf"(?: (?:و|در|به|از|[کك]ه|با|ا[یي]ن|برا[یي]|تا|بر|را)|،)[\s{INVISIBLES}]*$|\w\w\. \w")

# The bullet or number that opens an item of a list.
_LIST_ITEM = re.compile(r"\s*(?:[-–*•]|\d{1,3} ?[-.)]) ")

# A line's first word, with the space after it.
_FIRST_WORD = re.compile(r"[^ \t]*[ \t]?")

# GNU fold counts bytes, Python and mail programs count characters, and editors count columns.
_MEASURES: tuple[Callable[[str], int], ...] = (
    lambda text: len(text.encode("utf-8", "replace").expandtabs()),
    len,
    lambda text: len(text) - text.count(ZWNJ),
)


def last_character(line: str) -> str:
    """Give a line's last character, apart from spaces and closing quotation marks. A blank line gives ""."""
    return line.rstrip(_TRAILING)[-1:]


def ends_in_mark(line: str) -> bool:
    return last_character(line) in set(FINAL_MARKS)


def unwrap(text: str) -> str:
    """Give the text at the same length, with a space for each line break that only a margin caused."""
    if "\n" not in text:
        return text
    lines = text.split("\n")
    if max(map(len, lines)) > _WIDEST_WRAP:
        return text
    bare = [line.removesuffix("\r") for line in lines]
    inner = _inner_breaks(bare)
    unfinished = {place for place in inner if not ends_in_mark(bare[place])}
    if not unfinished:
        return text
    forced = max((_forced_breaks(bare, inner, measure) for measure in _MEASURES), key=len)
    soft = _wrapped(bare, forced, unfinished)
    if not any(bare[place].endswith(" ") for place in soft):  # fold's breaks are exact
        soft |= _typeset(bare, inner, unfinished)
    return "".join(
        bare[place].ljust(len(line) + 1) if place in soft else line + "\n" for place, line in enumerate(lines)
    )[:-1]


def _inner_breaks(lines: list[str]) -> list[int]:
    """Give the lines whose break may be wrapping: there is text on both sides, and no new item of a list after it."""
    inner = [place for place in range(len(lines) - 1) if lines[place].strip() and lines[place + 1].strip()]
    items = {place for place, line in enumerate(lines) if _LIST_ITEM.match(line)}
    if len(items) < 2:
        return inner
    return [place for place in inner if place + 1 not in items or lines[place].endswith(" ")]


def _forced_breaks(lines: list[str], inner: list[int], measure: Callable[[str], int]) -> set[int]:
    """Give those of the `inner` lines after which the next word would not have fitted within the margin."""
    widths = [measure(line) for line in lines]
    margin = sorted(widths)[-1 - len(widths) // 10]  # a stray control character can let a line run over
    if margin < _NARROWEST_WRAP:
        return set()
    forced = set()
    for place in inner:
        space = 0 if lines[place].endswith(" ") else 1
        next_word = measure(_FIRST_WORD.findall(lines[place + 1])[0])
        if widths[place] + space + next_word > margin:
            forced.add(place)
    return forced


def _wrapped(lines: list[str], forced: set[int], unfinished: set[int]) -> set[int]:
    """Give those of the forced breaks that are wrapping, or none if the lines are headlines, verse or a list.

    Breaks are given by the number of the line before them. `unfinished` are those after a line with no final mark.
    """
    if not any(map(ends_in_mark, lines)):
        return set()
    spaced = {place for place in forced if lines[place].endswith((" ", "\t"))}
    # fold leaves the space behind. So do typists, but seldom on a line that happens to be full.
    cut_at_space = len(spaced & unfinished)
    ending_in_space = sum(lines[place].endswith((" ", "\t")) for place in unfinished)
    share_needed = 0.7 if cut_at_space < 4 else 0.4  # a few such lines may be chance
    if cut_at_space and cut_at_space >= share_needed * ending_in_space:
        return spaced
    cut = forced & unfinished
    is_wide = max(map(len, lines)) >= _WIDER_THAN_VERSE
    like_headlines = 2 * sum(lines[place][-2:] in VERB_ENDINGS for place in cut) >= len(cut)
    is_prose = any(_MID_SENTENCE.search(lines[place]) for place in cut) or (is_wide and not like_headlines)
    return forced if is_prose and len(cut) >= max(2, 0.7 * len(unfinished)) else set()


def _typeset(lines: list[str], inner: list[int], unfinished: set[int]) -> set[int]:
    """Give the nearly full lines of text that was set in a proportional font, as a PDF's is, or none if it was not."""
    widths = sorted(len(lines[place]) for place in unfinished)
    usual = widths[2 * len(widths) // 3]
    if len(widths) < 2 or usual < _NARROWEST_WRAP or max(map(len, lines)) > _OVERFULL * usual:
        return set()
    full = {place for place in inner if len(lines[place]) >= _NEARLY_FULL * usual}
    cut = full & unfinished
    in_mid_sentence = sum(bool(_MID_SENTENCE.search(lines[place])) for place in cut)
    is_prose = any(map(ends_in_mark, lines)) and in_mid_sentence >= 0.15 * len(cut)
    return full if is_prose and len(cut) >= max(2, 0.5 * len(unfinished)) else set()


def could_be_title(line: str) -> bool:
    return len(line.split()) <= _TITLE_WORDS and not ends_in_mark(line)


def take_title(text: str) -> tuple[str | None, str]:
    """Give a text's title and the rest of it, or None and the whole.

    A title is a short first line with no final mark, with a blank line and more text after it.
    """
    found = _TITLE.match(unwrap(text))
    if found is None or not could_be_title(found[1]):
        return None, text
    return " ".join(found[1].split()), text[found.end() :]
