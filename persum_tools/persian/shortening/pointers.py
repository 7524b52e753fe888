"""What a statement points at outside itself, by a pronoun or by «این» and a noun.

In «طرح آبرسانی آغاز شد. هوا سرد است. این طرح دو سال طول می‌کشد.», the third sentence needs the first, which is the last
to name a «طرح». Had it said «آن دو سال طول می‌کشد», nothing would tell what is meant, and it could come only straight
after the second.
"""

import re
from typing import NamedTuple

from persum_tools.persian.shortening.prose import Prose
from persum_tools.persian.shortening.rules import Rule
from persum_tools.persian.shortening.words import has_any, has_verb, listed, mentions_person, singular, words_of

# How many sentences back the noun after «این» is looked for.
_FARTHEST_ANTECEDENT = 12

# After so many words of its sentence, «این تیم» or a possessive «آن» most likely points within that sentence.
_OPENING_WORDS = 4

# The same for «این موضوع» and for a noun that the article has not used before.
_CLAUSE_WORDS = 9

# The word by which a speaker's role shows the body or the place that «این» points at.
_ROLE_OF = {"وزارتخانه": "وزیر", "شهرستان": "فرماندار", "معاونت": "معاون", "بخش": "بخشدار"}

_PLURAL_ENDINGS = ("ها", "های", "هایی", "ان", "ات", "ین", "انی", "مردم", "افراد", "افرادی", "نفر")


class Need(NamedTuple):
    """What a line cannot do without."""

    rule: str
    # None if the article never gives what is pointed at.
    antecedent: int | None
    # The antecedent must be the very line before, since nothing in the words tells what is meant.
    is_adjacent: bool = True
    # A word that the antecedent's line must still have.
    noun: str = ""


THIS_NOUN = Rule(
    "this-noun",
    "«این طرح» or «طرح مذکور». The line comes after the last sentence that names such a thing.",
    r"""
    \x20 [«(]?
    (?: (?: (?: در | از | به | بر )? این | همین | چنین ) [\s\u200c]+
        (?: (?: دو | سه | چهار | چند | نوع | گونه | قبیل | \d+ ) [\s\u200c]+ )? (?P<noun> \w+ )
      | (?: مذکور | مزبور | یاد _ شده ) \b
    )
    """,
    cues="این دراین ازاین بهاین براین همین چنین مذکور مزبور یاد یادشده",
    fires={"طرح تازه آغاز شد.\nاین طرح دو سال طول می‌کشد.": None, "طرح تازه آغاز شد.\nهزینهٔ طرح مذکور کم است.": None},
    spares=[
        "باران آمد.\nطرح تازه آغاز شد و این طرح دو سال طول می‌کشد.",
        "باران آمد.\nترکیه به شهروندان این کشور هشدار داد.",
        "باران آمد.\nاستاندار گیلان گفت: این استان پرباران است.",
    ],
)

THIRD_PERSON = Rule(
    "third-person",
    "«او», «آن» or «آن‌ها» with nothing before it in the statement to mean. It comes only straight after its sentence.",
    r"""
    \x20 [«(]?
    (?: (?P<plural> آن _ ها | آنان | اینها | اینان ) (?! _ (?: یی | که\b ) )
      | (?P<person> او | وی | ایشان | نامبرده ) (?! \u200c\w )
      | (?P<thing> آن _ جا (?! _ که ) | اینکار | آن (?: را )? )
        (?! _ (?: که | چه | هم | چنان | دسته | گونه | طور | قدر | سوی? | طرف | است | بود _ که ) \b )
        (?! (?: \s+ [\w\u200c]+ ){1,2} ی \s که \b )  # «آن کارگری که …» says itself who is meant
    ) \b
    """,
    cues="آن آنها آنان اینها اینان او وی ایشان نامبرده آنجا اینکار آنرا",
    fires={"شیر را گرم کنید.\nیک قاشق عسل را به آن بیفزایید.": None, "کارگران آمدند.\nآنها حقوق نگرفته‌اند.": None},
    spares=["باران آمد.\nآن کارگری که اخراج شد حقوق نگرفت.", "باران آمد.\nقیمت نفت و اثر آن بر بودجه بررسی شد."],
)

