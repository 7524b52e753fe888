"""Bytes to text, in the encodings that Persian is saved in."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from persum_tools.core.errors import OptionError, RecordError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1256")
_PERSIAN_IN_UTF8 = re.compile(rb"(?:[\xd8-\xdb][\x80-\xbf] ?){8}")
"""Any bytes are valid cp1256, so damaged UTF-8 would pass for it, with ط or ظ for every other letter."""


def decode(chunks: Iterable[bytes]) -> Iterator[str]:
    """The text in pieces, with Unix line ends. The encoding is told from the first chunk."""
    import chardet

    rest = iter(chunks)
    head = next(rest, b"")
    found = chardet.detect(head, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    if found["encoding"] is None:
        kind = found["mime_type"] or "unknown type"
        raise RecordError(f"not text ({kind}); leave it out, or convert it to text")
    if codecs.lookup(found["encoding"]).name == "cp1256" and _PERSIAN_IN_UTF8.search(head):
        raise RecordError("UTF-8 text with stray bytes in it; drop them with `iconv -c -f utf-8 -t utf-8`")
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(found["encoding"])(), translate=True)
    try:
        yield from map(decoder.decode, chain([head], rest))
        yield decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        raise RecordError(f"damaged {error.encoding} text; save the file again as UTF-8") from error


def read_text_file(path: str) -> str:
    """A text file that an option names."""
    try:
        return "".join(decode([Path(path).read_bytes()]))
    except OSError as error:
        raise OptionError(f"cannot read {path}: {error.strerror}; check the path") from error
    except RecordError as error:
        raise OptionError(f"{path}: {error}") from error
