"""Where a summary's line can be looked up, in words for its reader: «فصل سوم: نتایج، ص ۴۲»."""

from persum_tools.core.document import Document, Excerpt
from persum_tools.core.outline import section_at
from persum_tools.core.text import one_line
from persum_tools.persian.characters import persian_digits


def citation(document: Document, excerpt: Excerpt) -> str | None:
    """Give the heading and the page of one line of a summary, or None if the document has neither.

    A line of a group has its article's title or id in place of a heading. A story's has none, since a digest
    names the outlet and time of each line anyway.
    """
    starts = document.sentences and document.sentences.starts
    if not starts:
        return None
    # Pieces of other sentences only name the speaker.
    sentence, _, last_end = excerpt[-1]
    first_start = min(start for own, start, _ in excerpt if own == sentence)
    start, end = starts[sentence] + first_start, starts[sentence] + last_end
    parts = [_article(document, start) or _heading(document, start), _pages(document, start, end)]
    return "، ".join(filter(None, parts)) or None


def cited(line: str, place: str | None) -> str:
    """Give a line as --cite prints it, with its citation in square brackets."""
    return f"{line} [{place}]" if place else line


def _article(document: Document, offset: int) -> str | None:
    if len(document.sources or ()) > 1 and not document.settings.get("group", {}).get("stories"):
        for source in document.sources or ():
            if source.start <= offset < source.end:
                return one_line(source.title or str(source.id))
    return None


def _heading(document: Document, offset: int) -> str | None:
    """Give the nearest heading above an offset. One that recurs, as «بخش یکم» may, comes after its parent."""
    section, sections = section_at(document, offset), document.sections or []
    if section is None:
        return None
    titles = [section.title]
    if sum(other.title == section.title for other in sections) > 1:
        parents = [other.title for other in sections if other.level < section.level and other.start <= offset]
        titles = [*parents[-1:], section.title]
    return one_line("، ".join(titles))


def _pages(document: Document, start: int, end: int) -> str | None:
    numbers = [page.number for page in document.pages or () if page.start < end and start < page.end]
    if not numbers:
        return None
    if len(numbers) == 1:
        return f"ص {persian_digits(numbers[0])}"
    return f"ص {persian_digits(numbers[0])} تا {persian_digits(numbers[-1])}"
