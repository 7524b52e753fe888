"""Which sentences give the words of the person or body that --speaker names.

An article calls one speaker by several labels: «محمدجواد ظریف وزیر امور خارجه», then «ظریف», then «وزیر خارجه». Each
label is read as a name and a role, and what it lacks is filled in from the rest of the article, where only one person
fits. The wanted name must then be the end of a speaker's name, or the wanted role the start of a speaker's role. So
«ظریف» and «وزیر خارجه» both find all three labels, and neither finds «مشاور ظریف» or «معاون وزیر خارجه».
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from persum_tools.core.document import Document
from persum_tools.persian.folding import fold
from persum_tools.persian.lexicon import entries
from persum_tools.persian.shortening.article import Article
from persum_tools.persian.shortening.lines import speaker_of
from persum_tools.ranking.batch import Batch
from persum_tools.selection.candidates import Candidates, candidates_of
from persum_tools.selection.options import SelectOptions

Words = tuple[str, ...]

# The lists of the lexicon whose words end a name and open a role.
_ROLE_LISTS = ("roles", "institutions", "relations", "associates")

# A label may run on after the name, as in «ظریف در نهایت».
_AFTER_NAME = frozenset("در با هم نیز حتی که از به".split())

# «وزیر سابق نفت» is another person than «وزیر نفت».
_FORMER = frozenset("سابق اسبق پیشین قبلی وقت فقید پیشنهادی".split())

# Words within a label that do not tell one speaker from another, as in «وزیر امور خارجه».
_FILLERS = frozenset("یک اقا جناب محترم معظم امور کل استان شهرستان".split())

# Words of a role that outlets write in two ways.
_SAME_ROLE = {"جمهوری": "جمهور", "مدیرکل": "مدیر", "دبیرکل": "دبیر", "امورخارجه": "خارجه"}

# More words than this, unless a given name opens them, are a description, which may end in somebody else's name.
_LONGEST_NAME = 3

# How many words after a name are read as its role.
_LONGEST_ROLE = 12

# An agency's lead gives a role, and the body repeats the statement under the name. So much of the lead must recur.
_REPEATED_SHARE = 0.75

# A shorter statement could recur by chance.
_SHORTEST_STATEMENT = 5


class Speaker(NamedTuple):
    """A person or a body in folded words. Either part may be empty, and a body has only a role."""

    name: Words
    role: Words


def spoken_in(document: Document, wanted: str) -> frozenset[int]:
    """Give the numbers of the wanted speaker's sentences in a document, which must be split."""
    (candidates,) = candidates_of(Batch([document]), SelectOptions())
    return sentences_of(candidates, wanted)


def sentences_of(candidates: Candidates, wanted: str) -> frozenset[int]:
    """Give the numbers of a document's sentences that hold the wanted speaker's words."""
    speaker, words = _read_label(wanted), _words(candidates.texts)
    last_word = "".join((speaker.name or speaker.role)[-1:])
    if not last_word or not any(last_word in "".join(sentence) for sentence in words):
        return frozenset()

    articles: dict[Article, dict[int, Words]] = {}
    for sentence in candidates.prose:
        articles.setdefault(candidates.article_of(sentence), {})[sentence] = words[sentence]

    found = set()
    for article, sentences in articles.items():
        is_mentioned = any(_words_after(speaker.name, own) is not None for own in sentences.values())
        speakers = _speakers_in(article, sentences)
        found |= {number for number, own in speakers.items() if _is_wanted(own, speaker, is_mentioned)}
    return frozenset(found)


def label_of(candidates: Candidates, sentence: int) -> str | None:
    """Give the article's own words for whoever speaks in a sentence, or None if that is nobody or is not known."""
    return speaker_of(candidates.article_of(sentence), sentence) if sentence in candidates.prose else None


def names_speaker(candidates: Candidates, sentence: int, line: str) -> bool:
    """Tell whether a line that is made of a sentence has its speaker's surname, or the first word of their role."""
    speaker = _read_label(label_of(candidates, sentence) or "")
    (line_words,) = _words([line])
    return not {*speaker.name[-1:], *speaker.role[:1]}.isdisjoint(line_words)


def are_different_speakers(candidates: Candidates, earlier: int, later: int) -> bool:
    """Tell whether two sentences surely give the words of different speakers.

    They do if the names differ. If a name is missing they do if the roles differ, unless just one name speaks in the
    article, since one person is often given several roles.
    """
    labels = label_of(candidates, earlier), label_of(candidates, later)
    if None in labels or labels[0] == labels[1]:
        return False
    speakers: dict[int, Speaker] = {}
    for sentence in (earlier, later):
        article = candidates.article_of(sentence)
        numbers = sorted([*article.before(sentence), sentence])
        words = _words([candidates.texts[number] for number in numbers])
        speakers |= _speakers_in(article, dict(zip(numbers, words, strict=True)))

    first, second = speakers[earlier], speakers[later]
    if first.name and second.name:
        return not (_ends_with(first.name, second.name) or _ends_with(second.name, first.name))
    if not (first.role and second.role) or len({own.name for own in speakers.values() if own.name}) == 1:
        return False
    return not (_starts_with(first.role, second.role) or _starts_with(second.role, first.role))


def _speakers_in(article: Article, sentences: dict[int, Words]) -> dict[int, Speaker]:
    """By number, the speaker of each of an article's sentences that has one, as fully as these sentences tell."""
    labels = {number: speaker_of(article, number) for number in sentences}
    speakers = {number: _read_label(label) for number, label in labels.items() if label}
    completed = _complete(speakers, sentences)
    return {number: completed[speaker] for number, speaker in speakers.items()}


