"""Sentence boundaries, in time linear in the text."""

import re
import unicodedata
from itertools import pairwise

from persum_tools.core.patterns import lazy
from persum_tools.persian.characters import (
    FINAL_MARKS,
    HALF_SPACES,
    INVISIBLES,
    LINE_BREAKS,
    TATWEEL,
    VERB_ENDINGS,
    plain_word,
)
from persum_tools.persian.furniture import DATELINE
from persum_tools.persian.lines import unwrap

Span = tuple[int, int]

_UNSEEN = HALF_SPACES + INVISIBLES + "\u200d"
_SPACES = " \t\x1c\x1d\x1e\x1f\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_BLANK = _SPACES + _UNSEEN
_CANDIDATE = lazy(
    rf"[{FINAL_MARKS}{LINE_BREAKS}](?:(?<=[{LINE_BREAKS}])|"
    rf"(?:[{_BLANK}]*+[{FINAL_MARKS}])*+"
    rf"(?P<closers>(?:[{_UNSEEN}]*+[\"'”’](?!\w)|[{_BLANK}]*+[»)\]])*+){TATWEEL}*+(?:\[\d{{1,3}}\])*+"
    rf"(?P<gap>[{_BLANK}]*+)(?=(?P<next>[^{LINE_BREAKS}])?))"
)
_LOOK = 24
_WORD = rf"[\w\u064b-\u065f\u0670{INVISIBLES}]"
_NEXT_WORD = lazy(rf"{_WORD}{{0,{_LOOK}}}")
_WORD_REVERSED = lazy(rf"[{_BLANK}]*+({_WORD}*+)[{_BLANK}]*+(.?)", re.DOTALL)
_ADDRESS = lazy(r"(?:://|www\.|@)\S*$")

_LETTER_NAMES_ONLY = frozenset("اف جی اچ ال ار آر اس دبلیو ایکس کیو".split())
_LETTER_NAMES = _LETTER_NAMES_ONLY | frozenset("آ ا ای آی بی سی دی کی کا ام ان او پی تی یو وی وای".split())
_LATIN_ABBREVIATIONS = frozenset("mr mrs ms dr prof st vs no vol pp inc co ltd jr sr fig al".split())
_LIST_MARKER = lazy(r"الف|و|\d{3}|[IVX]{2,5}")
_CONTINUATIONS = frozenset("را است بود نیز هم که و یا شد کرد بودند هستند پرسید نام".split())
_VERB = lazy(
    r"(?:\w*(?:ست|شد|کرد|بود|شود|کند|دارد|داشت|داد|دهد|رفت|گفت|[آا]مد|رسید)(?:م|یم|ید|ند)?"
    r"|\w+[دتن](?:یم|ند)|ن?می\w+[دم]|اند)"
)


def split_sentences(text: str, start: int = 0, stop: int | None = None) -> list[Span]:
    """Where each sentence of text[start:stop] starts and ends. Only white space is left between them."""
    flowed = unwrap(text[start:stop])
    cuts = [0]
    for found in _CANDIDATE.finditer(flowed):
        if found["next"] is None or _ends_sentence(flowed, found, cuts[-1]):
            cuts.append(found.end() + _closes_quotation(flowed, found, cuts[-1]))
    cuts.append(len(flowed))
    if ":" in flowed:
        cuts = sorted(cuts + [dateline.end() for cut in cuts if (dateline := DATELINE.match(flowed, cut))])
    spans = []
    for left, right in pairwise(cuts):
        piece = flowed[left:right]
        if piece.strip(_BLANK + LINE_BREAKS):
            spans.append((start + right - len(piece.lstrip()), start + left + len(piece.rstrip())))
    return spans


def _ends_sentence(text: str, found: re.Match[str], sentence_start: int) -> bool:
    """Whether final marks with more text on their line end the sentence."""
    place = found.start()
    if found["next"] in "،,؛;:" + FINAL_MARKS:
        return False
    if found[0] == ". " and text[max(0, place - 2) : place] in VERB_ENDINGS:  # nine stops in ten
        return True
    before, earlier = _word_before(text, place, sentence_start)
    after = _standard(_NEXT_WORD.findall(text, found.end(), found.end() + _LOOK)[0])
    marks = "".join(mark for mark in text[place : found.start("closers")] if mark in FINAL_MARKS)
    spaced = bool(found["gap"].strip(_UNSEEN))
    if not before and not earlier:
        return False
    if not spaced and ((_is_latin(before) and _is_latin(after)) or _ADDRESS.search(text, max(0, place - 200), place)):
        return False
    if not spaced and _is_latin(after) and text[place - 1 : place] == " ":  # as in .NET
        return False
    if found["closers"] and (after in _CONTINUATIONS or (not before and earlier in "([")):
        return False
    if marks == ".":
        return _stop_ends_sentence(before, earlier, after, spaced=spaced or bool(found["closers"]))
    if marks.strip(".…"):
        return not (found["closers"] and marks[0] != "." and not _VERB.fullmatch(before))
    return bool(_VERB.fullmatch(before)) and (spaced or bool(after)) and after not in _CONTINUATIONS


def _closes_quotation(text: str, found: re.Match[str], sentence_start: int) -> bool:
    """Whether a straight quotation mark between the stop and the next word is this sentence's."""
    return found["next"] == '"' and not found["gap"] and text.count('"', sentence_start, found.end()) % 2 == 1


def _stop_ends_sentence(before: str, earlier: str, after: str, *, spaced: bool) -> bool:
    if not earlier and _LIST_MARKER.fullmatch(before):
        return False
    if before.isdigit():
        is_decimal = not spaced and after[:1].isdigit()
        is_list_marker = len(before) <= 2 and earlier in ":؛;،,.-–*•("
        return not (is_decimal or is_list_marker)
    if len(before) == 1 and before not in "و":
        return False
    if before.lower() in _LATIN_ABBREVIATIONS or before in _LETTER_NAMES_ONLY:
        return False
    if before in _LETTER_NAMES:
        return not (earlier == "." or (after in _LETTER_NAMES and not (spaced and after in ("وی", "او", "ای"))))
    return True


def _word_before(text: str, place: int, sentence_start: int) -> tuple[str, str]:
    """The word that ends at `place`, and the character before that word; each "" at the sentence's start."""
    word, earlier = _WORD_REVERSED.findall(text[max(sentence_start, place - _LOOK) : place][::-1])[0]
    return _standard(word[::-1]), earlier


def _standard(word: str) -> str:
    return plain_word(unicodedata.normalize("NFKC", word))


def _is_latin(word: str) -> bool:
    return word.isascii() and bool(word) and not word.isdigit()
