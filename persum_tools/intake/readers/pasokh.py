"""The Pasokh corpus in its published layout: Single, and each track of Multi.

Single has its texts in Source/DUC and their titles in Source/Title. A track has a folder of articles for each topic in
Source. Both keep their human summaries somewhere under Summ, where only a file's name tells what it summarizes.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from pathlib import Path

from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document, to_record
from persum_tools.intake.qrels import descriptions_in
from persum_tools.intake.stream import Entry
from persum_tools.persian.encoding import decode

ReadFile = Callable[[Path], Iterator[Entry]]

# For a document's name and a kind of summary, each annotator's file.
Summaries = dict[tuple[str, str], dict[str, Path]]

# A summary's file name, with its document, its kind (E for an extract, A for an abstract) and its annotator.
_SUMMARY_NAME = re.compile(r"(.+)\.([EA])\.[SM]\.(\w\.\w\.\w)\.(?:txt|xml)", re.IGNORECASE)

# For each kind of summary, the field for the texts and the field for their annotators.
_KINDS = {"E": ("references", "annotators"), "A": ("abstracts", "abstract_annotators")}


def is_corpus(folder: Path) -> bool:
    """Tell whether a folder has Pasokh's layout."""
    return (folder / "Source").is_dir() and (folder / "Summ").is_dir()


def read(folder: Path, argument: str, read_file: ReadFile) -> Iterator[Entry]:
    """Give a record for each document of Single, or a group for each topic of a track, with its human summaries.

    `argument` is what the user named, and `read_file` reads one of a topic's articles.
    """
    summaries = _find_summaries(folder / "Summ")
    source = folder / "Source"
    is_single = (source / "DUC").is_dir()
    for path in sorted((source / "DUC").glob("[!.]*") if is_single else source.glob("[!.]*/")):
        try:
            if is_single:
                record = _document(path)
            else:
                record = yield from _topic(path, read_file)
            yield Entry(Origin(argument, str(path)), record | _summaries_of(record["id"], summaries))
        except (RecordError, OSError) as error:
            yield Entry(Origin(argument, str(path)), RecordError(f"{error}; restore the file from the corpus"))


def _text(path: Path) -> str:
    return "".join(decode([path.read_bytes()])).strip()


def _document(path: Path) -> Record:
    title = path.parent.parent / "Title" / path.name
    return {"id": path.stem, "title": _text(title) if title.exists() else None, "text": _text(path)}


def _topic(folder: Path, read_file: ReadFile) -> Generator[Entry, None, Record]:
    """Yield the topic's articles that cannot be read, and return the group of the others."""
    from persum_tools.stories.groups import GroupOptions, merge

    members = []
    for path in sorted(folder.glob("[!.]*")):
        for entry in read_file(path):
            if isinstance(entry.content, dict):
                members.append(to_document(entry.content | {"id": path.stem}, entry.origin))
            else:
                yield entry
    if not members:
        raise RecordError("the topic has no articles")
    record = to_record(merge(folder.name, members, GroupOptions(by="topic")))
    for topics in (path for place in folder.parents[:3] for path in place.glob("[Tt]opics.xml")):
        if described := descriptions_in(_text(topics)).get(folder.name):
            return record | dict(zip(("title", "description"), described, strict=True))
    return record


def _find_summaries(folder: Path) -> Summaries:
    """Find every summary's file. Annotators' codes vary in case, and one annotator's folder is there twice."""
    found: Summaries = defaultdict(dict)
    for path in sorted(folder.rglob("*")):
        if name := _SUMMARY_NAME.fullmatch(path.name):
            document, kind, annotator = map(str.upper, name.groups())
            found[document, kind].setdefault(annotator, path)
    return found


def _summaries_of(name: str, summaries: Summaries) -> Record:
    """Give the fields that hold a document's summaries and their annotators. Empty summaries are left out."""
    fields: Record = {}
    for kind, (texts_field, annotators_field) in _KINDS.items():
        files = sorted(summaries[name.upper(), kind].items())
        texts = {annotator: text for annotator, path in files if (text := _text(path))}
        fields |= {texts_field: list(texts.values()), annotators_field: list(texts)}
    return fields
