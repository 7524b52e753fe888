"""The forms in which a sentence may stand in a summary."""

from collections.abc import Iterator
from enum import IntFlag, auto
from typing import NamedTuple

from persum_tools.core.document import Excerpt, Piece
from persum_tools.persian.excerpts import excerpt_text
from persum_tools.persian.shortening import clauses
from persum_tools.persian.shortening.anaphora import find_connective, find_pointer
from persum_tools.persian.shortening.article import Article, Voice
from persum_tools.persian.shortening.bylines import find_interview
from persum_tools.persian.shortening.patterns import BLANKS, Span, pattern
from persum_tools.persian.shortening.speech import THIS_EVENT

_BEFORE_PHRASE = r"(?= (?:،|(?:با|در|درباره|به|از|بر|ضمن|نیز|هم)\b|$))"
_FILLER = pattern(
    rf" ،? (?:(?:همچنین|سپس|(?:{THIS_EVENT}|در (?:ادامه|پایان|خاتمه)){_BEFORE_PHRASE}"
    r"|در (?:ادامه|پایان|بخش دیگری? از|بخشی از) (?:(?:سخنان|صحبت های|اظهارات) خود|سخنانش|صحبت هایش|اظهاراتش)"
    r"|با (?:اعلام|بیان|تایید) این (?:خبر|مطلب)(?! که))\b ،? )+"
)
"""What only ties a speaker's words to those before them."""


class Edit(IntFlag):
    OCCASION = auto()
    CLAUSE = auto()
    SPEECH = auto()
    """All that follows «… خبر داد» is dropped."""
    BRACKETS = auto()
    NAMED = auto()
    """The speaker is named from an earlier sentence."""


class Form(NamedTuple):
    excerpt: Excerpt
    text: str
    statement: str
    """What it says, without who says it; respelled."""
    edits: int
    person: int
    """The sentence that introduced whom it quotes or is about."""
    is_speech: bool
    is_bare_speech: bool
    """It goes on with a speech that an earlier sentence opened."""
    follows_person: bool = False
    """It may only follow a line with the same person."""
    pointer: str | None = None
    """It may only follow a line that has this noun; if that is empty, only the sentence before it."""


def forms_of(article: Article, number: int, *, whole: bool = False) -> list[Form]:
    """The fullest comes first. With `whole`, the sentence as it is written is the only one."""
    voice = article.voice(number)
    forms: list[Form] = []
    for cuts, edits in _shortenings(article, number):
        forms += _with_speaker(article, number, voice, cuts, edits)
        if whole:
            text, leans = article.texts[number], article[number].has_pronoun
            return [forms[0]._replace(excerpt=((number, 0, len(text)),), text=text, follows_person=leans)]
    return forms


def with_connective(article: Article, form: Form) -> tuple[Excerpt, int] | None:
    """The form with the «اما» or the like that it lost, and how many words that adds."""
    (number, start, end), *rest = form.excerpt
    sentence = article[number]
    if form.edits & Edit.NAMED or not (
        sentence.connective and sentence.connective.argues and start == sentence.subject
    ):
        return None
    return ((number, sentence.own_words, end), *rest), len(sentence.text[sentence.own_words : start].split())


