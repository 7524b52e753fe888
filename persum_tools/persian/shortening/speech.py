"""Reported speech: who speaks, on what occasion, and where their words begin."""

from typing import NamedTuple

from persum_tools.persian.shortening.patterns import (
    AFTER_SPACE,
    BLANKS,
    CONTINUING_VERB,
    INSTITUTION,
    ROLE,
    SPEECH_VERB,
    START,
    Span,
    has_verb,
    is_within_marks,
    pattern,
)

_VERB = pattern(rf"{START}(?:(?P<continuing>{CONTINUING_VERB})|{SPEECH_VERB}) (?P<mark>:|،|که\b)")
_REPORTING = pattern(
    rf"{AFTER_SPACE}(?:{SPEECH_VERB}|خبر داد|دانست|خواند|برشمرد|خواستار|خواست"
    r"|(?:اشاره|توصیف|ارزیابی|انتقاد|قدردانی) کرد)\b"
)
_CLAIM = pattern(
    r"(?:خبر داد|خواستار شد|(?:\sرا\s.*)(?:دانست|خواند|برشمرد|(?:عنوان|اعلام|توصیف|ارزیابی|تکذیب|رد) کرد))$"
)
_DAY = r"(?:یک |دو |سه |چهار |پنج )?شنبه|جمعه|امروز|دیروز|امشب|دیشب"
_TIME = (
    rf"(?:(?:صبح|ظهر|عصر|شامگاه|بامداد|غروب|پیش از ظهر|بعد از ظهر|روز) )+(?:{_DAY}|گذشته)"
    rf"|(?<!امام.)(?<!نماز.)(?<!خطیب.)(?<!ایمه.)(?:{_DAY})"
)
_EVENT = (
    r"حاشیه|نشست|جلسه|مراسم|آیین|همایش|جمع|دیدار|گفت و? گو|مصاحبه|کنفرانس|خطبه|سخنان|سخنرانی|بازدید|اجلاس"
    r"|گردهمایی|جشنواره"
    r"|پیام|بیانیه|یادداشت|توییت|اظهارات|افتتاح|صحن|نطق|جریان|ادامه|پایان|خاتمه|ابتدای|بخش دیگر|بخشی|صفحه|برنامه"
    r"|\w+مین\b"
)
_REMARKING = (
    r"(?:با|ضمن) (?:اشاره|بیان|تاکید|اعلام|عنوان این که|یاد آوری|تبریک|تسلیت|گرامی داشت|تقدیر|قدردانی|تشکر|تشریح"
    r"|ذکر|اظهار)"
)
_OCCASION = (
    rf"{_TIME}|(?:در|طی) (?:این |یک |نخستین |اولین )?(?:{_EVENT})\w*|همچنین|سپس|نیز|هم(?= (?:با|در|گفت)\b)|با حضور در"
    rf"|{_REMARKING}|در این (?:باره|خصوص|زمینه|رابطه|مورد)"
)
_TOPIC = (
    r"در باره|در خصوص|در مورد|پیرامون|راجع|نسبت به|در (?:رابطه|ارتباط) با"
    r"|در (?:پاسخ|واکنش|تشریح|توضیح|تحلیل|ارزیابی|توصیف)"
    r"|خطاب به|به نقل از|(?:پس|بعد|پیش|قبل) از|به مناسبت|(?:با|ضمن) (?:انتقاد|رد|تکذیب|تایید|ابراز|محکوم|هشدار"
    r"|توجه|طرح|انتشار)"
    r"|در حالی|پیش تر|قبلا|(?:سال|هفته|ماه) (?:گذشته|پیش|قبل)|چندی|در سال"
)
"""What the words that follow cannot do without: their subject, their stance or their time."""
_ADJUNCT = pattern(
    rf"{START}(?:(?P<topic>{_TOPIC})|(?P<occasion>{_OCCASION})|از|به|که|بر|برای|ضمن|با(?<!مبارزه.با)(?<!مقابله.با)"
    r"|را)\b"
)
_TOPIC_OPENING = pattern(rf"{START}(?:{_TOPIC})\b")
_REMARK = pattern(rf"{START}{_REMARKING}")
_WAS_PRESENT = pattern(
    r"که (?:در|برای|به)\b.*?(?:حضور (?:داشت|یافته)|شرکت (?:داشت|کرده)|سخن می گفت|(?:صحبت|سخنرانی) می کرد|سفر کرده)"
)
_CLAUSE_OPENING = pattern(r"این که|براین که")
_COORDINATED = pattern(r"[\s،]و ،? (?:در ادامه )?$")
_ANNOUNCEMENT = pattern(r"از\b.* خبر داد")
THIS_EVENT = (
    r"در (?:(?:ادامه|ابتدای|پایان|حاشیه|جریان) )?(?:این|همین) (?:نشست|جلسه|مراسم|آیین|همایش|دیدار|مصاحبه"
    r"|گفت و? گو|بازدید)"
)
_SETTING = pattern(rf"{THIS_EVENT} (?:همچنین |نیز )?(?:، (?!که)|(?=(?:{ROLE}|دکتر|سردار|حجت|آیت)\b))")
_PRONOUN = pattern(r"(?:وی|او|ایشان)\b|(?P<this>این) (?=\w)")
_ROLE = pattern(rf"(?:{ROLE})\b")
_BEFORE_ROLE = pattern(rf"\b(?:{ROLE})\b|،")
_NO_SUBJECT = pattern(
    r"(?:در|با|بر|براساس|برای|طبق|طی|پس|بعد|پیش|تا|اگر|چون|وقتی|زمانی|هنگامی|باید|می|نمی|من|ما|شما|آن|آنها|آنان"
    r"|این|همین"
    r"|همان|حال|حالا|اکنون|چنین|یکی|هر|البته|اما|و|هم|دیگر|آنگونه|آنطور)\b"
)
_NOT_A_PERSON = pattern(rf"(?:{INSTITUTION}|روزنامه|سایت|شبکه|خبرگزاری|پایگاه|نشریه|روابط|گزارش|رسانه|منابع)\b")
_LONGEST_SUBJECT, _LONGEST_FRAME = 16, 420


