"""Tables as text for the terminal, Markdown and LaTeX."""

import textwrap
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from persum_tools.core.document import Record
from persum_tools.output.tables.cells import to_cells
from persum_tools.output.tables.escaping import escape_latex, escape_markdown, plain
from persum_tools.output.tables.published import DAGGER, Cell, Table

_TERMINAL_WIDTH = 100
_LONGEST_HEADING = 12


class Style(NamedTuple):
    published: Callable[[Table], str]
    grid: Callable[[str, list[Record]], str]
    """Any other rows, under their table's name."""


def caption(table: Table, best: str = "The best is in bold.") -> str:
    has_best = any(cell.is_best for line in table.lines for cell in line)
    first, *others = table.notes
    return " ".join([first, *[best] * has_best, *others])


def _tabulate(lines: list[list[str]], headings: list[str], style: str, sides: list[str]) -> str:
    from tabulate import tabulate

    return tabulate(lines, headings, style, disable_numparse=True, colalign=sides, preserve_whitespace=True)


def _sides(table: Table) -> list[str]:
    return ["left" if place < table.text_columns else "right" for place in range(len(table.headings))]


def _terminal(table: Table) -> str:
    def suffix(cell: Cell) -> str:
        mark = cell.mark if cell.mark in (DAGGER, "") else f" >{cell.mark}"
        return f" ±{cell.margin}" * bool(cell.margin) + "*" * cell.is_best + mark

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
        return text + f" ±{cell.margin}" * bool(cell.margin) + mark

    lines = [list(map(written, line)) for line in table.lines]
    grid = _tabulate(lines, list(map(escape_markdown, table.headings)), "pipe", _sides(table))
    title = table.title and f"### {escape_markdown(table.title)}"
    signature = table.signature and f" Signature: {escape_markdown(table.signature)}"
    notes = escape_markdown(caption(table)).replace(r"p \< ", "p < ") + signature
    return "\n\n".join(filter(None, (title, grid, notes))) + "\n"


def _latex(table: Table) -> str:
    """Marks take the same room in every row, so that the digits line up."""

    def written(cell: Cell, widest: str, digits: int) -> str:
        text = rf"\textbf{{{cell.text}}}" if cell.is_best else escape_latex(cell.text)
        padding = r"\phantom{0}" * (digits - len(cell.margin))
        margin = rf"{{\tiny$\pm${cell.margin}{padding}}}" * bool(cell.margin)
        mark = rf"\rlap{{\textsuperscript{{{escape_latex(cell.mark)}}}}}" * bool(cell.mark)
        return text + margin + mark + rf"\phantom{{\textsuperscript{{{escape_latex(widest)}}}}}" * bool(widest)

    def stacked(heading: str) -> str:
        first, _, rest = map(escape_latex, heading.partition(" "))
        return (
            rf"\shortstack[r]{{{first}\\{rest}}}" if len(heading) > _LONGEST_HEADING and rest else escape_latex(heading)
        )

    columns = list(zip(*table.lines, strict=True))
    widest = [max((cell.mark for cell in column), key=len).strip(DAGGER) for column in columns]
    digits = [max(len(cell.margin) for cell in column) for column in columns]
    lines = [list(map(stacked, table.headings)), *(list(map(written, line, widest, digits)) for line in table.lines)]
    header, *body = (" & ".join(line) + r" \\" for line in lines)
    text = escape_latex(f"{table.title}. " * bool(table.title) + caption(table)).replace(r"p \textless{} ", "$p<$~")
    parts = [
        r"% Needs \usepackage{booktabs}. With \usepackage{graphicx}, a table that is too wide shrinks to fit.",
        *[f"% {plain(table.signature)}"] * bool(table.signature),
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


def _grid(style: str, heading: str, escape: Callable[[str], str], name: str, rows: list[Record]) -> str:
    columns, cells = to_cells(rows)
    sides = ["right" if any(isinstance(row.get(column), int | float) for row in rows) else "left" for column in columns]
    headings, *lines = [list(map(escape, line)) for line in (columns, *cells)]
    return heading.format(escape(name)) + _tabulate(lines, headings, style, sides) + "\n"


TERMINAL = Style(_terminal, partial(_grid, "simple", "{}\n", str))
MARKDOWN = Style(_markdown, partial(_grid, "pipe", "### {}\n\n", escape_markdown))
LATEX = Style(_latex, partial(_grid, "latex_booktabs", "% {}\n", str))
