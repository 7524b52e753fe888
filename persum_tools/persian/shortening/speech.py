"""Reported speech: its verb, and what the frame between the speaker and that verb says of the words.

وزیر نیرو   دربارهٔ آب   گفت:   سد پر شد.
subject     frame       verb   words
"""

from functools import cache
from typing import NamedTuple

from persum_tools.persian.shortening.rules import Rule
from persum_tools.persian.shortening.subjects import PRONOUN
from persum_tools.persian.shortening.words import after_blanks, first_words, has_verb, is_within_marks

# In characters: how far into a sentence its colon may stand, and how long a verb before it may be.
_LONGEST_FRAME = 600
_LONGEST_VERB = 26

# In words: the longest label before a colon, as in «ترامپ دربارهٔ ایران:».
_LONGEST_LABEL = 10

# How a phrase opens that says what a speech is about, or to whom it is made.
TOPIC_OPENING = r"""
    در _ (?: باره | خصوص | مورد | (?: رابطه | ارتباط ) _ با | پاسخ | واکنش | تشریح ) | پیرامون | راجع | خطاب
"""

# How a phrase opens that adds a claim or a stance to a speech.
REMARK_OPENING = r"""
    ضمن | با _ (?: اشاره | بیان | تأکید | اعلام | انتقاد | یادآوری | تشریح | ابراز | تبریک | تسلیت | گرامی )
"""


class Speech(NamedTuple):
    """Offsets into a sentence that tells what someone said."""

    verb: int
    # Where the verb ends: at the colon, comma or «که», if there is one.
    mark: int
    # Where the reported words begin. In «وی از … خبر داد», they stand before the verb, and this is the sentence's end.
    words: int
    has_colon: bool
    # The verb is «افزود» or its like.
    continues: bool

    @property
    def is_label(self) -> bool:
        """Whether the colon has no recognised verb before it, as in «ترامپ: …»."""
        return self.verb == self.mark


SPEECH_VERB = Rule(
    "speech-verb",
    "A verb that opens someone's words. «گفت» stands for «افزود» and its like at a speaker's first line.",
    r"""
    [\s،]
    (?P<verb> (?P<continuing> {continuing-verbs} ) | {speech-verbs} | (?P<reporting> {reporting-verbs} ) ) \b
    (?! \u200c \w | _ و _ گو )  # «گفت‌وگو» is no verb
    _ (?P<mark> : | ، | که\b )? _
    """,
    fires={"وزیر نیرو خاطرنشان کرد: سد پر شد.": "وزیر نیرو گفت: سد پر شد."},
    spares=["باران بر آب سد افزود."],
)

TOPIC = Rule(
    "topic",
    "What a speech is about. A later sentence of that speech is given with it.",
    rf"(?: {TOPIC_OPENING} ) \b",
    fires={"باران آمد.\nمربی دربارهٔ داوری گفت: حرفی ندارم. خیلی ضعیف بود.": "مربی دربارهٔ داوری گفت: خیلی ضعیف بود."},
    spares=["باران آمد.\nمربی با اشاره به باران گفت: زمین خیس بود. تیم ما خوب بازی کرد."],
)

RELAYED = Rule(
    "relayed",
    "A sign in a frame that the words are another's, are not meant, or are old. No later line may do without it.",
    r"""
    \b (?: از _ (?: قول | زبان ) | نقل _ از | شوخی | کنایه | طعنه | پارسال | قبلا | پیش _ تر | پیش _ از _ این
         | (?: سال | ماه | هفته | چندی ) (?: _ ها )? _ (?: پیش | قبل ) | در _ سال _ \d+
    ) \b
    """,
    fires={
        "باران آمد.\nسخنگو از قول مردم گفت: تیم بد است. مربی باید برود.": "سخنگو از قول مردم گفت: مربی باید برود.",
        "سخنگو از قول هواداران گفت: تیم بد است.\nوی افزود: مربی باید برود.": None,
    },
    spares=["سخنگو با بیان اینکه تیم دو سال پیش قهرمان شد گفت: تیم خوب است.\nوی افزود: مربی می‌ماند."],
)

