"""Which earlier sentence's «گفت:» a sentence still stands under.

Persian news seldom marks where a quotation ends. In

    وزیر نیرو گفت: سد پر شد. آب هست.
    کشاورزان ناراضی‌اند.

the second sentence is the minister's, since it is in his paragraph, and the third is the reporter's.
"""

from typing import NamedTuple

from persum_tools.persian.shortening.connectives import CONTRASTING
from persum_tools.persian.shortening.prose import Prose
from persum_tools.persian.shortening.rules import Rule
from persum_tools.persian.shortening.sentence import Sentence
from persum_tools.persian.shortening.words import content_words, has_any, has_person, words_of

# A speech that runs on for more sentences than this, with no other sign, has probably lost a paragraph break.
_LONGEST_RUN = 7

# Where paragraph breaks tell nothing, a speech may run on for this many sentences.
_LONGEST_UNSURE_RUN = 2

# Within so many sentences, a «وی افزود» shows that the speech before it was still going on.
_NEXT_FRAME = 4

# A bare label such as «ترامپ:» at the head of a text covers all of it if that has no more sentences than this.
_LONGEST_POST = 15

# In characters: how far into a post the colon of its label may stand.
_LONGEST_LABEL = 80

# A label of no more words than this, as in «نکتهٔ دیگر:», may be an aside within a speech.
_ASIDE_WORDS = 4


class Quotation(NamedTuple):
    # The sentence that opens it.
    frame: int
    # If it is not, the sentence may be the reporter's. It is then neither given to the speaker nor taken from them.
    is_sure: bool


RUN_ON = Rule(
    "run-on",
    "A sentence that goes on with the speech before it, unless it opens as only a reporter's does.",
    r"""
    (?! _ (?: و _ )?
        (?: گفتنی | شایان _ ذکر | لازم _ به | یادآور _ می | خاطر _ نشان _ می | به _ (?: گزارش | گفته | نقل )
          | (?: بر _ اساس | بنا _ بر ) _ این _ گزارش | وی \b
        )
    )
    """,
    fires={"باران آمد.\nوزیر نیرو گفت: سد پر شد. آب شهر تأمین است.": "وزیر نیرو گفت: آب شهر تأمین است."},
    spares=["باران آمد.\nوزیر نیرو گفت: سد پر شد. گفتنی است سد ده سال دارد."],
)

UNDER_A_CLAIM = Rule(
    "under-a-claim",
    "A rumour, a claim or a fiction, which the next sentences of its paragraph may go on telling.",
    r"""
    شایعه | شایعات | ادعا | مدعی \s (?: شد | است ) | تأیید _ نشده | غیر _ رسمی | گفته _ می _ شود
    | (?: طبق | اساس | در ) \s (?: این \s )? سناریو | فرض \s (?: کنید | کنیم )
    | داستان \s (?: این \s )? (?: فیلم | سریال | رمان ) | خواب \s (?: \w+ \s )? دید
    | (?P<nested> می _ گویند | گفت _ : )  # these count only within a speech
    """,
    cues="شایعه شایعات ادعا ادعای ادعایی مدعی مدعیند تأییدنشده تأیید غیررسمی رسمی گفته گویند گفت"
    " سناریو سناریوی فرض داستان خواب",
    fires={
        "شایعه شده که بانک ورشکسته است. مدیر بانک از کشور گریخته است.": None,
        "باران آمد.\nوزیر گفت: مخالفان می‌گویند سد ترک دارد. آب شهر هم آلوده است.": None,
    },
    spares=["شایعه شده که بانک ورشکسته است.\nمدیر بانک فردا نشست خبری دارد."],
)

HEADLINE = Rule(
    "headline",
    "A short sentence in the simple past. At a paragraph's end, it may be a subheading that has lost its line.",
    r"(?: (?! این \s | آن \s ) \S+ \s+ ){5,12} (?: کرد | شد | داد | یافت | رسید ) \.?",
    fires={"وزیر گفت: قیمت کم بود. دولت فروش دو باشگاه را متوقف کرد.↓\nوی افزود: کار هست.": None},
    spares=["وزیر گفت: فروش کم بود. دولت فروش دو باشگاه را متوقف کرد.↓\nوی افزود: کار هست."],
)


