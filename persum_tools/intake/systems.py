"""Systems that are files: what each is called, and which hold nothing."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from persum_tools.core.errors import RecordError
from persum_tools.core.files import COMPRESSIONS
from persum_tools.core.origin import Origin
from persum_tools.intake.inputs import STDIN, InputOptions, read_entries
from persum_tools.intake.stream import Entry

# The ending of a compressed file's name.
_COMPRESSION = re.compile(rf"\.({'|'.join(COMPRESSIONS)})$", re.IGNORECASE)


def read_systems(inputs: Sequence[str], options: InputOptions, *, is_expected: bool = False) -> Iterator[Entry]:
    """Yield every entry of every input, and an error for an input that has none.

    Among several inputs, an empty one would vanish from the comparison. A lone input may be empty, as for any filter,
    unless its records are expected.
    """
    for path in inputs:
        is_empty = True
        for entry in read_entries([path], options):
            is_empty = False
            yield entry
        if is_empty and (is_expected or len(inputs) > 1):
            name = "stdin" if path == STDIN else path
            error = RecordError("no records, so it is missing from the results; make it again, or leave it out")
            yield Entry(Origin(name, name), error)


def system_names(inputs: Sequence[str]) -> dict[str, str]:
    """Give each input its name without the extension, and with only as many folders as tell it from the others."""
    paths = {name: Path(name).absolute() for name in inputs if name != STDIN}
    choices = {name: _possible_names(path) for name, path in paths.items()}
    names = {"stdin": "stdin"} if STDIN in inputs and paths else {}
    for name, own in choices.items():
        taken = {choice for other in choices if paths[other] != paths[name] for choice in choices[other]}
        names[name] = next((choice for choice in own if choice not in taken), own[-1])
    return names


def _possible_names(path: Path) -> list[str]:
    """List what a path could be called, shortest first: test, test.csv, gpt/test, gpt/test.csv and so on."""
    path = path.resolve() if path.name == ".." else path
    stem = path.name if path.is_dir() else Path(_COMPRESSION.sub("", path.name)).stem
    folders = path.parts[1:-1]
    return ["/".join((*folders[start:], name)) for start in range(len(folders), -1, -1) for name in (stem, path.name)]
