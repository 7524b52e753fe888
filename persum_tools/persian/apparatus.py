"""What a book or report carries besides its text: front matter, contents, references, captions and code."""

from persum_tools.core.patterns import lazy
from persum_tools.persian.lexicon import pattern, respell

# The title of a section that is no part of the work's argument.
_HEADING = pattern(r"""
    (?i) [\W\d]*
    (?: فهرست (?: _ (?: مطالب | مندرجات | منابع | مراجع | اشکال | شکل | جداول | جدول | تصاویر | نمودار
                    | علائم | اختصار ) .{0,12} )?
      | (?: منابع | مراجع | م[آا]خذ ) (?: _ و _ (?: م[آا]خذ | مراجع ) | _ فارسی | _ انگلیسی | _ لاتین )?
      | کتاب _ (?: نامه | شناسی ) | نمایه | واژه _ نامه .{0,20} | شناسنامه (?: _ کتاب )?
      | (?: پی | پا ) _ (?: نوشت | نویس | ورقی ) (?: _ ها )?
      | (?: تقدیم | پیشکش ) (?: _ نامه | _ به \b .* )?
      | (?: سپاس | تشکر | تقدیر | قدردانی ) (?: _ گزاری | _ نامه | _ و _ (?: تشکر | قدردانی | سپاس ) )?
      | (?: تعهد | اظهار ) _ نامه | حق _ (?: نشر | تکثیر ) | کپی _ رایت
      | حمایت (?: _ مالی | _ از _ (?: این _ )? (?: کتاب | ما | مترجم ) )?
      | (?: یادداشت | سخن | مقدمه | پیشگفتار ) (?: _ ی )? _ (?: مترجم | ناشر )
      | درباره (?: _ ی )? _ (?: این _ )? (?: نویسنده | مترجم | ترجمه | ناشر | نسخه | کتاب )
      | (?: پیوست | ضمیمه ) (?: _ ها | \s (?: \d+ | الف | \w ) \b .* )?
      | (?: کلمات | واژگان | واژه _ های ) _ کلیدی | کلید _ واژه (?: _ ها )?
      | پیوند _ به _ بیرون | جستارهای _ وابسته
      | (?: table _ of _ )? contents | references | bibliography | index | acknowledge?ments? | copyright
      | licen[cs]e | cover
    ) \W*
""")

# The opening of a caption such as «شکل ۲-۱:», or of a numbered reference.
_CAPTION = pattern(r"""
    (?i) (?: شکل | جدول | تصویر | نمودار | عکس | نقشه | figure | fig\. | table ) _ (?: شماره _ )?
         \(? \d [\d\-–.٫]* \)? _ [:\-–ـ.)]
    | \[ \d+ \]
""")

# The row of dots, and the page number, that end a line of the contents.
_CONTENTS = lazy(r"(?:\. ?){5,}\d*\s*$")

_CODE = pattern(r"""
    ^ \s* (?: [$#>] \s | \\ \w )  # a prompt, or a command of TeX
    | [{};] \s* $
    | \w \( .* \) \s* [{:;=] | ^ [\w.]+ \( [\x20-~]* $  # a call or a definition
    | \s [=!] = \s | \w+ \x20 = \x20
    | \s \| \s  # a table's row
    | https?:// | www\.
""")

# A plea for money, an imprint, or a cross-reference.
_APPEAL = pattern(r"""
    (?: حمایت | کمک ) _ مالی .{0,120} کنید | شماره _ (?: کارت | حساب ) \W* \d{4}
    | شابک | ISBN | کلیه _ حقوق
    | \d _ را _ ببینید
""")


def is_apparatus_heading(title: str) -> bool:
    """Tell whether a section's title is that of front matter, contents, references or the like."""
    return bool(_HEADING.fullmatch(respell(title)))


def is_apparatus_line(sentence: str) -> bool:
    """Tell whether a sentence is a caption, a reference, a line of the contents, a table's row, code, or a plea."""
    text = respell(sentence)
    return bool(
        _CAPTION.match(text) or _CONTENTS.search(text[-40:]) or _CODE.search(sentence[:300]) or _APPEAL.search(text)
    )
