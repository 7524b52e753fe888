"""Where a record came from."""

from typing import NamedTuple


class Origin(NamedTuple):
    input: str = ""
    """The argument that led to it, as typed: a file, a folder, or stdin."""
    path: str = ""
    position: str = ""
    """Its place in that file, as messages show it: `:12` or `[Sheet1]:3`. Empty if it is the whole file."""
    file_time: float | None = None
    """When the file was last changed. Only a regular file has one."""

    def __str__(self) -> str:
        return self.path + self.position

    def at(self, place: int | str) -> "Origin":
        return Origin(self.input, self.path, f"{self.position}:{place}", self.file_time)

    def in_sheet(self, name: str) -> "Origin":
        return self._replace(position=f"[{name}]")

    @property
    def is_whole_file(self) -> bool:
        return not self.position and self.file_time is not None