def _shortenings(article: Article, number: int) -> Iterator[tuple[list[Span], int]]:
    """Each way to shorten it, as the spans that go. The first drops only what always goes."""
    sentence = article[number]
    text, end, said, subject_end = sentence.text, sentence.end, sentence.speech, sentence.subject_end
    always = [(0, sentence.start), (end, len(text))]
    if sentence.connective:
        always.append((sentence.own_words, sentence.connective.end))
    frame_end = said.verb if said else end
    if interview := find_interview(text, sentence.subject, frame_end):
        always.append(interview)
    if subject_end and (filler := _FILLER.match(text, subject_end, frame_end)):
        always.append(filler.span())
    always += _stray_quotes(text, said.words if said else sentence.subject, end)

    openings: list[tuple[list[Span], int]] = [([], 0)]
    statement = said.words if said else sentence.subject
    if said and subject_end:
        connective = find_connective(text, said.words)
        has_adjuncts = bool(_kept(text, [(0, subject_end), *always, (said.verb, len(text))]))
        if connective and not has_adjuncts:
            always.append((said.words, connective.end))
        elif not connective and said.occasions and _kept(text, always + said.occasions) != _kept(text, always):
            openings.append((said.occasions, Edit.OCCASION))

    frame = number if said else article.voice(number).frame
    is_quoted = frame is not None and article.is_quoted(frame)
    endings: list[tuple[list[Span], int]] = [([], 0)]
    if not is_quoted:
        stops = clauses.find_stops(text, statement, end)
        endings += [([(stop, end)], Edit.CLAUSE) for stop in dict.fromkeys(stops[:1] + stops[-1:])]
        if "(" in text and (brackets := clauses.find_long_brackets(text, sentence.subject, end)):
            endings += [(cuts + brackets, edits | Edit.BRACKETS) for cuts, edits in endings[:2]]
    for opening, opening_edits in openings:
        for ending, ending_edits in endings:
            yield always + opening + ending, opening_edits | ending_edits
    if said and said.first_clause_end and clauses.can_stop_at(text, said.first_clause_end, end):
        yield [*always, (said.first_clause_end, end)], Edit.SPEECH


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


def _with_speaker(article: Article, number: int, voice: Voice, cuts: list[Span], edits: int) -> Iterator[Form]:
    """One shortening as it would follow a line of the same speaker, and as it would stand alone."""
    sentence = article[number]
    text, said, name = sentence.text, sentence.speech, voice.name
    is_speech = voice.frame is not None or (said is not None and not edits & Edit.SPEECH)
    frame_cuts = [(0, sentence.subject_end or 0), *([(said.verb, said.words)] if said else [])]
    statement = " ".join([text[start:end] for start, end in _kept(text, cuts + frame_cuts)])
    pointer = find_pointer(statement, speaker=name is not None)
    if (
        said
        and edits & Edit.OCCASION
        and pointer is not None
        and not find_pointer(text[sentence.subject_end : said.verb])
    ):
        return
    if sentence.has_pronoun and sentence.subject_end is None and voice.frame is None:
        pointer = None

    def form(pieces: list[Piece], edits: int, *, follows: bool = False) -> Form:
        excerpt = tuple(pieces) or ((number, 0, len(text)),)
        written = excerpt_text(article.texts, excerpt)
        return Form(
            excerpt,
            written,
            statement,
            int(edits),
            voice.introduced,
            is_speech,
            voice.frame is not None,
            follows,
            pointer,
        )

    def pieces(*more_cuts: Span) -> list[Piece]:
        return [(number, start, end) for start, end in _kept(text, [*cuts, *more_cuts])]

    verb = [(said.verb, said.mark)] if said and said.only_continues else []
    if voice.frame is not None:
        yield form(pieces(), edits, follows=True)
        if name and (frame := article[voice.frame].speech):
            opening = (voice.frame, frame.mark if frame.only_continues else frame.verb, frame.mark + 1)
            yield form([name, opening, *pieces()], edits | Edit.NAMED)
    elif sentence.has_pronoun or (name and name[0] != number):
        yield form(pieces(), edits, follows=True)
        if name and sentence.subject_end:
            before, after = pieces((sentence.subject, len(text))), pieces((0, sentence.subject_end), *verb)
            yield form([*before, name, *after], edits | Edit.NAMED)
    else:
        yield form(pieces(*verb), edits)


def _kept(text: str, cuts: list[Span]) -> list[Span]:
    """What the cuts leave, without the blanks around it."""
    kept, place = [], 0
    for start, end in sorted([*cuts, (len(text), len(text))]):
        if place < start and (part := text[place:start].lstrip(BLANKS)).strip(BLANKS + "،"):
            kept.append((start - len(part), start - len(part) + len(part.rstrip(BLANKS))))
        place = max(place, end)
    return kept
