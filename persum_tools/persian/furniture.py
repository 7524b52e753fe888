"""Agency furniture: what a news page carries besides the news."""

import unicodedata

from persum_tools.core.patterns import lazy
from persum_tools.persian.characters import VERB_ENDINGS, plain_word, tolerant

_LONGEST = 160
_GAP = r"[\s\u200c]*"
_AGENCY = (
    rf"(?:خبرگزاری|سرویس|گروه|پایگاه خبری|همشهری|جام{_GAP}جم|تابناک|ایرنا|ایسنا|ایلنا|تسنیم|فارس|مهر|الف)"
    r"(?:[\s\u200c«\"][^:،.!؟\n]{0,45}?)?"
)
DATELINE = lazy(
    tolerant(r"(?:[\w\u200c]{2,14}+ ?){1,2}[-–ـ] ?(?:ایرنا|ایسنا|ایلنا|واحد مرکزی خبر|خبرگزاری \w{2,9}) ?:")
)
"""A city and an agency, as in «تهران - ایرنا:»."""
_LINE = lazy(
    r"[\W_]*+(?:"
    + "|".join(
        (
            r"",  # rules and rows of stars
            r"[^>.،]{1,30}(?:>[^>.]{1,90})+",  # breadcrumbs
            rf"(?:انتهای|پایان){_GAP}(?:پیام|خبر|متن|گزارش)\b(?:\s*[/+*\d-].{{0,40}}|\W*)",
            rf"(?:کد|شناسه|شماره){_GAP}ی?{_GAP}(?:خبر|مطلب|خبرنگار)\W*\d.{{0,60}}",
            r"(?:عکس|عکاس|تصویر|منبع|منابع|خبرنگار|نویسنده|مترجم|ترجمه|تنظیم|گزارش|انتشار دهنده|لینک کوتاه)"
            rf"{_GAP}(?:ها|از)?\s*[:/](?:\s*\S+){{0,6}}",
            r"(?:عکس|تصویر)\s+(?:از\s+\S+(?:\s+[^\s.]+){0,2}|تزی?ی?ئ?ینی.{0,15})",
            rf"(?:برچسب|کلمات کلیدی|کلیدواژه|بیشتر بخوانید|اخبار مرتبط|مطالب مرتبط){_GAP}(?:ها)?\s*(?::.*)?",
            rf"(?:ادامه دارد|بازگشت به صفحه.*|بسم الله الرحمن الرحیم|بسمه{_GAP}تعالی)\W*",
            rf"{_AGENCY}\s*:",
            DATELINE.pattern,
            r"(?:[^\W\d]{1,2}\b|\d+)(?:[\W_]*+(?:[^\W\d]{1,2}(?![^\W\d])|\d++))*[/*](?:[\W_\d]|[^\W\d]{1,2}(?![^\W\d]))*",
            r"\d[\W\d_]*",
            r"(?:https?://|www\.)\S+",
        )
    )
    + ")"
)
_COPYRIGHT = lazy(
    tolerant(
        r"\W*(?:(?:تمامی?|کلیه|همه)\S{0,2} حقوق (?:مادی و معنوی )?(?:مطالب )?(?:این|برای|متعلق به) (?:وب.?)?"
        r"(?:سایت|پایگاه|وبگاه|پورتال).{0,60}(?:محفوظ|متعلق)"
        r"|(?:هر ?گونه )?(?:استفاده|بازنشر|نقل|کپی).{0,12} مطالب.{0,50} با ذکر (?:منبع|نام)"
        r".{0,25}(?:آزاد|بلامانع|مجاز))"
    )
)
_DISCLAIMER = lazy(tolerant(r"انتشار (?:آن|این (?:مطلب|یادداشت)|مطالب).{0,40} به (?:معنی|معنای|منزله) ت[اأ]یید"))
_SIGN_OFF = lazy(tolerant(r"(?<=[.!؟»])\s?/?\s?(?:انتهای|پایان)[\s\u200c]پیام\s?(?:/.{0,40})?$"))
_OPENER = lazy(
    tolerant(
        rf"(?:{_AGENCY}(?::|\s[ـ–-](?=\s))\s*)?"
        r"(?:(?:به|بنا\s?بر)\s?گزارش\s[^،,.:؟!\n]{1,90}[،,]\s*(?:(?:و\s)?به\s?نقل\s?از\s[^،,.:؟!\n]{1,60}[،,]\s*)?)?"
    )
)
_SPEECH = lazy(tolerant(r"\b(?:گفت|افزود|کرد|داد|داشت|شد|است|نوشت|بود)\b"))
_PARENTHETICAL = lazy(r" ?\([^()\n]*\)")


def is_furniture(line: str) -> bool:
    """Whether a line says nothing but breadcrumbs, a sign-off, a code, a credit or a copyright notice."""
    if len(line) > _LONGEST:
        return False
    if "تشار" in line and _DISCLAIMER.search(line):
        return True
    if ("حقوق" in line or "مطالب" in line) and _COPYRIGHT.match(line):
        return True
    if line[-1:] == "." and line[-3:-1] in VERB_ENDINGS:
        return False
    return bool(_LINE.fullmatch(plain_word(unicodedata.normalize("NFKC", line)).strip()))


def opener_length(sentence: str) -> int:
    """How many characters an opener such as «خبرگزاری فارس:» or «به گزارش …،» takes, if there is one."""
    found = _OPENER.match(sentence)
    if found is None or found.end() in (0, len(sentence)) or _SPEECH.search(found[0]):
        return 0
    return found.end()


def strip_furniture(text: str) -> str:
    """The text without lines of furniture, and without the opener of each paragraph."""
    kept = []
    for line in text.split("\n"):
        rest = _SIGN_OFF.sub("", line)
        while length := opener_length(rest):
            rest = rest[length:]
        if not rest.strip() or not is_furniture(rest):
            kept.append(rest)
    return "\n".join(kept).strip()


def strip_parentheticals(text: str) -> str:
    for _ in range(5):  # inner brackets go first; prose nests no deeper
        text = _PARENTHETICAL.sub("", text)
    return text
