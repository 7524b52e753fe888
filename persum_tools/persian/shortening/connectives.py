"""The words with which a sentence is tied to the one before, such as «همچنین», «اما» and «مثلاً»."""

from functools import cache

from persum_tools.persian.characters import ZWNJ
from persum_tools.persian.lexicon import word_set
from persum_tools.persian.shortening.rules import Cut, Rule

# In characters.
_LONGEST_CONNECTIVE = 32

# No sentence opens with more in a row.
_MOST_CONNECTIVES = 4

# A connective ends at a word's end. It is the sentence's subject in «به همین دلیل است که …», and a noun in «ولی فقیه».
_END = r"""
    \u064b? (?! \w | \u200c\w )
    (?! _ (?: هم _ )? (?: است | بود | بوده | نیست | فقیه | امر | عصر | الله | عهد | گزارش ) \b )
"""

_PUNCTUATION = r"_ [،:؛]? _"

ADDING = Rule(
    "adding-connective",
    "An opener that only adds, such as «همچنین» or «گفتنی است».",
    rf"""
    (?: و \s+ )?
    (?: {{connectives-adding}} {_END} (?: (?<= است | شود ) _ که\b | _ (?: نیز | هم ) \s )?
        (?! (?<= این ) \s+ (?! در\b ) \w )  # in «علاوه بر این طرح», a noun follows
      | در _ (?: ادامه | پایان | خاتمه | مجموع ) (?: _ نیز )? (?= _ ، )
    ) {_PUNCTUATION}
    """,
    fires={"گفتنی است، پل تازه باز شد.": "پل تازه باز شد.", "از سوی دیگر پل تازه باز شد.": "پل تازه باز شد."},
    spares=["در پایان بازی باران آمد.", "علاوه بر این پل، دو تونل هم باز شد."],
)

CONTRASTING = Rule(
    "contrasting-connective",
    "«اما» or its like. It comes back where the sentence that it answers is the line before.",
    rf"(?: و \s+ )? {{connectives-contrasting}} {_END} (?: (?<= البته ) _ که\b )? {_PUNCTUATION}",
    fires={"باران آمد.\nاما پل تازه باز شد.": "پل تازه باز شد."},
    spares=["ولی فقیه سخنرانی کرد.", "امام جمعه سخنرانی کرد."],
)

CONCLUDING = Rule(
    "concluding-connective",
    "«بنابراین» or its like. It comes back where the sentence that it concludes from is the line before.",
    rf"(?: و \s+ )? (?: {{connectives-concluding}} {_END} | در _ نتیجه (?= _ ، ) ) {_PUNCTUATION}",
    fires={"باران آمد.\nبنابراین سد پر شد.": "سد پر شد."},
    spares=["باران آمد.\nبه همین دلیل است که سد پر شد."],
)

DEPENDENT = Rule(
    "dependent-opening",
    "«مثلاً», «چون» or their like. The sentence comes only straight after the one before it.",
    r"""
    [«"“]? _
    (?: {connectives-dependent} \u064b? (?! \w | \u200c\w )
      | و \s
      | پس \s (?! _ (?: از | لرزه | انداز | گرفتن | دادن ) )
    )
    """,
    fires={"شایعه زیاد است.\nمثلاً آب شهر آلوده است.": None, "مدرسه بسته شد.\nچون برف سنگینی آمده بود.": None},
    spares=["باران آمد.\nپس از باران سد پر شد.", "باران آمد.\nیارانه‌ها واریز شد."],
)

CONDITION = Rule(
    "condition",
    "A condition, a proposal or a claim in the sentence before, on which a conclusion drawn from it still hangs.",
    r"""
    \b (?: (?: اگر | چنانچه | در _ صورتی? | فرض | لایحه | ممکن | شاید ) \b
         | پیشنهاد | پیش _ نویس | ادعا | مدعی | شایع
    )
    """,
    fires={
        "اگر باران نبارد سد خالی می‌شود.\nبنابراین برق شهر قطع می‌شود.": None,
        "چند نماینده پیشنهادی دادند.\nبر این اساس، یارانه دو برابر می‌شود.": None,
    },
    spares=["باران نبارید.\nبنابراین برق شهر قطع می‌شود."],
)

