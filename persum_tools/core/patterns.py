"""Regular expressions that are compiled when they are first used, since a short run uses few and each takes a while."""

import re
from typing import Any, cast


class _Lazy:
    """Stands in for a compiled pattern. It keeps each attribute that it is asked for, so later calls cost no more."""

    def __init__(self, written: str, flags: int) -> None:
        self._written = written
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        attribute = getattr(re.compile(self._written, self._flags), name)
        setattr(self, name, attribute)
        return attribute


def lazy(written: str, flags: int = 0) -> re.Pattern[str]:
    """Return what `re.compile` would, but compile nothing until one of its methods is used."""
    return cast("re.Pattern[str]", _Lazy(written, flags))
