"""Excerpts as text. Whatever shows or scores a summary gets its words here."""

from collections.abc import Mapping, Sequence

from persum_tools.core.document import Excerpt, Selection
from persum_tools.core.text import one_line
from persum_tools.persian.characters import CLOSERS, FINAL_MARKS
from persum_tools.persian.lexicon import pattern, respell

_AFTER_CONTINUING_VERB = pattern("{continuing-verbs} _ $")
_JOINS_CLOSE = f"،,؛:{FINAL_MARKS}"


def excerpt_text(sentences: Sequence[str] | Mapping[int, str], excerpt: Excerpt) -> str:
    """The pieces in order, with «گفت» where «افزود» or its like was cut out, and a full stop after a cut ending."""
    number, start, end = excerpt[0]
    line = sentences[number][start:end]
    for number, start, end in excerpt[1:]:
        sentence = sentences[number]
        if sentence.startswith((":", "،", ",", "که", "كه"), start) and _follows_continuing_verb(sentence, start):
            line = line.rstrip("،, ") + " گفت"
        line += sentence[start:end] if sentence[start : start + 1] in _JOINS_CLOSE else " " + sentence[start:end]
    if end < len(sentences[number]) and line.rstrip(CLOSERS)[-1:] not in FINAL_MARKS:
        line += "."
    return one_line(line)


def _follows_continuing_verb(sentence: str, place: int) -> bool:
    return bool(_AFTER_CONTINUING_VERB.search(respell(sentence[max(0, place - 25) : place])))


def summary_text(sentences: Sequence[str], selection: Selection) -> str:
    return "\n".join([excerpt_text(sentences, excerpt) for excerpt in selection])
