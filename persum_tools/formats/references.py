"""References kept apart from the summaries: in a file joined by id, or in text files aligned by line."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from persum_tools.document import Document
from persum_tools.errors import OptionError, PersumError, RecordError
from persum_tools.formats.inputs import InputOptions, document_of, read_entries, record_of
from persum_tools.formats.stream import Entry
from persum_tools.options import Options, option


@dataclass(frozen=True)
class ReferenceOptions(Options):
    references: list[str] | None = option(None, "Take references from this file, joined by id; may be repeated", "FILE")


def join_references(
    entries: Iterable[Entry], paths: Sequence[str], field: str | None, options: InputOptions
) -> Iterator[Entry]:
    """The entries, each with the references that the files have for its id, in place of its own."""
    by_id = _read_by_id(paths, field)
    for entry in entries:
        try:
            document = document_of(entry, options)
        except RecordError:
            yield entry
            continue
        document.references = by_id.get(str(document.id)) or by_id.get(_file_key(document))
        missing = RecordError(f"id {document.id}: no references in {', '.join(paths)}; add that id there")
        yield entry._replace(content=document if document.references else missing)


def _file_key(document: Document) -> str:
    """A document that is a whole file, such as out/a.txt, also pairs with gold/a.txt and with the id a."""
    return Path(document.origin).stem if document.id == document.origin and Path(document.origin).is_file() else ""


def _read_by_id(paths: Sequence[str], field: str | None) -> dict[str, list[str]]:
    by_id: dict[str, list[str]] = defaultdict(list)
    options = InputOptions(reference_field=field)
    for entry in read_entries(paths, options):
        try:
            document = document_of(entry, options)
        except RecordError as error:
            raise PersumError(f"{entry.origin}: {error}") from error
        gold = document.pyramid and not field and document.pyramid.get("gold_text")
        alone = document.summary or (document.text if _file_key(document) else None)
        by_id[_file_key(document) or str(document.id)] += (
            [gold] if gold else document.references or ([alone] if alone else [])
        )
    return by_id


def pair_lines(summary_files: Sequence[str], reference_files: Sequence[str]) -> Iterator[Entry]:
    """A record per line of each summary file, which is also its system's name."""
    references = [_lines(path) for path in reference_files]
    for path in summary_files:
        name, summaries = _lines(path)
        for other, lines in references:
            if len(lines) != len(summaries):
                raise PersumError(f"{name} has {len(summaries)} lines, but {other} has {len(lines)}; make them line up")
        for number, (summary, *own) in enumerate(zip(summaries, *(lines for _, lines in references), strict=True), 1):
            yield Entry(f"{name}:{number}", {"id": number, "system": name, "summary": summary, "references": own})


def _lines(path: str) -> tuple[str, list[str]]:
    """Models write <n> between sentences, since a line break would end the summary."""
    entries = list(read_entries([path], InputOptions(input_format="lines")))
    try:
        lines = [record_of(entry)["text"].replace("<n>", "\n") for entry in entries]
    except RecordError as error:
        raise OptionError(f"{path}: {error}") from error
    return "stdin" if path == "-" else path, lines
