"""One article's sentences, and who speaks in each."""

import math
import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from persum_tools.core.document import Piece
from persum_tools.persian.shortening import speech
from persum_tools.persian.shortening.patterns import pattern, respell
from persum_tools.persian.shortening.sentence import Sentence, read_sentence

_BYLINE = pattern("به گزارش|با خبرنگار")
_TRANSCRIPT = pattern(r"(?:شرح (?:زیر|ذیل|است)|در (?:ادامه|زیر|ذیل|پی) می (?:آید|خوانید)|را می خوانید)[^.]{0,12}\W*$")
_OPENING_SENTENCES = 6
_ANOTHER_PERSON = pattern(r"بازجویی|اعتراف|اقرار|ماموران|کارآگاهان|قاضی|بازپرس|نقل از")
"""In such a frame, «وی» may be the suspect, not the officer who spoke before."""
_REPORTERS_OPENINGS = ("گفتنی", "شایان", "لازم به", "به گفته", "بر اساس این", "وی ")
_HONORIFICS = frozenset("آقای خانم دکتر مهندس سردار سرهنگ سرتیپ سرلشکر حجت الاسلام والمسلمین آیت الله ماموستا".split())
_RELATIONS = frozenset("پدر مادر برادر خواهر همسر پسر دختر فرزند وکیل دستیار دفتر خانواده".split())
_LONGEST_SURNAME = 2
_FARTHEST = 40
"""Sentences back to look for a speaker, which bounds the work in a long run of «وی»."""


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
        self.places = dict(zip(numbers, range(len(numbers)), strict=True))
        self._sentences: dict[int, Sentence] = {}
        self._voices: dict[int, Voice] = {}
        self.respelled: dict[int, str] = {}

    def __getitem__(self, number: int) -> Sentence:
        if (sentence := self._sentences.get(number)) is None:
            sentence = read_sentence(self.texts[number], opens_article=self.places[number] < 2)
            self._sentences[number], self.respelled[number] = sentence, sentence.text
        return sentence

    @property
    def has_byline_later(self) -> bool:
        """Whether «به گزارش» comes just after the first sentence, which is then the agency's own lead."""
        first, *following = (_BYLINE.search(self.texts[number], 0, 120) for number in self._numbers[:3])
        return not first and any(following)

    def lacks_speaker(self, number: int) -> bool:
        """Whether it is from a transcript, or says «ما» or runs on in a report, and nothing tells who speaks."""
        sentence = self[number]
        if sentence.speech or sentence.subject_end or not self.places[number] or self.voice(number).frame is not None:
            return False
        goes_on = not self._opens_paragraph[number] and sentence.text.startswith("و ")
        return number > self._transcript_start or ((sentence.is_first_person or goes_on) and self._is_report)

    @cached_property
    def _transcript_start(self) -> float:
        opening = self._numbers[:_OPENING_SENTENCES]
        return next((own for own in opening if _TRANSCRIPT.search(self.texts[own][-60:].replace("ي", "ی"))), math.inf)

    @cached_property
    def _is_report(self) -> bool:
        return any(_BYLINE.search(self.texts[own], 0, 120) or self[own].speech for own in self._numbers[:3])

    def before(self, number: int) -> Sequence[int]:
        """The sentences before this one, nearest first."""
        place = self.places[number]
        return self._numbers[max(0, place - _FARTHEST) : place][::-1]

    def voice(self, number: int) -> Voice:
        if number not in self._voices:
            chain, previous = [number], None
            for earlier in self.before(number) if self._may_inherit(number) else ():
                chain.append(earlier)
                if earlier in self._voices or not self._may_inherit(earlier):
                    break
            for link in reversed(chain):
                if link not in self._voices:
                    self._voices[link] = self._voice_after(link, previous)
                previous = link
        return self._voices[number]

    def person(self, voice: Voice) -> object:
        """Equal for two voices of this article that have one name, or were introduced together."""
        if voice.name is None:
            return voice.introduced
        number, start, end = voice.name
        return self._numbers[0], self[number].text[start:end]

    def _may_inherit(self, number: int) -> bool:
        sentence = self[number]
        return sentence.has_pronoun or (sentence.subject_end is None and self._may_be_under_a_colon(number))

    def _may_be_under_a_colon(self, number: int) -> bool:
        """Whether an earlier sentence of its paragraph has one, or the paragraph before ends in one."""
        for earlier in range(number - 1, max(-1, number - _FARTHEST), -1):
            if self._opens_paragraph[earlier + 1]:
                return self.texts[earlier].endswith(":")
            if ":" in self.texts[earlier]:
                return True
        return False

    def _voice_after(self, number: int, previous: int | None) -> Voice:
        sentence = self[number]
        if previous is not None and sentence.subject_end is None:
            frame = self._open_frame(previous)
            if frame is not None and self._goes_on_quoting(number, frame):
                return self._voices[previous]._replace(frame=frame)
        if sentence.has_pronoun:
            return Voice(-1) if previous is None else self._pronouns_voice(sentence, previous)
        if sentence.subject_end is None:
            return Voice(number)
        return self._fuller_name(number) or Voice(number, (number, sentence.subject, sentence.subject_end))

    def _pronouns_voice(self, sentence: Sentence, previous: int) -> Voice:
        frame_end = sentence.speech.verb if sentence.speech else sentence.end
        if _ANOTHER_PERSON.search(sentence.text, 0, frame_end) or self[previous].has_second_speaker:
            return Voice(previous)
        introduced, name, frame = self._voices[previous]
        if self[previous].ends_long_quotation and (frame is None or not self[frame].opens_quotation):
            return Voice(previous)  # that name is of someone whom the speaker quoted
        is_sure = name and sentence.subject_end and speech.could_be_person(self[name[0]].text, name[1])
        return Voice(introduced, name if is_sure else None)

    def _open_frame(self, number: int) -> int | None:
        """The sentence whose colon opened a speech that this one does not close."""
        sentence = self[number]
        has_colon = sentence.speech and sentence.text[sentence.speech.mark] == ":"
        frame = number if has_colon else self._voices[number].frame
        is_closed = frame is not None and sentence.closes_quotation and self[frame].opens_quotation
        return None if is_closed or sentence.has_second_speaker else frame

    def _goes_on_quoting(self, number: int, frame: int) -> bool:
        """Within a paragraph, a speech runs on until the reporter shows. With no paragraphs, it takes a sign."""
        sentence = self[number]
        is_announced = frame == number - 1 and self.texts[frame].endswith(":")
        if (self._opens_paragraph[number] and not is_announced) or sentence.start or ":" in sentence.text:
            return False
        if self[frame].opens_quotation:
            return not sentence.leaves_quotation
        if sentence.is_first_person:
            return True
        has_paragraphs = any(map(self._opens_paragraph.__getitem__, self._numbers[1:_FARTHEST]))
        is_reporters = sentence.text.startswith(_REPORTERS_OPENINGS) or speech.find_reporting_verb(sentence.text, 0)
        return has_paragraphs and not is_reporters

    def _fuller_name(self, number: int) -> Voice | None:
        """For a bare surname, the one earlier speaker whose name ends in it."""
        sentence = self[number]
        if sentence.text.count(" ", sentence.subject, sentence.subject_end) > 2 * _LONGEST_SURNAME:
            return None
        surname = _name_words(sentence.text[sentence.subject : sentence.subject_end])
        if not 0 < len(surname) <= _LONGEST_SURNAME:
            return None
        found = {}
        for earlier in self.before(number):
            other = self[earlier] if surname[-1] in respell(self.texts[earlier][:200]) else None
            if other and other.subject_end and speech.could_be_person(other.text, other.subject):
                name = _name_words(
                    other.text[other.subject : speech.find_role(other.text, other.subject, other.subject_end)]
                )
                if len(name) > len(surname) and name[-len(surname) :] == surname:
                    found[tuple(name)] = Voice(earlier, (earlier, other.subject, other.subject_end))
        return next(iter(found.values())) if len(found) == 1 and not _RELATIONS.intersection(*found) else None


def _name_words(subject: str) -> list[str]:
    return [word for word in re.findall(r"\w+", subject) if word not in _HONORIFICS]
