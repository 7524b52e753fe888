"""Where a record came from."""

from typing import NamedTuple


class Origin(NamedTuple):
    """The file that a record came from, and its place there. As a string, it is what messages show."""

    # The argument that led to it, as typed: a file, a folder, or stdin.
    input: str = ""
    path: str = ""
    # Its place in that file, as messages show it: `:12` or `[Sheet1]:3`. Empty if it is the whole file.
    position: str = ""
    # When the file was last changed. Only a regular file has one.
    file_time: float | None = None

    def __str__(self) -> str:
        return self.path + self.position

    def at(self, place: int | str) -> "Origin":
        """Return the origin of a line or record within this one."""
        return Origin(self.input, self.path, f"{self.position}:{place}", self.file_time)

    def in_sheet(self, name: str) -> "Origin":
        return self._replace(position=f"[{name}]")

    @property
    def is_whole_file(self) -> bool:
        return not self.position and self.file_time is not None
