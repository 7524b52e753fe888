"""Which field of a record holds the system's summary.

Files of predictions often carry the gold summary too, under the name `summary`. Scoring that would give a perfect
score. So a field with a name such as `prediction` is preferred, and an input whose summaries are mostly its references
is refused while it has any other text that could be the system's.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from persum_tools.core.document import Document, Record
from persum_tools.core.errors import PersumError, RecordError
from persum_tools.core.ownership import could_be_persums
from persum_tools.intake.fields import USUAL_NAMES, FieldOptions, find
from persum_tools.intake.generated import generated_text, is_clean, without_special_tokens
from persum_tools.intake.stream import Entry
from persum_tools.intake.values import listed, plain_text

# Names that only a system's summary goes by.
_SURE_NAMES = (
    *("prediction", "predictions", "pred", "preds", "predicted", "predicted_summary", "pred_summary"),
    *("generated_summary", "generated_text", "generated", "generation", "system_summary", "model_summary"),
    *("hypothesis", "candidate", "model_output", "system_output", "خلاصه_تولیدی", "خلاصه_مدل"),
)
# Instruction data sets keep the gold summary in `output`, so that name is checked as `summary` is.
_PREDICTION_NAMES = (*_SURE_NAMES, "output")
# This many records of an input are read to judge whether its summaries are the gold ones.
_SAMPLE_SIZE = 20
# Two texts are one if this percentage of their letters agree, however they were spelled, spaced or tidied.
_SAME_TEXT_PERCENT = 90
# Only so many letters of each are compared, since the time grows with the square of their number.
_LETTERS_COMPARED = 20_000
# A single word in a spare field is more likely a label than a summary.
_FEWEST_WORDS_OF_A_SUMMARY = 2
# Fields whose meaning PerSum knows. It copies them from fields of other names, which then have the same value.
_NEVER_SUMMARIES = ("date", "url", "outlet", "file_time")
# `text` is the source if it is at least this many times as long as the summary.
_SOURCE_TO_SUMMARY = 2


def with_plain_summary(record: Record, options: FieldOptions) -> Record:
    """Give the record with its summary and references out of a model's wrappings and special tokens.

    This comes before the record is checked, which would take <s> for markup. PerSum's own summaries stay as they are.
    """
    if "settings" in record and could_be_persums("summary", record["settings"]):
        return record
    summary, references = _text_fields(tuple(record), options.summary_field, options.reference_field)
    if summary and record[summary] is not None and not is_clean(record[summary]):
        text = generated_text(record[summary])
        record = record if text is None else record | {summary: text}
    texts = record[references] if references else None
    if references and isinstance(texts, str) and not is_clean(texts):
        record = record | {references: without_special_tokens(texts)}
    elif references and isinstance(texts, list) and not all(map(is_clean, texts)):
        record = record | {references: [without_special_tokens(one) if type(one) is str else one for one in texts]}
    return record


@lru_cache(maxsize=256)
def _text_fields(names: tuple[str, ...], summary: str | None, references: str | None) -> tuple[str | None, str | None]:
    """Give which of a record's fields are its summary and its references, given the names that the user gave them."""
    return (
        find(names, (summary,) if summary else USUAL_NAMES["summary"]),
        find(names, (references,) if references else USUAL_NAMES["references"]),
    )


def _adopt_prediction(document: Document) -> str | None:
    """Make a field such as `prediction` the summary, and give its name. A `summary` beside it is the gold one."""
    name = _prediction_name(document)
    if name is None:
        return None
    prediction = _plain(document.extra[name])
    if prediction is None:
        if document.references or not isinstance(document.extra[name], list | dict):
            return None  # a number or other data; whether the summary is the gold one is judged by the references
        raise RecordError(f"{name} holds no single text; make it one, or name the system's field with --summary-field")
    if document.summary and document.summary != prediction:
        document.references = document.references or [document.summary]
        if not _is_a_reference(document.summary, document):
            if "rouge" in document.settings:  # an earlier run settled it
                return None
            raise RecordError(f"both summary and {name} could be the system's; name one with --summary-field")
    document.summary = prediction
    return name


