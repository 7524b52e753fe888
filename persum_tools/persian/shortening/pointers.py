"""What a statement points at outside itself, by a pronoun or by «این» and a noun.

In «طرح آبرسانی آغاز شد. هوا سرد است. این طرح دو سال طول می‌کشد.», the third sentence needs the first, which is the last
to name a «طرح». An earlier one with the same «طرح» would serve too.
Had it said «آن دو سال طول می‌کشد», nothing would tell what is meant, and it could come only straight
after the second.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from persum_tools.persian.lexicon import entries, respell
from persum_tools.persian.shortening.article import Article
from persum_tools.persian.shortening.prose import Prose
from persum_tools.persian.shortening.rules import Rule
from persum_tools.persian.shortening.speech import REMARK
from persum_tools.persian.shortening.words import has_any, has_person, has_verb, listed, singular, words_of

# How many sentences back the noun after «این» is looked for.
_FARTHEST_ANTECEDENT = 12

# After so many words of its sentence, «این تیم» or a possessive «آن» most likely points within that sentence.
_OPENING_WORDS = 4

# The same for «او», and for «این» in a lead. It is also how far after «این سؤال» its «که» may stand.
_CLAUSE_WORDS = 9

# The same for «به آن», «آن را» and «این موضوع», which seldom mean a word of their own clause.
_FARTHEST_OBJECT = 17

# So many words tell one place or body from another, as in «استان خراسان جنوبی». For other nouns, one does.
_NAME_WORDS = 2

# The lead and the body's first sentence report an article's event, and «این دیدار» means it up to this place.
_OPENING_SENTENCES = 2
_NEAR_THE_OPENING = 8

# The word by which a speaker's role shows the body or the place that «این» points at.
_ROLE_OF = {"وزارتخانه": "وزیر", "شهرستان": "فرماندار", "معاونت": "معاون", "بخش": "بخشدار"}

# How the words end that «آن‌ها» may mean.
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
    # Still earlier sentences that name the same thing, and serve as well. The nearest is first.
    others: tuple[int, ...] = ()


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
      | (?P<person> او | وی | ایشان | نامبرده | مشارالیه ) (?! \u200c\w )
      | (?P<thing> آن _ جا (?! _ که ) | اینکار | همان (?= _ را \b ) | آن (?: را )? )
        (?! _ (?: که | چه | هم | چنان | دسته | گونه | طور | قدر | سوی? | طرف | است | بود _ که ) \b )
        (?! (?: \s+ [\w\u200c]+ ){1,2} ی \s که \b )  # «آن کارگری که …» says itself who is meant
    ) \b
    """,
    cues="آن آنها آنان اینها اینان او وی ایشان نامبرده مشارالیه همان آنجا اینکار آنرا",
    fires={"شیر را گرم کنید.\nیک قاشق عسل را به آن بیفزایید.": None, "کارگران آمدند.\nآنها حقوق نگرفته‌اند.": None},
    spares=["باران آمد.\nآن کارگری که اخراج شد حقوق نگرفت.", "باران آمد.\nقیمت نفت و اثر آن بر بودجه بررسی شد."],
)

EMPTY_CLAUSE = Rule(
    "empty-clause",
    "An opening such as «بهتر است» or «شهرداری اعلام کرد», which brings in nothing that a later «آن» could mean.",
    r"""
    (?: [\w\u200c]+ ،? \s+ ){0,4}?
    (?: {speech-verbs} | (?: توصیه | پیشنهاد | تأکید ) _ (?: می _ )? (?: کن | کرد | شو | شد )\w*
      | (?: بهتر | لازم | ممکن | قرار | کافی ) _ (?: است | بود ) | ن? می _ توان\w*
    ) \b (?! _ و \b ) (?: _ که \b )?
    """,
    fires={
        "سینما فرسوده است.\nشهرداری اعلام کرد هفتهٔ آینده آن را خراب می‌کند.": None,
        "قطرهٔ آهن مفید است.\nبهتر است هر روز آن را به کودک بدهید.": None,
    },
    spares=["باران آمد.\nشهرداری اعلام کرد سینما فرسوده است و آن را خراب می‌کند."],
)

