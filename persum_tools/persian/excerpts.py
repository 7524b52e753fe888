"""Excerpts as text. Whatever shows or scores a summary gets its words here.

An excerpt is pieces of sentences. From «وزیر نیرو گفت: سد پر شد.» and «وی افزود: آب هست.», the pieces «وزیر نیرو» and
«: آب هست.» make «وزیر نیرو گفت: آب هست.». Records store only the pieces, so this rendering must never change.
"""

from collections.abc import Mapping, Sequence

from persum_tools.core.document import Excerpt, Selection
from persum_tools.core.text import one_line
from persum_tools.persian.characters import CLOSERS, FINAL_MARKS
from persum_tools.persian.lexicon import pattern, respell

# «افزود» or its like, at the end of the text before a piece.
_CONTINUING_VERB = pattern("{continuing-verbs} _ $")

# In characters: how far before a piece that verb may start.
_LONGEST_VERB = 25

# What comes between a verb of speech and the words that it reports.
_AFTER_A_VERB = (":", "،", ",", "که", "كه")

# A piece that opens with one of these marks needs no space before it.
_JOINS_CLOSE = f"،,؛:{FINAL_MARKS}"


def excerpt_text(sentences: Sequence[str] | Mapping[int, str], excerpt: Excerpt) -> str:
    """Give an excerpt's pieces as one line, given the texts of its document's sentences by number.

    Only two things are added: «گفت» where «افزود» or its like was cut out, and a full stop after a cut ending.
    """
    number, start, end = excerpt[0]
    line = sentences[number][start:end]
    for number, start, end in excerpt[1:]:
        sentence = sentences[number]
        if sentence.startswith(_AFTER_A_VERB, start) and _follows_continuing_verb(sentence, start):
            line = line.rstrip("،, ") + " گفت"
        line += sentence[start:end] if sentence[start : start + 1] in _JOINS_CLOSE else " " + sentence[start:end]
    if end < len(sentences[number]) and line.rstrip(CLOSERS)[-1:] not in FINAL_MARKS:
        line += "."
    return one_line(line)


def summary_text(sentences: Sequence[str], selection: Selection) -> str:
    """Give a selection's excerpts, one on a line."""
    return "\n".join([excerpt_text(sentences, excerpt) for excerpt in selection])


def _follows_continuing_verb(sentence: str, place: int) -> bool:
    return bool(_CONTINUING_VERB.search(respell(sentence[max(0, place - _LONGEST_VERB) : place])))