NO_SUBJECT = Rule(
    "no-subject",
    "A statement that opens with its verb or its object, and so has its subject in the sentence before.",
    r"""
    \s*
    (?: ن? (?: گفت | افزود | توانست | خواست | دارد | داشت | بود | شد ) (?: ند )? \s
      | ن? می _ (?: گفت | خواهد | خواست | گوید | تواند ) \b
      | [\w\u200c]+ \s را \s (?: (?! می ) [\w\u200c]+ \s ){0,2} (?: کرد | داد | گرفت | برد | زد | داشت | رساند | پذیرفت ) \W* $
      | (?: به | از | با ) (?: \s [\w\u200c]+ ){1,3} \s (?: رفت | گریخت | افتاد | پیوست | منتقل _ شد ) \W* $
      | (?: [\w\u200c]+ \s )? (?: شد | است | کرد | بود | نیست ) \W* $
    )
    """,
    fires={"دزد دستگیر شد.\nاتهام را پذیرفت.": None, "وزیر به سد رفت.\nهمچنین به کرج رفت.": None},
    spares=["دزد دستگیر شد.\nدادگاه اتهام را پذیرفت."],
)

ILLUSTRATION = Rule(
    "illustration",
    "A pointer to a picture, a table or a list, which a summary will not have.",
    r"""
    \s (?: (?: عکس | تصویر | تصاویر | فیلم | ویدیو | جدول | نمودار | شرح | موارد | نکات | لینک | متن )
           \s (?: زیر | ذیل ) \b
         | (?: شکل | جدول | نمودار | تصویر ) _ (?: شماره _ )? \(? \d{1,2} \b
           (?! _ (?: نفر | تیم | امتیاز | سال | ماه ) )
         | (?: در _ (?: ادامه | زیر | ذیل | پی ) _ می _ (?: آید | خوانید ) | می _ خوانید | بخوانید ) \W* $
    )
    """,
    cues="زیر ذیل شکل جدول نمودار تصویر آید خوانید بخوانید",
    fires={"نام برندگان در جدول زیر آمده است.": None},
    spares=["تیم شهر در جدول ۱۲ امتیاز دارد."],
)


def find_need(prose: Prose, number: int, label: str, statement: str) -> Need | None:
    """Find what a line points at outside itself, given the words that name its speaker and what it says.

    A colon in `statement` parts what is left of the frame from the quoted words.
    """
    text = f" {label} {statement}"
    own = len(label) + 2
    vocabulary = prose[number].vocabulary
    if THIS_NOUN.is_cued(vocabulary) or "این " in label:
        for found in THIS_NOUN.finditer(text):
            if need := _nouns_need(prose, number, found, own):
                return need
    if THIRD_PERSON.is_cued(vocabulary):
        for found in THIRD_PERSON.finditer(text, own - 1):
            if not _has_referent(found, text[own : found.start()]):
                return Need(THIRD_PERSON.name, prose.previous(number))
    return None


def _has_referent(pronoun: re.Match[str], before: str) -> bool:
    """Tell whether the words of a statement before a pronoun hold something that it can mean."""
    words = words_of(before)
    if ":" in before:
        return True
    if "که" in words[1:] and "اینکه" not in words:
        return True
    # In «می‌توانید آن را …», the verb brings in nothing.
    clauses = before.replace("می\u200cتوان", "").replace("می توان", "")
    if has_verb(clauses):
        return True
    if pronoun["person"]:
        return mentions_person(before) or len(words) > _CLAUSE_WORDS
    if pronoun["plural"]:
        return any(word.endswith(_PLURAL_ENDINGS) for word in words) or "و" in words
    is_object = has_any(words[-1:], "function-words") or pronoun.string.startswith((" را", "را"), pronoun.end())
    if "و" in words[1:][-_OPENING_WORDS:]:
        return True
    return len(words) >= (2 * _CLAUSE_WORDS if is_object else _OPENING_WORDS + 1)


