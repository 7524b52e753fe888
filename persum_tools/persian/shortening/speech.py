"""Reported speech: its verb, and what may go from the frame between the speaker and that verb.

    وزیر نیرو  امروز در نشست خبری  با اشاره به باران‌های پاییز  گفت:  سد پر شد.
    subject    time and event      a remark, which stays       verb  words

The frame is read from the subject onwards, one recognised phrase at a time. Reading stops at the first phrase that no
rule knows, and all from there stays.
"""

from functools import cache
from typing import NamedTuple

from persum_tools.persian.shortening.rules import Cut, Rule
from persum_tools.persian.shortening.subjects import PRONOUN
from persum_tools.persian.shortening.words import (
    BLANKS,
    first_words,
    has_any,
    has_verb,
    is_within_marks,
    listed,
    words_of,
)

# In characters: how far into a sentence its colon may stand, and how long a verb before it may be.
_LONGEST_FRAME = 600
_LONGEST_VERB = 26

# In words: the longest label before a colon, as in «ترامپ دربارهٔ ایران:».
_LONGEST_LABEL = 10

_DAY = r"(?: (?: (?: یک | دو | سه | چهار | پنج ) _ )? شنبه | جمعه | امروز | امشب )"

# The phrases that state what a speech is about, or add a claim to it. They stay, and they end an occasion.
_TOPIC = r"در _ (?: باره | خصوص | مورد | (?: رابطه | ارتباط ) _ با | پاسخ | واکنش | تشریح ) | پیرامون | راجع"
_REMARK = r"ضمن | با _ (?: اشاره | بیان | تأکید | اعلام | انتقاد | یادآوری | تشریح | ابراز | تبریک | تسلیت | گرامی )"

# What may follow a phrase that goes: a comma, the verb, or another phrase.
_BOUNDARY = r"(?= _ (?: ، | $ | (?: با | در | درباره | درخصوص | به | از | بر | ضمن | طی | نیز | هم | همچنین ) \b ) )"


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

FILLER = Rule(
    "filler",
    "Words that only tie a speech to what was said before, such as «در بخش دیگری از سخنان خود».",
    rf"""
    (?: (?: همچنین | سپس | نیز ) \b
      | در _ (?: ادامه | پایان | ابتدای | بخش _ (?: دیگری? _ )? از | بخشی _ از ) _
        (?: سخنان | صحبت _ های | اظهارات ) _ (?: خود | ش ) \b
      | (?: هم | در _ (?: ادامه | پایان | خاتمه ) | (?: با | ضمن ) _ (?: اعلام | بیان ) _ (?: این _ (?: خبر | مطلب )
            | (?: خبر | مطلب ) _ فوق )
      ) \b {_BOUNDARY}
    )
    """,
    fires={"وزیر نیرو در بخش دیگری از سخنان خود گفت: سد پر شد.": "وزیر نیرو گفت: سد پر شد."},
    spares=["مربی در پایان نیمهٔ نخست گفت: می‌بریم.", "وزیر با اعلام این خبر که سد پر شد گفت: آب هست."],
)

TIME = Rule(
    "time",
    "The day of a speech, if that is the day of the news.",
    rf"""
    (?: (?: صبح | ظهر | عصر | شامگاه | بامداد | غروب | (?: پیش | بعد | قبل ) _ از _ ظهر | روز ) _ )*
    {_DAY} (?: _ \( [^()]{{1,25}} \) | _ {_DAY} )? (?: _ (?: شب | صبح ) )? (?! \w ) {_BOUNDARY}
    """,
    fires={"وزیر نیرو ظهر سه‌شنبه گفت: سد پر شد.": "وزیر نیرو گفت: سد پر شد."},
    spares=["وزیر نیرو شنبهٔ گذشته گفت: سد فردا پر می‌شود.", "وزیر نیرو پارسال گفت: سد پر شد."],
)

