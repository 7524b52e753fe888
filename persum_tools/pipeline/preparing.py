"""The two stages that work on text alone: normalize and split. They load no numpy, and so start at once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from persum_tools.core.document import Document, Section, Sentences
from persum_tools.core.errors import RecordError
from persum_tools.core.offsets import follow_text
from persum_tools.core.options import Options, option
from persum_tools.persian import spelling
from persum_tools.persian.furniture import strip_furniture, strip_parentheticals
from persum_tools.persian.posts import is_post, post_sentences
from persum_tools.persian.sentences import Span, split_sentences
from persum_tools.pipeline.stages import adopt_gold_summary, drop_from

_RENUMBERED = "this would change the sentences that extracts numbers; leave this stage out"


@dataclass(frozen=True)
class NormalizeOptions(Options):
    boilerplate: bool = option(False, "Strip breadcrumbs, sign-offs, credits and openers such as «به گزارش …،»")
    parentheticals: bool = option(False, "Strip what stands in round brackets")


def normalize(documents: Iterable[Document], options: NormalizeOptions) -> None:
    """Put each document's text and titles in standard spelling, and drop the results that rested on the old text.

    A record whose `extracts` number its sentences is refused if the count of sentences would change.
    """
    settings = options.settings()
    for document in documents:
        text = document.require_text()
        numbered = _count_sentences(document) if "extracts" in document.extra else None
        drop_from(document, "split")
        earlier = document.settings.get("normalize", {})
        document.settings["normalize"] = {name: value or earlier.get(name, False) for name, value in settings.items()}
        document.title = document.title and spelling.normalize(document.title)
        if document.sources:
            for source in document.sources:
                source.title = source.title and spelling.normalize(source.title)
            document.join_sources([_clean(text[source.start : source.end], options) for source in document.sources])
        elif document.sections:
            document.text, document.sections = _clean_by_section(text, document.sections, options)
        else:
            document.text = _clean(text, options)
        follow_text(document, text)
        if numbered is not None and numbered != _count_sentences(document):
            raise RecordError(_RENUMBERED)


def _count_sentences(document: Document) -> int:
    split([copy := replace(document, settings={})])
    return len(copy.require_sentences().texts)


def _clean(text: str, options: NormalizeOptions) -> str:
    """Normalize and strip a text until nothing more changes, since one removal can uncover another."""
    text = spelling.normalize(text)
    while options.boilerplate or options.parentheticals:
        stripped = strip_furniture(text) if options.boilerplate else text
        stripped = strip_parentheticals(stripped) if options.parentheticals else stripped
        if stripped == text:
            break
        text = spelling.normalize(stripped)
    return text


def _clean_by_section(text: str, sections: list[Section], options: NormalizeOptions) -> tuple[str, list[Section]]:
    """Give the cleaned text, and the sections at their places in it."""
    cuts = sorted({0, len(text), *(offset for section in sections for offset in (section.start, section.end))})
    parts = [_clean(text[start:end], options).strip() for start, end in pairwise(cuts)]
    cleaned = "\n".join(filter(None, parts))
    offsets = accumulate((len(part) + bool(part) for part in parts), initial=0)
    moved = {cut: min(offset, len(cleaned)) for cut, offset in zip(cuts, offsets, strict=True)}
    return cleaned, [
        Section(spelling.normalize(title), level, moved[start], moved[end]) for title, level, start, end in sections
    ]


def split(documents: Iterable[Document]) -> None:
    """Give each document its sentences. In a group, each source is split on its own."""
    for document in documents:
        text, held = document.require_text(), document.sentences
        drop_from(document, "split")
        if document.sources:
            parts = [sentences_of(text, source.start, source.end) for source in document.sources]
            spans = [span for part in parts for span in part]
            sources = [number for number, part in enumerate(parts) for _ in part]
        else:
            spans, sources = sentences_of(text, 0, len(text)), None
        document.sentences = Sentences.at(text, spans, sources)
        if held and "extracts" in document.extra and held.texts != document.sentences.texts:
            raise RecordError(_RENUMBERED)


def sentences_of(text: str, start: int, end: int) -> list[Span]:
    """Give the sentences of one article, text[start:end]. A channel's post loses its bullets and its signature."""
    article = text[start:end]
    in_post = post_sentences(article) if is_post(article) else []
    return [(start + first, start + last) for first, last in in_post] or split_sentences(text, start, end)


def split_if_needed(documents: Iterable[Document]) -> None:
    """Split the documents that have no sentences yet, and leave the others as they are."""
    split(document for document in documents if document.sentences is None)


def reset_to_sentences(documents: Sequence[Document]) -> None:
    """Leave only the text, its sentences and its references, as an experiment starts from."""
    for document in documents:
        adopt_gold_summary(document)
        drop_from(document, "vectorize")
    split_if_needed(documents)
