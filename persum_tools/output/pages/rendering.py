"""The template environment. Everything is escaped, and only http(s) addresses become links."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from persum_tools.core.text import printable
from persum_tools.persian.characters import persian_digits

if TYPE_CHECKING:
    from jinja2 import Template

_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f\x7f-\x9f]+", re.IGNORECASE)


def web_address(value: object) -> str | None:
    return value.strip() if isinstance(value, str) and _WEB_ADDRESS.fullmatch(value.strip()) else None


def _sha256(script: str) -> str:
    """As a content security policy names a script."""
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


@cache
def template(name: str) -> "Template":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters.update(persian=persian_digits, sha256=_sha256)
    return environment.get_template(name)
