"""Small operations on text in any language."""

from persum_tools.core.patterns import lazy

# Control characters other than the tab and the line feed, and those that override the direction of text.
_CONTROLS = lazy("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def count_words(text: str) -> int:
    """Return a text's length as budgets count it, and as `wc -w` does: only blanks separate words."""
    return len(text.split())


def one_line(text: str) -> str:
    """Return the text with each line break, and the space around it, as one space."""
    lines = text.splitlines()
    if lines == [text]:
        return text
    return " ".join(line.strip() for line in lines if line.strip())


def printable(text: str) -> str:
    """Return the text without anything that a terminal would obey."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "", text)
