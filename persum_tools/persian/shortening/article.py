"""One article's sentences, read for what they say, who says it, and what they lean on."""

from collections.abc import Sequence
from typing import NamedTuple

from persum_tools.core.document import Piece
from persum_tools.persian.shortening import speech
from persum_tools.persian.shortening.anaphora import Connective, find_connective
from persum_tools.persian.shortening.bylines import find_news
from persum_tools.persian.shortening.patterns import BLANKS, ROLE, START, pattern, respell
from persum_tools.persian.shortening.speech import Speech

_ACCORDING_TO = pattern(r"(?:بنا )?به (?:گفته|اعتقاد|عقیده|باور)(?: ی\b)? ")
_BYLINE = pattern("به گزارش|با خبرنگار")
_ROLE = pattern(rf"\b(?:{ROLE})\b|،")
_ANOTHER_PERSON = pattern(r"بازجویی|اعتراف|اقرار|ماموران|کارآگاهان|قاضی|بازپرس|نقل از")
_FIRST_PERSON = pattern(
    rf"{START}(?:من|ما|بنده|\w*(?:ست|رد|ار|ود|شد|اد|فت|شت|ن|ه|و|ش|ر)یم(?= [.،!]|\sو\s|\sکه\s)|ایم|کنم|دارم|هستم"
    r"|کردم|بودم)\b"
)
_TITLES = frozenset("آقای خانم دکتر مهندس سردار سرهنگ سرتیپ سرلشکر امیر حجت الاسلام والمسلمین آیت الله ماموستا".split())
_FARTHEST = 40
"""Sentences back to look for a speaker, which bounds the work in a long run of «وی»."""


class Sentence(NamedTuple):
    text: str
    """Respelled. The other fields are offsets into it."""
    start: int
    end: int
    own_words: int
    """After any source that stays, such as «به گزارش بانک مرکزی،»."""
    connective: Connective | None
    subject: int
    subject_end: int | None
    """Only where it tells what its subject said."""
    speech: Speech | None
    has_pronoun: bool
    """Its subject is «وی» or the like."""


class Voice(NamedTuple):
    """Whom a sentence is about, or whose words it gives."""

    introduced: int
    """The sentence that brings that person in."""
    name: Piece | None = None
    """Their name or role, if there is no doubt of it."""
    frame: int | None = None
    """The earlier sentence whose «گفت:» this one still stands under."""


