"""Statements that the next sentence or two take back. Such a statement is quoted with its denial, as one line.

In «رئیس بانک بازداشت شد. دادستانی این خبر را تکذیب کرد.», the only line of the first sentence is both sentences, as
they are written. So a false alarm costs words, and never says what the article does not.
"""

import re

from persum_tools.persian.shortening.prose import Prose
from persum_tools.persian.shortening.rules import Rule
from persum_tools.persian.shortening.sentence import Sentence
from persum_tools.persian.shortening.words import content_words, has_verb

# How many sentences after a statement its denial may come.
_FARTHEST = 2

# A denial with no more content words than this has no room to name what it denies, as in «دروغ است.».
_BARE_WORDS = 3

# A denial with so many of a statement's content words tells that statement again.
_RETOLD_WORDS = 3

# In characters: so much before a word of denial, and so much after it, is searched for what is denied.
_REACH_BEFORE = 90
_REACH_AFTER = 40

# After a verb and more words than this, «این خبر» means what its own sentence has told.
_CLAUSE_WORDS = 16

DENIAL = Rule(
    "denial",
    "A word that calls something false, fake, a joke or a rumour, or that overturns or limits it.",
    r"""
    \x20 [«("\#و]?  # a space is found several times as fast as \b
    (?:
    تکذیب | کذب | دروغ | جعلی | ساختگی | قلابی | فیک\b | شایع(?:ه|ات) | شوخی | طنز\s(?:بود|است)
    | سرکاری | فتوشاپ | نادرست | غلط\s(?:است|بود|از) | اشتباه\s(?:بود|منتشر|اعلام)
    | بی_(?:اساس|پایه) | خلاف_واقع | انکار | منکر\sشد
    | صحت_ندا | واقعیت_ندا | حقیقت_ندا | درست_(?:نیست|نبود)(?!\sکه) | صحیح_(?:نیست|نبود) | واقعی_(?:نیست|نبود)
    | رد\s(?:کرد|شد|می) | تأیید_(?:نکرد|نشد|نمی) | پس_گرفت | با_خنده | خنده\) | می_خندد
    | کلاهبردار | تبرئه | نقض\s(?:کرد|شد) | رخ_نداده | اتفاق_نیفتاده | به_شرط | مشروط_ب
    | AI\b | هوش_مصنوعی_(?:ساخته|تولید|است|هست|بود) | ساخته_(?:ی_)?هوش
    | چنین_(?:نیست|نبود) | این_طور_(?:نیست|نبود)(?!\sکه)
    )
    """,
    fires={
        "وزیر رفت.↓\nدولت این خبر را تکذیب کرد.": "وزیر رفت. دولت این خبر را تکذیب کرد.",
        "سد شکست.↓ مردم ترسیدند. دروغ بود.": "سد شکست. مردم ترسیدند. دروغ بود.",
        "مربی گفت: فردا می‌روم.↓ (با خنده)": "مربی گفت: فردا می‌روم. (با خنده)",
    },
    spares=[
        "کالا رسید.↓\nکشتی آن را وارد کرد.",
        "سد پر شد.↓\nوزیر نیرو افزایش بهای برق خانگی در تابستان را تکذیب کرد.",
        "بازداشت رئیس بانک تکذیب شد.↓\nدادستانی این خبر را دروغ خواند.",
    ],
)

WHAT_WAS_SAID = Rule(
    "what-was-said",
    "The words by which a denial means what was just told, such as «این خبر» or «آن را».",
    r"""
    \b (?: (?: این | چنین | همین ) _ (?: دو \s | گونه \s | قبیل \s )?
           {nouns-of-telling} (?: _ ها )? (?: یی | ی | _ ای )? \b (?! \s (?: را \s )? که \b )
         | {nouns-of-telling} (?: _ های | _ ی )? \s
           (?: مذکور | مزبور | (?: یاد | مطرح | منتشر ) _ شده | مورد _ اشاره | فوق | بالا ) \b
         | آن (?: _ ها )? _ را \b | (?<! از \s ) این _ (?: ها | را | رو ) \b | اینو \b | هیچ _ (?: یک | کدام ) \b
         | (?: اما | ولی | بعدا | بعدها | بعد ) .{0,25} (?: معلوم | مشخص | روشن ) \s شد
         | (?: از | جدا _ از ) \s شوخی | شوخی \s (?: کردم | می _ کنم ) | می _ (?: دونم | دانم )
    )
    | ^ \W* (?: (?: اما | ولی | البته ) \s (?: .* \b هیچ \b | به _ شرط | مشروط ) | به _ شرطی )
    | \b این _ حکم \b
    | ^ (?: \W* (?: اما | ولی | البته ) \s )? \W*
      این \s (?: یک | فقط | تنها | اما | البته | کاملا | دروغ | شایعه | درست )
    """,
    fires={
        "سد شکست.↓\nاستاندار گیلان در نشست خبری آن را شایعه خواند.": (
            "سد شکست. استاندار گیلان در نشست خبری آن را شایعه خواند."
        )
    },
    spares=["سد پر شد.↓\nوزیر نیرو این خبر را که برق خانگی گران می‌شود تکذیب کرد."],
)


def find_denial(prose: Prose, number: int) -> int | None:
    """Give the later sentence that takes this one back, or None if there is none."""
    for later in prose.after(number, _FARTHEST):
        found = DENIAL.search(" " + prose.respelled[later])
        if found is None:
            continue
        is_retold = prose.previous(later) == number and _retells(prose, number, found)
        if is_retold or _points_back(found) or _is_bare(prose[later]):
            carries_own_warning = DENIAL.search(" " + prose.respelled[number])
            return None if carries_own_warning else later
    return None


def _points_back(denial: re.Match[str]) -> bool:
    """Tell whether a denial is of «این خبر» or its like, and its own sentence has not told that news."""
    text = denial.string
    pointer = WHAT_WAS_SAID.search(text, max(0, denial.start() - _REACH_BEFORE), denial.end() + _REACH_AFTER)
    if pointer is None:
        return False
    before = text[: pointer.start()].rpartition(":")[2]
    return len(before.split()) <= _CLAUSE_WORDS or not has_verb(before)


def _is_bare(denying: Sentence) -> bool:
    """Tell whether a sentence is too short to name what it denies, leaving aside who says it."""
    if len(denying.frame.split()) > _BARE_WORDS or denying.text.endswith("؟"):
        return False
    return len(content_words(denying.words)) <= _BARE_WORDS


def _retells(prose: Prose, number: int, denial: re.Match[str]) -> bool:
    """Tell whether the words up to a denial hold half of what a sentence says, as «خبر بازداشت رئیس بانک …» may."""
    stated = content_words(prose[number].words)
    shared = stated & content_words(denial.string[max(0, denial.start() - _REACH_BEFORE) : denial.end()])
    return len(shared) >= max(min(_RETOLD_WORDS, len(stated)), len(stated) / 2, 1)
