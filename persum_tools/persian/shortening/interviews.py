"""The frame of an interview, which a line can lose, as in «وزیر در گفت‌وگو با ایسنا گفت: …»."""

import re

from persum_tools.persian.shortening.outlets import is_listed, outlet_at
from persum_tools.persian.shortening.rules import Cut, Rule
from persum_tools.persian.shortening.words import after_blanks, has_any, words_of

INTERVIEW = Rule(
    "interview",
    "The talk with an outlet in which something was said. A talk with anyone else is news.",
    r"""
    (?<= [\s،] )
    (?: (?: در | طی ) _ (?: یک _ )? (?: گفت _ و? _ گو | گپ _ و _ گفت | مصاحبه ) (?: یی | _ ی | _ ای )? _
        (?: (?: اختصاصی | تلفنی | تفصیلی | کوتاه ) _ )? با _
      | (?P<told> به \s+ )  # «به مهر گفت»
    )
    """,
    fires={
        "وزیر نیرو در گفت‌وگو با خبرنگار مهر گفت: سد پر شد.": "وزیر نیرو گفت: سد پر شد.",
        "وزیر نیرو در گفتگو با ایسنا از پر شدن سد خبر داد.": "وزیر نیرو از پر شدن سد خبر داد.",
        "وزیر نیرو به مهر گفت: سد پر شد.": "وزیر نیرو گفت: سد پر شد.",
    },
    spares=["وزیر در گفت‌وگو با همتای روس خود از صلح دفاع کرد.", "وزیر با اشاره به مهر گفت: مدرسه‌ها آماده است."],
)


def find_interview(text: str, start: int, verb: int) -> Cut | None:
    """Find the likes of «در گفت‌وگو با خبرنگار ایسنا» between `start` and the verb of a sentence."""
    for opener in INTERVIEW.finditer(text, start, verb):
        outlet = outlet_at(text, opener.end(), verb)
        if outlet is None:
            continue
        following = words_of(text[outlet.end() : verb])
        if opener["told"]:
            is_whole = not following and not has_any(words_of(text[start : opener.start()])[-2:], "function-words")
        else:
            is_whole = _ends_there(outlet, following)
        if is_whole:
            return Cut(opener.start(), after_blanks(text, outlet.end(), also="،"), INTERVIEW.name)
    return None


def _ends_there(outlet: re.Match[str], following: list[str]) -> bool:
    """Tell whether the words after an outlet's name in an interview's frame are no part of that name."""
    if not following:
        return True
    if following[0] in ("و", "که", "را"):
        return False
    is_domestic = is_listed(outlet) and not outlet["foreign"]
    return is_domestic or has_any(following[:1], "function-words")
