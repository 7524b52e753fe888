"""Excerpts as text. Whatever shows or scores a summary gets its words here."""

from collections.abc import Sequence

from persum_tools.core.document import Excerpt, Selection
from persum_tools.core.text import one_line


def excerpt_text(sentences: Sequence[str], excerpt: Excerpt) -> str:
    return one_line(" ".join([sentences[number][start:end] for number, start, end in excerpt]))


def summary_text(sentences: Sequence[str], selection: Selection) -> str:
    return "\n".join([excerpt_text(sentences, excerpt) for excerpt in selection])