def _nouns_need(prose: Prose, number: int, found: re.Match[str], own: int) -> Need | None:
    """Give the need of one «این …» in a line's text, in which the statement starts at `own`."""
    text = found.string
    before, after = text[: found.start()], text[found.end() :]
    word = found["noun"]
    if word is None:
        *earlier_words, word = words_of(before.removesuffix("\u200cهای").removesuffix(" های")) or [""]
        before = " ".join(earlier_words)
    if not word or word in listed("nouns-of-nothing", "function-words", "finite-verbs") or before.endswith("پیش از"):
        return None
    noun = singular(word)
    if noun in listed("nouns-looking-ahead", "nouns-of-clause") and "همین" not in found[0] and _leads_on(noun, after):
        return None
    if noun in before and found.start() > own + before[own:].find(noun) >= own:
        return None
    said = before[own:]
    is_late = ":" in said or len(said.split()) >= _CLAUSE_WORDS or has_verb(said)
    if noun in listed("nouns-of-clause", "nouns-looking-ahead"):
        return None if is_late else Need(THIS_NOUN.name, prose.previous(number))
    if _is_named_in_line(noun, before, said):
        return None
    return _earlier_mention(prose, number, noun, before, is_late=is_late)


def _leads_on(noun: str, after: str) -> bool:
    """Tell whether a «که» explains «این …», as in «این موضوع را باید گفت که …»."""
    is_object = after.startswith((" را ", " توجه", " اشاره", " تاکید"))
    reach = _CLAUSE_WORDS if noun in listed("nouns-looking-ahead") or is_object else 2
    return "که" in after.partition(":")[0].split(maxsplit=reach)[:reach]


def _is_named_in_line(noun: str, before: str, said: str) -> bool:
    """Tell whether «این کشور» or its like has a name before it in its line. `said` is `before` without the speaker."""
    if noun == "کشور":
        names = [word.removesuffix("یی").removesuffix("ی") for word in words_of(before)]
        return has_any([*names, *words_of(before)], "countries")
    if noun in listed("nouns-of-place"):
        return has_any(words_of(said), "places")
    return noun in listed("nouns-of-name") and len(said.split()) >= _OPENING_WORDS


def _earlier_mention(prose: Prose, number: int, noun: str, before: str, *, is_late: bool) -> Need | None:
    """Give the need for the last sentence that names a noun, unless the line itself has that name."""
    first_pointer = number
    for earlier in prose.before(number, _FARTHEST_ANTECEDENT):
        text = prose.respelled[earlier]
        if noun == "کشور":
            if has_any(set(words_of(text)) - {"ایران"}, "countries"):
                return Need(THIS_NOUN.name, earlier, is_adjacent=False)
            continue
        if noun not in text:
            continue
        name = _name_after(noun, text)
        if name is None:
            first_pointer = earlier if f"این {noun}" in text else first_pointer
        elif (name and name[0] in before) or (is_late and not name):
            return None
        else:
            return Need(THIS_NOUN.name, earlier, is_adjacent=False, noun=noun)
    is_speakers_own = noun in before or _ROLE_OF.get(noun, noun) in before
    if is_late or is_speakers_own or (noun in listed("nouns-of-place") and has_any(words_of(before), "places")):
        return None
    # «این حادثه» names no earlier word. It means what was told just before it was first used.
    told = prose.previous(first_pointer)
    if first_pointer == number:
        return Need(THIS_NOUN.name, told)
    return Need(THIS_NOUN.name, first_pointer if told is None else told, is_adjacent=False)


def _name_after(noun: str, text: str) -> list[str] | None:
    """Give the word after a noun's last use in a sentence that does more than point, or None if there is none."""
    words = words_of(text)
    needs_a_name = noun in listed("nouns-of-place", "nouns-of-name")
    for place in reversed(range(len(words))):
        if (
            words[place] not in (noun, noun + "ی", noun + "ها", noun + "های")
            or "این" in words[max(0, place - 2) : place]
        ):
            continue
        following = [word for word in words[place + 1 : place + 3] if word not in ("های", "ها", "ی", "ای")][:1]
        if following and not has_any(following, "function-words", "finite-verbs") and following != ["و"]:
            return following
        if not needs_a_name:
            return []
    return None
