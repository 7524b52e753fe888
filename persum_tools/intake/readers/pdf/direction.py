"""From the order in which a line shows, left to right, to the order in which it is read.

With capitals for Persian letters, a line that shows as "SEGAP 12 SAH pdf file EHT" is read as "THE pdf file HAS 12
PAGES". The line is reversed, but each run of Latin words and each number keeps its own order.
"""

import re

from persum_tools.intake.readers.pdf.lines import SUPERSCRIPTS, PrintedLine
from persum_tools.intake.readers.pdf.strays import STAND_IN
from persum_tools.persian.characters import LETTERS, TATWEEL, ZWNJ

# The letters that are read from right to left, as the inside of a regular expression's class.
_RTL = f"{LETTERS}{STAND_IN}{TATWEEL}\u05d0-\u05ea"

# The Latin, Greek and Cyrillic letters, likewise.
_LTR = "A-Za-zÀ-ÖØ-öø-ʯΑ-ԯ"

_RTL_WORD = re.compile(f"[{_RTL}]+")

_LTR_WORD = re.compile(f"[{_LTR}][!-~{_LTR}]*")

# On a Persian page, a line goes from left to right if it has this many Latin words for each Persian one.
_MOSTLY = 4

_NUMBER = rf"−?\d+(?:[.,:/٫٬،]\d+)*|[{SUPERSCRIPTS}]+"

# What may stand before a Latin run's first letter and belong to it, as in #tag or 3.5-inch.
_RUN_OPENING = r"(?:(?<![^ ])[#@/\\]|[0-9]{1,20}(?:[-./:_][0-9]{1,20}){0,5}[-_./]?)?"

# What may stand between the words of a Latin run. A mark that has its space on the left, as in "B ,A", parts two runs.
_BETWEEN = rf"(?:(?! [.,،:؛]\w)[^{_RTL}{_LTR}\d\t{SUPERSCRIPTS}])*+"

# What may stand after its last letter and belong to it, as in C++, C#, f() or a path's last slash.
_RUN_ENDING = r"(?:\+\+|#|\(\)|(?<=[a-z])/(?![^ ]))?"

# What keeps its order within a Persian line.
_LTR_RUN = re.compile(rf"{_RUN_OPENING}[{_LTR}](?:{_BETWEEN}[{_LTR}\d]++)*+{_RUN_ENDING}|{_NUMBER}")

# What is reversed within a Latin line.
_RTL_RUN = re.compile(rf"[{_RTL}](?:[^{_LTR}\t]*[{_RTL}])?[\u064b-\u0655]*")

# Each opening bracket with its closing one.
_PAIRS = ("()", "[]", "«»", "{}")

_PAIR_OF = {bracket: pair for pair in _PAIRS for bracket in pair}

_BRACKET = re.compile(f"[{re.escape(''.join(_PAIRS))}]")

# A space just inside a bracket.
_INNER_SPACE = re.compile(r" (?:(?<=[(«\[] )|(?=[)»\]]))")

# An XML tag, whichever way its angle brackets face.
_TAG = re.compile(r"(?<![^ ])[<>](/?\w[!-;=?-~]*)[<>]")

# What stands before an opening bracket, and never before a closing one.
_BEFORE_OPENING = " \t"

# What stands after a closing bracket, and never after an opening one.
_AFTER_CLOSING = f" \t.,،؛;:!?؟{ZWNJ}"


def put_in_reading_order(lines: list[PrintedLine]) -> list[PrintedLine]:
    """Set the direction of each of a page's lines, put its text in reading order, and give the lines back.

    A line goes the way most of its page's words do, unless its own clearly go the other way.
    """
    counts = [(len(_RTL_WORD.findall(line.text)), len(_LTR_WORD.findall(line.text))) for line in lines]
    is_page_rtl = 2 * sum(rtl for rtl, _ in counts) > sum(ltr for _, ltr in counts)
    for place, (line, (rtl_words, ltr_words)) in enumerate(zip(lines, counts, strict=True)):
        if not is_page_rtl:
            line.is_rtl = rtl_words > ltr_words
        elif not ltr_words:
            line.is_rtl = True
        elif rtl_words:
            line.is_rtl = ltr_words < _MOSTLY * rtl_words
        else:  # Latin words alone, which end a Persian paragraph if only their right edge lines up with it
            above = lines[max(place - 1, 0)]
            line.is_rtl = above.is_rtl and abs(above.right - line.right) < 1 < abs(above.left - line.left)
        if line.is_rtl:
            line.text = _from_right(line.text)
        else:
            line.text = _RTL_RUN.sub(lambda run: _from_right(run[0]), line.text)
    return lines


def _from_right(shown: str) -> str:
    """Reverse a text, but keep the order within each Latin run and each number."""
    pieces, done = [], 0
    for run in _LTR_RUN.finditer(shown):
        start, end = run.span()
        if len(_BRACKET.findall(run[0])) % 2:  # as in "f(x)" and "(a) b", where the other bracket lies just outside
            if shown[end : end + 1] in _PAIR_OF:
                end += 1
            elif start > done and shown[start - 1] in _PAIR_OF:
                start -= 1
        pieces += [shown[done:start][::-1], shown[start:end]]
        done = end
    pieces.append(shown[done:][::-1])
    return "".join(reversed(pieces))


def face_brackets(paragraph: str) -> str:
    """Open or close each bracket by where it stands, since makers and PDFium each mirror some in Persian text.

    The spaces beside a bracket mostly tell. Where they do not, it closes if one of its kind is open.
    """
    if not _RTL_WORD.search(paragraph):
        return paragraph
    paragraph = _TAG.sub(r"<\1>", paragraph)
    open_counts = dict.fromkeys(_PAIRS, 0)
    padded = f" {paragraph} "

    def faced(bracket: re.Match[str]) -> str:
        pair = _PAIR_OF[bracket[0]]
        opening, closing = pair[0], pair[1]
        before, after = padded[bracket.start()], padded[bracket.end() + 1]
        could_open, could_close = after not in _AFTER_CLOSING, before not in _BEFORE_OPENING
        if could_open != could_close and after != ".":
            opens = could_open
        elif _LTR_WORD.match(before) and _LTR_WORD.match(after):  # nothing mirrors a bracket within Latin text
            opens = bracket[0] == opening
        else:
            opens = not open_counts[pair] and (could_open or not could_close)
        open_counts[pair] = max(0, open_counts[pair] + (1 if opens else -1))
        return opening if opens else closing

    return _INNER_SPACE.sub("", _BRACKET.sub(faced, paragraph))
