"""A document's sections, as --sections and the pages see them."""

from bisect import bisect_right

from persum_tools.core.document import Document, Section, Selection


def top_sections(document: Document) -> list[Section]:
    """Its parts in order, covering the whole text. What stands before the first heading has no title.

    A lone heading above all the others names the whole, so the level below it counts.
    """
    sections, end = document.sections or [], len(document.text or "")
    levels = sorted({section.level for section in sections})
    top = next((level for level in levels if sum(own.level <= level for own in sections) > 1), max(levels, default=0))
    openings = [section for section in sections if section.level <= top]
    if not openings or openings[0].start > 0:
        openings.insert(0, Section("", top, 0, end))
    ends = [*(section.start for section in openings[1:]), end]
    return [section._replace(end=own_end) for section, own_end in zip(openings, ends, strict=True)]


def outline(document: Document) -> list[tuple[str, Selection]]:
    """The summary's excerpts under their headings. Without --sections they are one part, with no heading."""
    starts = document.sentences and document.sentences.starts
    if not (starts and document.settings.get("select", {}).get("sections")):
        return [("", document.selection)]
    sections = top_sections(document)
    openings = [section.start for section in sections]
    parts: list[Selection] = [[] for _ in sections]
    for excerpt in document.selection:
        parts[bisect_right(openings, starts[excerpt[-1][0]]) - 1].append(excerpt)
    return [(section.title, part) for section, part in zip(sections, parts, strict=True) if part]
