"""Model files: named arrays and a JSON header in one NumPy .npz archive. Nothing in them is ever executed."""

import io
import zlib
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile

import numpy as np
import orjson
from numpy.typing import NDArray

from persum_tools.core.document import Record
from persum_tools.core.errors import PersumError
from persum_tools.core.files import file_version

# The format version that each kind of file is written in. Every earlier version can be read too.
VERSIONS = {"model": 1, "weights": 2}
Arrays = Mapping[str, NDArray[Any]]
T = TypeVar("T")

# The command that makes each kind of file.
_MAKERS = {"model": "persum-fit", "weights": "persum-train"}


def pack(kind: str, header: Record, arrays: Arrays, *, compress: bool = True) -> bytes:
    """Return the bytes of a file of this kind, which is "model" or "weights"."""
    full_header = {"persum": kind, "version": VERSIONS[kind], **header}
    entries: dict[str, Any] = {"header": _as_array(orjson.dumps(full_header))}
    entries.update(arrays)
    archive = io.BytesIO()
    save = np.savez_compressed if compress else np.savez
    save(archive, **entries)
    return archive.getvalue()


def unpack(path: str | Path, kind: str, build: Callable[[Record, Arrays], T]) -> T:
    """Return what `build` makes of the header and arrays of a file of this kind.

    The result is kept until the file is replaced. `build` raises ValueError if the parts do not fit together, and
    the file is then reported as damaged.
    """
    built: T = _unpack(path, file_version(path), kind, build)
    return built


@lru_cache(maxsize=8)
def _unpack(path: str | Path, _version: object, kind: str, build: Callable[[Record, Arrays], Any]) -> Any:
    remedy = f"make a new one with {_MAKERS[kind]}"
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(_content(path)), allow_pickle=False) as archive:
            header = orjson.loads(archive["header"].tobytes())
            if header["persum"] != kind:
                raise PersumError(f"{path} is a {header['persum']} file, not a {kind} file; {remedy}")
            if header["version"] > VERSIONS[kind]:
                raise PersumError(f"{path} has format version {header['version']}; upgrade PerSum to read it")
            arrays = dict(archive)
        if not all(np.isfinite(array).all() for array in arrays.values()):
            raise ValueError("numbers that are not finite")
        return build(header, arrays)
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise PersumError(f"cannot read {path}: {error.strerror}; check the path") from error
    except (OSError, BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, TypeError, ValueError) as error:
        raise PersumError(f"{path} is damaged, or is not a PerSum {kind} file; {remedy}") from error


def _content(path: str | Path) -> bytes:
    """Return the archive's bytes. They may need decompressing, since -o compresses under a name such as x.gz."""
    from xopen import xopen

    content = Path(path).read_bytes()
    try:
        return xopen(io.BytesIO(content), "rb", threads=0).read()
    except MemoryError:
        raise
    except Exception as error:  # each decompressor has errors of its own
        raise ValueError(error) from error


def words_to_array(words: list[str]) -> NDArray[np.uint8]:
    return _as_array(" ".join(words).encode())


def array_to_words(array: NDArray[Any]) -> list[str]:
    return array.tobytes().decode().split()


def _as_array(data: bytes) -> NDArray[np.uint8]:
    return np.frombuffer(data, np.uint8)
