"""What may go from between a speaker and the verb of speech: fillers, the day and the event.

    وزیر نیرو   امروز   در نشست خبری   با اشاره به باران‌های پاییز   گفت: سد پر شد.
                goes    goes           stays

The frame is read from the subject onwards, one recognised phrase at a time. Reading stops at the first phrase that no
rule knows, and all from there stays.
"""

from persum_tools.persian.shortening.rules import Cut, Rule
from persum_tools.persian.shortening.speech import RELAYED, REMARK_OPENING, TOPIC_OPENING
from persum_tools.persian.shortening.words import after_blanks, has_any, is_within_marks, listed, words_of

_DAY = r"(?: (?: (?: یک | دو | سه | چهار | پنج ) _ )? شنبه | جمعه | امروز | امشب )"

# What may follow a phrase that goes: a comma, the verb, or another phrase.
_BOUNDARY = r"(?= _ (?: ، | $ | (?: با | در | درباره | درخصوص | به | از | بر | ضمن | طی | نیز | هم | همچنین ) \b ) )"


# The function words that the name of an event may hold.
_WITHIN_AN_EVENT = frozenset("در این هفته روز نماز جمعه خود".split())

# Nouns that a speech may use without their names, once its occasion has named them.
_NAMED_ONCE = frozenset("طرح پروژه جشنواره نمایشگاه همایش کنگره مسابقات کشور".split())


# An event that is named by no more than these words tells nothing that a speech could lean on.
_OF_ANY_EVENT = frozenset(
    "در با و طی این که نشست خبری جمع خبرنگاران سخنانی سخن می گفت حاشیه مطبوعاتی رسانه اصحاب"
    " خطبه های نماز جمعه هفته".split()
)

# In words. A shorter statement may leave its subject to the name of its event, as «خطری نیست» does.
_SHORTEST_STATEMENT = 7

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
    (?= _ ،? _ (?: $ | (?<! \w ) (?: {TOPIC_OPENING} | {REMARK_OPENING} | در _ (?: جمع | گفت _ و? _ گو ) ) \b ) )
    """,
    fires={
        "وزیر نیرو در نشست خبری گفت: سد پر شد.": "وزیر نیرو گفت: سد پر شد.",
        "وزیر نیرو که در جمع خبرنگاران سخن می‌گفت، اظهار داشت: سد پر شد.": "وزیر نیرو اظهار داشت: سد پر شد.",
        "وزیر در همایش آب ضمن تشکر گفت: سد کرج پس از ده سال پر شد.": "وزیر ضمن تشکر گفت: سد کرج پس از ده سال پر شد.",
    },
    spares=[
        "وزیر راه در جلسهٔ ده سال پیش دولت گفت: پل امسال باز می‌شود.",
        "سخنگو در نشست خبری از قول هواداران گفت: مربی باید برود.",
        "وزیر در دیدار با همتای روس خود گفت: تجارت دو کشور بیشتر شد.",
        "وزیر در نشست خبری با خنده گفت: همهٔ مدیران از فردا اخراج هستند.",
        "وزیر در جلسهٔ بررسی بدترین سناریو گفت: نیمی از شهر زیر آب می‌رود.",
        "وزیر در نشست سد کرج گفت: خطری نیست.",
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
        "وزیر در مراسم یادبود گفت: این مراسم هر سال در بهار برگزار می‌شود.": (
            "وزیر در مراسم یادبود گفت: این مراسم هر سال در بهار برگزار می‌شود."
        ),
        "وزیر در جمع معلمان گفت: حقوق شما از آغاز بهار زیاد می‌شود.": (
            "وزیر در جمع معلمان گفت: حقوق شما از آغاز بهار زیاد می‌شود."
        ),
    },
    spares=["وزیر در همایش گل گفت: سد کرج این هفته پس از ده سال پر شد."],
)


def find_occasions(text: str, start: int, verb: int, interview: Cut | None) -> list[Cut]:
    """Find the phrases that may go, as they stand one after another from a subject's end, at `start`.

    An interview among them, which is cut anyway, is stepped over. Whether the speech leans on one is not asked here.
    """
    cuts, subject_end = [], start
    while (start := after_blanks(text, start, also="،")) < verb:
        if interview and interview.start == start:
            start = interview.end
            continue
        cut = FILLER.cut_at(text, start, verb) or TIME.cut_at(text, start, verb) or _event_at(text, start, verb)
        if cut is None:
            break
        start = after_blanks(text, cut.end, also="،")
        cuts.append(Cut(cut.start, start, cut.rule))
    if len(cuts) == 1 and text.startswith(":", cuts[0].end) and not interview:
        return [cuts[0]._replace(start=subject_end)]  # no comma stays in «سخنگو، امروز:»
    return cuts


def telling_words(event: str, speaker: str) -> set[str]:
    """Give the words of an event that tell it from any other, and that do not also name its speaker."""
    return set(words_of(event)) - set(words_of(speaker)) - _OF_ANY_EVENT


def is_leaned_on(event: str, statement: str, speaker: str) -> bool:
    """Tell whether a statement needs the event at which it was made, given the words that name its speaker."""
    named = telling_words(event, speaker)
    for found in LEANS_ON_OCCASION.finditer(statement):
        noun = found["noun"]
        is_explained = noun and (noun in listed("nouns-of-nothing") or noun in statement[: found.start()])
        if not is_explained or noun in named:
            return True
    words = words_of(statement.partition(":")[2] or statement)
    said = set(words_of(statement))
    shared = named & said
    if shared & _NAMED_ONCE or has_any(shared, "nouns-of-place", "institutions"):
        return True
    # What is said in a village or a county is most likely about that place.
    if has_any(named - said, "nouns-of-place"):
        return True
    is_local = any(map(str.isdigit, said)) or "درصد" in said or has_any(said, "nouns-of-place")
    if is_local and has_any(named - said, "places", "countries"):
        return True
    is_only_a_town = len(named) == 1 and has_any(named, "places")
    return len(words) < _SHORTEST_STATEMENT and not is_only_a_town


def _event_at(text: str, start: int, verb: int) -> Cut | None:
    """Find a phrase at `start` that is merely the meeting or the town of a speech."""
    found = EVENT.match(text, start, verb)
    if found is None or text.startswith("که", start) != bool(found["presence"]):
        return None
    if found["town"]:
        is_mere_event = has_any([found["town"]], "places")
    else:
        name = found["name"].replace(" به مناسبت ", " ").replace(" با حضور ", " ").removeprefix(" با ")
        words = set(name.split()) - _WITHIN_AN_EVENT
        has_year = any(len(word) == len("1400") and word.isdigit() for word in words)
        says_more = has_any(words, "function-words", "finite-verbs", "doubts", "telling-events") or has_year
        is_mere_event = not (says_more or RELAYED.search(found[0]) or is_within_marks(text, found.end()))
    return Cut(start, found.end(), EVENT.name) if is_mere_event else None
