"""Repairs to a PDF's own objects, before PDFium reads its text.

PDFium reads a damaged page up to the damage without a word, reads layers that no viewer shows, and believes whatever a
font says of its glyphs. It gives no access to the objects behind these faults, so they are dealt with through pikepdf.
"""

import io
from typing import NamedTuple

import pikepdf

from persum_tools.intake.readers.pdf.repairs.fonts import correct_font
from persum_tools.intake.readers.pdf.repairs.layers import Layers
from persum_tools.intake.readers.pdf.repairs.streams import Inventory


class Repaired(NamedTuple):
    content: bytes
    # The pages whose data is damaged, counted from 0.
    damaged_pages: set[int]


def repair(content: bytes) -> Repaired:
    """Take the text of hidden layers out of a PDF, correct its fonts, and find its damaged pages.

    A file that needs no change, as most do, comes back as it is.
    """
    with pikepdf.open(io.BytesIO(content)) as pdf:
        inventory, layers = Inventory(), Layers(pdf)
        damaged_pages = {number for number, page in enumerate(pdf.pages) if not inventory.add_page(page)}
        sound_pages = [page for number, page in enumerate(pdf.pages) if number not in damaged_pages]
        changes = [correct_font(font) for font in inventory.fonts]
        if layers.has_any:
            changes += [layers.erase_from_page(page) for page in sound_pages]
            changes += [layers.erase_from_form(form, resources) for form, resources in inventory.forms]
        if not any(changes):
            return Repaired(content, damaged_pages)
        repaired = io.BytesIO()
        pdf.save(repaired, compress_streams=False, fix_metadata_version=False)
        return Repaired(repaired.getvalue(), damaged_pages)
