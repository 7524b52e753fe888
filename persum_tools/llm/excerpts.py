"""Kept words as pieces of their sentence, with the punctuation that they need.

    sentence:  وزیر نیرو در نشست خبری گفت: «سدها (به جز لار) پر است».
    kept:      وزیر نیرو … گفت … سدها … پر است
    pieces:    «وزیر نیرو», «گفت: «سدها», «پر است».»

Punctuation too comes only from the source: the reply decides where a comma or a colon is wanted, but cannot add one.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from persum_tools.core.document import Excerpt, Piece
from persum_tools.llm.alignment import Alignment, Word
from persum_tools.llm.grammar import Grammar
from persum_tools.persian.characters import ZWNJ
from persum_tools.persian.lexicon import pattern, respell

# Marks that part one phrase from the next.
_PAUSES = ":،,؛;"

# Each closing quotation mark or bracket, with the one that opens it.
_OPENERS = {"»": "«", "”": "“", ")": "(", "]": "[", '"': '"'}

# `excerpt_text` writes «گفت» for one of these verbs, if it is cut from before a piece that opens in one of these ways.
_CONTINUING_VERB = pattern(r"{continuing-verbs} _ $")
_AFTER_SPEECH_VERB = (":", "،", ",", "که", "كه")


def pieces_of(
    number: int, sentence: Grammar, kept: Alignment, *, opening: str = "", ends_line: bool = True
) -> list[Piece]:
    """Give the pieces of sentence `number` that hold its kept words.

    `kept` is what `align` gives. `opening` is the punctuation that the reply has before the first of those words, and
    `ends_line` is false for the sentence from which only a speaker's name is taken.
    """
    text, words = sentence.text, sentence.words
    if len(kept) == len(words) and ends_line and not opening:
        return [(number, 0, len(text))]

    offsets: set[int] = set()

    def keep(start: int, end: int) -> None:
        offsets.update(range(start, end))

    places = list(kept)
    for place in places:
        keep(words[place].start, words[place].end)
    pauses = [_pause(text, 0, words[places[0]].start, opening, after_word=False)]
    for place, following in pairwise(places):
        if following == place + 1:
            keep(words[place].end, words[following].start)
        else:
            pauses.append(_pause(text, words[place].end, words[following].start, kept[place]))
    last = places[-1]
    if not ends_line:
        pauses.append(_pause(text, words[last].end, len(text), kept[last]))
    elif last == len(words) - 1:
        keep(words[last].end, len(text))
    offsets.update(pause for pause in pauses if pause is not None)

    _balance_pairs(text, words, offsets)
    return [(number, start, end) for start, end in _runs(text, offsets)]


def without_insertions(texts: Sequence[str], excerpt: Excerpt) -> Excerpt:
    """Give the excerpt with its own «افزود» or the like put back, wherever it would be printed with «گفت» instead."""
    pieces = [excerpt[0]]
    for number, start, end in excerpt[1:]:
        text = texts[number]
        verb = text.startswith(_AFTER_SPEECH_VERB, start) and _CONTINUING_VERB.search(respell(text[:start]))
        first = verb.start() if verb else start
        last_number, last_start, last_end = pieces[-1]
        if verb and last_number == number and last_start <= start and first <= last_end:  # part of it is there already
            first = min(first, last_start)
            pieces.pop()
        pieces.append((number, first, end))
    return tuple(pieces)


def _pause(text: str, start: int, end: int, wanted: str, *, after_word: bool = True) -> int | None:
    """The offset of the mark to keep from a stretch that is cut, where the reply has the marks `wanted`.

    A mark that follows the word before the stretch is the first choice, and a colon there is kept even unasked.
    """
    marks = [offset for offset in range(start, end) if text[offset] in _PAUSES and not _is_in_number(text, offset)]
    colons = [offset for offset in marks if text[offset] == ":"]
    follows_word = bool(marks) and after_word and not any(map(str.isalnum, text[start : marks[0]]))
    if follows_word and marks[0] in colons:
        return marks[0]
    if ":" in wanted:
        return colons[0] if colons else None
    if set(wanted).isdisjoint(_PAUSES):
        return None
    if follows_word:
        return marks[0]
    return next((offset for offset in reversed(marks) if offset not in colons), None)


def _is_in_number(text: str, offset: int) -> bool:
    return text[offset - 1 : offset].isdigit() and text[offset + 1 : offset + 2].isdigit()


def _balance_pairs(text: str, words: Sequence[Word], offsets: set[int]) -> None:
    """Amend the kept offsets, so that quotation marks and brackets stay only in pairs.

    A pair stays if the first and the last word within it do. Anywhere else, a mark would stand apart from its words.
    """
    open_marks: list[int] = []
    for offset, character in enumerate(text):
        if character not in _OPENERS and character not in _OPENERS.values():
            continue
        offsets.discard(offset)
        if open_marks and _OPENERS.get(character) == text[open_marks[-1]]:
            opened = open_marks.pop()
            within = [word for word in words if opened < word.start < offset]
            if within and within[0].start in offsets and within[-1].start in offsets:
                offsets.update(range(opened, within[0].start), range(within[-1].end, offset + 1))
        elif character in _OPENERS.values():
            open_marks.append(offset)


def _runs(text: str, offsets: set[int]) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch of kept characters, without the blanks at its ends."""
    for is_kept, run in groupby(range(len(text)), offsets.__contains__):
        visible = [offset for offset in run if not text[offset].isspace() and text[offset] != ZWNJ]
        if is_kept and visible:
            yield visible[0], visible[-1] + 1
