"""One sentence, read for its frame: what the outlet put around it, its connective, its speaker."""

from typing import NamedTuple

from persum_tools.persian.shortening import speech
from persum_tools.persian.shortening.anaphora import Connective, find_connective
from persum_tools.persian.shortening.bylines import find_news
from persum_tools.persian.shortening.patterns import BLANKS, pattern, respell
from persum_tools.persian.shortening.speech import Speech

_ACCORDING_TO = pattern(r"(?:بنا )?به (?:گفته|اعتقاد|عقیده|باور)(?: ی\b)? ")
_STOPS = BLANKS + ".!؟"
_FIRST_PERSON_ENDINGS = ("یم", "کنم", "دارم", "هستم", "ستم", "ردم", "ودم", "شدم", "باشم")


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

    @property
    def is_first_person(self) -> bool:
        text = " " + self.text
        return " ما " in text or " من " in text or text.rstrip(_STOPS).endswith(_FIRST_PERSON_ENDINGS)

    @property
    def opens_quotation(self) -> bool:
        """Whether the words that it reports are in quotation marks."""
        words = self.text[self.speech.words : self.end].rstrip(_STOPS) if self.speech else ""
        if words.startswith(("«", '"', "“")):
            return not any(mark in words[1:-1] for mark in '»"”') or words.count("«") > words.count("»")
        return words.count("«") > words.count("»")

    @property
    def closes_quotation(self) -> bool:
        return self.text.rstrip(_STOPS).endswith(("»", '"', "”"))

    @property
    def ends_long_quotation(self) -> bool:
        """Whether it closes one that an earlier sentence opened."""
        text = self.text
        return self.closes_quotation and (
            sum(map(text.count, "»”")) > sum(map(text.count, "«“")) or text.count('"') % 2 == 1
        )

    @property
    def leaves_quotation(self) -> bool:
        """Whether a quotation that an earlier sentence opened closes before this one ends."""
        inner = self.text.rstrip(_STOPS)[:-1]
        return inner.count("»") > inner.count("«") or inner.count("”") > inner.count("“") or inner.count('"') % 2 == 1

    @property
    def has_second_speaker(self) -> bool:
        """Whether its speaker quotes someone else, whom a pronoun after it might mean."""
        text, said = self.text, self.speech
        if said is None:
            return False
        is_nested = text.count(":") > 1 and speech.find_speech(text, said.words, self.end) is not None
        return is_nested or "نقل از" in text[self.subject : said.verb]


def read_sentence(written: str, *, opens_article: bool) -> Sentence:
    text = respell(written)
    (start, end), own_words = find_news(text, opens_article=opens_article)
    connective = find_connective(text, own_words)
    subject = connective.end if connective else own_words
    if (speaker := speech.after_setting(text, subject)) > subject and speech.find_speech(text, speaker, end):
        connective, subject = Connective(speaker, argues=False), speaker
    said, subject_end = None, None
    if according := _ACCORDING_TO.match(text, subject):
        subject, comma = according.end(), text.find("،", according.end())
        subject_end = speech.find_subject_end(text, subject, comma if comma > 0 else end)
    elif ":" in text or speech.find_reporting_verb(text, subject):
        if said := speech.find_speech(text, subject, end):
            subject_end = said.subject_end
        elif verb := speech.find_reporting_verb(text, subject):
            subject_end = speech.find_subject_end(text, subject, verb)
    has_pronoun = speech.opens_with_pronoun(text, subject)
    return Sentence(text, start, end, own_words, connective, subject, subject_end, said, has_pronoun)