NO_SUBJECT = Rule(
    "no-subject",
    "A statement that opens with its verb, its object, a fragment or «پدرش», and so leans on the sentence before.",
    r"""
    \s*
    (?: ن? (?: گفت | افزود | توانست | خواست | دارد | داشت | بود | شد ) (?: ند )? \s
      | ن? می _ (?: گفت | خواهد | خواست | گوید | تواند ) \b
      | [\w\u200c]+ \s را \s (?: (?! می ) [\w\u200c]+ \s ){0,2}
        (?: کرد | داد | گرفت | برد | زد | داشت | رساند | پذیرفت ) \W* $
      | (?: به | از | با ) (?: \s [\w\u200c]+ ){1,3} \s (?: رفت | گریخت | افتاد | پیوست | منتقل _ شد ) \W* $
      | به _ عنوان \s (?! مثال | نمونه ) [^،]* $
      | (?: موضوعی | اتفاقی | امری | اقدامی | مسئله _ ای | طرحی | تصمیمی | خبری | ادعایی | رقمی ) \s که \s [^،]* $
      | {relations} (?<= ش ) \s  # «پدرش»
      | (?: [\w\u200c]+ \s )? (?: شد | است | کرد | بود | نیست ) \W* $
    )
    """,
    fires={
        "دزد دستگیر شد.\nاتهام را پذیرفت.": None,
        "وزیر به سد رفت.\nهمچنین به کرج رفت.": None,
        "سد پر شد.\nاتفاقی که ده سال سابقه نداشت.": None,
        "وزیر در رشت زاده شد.\nپدرش کشاورز بود.": None,
    },
    spares=["دزد دستگیر شد.\nدادگاه اتهام را پذیرفت."],
)

ILLUSTRATION = Rule(
    "illustration",
    "A pointer to a picture, a table or a list, which a summary will not have.",
    r"""
    \s (?: (?: عکس | تصویر | تصاویر | فیلم | ویدیو | جدول | نمودار | شرح | موارد | نکات | لینک | متن )
           \s (?: زیر | ذیل ) \b
         | (?: عکس | تصویر | نمودار | شکل ) \s (?: بالا | فوق ) \b | نمودار \s .{0,60} نمایش \s داده \s شده
         | (?: شکل | جدول | نمودار | تصویر ) _ (?: شماره _ )? \(? \d{1,2} \b
           (?! _ (?: نفر | تیم | امتیاز | سال | ماه ) )
         | (?: در _ (?: ادامه | زیر | ذیل | پی ) _ می _ (?: آید | خوانید ) | می _ خوانید | بخوانید ) \W* $
    )
    """,
    cues="زیر ذیل عکس شکل جدول نمودار تصویر آید خوانید بخوانید",
    fires={"نام برندگان در جدول زیر آمده است.": None, "بهای دلار در نمودار بالا دیده می‌شود.": None},
    spares=["تیم شهر در جدول ۱۲ امتیاز دارد."],
)


class _Pointer(NamedTuple):
    """One «این …» of a line, with the words around it."""

    noun: str
    # The words that name the line's speaker, as far as they stand before it.
    label: str
    # The statement before it and after it.
    before: str
    after: str
    # Its sentence is the article's first.
    is_in_lead: bool

    @property
    def is_late(self) -> bool:
        """Whether a remark, a clause or many words come before it, and may be what it means."""
        length = len(self.before.split())
        # A lead has nothing earlier to mean, and a body or a place is often named without the word for its kind.
        if self.is_in_lead or self.noun in listed("nouns-of-name", "nouns-of-place") or self.noun == "کشور":
            return ":" in self.before or length >= _CLAUSE_WORDS or has_verb(self.before)
        return ":" in self.before or length > _FARTHEST_OBJECT or (length > _OPENING_WORDS and has_verb(self.before))


def find_need(article: Article, number: int, label: str, statement: str) -> Need | None:
    """Find the first thing outside itself that a line points at, given its speaker's label and what it says.

    A colon in `statement` parts what is left of the frame from the quoted words.
    """
    vocabulary = article[number].vocabulary
    if THIS_NOUN.is_cued(vocabulary) or "این " in label:
        for pointer in _pointers(label, statement, is_lead=article.places[number] == 0):
            if not _means_the_work(pointer, article) and (need := _need_of(pointer, article, number)):
                return need
    if THIRD_PERSON.is_cued(vocabulary):
        for pronoun in THIRD_PERSON.finditer(" " + statement):
            if not _has_referent(pronoun, statement[: pronoun.start()]):
                return Need(THIRD_PERSON.name, article.previous(number))
    return None


