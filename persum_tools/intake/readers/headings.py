"""Finding the headings of plain text. In doubt a line is no heading, and the text itself never changes.

A heading is a short line with no final mark. «فصل دوم» and «۲-۱ روش» state their levels, 1 and 2. A line such as
«آب و خاک» states none, and counts only if it stands between two paragraphs. In an article it also needs a blank line
above it.
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from persum_tools.core.document import Record
from persum_tools.core.text import count_words
from persum_tools.intake.blocks import to_sections
from persum_tools.intake.readers.text import LONGEST_HEADING
from persum_tools.persian.characters import tolerant
from persum_tools.persian.furniture import is_furniture
from persum_tools.persian.lines import ends_in_mark, last_character, unwrap

# The number of a chapter or a part, in digits or in words.
_ORDINAL = r"(?:\d+|اول|نخست|آخر|یک|دو|سه|چهار|پنج|شش|هفت|هشت|نه|ده|[\w\u200c]{2,8}م|بیست|سی)\b"

# The opening of a chapter's heading, as in «فصل دوم: آب».
_CHAPTER = re.compile(tolerant(rf"(?:فصل|گفتار|باب) {_ORDINAL}(?:$| ?[:.ـ–—-])"))

# The opening of the heading of a chapter's part, as in «بخش ۳».
_PART = re.compile(tolerant(rf"(?:بخش|مبحث) {_ORDINAL}(?:$| ?[:.ـ–—-])"))

# A heading that most reports have, such as the abstract's or the bibliography's.
_USUAL = re.compile(
    tolerant(
        "(?:چکیده|مقدمه|پیش.?گفتار|دیباچه|فهرست(?: مطالب)?|نتیجه.?گیری|جمع.?بندی"
        "|(?:فهرست )?(?:منابع|مراجع)(?: و م[آا]خذ)?|کتاب.?نامه|پیوست(?:.?ها)?|سپاس.?گزاری) ?:?$"
    )
)

# A numbering of two to four levels before a word, as in "2-1 Method".
_NUMBERED = re.compile(r"(\d\d?(?:[-.]\d\d?){1,3})[-.)]? *[^\W\d]")

# Markdown's mark of a heading.
_HASHES = re.compile(r"(#{1,6}) +(?=\S)")

# A list item, a quotation, a table's row or an entry of a table of contents.
_LISTED = re.compile(r"[-–*•«\"(]|.*(?: \| |\t|\.{4}|…{2})")

# A line with more words than this is no heading.
_MOST_WORDS = 20

# A text with fewer words than this for each heading is a list.
_WORDS_A_SECTION = 30

# A text with fewer words than this is an article.
_LONG_DOCUMENT = 3000

# The level of a heading that states none, which is below all that do.
_UNSTATED = 9


class _Heading(NamedTuple):
    title: str
    level: int
    start: int
    # Its words or a blank line above it show that it is a heading.
    is_set_off: bool


def find_sections(text: str) -> list[Record]:
    """Give a record's `sections` for a plain text, or none unless it has two headings or more."""
    headings = list(_headings(text))
    words = count_words(text) if len(headings) > 1 else 0
    if words < _LONG_DOCUMENT:  # in an article, a short line that nothing sets off is a caption as often as not
        headings = [heading for heading in headings if heading.is_set_off]
    if len(headings) < 2 or words < _WORDS_A_SECTION * len(headings):
        return []
    ranks = {level: rank for rank, level in enumerate(sorted({heading.level for heading in headings}), 1)}
    if all(heading.level == _UNSTATED or _USUAL.match(heading.title) for heading in headings):
        ranks[_UNSTATED] = 1  # with no chapters, «مقدمه» is one heading among the others
    return to_sections(((heading.title, ranks[heading.level], heading.start) for heading in headings), len(text))


def is_chapter(line: str) -> bool:
    """Tell whether a line's words make it a heading of the first level."""
    return bool(_CHAPTER.match(line) or _USUAL.match(line))


def _headings(text: str) -> Iterator[_Heading]:
    """Give the lines that could be headings, judging each by the filled lines before and after it."""
    lines = unwrap(text).split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    filled = [place for place, line in enumerate(lines) if line.strip()]
    last_heading = -1
    for before, place, after in zip([-1, *filled], filled, filled[1:], strict=False):
        line, following = lines[place].strip(), lines[after].strip()
        if not _could_be_heading(line):
            continue
        level = _stated_level(line)
        has_blank_above, has_blank_below = before + 1 < place, place + 1 < after
        leads_to_prose = ends_in_mark(following) or len(following) > LONGEST_HEADING
        if level:  # one before its like is an entry of a table of contents
            is_heading = leads_to_prose or not 0 < _stated_level(following) <= level
        else:
            is_heading = leads_to_prose and (before == last_heading or ends_in_mark(lines[before]))
        if is_heading:
            last_heading = place
            start = starts[place] + len(lines[place]) - len(lines[place].lstrip())
            title = " ".join(line.lstrip("#").split())
            yield _Heading(title, level or _UNSTATED, start, is_set_off=bool(level) or has_blank_above)
        elif before >= 0 and ends_in_mark(lines[before]) and has_blank_above and has_blank_below:
            last_heading = place  # perhaps a part's name, above its first chapter's


def _could_be_heading(line: str) -> bool:
    """Tell whether a line, taken alone, could be a heading."""
    if len(line) > LONGEST_HEADING or ends_in_mark(line) or count_words(line) > _MOST_WORDS or _LISTED.match(line):
        return False
    return bool(_stated_level(line)) or (last_character(line) not in ":،؛," and not is_furniture(line))


def _stated_level(line: str) -> int:
    """Give the level that a line's marks, numbering or words state, or 0 if they state none."""
    if hashes := _HASHES.match(line):
        return len(hashes[1])
    if numbering := _NUMBERED.match(line):
        return len(re.findall(r"\d+", numbering[1]))
    if is_chapter(line):
        return 1
    return 2 if _PART.match(line) else 0
