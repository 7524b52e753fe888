"""Systems' summaries as people save them for scoring: which field holds them, whose they are, and which documents'."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from persum_tools.core.document import Document
from persum_tools.core.errors import OptionError, PersumError, RecordError
from persum_tools.core.files import COMPRESSIONS
from persum_tools.core.origin import Origin
from persum_tools.intake.fields import find
from persum_tools.intake.formats import format_by_name
from persum_tools.intake.inputs import STDIN, InputOptions, read_entries, record_of
from persum_tools.intake.references import Gold, References, by_input, lacks_id, look_ahead, read_rows
from persum_tools.intake.stream import Entry
from persum_tools.intake.values import listed, plain_text

_PREDICTION_NAMES = (
    *("prediction", "predictions", "pred", "preds", "predicted", "predicted_summary", "pred_summary"),
    *("generated_summary", "generated_text", "generated", "generation", "system_summary", "model_summary"),
    *("hypothesis", "candidate", "model_output", "system_output", "output", "خلاصه_تولیدی", "خلاصه_مدل"),
)
_COMPRESSION = re.compile(rf"\.({'|'.join(COMPRESSIONS)})$", re.IGNORECASE)
_FEWEST_WORDS_OF_A_SUMMARY = 3


def system_names(inputs: Sequence[str]) -> dict[str, str]:
    """Each input's name without its extension, and with only as many folders as tell it from the others."""
    paths = {name: Path(name).absolute() for name in inputs if name != STDIN}
    choices = {name: _possible_names(path) for name, path in paths.items()}
    names = {"stdin": "stdin"} if STDIN in inputs and paths else {}
    for name, own in choices.items():
        taken = {choice for other in choices if paths[other] != paths[name] for choice in choices[other]}
        names[name] = next((choice for choice in own if choice not in taken), own[-1])
    return names


def _possible_names(path: Path) -> list[str]:
    path = path.resolve() if path.name == ".." else path
    stem = path.name if path.is_dir() else Path(_COMPRESSION.sub("", path.name)).stem
    folders = path.parts[1:-1]
    return ["/".join((*folders[start:], name)) for start in range(len(folders), -1, -1) for name in (stem, path.name)]


def adopt_prediction(document: Document) -> str | None:
    """Make a field such as `prediction` the summary, and give its name. A `summary` beside it is the gold one."""
    if not document.extra or "select" in document.settings:
        return None
    if (name := find(document.extra, _PREDICTION_NAMES)) is None:
        return None
    if (prediction := _as_text(document.extra[name])) is None:
        return None
    if (gold := document.summary) and gold != prediction:
        document.references = document.references or [gold]
        if gold not in document.references:
            if "rouge" in document.settings:  # an earlier run settled it
                return None
            raise RecordError(f"both summary and {name} could be the system's; name one with --summary-field")
    document.summary = prediction
    return name


def _as_text(prediction: object) -> str | None:
    """A system that gave nothing gave an empty summary. A number under such a name is something else."""
    prediction = listed(prediction)
    lines: list[Any] = prediction if isinstance(prediction, list) else ["" if prediction is None else prediction]
    return _unmarked("\n".join(lines)) if all(isinstance(line, str) for line in lines) else None


def _unmarked(summary: str) -> str:
    """Models write <n> between sentences, since a line break would end the summary."""
    return str(plain_text(summary.replace("<n>", "\n"))["text"])


def read_predictions(
    inputs: Sequence[str], options: InputOptions, references: References | None, note: Callable[[str], None]
) -> Iterator[Entry]:
    """Documents that are ready to score, each with its summary, references, id and system."""
    names = system_names(inputs)
    for entry in to_predictions(read_entries(inputs, options), options, references, note):
        if isinstance(entry.content, Document) and not entry.content.system and _is_a_system(entry.origin, len(inputs)):
            entry.content.system = names.get(entry.origin.input)
        yield entry


def to_predictions(
    entries: Iterable[Entry], options: InputOptions, references: References | None, note: Callable[[str], None]
) -> Iterator[Entry]:
    for name, own in by_input(entries, options):
        paired = _numbered(own) if references is None else _joined(name, own, references, note)
        may_be_gold = bool(references or options.reference_field)
        yield from paired if options.summary_field else _with_predictions(name, paired, may_be_gold=may_be_gold)


def _is_a_system(origin: Origin, inputs: int) -> bool:
    """A lone pipe, such as /dev/fd/63, names nothing."""
    return not _is_one_summary(origin) and (inputs > 1 or origin.file_time is not None)


