"""Questions about the words of respelled text that the word lists answer, with no pattern."""

from collections.abc import Iterable
from functools import cache

from persum_tools.persian.characters import FINAL_MARKS, ZWNJ
from persum_tools.persian.lexicon import respell, word_set

# What may stand between words without being punctuation.
BLANKS = " " + ZWNJ

# What parts two words besides a space. The half-space is among them, since it is often typed as a space.
# A tuple is gone through faster than a string, which makes each Persian character anew.
_SEPARATORS = tuple(f'{ZWNJ}،.:«»()"؛!؟')

# In characters. Anything longer is a statement, even if its verb is not recognised.
_LONGEST_HEADING = 70


def words_of(respelled: str) -> list[str]:
    """Give the words of a text, split at spaces, half-spaces and punctuation."""
    for separator in _SEPARATORS:
        if separator in respelled:
            respelled = respelled.replace(separator, " ")
    return respelled.split()


def content_words(respelled: str) -> frozenset[str]:
    """Give the distinct words of a text that are not stop words."""
    return frozenset(words_of(respelled)) - _stop_words()


@cache
def _stop_words() -> frozenset[str]:
    # terms.py loads numpy, which persum-normalize does without.
    from persum_tools.persian.terms import read_list

    return frozenset(words_of(respell(" ".join(read_list(None)))))


@cache
def listed(*names: str) -> frozenset[str]:
    """Give the entries of several of the lexicon's lists as one set."""
    return frozenset().union(*map(word_set, names))


@cache
def first_words(*names: str) -> frozenset[str]:
    """Give the words with which the entries of some lists can open, however their spaces are typed."""
    phrases = [words_of(entry) for entry in listed(*names)]
    return frozenset("".join(phrase[:length]) for phrase in phrases for length in range(1, len(phrase) + 1))


def has_any(words: Iterable[str], *lists: str) -> bool:
    """Tell whether one of the words is in one of the named lists."""
    return not listed(*lists).isdisjoint(words)


def has_verb(respelled: str) -> bool:
    """Tell whether a text has one of the common finite verbs."""
    return has_any(words_of(respelled), "finite-verbs")


def mentions_person(respelled: str) -> bool:
    """Tell whether a text has a given name, a role or another word for one person."""
    return has_person(words_of(respelled))


def has_person(words: Iterable[str]) -> bool:
    return has_any(words, "given-names", "honorifics", "roles", "relations", "persons")


def states_a_fact(respelled: str) -> bool:
    """Tell a statement from a short heading with no verb, which only names a subject."""
    return len(respelled) > _LONGEST_HEADING or respelled[-1:] in FINAL_MARKS or has_verb(respelled)


def unclosed_quotations(text: str) -> int:
    """Count the quotations that a text opens and does not close. The count is negative if it closes earlier ones."""
    return text.count("«") + text.count("“") - text.count("»") - text.count("”")


def is_within_marks(text: str, place: int) -> bool:
    """Tell whether a quotation or a bracket is open at an offset."""
    before = text[:place]
    return unclosed_quotations(before) > 0 or before.count('"') % 2 == 1 or before.count("(") > before.count(")")


def after_blanks(text: str, place: int, also: str = "") -> int:
    """Give the first offset from `place` on that holds neither a blank nor one of the characters `also`."""
    rest = text[place:]
    return len(text) - len(rest.lstrip(BLANKS + also))


def singular(noun: str) -> str:
    stem = noun.removesuffix("های").removesuffix("ها")
    return stem if len(stem) > 1 else noun
