"""Writing a study's key. A key file only grows, since judges may still be at work on an earlier page."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from persum_tools.core.document import Record
from persum_tools.core.errors import OptionError, PersumError
from persum_tools.output import jsonl
from persum_tools.output.files import write_file
from persum_tools.studies.keys import stored_key

# How every key file starts. A file that starts otherwise is the user's, and is never written to.
_OPENING = b'{"key_for":'


def key_file(named: str | None, page: str | None, *, is_blind: bool) -> Path | None:
    """Give the file for the organiser's own copy: the one that --key names, or else one beside a blind study's page."""
    if named is not None:
        if named == "-" or (page and Path(named).resolve() == Path(page).resolve()):
            raise OptionError("the key would go out with the page; give --key a file of its own")
        return Path(named)
    is_beside = is_blind and page and page.lower().endswith((".html", ".htm"))
    return Path(str(page)).with_suffix(".key.jsonl") if is_beside else None


def keep_key(study: str, rows: Sequence[Record], own_copy: Path | None) -> None:
    """Store a study's key, and add it to the organiser's copy. It fails unless one of them is safely written."""
    content = b"".join(map(jsonl.dump, rows))
    if own_copy is None:
        _store(study, content)
        return
    try:
        earlier = own_copy.read_bytes() if own_copy.exists() else b""
        if earlier and not earlier.startswith(_OPENING):
            raise OptionError(f"{own_copy} is not a key file; name another with --key")
        if content not in earlier:
            _write_private(own_copy, b"".join(line + b"\n" for line in earlier.splitlines()) + content)
    except OSError as error:
        raise PersumError(f"cannot write the key to {own_copy}: {error.strerror}; name a file with --key") from error
    with suppress(PersumError):
        _store(study, content)


def _store(study: str, content: bytes) -> None:
    path = stored_key(study)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _write_private(path, content)
    except (OSError, PersumError) as error:
        raise PersumError(f"cannot store the study's key in {path.parent}; name a file with --key") from error


def _write_private(path: Path, content: bytes) -> None:
    """Write a file that, if it is new, only its owner can read."""
    path.touch(mode=0o600)
    write_file(path, content)