class Speech(NamedTuple):
    """Offsets into a sentence: subject, adjuncts, verb, and then the words that are reported."""

    subject_end: int | None
    """None if it is not plain where the subject ends."""
    occasions: list[Span]
    """What can go from between the subject and the verb."""
    verb: int
    mark: int
    """The colon, comma or «که» after the verb."""
    words: int
    only_continues: bool
    first_clause_end: int | None
    """In «… خبر داد و گفت: …», where the sentence could stop."""


def find_speech(text: str, start: int, end: int) -> Speech | None:
    colon = text.find(":", start, min(end, start + _LONGEST_FRAME))
    verb = _VERB.search(text, max(start, colon - 25), colon + 1) if colon > 0 else None
    if verb is None or verb["mark"] != ":":
        verb = _VERB.search(text, start, min(end, start + _LONGEST_FRAME))
        if verb is None or "که" in text[start : verb.start()]:
            return None
    if verb.start() == start or is_within_marks(text, verb.start()):
        return None
    subject_end = find_subject_end(text, start, verb.start())
    coordinated = _COORDINATED.search(text, max(start, verb.start() - 16), verb.start())
    is_claim = coordinated and _CLAIM.search(text, start, coordinated.start())
    clause_end = (
        coordinated.start() if coordinated and is_claim and "که" not in text[start : coordinated.start()] else None
    )
    occasions = [] if subject_end is None else _occasions(text, subject_end, verb.start(), bool(coordinated))
    words = verb.end() + len(text[verb.end() : end]) - len(text[verb.end() : end].lstrip(BLANKS))
    return Speech(subject_end, occasions, verb.start(), verb.start("mark"), words, bool(verb["continuing"]), clause_end)


def find_subject_end(text: str, start: int, verb: int) -> int | None:
    """Where the name or role that opens a sentence ends."""
    if (pronoun := _PRONOUN.match(text, start)) and not pronoun["this"]:
        return pronoun.end()
    if _NO_SUBJECT.match(text, start) and not opens_with_pronoun(text, start):
        return None
    adjunct = _ADJUNCT.search(text, start, verb)
    end = adjunct.start() if adjunct else verb
    is_plain = not adjunct or adjunct.lastgroup or adjunct[0] == "که" or _ANNOUNCEMENT.match(text, end, verb + 8)
    subject = text[start:end].rstrip(BLANKS + "،")
    if not is_plain or not 0 < len(subject.split()) <= _LONGEST_SUBJECT or ":" in subject:
        return None
    if (
        has_verb(text, start, end)
        or is_within_marks(text, end)
        or (" را " in text[end:verb] and not (adjunct and adjunct.lastgroup))
    ):
        return None
    return start + len(subject)


def _occasions(text: str, start: int, verb: int, has_first_clause: bool) -> list[Span]:
    adjunct = _ADJUNCT.search(text, start, verb)
    if has_first_clause:
        return [(start, verb)] * bool(
            _ANNOUNCEMENT.search(text, start, verb) and not _TOPIC_OPENING.search(text, start, verb)
        )
    if not adjunct or text[start : adjunct.start()].strip(BLANKS + "،"):
        return []
    if not (adjunct.lastgroup or _WAS_PRESENT.match(text, adjunct.start(), verb)):
        return []
    # A topic within «با اشاره به …» belongs to that phrase, and a phrase within a question belongs to the question.
    remark = _REMARK.search(text, start, verb)
    remark_start = remark.start() if remark and not is_within_marks(text, remark.start()) else verb
    topic = _TOPIC_OPENING.search(text, start, remark_start)
    if topic is None:
        later = _TOPIC_OPENING.search(text, remark_start, verb)
        return [
            (start, remark_start if later and not _CLAUSE_OPENING.search(text, remark_start, later.start()) else verb)
        ]
    is_apart = not has_verb(text, start, topic.start()) and not is_within_marks(text, topic.start())
    is_asked = "که" in text[topic.end() : remark_start] or text[:remark_start].rstrip(BLANKS).endswith(" و")
    return [(start, topic.start())] * is_apart + [(remark_start, verb)] * (not is_asked)


def after_setting(text: str, start: int) -> int:
    """Where the speaker starts in «در این نشست، وزیر نیرو گفت: …»."""
    found = _SETTING.match(text, start) if text.startswith("در", start) and "ین" in text[start : start + 20] else None
    return found.end() if found else start


def find_reporting_verb(text: str, start: int) -> int | None:
    """Where the verb stands in a sentence that tells what someone said, such as «وی از … خبر داد»."""
    found = _REPORTING.search(text, start)
    return found.start() if found else None


def opens_with_pronoun(text: str, start: int) -> bool:
    """Also «این مسئول» and its like."""
    found = _PRONOUN.match(text, start)
    return found is not None and (not found["this"] or opens_with_role(text, found.end()))


def opens_with_role(text: str, start: int) -> bool:
    return bool(_ROLE.match(text, start))


def find_role(text: str, start: int, end: int) -> int:
    """Where a subject's role begins. Only what stands before it is the name: in «مشاور احمدی», it is someone else's."""
    found = _BEFORE_ROLE.search(text, start, end)
    return found.start() if found else end


def could_be_person(text: str, start: int) -> bool:
    return not _NOT_A_PERSON.match(text, start)
