"""One sentence, read without its neighbours: what stands around its news, who speaks in it, and what may go."""

from dataclasses import dataclass

from persum_tools.persian.shortening import bylines
from persum_tools.persian.shortening.connectives import THIS_REPORT, find_connectives
from persum_tools.persian.shortening.interviews import find_interview
from persum_tools.persian.shortening.occasions import SETTING, find_occasions
from persum_tools.persian.shortening.rules import Cut, Rule
from persum_tools.persian.shortening.speech import Speech, find_speech, is_relayed, may_have_speech
from persum_tools.persian.shortening.subjects import PRONOUN, Kind, Subject, read_subject
from persum_tools.persian.shortening.words import BLANKS, has_any, unclosed_quotations, words_of

_STOPS = BLANKS + ".!؟"

BULLET = Rule(
    "bullet",
    "The bullet, emoji or number before an item of a list.",
    r"""
    (?: _ (?: [^\w\s«"“(\[@#$+\u200c–—-] | [-–—ـ]+ (?! \d ) ) )+ _
    | _ \d{1,2} _ [-–ـ)] (?! _ \d ) _
    | [\s\u200c]+
    """,
    fires={"• پل تازه باز شد.": "پل تازه باز شد.", "۲- پل تازه باز شد.": "پل تازه باز شد."},
    spares=["۲-۱ نتیجهٔ بازی بود.", "-۵ درجه دمای امشب است."],
)

ACCORDING_TO = Rule(
    "according-to",
    "«به گفتهٔ وی،», in which the speaker is named like any subject.",
    r"(?: بنا _ )? به _ (?: گفته | اعتقاد | عقیده | باور ) (?: _ ی\b )? _",
    fires={"وزیر نیرو گفت: سد پر شد.\nبه گفتهٔ وی، آب هست.": "به گفتهٔ وزیر نیرو، آب هست."},
    spares=["به گفتهٔ کارشناسان، آب هست."],
)

SAME_SPEAKER = Rule(
    "same-speaker",
    "A frame that shows a speech going on, so that its «وی» is not someone whom the speaker has just mentioned.",
    r"""
    \b (?: تصریح | تأکید | همچنین | ادامه | پایان | بخش _ دیگر\w* | خبر _ داد
         | (?: با | ضمن ) _ (?: اشاره | بیان | تأکید | اعلام | انتقاد )
         | اشاره _ کرد | دانست | خواند | برشمرد | خواستار | یادآوری
    ) \b
    """,
    fires={"مربی گفت: مهاجم ما آماده است.\nوی تأکید کرد: هوا سرد است.": "مربی تأکید کرد: هوا سرد است."},
    spares=["سرپرست گفت: نمی‌دانم. دروازه‌بان تیم بیرون آمد.\nاو گفت: من عمداً گل خوردم."],
)

STRAY_QUOTE = Rule(
    "stray-quote",
    "The mark that opens or closes a quotation of several sentences, which would be left without its mate.",
    r"""[«»“”"]""",
    fires={"وزیر نیرو گفت: «سد پر شد.": "وزیر نیرو گفت: سد پر شد."},
    spares=["وزیر نیرو گفت: «سد پر شد.»"],
)


