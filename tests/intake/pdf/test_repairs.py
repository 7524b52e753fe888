"""PDFs whose own objects mislead: hidden layers, wrong tables in fonts, damaged streams, forms and strokes."""

import io
import re
import zlib

import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name

from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin
from persum_tools.intake.readers import pdf as reader
from persum_tools.intake.readers.pdf.repairs import fonts
from persum_tools.intake.stream import Stream
from tests.intake.pdf.test_pdf import PROSE, column, read
from tests.intake.pdf.typesetting import Text, typeset
from tests.support import SAMPLES

REPORT = SAMPLES / "report.pdf"
OPEN, DRAFT = b"BT /F 12 Tf 70 700 Td (The bridge is open.) Tj ET ", b"BT /F 12 Tf 70 500 Td (Draft figure.) Tj ET "


def saved(pdf):
    pdf.save(content := io.BytesIO(), compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.none)
    return content.getvalue()


def one_page(content):
    pdf = pikepdf.new()
    page = pdf.add_blank_page()
    font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica, Encoding=Name.WinAnsiEncoding)
    page.obj.Resources = Dictionary(Font=Dictionary(F=pdf.make_indirect(font)))
    page.obj.Contents = pdf.make_stream(content)
    return pdf


@pytest.mark.parametrize("is_on", [False, True])
@pytest.mark.parametrize("place", ["page", "form", "whole form", "rule", "expression", "base state"])
def test_a_layer_is_read_only_if_it_is_on(place, is_on):
    marked = b"/OC /L BDC /Span BMC " + DRAFT + b"EMC EMC "
    pdf = one_page((b"/X Do " if "form" in place else marked) + OPEN)
    layer = pdf.make_indirect(Dictionary(Type=Name.OCG, Name="draft"))
    defaults = Dictionary(ON=[layer]) if is_on else Dictionary(OFF=[layer])
    if place == "base state":
        defaults = Dictionary(BaseState=Name.OFF, ON=[layer] if is_on else [])
    pdf.Root.OCProperties = Dictionary(OCGs=[layer], D=defaults)
    conditions = {
        "rule": Dictionary(Type=Name.OCMD, OCGs=[layer], P=Name.AllOn),
        "expression": Dictionary(Type=Name.OCMD, VE=Array([Name.Not, Array([Name.Not, layer])])),
    }
    resources = pdf.pages[0].obj.Resources
    resources.Properties = Dictionary(L=conditions.get(place, layer))
    form = pdf.make_stream(DRAFT if place == "whole form" else marked, Subtype=Name.Form, BBox=[0, 0, 612, 792])
    if place == "whole form":
        form.OC = layer
    resources.XObject = Dictionary(X=form)
    text = read(saved(pdf))["text"]
    assert ("bridge is open" in text, "Draft" in text) == (True, is_on)


def test_text_that_is_cropped_off_the_page_is_left_out():
    pdf = one_page(OPEN + DRAFT)
    pdf.pages[0].obj.CropBox = [0, 600, 612, 792]
    assert read(saved(pdf))["text"] == "The bridge is open."


@pytest.mark.parametrize(
    ("stroke", "text"),
    [
        (b"100 704 13.3 0.8", "Hurt: 3 men."),
        (b"100 698 13.3 0.8", "Hurt: 123 men."),
        (b"20 704 400 0.8", "Hurt: 123 men."),
    ],
    ids=["struck", "underlined", "on a grid"],
)
def test_only_a_struck_number_is_left_out(stroke, text):
    pdf = one_page(b"BT /F 12 Tf 70 700 Td (Hurt: 123 men.) Tj ET " + stroke + b" re f")
    assert read(saved(pdf))["text"] == text


def with_joined_letters_as_null(*, keeps_font_table):
    pdf = pikepdf.open(REPORT)
    page = pdf.pages[0].obj
    page.Contents.write(re.sub(rb"<</ActualText <\w+> >> BDC", b" BMC", page.Contents.read_bytes()))
    for font in page.Resources.Font.as_dict().values():
        table = fonts._read_table(font.ToUnicode)
        font.ToUnicode.write(fonts._write_table({code: "\0" if own > "\ufb00" else own for code, own in table.items()}))
        if not keeps_font_table:
            file = font.DescendantFonts[0].FontDescriptor.FontFile2
            file.write(file.read_bytes().replace(b"cmap", b"cmaq", 1))
    return saved(pdf)


def test_letters_stated_as_null_are_read_from_the_font():
    assert read(with_joined_letters_as_null(keeps_font_table=True)) == read(REPORT.read_bytes())


def test_letters_that_the_font_does_not_know_either_refuse_the_file():
    with pytest.raises(RecordError, match="run OCR"):
        read(with_joined_letters_as_null(keeps_font_table=False))


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("امسال ۱۰۰ کتاب و ۲۵ مجله رسید.", {"۱": "۰", "۰": "۱"}),
        ("امسال ۱۰۰ کتاب و ۲۵ مجله رسید.", {"۲": "۵", "۵": "ه"}),
        ("امسال 10 کتاب و 250 مجله رسید.", {"0": "1"}),
    ],
)
def test_digits_are_read_as_they_show(line, says):
    assert read(typeset([Text(line, 700)], says=says))["text"] == line


def test_digits_of_a_standard_font_are_read_as_they_show():
    pdf = one_page(b"BT /F 12 Tf 70 700 Td (It took 10 years.) Tj ET")
    table = b"begincmap 1 beginbfrange <20> <7e> <0020> endbfrange 1 beginbfchar <30> <0031> endbfchar endcmap"
    pdf.pages[0].obj.Resources.Font.F.ToUnicode = pdf.make_stream(table)
    assert read(saved(pdf))["text"] == "It took 10 years."


def test_a_page_shrunk_onto_another_reads_the_same():
    original, shrunk = pikepdf.open(REPORT), pikepdf.new()
    shrunk.add_blank_page().add_overlay(original.pages[0], pikepdf.Rectangle(40, 60, 540, 700))
    assert read(saved(shrunk)) == read(REPORT.read_bytes())


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:40] + bytes(9) + data[49:],
        lambda data: data[:-4] + b"1234",
    ],
    ids=["cut", "overwritten", "checksum"],
)
def test_a_damaged_page_is_an_error_and_the_others_are_read(damage):
    pdf = pikepdf.open(io.BytesIO(typeset(column(PROSE), column(PROSE[:2], 500))))
    pdf.pages[1].contents_coalesce()
    stream = pdf.pages[1].obj.Contents
    stream.write(damage(zlib.compress(stream.read_bytes())), filter=Name.FlateDecode)
    entries = reader.read(Stream(Origin(), io.BytesIO(saved(pdf))))
    assert next(entries).content["text"] == " ".join(PROSE)
    with pytest.raises(RecordError, match=r"damaged data on 1 of 2 pages \(2\)"):
        next(entries)


def test_a_damaged_font_is_an_error():
    pdf = pikepdf.open(REPORT)
    file = pdf.pages[0].obj.Resources.Font.F5.DescendantFonts[0].FontDescriptor.FontFile2
    file.write(file.read_raw_bytes()[:900], filter=Name.FlateDecode)
    with pytest.raises(RecordError, match="damaged data"):
        read(saved(pdf))


def test_a_stream_without_its_checksum_is_whole():
    pdf = one_page(b"")
    pdf.pages[0].obj.Contents.write(zlib.compress(OPEN)[:-4], filter=Name.FlateDecode)
    assert read(saved(pdf))["text"] == "The bridge is open."
