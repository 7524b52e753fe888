"""Layers that are switched off when a PDF opens, which the PDF standard calls optional content.

A page puts text on a layer as `/OC /Draft BDC (Not for release) Tj EMC`. If the layer /Draft is off, the instruction
`Tj`, which shows the text, is erased.
"""

from typing import Any

import pikepdf

from persum_tools.intake.readers.pdf.repairs.streams import as_list, look_up

# The instructions that show text, or place a form or a picture.
_DRAWING = frozenset(("Tj", "TJ", "'", '"', "Do"))


class Layers:
    """Which of a PDF's layers show on screen by default."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf = pdf
        defaults = look_up(pdf.Root, "/OCProperties", "/D")
        self.has_any = defaults is not None
        self._is_on_unless_listed = look_up(defaults, "/BaseState") != "/OFF"
        self._on = _object_numbers(look_up(defaults, "/ON"))
        self._off = _object_numbers(look_up(defaults, "/OFF"))

    def erase_from_page(self, page: pikepdf.Page) -> bool:
        """Erase what the page draws on hidden layers, and tell whether there was any."""
        content = self._visible_content(page, page.obj.get("/Resources"))
        if content is not None:
            page.obj.Contents = self._pdf.make_stream(content)
        return content is not None

    def erase_from_form(self, form: Any, resources: Any) -> bool:
        """Erase what the form draws on hidden layers, and tell whether there was any."""
        content = self._visible_content(form, resources)
        if content is not None:
            form.write(content)
        return content is not None

    def _visible_content(self, drawing: Any, resources: Any) -> bytes | None:
        """Give the instructions of a page or form without those that draw hidden things, or None if it has none."""
        instructions = pikepdf.parse_content_stream(drawing)
        kept = []
        # For each marked part that is open, whether it shows.
        open_parts: list[bool] = []
        for instruction in instructions:
            operator, operands = str(instruction.operator), instruction.operands
            if operator in ("BDC", "BMC"):
                is_layer = len(operands) == 2 and operands[0] == "/OC"
                open_parts.append(not is_layer or self._shows(_named(resources, "/Properties", operands[1])))
            elif operator == "EMC" and open_parts:
                open_parts.pop()
            is_hidden = operator in _DRAWING and not all(open_parts)
            if operator == "Do" and operands and not is_hidden:
                is_hidden = not self._shows(look_up(_named(resources, "/XObject", operands[0]), "/OC"))
            if not is_hidden:
                kept.append(instruction)
        return pikepdf.unparse_content_stream(kept) if len(kept) < len(instructions) else None

    def _shows(self, condition: Any) -> bool:
        """Evaluate a layer, a rule over several layers, or an expression such as `[/Not layer]`."""
        if isinstance(condition, pikepdf.Array) and len(condition) > 1:
            operator, *operands = as_list(condition)
            states = [self._shows(operand) for operand in operands]
            return {"/And": all(states), "/Not": not states[0]}.get(str(operator), any(states))
        if not isinstance(condition, pikepdf.Dictionary):
            return True
        if "/VE" in condition:
            return self._shows(condition.VE)
        if "/OCGs" in condition:
            states = [self._shows(layer) for layer in as_list(condition.OCGs) if layer is not None]
            by_policy = {"/AllOn": all(states), "/AnyOff": not all(states), "/AllOff": not any(states)}
            return not states or by_policy.get(str(condition.get("/P")), any(states))
        is_only_for_print = look_up(condition, "/Usage", "/View", "/ViewState") == "/OFF"
        if is_only_for_print or condition.objgen in self._off:
            return False
        return self._is_on_unless_listed or condition.objgen in self._on


def _object_numbers(layers: Any) -> set[tuple[int, int]]:
    return {layer.objgen for layer in as_list(layers) if isinstance(layer, pikepdf.Dictionary) and layer.is_indirect}


def _named(resources: Any, kind: str, operand: Any) -> Any:
    """Give the resource that an operand names. An operand may also be the thing itself."""
    return look_up(resources, kind, operand) if isinstance(operand, pikepdf.Name) else operand
