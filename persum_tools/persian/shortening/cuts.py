"""The spans that can be cut from a sentence: those that always go, and the choices at its opening and its end."""

from typing import NamedTuple

from persum_tools.persian.characters import FINAL_MARKS
from persum_tools.persian.shortening import clauses
from persum_tools.persian.shortening.anaphora import find_connective
from persum_tools.persian.shortening.bylines import find_interview
from persum_tools.persian.shortening.patterns import BLANKS, Span, pattern
from persum_tools.persian.shortening.sentence import Sentence
from persum_tools.persian.shortening.speech import THIS_EVENT

OCCASION, CLAUSE, SPEECH, BRACKETS, NAMED = EDITS = (1, 2, 4, 8, 16)
"""What may be done to a sentence, as bits. SPEECH drops all after «… خبر داد»; NAMED puts a name for «وی»."""

_BEFORE_PHRASE = r"(?= (?:،|(?:با|در|درباره|به|از|بر|ضمن|نیز|هم)\b|$))"
_FILLER = pattern(
    rf" ،? (?:(?:همچنین|سپس|(?:{THIS_EVENT}|در (?:ادامه|پایان|خاتمه)){_BEFORE_PHRASE}"
    r"|در (?:ادامه|پایان|بخشی از) (?:(?:سخنان|صحبت های|اظهارات) خود|سخنانش|صحبت هایش|اظهاراتش)"
    r"|در بخش دیگری? از (?:\w+(?: های)? خود|سخنانش|صحبت هایش|اظهاراتش)"
    r"|(?:با|ضمن) (?:اعلام|بیان|تایید) (?:این (?:خبر|مطلب)(?! که)|(?:خبر|مطلب) فوق))\b ،? )+"
)
"""What only ties a speaker's words to those before them."""
_SEPARATORS = BLANKS + "،"


class Cut(NamedTuple):
    spans: list[Span]
    edits: int


NO_CUT = Cut([], 0)


def find_openings(sentence: Sentence) -> list[Cut]:
    """The first drops only what always goes. A second also drops the occasion."""
    text, start, end, own_words, connective, subject, subject_end, said, _ = sentence
    always = [(0, start)] if start else []
    if end < len(text):
        always.append((end, len(text)))
    if connective:
        always.append((own_words, connective.end))
    frame_end = said.verb if said else end
    if interview := find_interview(text, subject, frame_end):
        always.append(interview)
    if subject_end and frame_end > subject_end + 1 and (filler := _FILLER.match(text, subject_end, frame_end)):
        always.append(filler.span())
    if "«" in text or "»" in text or '"' in text or "“" in text or "”" in text:
        always += _stray_quotes(text, said.words if said else subject, end)
    if said and subject_end:
        leaning = find_connective(text, said.words)
        adjuncts = kept_spans(text, always, subject_end, said.verb)
        if leaning and not adjuncts:
            always.append((said.words, leaning.end))
        elif not leaning and adjuncts and kept_spans(text, always + said.occasions, subject_end, said.verb) != adjuncts:
            return [Cut(always, 0), Cut(always + said.occasions, OCCASION)]
    return [Cut(always, 0)]


def find_endings(sentence: Sentence) -> list[Cut]:
    """The first keeps the end. A line with no final mark may be a heading or cut short, and is left alone."""
    text, end, said = sentence.text, sentence.end, sentence.speech
    if text[:end].rstrip(BLANKS)[-1:] not in FINAL_MARKS:
        return [NO_CUT]
    endings = [NO_CUT]
    if stops := clauses.find_stops(text, said.words if said else sentence.subject, end):
        endings += [Cut([(stop, end)], CLAUSE) for stop in dict.fromkeys((stops[0], stops[-1]))]
    if "(" in text and (brackets := clauses.find_long_brackets(text, sentence.subject, end)):
        endings += [Cut(spans + brackets, edits | BRACKETS) for spans, edits in endings[:2]]
    return endings


def find_announcement(sentence: Sentence) -> Cut | None:
    """In «… خبر داد و گفت: …», all from the «و»."""
    stop = sentence.speech and sentence.speech.first_clause_end
    return (
        Cut([(stop, sentence.end)], SPEECH) if stop and clauses.can_stop_at(sentence.text, stop, sentence.end) else None
    )


def _stray_quotes(text: str, start: int, end: int) -> list[Span]:
    """The mark that opens or closes a quotation of several sentences, which would be left without its mate."""
    last = len(text[:end].rstrip(BLANKS + ".!؟")) - 1
    opened = text.count("«") + text.count("“") - text.count("»") - text.count("”")
    is_odd = text.count('"') % 2 == 1
    if text.startswith(("«", "“") if opened > 0 else '"' if is_odd else (), start):
        return [(start, start + 1)]
    if text.startswith(("»", "”") if opened < 0 else '"' if is_odd else (), last):
        return [(last, last + 1)]
    return []


def kept_spans(text: str, cuts: list[Span], place: int, stop: int) -> list[Span]:
    """What the cuts leave of text[place:stop], without the blanks around each part."""
    kept = []
    for start, end in [*sorted(cuts), (stop, stop)]:
        if start > stop:
            start = stop
        if place < start and (part := text[place:start].lstrip(BLANKS)).strip(_SEPARATORS):
            kept.append((start - len(part), start - len(part) + len(part.rstrip(BLANKS))))
        if end > place:
            place = end
    return kept
