"""The formats that a digest is written in."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from persum_tools.output.pages.digest.layout import Digest

# The module that writes each format. It is imported only when that format is asked for.
MODULES = {"html": "page", "eml": "mail", "md": "markdown", "text": "plain"}


def written(digest: "Digest", format_name: str) -> Iterator[str]:
    """Yield a digest in one of the formats, in pieces."""
    yield from import_module(f"{__package__}.{MODULES[format_name]}").write(digest)
