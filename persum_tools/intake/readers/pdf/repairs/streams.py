"""The streams that a page's text depends on, and whether they are whole."""

import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pikepdf

from persum_tools.core import limits
from persum_tools.core.errors import RecordError
from persum_tools.intake.stream import TOO_LARGE

# How zlib data ends when its writer flushed it and never closed it. Nothing is missing from such data.
_FLUSHED = b"\x00\x00\xff\xff"

# The keys under which a font's file may lie, one for each format.
_FONT_FILES = ("/FontFile", "/FontFile2", "/FontFile3")


class Inventory:
    """The fonts and forms that a PDF's pages use, each listed once. A form is a drawing that a page places whole."""

    def __init__(self) -> None:
        self.fonts: list[Any] = []
        # Each form comes with the resources in which its names are looked up.
        self.forms: list[tuple[Any, Any]] = []
        # Whether each part met so far is whole, by its object number.
        self._verdicts: dict[tuple[int, int], bool] = {}

    def add_page(self, page: pikepdf.Page) -> bool:
        """List the page's sound fonts and forms, and tell whether all that its text depends on is whole."""
        has_whole_resources = self._once(self._add_resources, page.obj.get("/Resources"))
        return has_whole_resources and all(map(_is_whole, as_list(page.obj.get("/Contents"))))

    def _once(self, add: Callable[[Any], bool], part: Any) -> bool:
        """Call `add` on a part, unless that was done before, and give its verdict. Pages share most of their parts."""
        if not (isinstance(part, pikepdf.Object) and part.is_indirect):
            return add(part)
        if part.objgen not in self._verdicts:
            self._verdicts[part.objgen] = True  # a form's resources may lead back to the form
            self._verdicts[part.objgen] = add(part)
        return self._verdicts[part.objgen]

    def _add_resources(self, resources: Any) -> bool:
        add_form = partial(self._add_form, outer_resources=resources)
        forms = [part for part in _members(resources, "/XObject") if part.get("/Subtype") == "/Form"]
        verdicts = [self._once(self._add_font, font) for font in _members(resources, "/Font")]
        verdicts += [self._once(add_form, form) for form in forms]
        return all(verdicts)

    def _add_font(self, font: Any) -> bool:
        """A font's file counts as well as its table, since spaces and half-spaces are told from its outlines."""
        table = font.get("/ToUnicode")
        owners = [font, *as_list(font.get("/DescendantFonts"))]
        files = [look_up(owner, "/FontDescriptor", key) for owner in owners for key in _FONT_FILES]
        if not all(_is_whole(part) for part in (table, *files) if isinstance(part, pikepdf.Stream)):
            return False
        if isinstance(table, pikepdf.Stream):
            self.fonts.append(font)
        return True

    def _add_form(self, form: Any, outer_resources: Any) -> bool:
        if not _is_whole(form):
            return False
        self.forms.append((form, form.get("/Resources", outer_resources)))
        return self._once(self._add_resources, form.get("/Resources"))


def as_list(value: Any) -> list[Any]:
    """List the members of a PDF value that may be an array, a single object, or absent."""
    if isinstance(value, pikepdf.Array):
        return list(value.as_list())
    return [] if value is None else [value]


def look_up(value: Any, *keys: Any) -> Any:
    """Follow these keys through nested PDF dictionaries. The result is None if one is missing."""
    for key in keys:
        if not isinstance(value, pikepdf.Dictionary | pikepdf.Stream):
            return None
        value = value.get(key)
    return value


def _members(resources: Any, kind: str) -> Iterator[Any]:
    named = look_up(resources, kind)
    for _name, member in named.items() if isinstance(named, pikepdf.Dictionary) else ():
        if isinstance(member, pikepdf.Dictionary | pikepdf.Stream):
            yield member


def _is_whole(stream: Any) -> bool:
    """Tell whether a stream is there, and can be decoded to its end."""
    if not isinstance(stream, pikepdf.Stream):
        return False
    try:
        if as_list(stream.get("/Filter"))[:1] == ["/FlateDecode"]:
            return _inflates(stream.read_raw_bytes())
        stream.read_bytes(pikepdf.StreamDecodeLevel.specialized)
    except (pikepdf.PdfError, pikepdf.DataDecodingError, zlib.error):
        return False
    return True


def _inflates(packed: bytes) -> bool:
    """Tell whether zlib data reaches its end and fits its checksum, if it has one. pikepdf forgives both faults."""
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    unpacked = inflater.decompress(packed[2:], limits.RECORD_BYTES)  # past the two bytes of the header
    if inflater.unconsumed_tail and not inflater.eof:
        raise RecordError(f"unpacked, a page is {TOO_LARGE}")
    if not inflater.eof:
        return not packed.strip() or packed.rstrip().endswith(_FLUSHED)
    checksum = inflater.unused_data[:4]
    return len(checksum) < 4 or int.from_bytes(checksum) == zlib.adler32(unpacked)
