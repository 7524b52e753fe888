"""Sentence boundaries, in time linear in the text.

Every line break and every final mark is a candidate. A line break ends a sentence unless a margin caused it (lines.py).
A mark is judged by the word before it and the word after. In «دکتر م. احمدی آمد. نرخ ۲.۵ درصد شد.», the first stop
follows an initial and the third is within a number, so there are two sentences.
"""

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

# Characters that show nothing, and may stand anywhere around a mark.
_UNSEEN = HALF_SPACES + INVISIBLES + "\u200d"

# White space that does not break a line.
_SPACES = " \t\x1c\x1d\x1e\x1f\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))

_BLANK = _SPACES + _UNSEEN

# A place where a sentence may end.
_CANDIDATE = lazy(
    rf"[{FINAL_MARKS}{LINE_BREAKS}]"
    rf"(?:(?<=[{LINE_BREAKS}])"  # a line break is all that there is to match
    rf"|(?:[{_BLANK}]*+[{FINAL_MARKS}])*+"  # more marks, as in «؟!»
    rf"(?P<closers>(?:[{_UNSEEN}]*+[\"'”’](?!\w)|[{_BLANK}]*+[»)\]])*+)"  # closing quotation marks and brackets
    rf"{TATWEEL}*+(?:\[\d{{1,3}}\])*+"  # references, as in «[۱۲]»
    rf"(?P<gap>[{_BLANK}]*+)"
    rf"(?=(?P<next>[^{LINE_BREAKS}])?))"  # the next character, unless the line ends
)

# In characters: how much of a word beside a mark is looked at.
_LONGEST_WORD = 24

# In characters: how far back a web or mail address may have begun.
_LONGEST_ADDRESS = 200

# A character of a word, which may be a vowel mark.
_WORD = rf"[\w\u064b-\u065f\u0670{INVISIBLES}]"

_NEXT_WORD = lazy(rf"{_WORD}{{0,{_LONGEST_WORD}}}")

# In reversed text: the word before a mark, and the character before that word.
_WORD_REVERSED = lazy(rf"[{_BLANK}]*+({_WORD}*+)[{_BLANK}]*+(.?)", re.DOTALL)

# A web or mail address that has not ended yet.
_ADDRESS = lazy(r"(?:://|www\.|@)\S*$")

# A web address that was typed with a space after each stop, up to one of its stops, as in «www. example».
_SPACED_ADDRESS = lazy(r"(?i)\bwww(?: ?\. ?(?!(?:ir|com|org|net)$)[a-z\d-]+)*$")

_DOMAINS = frozenset("ir com org net gov edu ac".split())

# A reporter's question within the frame of its answer, as in «در پاسخ به این سؤال که …؟ گفت:». No sentence ends in it.
_FRAMED_QUESTION = lazy(
    r"پاسخ (?:به )?(?:ا[یي]ن )?(?:س[وؤئ]ال|پرسش)[^:.؟\n]{0,30}? (?:[کك]ه|مبن[یي] بر)"
    r"(?:(?! گفت\b| افزود|[.؟] (?:و[یي]|او) )[^:\n]){1,450}+"
    r"(?:(?: گفت| افزود) ?:|(?<=[کك]رد|اشت|داد):)"
)

# The names of Latin letters, as in «اف.بی.آی», that are no Persian words.
_LETTER_NAMES_ONLY = frozenset("اف جی اچ ال ار آر اس دبلیو ایکس کیو".split())

# With those that are words too.
_LETTER_NAMES = _LETTER_NAMES_ONLY | frozenset("آ ا ای آی بی سی دی کی کا ام ان او پی تی یو وی وای".split())

# The letters' names that often open a sentence, as words.
_OPENING_WORDS = ("وی", "او", "ای")

_LATIN_ABBREVIATIONS = frozenset("mr mrs ms dr prof st vs no vol pp inc co ltd jr sr fig al".split())

# What numbers an item of a list, besides one letter or two digits.
_LIST_MARKER = lazy(r"الف|و|\d{3}|[IVX]{2,5}")

# Words that go on with a sentence after a quotation or an ellipsis, as in «"چرا؟" نام دارد».
_CONTINUATIONS = frozenset("را است بود نیز هم که و یا شد کرد بودند هستند پرسید نام".split())

# A word that looks like a finite verb, with which a Persian sentence ends.
_VERB = lazy(
    r"(?:\w*(?:ست|شد|کرد|بود|شود|کند|دارد|داشت|داد|دهد|رفت|گفت|[آا]مد|رسید)(?:م|یم|ید|ند)?"
    r"|\w+[دتن](?:یم|ند)|ن?می\w+[دم]|اند)"
)


