"""What a book or report carries besides its text: front matter, contents, references, captions and code."""

from persum_tools.core.patterns import lazy
from persum_tools.persian.shortening.patterns import pattern, respell

_HEADING = pattern(
    r"(?i)[\W\d]*(?:فهرست(?: (?:مطالب|مندرجات|منابع|مراجع|اشکال|شکل|جداول|جدول|تصاویر|نمودار|علایم|اختصار).{0,12})?"
    r"|(?:منابع|مراجع|م[آا]خذ)(?: و (?:م[آا]خذ|مراجع)| فارسی| انگلیسی| لاتین)?|کتاب (?:نامه|شناسی)|نمایه"
    r"|(?:پی|پا) (?:نوشت|نویس|ورقی)(?: ها)?|واژه نامه.{0,20}|شناسنامه(?: کتاب)?|(?:تقدیم|پیشکش)(?: نامه| به\b.*)?"
    r"|(?:سپاس|تشکر|تقدیر|قدردانی)(?: گزاری| نامه| و (?:تشکر|قدردانی|سپاس))?|(?:تعهد|اظهار) نامه|حق (?:نشر|تکثیر)"
    r"|کپی رایت|حمایت(?: مالی| از (?:این )?(?:کتاب|ما|مترجم))?|(?:یادداشت|سخن|مقدمه|پیشگفتار)(?: ی)? (?:مترجم|ناشر)"
    r"|درباره(?: ی)? (?:این )?(?:نویسنده|مترجم|ترجمه|ناشر|نسخه|کتاب)|(?:پیوست|ضمیمه)(?: ها|\s(?:\d+|الف|\w)\b.*)?"
    r"|(?:کلمات|واژگان|واژه های) کلیدی|کلید واژه(?: ها)?|پیوند به بیرون|جستارهای وابسته"
    r"|(?:table of )?contents|references|bibliography|index|acknowledge?ments?|copyright|licen[cs]e|cover)\W*"
)
_CAPTION = pattern(
    r"(?i)(?:شکل|جدول|تصویر|نمودار|عکس|نقشه|figure|fig\.|table) (?:شماره )?\(?\d[\d\-–.٫]*\)? [:\-–ـ.)]|\[\d+\]"
)
_CONTENTS = lazy(r"(?:\. ?){5,}\d*\s*$")
_CODE = lazy(
    r"^\s*(?:[$#>]\s|\\\w)|[{};]\s*$|\w\(.*\)\s*[{:;=]|\s[=!]=\s|\w+ = |\s\|\s|https?://|www\.|^[\w.]+\([ -~]*$"
)
_APPEAL = pattern(r"(?:حمایت|کمک) مالی.{0,120}کنید|شماره (?:کارت|حساب)\W*\d{4}|شابک|ISBN|کلیه حقوق|\d را ببینید")


def is_apparatus_heading(title: str) -> bool:
    return bool(_HEADING.fullmatch(respell(title)))


def is_apparatus_line(sentence: str) -> bool:
    """A caption, a numbered reference, a line of the contents, a table's row, code, or a plea for money."""
    text = respell(sentence)
    return bool(
        _CAPTION.match(text) or _CONTENTS.search(text[-40:]) or _CODE.search(sentence[:300]) or _APPEAL.search(text)
    )
