"""How a sentence leans on earlier ones: by a connective, a pronoun, or «این» and a noun."""

from typing import NamedTuple

from persum_tools.persian.shortening.patterns import AFTER_SPACE, INSTITUTION, START, has_verb, pattern, words_of

_ADDING = (
    r"همچنین|هم چنین|و|ضمنا|ضمن (?:این|آن) که|(?:علاوه|افزون) بر (?:این|آن)(?= ،)|علاوه بر این(?= در\b)|به علاوه(?= ،)"
    r"|از (?:سوی|سویی|طرف|طرفی) دیگر|از طرفی|در (?:(?:همین|این) (?:حال|راستا|میان|بین)|همین (?:رابطه|زمینه|ارتباط))"
    r"(?: نیز| هم)?"
    r"|در (?:ادامه|پایان|خاتمه|نهایت|مجموع)(?: نیز)?(?= (?:،|همچنین\b))|در واقع|در حقیقت|به هر (?:حال|صورت|ترتیب)"
    r"|در هر (?:حال|صورت)"
    r"|(?:گفتنی|شایان ذکر|لازم به (?:ذکر|یاد آوری|توضیح)|قابل ذکر|شایان توجه) است(?: که)?|یاد آور می شود(?: که)?"
    r"|خاطر نشان می شود(?: که)?|(?:بر اساس|بنا بر|بر پایه|طبق) (?:این|همین) گزارش"
    r"|این گزارش (?:می افزاید|حاکی است)(?: که)?"
    r"|به عبارت دیگر|به عبارتی|به بیان دیگر|(?:به عنوان|برای|به طور) (?:مثال|نمونه)|مثلا"
)
_ARGUING = (
    r"اما|ولی(?! (?:فقیه|امر|عصر|الله|عهد))|لیکن|البته(?: که)?|با این (?:حال|وجود|همه)|با وجود این(?= ،)"
    r"|در عین حال|در مقابل(?= ،)"
    r"|این در حالی (?:است|ست|بود) که|بنا بر این(?! (?:که|است))|لذا|از (?:این|همین) رو"
    r"|به همین (?:دلیل|خاطر|علت|منظور|جهت)"
    r"|بر (?:این|همین) اساس|(?:به این|بدین) ترتیب|در نتیجه(?= ،)|زیرا|چرا که|یعنی|سپس"
)
_CLEFT = r" (?:هم )?(?:است|بود|بوده|نیست)\b"
"""In «به همین دلیل است که …», the connective is the sentence's subject."""
_CONNECTIVE = pattern(rf"(?:(?:{_ADDING}|(?P<arguing>{_ARGUING}))(?:\u064b|(?![\w\u200c])) [،:؛]? )+(?!{_CLEFT})")
_POINTER = pattern(
    rf"{START}(?:(?P<pronoun>او|وی|ایشان|آن ها|آنان|این ها|آن جا|آن|نامبرده|اینکار|وگرنه)\b"
    r"|(?<!پیش.از.)(?:این|همین|چنین|دراین|ازاین)[\s\u200c]+(?:(?:دو|سه|چند|نوع|گونه|\d+)[\s\u200c]+)?(?P<noun>\w+)"
    r"|(?P<said>(?!های\b)\w+)(?: های)?\s(?:مذکور|مزبور|یاد شده))"
)
_CONCLUDES = pattern(
    rf" (?:پس\s(?!از|لرزه|انداز|گرفتن|دادن)|(?:به|از|بر) (?:همین|این) \w+{_CLEFT}"
    r"|(?:(?!اگر|چنانچه).)*?در (?:غیر )?این صورت)"
)
_BOTH_OR_IT = pattern(r"دو (?:کشور|طرف)|مابین|طرفین|\s(?:در|به|از|با)\sآن\s(?!که|چه|است)")
_ILLUSTRATION = pattern(
    rf"{AFTER_SPACE}(?:(?:عکس|تصویر|تصاویر|فیلم|ویدیو|جدول|نمودار|شرح|موارد|نکات|لینک|صحبت های|جملات|متن)"
    r"\s(?:زیر|ذیل)\b"
    r"|(?:شکل|جدول|نمودار|تصویر) (?:شماره )?\(?\d{1,2}\b(?! (?:نفر|تیم|امتیاز|سال|ماه|روز)))"
)
_BODY = pattern(rf"{START}(?:{INSTITUTION})\b")
_ENDS_A_NAME = pattern(r" (?:[،.؛]|(?:است|بود|را|به|در|از|با|باید|نیز|هم|برای|می|خواهد)\b)")
_THIS = pattern(r"این[\s\u200c]+(?:دو\s)?(\w{3,})")
_POINTING_WORDS = frozenset(
    "او وی ایشان آن آنها آنان اینها آنجا نامبرده اینکار وگرنه این همین چنین دراین ازاین مذکور مزبور یاد "
    "یادشده پس".split()
)
_WITHOUT_SUBJECT = ("گفت که", "گفت:", "افزود", "ادامه داد:", "اضافه کرد", "تاکید کرد", "تصریح کرد")
_FAR_CHARACTERS = 85
_EVENTS = frozenset("مراسم نشست جلسه همایش دیدار آیین جمع سفر رویداد".split())
_POINTS_NOWHERE = frozenset(
    "که است بود باشد نیست هستیم هستند باور بار روزها هفته فصل روز ماه ایام اواخر همه قدر طور حال وجود حالی رو بین میان "
    "ترتیب اساس دلیل معنا معنی سوال پرسش نکته نتیجه امکان فرصت لحظه الان حالا امروز جا مطلب بس خاطر فکر علت".split()
)
"""After «این», these look ahead to a «که», or mean the present."""
_SPEAKERS_OWN = frozenset(
    "استان شهرستان شهر منطقه سازمان وزارتخانه اداره شرکت دانشگاه مرکز نهاد بانک فدراسیون شورا کمیسیون نیرو"
    " مجموعه".split()
)
_STANDS_FOR_A_NAME = _SPEAKERS_OWN | set("کشور روستا تیم باشگاه رژیم بازیکن مربی حزب گروه جنبش رشته حوزه بخش".split())
_STANDS_FOR_A_CLAUSE = frozenset(
    "امر موضوع مسیله مساله کار اتفاق اقدام زمینه راستا خصوص رابطه مهم مسیر منظور باره حق مایه جمله ادعا خبر".split()
)
_OPENING_WORDS, _CLAUSE_WORDS, _FAR_WORDS = 4, 8, 12
"""After so many words, a pronoun, «این امر» or any noun most likely points within its own sentence."""