@dataclass(slots=True)
class Sentence:
    """A respelled sentence, and offsets into it."""

    text: str
    vocabulary: frozenset[str]
    # What goes from every line.
    cuts: list[Cut]
    # The connectives that open it, and those that open its speech. They go unless the article forbids it.
    connectives: list[Cut]
    # The fillers, times and events after its subject.
    occasions: list[Cut]
    # A source that stays, as in «به گزارش بانک مرکزی،».
    source: bylines.Source | None = None
    # Where its own words start, after all the above that stand before them, and where they end.
    start: int = 0
    end: int = 0
    # Only where it opens with a pronoun, or tells what its subject said.
    subject: Subject | None = None
    speech: Speech | None = None
    # As in «رضایی توسعه را مهم دانست», which is no `speech` while its subject is not known.
    has_verb_of_speech: bool = False

    @property
    def has_pronoun(self) -> bool:
        return self.subject is not None and self.subject.kind is Kind.PRONOUN

    @property
    def is_attributed(self) -> bool:
        """Whether it tells what its subject said, with a verb or with «به گفتهٔ»."""
        return self.subject is not None and (self.speech is not None or self.subject.start > self.start)

    @property
    def goes_on_speaking(self) -> bool:
        """Whether its frame shows that its speaker was speaking before."""
        speech = self.speech
        return speech is not None and (speech.continues or bool(SAME_SPEAKER.search(self.text, 0, speech.mark)))

    @property
    def is_relayed(self) -> bool:
        """Whether its frame says that the words are another's, are not meant, or are old."""
        frame = self.frame
        return len(frame) > 1 and is_relayed(frame)

    @property
    def has_doubtful_source(self) -> bool:
        """Whether it opens as «به نقل از شاکی،» or «به گزارش برخی منابع،» does."""
        return self.source is not None and has_any(words_of(self.text[slice(*self.source.name)]), "doubts", "persons")

    @property
    def is_first_person(self) -> bool:
        return has_any(self.vocabulary, "first-person")

    @property
    def frame(self) -> str:
        """What stands between its subject and its verb of speech."""
        if self.speech is None:
            return ""
        return self.text[self.subject.end if self.subject else self.start : self.speech.verb]

    @property
    def words(self) -> str:
        """What it quotes, or else all that it says after its subject."""
        if self.speech and self.speech.words < self.end:
            return self.text[self.speech.words : self.end]
        return self.text[self.subject.end if self.subject else self.start : self.end]

    @property
    def opens_quotation(self) -> bool:
        """Whether it leaves a quotation open for the sentences after it."""
        if unclosed_quotations(self.text) > 0:
            return True
        return self.text.count('"') % 2 == 1 and self.words.startswith('"')

    @property
    def closes_quotation(self) -> bool:
        """Whether a quotation that an earlier sentence opened ends within it."""
        return unclosed_quotations(self.text) < 0 or (self.text.count('"') % 2 == 1 and not self.opens_quotation)

    @property
    def ends_in_quote(self) -> bool:
        return self.text[: self.end].rstrip(_STOPS).endswith(("»", "”", '"'))


def read_sentence(text: str, vocabulary: frozenset[str], *, opens_article: bool) -> Sentence:
    """Read a respelled sentence, given its words. Datelines are looked for only if it is one of an article's first."""
    sentence = Sentence(text, vocabulary, cuts=[], connectives=[], occasions=[], end=len(text))
    if sign_off := bylines.find_sign_off(text):
        sentence.cuts.append(sign_off)
        sentence.end = sign_off.start
    _read_opening(sentence, opens_article)
    _read_speech(sentence)
    if quote := _stray_quote(sentence):
        sentence.cuts.append(quote)
    return sentence


def _read_opening(sentence: Sentence, opens_article: bool) -> None:
    """Step over the bullet, the bylines, a source and the connectives, in that order."""
    text, start = sentence.text, 0
    bullet = None if text[:1].isalpha() and text[0] != "ـ" else BULLET.cut_at(text, 0)
    if bullet and bullet.end < sentence.end:
        sentence.cuts.append(bullet)
        start = bullet.end
    may_have_byline = "گزارش" in text or "نقل" in text or "نوشته" in text
    may_have_header = opens_article or "خبر" in text or "آنلاین" in text
    if may_have_byline or may_have_header:
        for byline in bylines.find_bylines(text, start, opens_article=opens_article):
            sentence.cuts.append(byline)
            start = byline.end
    if may_have_byline and (source := bylines.find_source(text, start)):
        sentence.source, start = source, source.end
        if source.channel:
            sentence.cuts.append(source.channel)
    sentence.connectives = find_connectives(text, start)
    if sentence.connectives:
        start = sentence.connectives[-1].end
    if "ین گزارش" in text and (report := THIS_REPORT.cut_at(text, start)) and report.end < sentence.end:
        sentence.connectives.append(report)
        start = report.end
    sentence.start = start