class Quotations:
    """The quotations of one article, each worked out when it is first asked for."""

    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self._found: dict[int, Quotation | None] = {}

    def over(self, number: int) -> Quotation | None:
        """Give the quotation that a sentence stands within, if an earlier sentence opened one."""
        if number not in self._found:
            if self._may_go_on_from(number) is None:
                self._found[number] = None
                return None
            # Each answer rests on the one before, so go back to the first that does not, and work forwards.
            chain = [number]
            while (previous := self._may_go_on_from(chain[-1])) is not None and previous not in self._found:
                chain.append(previous)
            for link in reversed(chain):
                self._found[link] = self._after_previous(link)
        return self._found[number]

    def _open_after(self, number: int) -> Quotation | None:
        """Give the quotation that is still open at the end of a sentence."""
        sentence = self._prose[number]
        if sentence.speech and (sentence.speech.has_colon or sentence.opens_quotation):
            is_closed = sentence.ends_in_quote and sentence.words.startswith(("«", '"', "“"))
            return None if is_closed and not sentence.opens_quotation else Quotation(number, is_sure=True)
        return None if sentence.closes_quotation else self.over(number)

    def _may_go_on_from(self, number: int) -> int | None:
        """Give the sentence before, unless it is plain without reading either that no speech runs on from it."""
        prose = self._prose
        previous = prose.previous(number)
        if previous is None:
            return None
        if prose.opens_paragraph[number]:
            may_go_on = self._is_announced(number, previous) or self._is_under_a_label(number)
            return previous if may_go_on or (prose.is_report and self._is_unframed_first_person(number)) else None
        for earlier in prose.before(number):
            text = prose.texts[earlier]
            if ":" in text or "«" in text:
                return previous
            if prose.opens_paragraph[earlier]:
                return previous if self._may_go_on_from(earlier) is not None else None
        return None

    def _is_announced(self, number: int, previous: int) -> bool:
        """Tell whether a paragraph follows a closing colon or, in a short text, is anywhere after a closing «گفت:»."""
        prose = self._prose
        if prose.texts[previous].endswith(":"):
            return True
        if len(prose.numbers) > _LONGEST_POST:
            return False
        frames = [prose[earlier].speech for earlier in prose.before(number) if prose.texts[earlier].endswith(":")]
        return any(frame and not frame.is_label for frame in frames)

    def _is_unframed_first_person(self, number: int) -> bool:
        return ":" not in self._prose.texts[number] and has_any(self._prose.vocabulary(number), "first-person")

    def _is_under_a_label(self, number: int) -> bool:
        """Tell whether the text is a short post that opens with a speaker's label, as in «ترامپ: …»."""
        prose = self._prose
        first = prose.numbers[0]
        if len(prose.numbers) > _LONGEST_POST or ":" not in prose.texts[first][:_LONGEST_LABEL]:
            return False
        speech = prose[first].speech
        if speech is None or not speech.is_label or prose[first].subject is None:
            return False
        # Where the label is written before each of the speaker's bullets, one without it is not theirs.
        label = prose.texts[first][: speech.mark + 1]
        return not any(prose.texts[later].startswith(label) for later in prose.numbers[1:])

    def _after_previous(self, number: int) -> Quotation | None:
        """Work out a sentence's quotation, given that the one of the sentence before is known."""
        prose = self._prose
        previous = self._may_go_on_from(number)
        quotation = None if previous is None else self._open_after(previous)
        sentence = prose[number]
        if previous is None or quotation is None:
            return None
        if prose[quotation.frame].opens_quotation and not prose.opens_paragraph[number]:
            closes_early = sentence.text.startswith('"') or (sentence.closes_quotation and not sentence.ends_in_quote)
            return None if closes_early else quotation
        if _has_own_frame(sentence) or not RUN_ON.match(sentence.text):
            return None
        if prose.opens_paragraph[number]:
            is_narrated = _may_be_reporters(sentence) and not prose.texts[previous].endswith(":")
            return None if is_narrated else self._in_new_paragraph(number, quotation)
        if _may_be_reporters(sentence) or self._may_be_subheading(number, previous):
            return Quotation(quotation.frame, is_sure=False)
        return self._within_paragraph(number, quotation)

    def _may_be_subheading(self, number: int, previous: int) -> bool:
        """Tell whether a paragraph's last sentence reads as a headline, with no word of the sentence before it."""
        prose = self._prose
        sentence, following = prose[number], prose.after(number, 1)
        if not (following and prose.opens_paragraph[following[0]]) or sentence.is_first_person or sentence.connectives:
            return False
        return bool(HEADLINE.fullmatch(sentence.text)) and content_words(sentence.text).isdisjoint(
            prose.vocabulary(previous)
        )

    def _in_new_paragraph(self, number: int, quotation: Quotation) -> Quotation:
        """Carry a quotation into a new paragraph. That is sure after a closing colon, in marks, or in a post."""
        prose = self._prose
        opener = prose[quotation.frame]
        if opener.text.endswith(":") and prose.previous(number) == quotation.frame:
            return quotation
        if opener.opens_quotation and self._is_closed_soon(number):
            return quotation
        if opener.subject and self._is_under_a_label(number):
            # A bullet that names the speaker, opens with a person or cites someone is most likely the channel's.
            sentence = prose[number]
            surname = words_of(opener.text[opener.subject.start : opener.subject.end])[-2:]
            opens_with_person = has_person(words_of(sentence.text[sentence.start :])[:1])
            before_quote = words_of(sentence.text.partition(": «")[0])
            is_narrated = (opens_with_person or sentence.has_verb_of_speech) and not has_any(
                before_quote, "first-person"
            )
            if not (is_narrated or sentence.vocabulary.issuperset(surname)):
                return quotation
        return Quotation(quotation.frame, is_sure=False)

    def _within_paragraph(self, number: int, quotation: Quotation) -> Quotation | None:
        """Carry a quotation on within its paragraph. Where paragraph breaks may be lost, that takes a further sign."""
        prose = self._prose
        frame_place = prose.places[quotation.frame]
        distance = prose.places[number] - frame_place
        is_own_paragraph = prose.has_paragraphs and (prose.opens_paragraph[quotation.frame] or frame_place < 2)
        if is_own_paragraph and distance <= _LONGEST_RUN:
            return quotation
        if prose[number].is_first_person or self._speech_goes_on_after(number):
            return quotation
        if is_own_paragraph or distance <= _LONGEST_UNSURE_RUN:
            return Quotation(quotation.frame, is_sure=False)
        return None

    def _is_closed_soon(self, number: int) -> bool:
        """Tell whether this sentence or one of the next ends in a quotation mark, before any new frame."""
        for later in (number, *self._prose.after(number, _NEXT_FRAME)):
            sentence = self._prose[later]
            if sentence.speech and sentence.speech.has_colon:
                return False
            if sentence.closes_quotation:
                return sentence.ends_in_quote
        return False

    def _speech_goes_on_after(self, number: int) -> bool:
        """Tell whether the next frame after a sentence is a «وی افزود:» or its like."""
        for later in self._prose.after(number, _NEXT_FRAME):
            if ":" in self._prose.texts[later]:
                sentence = self._prose[later]
                return sentence.speech is not None and (sentence.speech.continues or sentence.has_pronoun)
        return False


def _may_be_reporters(sentence: Sentence) -> bool:
    """Tell whether a sentence speaks of a reporter, tells what somebody said, or sets others' words against it."""
    contrasts = any(cut.rule == CONTRASTING.name for cut in sentence.connectives)
    cites_others = sentence.has_verb_of_speech and not sentence.is_first_person
    is_reported_speech = (
        sentence.speech is not None and not sentence.speech.has_colon and sentence.speech.words < sentence.end
    )
    return "خبرنگار" in sentence.vocabulary or (cites_others and (contrasts or is_reported_speech))


def _has_own_frame(sentence: Sentence) -> bool:
    """Tell whether a sentence says itself who speaks. A short label that is nobody's name does not."""
    speech = sentence.speech
    if speech is None:
        return sentence.is_attributed
    if speech.is_label:
        return sentence.subject is not None or len(sentence.frame.split()) > _ASIDE_WORDS
    return speech.has_colon or (sentence.has_pronoun and speech.continues)
