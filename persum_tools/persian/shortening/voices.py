"""Whose words a sentence gives, if it says only «وی», or stands under an earlier «گفت:».

    وزیر نیرو گفت: سد پر شد. آب هست.
    وی افزود: برق هم هست.

All three sentences have the minister's `Voice`. Where anybody else may be meant, a voice has no label, and the
sentence comes only after the one that it leans on.
"""

from persum_tools.persian.shortening.names import Names, Voice
from persum_tools.persian.shortening.prose import Prose
from persum_tools.persian.shortening.quotations import Quotations
from persum_tools.persian.shortening.rules import Rule
from persum_tools.persian.shortening.sentence import Sentence
from persum_tools.persian.shortening.subjects import PRONOUN, Kind, Subject, read_opening_name
from persum_tools.persian.shortening.words import has_any, has_person, mentions_person, words_of

# A person among so many first words of a sentence is most likely its subject.
_OPENING_WORDS = 3

# The verbs with which a reporter brings a person onto the scene.
_CAME_OR_WENT = frozenset("آمد رفت رسید ایستاد نشست برگشت بازگشت یافت زد".split())

# These pronouns more often mean a person who was spoken of than the speaker.
_THE_AFORESAID = ("نامبرده", "مشارالیه")

# In characters: enough for a sentence's last two words.
_LONGEST_ENDING = 30

PAST_EVENT = Rule(
    "past-event",
    "The simple past, in which the reporter may bring in somebody else for the next «او» to mean.",
    r"""
    (?<! می ) (?<! خواهد ) \s
    (?! ن? می | ن? (?: است | هست | یست | دارد | باشد | شود | دهد ) \b )
    \w+ (?: ت | (?<! ن ) د ) \W* $  # «ند» is a plural, whose subject «او» cannot mean
    """,
    fires={
        "سخنگو گفت: اردو آرام است. شیوا مهرگان دل پری داشت.\nاو افزود: غذا فاسد بود.": None,
        "مدیر فرودگاه گفت: علت معلوم نیست. خلبان از بیمارستان مرخص شد. به گفتهٔ وی، باند بسته بود.": None,
    },
    spares=["وزیر نیرو گفت: سد پر شد. آب شهر بس است.\nاو گفت: برق هست."],
)

QUESTIONED = Rule(
    "questioned",
    "A frame in which «وی» may be the suspect, and not the officer who spoke before.",
    r"\b (?: بازجویی | اعتراف | اقرار | مأموران | کارآگاهان | قاضی | بازپرس | دفاع _ از _ خود )",
    fires={"رئیس پلیس گفت: دزدی رخ داد.\nوی در بازجویی گفت: من تنها بودم.": None},
    spares=["رئیس پلیس گفت: دزد در بازجویی اعتراف کرد.\nوی افزود: پول‌ها پیدا شد."],
)


