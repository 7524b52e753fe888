"""A role in brief: «معاون استاندار گیلان» for «معاون سیاسی و امنیتی استاندار گیلان و رئیس ستاد انتخابات».

What is left is always still true of the person. So «سابق», and anything else that no rule knows, stays.
"""

from persum_tools.persian.shortening.rules import Rule, Span
from persum_tools.persian.shortening.words import has_any, words_of

# Words that make a role somebody else's.
_OF_ANOTHER_HOLDER = frozenset("سابق اسبق پیشین وقت فقید جدید مستعفی برکنار موقت قبلی".split())

SECOND_ROLE = Rule(
    "second-role",
    "The second of a person's two roles.",
    r"،? \s+ و \s+ (?= (?P<pair> (?P<word> \S+ ) (?: \s \S+ )? ) )",
    fires={"وزیر نیرو و رئیس ستاد آب گفت: سد پر شد.": "وزیر نیرو گفت: سد پر شد."},
    spares=[
        "وزیر راه و شهرسازی گفت: پل باز شد.",
        "وزیر نیرو و وزیر نفت گفتند: سد پر شد.",
        "نمایندهٔ استان و امام جمعهٔ قم گفت: سد پر شد.",
    ],
)

PORTFOLIO = Rule(
    "portfolio",
    "What a deputy is in charge of, between «معاون» and the chief or the body, if it is three words or more.",
    r"معاون (?P<spare> (?: \s+ {portfolios} \b ){3,} ) (?= \s+ (?P<next> \w+ ) )",
    fires={"معاون سیاسی و امنیتی استاندار گیلان گفت: سد پر شد.": "معاون استاندار گیلان گفت: سد پر شد."},
    spares=["معاون سیاسی و امنیتی سابق استاندار گفت: سد پر شد."],
)

SPARE_WORDS = Rule(
    "long-title",
    "Words of a formal title that its everyday form does without.",
    r"""
    \x20
    (?: (?<= مجلس \s ) شورای _ اسلامی \b
      | (?<= نماینده \s ) مردم \b (?= .* مجلس )
      | (?<= فرماندار \s ) شهرستان (?= \s )
      | جمهوری _ اسلامی (?= \s ایران )
      | (?<= مربی \s ) تیم \s فوتبال (?= \s+ (?! ساحلی | زنان | بانوان | امید | جوانان | نوجوانان | زیر ) \w )
    )
    """,
    fires={
        "نماینده مردم رشت در مجلس شورای اسلامی گفت: سد پر شد.": "نماینده رشت در مجلس گفت: سد پر شد.",
        "سرمربی تیم فوتبال سپیدرود گفت: زمین خیس بود.": "سرمربی سپیدرود گفت: زمین خیس بود.",
    },
    spares=["رئیس شورای اسلامی شهر رشت گفت: پل باز شد.", "سرمربی تیم فوتبال ساحلی گفت: زمین خیس بود."],
)


def brief_role(text: str, role: Span) -> tuple[list[Span], list[str]]:
    """Give the parts of a role that make its brief form, and the names of the rules that cut the rest."""
    start, end = role
    rules = []
    if first_end := _first_roles_end(text, start, end):
        end = first_end
        rules.append(SECOND_ROLE.name)
    parts = []
    deputy = PORTFOLIO.match(text, start, end) if text.startswith("معاون", start) else None
    if deputy and has_any([deputy["next"]], "roles", "institutions") and deputy["next"] != "مجلس":
        parts.append((start, deputy.start("spare")))
        start = deputy.start("next")
        rules.append(PORTFOLIO.name)
    for spare in SPARE_WORDS.finditer(text, start, end):
        parts.append((start, spare.start()))
        start = spare.end() + 1
        rules.append(SPARE_WORDS.name)
    parts.append((start, end))
    return [(first, last) for first, last in parts if first < last], list(dict.fromkeys(rules))


def is_same_role(one: str, other: str) -> bool:
    """Tell whether two roles are one in shorter and fuller words, as «معاون گردشگری» and «معاون گردشگری سازمان» are.

    «رئیس مجلس» and «رئیس سابق مجلس» are two, and so are «رئیس مجلس» and «رئیس کمیسیون مجلس».
    """
    shorter, fuller = sorted((words_of(one), words_of(other)), key=len)
    added = set(fuller) - set(shorter)
    is_within = len(shorter) > 1 and shorter[:2] == fuller[:2] and set(shorter) <= set(fuller)
    return is_within and added.isdisjoint(_OF_ANOTHER_HOLDER)


def _first_roles_end(text: str, start: int, end: int) -> int | None:
    """Give where the first of two roles ends. In «رئیس و دبیر شورا», the first is not whole without the second."""
    if text.find(" و ", start, end) < 0:
        return None
    for joint in SECOND_ROLE.finditer(text, start, end):
        first = text[start : joint.start()].split()
        is_whole = len(first) > 1 and not has_any(first[-1:], "nouns-of-place", "institutions")
        if is_whole and has_any([joint["word"], joint["pair"]], "roles"):
            return joint.start()
    return None
