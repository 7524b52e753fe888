"""Finding the lines `n: words` in whatever a model wrote around them.

    <think>Perhaps 4: … </think>
    Here is the summary:
    ```
    ۳: نرخ دلار ۱۱ هزار تومان شد.
    ```

gives {2: "نرخ دلار ۱۱ هزار تومان شد."}, since sentences are numbered from 1 in a prompt and from 0 in a record.
"""

import re

from persum_tools.llm.prompt import NOTHING

# Where a block of reasoning ends, as models and their clients mark it.
_REASONING_END = re.compile(r"</(?:think|thinking|reasoning|thought)>|\[end thinking\]|\.\.\.done thinking\.", re.I)

# Where one starts. If it never ends, the model was cut off before its answer.
_REASONING_START = re.compile(r"<(?:think|thinking|reasoning|thought)>|\[start thinking\]", re.I)

# What a terminal client adds: colour codes, and llama.cpp's last words.
_CLIENT_MARKS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\[end of text\]")

_LINE = re.compile(
    r"""
    [^\w\#]{0,12}         # a bullet, a bracket, bold type or a direction mark; but a heading is no line
    (\d{1,7})
    [^\w:]{0,6} :
    (.*)
    """,
    re.VERBOSE,
)

_FENCE = "```"


def read_lines(reply: str) -> dict[int, str]:
    """Give a reply's words for each sentence that it uses, in the reply's order.

    A model may write a draft first. So a later line for a sentence replaces an earlier one, and the last fenced block
    that has lines is the whole answer.
    """
    answer = _answer(reply)
    fenced = answer.split(_FENCE)[1::2]
    for block in [*reversed(fenced), answer]:
        lines: dict[int, str] = {}
        for found in filter(None, map(_LINE.match, block.splitlines())):
            sentence = int(found[1]) - 1
            if any(map(str.isalnum, found[2])):
                lines.pop(sentence, None)
                lines[sentence] = found[2].strip()
        if lines:
            return lines
    return {}


def says_nothing_is_of_use(reply: str) -> bool:
    """Tell whether the reply has the agreed word for that on a line of its own."""
    return any(line.strip(" `*.\"'").upper() == NOTHING for line in _answer(reply).splitlines())


def _answer(reply: str) -> str:
    after_reasoning = _REASONING_END.split(_CLIENT_MARKS.sub("", reply))[-1]
    return _REASONING_START.split(after_reasoning)[0]
