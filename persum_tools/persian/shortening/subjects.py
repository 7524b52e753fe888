"""The phrase that opens a sentence: whether it is surely a person or a body, and its name and role.

In «دکتر علی رضایی، معاون سیاسی استاندار گیلان و رئیس ستاد انتخابات امروز گفت: …», the subject runs up to «امروز». Its
name is «علی رضایی», and its role is all after the comma.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from persum_tools.persian.characters import ZWNJ
from persum_tools.persian.shortening.rules import Rule, Span
from persum_tools.persian.shortening.words import BLANKS, has_any, has_verb, listed, words_of

# In words. A longer phrase has most likely run into the statement.
_LONGEST_SUBJECT = 22

# In words, without honorifics.
_LONGEST_NAME = 4

# In characters: enough for «این» and the word after it.
_LONGEST_PAIR = 30

# What is stripped from a word before it is looked up.
_AROUND_A_WORD = f'{ZWNJ}«»"“”()،'


class Kind(Enum):
    # «وی», or «این مسئول» and its like.
    PRONOUN = auto()
    PERSON = auto()
    # A body, or anything else that is plainly the subject but not surely one person.
    OTHER = auto()


class Subject(NamedTuple):
    """Offsets into a sentence. `name` and `role` are None where they cannot be told apart for sure."""

    kind: Kind
    start: int
    end: int
    name: Span | None = None
    role: Span | None = None


@dataclass(slots=True)
class _Word:
    text: str
    start: int
    end: int


PRONOUN = Rule(
    "pronoun",
    "«وی» or «این مقام مسئول» as a subject. It gives way to the speaker's name, if there is no doubt who that is.",
    r"""
    (?: وی | او | ایشان | نامبرده | مشارالیه | این \s+ (?: مقام _ )? (?: مسئول | مسؤول ) )
    \b (?! \u200c\w )
    """,
    fires={"وزیر نیرو گفت: سد پر شد.\nوی افزود: آب هست.": "وزیر نیرو گفت: آب هست."},
    spares=["وزیر نیرو گفت: سد پر شد.\nویلاها آب دارند."],
)

WORD = Rule(
    "subject",
    "The words of a subject, up to the first that can be no part of a name or a title.",
    r"[^\s،]+",
    fires={"وزیر نیرو از پر شدن سد خبر داد.\nوی افزود: آب هست.": "وزیر نیرو گفت: آب هست."},
    spares=["تصمیم خوبی گرفته شد و مالک هم آن را اعلام کرد.\nاو افزود: بازی نمی‌کنیم."],
)

SEAT = Rule(
    "seat",
    "Where an envoy or a deputy serves, as in «نمایندهٔ رشت در مجلس», which belongs to the role.",
    r"در \s+ (?: (?P<body> مجلس | شورای | استان | شهرستان | امور | سازمان | سپاه | دانشگاه ) \b | (?P<place> \w+ ) )",
    fires={"نمایندهٔ رشت در مجلس گفت: سد پر شد.\nوی افزود: آب هست.": "نمایندهٔ رشت در مجلس گفت: آب هست."},
    spares=["نمایندهٔ رشت در نشست خبری گفت: سد پر شد.\nوی افزود: آب هست."],
)

AFTER_SUBJECT = Rule(
    "after-subject",
    "What shows that a subject has ended, though an object with «را» comes later.",
    r"""
    _ ،? _
    (?: که | نیز | همچنین | امروز (?= _ (?: در | با | طی ) \b ) | ضمن
      | با _ (?: اشاره | بیان | تأکید | اعلام | انتقاد )
      | در _ (?: گفت _ و? _ گو | مصاحبه | ادامه | پایان | پاسخ | بخش _ دیگری | نشست | جمع | حاشیه )
    ) \b
    """,
    fires={
        "وزیر نیرو با بیان اینکه سد را ساختیم گفت: پر شد.\nوی افزود: آب هست.": "وزیر نیرو گفت: آب هست.",
    },
    spares=["وزیر نیرو مصرف آب در شهر را زیاد دانست.\nوی افزود: آب نیست."],
)

SURNAME = Rule(
    "name-before-role",
    "A given name and a surname before a role. The role alone may then stand for the person.",
    r"""
    [\w\u200c]+ (?: \s+ (?: زاده | پور | نژاد | نیا | فر | فرد | راد | مقدم | آبادی | خواه | وند | لو ) )?
    """,
    fires={"علی رضایی وزیر نیرو گفت: سد پر شد.": "وزیر نیرو گفت: سد پر شد."},
    spares=["پدر وزیر نیرو گفت: سد پر شد.", "علی رضایی محافظ وزیر نیرو گفت: سد پر شد."],
)


def read_subject(text: str, start: int, verb: int) -> Subject | None:
    """Read the subject that opens at `start`, given where the verb is. Gives None unless its end is plain."""
    if pronoun := PRONOUN.match(text, start):
        return Subject(Kind.PRONOUN, start, pronoun.end())
    points_back = text.startswith("این ", start)
    words = _noun_phrase(text, start + len("این ") if points_back else start, verb)
    if not words or len(words) > _LONGEST_SUBJECT or words[-1].text in ("و", "یک"):
        return None
    end = words[-1].end
    if points_back and not _opens_role(words, 0):
        return None
    subject = Subject(Kind.PRONOUN, start, end) if points_back else _classify(text, start, words)
    if subject.kind is Kind.PERSON and text[verb:].partition(":")[0].strip().endswith("ند"):
        subject = Subject(Kind.OTHER, start, end)  # the verb is plural
    rest = text[end:verb]
    if not rest.strip(BLANKS + "،"):
        return subject
    if " را " in f"{rest} " and not AFTER_SUBJECT.match(rest):
        return None
    if _has_second_subject(rest):
        return None
    # Where the verb does not follow at once, only the lists can tell a subject from any other opening.
    is_recognised = has_any([words[0].text], "institutions", "countries") or subject.kind is not Kind.OTHER
    return subject if is_recognised and not has_any(words_of(rest)[:1], "finite-verbs") else None


def read_opening_name(text: str, start: int) -> Subject | None:
    """Read a person with a given name who opens a sentence that is no speech, as in «علی رضایی به سد رفت»."""
    words = _noun_phrase(text, start, len(text))
    if not words or " را " in text[words[-1].end : words[-1].end + len(" را ")]:
        return None
    subject = _classify(text, start, words)
    if subject.name is None or not is_full_name(text[slice(*subject.name)]):
        return None
    is_set_off = text.startswith("،", subject.end)
    if subject.role and is_set_off:
        return subject
    is_two_words = len(text[slice(*subject.name)].split()) == 2
    return Subject(Kind.PERSON, start, subject.name[1], subject.name) if subject.role or is_two_words else None


def is_full_name(name: str) -> bool:
    words = name.split()
    return len(words) > 1 and _is_given_name(words[0].strip(_AROUND_A_WORD))


def _has_second_subject(frame: str) -> bool:
    """Tell whether a frame ends in a clause with a subject of its own, as «… رفت و مربی» does."""
    first_clause, _, last_clause = frame.replace("گفت و گو", "گفتگو").rpartition(" و ")
    if not has_any(words_of(first_clause)[-1:], "finite-verbs") and " می" not in first_clause[-12:]:
        return False
    opening = words_of(last_clause)[:1]
    return (
        bool(opening)
        and not has_any(opening, "function-words")
        and not ("که" in first_clause and has_verb(last_clause))
    )


def _noun_phrase(text: str, start: int, end: int) -> list[_Word]:
    """Give the words from `start` up to the first that can be no part of a name or a title."""
    stops = listed("function-words", "finite-verbs")
    words: list[_Word] = []
    for found in WORD.finditer(text, start, end):
        word = found[0].strip(_AROUND_A_WORD)
        is_stop = word in stops or (ZWNJ in word and word.partition(ZWNJ)[0] in stops)
        if is_stop and not (words and _continues_title(text, words, word, found.start())):
            break
        words.append(_Word(word, *found.span()))
        if len(words) > _LONGEST_SUBJECT:
            break
    if len(words) > 1 and words[-1].text in ("سه", "پنج", "یک", "دو", "چهار") and "شنبه" in text[words[-1].end :][:6]:
        words.pop()
    return words


def _continues_title(text: str, words: list[_Word], word: str, place: int) -> bool:
    """Tell whether a function word at `place` belongs to the title that the words before it began."""
    # Before any verb, «ولی» is no conjunction but a name.
    if word == "ولی" or f"{words[-1].text} {word}" in listed("joined-titles"):
        return True
    if word == "این":
        # As in «مدیرعامل این شرکت», but not «وزیر این هفته».
        following = words_of(text[place : place + _LONGEST_PAIR])[1:2]
        return _opens_role(words, len(words) - 1) and bool(following) and not has_any(following, "function-words")
    seat = SEAT.match(text, place)
    if seat is None or not any(earlier.text in ("نماینده", "سفیر", "معاون", "مشاور") for earlier in words):
        return False
    is_envoy = any(earlier.text in ("نماینده", "سفیر") for earlier in words)
    return seat["body"] == "امور" or (
        is_envoy and bool(seat["body"] or has_any([seat["place"]], "places", "countries"))
    )


def _classify(text: str, start: int, words: list[_Word]) -> Subject:
    """Tell from a subject's words whether it is a person, and which of them are the name and the role."""
    end = words[-1].end
    first = 0
    while first < len(words) - 1 and _is_honorific(words, first):
        first += 1
    if has_any([words[first].text], "institutions", "countries", "outlet-kinds", "domestic-outlets", "foreign-outlets"):
        return Subject(Kind.OTHER, start, end)
    role = next((place for place in range(first, len(words)) if _opens_role(words, place)), len(words))
    name = words[first:role]
    if not name or [word.text for word in name] == ["یک"]:
        return Subject(Kind.PERSON, start, end, role=(start, end))
    if len(name) > _LONGEST_NAME or any(word.text == "و" or not word.text[:1].isalpha() for word in name):
        return Subject(Kind.OTHER, start, end)
    name_span = (name[0].start, name[-1].end)
    if any(text[word.end - 1] in '»"”' for word in name[:-1]):
        return Subject(Kind.PERSON, start, end)  # the name ended with its quotation marks, and an unlisted role follows
    if has_any([word.text for word in name], "relations", "persons"):
        return Subject(Kind.PERSON, start, end)
    if role == len(words):
        is_plural = name[0].text.endswith(("ها", "های")) or has_any([name[0].text], "doubts")
        return Subject(Kind.OTHER, start, end) if is_plural else Subject(Kind.PERSON, start, end, name_span)
    if _is_surely_a_name(text, name, has_honorific=first > 0):
        is_in_brackets = text[words[role].start] == "(" and text[end - 1] == ")"
        role_span = (words[role].start + 1, end - 1) if is_in_brackets else (words[role].start, end)
        return Subject(Kind.PERSON, start, end, name_span, role_span)
    return Subject(Kind.PERSON, start, end)


def _is_honorific(words: list[_Word], place: int) -> bool:
    word, following = words[place].text, words[place + 1].text
    return word in listed("honorifics") or (word in ("حجت", "و") and following in ("الاسلام", "المسلمین"))


def _opens_role(words: list[_Word], place: int) -> bool:
    roles = listed("roles")
    word = words[place].text
    return word in roles or (place + 1 < len(words) and f"{word} {words[place + 1].text}" in roles)


def _is_given_name(word: str) -> bool:
    names = listed("given-names")
    return word in names or word.removeprefix("سید").strip(ZWNJ).replace(ZWNJ, "") in names


def _is_surely_a_name(text: str, name: list[_Word], *, has_honorific: bool) -> bool:
    """Tell whether the words before a role are the name of its holder, and not «پدر» or «منابع نزدیک»."""
    start, end = name[0].start, name[-1].end
    if text[start] in '«"“' and text[end - 1] in '»"”':
        return True
    given = 0
    while given < len(name) - 1 and _is_given_name(name[given].text):
        given += 1
    if not (given or has_honorific):
        return False
    return text[end:].lstrip(BLANKS).startswith("،") or bool(SURNAME.fullmatch(text, name[given].start, end))
