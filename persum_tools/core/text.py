"""Small operations on text in any language."""

import re

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def count_words(text: str) -> int:
    """A text's length as budgets count it, and as `wc -w` does."""
    return len(text.split())


def one_line(text: str) -> str:
    """The text with each line break, and the space around it, as one space."""
    lines = text.splitlines()
    return " ".join(filter(None, map(str.strip, lines))) if lines != [text] else text


def printable(text: str) -> str:
    """The text without anything that a terminal would obey."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "", text)
