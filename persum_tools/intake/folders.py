"""Which files of a folder are read, and in what order."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from persum_tools.intake.refusals import is_attachment

# A file's device and inode, which are the same under all its names.
Identity = tuple[int, int]

# What Windows and macOS leave in folders.
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")

# The files of a Telegram export that hold its posts. The HTML export numbers its pages from the second on.
_TELEGRAM_FILE = re.compile(r"result\.json|export_results\.html|messages(\d*)\.html")

# What such a file has in its first bytes.
_TELEGRAM_OPENING = re.compile(
    rb'<title>Exported Data</title>|"type": ?"\w+",\s*"id": ?-?\d+,\s*"messages"|"personal_information"'
    rb'|"(?:left_)?chats": ?\{|"about": ?"Here is the data'
)


class Member(NamedTuple):
    """Something that was found within a folder."""

    path: Path
    # An attachment is a picture, a recording or the like. A corpus is a folder in Pasokh's layout.
    kind: Literal["file", "attachment", "corpus"] | OSError


def walk(folder: Path) -> Iterator[Member]:
    """List what a folder holds, recursively and in name order, without clutter and this process's own output."""
    outputs = set()
    for descriptor in (1, 2):  # the shell may have sent stdout and stderr to files in the folder
        with suppress(OSError):
            outputs.add(_identity(os.fstat(descriptor)))
    return _walk(folder, frozenset(outputs))


def _walk(folder: Path, excluded: frozenset[Identity]) -> Iterator[Member]:
    """`excluded` holds the output, and the folders above this one, to which a link may lead back."""
    from persum_tools.intake.readers import pasokh

    try:
        excluded |= {_identity(folder.stat())}
        if pasokh.is_corpus(folder):
            yield Member(folder, "corpus")
            return
        children = _telegram_files(folder) or sorted(child for child in folder.iterdir() if not _is_clutter(child))
    except OSError as error:
        yield Member(folder, error)
        return
    for child in children:
        try:
            status = child.stat()
        except OSError as error:
            yield Member(child, error)
            continue
        if _identity(status) in excluded:
            continue
        if stat.S_ISDIR(status.st_mode):
            yield from _walk(child, excluded)
        elif stat.S_ISREG(status.st_mode):
            yield Member(child, "attachment" if is_attachment(child.suffix.lower()) else "file")


def _identity(status: os.stat_result) -> Identity:
    return status.st_dev, status.st_ino


def _is_clutter(path: Path) -> bool:
    """Tell whether a system, Word or a browser left this beside the documents, as PAGE_files is beside PAGE.html."""
    if path.name.startswith((".", "~$")) or path.name.lower() in _SYSTEM_FILES:
        return True
    page = path.name.removesuffix("_files")
    return page != path.name and any((path.parent / (page + end)).is_file() for end in (".html", ".htm"))


def _telegram_files(folder: Path) -> list[Path]:
    """If the folder is a Telegram export, list its files without its folders. Otherwise the list is empty.

    Those folders hold what was sent in the chats, and in an account's export that includes private documents.
    """
    if not any(_TELEGRAM_FILE.fullmatch(child.name) and _is_from_telegram(child) for child in folder.iterdir()):
        return []
    files = [child for child in folder.iterdir() if not child.is_dir() and not _is_clutter(child)]
    return sorted(files, key=lambda path: (len(path.name), path.name))  # messages9 before messages10


def _is_from_telegram(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return bool(_TELEGRAM_OPENING.search(file.read(2000)))
    return False
