"""The lines that a sentence offers a summary, and what each needs before it. Selectors use only this module.

After «وزیر نیرو گفت: سد پر شد.», the sentence «وی در نشست خبری افزود: آب هست.» offers

    وزیر نیرو در نشست خبری گفت: آب هست.    the fullest
    وزیر نیرو گفت: آب هست.                  the briefest
    وی افزود: آب هست.                       only after a line of the same speaker, where the other two may not stand
"""

from dataclasses import dataclass
from typing import NamedTuple

from persum_tools.core.document import Excerpt
from persum_tools.core.text import count_words
from persum_tools.persian.excerpts import excerpt_text
from persum_tools.persian.shortening.article import Article
from persum_tools.persian.shortening.connectives import ARGUING
from persum_tools.persian.shortening.needs import find_cuts, find_dependence, is_unclear
from persum_tools.persian.shortening.pointers import Need, find_need
from persum_tools.persian.shortening.quotations import RUN_ON, Quotation
from persum_tools.persian.shortening.rules import Cut
from persum_tools.persian.shortening.sentence import Sentence
from persum_tools.persian.shortening.speech import SPEECH_VERB, TOPIC, is_relayed
from persum_tools.persian.shortening.subjects import PRONOUN
from persum_tools.persian.shortening.voices import Voice
from persum_tools.persian.shortening.words import BLANKS, content_words, has_any, states_a_fact

__all__ = ["Article", "Line", "content_words", "lines_of", "speaker_of", "states_a_fact", "with_connective"]

# What the line before may be: the first line counts as following someone else.
SOMEONE_ELSE = "someone else's"
SAME_SPEAKER = "the same speaker's"
SAME_SPEECH = "under the same «گفت:»"

_ANYWHERE = (SOMEONE_ELSE, SAME_SPEAKER, SAME_SPEECH)
_AFTER_SPEAKER = (SAME_SPEAKER, SAME_SPEECH)

_SEPARATORS = BLANKS + "،"

# In words. A longer topic is not repeated before a later sentence of its speech, nor is a longer frame with no speaker.
_LONGEST_TOPIC = 8
_LONGEST_BORROWED_FRAME = 14


@dataclass(slots=True)
class Line:
    sentence: int
    excerpt: Excerpt
    words: int
    # What it says, respelled, without who says it.
    statement: str
    # The sentence that must come too, for something that this line points at.
    antecedent: int | None
    # It points at something that its article never gives, or nothing tells whose words it is.
    dangles: bool
    # The names of the rules that shaped it.
    rules: tuple[str, ...]
    _text: str
    _need: Need | None
    _follows: tuple[str, ...]
    # The article and the identity of its voice.
    _speaker: tuple[int, str | int] | None
    # The sentence that brings in its speaker.
    _anchor: int | None
    # The sentence whose «گفت:» it stands under, which may be its own.
    _frame: int | None

    @property
    def stands_alone(self) -> bool:
        return self.antecedent is None and SOMEONE_ELSE in self._follows

    @property
    def needs(self) -> int | None:
        """The earlier sentence that it leans on, for a thing or for its speaker."""
        if self.stands_alone:
            return None
        return self._anchor if self.antecedent is None else self.antecedent

    def may_follow(self, previous: "Line | None") -> bool:
        """Tell whether it reads rightly straight after a line, or as the first if that is None.

        A speaker is named when the speaker changes, and only then. A pronoun comes only after what it means.
        """
        if self._need and self.antecedent is None:
            return previous is None and SOMEONE_ELSE in self._follows
        if self._need and self.antecedent is not None:
            if previous is None or not self.antecedent <= previous.sentence < self.sentence:
                return False
            if self._need.noun is None and previous.sentence != self.antecedent:
                return False
        return self._follows is _ANYWHERE or self._relation(previous) in self._follows

    def is_explained_by(self, antecedent: "Line") -> bool:
        """Tell whether that line's cuts have left what this one points at."""
        return not (self._need and self._need.noun) or self._need.noun in antecedent._text

    def _relation(self, previous: "Line | None") -> str:
        if previous is None:
            return SOMEONE_ELSE
        if self._frame is not None and previous._frame == self._frame:
            return SAME_SPEECH
        if previous._speaker == self._speaker or previous.sentence == self._anchor:
            return SAME_SPEAKER
        return SOMEONE_ELSE


class _Form(NamedTuple):
    """A line before it is checked for what it points at."""

    excerpt: Excerpt
    follows: tuple[str, ...]
    rules: tuple[str, ...]
    # The words that name its speaker, there or in the line before.
    label: str = ""