def with_predictions(name: str, entries: Iterable[Entry]) -> Iterator[Entry]:
    """Yield the entries of the input of this name, each with the system's text as its summary.

    Once an input has shown a prediction field, a record that lacks it is an error and not a perfect summary.
    """
    rest = map(_adopting, entries)
    sample = _sample(rest)
    _refuse_gold(name, sample)
    field = next((field for _, field in sample if field), None)
    for entry, own_field in chain(sample, rest):
        if field and not own_field and _is_gold(entry, None):
            cause = f"no {field} to score, which the other records have; add it, or leave the record out"
            yield _failed(entry, RecordError(cause))
        else:
            yield entry
        field = own_field or field


def _prediction_name(document: Document) -> str | None:
    if not document.extra or could_be_persums("summary", document.settings):
        return None
    return find(document.extra, _PREDICTION_NAMES)


def _plain(value: object) -> str | None:
    text = generated_text(value)
    return None if text is None else str(plain_text(text)["text"])


def _adopting(entry: Entry) -> tuple[Entry, str | None]:
    """Give the entry with its prediction adopted, and the name of the field that this came from."""
    if not isinstance(entry.content, Document) or not entry.content.extra:
        return entry, None
    try:
        return entry, _adopt_prediction(entry.content)
    except RecordError as error:
        return _failed(entry, error), None


def _failed(entry: Entry, error: RecordError) -> Entry:
    assert isinstance(entry.content, Document)
    return entry._replace(content=RecordError(f"id {entry.content.id}: {error}"))


def _sample(adopted: Iterator[tuple[Entry, str | None]]) -> list[tuple[Entry, str | None]]:
    """Read an input's first records, and on for as long as they are gold. A slow pipe is not kept waiting."""
    sample = []
    for entry, field in adopted:
        sample.append((entry, field))
        if (len(sample) >= _SAMPLE_SIZE or entry.before_pause) and not _is_gold(entry, field):
            break
    return sample


def _refuse_gold(name: str, sample: list[tuple[Entry, str | None]]) -> None:
    """Raise PersumError if most summaries of the sample are references, and another field could be the system's."""
    documents = [entry.content for entry, _ in sample if isinstance(entry.content, Document)]
    if 2 * sum(_is_gold(entry, field) for entry, field in sample) <= len(documents):
        return
    used = {field for _, field in sample}
    spare = dict.fromkeys(field for document in documents for field in _spare_texts(document) if field not in used)
    if spare:
        raise PersumError(
            f"the summaries in {name} are its references, while {', '.join(spare)} lies unused; "
            f"name the field to score, as with --summary-field {next(iter(spare))}"
        )


def _is_gold(entry: Entry, field: str | None) -> bool:
    """Tell whether scoring an entry would compare a reference with itself. `field` is where its summary came from."""
    document = entry.content
    if not isinstance(document, Document) or not document.summary:
        return False
    if could_be_persums("summary", document.settings) or (field and find((field,), _SURE_NAMES)):
        return False
    return _is_a_reference(document.summary, document)


def _is_a_reference(text: str, document: Document) -> bool:
    references = document.references or []
    if text in references or not references:
        return bool(references)
    from rapidfuzz.fuzz import ratio

    from persum_tools.persian.folding import fold

    # A summary that is stored as a list of sentences may have been read as several references.
    letters, *others = fold([text, *references, " ".join(references)]).replace(" ", "").split("\n")[:-1]
    opening = letters[:_LETTERS_COMPARED]
    return bool(letters) and any(
        ratio(opening, other[:_LETTERS_COMPARED], score_cutoff=_SAME_TEXT_PERCENT) for other in others
    )


def _spare_texts(document: Document) -> Iterator[str]:
    """Yield the name of each field that could hold the system's summary."""
    if name := _prediction_name(document):
        yield name
    known = [document.extra[name] for name in _NEVER_SUMMARIES if name in document.extra]
    fields = {name: value for name, value in document.extra.items() if value not in known}
    if document.text and len(document.text.split()) < _SOURCE_TO_SUMMARY * len((document.summary or "").split()):
        fields["text"] = document.text
    for name, value in fields.items():
        for text in _strings_in(value):
            if len(text.split()) >= _FEWEST_WORDS_OF_A_SUMMARY and not _is_a_reference(text, document):
                yield name
                break


def _strings_in(value: object) -> Iterator[str]:
    """Yield every text in a value, however deep it lies. A list of words or lines is one text."""
    value = listed(value)
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for item in value.values():
            yield from _strings_in(item)
    elif isinstance(value, list) and all(isinstance(item, str) for item in value):
        yield " ".join(value)
    elif isinstance(value, list):
        for item in value:
            yield from _strings_in(item)
