"""The forms of a sentence: which pieces of the article make each, and after whose line it may stand.

A sentence of the reporter's has one form. One that has a speaker has up to three, as lines.py shows.
"""

from typing import NamedTuple

from persum_tools.core.document import Excerpt
from persum_tools.core.text import count_words
from persum_tools.persian.shortening.article import Article
from persum_tools.persian.shortening.names import Voice
from persum_tools.persian.shortening.needs import Cuts, find_cuts
from persum_tools.persian.shortening.quotations import RUN_ON, Quotation
from persum_tools.persian.shortening.rules import Cut
from persum_tools.persian.shortening.speech import SPEECH_VERB, TOPIC
from persum_tools.persian.shortening.subjects import PRONOUN, Subject
from persum_tools.persian.shortening.words import BLANKS

# Whose the line before may be. A summary's first line counts as following someone else's.
SOMEONE_ELSE = "someone else's"
SAME_SPEAKER = "the same speaker's"
SAME_SPEECH = "under the same «گفت:»"

AFTER_ANYONE = (SOMEONE_ELSE, SAME_SPEAKER, SAME_SPEECH)
_AFTER_SPEAKER = (SAME_SPEAKER, SAME_SPEECH)

# In words. A longer topic is not repeated before a later sentence of its speech.
_LONGEST_TOPIC = 8

# In words. A later sentence that cannot do without a longer frame comes only after that frame's own line.
_LONGEST_BORROWED_FRAME = 14

# A part of a sentence that holds no more than these is no piece.
_SEPARATORS = BLANKS + "،"


class Form(NamedTuple):
    excerpt: Excerpt
    # Whose the line before may be.
    follows: tuple[str, ...]
    # The names of the rules that shaped it.
    rules: tuple[str, ...]
    # The respelled words that name its speaker, in it or in a line before it.
    label: str = ""


def forms_of(article: Article, number: int, voice: Voice | None, cuts: Cuts) -> list[Form]:
    """Give the forms of a sentence that has this voice and these cuts, the fullest first."""
    if voice is None:
        return [Form(pieces(article, number, cuts.always), AFTER_ANYONE, _names(cuts.always))]
    if quotation := article.quotations.over(number):
        return _run_on_forms(article, number, voice, quotation, cuts.always)
    subject = article.voices.subject_of(number)
    if voice.anchor != number and not (voice.label and article[number].is_attributed):
        # Its «وی» cannot be replaced, so a line about the same person must come first.
        return [Form(pieces(article, number, cuts.brief), _AFTER_SPEAKER, _names(cuts.brief), voice.label_text)]
    if subject is None or not voice.label:
        as_first = cuts.always + _continuing_verb(article, number)
        return [Form(pieces(article, number, as_first), AFTER_ANYONE, _names(as_first))]
    return _spoken_forms(article, number, voice, subject, cuts)


def whole_form(article: Article, number: int, voice: Voice | None) -> Form:
    """Give the sentence as it is written. If it does not name its speaker, it follows only that speaker's line."""
    excerpt = ((number, 0, len(article.texts[number])),)
    if voice is None:
        return Form(excerpt, AFTER_ANYONE, ())
    follows: tuple[str, ...]
    if quotation := article.quotations.over(number):
        follows = AFTER_ANYONE if article.notices.is_no_line(quotation.frame) else (SAME_SPEECH,)
    else:
        follows = AFTER_ANYONE if voice.anchor == number else _AFTER_SPEAKER
    return Form(excerpt, follows, (), article.text_of(voice.description))


def statement_of(article: Article, number: int, cuts: list[Cut]) -> str:
    """Give what a sentence says, respelled, without its cuts, its source, its speaker and its verb of speech.

    What is left of a frame, such as «با اشاره به باران», comes first, with a colon after it.
    """
    sentence = article[number]
    start, speech = sentence.start, sentence.speech
    if (sentence.subject or speech) and article.quotations.over(number):
        speech = None
    elif sentence.subject:
        start = sentence.subject.end
    if speech is None or speech.words >= sentence.end:
        return _text_left(article, number, cuts, start, len(sentence.text))
    remark = _text_left(article, number, cuts, start, speech.verb).strip(_SEPARATORS)
    words = _text_left(article, number, cuts, speech.words, len(sentence.text))
    return f"{remark}: {words}" if remark else words


def pieces(article: Article, number: int, cuts: list[Cut], start: int = 0, end: int | None = None) -> Excerpt:
    """Give what the cuts leave of a sentence from `start` to `end`, without the blanks around each part."""
    text = article.respelled[number]
    if end is None:
        end = len(text)
        if not (cuts or start):
            return ((number, 0, end),)
    kept = []
    for cut_start, cut_end, _ in [*sorted(cuts), (end, end, "")]:
        stop = cut_start if cut_start < end else end
        if start < stop:
            part = text[start:stop].lstrip(BLANKS)
            if part.strip(_SEPARATORS):
                part_start = stop - len(part)
                kept.append((number, part_start, part_start + len(part.rstrip(" "))))
        if cut_end > start:
            start = cut_end
    return tuple(kept)


