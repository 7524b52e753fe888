"""How much an article has to say on a subject that it names.

Each mention is a point, and one in the title or in the first sentence adds more. The points count for less in a long
article. So a report of 900 words that names «بانک مرکزی» 16 times, the first time in its lead, has a focus of
(16 + 2) / 1.8, and a speech of 3,800 words that thanks the bank once has 1 / 3.2.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from persum_tools.persian.furniture import is_furniture
from persum_tools.persian.phrases import Phrase, searchable
from persum_tools.persian.sentences import split_sentences

# The points for a title that names the subject.
_TITLE_POINTS = 3
# The points for a first sentence that names it, where the title does not.
_LEAD_POINTS = 2
# A first sentence ends after this many characters, for a text that has few full stops.
_LONGEST_LEAD = 220
# The points are divided by the square root of one plus the article's length in units of this many words.
_USUAL_WORDS = 400
# Mentions in the body alone make an article about the subject if they are worth this much, which takes at least three.
_KEEPS_RETURNING = 2
# A text of fewer words, such as a video's caption, has less to say in proportion.
_CAPTION_WORDS = 25


class Focus(NamedTuple):
    # Whether its title or its first sentence names the subject, or it keeps returning to it.
    is_about: bool
    amount: float


def focus_on(names: Sequence[Phrase], title: str, text: str) -> Focus:
    """Measure an article's focus on the subject that has these names."""
    words = len(text.split())
    lead = _lead(text)
    in_title, in_lead, in_text = (_count(names, part) for part in searchable([title, lead, text]))
    prominence = _TITLE_POINTS if in_title else _LEAD_POINTS if in_lead else 0
    amount = (prominence + in_text) / math.sqrt(1 + words / _USUAL_WORDS)
    return Focus(bool(prominence) or amount >= _KEEPS_RETURNING, amount * min(words / _CAPTION_WORDS, 1))


def _lead(text: str) -> str:
    """Return the first sentence that is no furniture."""
    opening = text.strip()[:_LONGEST_LEAD]
    sentences = (opening[start:end] for start, end in split_sentences(opening))
    return next((sentence for sentence in sentences if not is_furniture(sentence)), "")


def _count(names: Sequence[Phrase], searched: str) -> int:
    """Count the mentions. Two names that end in the same place, as «همتی» and «عبدالناصر همتی» may, are one."""
    return len({found.end() for name in names for found in name.whole.finditer(searched)})
