"""Regular expressions that are compiled when they are first used, since a short run uses few and each takes a while."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, written: str, flags: int) -> None:
        self._written, self._flags = written, flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, found := getattr(re.compile(self._written, self._flags), name))
        return found


def lazy(written: str, flags: int = 0) -> re.Pattern[str]:
    return cast("re.Pattern[str]", _Lazy(written, flags))