class Voices:
    """The voices of one article's sentences, each worked out when it is first asked for."""

    def __init__(self, prose: Prose, quotations: Quotations) -> None:
        self._prose = prose
        self._quotations = quotations
        self._names = Names(prose, quotations)
        self._found: dict[int, Voice | None] = {}

    def of(self, number: int) -> Voice | None:
        """Give who speaks in a sentence, or whom its opening pronoun means. A reporter's own sentence has no voice."""
        if number in self._found:
            return self._found[number]
        # Go back to the first sentence that has a voice of its own, and hand that voice forwards.
        heirs = []
        link = number
        while link not in self._found and (source := self._source(link)) is not None:
            heirs.append(link)
            link = source
        if link not in self._found:
            self._found[link] = self._own_voice(link)
        for heir in reversed(heirs):
            self._found[heir] = self._inherit(heir, link)
            link = heir
        return self._found[number]

    def subject_of(self, number: int) -> Subject | None:
        """Give a sentence's subject, as read from the sentence alone or, failing that, from earlier speakers."""
        sentence = self._prose[number]
        if sentence.subject or not sentence.has_verb_of_speech:
            return sentence.subject
        return self._names.known_subject(number)

    def speaker_before(self, voice: Voice) -> str | None:
        """Give the identity of the last other speaker before a voice's sentence, or None if there is none."""
        for earlier in self._prose.before(voice.anchor):
            other = self.of(earlier) if ":" in self._prose.texts[earlier] else None
            if other and other.identity != voice.identity:
                return other.identity
        return None

    def _own_voice(self, number: int) -> Voice | None:
        subject = self.subject_of(number)
        if subject and subject.kind is not Kind.PRONOUN:
            return self._names.voice_of(number, subject)
        return Voice.unknown(number) if subject or self._prose[number].speech else None

    def _source(self, number: int) -> int | None:
        """Give the earlier sentence from which this one takes its voice, or None if it has its own."""
        if quotation := self._quotations.over(number):
            return quotation.frame
        prose = self._prose
        sentence = prose[number]
        lacks_subject = sentence.speech is not None and sentence.speech.verb == sentence.start
        if not (sentence.has_pronoun or lacks_subject):
            return None
        # It never reaches past a sentence, since no list can tell that nobody has appeared in that one.
        texts_before = (earlier for earlier in prose.before(number) if not prose.is_subheading(earlier))
        return next(texts_before, prose.previous(number))

    def _inherit(self, number: int, source: int) -> Voice:
        """Give a sentence the voice of its source if it surely has it, and else one that only leans on the source."""
        voice = self._found[source]
        if self._quotations.over(number):
            return voice or Voice.unknown(source)
        earlier = self._prose[source]
        if voice is None and (subject := read_opening_name(earlier.text, earlier.start)):
            voice = self._names.voice_of(source, subject)
        if voice is None or (voice.label and not self._is_still_meant(number, source, voice)):
            return Voice.someone_in(source)
        return voice

    def _is_still_meant(self, number: int, source: int, voice: Voice) -> bool:
        """Tell whether a sentence's pronoun surely means the person who speaks in its source, or opens it."""
        prose = self._prose
        sentence, earlier = prose[number], prose[source]
        quotation = self._quotations.over(source)
        opener = prose[quotation.frame] if quotation else earlier
        subject = sentence.subject
        if not (voice.is_person and subject) or opener.is_relayed or opener.has_doubtful_source:
            return False
        if sentence.text.startswith(_THE_AFORESAID, subject.start):
            return False
        if _quotes_another(earlier) or QUESTIONED.search(sentence.frame) or _may_strand_a_role(sentence):
            return False
        # With no marks around a speech, the reporter may have taken over and brought in someone else.
        if quotation and not opener.opens_quotation and _may_be_narration(earlier):
            return False
        was_speaking = opener.is_attributed or opener.has_verb_of_speech
        if was_speaking and sentence.goes_on_speaking:
            return True
        if not PRONOUN.match(sentence.text, subject.start):
            # «این کارشناس» may be anyone of that calling.
            role = sentence.text[subject.start : subject.end].split()[1]
            is_own_role = role in prose.text_of(voice.description)
            is_speaking = was_speaking and sentence.speech is not None and sentence.speech.has_colon
            return (is_own_role or is_speaking) and not mentions_person(earlier.words)
        if not was_speaking:
            person = earlier.subject or read_opening_name(earlier.text, earlier.start)
            return person is not None and not mentions_person(earlier.text[person.end :])
        return sentence.is_attributed and not _brings_in_somebody(earlier, sentence)


def _may_be_narration(sentence: Sentence) -> bool:
    """Tell whether a sentence within a speech opens with a person, cites one, or tells what somebody did."""
    words = words_of(sentence.text[sentence.start : sentence.end])
    if has_any(words[-1:], "first-person") or "باید" in words:
        return False
    if has_person(words[:_OPENING_WORDS]) or (sentence.has_verb_of_speech and has_person(words)):
        return True
    return PAST_EVENT.search(sentence.text, max(0, sentence.end - _LONGEST_ENDING), sentence.end) is not None


def _may_strand_a_role(sentence: Sentence) -> bool:
    """Tell whether the words after «این مسئول» may be the rest of that role, as in «این مسئول حزب در ادامه گفت»."""
    if not sentence.text.startswith("این ", sentence.start):
        return False
    following = words_of(sentence.frame)
    return bool(following) and not has_any(following[:1], "function-words") and "را" not in following


def _quotes_another(sentence: Sentence) -> bool:
    """Tell whether a sentence gives, within a speech, somebody else's words."""
    words = sentence.words
    return "گفت:" in words or "نوشت:" in words or "کرد:" in words


def _brings_in_somebody(spoken: Sentence, following: Sentence) -> bool:
    """Tell whether a spoken sentence has a person whom the plain «او گفت» of the following one may mean.

    That is so if it opens with a person, or tells that someone came or went. A person whom it only mentions counts if
    the following words are in the first person, as a suspect's own would be.
    """
    words = words_of(spoken.words)
    if has_person(words[:_OPENING_WORDS]):
        return True
    if not _CAME_OR_WENT.isdisjoint(words[-1:]) and not spoken.is_first_person:
        return True
    return following.is_first_person and not spoken.is_first_person and has_person(words)
