"""Finding a reply's words in their sentence, whatever their spelling and half-spaces.

    sentence:  به گزارش ایرنا، قيمت‌ها ۲/۵ درصد بالا رفت.
    reply:     قیمت ها 2.5 درصد بالا رفت
    kept:      words 3 to 7

A word of the sentence is kept whole or not at all. A number with its marks is one word, and so is a compound with
half-spaces, so «۵» is not found in «۲/۵», nor «شود» in «نمی‌شود».
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from persum_tools.persian.folding import fold

_WORD = re.compile(
    r"""
    (?: (?<![^\s(]) [-−+] (?=\d) | [$€£٪%] \ ? (?=\d) )?        # a sign or a symbol before a number
    [^\W_]
    (?: (?<=\d) [.,،٫٬/:–−-] (?=\d)                             # a mark within a number, a date or a score
      | (?<=\d) \ [,٬٫/] \ ? (?=\d)
      | (?<=ه) \ ی (?!\w)                                       # an ezafe that is typed apart
      | (?! (?<=[ء-يپچژکگی]) \d ) [\u200b-\u200f\xad]* [^\W_]        # a letter or digit, but no number run into a word
      | [\u0300-\u036f\u064b-\u065f\u0670]                      # a vowel mark
    )*
    (?: (?<=\d) \ ? [٪%$€£°] | (?<=\d) - (?![^\s)]) )?          # a symbol or a sign after a number
    """,
    re.VERBOSE,
)

# The ezafe after heh is written as «ی», as a hamza or not at all. Folding takes care of the hamza.
_EZAFE = re.compile("(?<=ه)[ \u200c][یي]$")


# The places of a sentence's kept words, in order, each with the punctuation that the reply has after it.
Alignment = dict[int, str]


class Word(NamedTuple):
    """One word of a text, with its offsets there."""

    # Its letters and digits in one spelling.
    key: str
    start: int
    end: int
    # The punctuation between it and the next word.
    marks: str


class _Path(NamedTuple):
    """A way to spell the start of a reply from the sentence's words, told from its last word back."""

    runs: int
    word: int
    earlier: "_Path | None"


def words_of(text: str) -> list[Word]:
    """Give the words of a sentence or of a reply's line."""
    matches = list(_WORD.finditer(text))
    keys = keys_of([_EZAFE.sub("", found[0]) for found in matches])
    spelled = [(found, key) for found, key in zip(matches, keys, strict=True) if key]
    next_starts = [found.start() for found, _ in spelled[1:]] + [len(text)]
    return [
        Word(key, found.start(), found.end(), "".join(text[found.end() : next_start].split()))
        for (found, key), next_start in zip(spelled, next_starts, strict=False)
    ]


def keys_of(phrases: Sequence[str]) -> list[str]:
    """Give each word or phrase as bare letters and digits, in one spelling."""
    return fold(phrases).replace(" ", "").replace(".", "").split("\n")[:-1] if phrases else []


def align(reply: Sequence[Word], sentence: Sequence[Word], *, cut_late: bool = False) -> Alignment | None:
    """Find the sentence's words that spell the reply.

    The result is None if the reply is not that sentence with words left out. Of several ways, it is the one with the
    fewest cuts. Spaces do not count within a run of words, but a cut must fall between two words of the reply.
    Where words recur, a cut can be placed before them or after them, and `cut_late` chooses which.
    """
    letters = "".join(word.key for word in reply)
    marks_at = dict(zip(accumulate(len(word.key) for word in reply), (word.marks for word in reply), strict=True))

    # Both are by how many of the reply's letters a path spells. The first has only paths that end in the last word.
    running: dict[int, _Path] = {}
    before_cut: dict[int, _Path] = {}
    best: _Path | None = None
    for place, word in enumerate(sentence):
        extended = {}
        for start in _occurrences(word.key, letters):
            path = (
                _extend(place, running.get(start), before_cut.get(start), cut_late) if start else _Path(1, place, None)
            )
            if path:
                extended[start + len(word.key)] = path
        for end, path in extended.items():
            if end in marks_at and path.runs <= before_cut.get(end, path).runs:
                before_cut[end] = path
        if (whole := extended.get(len(letters))) and (best is None or whole.runs < best.runs):
            best = whole
        running = extended
    if best is None:
        return None

    places = []
    while best:
        places.append(best.word)
        best = best.earlier
    places.reverse()
    ends = accumulate(len(sentence[place].key) for place in places)
    return {place: marks_at.get(end, "") for place, end in zip(places, ends, strict=True)}


def _extend(place: int, running: _Path | None, before_cut: _Path | None, cut_late: bool) -> _Path | None:
    """The better path to a word: straight from the word before it, or across a cut."""
    straight = running and _Path(running.runs, place, running)
    across = before_cut and _Path(before_cut.runs + 1, place, before_cut)
    in_order_of_choice = (across, straight) if cut_late else (straight, across)
    return min(filter(None, in_order_of_choice), key=lambda path: path.runs, default=None)


def _occurrences(key: str, letters: str) -> Iterator[int]:
    start = letters.find(key)
    while start >= 0:
        yield start
        start = letters.find(key, start + 1)
