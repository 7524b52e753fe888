"""What a rule is. Every regular expression of this package belongs to one, and so has a name and tested examples."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from persum_tools.persian import lexicon

Span = tuple[int, int]


class Cut(NamedTuple):
    """A part of a sentence that may be left out, and the name of the rule that allows it."""

    start: int
    end: int
    rule: str


class Rule:
    """A pattern with a name, a gloss and examples.

    `pattern` is in the syntax of `lexicon.pattern`, and is matched against respelled text. A rule that is searched
    for in every sentence has `cues`: words of which a match holds at least one, and which are far quicker to look for.

    The examples are model-written articles, of which the last sentence is looked at, or the one before a ↓. `fires`
    gives for each the shortest line that is clear on its own, or None if there is no such line. Without the rule,
    that would be different. `spares` are near misses, on which the rule makes no difference.
    tests/persian/shortening/test_rules.py runs both.
    """

    def __init__(
        self,
        name: str,
        gloss: str,
        pattern: str,
        *,
        fires: Mapping[str, str | None],
        spares: Sequence[str],
        cues: str = "",
    ) -> None:
        self.cues = frozenset(lexicon.respell(cues).split())
        self.name = name
        self.gloss = gloss
        self.pattern = pattern
        self.fires = fires
        self.spares = spares
        RULES[name] = self

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return lexicon.pattern(self.pattern)

    def is_cued(self, vocabulary: Iterable[str]) -> bool:
        """Tell whether a text with these words is worth searching."""
        return not self.cues.isdisjoint(vocabulary)

    def match(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        return self.regex.match(text, start, end)

    def fullmatch(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        return self.regex.fullmatch(text, start, end)

    def search(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        return self.regex.search(text, start, end)

    def finditer(self, text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[re.Match[str]]:
        return self.regex.finditer(text, start, end)

    def cut_at(self, text: str, start: int, end: int = sys.maxsize) -> Cut | None:
        """Give what the pattern matches at `start` as a cut, or None if it does not match there."""
        found = self.regex.match(text, start, end)
        return Cut(start, found.end(), self.name) if found else None


# Every rule by its name, once its module has been imported.
RULES: dict[str, Rule] = {}
