"""A study's key, which says what each code on its page stands for. The page itself holds only what it shows."""

import os
import re
from pathlib import Path

import orjson

from persum_tools.core.document import Record
from persum_tools.core.errors import PersumError, RecordError

# A study's name, as a page saves it. Nothing else may become a file's name.
_STUDY = re.compile(r"[0-9a-f]{12}")


def key_row(kind: str, study: str, code: str, meaning: Record) -> Record:
    """Give the row of a key that says what one code of a study stands for."""
    return {"key_for": kind, "study": study, "code": code, "meaning": meaning}


def is_key_row(record: Record) -> bool:
    return record.keys() >= {"key_for", "study", "code", "meaning"} and isinstance(record["meaning"], dict)


def stored_key(study: str) -> Path:
    """Give the file in which persum-study leaves a copy of a study's key, so that the organiser need not name it."""
    if not _STUDY.fullmatch(study):
        raise RecordError(f"no study is called {study!r}; use the file as the page saved it")
    data = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
    return Path(data, "persum", "keys", f"{study}.jsonl")


class Keys:
    """The keys among the input, and the stored key of any other study."""

    def __init__(self) -> None:
        self._studies: dict[str, dict[str, Record]] = {}

    def add(self, row: Record) -> None:
        self._studies.setdefault(str(row["study"]), {})[str(row["code"])] = row["meaning"]

    def meaning(self, study: str, code: str) -> Record | None:
        """Give what a study's code stands for, or None if its key is not here."""
        if study not in self._studies:
            self._studies[study] = _read(stored_key(study))
        return self._studies[study].get(code)


def missing_key(study: str) -> str:
    return f"the key of study {study} is not here; add its key file to the input, or make the same page again here"


def _read(path: Path) -> dict[str, Record]:
    """Give the meaning of each code in a stored key, or nothing if there is no such file."""
    try:
        return {row["code"]: row["meaning"] for row in map(orjson.loads, path.read_bytes().splitlines())}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise PersumError(f"cannot read the key {path} ({error}); add the study's key file to the input") from error
