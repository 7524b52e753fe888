"""A document's sections, as --sections and the pages see them."""

from bisect import bisect_right

from persum_tools.core.document import Document, Section, Selection


def top_sections(document: Document, depth: int | None = None) -> list[Section]:
    """Give a document's parts in order, covering the whole text. What stands before the first heading has no title.

    Every heading down to the level `depth` opens a part. By default that is the highest level with more than one
    heading, since a lone heading above all the others only names the whole.
    """
    sections, end = document.sections or [], len(document.text or "")
    deepest = _top_level(sections)
    if depth is not None:
        deepest = max(depth, min((section.level for section in sections), default=0))
    openings = [section for section in sections if section.level <= deepest]
    if not openings or openings[0].start > 0:
        openings.insert(0, Section("", deepest, 0, end))
    ends = [*(section.start for section in openings[1:]), end]
    return [section._replace(end=own_end) for section, own_end in zip(openings, ends, strict=True)]


def _top_level(sections: list[Section]) -> int:
    levels = sorted({section.level for section in sections})
    for level in levels:
        if sum(section.level <= level for section in sections) > 1:
            return level
    return max(levels, default=0)


def section_at(document: Document, offset: int) -> Section | None:
    """Give the section of the nearest heading at or above a place in the text, which is the innermost one."""
    sections = document.sections or []
    before = bisect_right(sections, offset, key=lambda section: section.start)
    return sections[before - 1] if before else None


def outline(document: Document) -> list[tuple[str, Selection]]:
    """Give the summary's excerpts under their headings. Without --sections they are one part, with no heading."""
    return [(title, excerpts) for _, title, excerpts in nested_outline(document)]


def nested_outline(document: Document) -> list[tuple[int, str, Selection]]:
    """Give the same as `outline`, each part with how many headings stand above its own.

    A part without excerpts is left out, unless --depth puts other parts under it.
    """
    settings = document.settings.get("select", {})
    starts = document.sentences and document.sentences.starts
    if not (starts and settings.get("sections")):
        return [(0, "", document.selection)]

    sections = top_sections(document, settings.get("depth"))
    openings = [section.start for section in sections]
    excerpts: list[Selection] = [[] for _ in sections]
    for excerpt in document.selection:
        sentence, _, _ = excerpt[-1]
        excerpts[bisect_right(openings, starts[sentence]) - 1].append(excerpt)

    top_level = _top_level(document.sections or [])
    above: list[int] = []
    shown: dict[int, tuple[int, str, Selection]] = {}
    for place, section in enumerate(sections):
        above = [other for other in above if top_level <= sections[other].level < section.level]
        if excerpts[place]:
            for nesting, own in enumerate([*above, place]):
                shown[own] = (nesting, sections[own].title, excerpts[own])
        above.append(place)
    return list(shown.values())
