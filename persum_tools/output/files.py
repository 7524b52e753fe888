"""Where output goes: a stream such as stdout, or a file that is replaced whole or not at all."""

import os
import shutil
import stat
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from persum_tools.core.errors import OptionError, PersumError
from persum_tools.core.files import COMPRESSIONS


def compression_of(path: str) -> str | None:
    """Return the compression that a file's name asks for, such as "gz", or None."""
    extension = os.path.splitext(path)[1][1:].lower()
    return extension if extension in COMPRESSIONS else None


class Output:
    """A stream: stdout, another open descriptor, a device or a named pipe. What is written cannot be taken back."""

    def __init__(self, file: BinaryIO) -> None:
        self.file = file

    def would_replace_content(self) -> bool:
        return False

    def finish(self) -> None:
        """Write out all that is buffered, so that a full disk or a closed pipe fails now and not in `keep`."""
        self.file.close()

    def keep(self) -> None:
        """Put the finished output in its place."""

    def keep_partial(self) -> Path | None:
        """Keep the finished output of a failed run, and return its path if that is a new place."""
        return None

    def discard(self) -> None:
        """Remove whatever was not kept."""
        with suppress(OSError, ValueError):
            self.file.close()


class _Replacement(Output):
    """A file that is replaced whole. Bytes wait in a hidden file beside it until `keep` or `keep_partial` names them.

    `earlier` is the status of the file that is there now, if there is one.
    """

    def __init__(self, path: str, earlier: os.stat_result | None, inputs: Sequence[str]) -> None:
        target = self._target = Path(os.path.realpath(path))
        _refuse_input(target, inputs)
        if earlier and _is_read_only(target, earlier):
            raise PersumError(f"{path} is read-only; make it writable, or choose another name for -o")
        partial = target.with_name(target.name + ".partial")
        self._partial = None if _is_among(partial, inputs) else partial
        self._waiting = target.with_name(f".{target.name[:100]}.{os.urandom(6).hex()}.tmp")
        descriptor = os.open(self._waiting, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if earlier else 0o666)
        self.file = self._raw = open(descriptor, "wb")  # noqa: SIM115
        self._has_owner = earlier is None or self._take_attributes(earlier)
        if compression := compression_of(path):
            from xopen import xopen

            self.file = xopen(self._raw, "wb", format=compression, threads=0)

    def _take_attributes(self, earlier: os.stat_result) -> bool:
        """Give the waiting file the target's permissions and owner, and return whether it now has that owner.

        Only root may give a file away. For anyone else, `keep` must then copy the bytes into the target.
        """
        with suppress(OSError):
            os.chown(self._waiting, -1, earlier.st_gid)
            os.chown(self._waiting, earlier.st_uid, -1)
        with suppress(OSError):  # some file systems have no permissions
            shutil.copystat(self._target, self._waiting)
            os.utime(self._waiting)
        now = self._waiting.stat()
        return (now.st_uid, now.st_gid) == (earlier.st_uid, earlier.st_gid)

    def would_replace_content(self) -> bool:
        return self._target.exists() and self._target.stat().st_size > 0

    def keep(self) -> None:
        if self._has_owner:
            self._waiting.replace(self._target)
        else:
            shutil.copyfile(self._waiting, self._target)
        if self._partial:
            with suppress(OSError):
                self._partial.unlink()

    def keep_partial(self) -> Path | None:
        return self._partial and self._waiting.replace(self._partial)

    def finish(self) -> None:
        self.file.close()
        self._raw.close()
        with open(self._waiting, "rb") as written:
            os.fsync(written.fileno())

    def discard(self) -> None:
        super().discard()
        with suppress(OSError):
            self._raw.close()
        self._waiting.unlink(missing_ok=True)


def _is_read_only(file: Path, status: os.stat_result) -> bool:
    """Return whether the file may not be written. One with no permission to write is read-only even for root."""
    return not (status.st_mode & 0o222 and os.access(file, os.W_OK))


def open_output(path: str | None, inputs: Sequence[str] = ()) -> Output:
    """Open the output that -o names, where None and - are stdout. A file among the `inputs` is refused."""
    if path is None or path == "-":
        return _redirected(sys.stdout.fileno(), inputs)
    try:
        earlier = None
        with suppress(FileNotFoundError):
            earlier = os.stat(path)
        if earlier and (descriptor := _descriptor_named(Path(path))) is not None:
            return _redirected(descriptor, inputs)
        if earlier and not stat.S_ISREG(earlier.st_mode):
            return Output(open(path, "wb"))
        if not os.path.basename(path):
            raise OptionError(f"-o {path!r} names no file; give the file's own name")
        return _Replacement(path, earlier, inputs)
    except OSError as error:
        raise PersumError(f"cannot write {path}: {error.strerror}; choose another place for -o") from error


def write_file(path: Path, content: bytes) -> None:
    """Replace a file whole or not at all."""
    output = open_output(str(path))
    try:
        output.file.write(content)
        output.finish()
        output.keep()
    finally:
        output.discard()


def _redirected(descriptor: int, inputs: Sequence[str]) -> Output:
    """Return the output for an open descriptor.

    One that leads to an input, as after `>>`, is refused, since the run would read its own output without end.
    """
    file = Path(f"/dev/fd/{descriptor}")
    if file.is_file() and _is_among(file, inputs):
        raise OptionError("the output goes to a file that is also an input; redirect it to another file")
    return Output(open(descriptor, "wb", closefd=False))


def _descriptor_named(path: Path) -> int | None:
    """Return the descriptor behind a name such as /dev/stdout, or None for an ordinary name.

    Opening such a name anew would empty a log that the descriptor appends to.
    """
    if path.name.isdigit() and path.parent.resolve() == Path("/dev/fd").resolve():
        return int(path.name)
    return _descriptor_named(path.parent / path.readlink()) if path.is_symlink() else None


def _is_among(file: Path, inputs: Sequence[str]) -> bool:
    sources = ["/dev/stdin" if name == "-" else name for name in inputs]
    if not os.path.exists(file):  # a first run makes the file of --state
        return str(file) in map(os.path.realpath, sources)
    return any(os.path.exists(source) and file.samefile(source) for source in sources)


def _refuse_input(target: Path, inputs: Sequence[str]) -> None:
    if _is_among(target, inputs):
        raise OptionError(f"-o would replace the input {target.name}; write to another file")
    if name := folder_holding(target, inputs):
        raise OptionError(f"-o lies in the input folder {name}, where it would be read back; write outside it")


def folder_holding(file: str | Path, inputs: Sequence[str]) -> str | None:
    """Return the input folder whose reading would reach this file, or None. Hidden names are never read."""
    target = Path(os.path.realpath(file))
    for name in filter(os.path.isdir, inputs):
        folder = os.path.realpath(name)
        if target.is_relative_to(folder) and not any(part.startswith(".") for part in target.relative_to(folder).parts):
            return name
    return None
