"""PDFium's facts about the characters of a text page, fetched for many characters at once.

pypdfium2's wrappers check and convert each argument. Calling PDFium without them halves the time of a whole PDF.
"""

import ctypes
from collections import deque
from collections.abc import Callable
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from persum_tools.core.arrays import Floats, Ints

# How many characters PDFium measures into one table, before that is copied out.
BATCH = 1024


def ask(function: Any, text_page: Any, indices: Ints) -> Floats:
    """Give what a PDFium function returns for each of these characters. A pointer comes as its address."""
    answers = map(_unchecked(function), repeat(ctypes.byref(text_page.raw.contents)), indices.tolist())
    return np.fromiter(answers, float, len(indices))


def measure(function: Any, text_page: Any, indices: Ints, kind: Any, count: int = 1) -> Floats:
    """Give what a PDFium function writes to its last `count` arguments, which point to values of the C type `kind`.

    The result has a row for each of these characters.
    """
    table, pointers = _scratch_table(kind, count)
    parts = [table[:0]]
    for start in range(0, len(indices), BATCH):
        batch = indices[start : start + BATCH].tolist()
        table[:] = 0
        calls = map(_unchecked(function), repeat(ctypes.byref(text_page.raw.contents)), batch, *pointers)
        deque(calls, maxlen=0)  # makes the calls, with no loop in Python
        parts.append(table[: len(batch)].astype(float))
    return np.concatenate(parts, dtype=float)


def font_of(text_page: Any, index: int) -> Any:
    """Give PDFium's handle of the font that a character is set in."""
    return pdfium.FPDFTextObj_GetFont(pdfium.FPDFText_GetTextObject(text_page, index))


def font_name(text_page: Any, index: int) -> str:
    """Give the name of the font that a character is set in, such as "ABCDEF+Vazirmatn-Bold"."""
    name = ctypes.create_string_buffer(256)
    pdfium.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
    return name.value.decode("latin-1")


def _unchecked(function: Any) -> Callable[..., float]:
    """Give the C function behind one of pypdfium2's, which takes its arguments as they come."""
    returns_pointer = hasattr(function.restype, "contents")
    address = ctypes.cast(function, ctypes.c_void_p).value or 0
    call = ctypes.PYFUNCTYPE(ctypes.c_size_t if returns_pointer else function.restype)(address)
    call.argtypes = None  # type: ignore[assignment]
    return call


@cache
def _scratch_table(kind: Any, count: int) -> tuple[NDArray[Any], list[list[Any]]]:
    """Make a table for PDFium to fill, and for each of `count` arguments a pointer into each of the table's rows."""
    memory = (kind * (count * BATCH))()
    width = ctypes.sizeof(kind)
    pointers = [
        [ctypes.byref(memory, (row * count + argument) * width) for row in range(BATCH)] for argument in range(count)
    ]
    number_type = np.float64 if kind is ctypes.c_double else np.float32
    return np.frombuffer(memory, number_type).reshape(BATCH, -1), pointers