class Article:
    """Sentences are numbered as in their document, and read only when they are asked for."""

    def __init__(self, texts: Sequence[str], opens_paragraph: Sequence[bool], numbers: Sequence[int]) -> None:
        """`numbers` are the article's sentences, without furniture."""
        self.texts, self._opens_paragraph, self._numbers = texts, opens_paragraph, numbers
        self.places = {number: place for place, number in enumerate(numbers)}
        self._sentences: dict[int, Sentence] = {}
        self._voices: dict[int, Voice] = {}

    def __getitem__(self, number: int) -> Sentence:
        if (sentence := self._sentences.get(number)) is None:
            sentence = self._sentences[number] = _read(self.texts[number], self.places[number] < 2)
        return sentence

    @property
    def has_byline_later(self) -> bool:
        """Whether «به گزارش» comes just after the first sentence, which is then the agency's own lead."""
        first, *following = (_BYLINE.search(self.texts[number], 0, 120) for number in self._numbers[:3])
        return not first and any(following)

    def before(self, number: int) -> Sequence[int]:
        """The sentences before this one, nearest first."""
        place = self.places[number]
        return self._numbers[max(0, place - _FARTHEST) : place][::-1]

    def voice(self, number: int) -> Voice:
        if number not in self._voices:
            chain = [number]
            for earlier in self.before(number):
                if chain[-1] in self._voices or not self._may_inherit(chain[-1]):
                    break
                chain.append(earlier)
            previous = None
            for link in reversed(chain):
                if link not in self._voices:
                    self._voices[link] = self._voice_after(link, previous)
                previous = link
        return self._voices[number]

    def _may_inherit(self, number: int) -> bool:
        sentence = self[number]
        return sentence.has_pronoun or (sentence.subject_end is None and not self._opens_paragraph[number])

    def _voice_after(self, number: int, previous: int | None) -> Voice:
        sentence = self[number]
        if previous is not None and sentence.subject_end is None:
            frame = self._open_frame(previous)
            if frame is not None and self._goes_on_quoting(number, frame):
                return self._voices[previous]._replace(frame=frame)
        if sentence.has_pronoun:
            if previous is None:
                return Voice(-1)
            introduced, name, _ = self._voices[previous]
            is_sure = name and sentence.subject_end and speech.could_be_person(self[name[0]].text, name[1])
            frame_end = sentence.speech.verb if sentence.speech else sentence.end
            in_doubt = _ANOTHER_PERSON.search(sentence.text, 0, frame_end) or self._has_second_speaker(previous)
            return Voice(previous) if in_doubt else Voice(introduced, name if is_sure else None)
        if sentence.subject_end is None:
            return Voice(number)
        return self._fuller_name(number, sentence) or Voice(number, (number, sentence.subject, sentence.subject_end))

    def _open_frame(self, number: int) -> int | None:
        """The sentence whose colon opened a speech that this one does not close."""
        sentence = self[number]
        has_colon = sentence.speech and sentence.text[sentence.speech.mark] == ":"
        frame = number if has_colon else self._voices[number].frame
        is_closed = frame is not None and self.is_quoted(frame) and sentence.text.rstrip(BLANKS + ".!؟")[-1:] in '»"”'
        return None if is_closed or self._has_second_speaker(number) else frame

    def is_quoted(self, frame: int) -> bool:
        """Whether the speech that this sentence opens is in quotation marks."""
        sentence = self[frame]
        if sentence.speech is None:
            return False
        words = sentence.text[sentence.speech.words : sentence.end].rstrip(BLANKS + ".!؟")
        return (words[:1] in '«"“' and not any(mark in words[1:-1] for mark in '»"”')) or words.count(
            "«"
        ) > words.count("»")

    def _goes_on_quoting(self, number: int, frame: int) -> bool:
        """Within a paragraph, a speech runs on until the reporter shows. With no paragraphs, it takes a sign."""
        sentence = self[number]
        if self._opens_paragraph[number] or sentence.start or ":" in sentence.text:
            return False
        if self.is_quoted(frame) or is_first_person(sentence.text):
            return True
        has_paragraphs = any(self._opens_paragraph[other] for other in self._numbers[1:_FARTHEST])
        is_reporters = sentence.text.startswith(("گفتنی", "شایان", "به گفته", "بر اساس این", "وی ")) or sentence.speech
        return has_paragraphs and not is_reporters and speech.is_reporting(sentence.text, 0) is None

    def _has_second_speaker(self, number: int) -> bool:
        text, _, end, _, _, subject, _, said, _ = self[number]
        if said is None:
            return False
        return "نقل از" in text[subject : said.verb] or (
            text.count(":") > 1 and bool(speech.find_speech(text, said.words, end))
        )

    def _fuller_name(self, number: int, sentence: Sentence) -> Voice | None:
        """For a bare surname, the one earlier speaker whose name has it."""
        surname = [
            word for word in _words(sentence.text[sentence.subject : sentence.subject_end]) if word not in _TITLES
        ]
        if not 0 < len(surname) <= 2:
            return None
        found = {}
        for earlier in self.before(number):
            if (
                surname[-1] in respell(self.texts[earlier])
                and (other := self[earlier]).subject_end
                and not other.has_pronoun
            ):
                # Only what stands before any role is the name: in «وکیل احمدی», it is someone else's.
                name = _words(_ROLE.split(other.text[other.subject : other.subject_end], maxsplit=1)[0])
                if name[-len(surname) :] == surname and speech.could_be_person(other.text, other.subject) and len([word for word in name if word not in _TITLES]) > len(surname):
                    found[tuple(name)] = Voice(earlier, (earlier, other.subject, other.subject_end))
        return next(iter(found.values())) if len(found) == 1 and not _RELATIVE.intersection(*found) else None


_RELATIVE = frozenset(
    "پدر مادر برادر خواهر همسر پسر دختر فرزند وکیل دستیار مشاور سخنگوی برنامه برنامه‌های جانشین دفتر".split()
)


def is_first_person(text: str) -> bool:
    return bool(_FIRST_PERSON.search(text))


def _words(text: str) -> list[str]:
    return [word for word in _NOT_LETTERS.split(text) if word]


_NOT_LETTERS = pattern(r"\W+")


def _read(written: str, opens_article: bool) -> Sentence:
    text = respell(written)
    (start, end), own_words = find_news(text, opens_article=opens_article)
    connective = find_connective(text, own_words)
    subject = connective.end if connective else own_words
    if (speaker := speech.after_setting(text, subject)) > subject and speech.find_speech(text, speaker, end):
        connective, subject = Connective(speaker, argues=False), speaker
    said = speech.find_speech(text, subject, end)
    subject_end = said.subject_end if said else None
    if according := _ACCORDING_TO.match(text, subject):
        subject, said = according.end(), None
        comma = text.find("،", subject)
        subject_end = speech.find_subject_end(text, subject, comma if comma > 0 else end)
    elif not said and (verb := speech.is_reporting(text, subject)):
        subject_end = speech.find_subject_end(text, subject, verb)
    has_pronoun = speech.opens_with_pronoun(text, subject)
    return Sentence(text, start, end, own_words, connective, subject, subject_end, said, has_pronoun)