def lines_of(article: Article, number: int, *, whole: bool = False) -> list[Line]:
    """Give the lines of a sentence, the fullest first. With `whole`, the sentence as it is written is the only one.

    There are none for a heading, a notice, a question, or a sentence that would mislead without what cannot come.
    """
    if article.notices.is_no_line(number):
        return []
    sentence, voice, quotation = article[number], article.voices.of(number), article.quotations.over(number)
    label = article.text_of(voice.label) if voice else ""
    cuts, occasions = find_cuts(article, number, label)
    dependence = find_dependence(article, number, cuts)
    if dependence and (dependence.antecedent is None or article.notices.is_no_line(dependence.antecedent)):
        return []
    if whole:
        forms = [_whole_form(article, number, voice, quotation)]
    elif voice and quotation:
        forms = _run_on_forms(article, number, voice, quotation, cuts)
    elif voice:
        forms = _spoken_forms(article, number, voice, cuts, occasions)
    else:
        forms = [_Form(_pieces(article, number, cuts), _ANYWHERE, _names(cuts))]
    statement = _statement(article, number, cuts + occasions, is_quoted=quotation is not None)
    dangles = is_unclear(article, number, voice)
    speaker = (article.numbers[0], voice.identity) if voice else None
    anchor = quotation.frame if quotation else voice and voice.anchor
    frame = quotation.frame if quotation else number if sentence.speech else None
    needs: dict[str, Need | None] = {}
    lines = []
    for form in forms:
        if form.label not in needs:
            needs[form.label] = dependence or find_need(article, number, form.label, statement)
        need = needs[form.label]
        antecedent = need.antecedent if need else None
        if antecedent is not None and article.notices.is_no_line(antecedent):
            antecedent = None
        text = excerpt_text(article.respelled, form.excerpt)
        lines.append(
            Line(
                number,
                form.excerpt,
                count_words(text),
                statement,
                antecedent,
                dangles or (need is not None and antecedent is None),
                (*form.rules, need.rule) if need else form.rules,
                text,
                need,
                form.follows,
                speaker,
                anchor,
                frame,
            )
        )
    return lines


def speaker_of(article: Article, number: int) -> str | None:
    """Give whose words a sentence gives, with name and role as far as the article has them, or None if unsure."""
    voice, quotation = article.voices.of(number), article.quotations.over(number)
    is_spoken = quotation.is_sure if quotation else article[number].is_attributed or article[number].has_verb_of_speech
    if voice is None or not is_spoken or not voice.description:
        return None
    if has_any([article.text_of(voice.description)], "labels"):
        return None
    return " ".join([article.texts[sentence][start:end] for sentence, start, end in voice.description])


def with_connective(article: Article, line: Line) -> tuple[Excerpt, int] | None:
    """Give the line with the «اما» or the like that it lost, and how many words that adds. Most lines have none."""
    sentence = article[line.sentence]
    (number, start, end), *rest = line.excerpt
    lost = [cut for cut in sentence.connectives if cut.end == start and cut.rule in ARGUING]
    if number != line.sentence or not lost:
        return None
    return ((number, lost[0].start, end), *rest), count_words(sentence.text[lost[0].start : start])


def _whole_form(article: Article, number: int, voice: Voice | None, quotation: Quotation | None) -> _Form:
    sentence = article[number]
    excerpt = ((number, 0, len(sentence.text)),)
    if quotation and not article.notices.is_no_line(quotation.frame):
        return _Form(excerpt, (SAME_SPEECH,), ())
    label = article.text_of(voice.description) if voice else ""
    leans = voice is not None and not quotation and voice.anchor != number
    return _Form(excerpt, _AFTER_SPEAKER if leans else _ANYWHERE, (), label)


def _spoken_forms(article: Article, number: int, voice: Voice, cuts: list[Cut], occasions: list[Cut]) -> list[_Form]:
    """Give the forms of a sentence that has a speaker, or a pronoun, for its subject."""
    sentence, text_of = article[number], article.text_of
    subject, brief = article.voices.subject_of(number), cuts + occasions
    own_subject = ((number, subject.start, subject.end),) if subject else ()
    if voice.anchor != number and not (voice.label and sentence.is_attributed):
        return [_Form(_pieces(article, number, brief), _AFTER_SPEAKER, _names(brief), text_of(voice.label))]
    opening = _first_verb(sentence)
    if subject is None or not voice.label:
        return [_Form(_pieces(article, number, cuts + opening), _ANYWHERE, _names(cuts + opening))]

    def form(name: Excerpt, without: list[Cut], follows: tuple[str, ...], rules: tuple[str, ...]) -> _Form:
        if name == own_subject:
            return _Form(_pieces(article, number, without), follows, _names(without), text_of(name))
        before = _pieces(article, number, without, 0, subject.start)
        after = _pieces(article, number, without, subject.end)
        return _Form((*before, *name, *after), follows, (*_names(without), *rules), text_of(name))

    naming = (PRONOUN.name, *voice.rules) if sentence.has_pronoun else voice.rules
    pronoun = _pronoun_for(article, sentence, voice, own_subject)
    first = (SOMEONE_ELSE,) if pronoun else _ANYWHERE
    has_own_role = subject.role is not None and not sentence.has_pronoun
    fullest = form(own_subject if has_own_role else voice.label, cuts + opening, first, naming)
    briefest = form(voice.label, brief + opening, first, naming)
    forms = [fullest] if fullest.excerpt == briefest.excerpt else [fullest, briefest]
    if pronoun:
        forms.append(form(pronoun, brief, _AFTER_SPEAKER, ())._replace(label=briefest.label))
    return forms


