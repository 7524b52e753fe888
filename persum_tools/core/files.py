"""What a file's name and status tell: its compression, and whether a cached one has been rewritten."""

import os

COMPRESSIONS = ("gz", "bz2", "xz", "zst")


def file_version(path: str | os.PathLike[str]) -> tuple[int, int, int] | None:
    try:
        status = os.stat(path)
    except OSError:  # whoever opens the file reports that
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
