"""Finding the headings of plain text. In doubt a line is no heading, and the text itself never changes."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from persum_tools.core.document import Record
from persum_tools.core.text import count_words
from persum_tools.intake.blocks import to_sections
from persum_tools.persian.characters import tolerant
from persum_tools.persian.furniture import is_furniture
from persum_tools.persian.lines import ends_in_mark, last_character, unwrap

_ORDINAL = r"(?:\d+|اول|نخست|آخر|یک|دو|سه|چهار|پنج|شش|هفت|هشت|نه|ده|[\w\u200c]{2,8}م|بیست|سی)\b"
_NAMES = (
    "چکیده|مقدمه|پیش.?گفتار|دیباچه|فهرست(?: مطالب)?|نتیجه.?گیری|جمع.?بندی|(?:فهرست )?(?:منابع|مراجع)(?: و م[آا]خذ)?"
    "|کتاب.?نامه|پیوست(?:.?ها)?|سپاس.?گزاری"
)
_CHAPTER = re.compile(tolerant(rf"(?:فصل|گفتار|باب) {_ORDINAL}(?:$| ?[:.ـ–—-])"))
_USUAL = re.compile(tolerant(rf"(?:{_NAMES}) ?:?$"))
_PART = re.compile(tolerant(rf"(?:بخش|مبحث) {_ORDINAL}(?:$| ?[:.ـ–—-])"))
_NUMBERED = re.compile(r"(\d\d?(?:[-.]\d\d?){1,3})[-.)]? *[^\W\d]")
_HASHES = re.compile(r"(#{1,6}) +(?=\S)")
_LISTED = re.compile(r"[-–*•«\"(]|.*(?: \| |\t|\.{4}|…{2})")
_LONGEST, _MOST_WORDS = 160, 20
_WORDS_A_SECTION = 30
_LONG_DOCUMENT = 3000
_UNMARKED = 9
"""The level of a heading that states none: below all that do."""


class _Heading(NamedTuple):
    title: str
    level: int
    start: int
    is_set_off: bool
    """By its words, or by a blank line."""


def find_sections(text: str) -> list[Record]:
    headings = list(_headings(text))
    words = count_words(text) if len(headings) > 1 else 0
    if words < _LONG_DOCUMENT:  # in an article, a short line that nothing sets off is a caption as often as not
        headings = [heading for heading in headings if heading.is_set_off]
    if len(headings) < 2 or words < _WORDS_A_SECTION * len(headings):
        return []
    ranks = {level: rank for rank, level in enumerate(sorted({heading.level for heading in headings}), 1)}
    if all(heading.level == _UNMARKED or _USUAL.match(heading.title) for heading in headings):
        ranks[_UNMARKED] = 1  # with no chapters, «مقدمه» is one heading among the others
    return to_sections(((own.title, ranks[own.level], own.start) for own in headings), len(text))


def is_chapter(line: str) -> bool:
    return bool(_CHAPTER.match(line) or _USUAL.match(line))


def _headings(text: str) -> Iterator[_Heading]:
    lines = unwrap(text).split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    filled = [place for place, line in enumerate(lines) if line.strip()]
    heading_before = -1
    for before, place, after in zip([-1, *filled], filled, filled[1:], strict=False):
        line = lines[place].strip()
        if len(line) > _LONGEST or ends_in_mark(line) or count_words(line) > _MOST_WORDS:
            continue
        level = _stated_level(line)
        if _LISTED.match(line) or not (level or _looks_like_heading(line)):
            continue
        following = lines[after].strip()
        leads_to_prose = ends_in_mark(following) or len(following) > _LONGEST
        follows_prose = before == heading_before or ends_in_mark(lines[before])
        if level and (leads_to_prose or not _stated_level(following) or _stated_level(following) > level):
            is_set_off = True
        elif not level and leads_to_prose and follows_prose:
            is_set_off = before < place - 1
        else:
            if before >= 0 and ends_in_mark(lines[before]) and before + 1 < place < after - 1:
                heading_before = place  # perhaps a part's name, above its first chapter's
            continue
        heading_before = place
        start = starts[place] + len(lines[place]) - len(lines[place].lstrip())
        yield _Heading(" ".join(line.lstrip("#").split()), level or _UNMARKED, start, is_set_off)


def _stated_level(line: str) -> int:
    if found := _HASHES.match(line):
        return len(found[1])
    if found := _NUMBERED.match(line):
        return len(re.findall(r"\d+", found[1]))
    return 1 if is_chapter(line) else 2 if _PART.match(line) else 0


def _looks_like_heading(line: str) -> bool:
    return last_character(line) not in ":،؛," and not is_furniture(line)
