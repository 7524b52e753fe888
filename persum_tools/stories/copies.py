"""Whether an article is one that the reader has had: the same words, under no new title and no new date.

Suppose that outlet A published «مدرسه‌ها فردا تعطیل است» on Monday. The same text from outlet B on Tuesday is a
reprint, and old. From A on Tuesday it is a notice issued again, and new. So is the same text under a new title.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from hashlib import blake2b
from typing import NamedTuple

from persum_tools.persian.dates import tehran
from persum_tools.persian.folding import fold
from persum_tools.stories.articles import statements
from persum_tools.stories.claims import content_words

HASH_BYTES = 8
# Another outlet's copy of a text is a reprint if it comes within this many days.
_REPRINT_DAYS = 7
# A copy with a smaller share of the sentences picks something out, which the reader may not have been told.
_SHARE_OF_SENTENCES = 0.7
_NUMBER = re.compile(r"\d+")


class Copy(NamedTuple):
    """What the state keeps of one published copy of an article. It holds hashes, and no text."""

    # This is the same for every copy of a text, whatever its id, path or outlet.
    fingerprint: bytes
    statements: frozenset[bytes]
    # Release 0.2 kept no title and no outlet, and for the day only that of its run. Its copies have None for both.
    title: bytes | None
    outlet: str | None
    # The day of publication in Tehran, as a Gregorian ordinal.
    day: int | None

    @property
    def key(self) -> bytes:
        """A hash that two copies share only if they are alike in all of this."""
        return short_hash(f"{self.fingerprint!r} {self.title!r} {self.outlet} {self.day}")


def copy_of(title: str | None, text: str, outlet: str, date: datetime | None) -> Copy:
    """Describe an article for the state. Of its title, only the numbers count towards the fingerprint."""
    sentences, folded_title = statements(text), fold([title or ""])
    if sentences:
        fingerprint = short_hash(" ".join(["".join(sentences), *_NUMBER.findall(folded_title)]))
    else:
        fingerprint = short_hash(folded_title + text)
    return Copy(
        fingerprint,
        frozenset(map(short_hash, sentences)),
        short_hash("".join(folded_title.split())),
        outlet.casefold().encode(errors="replace").decode(),
        date.astimezone(tehran()).toordinal() if date else None,
    )


def short_hash(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=HASH_BYTES).digest()


class Reported:
    """The copies that earlier runs reported, indexed so that a look-up does not go through them all."""

    def __init__(self, copies: Iterable[Copy]) -> None:
        self._by_fingerprint: dict[tuple[bytes, bytes | None], list[Copy]] = defaultdict(list)
        self._by_statement: dict[bytes, list[Copy]] = defaultdict(list)
        self._by_title: dict[bytes | None, list[Copy]] = defaultdict(list)
        for copy in copies:
            self._by_fingerprint[copy.fingerprint, copy.title].append(copy)
            self._by_title[copy.title].append(copy)
            for statement in copy.statements:
                self._by_statement[statement].append(copy)

    def with_words_of(self, copy: Copy, title: str | None, text: str) -> list[Copy]:
        """Return the reported copies to which this one adds nothing, by its text or by its title."""
        same = [self._by_fingerprint.get((copy.fingerprint, own), []) for own in (copy.title, None)]
        if any(same) or not copy.statements:
            return same[0] + same[1]
        sharing = min((self._by_statement.get(statement, []) for statement in copy.statements), key=len)
        if sharing and not content_words(title or "") <= content_words(text):
            sharing = self._by_title.get(copy.title, [])
        return [earlier for earlier in sharing if _repeats(copy, earlier, has_title=bool(title))]


def _repeats(copy: Copy, earlier: Copy, *, has_title: bool) -> bool:
    """Tell whether a copy repeats an earlier one. Another outlet may reword the title, but an edited title is news."""
    if not copy.statements <= earlier.statements:
        return False
    if has_title and copy.outlet == earlier.outlet:
        return copy.title == earlier.title
    return len(copy.statements) >= _SHARE_OF_SENTENCES * len(earlier.statements)


def is_issued_again(copy: Copy, earlier: list[Copy]) -> bool:
    """Tell whether a copy with the words of earlier ones is new all the same, by its date."""
    from_same_outlet = [own for own in earlier if own.outlet == copy.outlet]
    return not any(_is_same_issue(copy, own) for own in from_same_outlet or earlier)


def _is_same_issue(copy: Copy, earlier: Copy) -> bool:
    if copy.day is None or earlier.day is None:
        return True
    if earlier.outlet is None:
        return copy.day <= earlier.day
    if earlier.outlet == copy.outlet:
        return copy.day == earlier.day
    return copy.day - earlier.day <= _REPRINT_DAYS