class Connective(NamedTuple):
    end: int
    argues: bool
    """It contrasts or concludes, so that it is worth keeping after the sentence that it leans on."""


def find_connective(text: str, start: int) -> Connective | None:
    found = _CONNECTIVE.match(text, start)
    return Connective(found.end(), bool(found["arguing"])) if found and found.end() < len(text) - 1 else None


def find_pointer(statement: str, *, speaker: bool = False) -> str | None:
    """The noun by which a statement points outside itself; an empty one for a pronoun; None if it stands alone."""
    opening = statement[:_FAR_CHARACTERS]
    if opening.lstrip().startswith(_WITHOUT_SUBJECT):
        return ""
    if _POINTING_WORDS.isdisjoint(words_of(opening)):
        return None
    if _CONCLUDES.match(opening):
        return ""
    for found in _POINTER.finditer(opening):
        before, noun = statement[: found.start()], found["noun"] or found["said"]
        distance = len(before.split())
        if noun is None:
            if distance < _OPENING_WORDS and not statement.startswith(("چه", "که"), found.end() + 1):
                return ""
        elif (
            noun in _POINTS_NOWHERE
            or singular(noun) in before
            or (noun in _SPEAKERS_OWN and speaker)
            or (noun in _STANDS_FOR_A_CLAUSE and "که" in statement[found.end() :].split(maxsplit=3)[:3])
        ):
            continue
        elif noun in _STANDS_FOR_A_NAME:
            if distance < _OPENING_WORDS:
                return noun
        elif distance < (_CLAUSE_WORDS if noun in _STANDS_FOR_A_CLAUSE else _FAR_WORDS) and not has_verb(
            before, 0, len(before)
        ):
            return singular(noun)
    return None


def leans_on(statement: str, dropped: str) -> bool:
    """Whether a statement points, however late, at something that only the dropped words gave."""
    if _BOTH_OR_IT.search(statement):
        return True
    # «شهرداری» alone may be short for the «شهرداری منطقهٔ ۱۳» of the dropped words.
    named = {body[0] for body in _BODY.finditer(dropped) if not _ENDS_A_NAME.match(dropped, body.end())}
    if named and any(
        body[0] in named and _ENDS_A_NAME.match(statement, body.end()) for body in _BODY.finditer(statement)
    ):
        return True
    nouns = ((singular(found[1]), found.start()) for found in _THIS.finditer(statement))
    return any(
        (noun.replace("وزارتخانه", "وزارت") in dropped or noun in _EVENTS)
        and noun not in statement[:place]
        and noun != "است"
        for noun, place in nouns
    )


def points_ahead(text: str) -> bool:
    """At a picture or a list that a summary will not have."""
    return bool(_ILLUSTRATION.search(" " + text))


def singular(noun: str) -> str:
    stem = noun.removesuffix("های").removesuffix("ها")
    return stem if len(stem) > 1 else noun