EVENT = Rule(
    "event",
    "The meeting or the town at which someone spoke, if the phrase says no more and nothing later leans on it.",
    rf"""
    (?: که \s+ )? (?: در | طی ) _ (?: (?: حاشیه | ادامه | پایان | جریان ) _ )?
    (?: (?: (?: این | یک | \w+ین ) _ )? {{gatherings}} (?: ی | _ های | _ ای )? \b (?P<name> [^،:]*? )
      | (?P<town> \w+ )
    )
    (?P<presence> _ سخن _ می _ گفت )?
    (?= _ ،? _ (?: $ | (?<! \w ) (?: {_TOPIC} | {_REMARK} | در _ (?: جمع | گفت _ و? _ گو ) ) \b ) )
    """,
    fires={
        "وزیر نیرو در نشست خبری گفت: سد پر شد.": "وزیر نیرو گفت: سد پر شد.",
        "وزیر نیرو که در جمع خبرنگاران سخن می‌گفت، اظهار داشت: سد پر شد.": "وزیر نیرو اظهار داشت: سد پر شد.",
        "وزیر در همایش آب با اشاره به باران گفت: سد پر شد.": "وزیر با اشاره به باران گفت: سد پر شد.",
    },
    spares=[
        "وزیر راه در جلسهٔ ده سال پیش دولت گفت: پل امسال باز می‌شود.",
        "سخنگو در نشست خبری از قول هواداران گفت: مربی باید برود.",
        "وزیر در دیدار با همتای روس خود گفت: تجارت دو کشور بیشتر شد.",
        "استاندار در بازدید از روستای سپیدرود گفت: نیمی از خانه‌ها ویران است.",
        "استاندار در جلسهٔ شورای شهرستان سپیدرود گفت: ۸۰ درصد چاه‌ها خشک است.",
    ],
)

SETTING = Rule(
    "setting",
    "«در این نشست» before the speaker.",
    r"""
    در _ (?: (?: ادامه | ابتدای | پایان | حاشیه ) _ )? (?: (?: این | همین ) _ {gatherings} \b | ادامه \b )
    _ (?: (?: همچنین | نیز ) _ )? ،? _
    """,
    fires={"در این نشست، وزیر نیرو گفت: سد پر شد.": "وزیر نیرو گفت: سد پر شد."},
    spares=["در این نشست، دو سند امضا شد."],
)

LEANS_ON_OCCASION = Rule(
    "leans-on-occasion",
    "Words of a speech that may mean its occasion, its place or its hearers, so that the occasion stays.",
    r"""
    \b (?: (?: این | همین ) \s+ (?P<noun> \w+ )
         | این _ جا | آن _ جا | شما | او | ایشان | دو _ (?: کشور | طرف | ملت ) | طرفین | مابین | دو _ جانبه | روابط
         | (?: در | به | از | با ) \s آن \s (?! که )
    ) \b
    """,
    fires={
        "وزیر در مراسم یادبود گفت: این مراسم سالانه است.": "وزیر در مراسم یادبود گفت: این مراسم سالانه است.",
        "وزیر در جمع معلمان گفت: حقوق شما زیاد می‌شود.": "وزیر در جمع معلمان گفت: حقوق شما زیاد می‌شود.",
    },
    spares=["وزیر در همایش گل گفت: سد این هفته پر شد."],
)

TOPIC = Rule(
    "topic",
    "What a speech is about. A later sentence of that speech is given with it.",
    rf"(?: {_TOPIC} ) \b",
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
    "«با بیان اینکه …» or its like, which is a claim of the speaker's own and always stays.",
    rf"\b (?: {_REMARK} ) \b",
    fires={
        "سخنگو با بیان اینکه تیم دو سال پیش قهرمان شد گفت: تیم خوب است.\nوی افزود: مربی می‌ماند.": (
            "سخنگو گفت: مربی می‌ماند."
        )
    },
    spares=["سخنگو دو سال پیش گفت: تیم خوب است.\nوی افزود: مربی می‌ماند."],
)

# The function words that the name of an event may hold.
_WITHIN_AN_EVENT = frozenset("در با این هفته روز نماز جمعه خود".split())