def _read_speech(sentence: Sentence) -> None:
    """Find the subject and the verb of speech, and what may go from between them."""
    text, start, end = sentence.text, sentence.start, sentence.end
    if text.startswith("ب", start) and (according := ACCORDING_TO.match(text, start)):
        sentence.subject = _subject_before_comma(text, according.end())
        return
    speech = find_speech(text, start, end) if ":" in text or may_have_speech(sentence.vocabulary) else None
    if speech is None:
        if pronoun := PRONOUN.match(text, start):
            sentence.subject = Subject(Kind.PRONOUN, start, pronoun.end())
        if interview := _interview(text, start, end):
            sentence.cuts.append(interview)
        return
    subject = read_subject(text, start, speech.verb) or _subject_after_setting(sentence, speech.verb)
    sentence.subject = subject
    sentence.has_verb_of_speech = True
    # With no subject and no quoted words, «خواند» or «دانست» may be no speech at all.
    if subject or speech.has_colon or speech.verb == start or speech.words < end:
        sentence.speech = speech
    interview = _interview(text, subject.end if subject else start, speech.verb)
    if interview:
        sentence.cuts.append(interview)
    if subject:
        sentence.occasions = find_occasions(text, subject.end, speech.verb, interview)
    if speech.has_colon and _is_bare_frame(sentence):
        sentence.connectives += find_connectives(text, speech.words)


def _subject_before_comma(text: str, start: int) -> Subject | None:
    """Read the speaker after «به گفتهٔ». Unless it is a pronoun, only a comma shows where it ends."""
    comma = max(start, text.find("،", start))
    subject = read_subject(text, start, comma)
    if subject and subject.kind is not Kind.PRONOUN and text[subject.end : comma].strip(BLANKS):
        return None
    return subject


def _interview(text: str, start: int, verb: int) -> Cut | None:
    """Find the frame of an interview before a verb, if a quick look shows that there may be one."""
    frame = text[start:verb]
    may_have_one = "گو" in frame or "مصاحبه" in frame or "گپ" in frame or (verb < len(text) and " به " in frame[-40:])
    return find_interview(text, start, verb) if may_have_one else None


def _subject_after_setting(sentence: Sentence, verb: int) -> Subject | None:
    """Read the speaker in «در این نشست، وزیر نیرو گفت», and cut the words before."""
    text = sentence.text
    setting = SETTING.cut_at(text, sentence.start) if text.startswith("در", sentence.start) else None
    if not setting or not has_any(words_of(text[setting.end : verb])[:1], "roles", "given-names", "honorifics"):
        return None
    subject = read_subject(text, setting.end, verb)
    if subject:
        sentence.cuts.append(setting)
        sentence.start = setting.end
    return subject


def _is_bare_frame(sentence: Sentence) -> bool:
    """Tell whether the frame holds no remark that an «اما» after the colon might answer."""
    cuts = sentence.occasions + sentence.cuts
    characters_cut = sum(cut.end - cut.start for cut in cuts if cut.start > sentence.start)
    return sentence.subject is not None and len(sentence.frame.lstrip(BLANKS + "،")) <= characters_cut


def _stray_quote(sentence: Sentence) -> Cut | None:
    """Find a quotation mark that opens or ends the sentence's words, and has no mate in the sentence."""
    text = sentence.text
    if not ("«" in text or "»" in text or '"' in text or "“" in text or "”" in text):
        return None
    opened, is_odd = unclosed_quotations(text), text.count('"') % 2 == 1
    if not (opened or is_odd):
        return None
    first = sentence.speech.words if sentence.speech and sentence.speech.has_colon else sentence.start
    last = len(text[: sentence.end].rstrip(_STOPS)) - 1
    if (opened > 0 or is_odd) and text.startswith(("«", "“") if opened > 0 else '"', first):
        return STRAY_QUOTE.cut_at(text, first)
    if (opened < 0 or is_odd) and last > first and text.startswith(("»", "”") if opened < 0 else '"', last):
        return STRAY_QUOTE.cut_at(text, last)
    return None