THIS_REPORT = Rule(
    "this-report",
    "«بر اساس این گزارش», which goes only if the article has spoken of no report but its own.",
    rf"""
    (?: (?: بر _ اساس | بنا _ بر | بنا _ به | بر _ پایه | بر _ طبق | طبق ) _ (?: این | همین ) _ گزارش \b
      | این _ گزارش _ (?: می _ افزاید | حاکی _ است ) (?: _ که\b )?
    ) {_PUNCTUATION}
    """,
    fires={"به گزارش ایسنا، باران آمد.\nبر اساس این گزارش، سد پر شد.": "سد پر شد."},
    spares=["سایتی گزارشی ساختگی منتشر کرد.\nبر اساس این گزارش، سد شکست."],
)

OTHER_REPORT = Rule(
    "other-report",
    "A report or a source besides the article itself, which «این گزارش» may mean.",
    r"""
    (?<! این \s ) (?<! همین \s ) گزارش
    | نقل _ از | نوشت | منتشر | انتشار | بیانیه | ادعا | مدعی | شایعه | وبلاگ | سایت | کانال | روزنامه | نشریه
    """,
    fires={"خبرگزاری فارس: روزنامه‌ای نوشت که سد ترک دارد.\nبر اساس این گزارش، سد می‌شکند.": None},
    spares=["خبرگزاری فارس: باران آمد.\nبر اساس این گزارش، سد پر شد."],
)

# The rules whose connective is worth its word after the sentence that it answers.
ARGUING = frozenset({CONTRASTING.name, CONCLUDING.name})


def find_connectives(text: str, start: int) -> list[Cut]:
    """Find the connectives that stand one after another from `start`, and that a line can do without."""
    cuts: list[Cut] = []
    while len(cuts) < _MOST_CONNECTIVES and (cut := _connective_at(text, start)):
        cuts.append(cut)
        start = cut.end
    return cuts if start < len(text) - 1 else []


def is_dependent(text: str, start: int) -> bool:
    """Tell whether the words from `start` open with «چون», «مثلاً» or their like."""
    may_be = text.startswith("و ", start) or _opening(text, start).startswith(_squeezed("connectives-dependent", "پس"))
    return may_be and DEPENDENT.match(text, start) is not None


def _connective_at(text: str, start: int) -> Cut | None:
    """Find an adding, contrasting or concluding connective at `start`."""
    # Most sentences open with none, and the letters alone show that, so that a short run compiles none of the patterns.
    opening = _opening(text, start)
    cut = None
    if opening.startswith(
        _squeezed("connectives-adding", "در ادامه،", "در ادامه نیز", "در پایان", "در خاتمه", "در مجموع")
    ):
        cut = ADDING.cut_at(text, start)
    if cut is None and opening.startswith(_squeezed("connectives-contrasting")):
        cut = CONTRASTING.cut_at(text, start)
    if cut is None and opening.startswith(_squeezed("connectives-concluding", "در نتیجه")):
        cut = CONCLUDING.cut_at(text, start)
    return cut


def _opening(text: str, start: int) -> str:
    """Give the first letters from `start`, without spaces, and without an opening «و» or quotation mark."""
    return (
        text[start : start + _LONGEST_CONNECTIVE].lstrip('«"“ ').removeprefix("و ").replace(" ", "").replace(ZWNJ, "")
    )


@cache
def _squeezed(name: str, *more: str) -> tuple[str, ...]:
    """Give the entries of a list, and some more phrases, without their spaces."""
    return tuple({phrase.replace(" ", "").replace(ZWNJ, "") for phrase in (*word_set(name), *more)})
