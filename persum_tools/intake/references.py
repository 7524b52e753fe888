"""References kept apart from the summaries: in a file joined by id, or in text files aligned by line."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from persum_tools.core.document import Document, Identifier
from persum_tools.core.errors import OptionError, PersumError, RecordError
from persum_tools.core.options import Options, option
from persum_tools.core.origin import Origin
from persum_tools.intake.formats import format_by_name
from persum_tools.intake.inputs import InputOptions, document_of, read_entries, record_of
from persum_tools.intake.stream import Entry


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
        yield entry._replace(content=document if document.references else _missing(document, paths))


def _missing(document: Document, paths: Sequence[str]) -> RecordError:
    remedy = "add --lines if it has a summary a line" if _file_key(document) else "add that id there"
    return RecordError(f"id {document.id}: no references in {', '.join(paths)}; {remedy}")


def _file_key(document: Document) -> str:
    """A document that is a whole file, such as out/a.txt, also pairs with gold/a.txt and with the id a."""
    origin = document.origin
    return Path(origin.path).stem if origin.is_whole_file and document.id == origin.path else ""


def _read_by_id(paths: Sequence[str], field: str | None) -> dict[str, list[str]]:
    by_id: dict[str, list[str]] = defaultdict(list)
    for document, references in _read(paths, field):
        by_id[_file_key(document) or str(document.id)] += references
    return by_id


def _read(paths: Sequence[str], field: str | None) -> Iterator[tuple[Document, list[str]]]:
    options = InputOptions(reference_field=field)
    for entry in read_entries(paths, options):
        try:
            document = document_of(entry, options)
        except RecordError as error:
            raise PersumError(f"{entry.origin}: {error}") from error
        gold = _gold(document) if document.pyramid and not field else None
        alone = document.summary or (document.text if _file_key(document) else None)
        yield document, [gold] if gold else document.references or ([alone] if alone else [])


def _gold(document: Document) -> str | None:
    from persum_tools.evaluation.human.pyramid import as_reference

    return as_reference(document)


def pair_lines(summary_files: Sequence[str], reference_files: Sequence[str], field: str | None) -> Iterator[Entry]:
    """A record per line of each summary file, which is also its system's name."""
    references = {path: _references_in_order(path, field) for path in reference_files}
    for path in summary_files:
        name, summaries = "stdin" if path == "-" else path, _lines(path)
        for other, rows in references.items():
            if len(rows) != len(summaries):
                raise PersumError(f"{name} has {len(summaries)} lines, but {other} has {len(rows)}; make them line up")
        for number, (summary, *own) in enumerate(zip(summaries, *references.values(), strict=True), 1):
            texts = [text for _, row in own for text in row if text.strip()]
            record = {"id": own[0][0], "system": name, "summary": summary, "references": texts}
            blank = RecordError(f"no references, as line {number} of {', '.join(references)} is blank; fill it in")
            yield Entry(Origin(name, name).at(number), record if texts else blank)


def _references_in_order(path: str, field: str | None) -> list[tuple[Identifier, list[str]]]:
    """A text file's lines by number, or the records of a corpus by id."""
    if Path(path).is_dir() or format_by_name(path) not in (None, "text"):
        return [(document.id, references) for document, references in _read([path], field)]
    return [(number, [line]) for number, line in enumerate(_lines(path), 1)]


def _lines(path: str) -> list[str]:
    """Models write <n> between sentences, since a line break would end the summary."""
    entries = list(read_entries([path], InputOptions(input_format="lines")))
    try:
        return [record_of(entry)["text"].replace("<n>", "\n") for entry in entries]
    except RecordError as error:
        raise OptionError(f"{path}: {error}") from error
