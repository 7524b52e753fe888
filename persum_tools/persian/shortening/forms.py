"""The forms in which a sentence may stand in a summary."""

from dataclasses import dataclass

from persum_tools.core.document import Excerpt, Piece
from persum_tools.core.text import count_words
from persum_tools.persian.excerpts import excerpt_text
from persum_tools.persian.shortening import cuts
from persum_tools.persian.shortening.anaphora import find_pointer, leans_on
from persum_tools.persian.shortening.article import Article, Voice
from persum_tools.persian.shortening.cuts import NAMED, NO_CUT, OCCASION, SPEECH, kept_spans
from persum_tools.persian.shortening.patterns import Span
from persum_tools.persian.shortening.sentence import Sentence


@dataclass(slots=True)
class Form:
    excerpt: Excerpt
    text: str
    """Respelled."""
    words: int
    edits: int
    statement: str
    """What its sentence says after the same opening, without who says it."""
    pointer: str | None
    """The noun by which it points at an earlier sentence; empty for a pronoun."""
    voice: Voice
    is_speech: bool
    follows_person: bool
    """It may only follow a line about the same person."""


def forms_of(article: Article, number: int, *, whole: bool = False) -> list[Form]:
    """The fullest comes first. With `whole`, the sentence as it is written is the only one."""
    sentence, voice = article[number], article.voice(number)
    is_speech = voice.frame is not None or sentence.speech is not None
    is_quoted = is_speech and article[number if voice.frame is None else voice.frame].opens_quotation
    endings = [NO_CUT] if is_quoted or whole else cuts.find_endings(sentence)
    forms: list[Form] = []
    excerpt: Excerpt
    for opening in cuts.find_openings(sentence):
        statement = _statement(sentence, opening.spans)
        is_explained = sentence.has_pronoun and sentence.subject_end is None and voice.frame is None
        pointer = None if is_explained else find_pointer(statement, speaker=voice.name is not None)
        if whole:
            excerpt, text = ((number, 0, len(sentence.text)),), sentence.text
            return [
                Form(excerpt, text, count_words(text), 0, statement, pointer, voice, is_speech, sentence.has_pronoun)
            ]
        if forms and ((pointer is not None and forms[0].pointer is None) or leans_on(statement, _occasion(sentence))):
            continue
        announcement = cuts.find_announcement(sentence) if not forms else None
        for ending in [*endings, announcement] if announcement else endings:
            edits = opening.edits | ending.edits
            for excerpt, named, follows in _with_speaker(article, number, voice, opening.spans + ending.spans):
                text = excerpt_text(article.respelled, excerpt)
                says = is_speech and not edits & SPEECH
                forms.append(
                    Form(excerpt, text, count_words(text), edits | named, statement, pointer, voice, says, follows)
                )
    return forms


def plainest_statement(forms: list[Form]) -> str:
    """What a sentence says, without its occasion if that can go."""
    return (forms[-1] if forms[-1].edits & OCCASION else forms[0]).statement


def with_connective(article: Article, form: Form) -> tuple[Excerpt, int] | None:
    """The form with the «اما» or the like that it lost, and how many words that adds."""
    (number, start, end), *rest = form.excerpt
    sentence = article[number]
    if form.edits & NAMED or not (sentence.connective and sentence.connective.argues) or start != sentence.subject:
        return None
    return ((number, sentence.own_words, end), *rest), count_words(sentence.text[sentence.own_words : start])


def _occasion(sentence: Sentence) -> str:
    return " ".join([sentence.text[start:end] for start, end in sentence.speech.occasions]) if sentence.speech else ""


def _statement(sentence: Sentence, spans: list[Span]) -> str:
    text, said = sentence.text, sentence.speech
    if not (spans or said):
        return text[sentence.subject_end :]
    kept = kept_spans(text, [*spans, (said.verb, said.words)] if said else spans, sentence.subject_end or 0, len(text))
    return " ".join([text[start:end] for start, end in kept])


def _with_speaker(article: Article, number: int, voice: Voice, spans: list[Span]) -> list[tuple[Excerpt, int, bool]]:
    """A cut sentence as it would follow a line of the same speaker, and as it would stand alone.

    Each comes with NAMED if that applies, and with whether it must follow such a line.
    """
    sentence, name = article[number], voice.name
    text, said, size = sentence.text, sentence.speech, len(sentence.text)

    def pieces(cut: list[Span], start: int = 0, stop: int = size) -> tuple[Piece, ...]:
        return tuple([(number, *span) for span in kept_spans(text, cut, start, stop)])

    without_verb = [*spans, (said.verb, said.mark)] if said and said.only_continues else spans
    leans = voice.frame is not None or sentence.has_pronoun or voice.introduced != number
    own = spans if leans else without_verb
    plain = (own and pieces(own)) or ((number, 0, size),)
    if not (leans and name):
        return [(plain, 0, leans)]
    if voice.frame is not None and (frame := article[voice.frame].speech):
        named = (name, (voice.frame, frame.mark if frame.only_continues else frame.verb, frame.mark + 1), *plain)
    else:
        named = (*pieces(spans, 0, sentence.subject), name, *pieces(without_verb, sentence.subject_end or 0))
    return [(plain, 0, True), (named, NAMED, False)]
