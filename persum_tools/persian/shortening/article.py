"""One article, with all that has been worked out about its sentences so far."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property

from persum_tools.core.document import Piece
from persum_tools.persian.shortening.notices import Notices
from persum_tools.persian.shortening.prose import Prose
from persum_tools.persian.shortening.quotations import Quotations
from persum_tools.persian.shortening.voices import Voices


class Article(Prose):
    """Making one reads nothing. A sentence is read when a line of it, or of one that leans on it, is asked for."""

    def __init__(
        self,
        texts: Sequence[str],
        opens_paragraph: Sequence[bool],
        numbers: Sequence[int],
        *,
        own_names: frozenset[str] = frozenset(),
    ) -> None:
        """`own_names` are the respelled nouns by which the work means itself, as a contract does by «این قرارداد»."""
        super().__init__(texts, opens_paragraph, numbers)
        self.own_names = own_names
        # These get a twin that shares what is read. With the article itself they would make a cycle of references,
        # and every sentence would wait for the garbage collector.
        prose = copy(self)
        self.notices = Notices(prose)
        self.quotations = Quotations(prose)
        self.voices = Voices(prose, self.quotations)

    @cached_property
    def pronoun(self) -> Piece | None:
        """A «وی» or «او» for a speaker's later lines to borrow, since a line has only its article's words."""
        for number in self.numbers:
            if self.texts[number].startswith(("وی ", "وي ", "او ")):
                return number, 0, len("وی")
        for number in self.numbers:
            if (space := self.texts[number].find(" وی ")) >= 0:
                return number, space + 1, space + len(" وی")
        return None
