"""The spelling that the rules read, and the words that several of them share."""

import re
from functools import cache

from persum_tools.core.patterns import lazy
from persum_tools.persian.characters import FINAL_MARKS, ZWNJ

Span = tuple[int, int]

_RESPELLINGS = (
    *zip("يىئكأؤۀة,;", "یییکاوهه،؛", strict=True),
    *((space, " ") for space in "\n\r\t\xa0"),
    *((mark, ZWNJ) for mark in "\u200b\u200d\u200e\u200f\xad"),
)
BLANKS = " " + ZWNJ


def respell(sentence: str) -> str:
    """The sentence in standard letters and at the same length, so that offsets hold for both."""
    for written, standard in _RESPELLINGS:
        if written in sentence:
            sentence = sentence.replace(written, standard)
    return sentence


def pattern(written: str) -> re.Pattern[str]:
    """A regular expression in which a space stands for any spaces, half-spaces or hamza of ezafe, or none."""
    return lazy(written.replace(" ", f"[ {ZWNJ}\u0654]*+"))


START = rf"(?<![\w{ZWNJ}])"
"""The start of a word, where `\\b` would also match at a half-space within one."""

AFTER_SPACE = r"\x20"
"""In place of START where a word cannot be the first: a search for it is several times as fast."""

CONTINUING_VERB = r"افزود(?:ه است)?|می افزاید|ادامه (?:داد|می دهد)|(?:اضافه|خاطر نشان) (?:کرد|می کند|ساخت)|یاد آور شد"
"""Verbs that only continue a speech, and for which «گفت» may stand."""

SPEECH_VERB = (
    rf"{CONTINUING_VERB}|گفت(?:ند|ه است|ه بود)?|نوشت(?:ند|ه است)?|می (?:گوید|گویند|نویسد)|فرمود(?:ند)?|افزودند"
    r"|(?:اظهار|بیان|ابراز|عنوان|اذعان|تصریح|تاکید|اعلام|تشریح|ادعا|ابراز امیدواری) (?:کرد|داشت|نمود|می کند)(?:ند"
    r"|ه است)?"
    r"|(?:توضیح|پاسخ|هشدار|گزارش) (?:داد|می دهد)|(?:متذکر|مدعی) شد|(?:معتقد|مدعی|آمده|آورده) است"
)

FINITE_VERB = (
    r"ن?(?:شد|کرد|بود|داد|داشت|گرفت|رسید|رفت|یافت|رساند|گذاشت|دانست|گردید|افتاد|ماند|آورد|گفت)(?:م|یم|ند)?"
    r"|ن?(?:شو|کن|دار|باش|گیر|ده)(?:د|یم|ند)|کنم|دارم|(?:هست|نیست)(?:م|یم|ند)?|است|یابد|نماید|اند|ایم|آمد"
    r"|ن?می (?:\w{2,7}|ز)(?:د|یم)(?<!دی.)|ب(?:رس|رو|گیر|ده|مان|زن|رسان)(?:د|یم|ند)"
).replace("ن?می ", rf"ن?می[\s{ZWNJ}]")

ROLE = (
    r"رییس|نایب|قایم مقام|معاون|مدیر|مدیر کل|مدیر عامل|وزیر|نخست وزیر|سرپرست|مسیول|مسوول|مقام|دبیر|دبیر کل|سخنگوی?|عضو"
    r"|نماینده|فرمانده|جانشین|استاندار|فرماندار|شهردار|بخشدار|دادستان|سفیر|مشاور|امام جمعه|خطیب|کارشناس|استاد|پژوهشگر"
    r"|محقق|متخصص|تحلیلگر|فعال|سرمربی|مربی|بازیکن|کاپیتان|ستاره|مهاجم|مدافع|هافبک|دروازه بان|پیشکسوت|ملی پوش"
    r"|کارگردان|بازیگر|نویسنده|هنرمند|خواننده|شاعر|تهیه کننده|دیپلمات|مدرس|پزشک|روان شناس|جامعه شناس|اقتصاددان"
)

INSTITUTION = (
    r"بانک|سازمان|وزارت|وزارتخانه|مرکز|اداره|ستاد|دفتر|شورای?|کمیته|کمیسیون|فدراسیون|انجمن|اتحادیه|اتاق|شرکت"
    r"|موسسه|دانشگاه"
    r"|پژوهشکده|پژوهشگاه|پلیس|ارتش|سپاه|دولت|مجلس|دیوان|دادگستری|دادستانی|شهرداری|استانداری|معاونت|گمرک|هواشناسی"
    r"|اورژانس"
    r"|صندوق|آژانس|بنیاد|جمعیت|نهاد|سفارت|کاخ|هییت|هیات|دیده بان|عفو|آتش نشانی|هلال|پزشکی قانونی|بورس"
    r"|باشگاه(?! خبرنگاران)"
    r"|یونیسف|یونسکو|فایو|ناسا|ناتو|اوپک|فیفا|یوفا|پنتاگون|اینترپل"
)

_MARKS = '\u0654\u200c،.:«»()"؛!؟'
_LONGEST_LABEL = 70
_FINITE = pattern(rf"{AFTER_SPACE}(?:{FINITE_VERB})\b")


def content_words(respelled: str) -> frozenset[str]:
    return frozenset(words_of(respelled)) - _stop_words()


def words_of(respelled: str) -> list[str]:
    for mark in _MARKS:
        if mark in respelled:
            respelled = respelled.replace(mark, " ")
    return respelled.split()


@cache
def _stop_words() -> frozenset[str]:
    from persum_tools.persian.terms import read_list

    return frozenset(words_of(respell(" ".join(read_list(None)))))


def has_verb(text: str, start: int, end: int) -> bool:
    return bool(_FINITE.search(text, start, end))


def states_a_fact(text: str) -> bool:
    """A short heading with no verb only names a subject."""
    return len(text) > _LONGEST_LABEL or text[-1:] in FINAL_MARKS or has_verb(text, 0, len(text))


def find_verbs(text: str, start: int, end: int) -> list[re.Match[str]]:
    return list(_FINITE.finditer(text, start, end))


def is_within_marks(text: str, place: int) -> bool:
    """Whether a quotation or a bracket is open there."""
    before = text[:place]
    return before.count('"') % 2 == 1 or any(
        before.count(pair[0]) > before.count(pair[1]) for pair in ("«»", "“”", "()")
    )