REMARK = Rule(
    "remark",
    "«با بیان اینکه …» or its like, after which a date belongs to the speaker's own claim and not to the speech.",
    rf"\b (?: {REMARK_OPENING} ) \b",
    fires={
        "سخنگو با بیان اینکه تیم دو سال پیش قهرمان شد گفت: تیم خوب است.\nوی افزود: مربی می‌ماند.": (
            "سخنگو گفت: مربی می‌ماند."
        )
    },
    spares=["سخنگو دو سال پیش گفت: تیم خوب است.\nوی افزود: مربی می‌ماند."],
)


SCOPE = Rule(
    "scope",
    "A remark that limits what the speech is true of. No later line may do without it.",
    r"\b (?: فقط | تنها | صرفا\u064b? ) \s (?: مربوط \s به | درباره | شامل ) \b",
    fires={"مدیر با بیان اینکه آمار فقط مربوط به یک ده است گفت: کار تمام شد.\nوی افزود: آب آلوده است.": None},
    spares=["مدیر با بیان اینکه تنها نیست گفت: کار تمام شد.\nوی افزود: آب آلوده است."],
)


def may_have_speech(vocabulary: frozenset[str]) -> bool:
    """Tell cheaply whether a sentence with these words and no colon is worth searching for a verb of speech."""
    return not vocabulary.isdisjoint(_cues_of_speech())


@cache
def _cues_of_speech() -> frozenset[str]:
    verbs = first_words("continuing-verbs", "speech-verbs", "reporting-verbs")
    return (verbs - {"می", "ادامه", "یاد", "خاطر", "گزارش"}) | {"گوید", "گویند", "نویسد", "افزاید"}


def find_speech(text: str, start: int, end: int) -> Speech | None:
    """Find the verb by which the sentence text[start:end] tells what someone said, or the colon after a label."""
    colon = _first_colon(text, start, end)
    return _indirect_speech(text, start, end) if colon is None else _direct_speech(text, start, colon)


def _direct_speech(text: str, start: int, colon: int) -> Speech | None:
    """Read the frame before a colon. With no known verb, it is a label if it is short or shows somebody speaking."""
    words = after_blanks(text, colon + 1)
    for verb in SPEECH_VERB.finditer(text, max(start, colon - _LONGEST_VERB), colon + 1):
        if verb["mark"] == ":" and not verb["reporting"]:
            return Speech(verb.start("verb"), colon, words, has_colon=True, continues=bool(verb["continuing"]))
    label = text[start:colon]
    is_short = len(label.split()) <= _LONGEST_LABEL and not has_verb(label)
    if is_short or PRONOUN.match(label) or SPEECH_VERB.search(" " + label):
        return Speech(colon, colon, words, has_colon=True, continues=False)
    return None


def _indirect_speech(text: str, start: int, end: int) -> Speech | None:
    """Read the likes of «وزیر گفت که …» and «وزیر از … خبر داد»."""
    verb = SPEECH_VERB.search(text, max(0, start - 1), min(end, start + _LONGEST_FRAME))
    if verb is None or is_within_marks(text, verb.start("verb")):
        return None
    continues = bool(verb["continuing"])
    if verb["mark"] and not verb["reporting"]:
        return Speech(verb.start("verb"), verb.start("mark"), verb.end(), has_colon=False, continues=continues)
    if continues:
        return None  # in «بر سرعت افزود», nobody speaks
    return Speech(verb.start("verb"), verb.end("verb"), end, has_colon=False, continues=False)


def is_relayed(frame: str) -> bool:
    """Tell whether a frame, from its subject's end to its verb, limits the words or makes them another's."""
    if SCOPE.search(frame):
        return True
    found = RELAYED.search(frame)
    return found is not None and not REMARK.search(frame, 0, found.start())


def _first_colon(text: str, start: int, end: int) -> int | None:
    """Give the offset of the first colon that is not within a time, an address, a bracket or a quotation."""
    end = min(end, start + _LONGEST_FRAME)
    colon = text.find(":", start + 1, end)
    while colon >= 0:
        is_time = text[colon - 1].isdigit() and text[colon + 1 : colon + 2].isdigit()
        if not (is_time or text.startswith("//", colon + 1) or is_within_marks(text[start:], colon - start)):
            return colon
        colon = text.find(":", colon + 1, end)
    return None
