"""Bytes to text, in the encodings that Persian is saved in."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from persum_tools.core.errors import OptionError, RecordError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1256")

# Eight Persian letters in a row, as UTF-8 writes them. Any bytes are valid cp1256, so chardet takes UTF-8 with one
# broken letter for that, and gives ط or ظ for every other letter.
_PERSIAN_IN_UTF8 = re.compile(rb"(?:[\xd8-\xdb][\x80-\xbf] ?){8}")

# What is left of a Persian letter, a half-space or an emoji in UTF-8, where a program has cut a text by bytes.
_HALF_LETTER = re.compile(rb"[\xd8-\xdb]|\xe2\x80?|\xef[\xad-\xbb]|\xf0(?:\x9f[\x80-\xbf]?)?")

# The name under which `bytes.decode` knows `_drop_half_letter`, as its `errors`.
DROP_HALF_LETTERS = "persum.drop_half_letters"


def decode(chunks: Iterable[bytes], if_cut_short: Callable[[], None] | None = None) -> Iterator[str]:
    """Give the text of these bytes in pieces, with Unix line ends and without half letters.

    The encoding is told from the first chunk. `if_cut_short` is called if the bytes end in the middle of a letter.
    """
    rest = iter(chunks)
    head = next(rest, b"")
    decoder = codecs.getincrementaldecoder(_encoding_of(head))(DROP_HALF_LETTERS)
    with_unix_line_ends = io.IncrementalNewlineDecoder(decoder, translate=True)
    try:
        yield from map(with_unix_line_ends.decode, chain([head], rest))
        undecoded, _ = decoder.getstate()
        if undecoded and if_cut_short:
            if_cut_short()
        yield with_unix_line_ends.decode(b"", final=True)
    except UnicodeDecodeError as error:
        if error.encoding == "utf-8":
            raise RecordError(
                "UTF-8 text with stray bytes in it; drop them with `iconv -c -f utf-8 -t utf-8`"
            ) from error
        raise RecordError(f"damaged {error.encoding} text; save the file again as UTF-8") from error


def read_text_file(path: str) -> str:
    """Read a text file that an option names. Any fault in it is an OptionError."""
    try:
        return "".join(decode([Path(path).read_bytes()]))
    except OSError as error:
        raise OptionError(f"cannot read {path}: {error.strerror}; check the path") from error
    except RecordError as error:
        raise OptionError(f"{path}: {error}") from error


def _encoding_of(head: bytes) -> str:
    """Name the encoding of a text that opens with these bytes."""
    import chardet

    found = chardet.detect(head, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    if found["encoding"] is None:
        raise RecordError(f"not text ({found['mime_type'] or 'unknown type'}); leave it out, or convert it to text")
    is_broken_utf8 = codecs.lookup(found["encoding"]).name == "cp1256" and _PERSIAN_IN_UTF8.search(head)
    return "utf-8-sig" if is_broken_utf8 else found["encoding"]


def _drop_half_letter(error: UnicodeError) -> tuple[str, int]:
    """Skip the bytes that a decoder stopped at if they are half a letter. Other bad bytes stay an error."""
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding == "utf-8" and _HALF_LETTER.fullmatch(error.object, error.start, error.end):
        return "", error.end
    raise error


codecs.register_error(DROP_HALF_LETTERS, _drop_half_letter)