def _is_one_summary(origin: Origin) -> bool:
    """The name of such an input is its document's."""
    return not origin.position and origin.path == origin.input


def _numbered(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Rows without ids go by their numbers, so that they pair with another file's."""
    for number, entry in enumerate(entries, 1):
        if isinstance(entry.content, Document) and lacks_id(entry.content):
            entry.content.id = number
        yield entry


def _joined(
    name: str, entries: Iterable[Entry], references: References, note: Callable[[str], None]
) -> Iterator[Entry]:
    answered, is_one_summary = set(), False
    for entry, gold in references.join(name, entries):
        if gold and isinstance(document := entry.content, Document):
            answered.add(str(gold.id))
            is_one_summary = _is_one_summary(entry.origin)
            document.id = document.id if str(document.id) == str(gold.id) else gold.id
            if gold.source and (not document.text or document.text == document.summary):
                document.text = gold.source
        yield entry
    if 0 < len(answered) < references.count and not is_one_summary:
        note(f"{name} answers only {len(answered)} of the {references.count} documents in {references.names}")


def _with_predictions(name: str, entries: Iterable[Entry], *, may_be_gold: bool) -> Iterator[Entry]:
    """Once an input has shown a prediction field, none of its gold summaries is scored in place of one."""
    field = None
    if may_be_gold:
        head, entries = look_ahead(entries, lambda entry: not _is_gold_alone(entry))
        field = _prediction_field(name, head)
    for entry in entries:
        if isinstance(document := entry.content, Document):
            try:
                found = adopt_prediction(document)
                if field and not found and _is_gold_alone(entry):
                    raise RecordError(f"no {field}, which the other records have; add it, or leave the record out")
                field = found or field
            except RecordError as error:
                entry = entry._replace(content=RecordError(f"id {document.id}: {error}"))
        yield entry


def _is_gold_alone(entry: Entry) -> bool:
    """Whether scoring it as it stands would compare a reference with itself."""
    document = entry.content
    return (
        isinstance(document, Document)
        and document.summary in (document.references or ())
        and "select" not in document.settings
        and find(document.extra, _PREDICTION_NAMES) is None
    )


def _prediction_field(name: str, head: list[Entry]) -> str | None:
    """`head` is an input's gold summaries, up to its first that is not one."""
    documents = [entry.content for entry in head if isinstance(entry.content, Document)]
    if documents and _is_gold_alone(head[-1]):
        for field, value in documents[0].extra.items():
            if isinstance(value, str) and len(value.split()) >= _FEWEST_WORDS_OF_A_SUMMARY:
                raise PersumError(
                    f"every summary in {name} is its own reference, and {field} is unused; "
                    f"name the field to score, as with --summary-field {field}"
                )
    return find(documents[-1].extra, _PREDICTION_NAMES) if documents else None


def read_line_references(paths: Sequence[str], field: str | None, *, with_sources: bool) -> References:
    """For --lines: a text file's lines by number, or the records of a corpus."""

    def rows(path: str) -> list[Gold]:
        if Path(path).is_dir() or format_by_name(path) not in (None, "text"):
            return read_rows(path, field, with_sources=with_sources)
        return [Gold(number, [line]) for number, line in enumerate(_lines(path), 1)]

    return References([(path, rows(path)) for path in paths])


def read_lines(inputs: Sequence[str], references: References) -> Iterator[Entry]:
    """A record for each line of each input."""
    names = system_names(inputs)
    for path in inputs:
        name, summaries = "stdin" if path == STDIN else path, _lines(path)
        rows = references.in_order(name, len(summaries), "lines", "make them line up")
        for number, (summary, gold) in enumerate(zip(summaries, rows, strict=True), 1):
            origin, texts = Origin(name, name).at(number), [text for text in gold.references if text.strip()]
            document = Document(gold.id, None, gold.source, texts or None, summary=summary, origin=origin)
            document.system = names.get(name, name)
            blank = RecordError(f"no references, as line {number} of {references.names} is blank; fill it in")
            yield Entry(origin, document if texts or gold.source else blank)


def _lines(path: str) -> list[str]:
    entries = list(read_entries([path], InputOptions(input_format="lines")))
    try:
        return [_unmarked(record_of(entry)["text"]) for entry in entries]
    except RecordError as error:
        raise OptionError(f"{path}: {error}") from error
