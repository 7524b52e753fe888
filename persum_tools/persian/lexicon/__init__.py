"""Word lists, and regular expressions that use them.

Each list is a text file in this folder, in ordinary spelling, with one word or phrase on a line. A line that opens
with # is a comment. Lists and patterns are respelled as they load, so match them against `respell(text)`:

    >>> minister = pattern(r"{roles} _ نیرو")
    >>> minister.search(respell("به گفتهٔ وزير نيرو"))[0]
    'وزیر نیرو'
"""

import re
from functools import cache
from pathlib import Path

from persum_tools.core.patterns import lazy
from persum_tools.persian.characters import ZWNJ

_FOLDER = Path(__file__).parent

# Letters that are typed in several ways, and the one that stands for them all. The hamza of ezafe, as in «گفتهٔ»,
# counts as a half-space, since it is as often left out.
_LETTERS = {
    "ي": "ی",
    "ى": "ی",
    "ئ": "ی",
    "ك": "ک",
    "أ": "ا",
    "ؤ": "و",
    "ۀ": "ه",
    "ة": "ه",
    "\u0654": ZWNJ,
}

# The same for letters, punctuation, spaces and the invisible marks that are typed for a half-space.
_CHARACTERS = {
    **_LETTERS,
    ",": "،",
    ";": "؛",
    **dict.fromkeys("\n\r\t\xa0", " "),
    **dict.fromkeys("\u200b\u200d\u200e\u200f\xad", ZWNJ),
}

# What may stand between the words of a phrase: spaces, half-spaces or nothing.
_GAP = f"[ {ZWNJ}]*+"

# A list's name within a pattern, such as {roles} or {outlet-names}.
_LIST_NAME = re.compile(r"\{([a-z][a-z-]*)\}")


def respell(text: str) -> str:
    """Give the text in the spelling that lists and patterns match. Its length stays, so offsets hold for both."""
    return _replace(text, _CHARACTERS)


@cache
def entries(name: str) -> tuple[str, ...]:
    """Give the entries of the list in `name`.txt as they are written, in the file's order."""
    lines = map(str.strip, (_FOLDER / f"{name}.txt").read_text("utf-8").splitlines())
    return tuple(line for line in lines if line and not line.startswith("#"))


@cache
def word_set(name: str) -> frozenset[str]:
    """Give a list's respelled entries, for looking words up.

    An entry with a half-space is also there with a space in its place, and with nothing.
    """
    respelled = [respell(entry).strip(ZWNJ) for entry in entries(name)]
    return frozenset(entry.replace(ZWNJ, gap) for entry in respelled for gap in (ZWNJ, " ", ""))


def pattern(verbose: str) -> re.Pattern[str]:
    """Make a regular expression, which is compiled on first use, from a verbose one in ordinary spelling.

    Spaces, line breaks and comments that open with " # " are ignored; write `\\s` for a space that must be there.
    `_` matches what may stand between two words: spaces, half-spaces or nothing. (So a group's name cannot hold an
    underscore.) `{name}` matches any entry of that list, the longest first; put `\\b` after it to end the word there.
    """
    without_comments = "".join(line.partition(" # ")[0] for line in verbose.splitlines())
    compact = _replace(without_comments, _LETTERS).replace(" ", "").replace(ZWNJ, "_")
    expanded = _LIST_NAME.sub(lambda found: _any_entry(found[1]), compact)
    return lazy(expanded.replace("_", _GAP))


@cache
def _any_entry(name: str) -> str:
    phrases = {respell(entry).replace(ZWNJ, " ").strip() for entry in entries(name)}
    # Entries are grouped by their first letter, which `re` then tries once for a group and not for each entry.
    groups: dict[str, list[str]] = {}
    for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase)):
        groups.setdefault(phrase[0], []).append("_".join(map(re.escape, phrase.split())))
    return _one_of([_one_of(group) for group in groups.values()])


def _one_of(choices: list[str]) -> str:
    return "(?:" + "|".join(choices) + ")"


def _replace(text: str, replacements: dict[str, str]) -> str:
    # On Persian text, this loop is many times as fast as str.translate.
    for written in replacements:
        if written in text:
            text = text.replace(written, replacements[written])
    return text
