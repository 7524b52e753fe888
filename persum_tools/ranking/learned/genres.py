"""Two kinds of work that do not open with their point, and that an even spread serves badly: studies and contracts.

A study is a thesis, a paper or a report. It is known by its headings: «مقدمه» early on, and «نتیجه‌گیری» late
(or it calls itself «این پایان‌نامه»). A contract is known by its numbered clauses («ماده ۱», «ماده ۲», …), its parties
and the word «قرارداد». A text that shows neither is summarized as any other.
"""

from collections.abc import Sequence
from enum import Enum

import numpy as np

from persum_tools.core.arrays import Bools
from persum_tools.core.document import Document, Piece
from persum_tools.persian.lexicon import pattern, respell
from persum_tools.ranking.batch import Batch

# A text of fewer words is an article, whatever its headings.
_SHORTEST_STUDY = 1500
# A study's introduction starts within this share of its sentences.
_OPENING_SHARE = 0.3
# It also starts within this many sentences, which is room enough for any front matter.
_LONGEST_FRONT_MATTER = 1000
# Its conclusions start after this share.
_CLOSING_SHARE = 0.5
# A heading has at most this many characters.
_LONGEST_HEADING = 70
# A contract has at least this many numbered clauses, and names itself and its parties as often.
_FEWEST_CLAUSES = 3
# Its clauses have at most this many sentences on average. A book that only quotes some clauses has far more.
_LONGEST_CLAUSE = 40

_NUMBERING = r"\W* (?: (?: فصل | بخش ) _ \w+ )? [\W\d]*"
_OPENING_HEADING = pattern(rf"{_NUMBERING} {{study-openings}} (?: \s و \s .* )? \W*")
_ABSTRACT_HEADING = pattern(rf"{_NUMBERING} {{study-abstracts}} \W*")
_CLOSING_HEADING = pattern(rf"{_NUMBERING} (?: [\w\u200c،]+ \s ){{0,4}} {{study-conclusions}} [^.]*")
_THIS_THESIS = pattern(r"\b این _ (?: پایان_نامه | رساله ) \b")
_PARTY = pattern(r"\b {contract-parties} \b")

# The number with which a clause opens, such as «ماده ۵ -» or «مادهٔ پنجم:».
_CLAUSE_NUMBER = pattern(r"\W* (?P<number> ماده _ (?: \(? \d+ \)? (?: _ [-–ـ:.)] )? | \w+ _ [-–ـ:] ) )")


class Genre(Enum):
    """A kind of work. The value names the lexicon's list of what such a work calls itself."""

    STUDY = "study-names"
    CONTRACT = "contract-names"


def genres_of(batch: Batch) -> list[Genre | None]:
    """Give each document's genre. A group of articles has none."""

    def find() -> list[Genre | None]:
        return [_genre(document, own.texts) for document, own in zip(batch.documents, batch.sentences, strict=True)]

    return batch.once("genres", find)


def is_in_genre(batch: Batch) -> Bools:
    """Tell, for each sentence, whether its document is a study or a contract."""
    return np.array([genre is not None for genre in genres_of(batch)])[batch.owners]


def _genre(document: Document, texts: Sequence[str]) -> Genre | None:
    if len(document.sources or ()) > 1:
        return None
    text = document.text or ""
    if _is_contract(texts, text):
        return Genre.CONTRACT
    return Genre.STUDY if _is_study(texts, text.count(" ")) else None


def _is_study(texts: Sequence[str], words: int) -> bool:
    if words < _SHORTEST_STUDY:
        return False
    opening = texts[: min(int(_OPENING_SHARE * len(texts)), _LONGEST_FRONT_MATTER)]
    if not any(map(_OPENING_HEADING.fullmatch, _short(opening))):
        return False
    return conclusion_start(texts) is not None or any(_THIS_THESIS.search(respell(text)) for text in opening)


def conclusion_start(texts: Sequence[str]) -> int | None:
    """Give the number of the heading with which a study's last chapter of conclusions starts, if it has one.

    Earlier chapters may end in a «جمع‌بندی» of their own, and the last has several such headings close together.
    """
    first = int(_CLOSING_SHARE * len(texts))
    headings = [first + place for place, text in enumerate(_short(texts[first:])) if _CLOSING_HEADING.fullmatch(text)]
    if not headings:
        return None
    reach = max(30, len(texts) // 20)
    return next(heading for heading in headings if heading >= headings[-1] - reach)


def in_abstract(texts: Sequence[str], is_heading: Bools) -> Bools:
    """Tell which of a study's sentences are its own abstract, which runs from «چکیده» to the next heading."""
    found = np.zeros(len(texts), bool)
    for place, text in enumerate(_short(texts[: int(_OPENING_SHARE * len(texts))])):
        if _ABSTRACT_HEADING.fullmatch(text):
            found[place + 1 :] |= np.cumsum(is_heading[place + 1 :]) == 0
    return found


def _is_contract(texts: Sequence[str], text: str) -> bool:
    """Tell whether a document, given as sentences and whole, is a contract."""
    if text.count("ماد") < _FEWEST_CLAUSES or text.count("قرارداد") < _FEWEST_CLAUSES:
        return False
    clauses = len(set(clause_openings(texts)) - {None})
    if len(texts) > _LONGEST_CLAUSE * clauses:
        return False
    return min(clauses, len(_PARTY.findall(respell(text)))) >= _FEWEST_CLAUSES


def clause_openings(texts: Sequence[str]) -> list[Piece | None]:
    """Give, for each sentence of a contract, where the number of its clause stands. The preamble has none."""
    openings: list[Piece | None] = []
    current = None
    for place, text in enumerate(texts):
        if found := _CLAUSE_NUMBER.match(respell(text[:_LONGEST_HEADING])):
            current = (place, *found.span("number"))
        openings.append(current)
    return openings


def _short(texts: Sequence[str]) -> list[str]:
    """Give the texts respelled, and nothing in place of those that are too long for a heading."""
    return [respell(text) if len(text) <= _LONGEST_HEADING else "" for text in texts]
