"""What a file's name and status tell: its compression, and whether a cached one has been rewritten."""

import os

# The endings of the names of compressed files.
COMPRESSIONS = ("gz", "bz2", "xz", "zst")


def file_version(path: str | os.PathLike[str]) -> tuple[int, int, int] | None:
    """Return a value that changes whenever the file does, for a cache's key, or None if it cannot be reached."""
    try:
        status = os.stat(path)
    except OSError:  # whoever opens the file reports that
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
