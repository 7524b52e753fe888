"""Plain text for people and for line tools."""

from collections.abc import Iterable, Iterator

from persum_tools.core.document import Document, Selection
from persum_tools.core.outline import nested_outline
from persum_tools.core.text import one_line, printable
from persum_tools.output.writer import Writer
from persum_tools.persian.excerpts import excerpt_text

# How many of a sentence's features --explain prints beside its score.
_SHOWN_FEATURES = 4


def _lines(lines: Iterable[str]) -> bytes:
    """The lines that are not empty, encoded, and without anything that a terminal would obey."""
    return printable("".join([line + "\n" for line in lines if line])).encode(errors="replace")


def _text(document: Document) -> bytes:
    """The text, under its title and a blank line if it has one."""
    title = one_line(document.title) + "\n" if document.title else ""
    return _lines([title, document.require_text()])


def _sentences(document: Document) -> bytes:
    return _lines(map(one_line, document.require_sentences().texts))


def _ranking(document: Document) -> bytes:
    """A row for each sentence, the best first: its rank, score and text and, under --explain, its main features."""
    sentences = document.require_sentences()
    features = sentences.features or [{} for _ in sentences.texts]
    reasons = map(_reasons, features)
    rows = zip(sentences.ranks or (), sentences.scores or (), sentences.texts, reasons, strict=True)
    return _lines(f"{rank}\t{score:.4f}\t{one_line(text)}{why}" for rank, score, text, why in sorted(rows))


def _reasons(features: dict[str, float]) -> str:
    """A further column with the features that weigh most, or nothing if there are none."""
    if not features:
        return ""
    weightiest = sorted(features, key=lambda name: -abs(features[name]))[:_SHOWN_FEATURES]
    return "\t" + " ".join(f"{name}={features[name]:+.3f}" for name in weightiest)


def summary_lines(document: Document, excerpts: Selection) -> list[str]:
    """Give some of a summary's lines as they are printed, which under --cite is each with its citation."""
    texts = document.require_sentences().texts
    lines = [excerpt_text(texts, excerpt) for excerpt in excerpts]
    if not document.settings.get("select", {}).get("cite"):
        return lines
    from persum_tools.persian.citations import citation, cited

    return [cited(line, citation(document, excerpt)) for line, excerpt in zip(lines, excerpts, strict=True)]


def _summary(document: Document) -> bytes:
    """The summary, which under --sections is an outline with Markdown headings."""
    settings = document.settings.get("select", {})
    if not (settings.get("sections") or settings.get("cite")):
        return _lines([document.require_summary()])
    parts = []
    for nesting, title, excerpts in nested_outline(document):
        heading = title and f"{'#' * (2 + nesting)} {one_line(title)}"
        parts.append(_lines([heading, *summary_lines(document, excerpts)]))
    return b"\n".join(parts)


def _titled_summary(document: Document) -> bytes:
    """The summary under its title or id. A story is written as it is in a digest."""
    from persum_tools.output.pages.digest import plain, view
    from persum_tools.stories.articles import is_story

    if is_story(document):
        return plain.lone_story(view.story_of(document)).encode(errors="replace")
    return _lines([f"# {view.heading_of(document)}"]) + _summary(document)


def _gold(document: Document) -> bytes:
    """The gold summary that persum-pyramid made."""
    return _lines([(document.pyramid or {})["gold_text"]])


def _with_blank_lines(parts: Iterable[bytes]) -> Iterator[bytes]:
    """The documents' parts, with a blank line between each and the next."""
    for number, part in enumerate(parts):
        yield b"\n" + part if number else part


TEXT = Writer(_text, _with_blank_lines)
SENTENCES = Writer(_sentences, _with_blank_lines)
RANKING = Writer(_ranking, _with_blank_lines)
SUMMARY = Writer(_summary, _with_blank_lines)
TITLED_SUMMARY = Writer(_titled_summary, _with_blank_lines)
GOLD = Writer(_gold, _with_blank_lines)