def _is_wanted(speaker: Speaker, wanted: Speaker, is_mentioned: bool) -> bool:
    """`is_mentioned` says that the article has the wanted name in full, so that a bare surname may stand for it."""
    if not wanted.name:
        return _has_role(speaker, wanted.role)
    if wanted.role and speaker.role and not _has_role(speaker, wanted.role):
        return False
    return _ends_with(speaker.name, wanted.name) or (is_mentioned and _ends_with(wanted.name, speaker.name))


def _has_role(speaker: Speaker, role: Words) -> bool:
    if speaker.name and role[0] in _listed("institutions"):
        return False  # as in «سخنران مجلس», where an unknown role was taken for a name
    is_as_former = _FORMER.isdisjoint(speaker.role) == _FORMER.isdisjoint(role)
    return is_as_former and _starts_with(speaker.role, role)


def _complete(speakers: dict[int, Speaker], sentences: dict[int, Words]) -> dict[Speaker, Speaker]:
    """Map each speaker of an article, as a label gives them, to the same with the fullest name and a role.

    Both arguments are by sentence number; `sentences` has every sentence of the article.
    """
    names = {speaker.name for speaker in speakers.values() if speaker.name}
    full_names = {name: _fullest(name, names) for name in names}
    roles = {
        full_names[speaker.name]: speaker.role
        for speaker in reversed(speakers.values())
        if speaker.name and speaker.role
    }
    for name in set(full_names.values()):
        if role := _role_after(name, list(sentences.values())):
            roles.setdefault(name, role)
    if repeated := _repeated_lead(speakers, sentences):
        roles.setdefault(full_names[repeated.name], repeated.role)

    completed = {}
    for speaker in set(speakers.values()):
        if speaker.name:
            name = full_names[speaker.name]
            completed[speaker] = Speaker(name, speaker.role or roles.get(name, ()))
        else:
            holders = [name for name, role in roles.items() if _is_same_role(speaker.role, role)]
            completed[speaker] = Speaker(holders[0], speaker.role) if len(holders) == 1 else speaker
    return completed


def _is_same_role(short: Words, full: Words) -> bool:
    return len(short) > 1 and _has_role(Speaker((), full), short)


def _fullest(name: Words, names: set[Words]) -> Words:
    """The longest of the names that end in this one, unless they are different people's."""
    longer = [other for other in names if _ends_with(other, name)]
    longest = max(longer, key=lambda other: (len("".join(other)), other))
    return longest if all(_ends_with(longest, other) for other in longer) else name


def _role_after(name: Words, sentences: Sequence[Words]) -> Words:
    """The words that follow the name's first mention with a role, as in «ظریف، وزیر خارجه، …»."""
    for sentence in sentences:
        following = _words_after(name, sentence)
        if following and following[0] in _listed("roles"):
            return following[:_LONGEST_ROLE]
    return ()


def _repeated_lead(speakers: dict[int, Speaker], sentences: dict[int, Words]) -> Speaker | None:
    """The role that speaks in the first sentence, with the name of the one person who says the same later."""
    first = min(sentences)
    lead = speakers.get(first)
    if lead is None or lead.name:
        return None
    statement = {word for word in sentences[first] if len(word) > 2} - {*lead.role, "گفت"}
    if len(statement) < _SHORTEST_STATEMENT:
        return None
    for number, speaker in speakers.items():
        if speaker.name and len(statement.intersection(sentences[number])) >= _REPEATED_SHARE * len(statement):
            return Speaker(speaker.name, lead.role)
    return None


@lru_cache(maxsize=1024)
def _read_label(label: str) -> Speaker:
    """Divide a label at its first role or comma. Only what stands before that is the name: «مشاور ظریف» has none."""
    before_comma, _, after_comma = label.replace(",", "،").partition("،")
    opening, rest = _words([before_comma, after_comma])
    before_role = tuple(takewhile(lambda word: not _opens_role(word), opening))
    name = tuple(takewhile(lambda word: word not in _AFTER_NAME, before_role))
    is_description = len(name) > _LONGEST_NAME and name[0] not in _listed("given-names")
    return Speaker(() if is_description else name, opening[len(before_role) :] + rest)


def _opens_role(word: str) -> bool:
    singulars = {word, *(word.removesuffix(plural) for plural in ("ان", "ها", "های"))}
    return any(not singulars.isdisjoint(_listed(name)) for name in _ROLE_LISTS)


def _words_after(phrase: Words, words: Words) -> Words | None:
    """What follows the phrase's first mention among the words, or None if it is not there."""
    if phrase and "".join(phrase) in "".join(words):
        for end in range(1, len(words) + 1):
            if _ends_with(words[:end], phrase):
                return words[end:]
    return None


def _starts_with(words: Words, phrase: Words) -> bool:
    """Whether the first few words spell the phrase, wherever its spaces are: «مدیرعامل» is «مدیر عامل»."""
    return any("".join(words[:end]) == "".join(phrase) for end in range(1, len(words) + 1))


def _ends_with(words: Words, phrase: Words) -> bool:
    return any("".join(words[start:]) == "".join(phrase) for start in range(len(words)))


def _words(texts: Sequence[str]) -> list[Words]:
    """Each text's folded words, without titles, and with one spelling for the roles that have two."""
    folded = fold(texts)
    for written, standard in _SAME_ROLE.items():
        folded = folded.replace(written, standard)
    titles = _listed("honorifics") | _FILLERS
    return [tuple(word for word in line.split() if word not in titles) for line in folded.split("\n")[:-1]]


@cache
def _listed(name: str) -> frozenset[str]:
    """The first word of each entry of a list, folded."""
    return frozenset(line.split()[0] for line in fold(entries(name)).splitlines())
