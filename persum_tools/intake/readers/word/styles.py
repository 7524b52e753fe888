"""What a Word document's styles make of a run or a paragraph.

A property is looked for on the run itself, then in its character style, its paragraph's style, its table's style and
the document's defaults. A style that does not state the property takes it from the style that it is based on.
"""

from typing import Any

from lxml import etree

# The values with which a property such as w:vanish is switched off. With no value, it is on.
_OFF = ("0", "false", "off")


def tag_like(element: Any, name: str) -> str:
    """Give the full name for `name` in the element's own namespace, which differs between Word's two formats."""
    return f"{{{etree.QName(element).namespace}}}{name}"


def attribute(element: Any, name: str) -> str:
    """Give an attribute of a Word element, or "" if it or the element is missing."""
    return "" if element is None else str(element.get(tag_like(element, name), ""))


def is_on(switch: Any) -> bool:
    """Tell whether a property such as w:vanish is present and not switched off."""
    return switch is not None and attribute(switch, "val") not in _OFF


class Styles:
    """The styles of one document. `root` is that of its styles.xml, or None if it has none."""

    def __init__(self, root: Any) -> None:
        styles = [] if root is None else root.findall("{*}style")
        self.by_id = {attribute(style, "styleId"): style for style in reversed(styles)}  # the first of an id wins
        self.by_id.pop("", None)
        self._defaults = _properties(None if root is None else root.find("{*}docDefaults/{*}rPrDefault/{*}rPr"))
        self._default_paragraph_style = ""
        for style in styles:
            if attribute(style, "type") == "paragraph" and attribute(style, "default") in ("1", "true", "on"):
                self._default_paragraph_style = attribute(style, "styleId")
        self._inherited: dict[tuple[str, str], dict[str, Any]] = {}

    def of_run(self, run: Any) -> dict[str, Any]:
        """Give the properties that hold for a run, each as its element, by name."""
        own = _properties(*run.findall("{*}rPr"))
        paragraph = next(run.iterancestors("{*}p"), None)
        table = next(run.iterancestors("{*}tbl"), None)
        table_style = "" if table is None else attribute(table.find("{*}tblPr/{*}tblStyle"), "val")
        return (
            self._defaults
            | self._of_style(table_style, "rPr")
            | self._of_style(self._style_of(paragraph), "rPr")
            | self._of_style(attribute(own.get("rStyle"), "val"), "rPr")
            | own
        )

    def outline_level(self, paragraph: Any) -> str:
        """Give a paragraph's level in the outline, from "0", or "" if it has none or is the title.

        Templates have heading styles of their own, which state a level or inherit one.
        """
        if own := attribute(paragraph.find("{*}pPr/{*}outlineLvl"), "val"):
            return own
        style_id = self._style_of(paragraph)
        style = self.by_id.get(style_id)
        if style is None or attribute(style.find("{*}name"), "val") == "Title":
            return ""
        return attribute(self._of_style(style_id, "pPr").get("outlineLvl"), "val")

    def _style_of(self, paragraph: Any) -> str:
        named = "" if paragraph is None else attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")
        return named or self._default_paragraph_style

    def _of_style(self, style_id: str, group: str) -> dict[str, Any]:
        """Give the properties that a style states or inherits, for runs (group "rPr") or for paragraphs ("pPr")."""
        if (style_id, group) not in self._inherited:
            lineage: list[Any] = []
            style = self.by_id.get(style_id)
            while style is not None and style not in lineage:
                lineage.append(style)
                style = self.by_id.get(attribute(style.find("{*}basedOn"), "val"))
            groups = (style.find(f"{{*}}{group}") for style in reversed(lineage))
            self._inherited[style_id, group] = _properties(*groups)
        return self._inherited[style_id, group]


def _properties(*groups: Any) -> dict[str, Any]:
    """Gather the children of these elements by name. A later one replaces an earlier one, and None is passed over."""
    return {child.tag.rpartition("}")[2]: child for group in groups if group is not None for child in group}
