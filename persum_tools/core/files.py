"""Telling when a file that was cached has been rewritten."""

import os


def file_version(path: str | os.PathLike[str]) -> tuple[int, int, int] | None:
    try:
        status = os.stat(path)
    except OSError:  # whoever opens the file reports that
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