def _has_referent(pronoun: re.Match[str], before: str) -> bool:
    """Tell whether the words of a statement before a pronoun hold something that it can mean."""
    words = words_of(before)
    if pronoun["person"] and before.rstrip().endswith(":") and REMARK.match(before):
        return has_person(words)
    if ":" in before:
        return True
    if pronoun["thing"] and (opening := EMPTY_CLAUSE.match(before)):
        words = words_of(before[opening.end() :])
    if ("که" in words[1:] and "اینکه" not in words) or has_any(words, "finite-verbs"):
        return True
    if pronoun["person"]:
        return has_person(words) or len(words) > _CLAUSE_WORDS
    if pronoun["plural"]:
        return "و" in words or any(word.endswith(_PLURAL_ENDINGS) for word in words)
    is_object = has_any(words[-1:], "function-words") or pronoun.string.startswith(" را", pronoun.end())
    # «قیمت نفت و اثر آن» has its referent before the «و». In «نمک و عسل در آن», the «و» only joins two other things.
    joined = words[1:][-2:] if is_object else words[1:][-_OPENING_WORDS:]
    if "و" in joined:
        return True
    return len(words) > (_FARTHEST_OBJECT if is_object else _OPENING_WORDS)


def _pointers(label: str, statement: str, *, is_lead: bool) -> Iterator[_Pointer]:
    """Yield each «این …» or «… مذکور» of a line, but for those that mean the present or lead on to a «که»."""
    text = f" {label} {statement}"
    statement_start = len(label) + 2
    for found in THIS_NOUN.finditer(text):
        start, word = found.start(), found["noun"]
        if word is None:
            # The noun of «طرح‌های مذکور» stands before.
            word = words_of("این " + text[:start].removesuffix("های"))[-1]
            start = max(0, text.rfind(word, 0, start))
        if word in listed("nouns-of-nothing", "function-words", "finite-verbs"):
            continue
        pointer = _Pointer(
            singular(word), text[:start][:statement_start], text[statement_start:start], text[found.end() :], is_lead
        )
        is_therefore = pointer.before.endswith(("بنابر", "بنا بر"))
        if not is_therefore and ("همین" in found[0] or not _leads_on(pointer)):
            yield pointer


def _leads_on(pointer: _Pointer) -> bool:
    """Tell whether a «که» explains a pointer, as in «این سؤال که …» or «این موضوع را باید گفت که …»."""
    if pointer.noun not in listed("nouns-looking-ahead", "nouns-of-clause"):
        return False
    is_object = pointer.after.startswith((" را ", " توجه", " اشاره", " تاکید"))
    reach = _CLAUSE_WORDS if is_object or pointer.noun in listed("nouns-looking-ahead") else 2
    return "که" in pointer.after.partition(":")[0].split()[:reach]


def _means_the_work(pointer: _Pointer, article: Article) -> bool:
    """Tell whether a pointer is one of the work's names for itself, which may have two parts, as «پایان‌نامه» has."""
    if not article.own_names:
        return False
    with_next_word = " ".join([pointer.noun, *words_of(pointer.after)[:1]])
    return pointer.noun in article.own_names or with_next_word in article.own_names


def _need_of(pointer: _Pointer, prose: Prose, number: int) -> Need | None:
    """Give what a pointer in a sentence needs, or None if its own line has what it means."""
    noun = pointer.noun
    if noun in pointer.before or _follows_a_name(pointer):
        return None
    if noun in listed("nouns-of-clause", "nouns-looking-ahead"):
        return None if pointer.is_late else Need(THIS_NOUN.name, prose.previous(number))
    if noun == "کشور" and (need := _last_country(prose, number)):
        return need
    first_pointing = number
    for earlier in prose.before(number, _FARTHEST_ANTECEDENT):
        text = prose.respelled[earlier]
        name = _name_after(noun, text) if noun in text else None
        if name is not None:
            is_in_line = name[0] in f"{pointer.label} {pointer.before}" if name else pointer.is_late
            # In «دیدار مدیرکل», the role names no meeting.
            if is_in_line and not has_any(name[:1], "roles"):
                return None
            others = _same_thing_before(prose, earlier, noun, name)
            return Need(THIS_NOUN.name, earlier, is_adjacent=False, noun=noun, others=others)
        if f"این {noun}" in text:
            first_pointing = earlier
    if pointer.is_late or _is_speakers_own(pointer):
        return None
    # «این حادثه» repeats no earlier word. It means what was told just before it was first used.
    told = prose.previous(first_pointing)
    if told is None:
        return Need(THIS_NOUN.name, None if first_pointing == number else first_pointing, is_adjacent=False)
    if others := _same_event_before(prose, told, noun):
        return Need(THIS_NOUN.name, told, is_adjacent=False, others=others)
    return Need(THIS_NOUN.name, told, is_adjacent=first_pointing == number)


