"""From the order in which a line shows, left to right, to the order in which it is read."""

import re

from persum_tools.intake.readers.pdf.lines import SUPERSCRIPTS, PrintedLine
from persum_tools.intake.readers.pdf.strays import STAND_IN
from persum_tools.persian.characters import LETTERS, TATWEEL, ZWNJ

_RTL = f"{LETTERS}{STAND_IN}{TATWEEL}\u05d0-\u05ea"
_LTR = "A-Za-zÀ-ÖØ-öø-ʯΑ-ԯ"
_RTL_WORD = re.compile(f"[{_RTL}]+")
_LTR_WORD = re.compile(f"[{_LTR}][!-~{_LTR}]*")
_MOSTLY = 4
_NUMBER = rf"−?\d+(?:[.,:/٫٬،]\d+)*|[{SUPERSCRIPTS}]+"
# A mark that has its space on the left, as in "B ,A", parts two runs.
_BETWEEN = rf"(?:(?! [.,،:؛]\w)[^{_RTL}{_LTR}\d\t{SUPERSCRIPTS}])*+"
_LTR_RUN = re.compile(
    rf"(?:(?<![^ ])[#@/\\]|[0-9]{{1,20}}(?:[-./:_][0-9]{{1,20}}){{0,5}}[-_./]?)?[{_LTR}]"
    rf"(?:{_BETWEEN}[{_LTR}\d]++)*+(?:\+\+|#|\(\)|(?<=[a-z])/(?![^ ]))?|{_NUMBER}"
)
_RTL_RUN = re.compile(rf"[{_RTL}](?:[^{_LTR}\t]*[{_RTL}])?[\u064b-\u0655]*")
_PAIRS = ("()", "[]", "«»", "{}")
_PAIR_OF = {bracket: pair for pair in _PAIRS for bracket in pair}
_BRACKET = re.compile(f"[{re.escape(''.join(_PAIRS))}]")
_INNER_SPACE = re.compile(r" (?:(?<=[(«\[] )|(?=[)»\]]))")
_TAG = re.compile(r"(?<![^ ])[<>](/?\w[!-;=?-~]*)[<>]")
_BEFORE_OPENING, _AFTER_CLOSING = " \t", f" \t.,،؛;:!?؟{ZWNJ}"


def put_in_reading_order(lines: list[PrintedLine]) -> list[PrintedLine]:
    """A line goes the way most of its page's words do, unless its own clearly go the other way."""
    counts = [(len(_RTL_WORD.findall(line.text)), len(_LTR_WORD.findall(line.text))) for line in lines]
    page_is_rtl = 2 * sum(rtl for rtl, _ in counts) > sum(ltr for _, ltr in counts)
    for place, (line, (rtl, ltr)) in enumerate(zip(lines, counts, strict=True)):
        if not page_is_rtl:
            line.is_rtl = rtl > ltr
        elif rtl or not ltr:
            line.is_rtl = ltr < _MOSTLY * rtl or not ltr
        else:  # Latin words alone, which may be the end of a Persian paragraph
            above = lines[max(place - 1, 0)]
            line.is_rtl = above.is_rtl and abs(above.right - line.right) < 1 < abs(above.left - line.left)
        line.text = _from_right(line.text) if line.is_rtl else _RTL_RUN.sub(lambda run: _from_right(run[0]), line.text)
    return lines


def _from_right(shown: str) -> str:
    pieces, done = [], 0
    for run in _LTR_RUN.finditer(shown):
        start, end = run.span()
        brackets = _BRACKET.findall(run[0])
        if len(brackets) % 2:  # as in "f(x)" and "(a) b", where the other bracket lies just outside
            if shown[end : end + 1] in _PAIR_OF:
                end += 1
            elif start > done and shown[start - 1] in _PAIR_OF:
                start -= 1
        pieces += [shown[done:start][::-1], shown[start:end]]
        done = end
    return "".join(reversed([*pieces, shown[done:][::-1]]))


def face_brackets(paragraph: str) -> str:
    """Open or close each bracket by where it stands, since makers and pdfium each mirror some in Persian text."""
    if not _RTL_WORD.search(paragraph):
        return paragraph
    paragraph = _TAG.sub(r"<\1>", paragraph)
    depths = dict.fromkeys(_PAIRS, 0)
    padded = f" {paragraph} "

    def faced(found: re.Match[str]) -> str:
        pair, before, after = _PAIR_OF[found[0]], padded[found.start()], padded[found.end() + 1]
        could_open, could_close = after not in _AFTER_CLOSING, before not in _BEFORE_OPENING
        if could_open != could_close and (could_close or before in _BEFORE_OPENING) and after != ".":
            opens = could_open
        elif _LTR_WORD.match(before) and _LTR_WORD.match(after):
            opens = found[0] == pair[0]
        else:
            opens = not depths[pair] and (could_open or not could_close)
        depths[pair] = depths[pair] + 1 if opens else max(depths[pair] - 1, 0)
        return pair[not opens]

    return _INNER_SPACE.sub("", _BRACKET.sub(faced, paragraph))
