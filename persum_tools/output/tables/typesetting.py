"""Tables as text for the terminal, Markdown and LaTeX."""

import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from persum_tools.core.document import Record
from persum_tools.output.tables.cells import to_cells
from persum_tools.output.tables.escaping import escape_latex, escape_markdown, plain
from persum_tools.output.tables.published import DAGGER, Cell, Table

# Captions in the terminal wrap at this many characters.
_TERMINAL_WIDTH = 100
# In LaTeX, a heading with more characters goes on two lines.
_LONGEST_HEADING = 12


class Style(NamedTuple):
    """How one format writes each kind of table."""

    published: Callable[[Table], str]
    # It writes any other rows, under their table's name.
    grid: Callable[[str, list[Record]], str]


def caption(table: Table, best: str = "The best is in bold.") -> str:
    """Join a table's notes. If any cell is the best, the sentence `best` follows the first to say how that shows."""
    notes = list(table.notes)
    if any(cell.is_best for line in table.lines for cell in line):
        notes.insert(1, best)
    return " ".join(notes)


def _tabulate(lines: list[list[str]], headings: list[str], style: str, sides: list[str]) -> str:
    from tabulate import tabulate

    return tabulate(lines, headings, style, disable_numparse=True, colalign=sides, preserve_whitespace=True)


def _sides(table: Table) -> list[str]:
    return ["left" if place < table.text_columns else "right" for place in range(len(table.headings))]


def _margin(cell: Cell) -> str:
    return f" ±{cell.margin}" if cell.margin else ""


def _terminal(table: Table) -> str:
    """Write a table as plain text. What follows each number is padded, so that the digits line up."""

    def suffix(cell: Cell) -> str:
        star = "*" if cell.is_best else ""
        mark = cell.mark if cell.mark in (DAGGER, "") else f" >{cell.mark}"
        return _margin(cell) + star + mark

    widths = [max(len(suffix(cell)) for cell in column) for column in zip(*table.lines, strict=True)]
    lines = [
        [plain(cell.text) + suffix(cell).ljust(width) for cell, width in zip(line, widths, strict=True)]
        for line in table.lines
    ]
    grid = _tabulate(lines, list(map(plain, table.headings)), "simple", _sides(table))
    notes = textwrap.fill(plain(caption(table, "*: the best.")), _TERMINAL_WIDTH, break_on_hyphens=False)
    return "\n".join(filter(None, (plain(table.title), grid, notes, plain(table.signature)))) + "\n"


def _markdown(table: Table) -> str:
    def written(cell: Cell) -> str:
        text = f"**{cell.text}**" if cell.is_best else escape_markdown(cell.text)
        mark = cell.mark if cell.mark in (DAGGER, "") else f"<sup>{cell.mark}</sup>"
        return text + _margin(cell) + mark

    lines = [list(map(written, line)) for line in table.lines]
    grid = _tabulate(lines, list(map(escape_markdown, table.headings)), "pipe", _sides(table))
    title = table.title and f"### {escape_markdown(table.title)}"
    signature = table.signature and f" Signature: {escape_markdown(table.signature)}"
    notes = escape_markdown(caption(table)).replace(r"p \< ", "p < ") + signature
    return "\n\n".join(filter(None, (title, grid, notes))) + "\n"


def _latex(table: Table) -> str:
    """Write a table as a float for booktabs, with its signature in a comment."""
    columns = [_latex_column(column) for column in zip(*table.lines, strict=True)]
    lines = [list(map(_latex_heading, table.headings)), *zip(*columns, strict=True)]
    header, *body = (" & ".join(line) + r" \\" for line in lines)
    text = f"{table.title}. {caption(table)}" if table.title else caption(table)
    text = escape_latex(text).replace(r"p \textless{} ", "$p<$~")
    comments = [r"% Needs \usepackage{booktabs}. With \usepackage{graphicx}, a table that is too wide shrinks to fit."]
    if table.signature:
        comments.append(f"% {plain(table.signature)}")
    parts = [
        *comments,
        r"\begin{table}[tbp]",
        r"\centering\footnotesize\setlength{\tabcolsep}{4pt}\providecommand{\resizebox}[3]{#3}",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{''.join(side[0] for side in _sides(table))}}}",
        *(r"\toprule", header, r"\midrule", *body, r"\bottomrule"),
        r"\end{tabular}}",
        rf"\caption{{{text}}}",
        r"\end{table}",
    ]
    return "\n".join(parts) + "\n"


def _latex_heading(heading: str) -> str:
    first, _, rest = heading.partition(" ")
    if len(heading) > _LONGEST_HEADING and rest:
        return rf"\shortstack[r]{{{escape_latex(first)}\\{escape_latex(rest)}}}"
    return escape_latex(heading)


def _latex_column(cells: Sequence[Cell]) -> list[str]:
    """Write one column's cells. Margins and marks take the same room in every row, so that the digits line up."""
    widest_mark = max((cell.mark for cell in cells), key=len).strip(DAGGER)
    widest_margin = max(len(cell.margin) for cell in cells)
    written = []
    for cell in cells:
        text = rf"\textbf{{{cell.text}}}" if cell.is_best else escape_latex(cell.text)
        if cell.margin:
            padding = r"\phantom{0}" * (widest_margin - len(cell.margin))
            text += rf"{{\tiny$\pm${cell.margin}{padding}}}"
        if cell.mark:
            text += rf"\rlap{{\textsuperscript{{{escape_latex(cell.mark)}}}}}"
        if widest_mark:
            text += rf"\phantom{{\textsuperscript{{{escape_latex(widest_mark)}}}}}"
        written.append(text)
    return written


def _grid(style: str, heading: str, escape: Callable[[str], str], name: str, rows: list[Record]) -> str:
    """Write rows in one of tabulate's styles, under a `heading` that has {} for their table's name."""
    columns, cells = to_cells(rows)
    sides = ["right" if any(isinstance(row.get(column), int | float) for row in rows) else "left" for column in columns]
    headings, *lines = [list(map(escape, line)) for line in (columns, *cells)]
    return heading.format(escape(name)) + _tabulate(lines, headings, style, sides) + "\n"


TERMINAL = Style(_terminal, partial(_grid, "simple", "{}\n", str))
MARKDOWN = Style(_markdown, partial(_grid, "pipe", "### {}\n\n", escape_markdown))
LATEX = Style(_latex, partial(_grid, "latex_booktabs", "% {}\n", str))