# Nouns that a speech may use without their names, once its occasion has named them.
_NAMED_ONCE = frozenset("طرح پروژه جشنواره نمایشگاه همایش کنگره مسابقات کشور".split())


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
    if colon is not None:
        for found in SPEECH_VERB.finditer(text, max(start, colon - _LONGEST_VERB), colon + 1):
            if found["mark"] == ":" and not found["reporting"]:
                return Speech(
                    found.start("verb"), colon, _after_blanks(text, colon + 1), True, bool(found["continuing"])
                )
    frame_end = min(end, start + _LONGEST_FRAME) if colon is None else colon
    verb = SPEECH_VERB.search(text, max(0, start - 1), frame_end)
    if colon is not None:
        label = text[start:colon]
        is_frame = verb or PRONOUN.match(text, start) or (len(label.split()) <= _LONGEST_LABEL and not has_verb(label))
        return Speech(colon, colon, _after_blanks(text, colon + 1), True, False) if is_frame else None
    if verb is None or is_within_marks(text, verb.start("verb")):
        return None
    if verb["mark"] and not verb["reporting"]:
        return Speech(verb.start("verb"), verb.start("mark"), verb.end(), False, bool(verb["continuing"]))
    if verb["continuing"]:
        return None  # in «بر سرعت افزود», nobody speaks
    return Speech(verb.start("verb"), verb.end("verb"), end, False, False)


def find_occasions(text: str, start: int, verb: int, interview: Cut | None) -> list[Cut]:
    """Find the fillers, times and events that stand one after another from a subject's end, at `start`.

    An interview among them, which is cut anyway, is stepped over.
    """
    cuts = []
    while (start := _after_blanks(text, start, also="،")) < verb:
        if interview and interview.start == start:
            start = interview.end
            continue
        cut = FILLER.cut_at(text, start, verb) or TIME.cut_at(text, start, verb) or _event_at(text, start, verb)
        if cut is None:
            break
        start = _after_blanks(text, cut.end, also="،")
        cuts.append(cut._replace(end=start))
    return cuts


def is_leaned_on(event: str, statement: str, speaker: str) -> bool:
    """Tell whether a statement needs the event at which it was made, given the words that name its speaker."""
    named = set(words_of(event)) - set(words_of(speaker)) - {"در", "با", "و"}
    if named <= {"نشست", "خبری", "جمع", "خبرنگاران", "سخنانی", "طی", "این", "که", "سخن", "می", "گفت"}:
        return False
    for found in LEANS_ON_OCCASION.finditer(statement):
        noun = found["noun"]
        if not noun or not (noun in listed("nouns-of-nothing") or noun in statement[: found.start()]):
            return True
    said = set(words_of(statement))
    shared = named & said
    if shared & _NAMED_ONCE or has_any(shared, "nouns-of-place", "institutions"):
        return True
    # A figure, or a bare «استان», is most likely about the place where it is given.
    is_local = any(map(str.isdigit, said)) or "درصد" in said or has_any(said, "nouns-of-place")
    return is_local and has_any(named - said, "nouns-of-place", "places", "countries")


def is_relayed(frame: str) -> bool:
    """Tell whether a frame, from its subject's end to its verb, says that the words are not simply the speaker's."""
    found = RELAYED.search(frame)
    return found is not None and not REMARK.search(frame, 0, found.start())


def _event_at(text: str, start: int, verb: int) -> Cut | None:
    found = EVENT.match(text, start, verb)
    if found is None or text.startswith("که", start) != bool(found["presence"]):
        return None
    if found["town"]:
        is_mere_event = has_any([found["town"]], "places")
    else:
        words = set(found["name"].replace(" به مناسبت ", " ").split()) - _WITHIN_AN_EVENT
        says_more = has_any(words, "function-words", "finite-verbs") or "گذشته" in words or RELAYED.search(found[0])
        is_mere_event = not says_more and not is_within_marks(text, found.end())
    return Cut(start, found.end(), EVENT.name) if is_mere_event else None


def _first_colon(text: str, start: int, end: int) -> int | None:
    """Give the offset of the first colon, unless it is within a time, an address, a bracket or a quotation."""
    colon = text.find(":", start, min(end, start + _LONGEST_FRAME))
    if colon <= start or text.startswith("//", colon + 1):
        return None
    is_time = text[colon - 1].isdigit() and text[colon + 1 : colon + 2].isdigit()
    if is_time or is_within_marks(text[start:], colon - start):
        return _later_colon(text, start, colon + 1, end)
    return colon


def _later_colon(text: str, start: int, place: int, end: int) -> int | None:
    colon = text.find(":", place, min(end, start + _LONGEST_FRAME))
    is_plain = colon > 0 and not text[colon - 1].isdigit() and not is_within_marks(text[start:], colon - start)
    return colon if is_plain else None


def _after_blanks(text: str, place: int, also: str = "") -> int:
    while place < len(text) and text[place] in BLANKS + also:
        place += 1
    return place
