"""A copy of a Word file that holds only what its text needs: the body, the notes, the styles and the lists."""

import io
import posixpath
import zipfile
from typing import Any

from lxml import etree

from persum_tools.core import limits
from persum_tools.core.errors import RecordError
from persum_tools.intake.readers.word.mending import mend
from persum_tools.intake.readers.word.styles import Styles, attribute, tag_like


def plain_copy(original: zipfile.ZipFile) -> io.BytesIO:
    """Make the copy, with each part mended and under the name at which mammoth looks for it."""
    body_name = _targets(original, "").get("officeDocument", "word/document.xml")
    targets = _targets(original, body_name)
    parts = {"document": _parse(original, body_name)}
    for kind in ("footnotes", "endnotes", "styles", "numbering"):
        name = targets.get(kind, f"word/{kind}.xml")
        if name in original.namelist() and original.getinfo(name).file_size:
            parts[kind] = _parse(original, name)

    styles = Styles(parts.get("styles"))
    for kind in ("document", "footnotes", "endnotes"):
        if kind in parts:
            mend(parts[kind], styles)
    for kind in ("footnote", "endnote"):
        _drop_marks_without_notes(parts["document"], kind, parts.get(f"{kind}s"))
    if "styles" in parts:
        _complete_styles(parts["styles"])
    if "numbering" in parts:
        _drop_broken_lists(parts["numbering"], styles)

    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as package:
        for kind, root in parts.items():
            package.writestr(f"word/{kind}.xml", etree.tostring(root, encoding="utf-8"))
    return copy


def _parse(package: zipfile.ZipFile, name: str) -> Any:
    if package.getinfo(name).file_size > limits.WORD_BYTES:
        raise RecordError(f"its text is over the limit of {limits.WORD_BYTES >> 20} MiB unpacked; split it")
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(package.read(name).lstrip(), parser)


def _targets(package: zipfile.ZipFile, name: str) -> dict[str, str]:
    """Give the parts that the part with this name refers to, by their kind. The name "" stands for the package."""
    folder, file = posixpath.split(name)
    targets = {}
    try:
        relations = _parse(package, posixpath.join(folder, "_rels", f"{file}.rels"))
    except (KeyError, etree.XMLSyntaxError):  # the parts are then looked for under their usual names
        return {}
    names = set(package.namelist())
    for relation in relations:
        target = posixpath.normpath(posixpath.join(folder, relation.get("Target", ""))).lstrip("/")
        if target in names:
            targets[posixpath.basename(relation.get("Type", ""))] = target
    return targets


def _drop_marks_without_notes(body: Any, kind: str, notes: Any) -> None:
    """Take out the marks of this kind, "footnote" or "endnote", whose notes are not in the file."""
    note_ids = set() if notes is None else {attribute(note, "id") for note in notes}
    for mark in list(body.iter(f"{{*}}{kind}Reference")):
        if attribute(mark, "id") not in note_ids:
            mark.getparent().remove(mark)


def _complete_styles(styles: Any) -> None:
    """Give each style the type and the id that mammoth requires. Word takes one with no type for a paragraph's."""
    for style in styles.iter("{*}style"):
        style.set(tag_like(style, "type"), attribute(style, "type") or "paragraph")
        style.set(tag_like(style, "styleId"), attribute(style, "styleId"))


def _drop_broken_lists(numbering: Any, styles: Styles) -> None:
    """Take out the definitions of lists that lead nowhere. Their items are then plain paragraphs."""
    for definition in numbering.findall("{*}num"):
        if not attribute(definition.find("{*}abstractNumId"), "val"):
            numbering.remove(definition)
    for link in list(numbering.iter("{*}numStyleLink")):
        if attribute(styles.by_id.get(attribute(link, "val")), "type") != "numbering":
            link.getparent().remove(link)
