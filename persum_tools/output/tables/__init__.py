"""Result rows as JSONL, CSV, or tables for the terminal, Markdown or LaTeX."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from persum_tools.core.document import Record
from persum_tools.output import jsonl
from persum_tools.output.tables import cells, typesetting
from persum_tools.output.tables.escaping import escape_markdown as escape_markdown
from persum_tools.output.tables.paths import without_folders
from persum_tools.output.tables.published import correlation_tables, score_table
from persum_tools.output.tables.standings import TABLES, grouped, standings


def _write_jsonl(rows: Iterable[Record]) -> Iterator[bytes]:
    return map(jsonl.dump, rows)


def _write_tables(style: typesetting.Style, rows: Iterable[Record]) -> Iterator[bytes]:
    """Write the tables of scores and correlations as a paper has them, and then any other rows as plain grids."""
    tables = grouped(without_folders(list(rows)), "table")
    published = [*map(score_table, standings(tables)), *correlation_tables(tables.get("correlations", []))]
    texts = list(map(style.published, published))
    texts += [style.grid(name, own) for name, own in tables.items() if name not in (*TABLES, "correlations")]
    yield "\n".join(texts).encode()


# Each format of persum-stats, with the function from rows to its bytes.
WRITERS: dict[str, Callable[[Iterable[Record]], Iterator[bytes]]] = {
    "jsonl": _write_jsonl,
    "table": partial(_write_tables, typesetting.TERMINAL),
    "csv": cells.write_csv,
    "md": partial(_write_tables, typesetting.MARKDOWN),
    "latex": partial(_write_tables, typesetting.LATEX),
}
WRITERS["markdown"] = WRITERS["md"]
