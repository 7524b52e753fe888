"""Where output goes: stdout, or a file that is replaced whole or not at all."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from persum_tools.core.errors import OptionError, PersumError


class Output:
    """Bytes for a file wait in a hidden file beside it until `keep` or `keep_partial` names them."""

    def __init__(self, path: str | None, inputs: Iterable[str] = ()) -> None:
        self._target: Path | None = None
        self._files: list[BinaryIO] = []
        if path is None or path == "-":
            self.file: BinaryIO = open(sys.stdout.fileno(), "wb", closefd=False)  # noqa: SIM115
            self._files = [self.file]
            return
        try:
            if os.path.exists(path) and not os.path.isfile(path):  # a device or a named pipe
                self.file = open(path, "wb")  # noqa: SIM115
                self._files = [self.file]
            else:
                self._open_beside(Path(path), inputs)
        except OSError as error:
            raise PersumError(f"cannot write {path}: {error.strerror}; choose another place for -o") from error

    def _open_beside(self, path: Path, inputs: Iterable[str]) -> None:
        from xopen import xopen

        target = path.resolve()
        _refuse_input(target, inputs)
        self._waiting = target.with_name(f".{target.name[:100]}.{os.urandom(6).hex()}.tmp")
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        raw = open(self._waiting, "xb")  # noqa: SIM115
        self._target, self.file, self._files = target, raw, [raw]
        if mode is not None:
            os.fchmod(raw.fileno(), mode)
        if path.suffix in (".gz", ".bz2", ".xz", ".zst"):
            self.file = xopen(raw, "wb", format=path.suffix[1:], threads=0)
            self._files.insert(0, self.file)

    def keep(self) -> None:
        self._finish(self._target)

    def keep_partial(self) -> Path | None:
        partial = self._target and self._target.with_name(self._target.name + ".partial")
        self._finish(partial)
        return partial

    def _finish(self, name: Path | None) -> None:
        for file in self._files:
            file.close()
        if name is not None:
            with open(self._waiting, "rb") as written:
                os.fsync(written.fileno())
            self._waiting.replace(name)

    def discard(self) -> None:
        """Remove whatever was not kept."""
        for file in self._files:
            with suppress(OSError, ValueError):
                file.close()
        if self._target:
            self._waiting.unlink(missing_ok=True)


def write_file(path: Path, content: bytes) -> None:
    output = Output(str(path))
    try:
        output.file.write(content)
        output.keep()
    finally:
        output.discard()


def _refuse_input(target: Path, inputs: Iterable[str]) -> None:
    for name in inputs:
        source = Path("/dev/stdin" if name == "-" else name)
        if source.exists() and target.exists() and source.samefile(target):
            raise OptionError(f"-o would replace the input {target.name}; write to another file")
        if source.is_dir() and target.is_relative_to(source.resolve()):
            inside = target.relative_to(source.resolve())
            if not any(part.startswith(".") for part in inside.parts):
                raise OptionError(f"-o lies in the input folder {name}, where it would be read back; write outside it")
