"""Result rows as JSONL, CSV, or a table per kind of row for the terminal, Markdown or LaTeX."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from persum_tools.core.document import Record
from persum_tools.core.text import one_line, printable
from persum_tools.output import jsonl

_ONLY_FOR_PROGRAMS = ("table", "signature", "p_low", "p_high", "r_low", "r_high")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~#!]|(?<![^\W_])_|_(?![^\W_])")
_MARKDOWN_BLOCK = re.compile(r"^\s*(?:[0-9]+(?=[.)](?:\s|$))|(?=[-+=](?:[-=\s]|$)))")
"""What stands before the mark of a list, a rule or an underlined heading."""


def by_table(rows: Iterable[Record]) -> dict[str, list[Record]]:
    tables = defaultdict(list)
    for row in rows:
        tables[row["table"]].append(row)
    return tables


def to_cells(rows: list[Record]) -> tuple[list[str], list[list[str]]]:
    """One table's column names and cells, for people."""
    columns = [name for name in _columns(rows) if name not in _ONLY_FOR_PROGRAMS]
    decimals = {name: _decimals([row.get(name) for row in rows]) for name in columns}
    return columns, [[_shown(row[name], decimals[name]) if name in row else "" for name in columns] for row in rows]


def signatures(rows: list[Record]) -> list[str]:
    return list(dict.fromkeys(_shown(row["signature"]) for row in rows if "signature" in row))


def escape_markdown(text: str) -> str:
    return _MARKDOWN_BLOCK.sub(r"\g<0>\\", _MARKDOWN.sub(r"\\\g<0>", printable(one_line(text))))


def _columns(rows: list[Record]) -> list[str]:
    return sorted(dict.fromkeys(name for row in rows for name in row), key=lambda name: name == "reason")


def _decimals(column: list[Any]) -> int:
    largest = max((abs(value) for value in column if isinstance(value, float)), default=0)
    return 4 if largest < 10 else 2 if largest < 100 else 1


def _shown(value: Any, decimals: int = 1) -> str:
    if isinstance(value, list):
        return " ".join(map(_shown, value))
    if isinstance(value, float):
        return f"{value:.1e}" if 0 < abs(value) < 0.00005 and decimals == 4 else f"{value:.{decimals}f}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "undefined" if value is None else printable(one_line(str(value))).replace("\t", " ")


def _write_jsonl(rows: Iterable[Record]) -> Iterator[bytes]:
    return map(jsonl.dump, rows)


def _write_csv(given: Iterable[Record]) -> Iterator[bytes]:
    def cell(value: Any) -> Any:
        text = _shown(value) if isinstance(value, str | list) else value
        return "'" + text if isinstance(text, str) and _FORMULA.match(text) else text

    if rows := list(given):
        columns, sheet = _columns(rows), io.StringIO()
        lines: list[list[Any]] = [columns, *([row.get(name) for name in columns] for row in rows)]
        csv.writer(sheet, lineterminator="\n").writerows(map(cell, line) for line in lines)
        yield sheet.getvalue().encode()


def _write_tables(style: str, heading: str, escape: Callable[[str], str], rows: Iterable[Record]) -> Iterator[bytes]:
    from tabulate import tabulate

    for number, (name, own) in enumerate(by_table(rows).items()):
        columns, cells = to_cells(own)
        sides = [
            "right" if any(isinstance(row.get(column), int | float) for row in own) else "left" for column in columns
        ]
        escaped = [list(map(escape, line)) for line in (columns, *cells)]
        table = tabulate(escaped[1:], escaped[0], style, disable_numparse=True, colalign=sides)
        title = escape(" ".join([name, *(f"({signature})" for signature in signatures(own))]))
        yield ("\n" * bool(number) + heading.format(title) + table + "\n").encode()


WRITERS: dict[str, Callable[[Iterable[Record]], Iterator[bytes]]] = {
    "jsonl": _write_jsonl,
    "table": partial(_write_tables, "simple", "{}\n", str),
    "csv": _write_csv,
    "md": partial(_write_tables, "pipe", "### {}\n\n", escape_markdown),
    "latex": partial(_write_tables, "latex_booktabs", "% {}\n", str),
}
WRITERS["markdown"] = WRITERS["md"]