def _spoken_forms(article: Article, number: int, voice: Voice, subject: Subject, cuts: Cuts) -> list[Form]:
    """Give the forms of a sentence whose subject is a speaker with a label: fullest, briefest, and with «وی»."""
    sentence = article[number]
    as_written = ((number, subject.start, subject.end),)
    pronoun = _pronoun_for(article, number, voice, subject) if article.places[number] else ()
    follows = (SOMEONE_ELSE,) if pronoun else AFTER_ANYONE
    verb = _continuing_verb(article, number)
    naming = (PRONOUN.name, *voice.rules) if sentence.has_pronoun else voice.rules

    def with_subject(name: Excerpt, without: list[Cut]) -> Excerpt:
        if name == as_written:
            return pieces(article, number, without)
        before = pieces(article, number, without, 0, subject.start) if subject.start else ()
        return (*before, *name, *pieces(article, number, without, subject.end))

    brief = cuts.brief + verb
    forms = [Form(with_subject(voice.label, brief), follows, _names(brief) + naming, voice.label_text)]
    full = cuts.always + verb
    if subject.role and voice.label != as_written:
        forms.insert(0, Form(pieces(article, number, full), follows, _names(full), article.text_of(as_written)))
    elif cuts.occasions:
        forms.insert(0, Form(with_subject(voice.label, full), follows, _names(full) + naming, voice.label_text))
    if pronoun:
        forms.append(Form(with_subject(pronoun, cuts.brief), _AFTER_SPEAKER, _names(cuts.brief), voice.label_text))
    return forms


def _run_on_forms(article: Article, number: int, voice: Voice, quotation: Quotation, cuts: list[Cut]) -> list[Form]:
    """Give the forms of a sentence that stands under an earlier «گفت:».

    After a line of the same speech, it stands as it is. Elsewhere it borrows that frame, with the speaker's label or,
    after another line of the same speaker, with «وی».
    """
    own, rules, frame = pieces(article, number, cuts), _names(cuts), quotation.frame
    speech = article[frame].speech
    adjunct = _borrowed_adjunct(article, frame, voice) if quotation.is_sure else None
    follows: tuple[str, ...]
    if speech is None or adjunct is None:
        follows = AFTER_ANYONE if article.notices.is_no_line(frame) else (SAME_SPEECH,)
        return [Form(own, follows, rules, voice.label_text)]
    subject = article.voices.subject_of(frame)
    pronoun = _pronoun_for(article, frame, voice, subject) if subject else ()
    forms = []
    if voice.label or (subject is None and voice.anchor == frame):
        # Without its verb, the colon brings a «گفت» into the excerpt's text.
        verb_start = speech.mark if speech.continues else speech.verb
        named = (*voice.label, *adjunct, (frame, verb_start, speech.mark + 1), *own)
        follows = (SOMEONE_ELSE,) if pronoun else (SOMEONE_ELSE, SAME_SPEAKER)
        label = voice.label_text or article.text_of(adjunct)
        forms.append(Form(named, follows, (*rules, RUN_ON.name, *voice.rules), label))
    if pronoun:
        excerpt = (*pronoun, *adjunct, (frame, speech.verb, speech.mark + 1), *own)
        forms.append(Form(excerpt, (SAME_SPEAKER,), (*rules, RUN_ON.name), voice.label_text))
    return [*forms, Form(own, (SAME_SPEECH,), rules, voice.label_text)]


def _borrowed_adjunct(article: Article, frame: int, voice: Voice) -> Excerpt | None:
    """Give what a later sentence must repeat of a frame besides its speaker and verb, or None if it cannot borrow it.

    That is a short topic, or whatever shows that the words are not simply the speaker's. A frame whose subject is not
    known is repeated whole.
    """
    opener = article[frame]
    speech = opener.speech
    if speech is None or not speech.has_colon or opener.has_doubtful_source:
        return None
    subject = article.voices.subject_of(frame)
    if subject and not opener.frame.strip(_SEPARATORS):
        return ()
    cuts = find_cuts(article, frame, voice)
    adjunct = pieces(article, frame, cuts.brief, subject.end if subject else opener.start, speech.verb)
    text = article.text_of(adjunct)
    if subject is None or speech.is_label or opener.is_relayed:
        return adjunct if count_words(text) <= _LONGEST_BORROWED_FRAME else None
    return adjunct if TOPIC.match(text) and count_words(text) <= _LONGEST_TOPIC else ()


def _pronoun_for(article: Article, number: int, voice: Voice, subject: Subject) -> Excerpt:
    """Give the pronoun that stands for a sentence's speaker after a line of theirs, or nothing if there is none."""
    sentence = article[number]
    if sentence.has_pronoun and (" " not in sentence.text[subject.start : subject.end] or not article.pronoun):
        return ((number, subject.start, subject.end),)
    is_label = sentence.speech is not None and sentence.speech.is_label
    return (article.pronoun,) if voice.is_person and not is_label and article.pronoun else ()


def _continuing_verb(article: Article, number: int) -> list[Cut]:
    """Give the cut of a sentence's «افزود», for which the excerpt's text then has «گفت». Most have none."""
    sentence = article[number]
    speech = sentence.speech
    # «این بیانیه افزود» follows the line about that statement, and goes on from it.
    points_back = sentence.subject is None and sentence.text.startswith("این ", sentence.start)
    if speech and speech.continues and speech.verb > sentence.start and not points_back:
        return [Cut(speech.verb, speech.mark, SPEECH_VERB.name)]
    return []


def _text_left(article: Article, number: int, cuts: list[Cut], start: int, end: int) -> str:
    within = [cut for cut in cuts if cut.end > start and cut.start < end] if cuts else []
    if not within:
        return article.respelled[number][start:end].strip()
    return article.text_of(pieces(article, number, within, start, end))


def _names(cuts: list[Cut]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([cut.rule for cut in cuts])) if cuts else ()
