"""The one syntax of `--query` and of each line of `--watch`.

`a | b` is either phrase, `a & b` needs both in one article, and `-c` rules an article out. `|` binds tightest, so
`بانک مرکزی | همتی & ارز -فیلم` asks for «بانک مرکزی» or «همتی», together with «ارز», in an article without «فیلم».
"""

from functools import lru_cache
from typing import NamedTuple

from persum_tools.core.patterns import lazy
from persum_tools.persian.lexicon import pattern, respell
from persum_tools.persian.phrases import Phrase, phrases

# The & of a Latin abbreviation such as S&P is part of the name.
_AND = lazy(r"(?<![A-Z])&|&(?![A-Z]\b)")
# A hyphen is an operator only where it opens a word, so not in «کووید-۱۹», «دمای -۵» or «تهران - مشهد».
_NOT = lazy(r"(?<![^\s|&])[\u200c\u200e\u200f]*[-‐‑–−](?=[\u200c\u200e\u200f«\"#]*[^\W\d])")
_COMMA = lazy(r"[،,؛;](?!\d)")
_ONE_BODY = pattern(r"_ (?:{institutions}|{roles})\b .* \s و \s")


class Query(NamedTuple):
    """What an article must have and must lack. Its methods take `searchable` text."""

    # A heading for it: the first phrase of each part that is needed.
    name: str
    # An article needs a phrase from each of these tuples.
    needed: tuple[tuple[Phrase, ...], ...]
    excluded: tuple[Phrase, ...]

    @property
    def wanted(self) -> list[Phrase]:
        """All the phrases that count in a text's favour."""
        return [phrase for alternatives in self.needed for phrase in alternatives]

    def matches(self, article: str) -> bool:
        return self.parts_in(article) == len(self.needed) and not self.rules_out(article)

    def rules_out(self, article: str) -> bool:
        return _has_any(article, self.excluded)

    def parts_in(self, text: str) -> int:
        """Count how many of the needed parts the text has."""
        return sum(_has_any(text, alternatives) for alternatives in self.needed)

    def is_named_in(self, text: str) -> bool:
        """Tell whether the text has the first needed part, which is the subject itself; the others narrow it down."""
        return bool(self.needed) and _has_any(text, self.needed[0])


@lru_cache(maxsize=256)
def parse_query(written: str) -> Query:
    """Read a query. Any text is one: with no operator, it is a single phrase."""
    names: list[str] = []
    needed: list[tuple[Phrase, ...]] = []
    excluded: list[Phrase] = []
    for part in _AND.split(written):
        wanted, *unwanted = map(_commas_to_bars, _NOT.split(part))
        if phrases(wanted):
            names.append(next(name.strip() for name in wanted.split("|") if phrases(name)))
            needed.append(phrases(wanted))
        for alternatives in unwanted:
            excluded += phrases(alternatives)
    return Query(" و ".join(names) or written.strip(), tuple(needed), tuple(excluded))


def _commas_to_bars(alternatives: str) -> str:
    """Let a comma separate names as `|` does, except within one name such as «وزارت صنعت، معدن و تجارت»."""
    names = alternatives.split("|")
    return "|".join(name if _ONE_BODY.match(respell(name)) else _COMMA.sub("|", name) for name in names)


def _has_any(text: str, alternatives: tuple[Phrase, ...]) -> bool:
    return any(phrase.whole.search(text) for phrase in alternatives)