def split_sentences(text: str, start: int = 0, stop: int | None = None) -> list[Span]:
    """Give where each sentence of text[start:stop] starts and ends. Only white space is left between them."""
    flowed = unwrap(text[start:stop])
    questions = {place for found in _FRAMED_QUESTION.finditer(flowed) for place in range(*found.span())}
    cuts = [0]
    for found in _CANDIDATE.finditer(flowed):
        if questions and found.start() in questions:
            continue
        if found["next"] is None or _ends_sentence(flowed, found, cuts[-1]):
            takes_quote = _closes_quotation(flowed, found, cuts[-1])
            cuts.append(found.end() + 1 if takes_quote else found.end())
    cuts.append(len(flowed))
    if ":" in flowed:
        # «تهران - ایرنا:» is a sentence of its own, and furniture.
        datelines = filter(None, [DATELINE.match(flowed, cut) for cut in cuts])
        cuts = sorted(cuts + [dateline.end() for dateline in datelines])
    spans = []
    for left, right in pairwise(cuts):
        piece = flowed[left:right]
        if piece.strip(_BLANK + LINE_BREAKS):
            spans.append((start + right - len(piece.lstrip()), start + left + len(piece.rstrip())))
    return spans


def _ends_sentence(text: str, found: re.Match[str], sentence_start: int) -> bool:
    """Tell whether final marks with more text on their line end the sentence."""
    place = found.start()
    if found["next"] in "،,؛;:" + FINAL_MARKS:
        return False
    if found[0] == ". " and text[max(0, place - 2) : place] in VERB_ENDINGS:  # nine stops in ten
        return True
    before, earlier = _word_before(text, place, sentence_start)
    after = _standard(_NEXT_WORD.findall(text, found.end(), found.end() + _LONGEST_WORD)[0])
    marks = "".join(mark for mark in text[place : found.start("closers")] if mark in FINAL_MARKS)
    spaced = bool(found["gap"].strip(_UNSEEN))
    if not before and not earlier:
        return False
    if not spaced and _is_within_a_name(text, place, before, after):
        return False
    if _is_latin(before) and _is_latin(after) and _is_within_a_spaced_address(text, place, after):
        return False
    if (found["closers"] and after in _CONTINUATIONS) or (not before and earlier in "(["):
        return False
    if marks == ".":
        return _stop_ends_sentence(before, earlier, after, spaced=spaced or bool(found["closers"]))
    if marks.strip(".…"):
        # A question or an exclamation in quotation marks, with no verb, is a title within the sentence.
        is_title = found["closers"] and marks[0] != "." and not _VERB.fullmatch(before)
        return not is_title
    # An ellipsis ends a sentence only after a verb.
    return bool(_VERB.fullmatch(before)) and (spaced or bool(after)) and after not in _CONTINUATIONS


def _is_within_a_name(text: str, place: int, before: str, after: str) -> bool:
    """Tell whether a mark with no space after it belongs to an address, or to a name such as Node.js or .NET."""
    if _is_latin(after) and (_is_latin(before) or text[place - 1 : place] == " "):
        return True
    return _ADDRESS.search(text, max(0, place - _LONGEST_ADDRESS), place) is not None


def _is_within_a_spaced_address(text: str, place: int, after: str) -> bool:
    """Tell whether a stop between two Latin words is one of those in «www. example. ir»."""
    return after in _DOMAINS or _SPACED_ADDRESS.search(text, max(0, place - _LONGEST_ADDRESS), place) is not None


def _closes_quotation(text: str, found: re.Match[str], sentence_start: int) -> bool:
    """Tell whether a straight quotation mark between the stop and the next word is this sentence's."""
    return found["next"] == '"' and not found["gap"] and text.count('"', sentence_start, found.end()) % 2 == 1


def _stop_ends_sentence(before: str, earlier: str, after: str, *, spaced: bool) -> bool:
    """Tell whether one full stop between two words ends the sentence, and no number, initial or abbreviation.

    `earlier` is the character before the word `before`, and is "" at the sentence's start.
    """
    if not earlier and _LIST_MARKER.fullmatch(before):
        return False
    if before.isdigit():
        is_decimal = not spaced and after[:1].isdigit()
        is_list_marker = len(before) <= 2 and earlier in ":؛;،,.-–*•("
        return not (is_decimal or is_list_marker)
    if len(before) == 1 and before not in "و":
        return False
    if before[:-1].isdigit() and after in ("ق", "ش"):  # a year that is glued to the «ه» of «ه.ق»
        return False
    if before.lower() in _LATIN_ABBREVIATIONS or before in _LETTER_NAMES_ONLY:
        return False
    if before in _LETTER_NAMES:
        letter_follows = after in _LETTER_NAMES and not (spaced and after in _OPENING_WORDS)
        return not (earlier == "." or letter_follows)
    return True


def _word_before(text: str, place: int, sentence_start: int) -> tuple[str, str]:
    """Give the word that ends at `place`, and the character before that word. Each is "" at the sentence's start."""
    word, earlier = _WORD_REVERSED.findall(text[max(sentence_start, place - _LONGEST_WORD) : place][::-1])[0]
    return _standard(word[::-1]), earlier


def _standard(word: str) -> str:
    return plain_word(unicodedata.normalize("NFKC", word))


def _is_latin(word: str) -> bool:
    return word.isascii() and bool(word) and not word.isdigit()
