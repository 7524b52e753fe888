"""What line breaks mean in plain text: hard wrapping, and a title on the first line."""

import re
from collections.abc import Callable

from persum_tools.persian.characters import CLOSERS, FINAL_MARKS, INVISIBLES, VERB_ENDINGS, ZWNJ

_WIDEST_WRAP = 200
_NARROWEST_WRAP = 36
_WIDER_THAN_VERSE = 55
_NEARLY_FULL = 0.75
_TITLE_WORDS = 25
_TRAILING = f" \t\r\xa0{ZWNJ}{INVISIBLES}{CLOSERS}"
_TITLE = re.compile(r"\s*+([^\n]++)\n[^\S\n]*+\n\s*+(?=\S)")
_MID_SENTENCE = re.compile(rf"(?: (?:و|در|به|از|[کك]ه|با|ا[یي]ن|برا[یي]|تا|بر|را)|،)[\s{INVISIBLES}]*$|\w\w\. \w")
"""What no headline or line of verse does: stop on a preposition or the like, or hold a full stop."""
_LIST_ITEM = re.compile(r"\s*(?:[-–*•]|\d{1,3} ?[-.)]) ")
_FIRST_WORD = re.compile(r"[^ \t]*[ \t]?")

# GNU fold counts bytes, Python and mail programs count characters, and editors count columns.
_MEASURES: tuple[Callable[[str], int], ...] = (
    lambda text: len(text.encode("utf-8", "replace").expandtabs()),
    len,
    lambda text: len(text) - text.count(ZWNJ),
)


def last_character(line: str) -> str:
    return line.rstrip(_TRAILING)[-1:]


def ends_in_mark(line: str) -> bool:
    return last_character(line) in set(FINAL_MARKS)


def unwrap(text: str) -> str:
    """The text at the same length, with a space for each line break that only a margin caused."""
    if "\n" not in text:
        return text
    lines = text.split("\n")
    if max(map(len, lines)) > _WIDEST_WRAP:
        return text
    bare = [line.removesuffix("\r") for line in lines]
    inner = [place for place in range(len(bare) - 1) if bare[place].strip() and bare[place + 1].strip()]
    if len(items := {place for place, line in enumerate(bare) if _LIST_ITEM.match(line)}) > 1:
        inner = [place for place in inner if place + 1 not in items or bare[place].endswith(" ")]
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


def _forced_breaks(lines: list[str], inner: list[int], measure: Callable[[str], int]) -> set[int]:
    """The lines after which the next word would not have fitted within the longest line."""
    widths = [measure(line) for line in lines]
    margin = sorted(widths)[-1 - len(widths) // 10]  # a stray control character can let a line run over
    if margin < _NARROWEST_WRAP:
        return set()
    return {
        place
        for place in inner
        if widths[place] + (not lines[place].endswith(" ")) + measure(_FIRST_WORD.findall(lines[place + 1])[0]) > margin
    }


def _wrapped(lines: list[str], forced: set[int], unfinished: set[int]) -> set[int]:
    """Those of the forced breaks that are wrapping, or none if the lines are headlines, verse or a list."""
    if not any(map(ends_in_mark, lines)):
        return set()
    spaced = {place for place in forced if lines[place].endswith((" ", "\t"))}
    # fold leaves the space behind. So do typists, but seldom on a line that happens to be full.
    cut_at_space = len(spaced & unfinished)
    ending_in_space = sum(lines[place].endswith((" ", "\t")) for place in unfinished)
    if cut_at_space and cut_at_space >= (0.7 if cut_at_space < 4 else 0.4) * ending_in_space:
        return spaced
    cut = forced & unfinished
    is_wide = max(map(len, lines)) >= _WIDER_THAN_VERSE
    like_headlines = 2 * sum(lines[place][-2:] in VERB_ENDINGS for place in cut) >= len(cut)
    is_prose = any(_MID_SENTENCE.search(lines[place]) for place in cut) or (is_wide and not like_headlines)
    return forced if is_prose and len(cut) >= max(2, 0.7 * len(unfinished)) else set()


def _typeset(lines: list[str], inner: list[int], unfinished: set[int]) -> set[int]:
    """The nearly full lines of text that was set in a proportional font, as a PDF's is, or none if it was not."""
    widths = sorted(len(lines[place]) for place in unfinished)
    usual = widths[2 * len(widths) // 3]
    if len(widths) < 2 or usual < _NARROWEST_WRAP or max(map(len, lines)) > 1.35 * usual:
        return set()
    full = {place for place in inner if len(lines[place]) >= _NEARLY_FULL * usual}
    cut = full & unfinished
    in_mid_sentence = sum(bool(_MID_SENTENCE.search(lines[place])) for place in cut)
    is_prose = any(map(ends_in_mark, lines)) and in_mid_sentence >= 0.15 * len(cut)
    return full if is_prose and len(cut) >= max(2, 0.5 * len(unfinished)) else set()


def could_be_title(line: str) -> bool:
    return len(line.split()) <= _TITLE_WORDS and not ends_in_mark(line)


def take_title(text: str) -> tuple[str | None, str]:
    """Take off a short first line with no final mark, if a blank line and more text follow it."""
    found = _TITLE.match(unwrap(text))
    if found is None or not could_be_title(found[1]):
        return None, text
    return " ".join(found[1].split()), text[found.end() :]
