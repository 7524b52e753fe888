"""Users' text, made to stay text in Markdown and LaTeX."""

import re

from persum_tools.core.text import one_line, printable

# The signs that Markdown acts on within a line. An underscore inside a word is not one.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~#!]|(?<![^\W_])_|_(?![^\W_])")
# What stands before the mark of a list, a rule or an underlined heading.
_MARKDOWN_BLOCK = re.compile(r"^\s*(?:[0-9]+(?=[.)](?:\s|$))|(?=[-+=](?:[-=\s]|$)))")
# How each sign that LaTeX acts on, or lacks, is written.
_LATEX = str.maketrans(
    {
        **{sign: "\\" + sign for sign in "&%$#_{}"},
        **{sign: "{" + sign + "}" for sign in "[]*"},  # at the start of a row, they would be options of the last \\
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
        "×": r"$\times$",
        "†": r"$\dagger$",
        "↓": r"$\downarrow$",
        "–": "--",
    }
)


def plain(text: str) -> str:
    """Give a text on one line, without tabs or control characters."""
    return printable(one_line(text)).replace("\t", " ")


def escape_markdown(text: str) -> str:
    return _MARKDOWN_BLOCK.sub(r"\g<0>\\", _MARKDOWN.sub(r"\\\g<0>", printable(one_line(text))))


def escape_latex(text: str) -> str:
    return plain(text).translate(_LATEX)