def _pronoun_for(article: Article, sentence: Sentence, voice: Voice, own_subject: Excerpt) -> Excerpt:
    """Give the pronoun that stands for a speaker after a line of their own, or nothing if they must be named again."""
    if not voice.is_person or not own_subject or article.places[own_subject[0][0]] == 0:
        return ()
    is_short = own_subject[0][2] - own_subject[0][1] <= len("ایشان")
    if sentence.has_pronoun and (is_short or article.pronoun is None):
        return own_subject
    is_label = sentence.speech is not None and sentence.speech.is_label
    return (article.pronoun,) if article.pronoun and not is_label else ()


def _run_on_forms(article: Article, number: int, voice: Voice, quotation: Quotation, cuts: list[Cut]) -> list[_Form]:
    """Give the forms of a sentence that stands under an earlier «گفت:», which they borrow where needed."""
    own, rules = _pieces(article, number, cuts), _names(cuts)
    label = article.text_of(voice.label)
    opener = article[quotation.frame]
    speech = opener.speech
    following = _Form(own, (SAME_SPEECH,), rules, label)
    if speech is None or not speech.has_colon or not quotation.is_sure:
        return [following._replace(follows=_ANYWHERE)] if article.notices.is_no_line(quotation.frame) else [following]
    frame_cuts, occasions = find_cuts(article, quotation.frame, label)
    subject = article.voices.subject_of(quotation.frame)
    start = subject.end if subject else opener.start
    adjunct = _pieces(article, quotation.frame, frame_cuts + occasions, start, speech.verb)
    words = article.text_of(adjunct)
    is_topic = TOPIC.match(words) and count_words(words) <= _LONGEST_TOPIC
    if subject and not (is_topic or speech.is_label or is_relayed(opener.frame)):
        adjunct = ()
    elif count_words(words) > _LONGEST_BORROWED_FRAME:
        return [following]
    rules = (*rules, RUN_ON.name)
    as_written = (quotation.frame, speech.verb, speech.mark + 1)
    as_first = (quotation.frame, speech.mark, speech.mark + 1) if speech.continues else as_written
    forms = []
    if voice.label or (subject is None and voice.anchor == quotation.frame):
        forms.append(
            _Form(
                (*voice.label, *adjunct, as_first, *own),
                (SOMEONE_ELSE, SAME_SPEAKER),
                (*rules, *voice.rules),
                label or words,
            )
        )
    own_subject = ((quotation.frame, subject.start, subject.end),) if subject else ()
    pronoun = _pronoun_for(article, opener, voice, own_subject) or (own_subject if opener.has_pronoun else ())
    if pronoun:
        forms = [form._replace(follows=(SOMEONE_ELSE,)) for form in forms]
        forms.append(_Form((*pronoun, *adjunct, as_written, *own), (SAME_SPEAKER,), rules, label))
    return [*forms, following]


def _first_verb(sentence: Sentence) -> list[Cut]:
    """Give the cut of an «افزود», for which the excerpt's text then has «گفت»."""
    speech = sentence.speech
    is_replaced = speech is not None and speech.continues and speech.verb > sentence.start
    return [Cut(speech.verb, speech.mark, SPEECH_VERB.name)] if speech and is_replaced else []


def _statement(article: Article, number: int, cuts: list[Cut], *, is_quoted: bool) -> str:
    """Give what a sentence says without its source, speaker and verb of speech. A colon stays after any remark."""
    sentence = article[number]
    speech = None if is_quoted else sentence.speech
    start = sentence.subject.end if sentence.subject and not is_quoted else sentence.start
    if speech is None or speech.words >= sentence.end:
        return _text_left(article, number, cuts, start)
    remark = article.text_of(_pieces(article, number, cuts, start, speech.verb)) if speech.verb > start + 1 else ""
    words = _text_left(article, number, cuts, speech.words)
    return f"{remark}: {words}" if remark else words


def _text_left(article: Article, number: int, cuts: list[Cut], start: int) -> str:
    later = [cut for cut in cuts if cut.end > start]
    return (
        article.text_of(_pieces(article, number, later, start)) if later else article.respelled[number][start:].lstrip()
    )


def _names(cuts: list[Cut]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([cut.rule for cut in cuts])) if cuts else ()


def _pieces(article: Article, number: int, cuts: list[Cut], start: int = 0, end: int | None = None) -> Excerpt:
    """Give what the cuts leave of a sentence from `start` to `end`, without the blanks around each part."""
    text = article.respelled[number]
    if end is None:
        end = len(text)
        if not (cuts or start):
            return ((number, 0, end),)
    pieces = []
    for cut_start, cut_end, _ in [*sorted(cuts), (end, end, "")]:
        stop = cut_start if cut_start < end else end
        if start < stop:
            part = text[start:stop].lstrip(BLANKS)
            if part.strip(_SEPARATORS):
                pieces.append((number, stop - len(part), stop - len(part) + len(part.rstrip(" "))))
        if cut_end > start:
            start = cut_end
    return tuple(pieces)
