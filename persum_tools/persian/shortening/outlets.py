"""Which phrases name a news outlet or a reporter, and say nothing else.

«خبرنگار اقتصادی ایرنا» and «خبرگزاری فرانسه» do. «بانک مرکزی» and «روزنامه‌های زرد» do not, so no byline with them goes.
"""

import re

from persum_tools.persian.shortening.rules import Rule
from persum_tools.persian.shortening.words import has_any, words_of

# A word of letters, with any half-spaces within it.
PLAIN_WORD = r"[^\W\d][\w\u200c]*+"

_QUOTE = r"""[«»"“”']"""

# The lists whose words show that a phrase is more than the name of an outlet or a place.
_NOT_A_MERE_NAME = ("doubts", "institutions", "roles", "persons", "function-words", "finite-verbs")

OUTLET = Rule(
    "outlet",
    "A news outlet with a known name, perhaps after its reporter or desk.",
    rf"""
    (?: روز _ (?: (?: (?: یک | دو | سه | چهار | پنج ) _ )? شنبه | جمعه ) _ )?
    (?P<desk> (?: خبرنگار(?!ان) | گروه | سرویس ) _
        (?: (?! (?:از|به|که)\b ) {PLAIN_WORD} (?: ، (?= _ \w+ \s و \s ) )? _ ){{0,9}}?  # «تحلیل، تفسیر و پژوهش»
    )?
    {_QUOTE}? _
    (?P<kind> (?: {{outlet-kinds}} | سایت | شبکه | نشریه ) _ {_QUOTE}? _ )?
    (?: {{domestic-outlets}}
      | (?P<foreign> {{foreign-outlets}} | \w+ _ نیوز | \w+ \u200c? (?: آنلاین | پرس ) | \w+ \u200c خبر )
    ) \b
    (?: _ {_QUOTE} (?!\w) )? (?: _ \( [^()]{{1,12}} \) )?  # an abbreviation, as in «ایران (ایسنا)»
    """,
    fires={
        "به گزارش خبرنگار اقتصادی و اجتماعی ایرنا، پل باز شد.": "پل باز شد.",
        'به گزارش "ورزش سه" تیم شهر در بازی دیشب برد.': "تیم شهر در بازی دیشب برد.",
        "به‌گزارش ايسنا و به نقل از رویترز، پل باز شد.": "پل باز شد.",
    },
    spares=[
        "به گزارش بانک مرکزی، تورم کم شد.",
        "به گزارش مهر ماه مرکز آمار، تورم کم شد.",
        "به گزارش رویترز (تأییدنشده)، پل بسته شد.",
        "به گزارش گروه هکری مهر، بانک هک شد.",
    ],
)

UNLISTED_OUTLET = Rule(
    "unlisted-outlet",
    "An outlet or a reporter that is known as one by the word before its short name.",
    rf"""
    (?: خبرنگار (?: \s {PLAIN_WORD} ){{0,2}}? _ ما \b
      | (?: (?: خبرنگار | گروه | سرویس ) (?: \s {PLAIN_WORD} ){{1,4}}? \s خبرگزاری
          | خبرنگار (?!ان) _ {{outlet-kinds}}? | {{outlet-kinds}}
        ) (?! _ های? \b ) \u200c? \s+
        (?P<name> [«"“] [^«»"“”]{{2,25}} [»"”] | {PLAIN_WORD} (?: \s+ (?! (?:از|در|به|با|و)\b ) {PLAIN_WORD} )? )
        (?: _ \( [^()]{{1,12}} \) )*
    )
    """,
    fires={"به گزارش خبرگزاری فرانسه، پل باز شد.": "پل باز شد.", "به نوشتهٔ روزنامهٔ الحیات، پل باز شد.": "پل باز شد."},
    spares=[
        "به گزارش روزنامه‌های زرد، پل بسته شد.",
        "به گزارش شبکهٔ خبری معاند، پل بسته شد.",
        "به گزارش خبرگزاری دولتی سوریه، کسی کشته نشد.",
    ],
)


def outlet_at(text: str, start: int, end: int) -> re.Match[str] | None:
    """Match an outlet or a reporter, unless the phrase says something else too."""
    outlet = OUTLET.match(text, start, end) or UNLISTED_OUTLET.match(text, start, end)
    if outlet is None or has_any(words_of(outlet[0]), "doubts"):
        return None
    if not is_listed(outlet):
        return outlet if _is_outlets_name(outlet["name"] or "") else None
    desk = words_of(outlet["desk"] or "")
    # «گروه هکری مهر» is no desk of the agency's.
    is_other_group = desk[:1] == ["گروه"] and not (outlet["kind"] or outlet["foreign"] or has_any(desk, "desks"))
    return None if is_other_group or has_any(desk, "finite-verbs") else outlet


def is_listed(outlet: re.Match[str]) -> bool:
    """Tell a match of OUTLET from one of UNLISTED_OUTLET."""
    return "desk" in outlet.re.groupindex


def is_mere_name(phrase: str) -> bool:
    return not has_any(phrase.split(), *_NOT_A_MERE_NAME)


def _is_outlets_name(name: str) -> bool:
    """Tell whether the words after «روزنامه» or its like are only a name. Of two, the first might describe it."""
    words = name.split()
    if not is_mere_name(name):
        return False
    if len(words) < 2 or name.startswith(("«", '"', "“", "ال")) or name.isascii():
        return True
    return has_any([words[0], words[0].removesuffix("یی").removesuffix("ی")], "countries")
