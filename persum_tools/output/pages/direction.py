"""Which way text runs, and the little help that a browser needs with it.

A browser orders Persian and Latin words rightly by itself: «تلویزیون 4K HDR» needs nothing from us. It goes wrong in
two ways only. It takes a line's direction from the first letter, which in Persian news is often a Latin name, so
`direction` goes by most of the words. And it gives a sign at the edge of a Latin word or a number to the Persian around
it, which shows C++ as ++C and a telephone number's groups in reverse. `with_marks` puts an invisible left-to-right mark
beside such a sign:

    نسخهٔ C++ آمد   becomes   نسخهٔ C++<LRM> آمد

A mark acts as one more letter, so unlike an element around the word it cannot cut a Latin phrase in two. It also works
in Markdown, in mail and in copied text.
"""

import re

from persum_tools.persian.characters import LETTERS

LEFT_TO_RIGHT_MARK = "\N{LEFT-TO-RIGHT MARK}"
RIGHT_TO_LEFT_MARK = "\N{RIGHT-TO-LEFT MARK}"

# Latin letters, as the inside of a regular expression's class.
_LATIN = "A-Za-zÀ-ÖØ-öø-ɏ"

_LATIN_WORD = re.compile(f"[{_LATIN}]+")
_PERSIAN_WORD = re.compile(f"[{LETTERS}]+")
_ADDRESS = re.compile(r"https?://\S+")

# A line runs left to right only if it has more than this many Latin words for each Persian one.
_LATIN_WORDS_PER_PERSIAN = 3

# The place before the sign that opens .NET, #tag or @name.
_BEFORE_OPENING_SIGN = re.compile(rf"(?<![^\s(«])(?=[.#@][{_LATIN}])")

# A name that ends in a sign, as C++, C# and Disney+ do, or an address that ends in a slash.
_WITH_CLOSING_SIGN = re.compile(rf"[{_LATIN}]\d*+(?:\+\+?|#)(?![\w+#])|https?://[!-~]*/(?![!-~])")

# A Persian or Latin word, which tells what a number follows, or a number that must be read from the left.
# A range or a score, such as 1390-1395, is not among them: Persian reads it from the right.
_WORD_OR_NUMBER = re.compile(
    rf"""(?P<latin>[{_LATIN}]+) | [{LETTERS}]+
    | (?<![\w-]) (?P<number>
        (?:\+\d{{1,3}} | [0۰]\d{{2,3}}) (?:[- ]\d{{2,8}})++   # a telephone number
        | \d++ (?:-\d++){{2,}}                                # a date or a code
        | (?<![\d.][ ]) [-+−] \d++ (?:[.,٫]\d+)* %?           # a signed number
    ) (?![{_LATIN}])""",
    re.VERBOSE,
)

# Every such number has one of these, and most texts have none.
_SIGN_BEFORE_DIGIT = re.compile(r"[-+−]\d|[0۰]\d{2,3} \d")


def direction(text: str) -> str:
    """Give "rtl" or "ltr", for the `dir` of the element that holds a text. Web addresses do not count."""
    words = _ADDRESS.sub("", text)
    latin = len(_LATIN_WORD.findall(words))
    if latin and latin > _LATIN_WORDS_PER_PERSIAN * len(_PERSIAN_WORD.findall(words)):
        return "ltr"
    return "rtl"


def with_marks(text: str) -> str:
    """Add the invisible marks that keep signs and numbers in order when the text is set right to left."""
    if _SIGN_BEFORE_DIGIT.search(text):
        text = _with_marked_numbers(text)
    text = _BEFORE_OPENING_SIGN.sub(LEFT_TO_RIGHT_MARK, text)
    return _WITH_CLOSING_SIGN.sub(rf"\g<0>{LEFT_TO_RIGHT_MARK}", text)


def as_plain_line(line: str) -> str:
    """Make a line of plain text keep its direction in a program that has no `dir` to go by.

    The opening mark is for programs that go by the first letter, and the embedding for those that set every line left
    to right. `plainLine` in page.js does the same for copied text.
    """
    if not _PERSIAN_WORD.search(line) or direction(line) == "ltr":
        return line
    return f"{RIGHT_TO_LEFT_MARK}\N{RIGHT-TO-LEFT EMBEDDING}{with_marks(line)}\N{POP DIRECTIONAL FORMATTING}"


def _with_marked_numbers(text: str) -> str:
    """Mark the numbers that follow a Persian word. After a Latin word, a browser reads them from the left anyway."""
    follows_latin = False

    def marked(found: re.Match[str]) -> str:
        nonlocal follows_latin
        if found["number"] is None:
            follows_latin = found["latin"] is not None
        elif not follows_latin:
            return f"{LEFT_TO_RIGHT_MARK}{found[0]}{RIGHT_TO_LEFT_MARK}"
        return found[0]

    return _WORD_OR_NUMBER.sub(marked, text)
