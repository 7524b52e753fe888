"""Systems' summaries as people save them, to documents that are ready to score."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from persum_tools.core.document import Document
from persum_tools.core.errors import OptionError, RecordError
from persum_tools.core.origin import Origin
from persum_tools.intake.formats import format_by_name
from persum_tools.intake.generated import without_special_tokens
from persum_tools.intake.gold import (
    Gold,
    References,
    Wanted,
    by_input,
    give_facts,
    lacks_id,
    read_rows,
    table_of,
)
from persum_tools.intake.inputs import STDIN, InputOptions, read_entries, record_of
from persum_tools.intake.pairing import Table, pair_by_key
from persum_tools.intake.peeking import look_ahead
from persum_tools.intake.prediction_field import with_plain_summary, with_predictions
from persum_tools.intake.stream import Entry
from persum_tools.intake.systems import read_systems, system_names
from persum_tools.intake.values import plain_text


def read_predictions(
    inputs: Sequence[str], options: InputOptions, references: References | None, note: Callable[[str], None]
) -> Iterator[Entry]:
    """Yield the documents of these files, each with its summary, references, id and system."""
    names = system_names(inputs)
    entries = read_systems(inputs, options, is_expected=references is not None and STDIN not in inputs)
    numbering = RowNumbering() if len(inputs) > 1 else None
    for entry in to_predictions(entries, options, references, note, numbering):
        if isinstance(entry.content, Document) and not entry.content.system and _is_a_system(entry.origin, len(inputs)):
            entry.content.system = names.get(entry.origin.input)
        yield entry


def to_predictions(
    entries: Iterable[Entry],
    options: InputOptions,
    references: References | None,
    note: Callable[[str], None],
    numbering: "RowNumbering | None" = None,
) -> Iterator[Entry]:
    """Yield the entries as documents with their summaries and references. Several inputs need a `numbering`."""
    for name, own in by_input(entries, options, with_plain_summary):
        if references:
            paired = _joined(name, own, references, options.id_field, note)
        elif numbering:
            paired = numbering.number(name, own)
        else:
            paired = _numbered(own)
        yield from paired if options.summary_field else with_predictions(name, paired)


def read_summaries(inputs: Sequence[str], options: InputOptions) -> Iterator[Entry]:
    """Yield the documents of these files for a study, each with the summary that scoring would take."""
    for name, own in by_input(read_systems(inputs, options), options, with_plain_summary):
        yield from own if options.summary_field else with_predictions(name, own)


class RowNumbering:
    """Gives ids to the rows of several inputs that have none, so that each document has the same number in all."""

    def __init__(self) -> None:
        self._first: Table | None = None
        self._highest = 0

    def number(self, name: str, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Number the first input's rows in order, and each later input's as their partners in the first."""
        head, entries = look_ahead(entries, lambda entry: isinstance(entry.content, Document))
        if not (head and isinstance(head[-1].content, Document) and lacks_id(head[-1].content)):
            return _numbered(entries)
        entries = list(entries)
        table = table_of(name, entries)
        pairing = pair_by_key(table, self._first) if self._first else None
        if self._first is None:
            self._first, self._highest = table, len(entries)
        if pairing is None:
            return _numbered(entries)
        return _numbered(entries, [self._unused() if place is None else place + 1 for place in pairing.places])

    def _unused(self) -> int:
        self._highest += 1
        return self._highest


def _numbered(entries: Iterable[Entry], numbers: Sequence[int] = ()) -> Iterator[Entry]:
    """Give each row without an id its place in the input, from 1, or else its entry in `numbers`."""
    for place, entry in enumerate(entries):
        if isinstance(entry.content, Document) and lacks_id(entry.content):
            entry.content.id = numbers[place] if numbers else place + 1
        yield entry


def _is_a_system(origin: Origin, inputs: int) -> bool:
    """Tell whether an input's name is a system's. A lone pipe, such as /dev/fd/63, names nothing."""
    return not _is_one_summary(origin) and (inputs > 1 or origin.file_time is not None)


def _is_one_summary(origin: Origin) -> bool:
    """Tell whether the whole input is one summary, so that its name is its document's."""
    return not origin.position and origin.path == origin.input


def _joined(
    name: str, entries: Iterable[Entry], references: References, id_field: str | None, note: Callable[[str], None]
) -> Iterator[Entry]:
    """Yield one input's entries with what the references have for them, and note how many went unanswered."""
    answered, is_one_summary = set(), False
    for entry, gold in references.join(name, entries, id_field):
        if gold and isinstance(document := entry.content, Document):
            answered.add(str(gold.id))
            is_one_summary = _is_one_summary(entry.origin)
            if gold.has_id and str(document.id) != str(gold.id):
                document.id = gold.id
            if gold.source and (not document.text or document.text == document.summary):
                document.text = gold.source
            give_facts(document, gold)
        yield entry
    if 0 < len(answered) < references.count and not is_one_summary:
        note(f"{name} answers only {len(answered)} of the {references.count} documents in {references.names}")


def read_line_references(paths: Sequence[str], wanted: Wanted) -> References:
    """Read the references for --lines: a text file's lines by number, or the records of a corpus."""

    def rows(path: str) -> list[Gold]:
        if Path(path).is_dir() or format_by_name(path) not in (None, "text"):
            return read_rows(path, wanted)
        return [Gold(number, [line]) for number, line in enumerate(_lines(path), 1)]

    return References([(path, rows(path)) for path in paths])


def read_lines(inputs: Sequence[str], references: References) -> Iterator[Entry]:
    """Yield a document for each line of each input, with the references of the row of that number."""
    names = system_names(inputs)
    for path in inputs:
        name, summaries = "stdin" if path == STDIN else path, _lines(path)
        rows = references.for_lines(name, len(summaries))
        for number, (summary, gold) in enumerate(zip(summaries, rows, strict=True), 1):
            origin, texts = Origin(name, name).at(number), [text for text in gold.references if text.strip()]
            document = Document(gold.id, None, gold.source, texts or None, summary=summary, origin=origin)
            document.system = names.get(name, name)
            give_facts(document, gold)
            blank = RecordError(f"no references, as line {number} of {references.names} is blank; fill it in")
            yield Entry(origin, document if texts or gold.source else blank)


def _lines(path: str) -> list[str]:
    entries = list(read_entries([path], InputOptions(input_format="lines")))
    try:
        return [plain_text(without_special_tokens(record_of(entry)["text"]))["text"] for entry in entries]
    except RecordError as error:
        raise OptionError(f"{path}: {error}") from error
