"""Agency furniture: what a news page carries besides the news.

`is_furniture` judges a whole line, such as «کد خبر: ۱۲». What stands before the news on its own line, such as
«به گزارش ایسنا،», is left to shortening/bylines.py, so that a text loses the same bylines as its summary.
"""

import unicodedata

from persum_tools.core.patterns import lazy
from persum_tools.persian.characters import VERB_ENDINGS, plain_word, tolerant
from persum_tools.persian.lexicon import pattern, respell

# In characters. A longer line is text, whatever it holds.
_LONGEST = 160

# The lead and the body's first paragraph may each have a dateline.
_OPENING_LINES = 2

# Inner brackets go first, and prose nests no deeper than this.
_DEEPEST_BRACKETS = 5

# A city and an agency, as in «تهران - ایرنا:». It matches text as it was typed.
DATELINE = lazy(
    tolerant(r"(?:[\w\u200c]{2,14}+ ?){1,2}[-–ـ] ?(?:ایرنا|ایسنا|ایلنا|واحد مرکزی خبر|خبرگزاری \w{2,9}) ?:")
)

_LINE = pattern(r"""
    \W*+
    (?:   # nothing more: a rule, or a row of stars
      | [^>.،]{1,30} (?: > [^>.]{1,90} )+  # breadcrumbs
      | (?: انتهای | پایان ) _ (?: پیام | خبر | متن | گزارش ) \b (?: \s* [/+*\d-] .{0,40} | \W* )
      | (?: کد | شناسه | شماره ) _ ی? _ (?: خبر | مطلب | خبرنگار ) \W* \d .{0,60}
      | (?: عکس | عکاس | تصویر | منبع | منابع | خبرنگار | نویسنده | مترجم | ترجمه | تنظیم | گزارش | انتشار _ دهنده
          | لینک _ کوتاه
        ) _ (?: ها | از )? \s* [:/] (?: \s* \S+ ){0,6}  # a credit
      | (?: عکس | تصویر ) \s+ (?: از \s+ \S+ (?: \s+ [^\s.]+ ){0,2} | تزی{1,4}نی .{0,15} )
      | (?: برچسب | کلمات _ کلیدی | کلیدواژه | {read-more} ) _ (?: ها )? \s* (?: : .* )?
      | (?: ادامه _ دارد | بازگشت _ به _ صفحه .* | بسم _ الله _ الرحمن _ الرحیم | بسمه _ تعالی ) \W*
      | (?: خبرگزاری | سرویس | گروه | پایگاه _ خبری | همشهری | جام _ جم | تابناک | ایرنا | ایسنا | ایلنا | تسنیم | فارس
          | مهر | الف
        ) (?: [\s\u200c«"] [^:،.!؟]{0,45}? )? \s* :  # a label with no news after it
      | (?: [^\W\d]{1,2} \b | \d+ ) (?: \W*+ (?: [^\W\d]{1,2} (?! [^\W\d] ) | \d++ ) )*
        [/*] (?: [\W\d] | [^\W\d]{1,2} (?! [^\W\d] ) )*  # editors' initials and numbers, as in «م/۱۲»
      | \d [\W\d]*
      | (?: https?:// | www\. ) \S+
    )
""")

_COPYRIGHT = pattern(r"""
    \W*
    (?: (?: تمامی? | کلیه | همه ) \S{0,2} _ حقوق _ (?: مادی _ و _ معنوی _ )? (?: مطالب _ )?
        (?: این | برای | متعلق _ به ) _ (?: وب .? )? (?: سایت | پایگاه | وبگاه | پورتال ) .{0,60} (?: محفوظ | متعلق )
      | (?: هر _ گونه _ )? (?: استفاده | بازنشر | نقل | کپی ) .{0,12} \s مطالب .{0,50} \s با _ ذکر _ (?: منبع | نام )
        .{0,25} (?: آزاد | بلامانع | مجاز )
    )
""")

_DISCLAIMER = pattern(r"""
    انتشار _ (?: آن | این _ (?: مطلب | یادداشت ) | مطالب ) .{0,40} \s به _ (?: معنی | معنای | منزله ) _ تأیید
""")

_PARENTHETICAL = lazy(r" ?\([^()\n]*\)")


def is_furniture(line: str) -> bool:
    """Tell whether a line says nothing but breadcrumbs, a sign-off, a code, a credit or a copyright notice."""
    if len(line) > _LONGEST:
        return False
    if "تشار" in line and _DISCLAIMER.search(respell(line)):
        return True
    if ("حقوق" in line or "مطالب" in line) and _COPYRIGHT.match(respell(line)):
        return True
    if line[-1:] == "." and line[-3:-1] in VERB_ENDINGS:
        return False
    plain = plain_word(unicodedata.normalize("NFKC", line)).strip()
    # An underscore draws rules and parts codes, as a dash does.
    return bool(_LINE.fullmatch(respell(plain).replace("_", "~")) or DATELINE.fullmatch(plain))


def strip_furniture(text: str) -> str:
    """Give the text without its lines of furniture, and without the byline and sign-off of each paragraph."""
    kept = []
    paragraphs = 0
    for line in text.split("\n"):
        news = _without_bylines(line, opens_article=paragraphs < _OPENING_LINES)
        if not news.strip():
            kept.append(news)
        elif not is_furniture(news):
            kept.append(news)
            paragraphs += 1
    return "\n".join(kept).strip()


def _without_bylines(paragraph: str, *, opens_article: bool) -> str:
    # Splitting sentences needs this module, but none of the rules.
    from persum_tools.persian.shortening.bylines import find_bylines, find_sign_off

    respelled = respell(paragraph)
    bylines = find_bylines(respelled, 0, opens_article=opens_article)
    sign_off = find_sign_off(respelled)
    return paragraph[bylines[-1].end if bylines else 0 : sign_off.start if sign_off else None]


def strip_parentheticals(text: str) -> str:
    """Give the text without what stands in round brackets."""
    for _ in range(_DEEPEST_BRACKETS):
        text = _PARENTHETICAL.sub("", text)
    return text