def _last_country(prose: Prose, number: int) -> Need | None:
    """Give the need of «این کشور»: the last sentence with a foreign country, or an earlier one with just the same."""
    sentences, meant = [], None
    for earlier in prose.before(number, _FARTHEST_ANTECEDENT):
        countries = listed("countries").intersection(prose.vocabulary(earlier)) - {"ایران"}
        if countries and meant in (None, countries):
            sentences.append(earlier)
            meant = countries
    if not sentences:
        return None
    return Need(THIS_NOUN.name, sentences[0], is_adjacent=False, others=tuple(sentences[1:]))


def _same_thing_before(prose: Prose, nearest: int, noun: str, name: list[str]) -> tuple[int, ...]:
    """Give the sentences before a noun's nearest mention that name the same thing.

    Such a sentence has the noun, and every name that the noun has been given since. So after «جشنوارهٔ فجر» and then
    «جشنوارهٔ رشد», the first is no antecedent of «این جشنواره».
    """
    names = set(name)
    others = []
    for earlier in prose.before(nearest):
        text = prose.respelled[earlier]
        own_name = _name_after(noun, text) if noun in text else None
        if own_name is not None:
            if own_name and all(word in text for word in names):
                others.append(earlier)
            names.update(own_name)
    return tuple(others)


def _same_event_before(prose: Prose, told: int, noun: str) -> tuple[int, ...]:
    """Give an article's opening sentences, if «این دیدار» or its like can only mean the event that they report.

    That is so near the opening, unless a later sentence has brought in such an event under another word.
    """
    synonyms = next((group for group in _groups_of_synonyms() if noun in group), None)
    if synonyms is None or prose.places[told] > _NEAR_THE_OPENING:
        return ()
    opening = prose.numbers[:_OPENING_SENTENCES]
    for later in prose.numbers[_OPENING_SENTENCES : prose.places[told] + 1]:
        text = prose.respelled[later]
        if any(_name_after(synonym, text) for synonym in synonyms if synonym in text):
            return ()
    return tuple([own for own in reversed(opening) if own < told])


@cache
def _groups_of_synonyms() -> list[list[str]]:
    return [respell(line).split() for line in entries("same-event")]


def _follows_a_name(pointer: _Pointer) -> bool:
    """Tell whether «این کشور», «این شهر» or «این تیم» has a name of that kind before it in its line."""
    if pointer.noun == "کشور":
        words = words_of(f"{pointer.label} {pointer.before}")
        nations = [word.removesuffix("یی").removesuffix("ی") for word in words]
        return has_any([*words, *nations], "countries")
    if pointer.noun in listed("nouns-of-place"):
        return has_any(words_of(pointer.before), "places")
    if (
        pointer.noun in listed("institutions")
        and pointer.label.strip()
        and not has_any(words_of(pointer.label), "roles")
    ):
        return False  # a speaker's «این شرکت» is their own, which a bare name does not tell
    return pointer.noun in listed("nouns-of-name") and len(pointer.before.split()) >= _OPENING_WORDS


def _is_speakers_own(pointer: _Pointer) -> bool:
    """Tell whether a pointer means the body or the place that its speaker's role names."""
    if pointer.noun in pointer.label or _ROLE_OF.get(pointer.noun, pointer.noun) in pointer.label:
        return True
    return pointer.noun in listed("nouns-of-place") and has_any(words_of(pointer.label), "places")


def _name_after(noun: str, text: str) -> list[str] | None:
    """Give the word or two that name a noun at its last mention in a sentence, as «آبرسانی» does in «طرح آبرسانی».

    There are none if the noun stands bare. It gives None if the sentence only points at it too. A place or a body
    counts as mentioned only with its name.
    """
    words = [word for word in words_of(text) if word not in ("های", "ها", "ی", "ای")]
    spellings = (noun, noun + "ی", noun + "ها", noun + "های")
    ends_a_name = listed("function-words", "finite-verbs")
    for place in reversed(range(len(words))):
        if words[place] not in spellings or not {"این", "دراین"}.isdisjoint(words[max(0, place - 2) : place]):
            continue
        phrase = takewhile(lambda word: word != "و" and word not in ends_a_name, words[place + 1 :])
        name = [word for word in phrase if word not in listed("no-names")]
        if noun not in listed("nouns-of-place", "nouns-of-name"):
            return name[:1]
        if name:
            return name[:_NAME_WORDS]
    return None
