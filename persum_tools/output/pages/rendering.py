"""The template environment. Everything is escaped, and only http(s) addresses become links."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from persum_tools.core.text import printable
from persum_tools.output.pages.direction import direction, with_marks
from persum_tools.persian.characters import persian_digits

if TYPE_CHECKING:
    from jinja2 import Template

# An http or https address, with no space or control character in it.
_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f\x7f-\x9f]+", re.IGNORECASE)


def web_address(value: object) -> str | None:
    """Give a field's value as an address that is safe to link to, or None if it is not one."""
    if isinstance(value, str) and _WEB_ADDRESS.fullmatch(value.strip()):
        return value.strip()
    return None


def _sha256(script: str) -> str:
    """Give the hash by which a content security policy allows a script."""
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


@cache
def template(name: str, folder: Path | None = None) -> "Template":
    """Load a template by its path within `folder`, or else within this package.

    Every value that the template shows is escaped, and loses its control characters.
    """
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    here = Path(__file__).parent
    environment = Environment(
        loader=FileSystemLoader([folder, here] if folder else here),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters.update(persian=persian_digits, sha256=_sha256, direction=direction, with_marks=with_marks)
    return environment.get_template(name)
