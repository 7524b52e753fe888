"""Messages in a Python caller's terms.

The stages word their messages for the command line. This module rewrites each flag in one as the keyword that does the
same, on the way out of the API:

    --redundancy off ignores --max-similarity   becomes   redundancy="off" ignores max_similarity=
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import wraps
from types import GeneratorType
from typing import Any, ParamSpec, TypeVar, cast

from persum_tools.core.errors import PersumError
from persum_tools.core.options import Options, about, flag_of

P = ParamSpec("P")
T = TypeVar("T")

# A flag that stands as a word of its own, with the word after it, which may be its value.
_FLAG = re.compile(r"(?<![^\s(])(?P<flag>--[a-z][a-z-]*[a-z])(?![\w/]|\.\w)(?: (?P<next>[\w./-]*\w))?")

# A command named with its flags, which a message may advise running as it stands.
_COMMAND_BEFORE = re.compile(r"persum-[a-z]+(?: --?[\w-]+(?: \w+)?)* $")

# The flags whose keywords cannot be read off a class of options.
_OWN_KEYWORDS = {"--format": "format=", "--stem": "stem=True"}


def in_python_terms(function: Callable[P, T]) -> Callable[P, T]:
    """Decorate a function of the API so that its errors name keywords, also those of an iterator that it returns."""

    @wraps(function)
    def reworded(*arguments: P.args, **keywords: P.kwargs) -> T:
        try:
            result = function(*arguments, **keywords)
        except PersumError as error:
            _reword(error)
            raise
        return cast(T, _rewording(result)) if isinstance(result, GeneratorType) else result

    return reworded


def with_keywords(message: str) -> str:
    """Rewrite the flags in a message as keywords. What only looks like a flag stays as it is."""

    def keyword(found: re.Match[str]) -> str:
        if _COMMAND_BEFORE.search(message, 0, found.start()):
            return found[0]
        return _as_keyword(found["flag"], found["next"]) or found[0]

    return _FLAG.sub(keyword, message)


def _rewording(items: Iterator[Any]) -> Iterator[Any]:
    try:
        yield from items
    except PersumError as error:
        _reword(error)
        raise


def _reword(error: PersumError) -> None:
    error.args = (with_keywords(str(error)),)


def _as_keyword(flag: str, next_word: str | None) -> str | None:
    """Spell a flag and the word after it in Python, or give None if no option has that flag."""
    after = f" {next_word}" if next_word else ""
    if flag in _OWN_KEYWORDS:
        return _OWN_KEYWORDS[flag] + after
    for declared in (declared for kind in _kinds(Options) for declared in fields(kind)):
        name, choices = declared.name, about(declared).choices or {}
        if about(declared).switches and flag.removeprefix("--") in choices:
            return f'{name}="{flag.removeprefix("--")}"{after}'
        if flag not in flag_of(declared).split():
            continue
        if declared.type is bool:
            return f"{name}={not declared.default}{after}"
        if next_word in choices:
            return f'{name}="{next_word}"'
        if next_word == about(declared).metavar:
            return f"{name}="
        if next_word and next_word[0].isdigit():
            is_number = isinstance(0, declared.type) or isinstance(0.0, declared.type)  # type: ignore[arg-type]
            return f"{name}={next_word}" if is_number else f'{name}="{next_word}"'
        return f"{name}={after}"
    return None


def _kinds(base: type[Options]) -> Iterator[type[Options]]:
    """Yield every class of options that is loaded. One whose flag is in a message has been."""
    for kind in base.__subclasses__():
        yield kind
        yield from _kinds(kind)
