"""A summary's lines on its document, with every field that has an entry for each line kept in step."""

from collections.abc import Sequence

from persum_tools.core.document import LINE_FIELDS, Document, Excerpt, Selection, main_sentences
from persum_tools.persian.excerpts import summary_text
from persum_tools.ranking.batch import Batch
from persum_tools.selection.candidates import Candidates, candidates_of
from persum_tools.selection.options import SelectOptions
from persum_tools.selection.speakers import label_of


def store_lines(
    candidates: Candidates, selection: Selection, rules: list[list[str]] | None = None, *, finds_speakers: bool = True
) -> None:
    """Give a document these lines as its summary, each with its speaker and, under --cite, its citation.

    `rules` are what --explain says of each line.
    """
    document = candidates.document
    _store_excerpts(document, selection)
    if finds_speakers:
        document.speakers = [label_of(candidates, sentence) for sentence in main_sentences(selection)]
    document.rules = rules
    if rules is not None:  # this tells our field from a user's own `rules`; a batch shares the old settings
        document.settings["select"] = document.settings["select"] | {"explain": True}
    if document.settings.get("select", {}).get("cite"):
        from persum_tools.persian.citations import citation

        document.citations = [citation(document, excerpt) for excerpt in selection]


def keep_lines(document: Document, places: Sequence[int]) -> None:
    """Cut a summary down to the lines at these places."""
    _store_excerpts(document, [document.selection[place] for place in places])
    for name in LINE_FIELDS:
        if entries := getattr(document, name):
            setattr(document, name, [entries[place] for place in places])


def add_sentence(document: Document, sentence: int) -> None:
    """Put a whole sentence into a summary, in reading order, and in place of any shorter form of it."""
    keep_lines(document, [place for place, own in enumerate(main_sentences(document.selection)) if own != sentence])
    selection, rules = list(document.selection), document.rules
    place = sum(own < sentence for own in main_sentences(selection))
    selection[place:place] = document.require_sentences().whole([sentence])
    if rules is not None:
        rules.insert(place, [])
    (candidates,) = candidates_of(Batch([document]), SelectOptions())
    store_lines(candidates, selection, rules)


def rules_behind(candidates: Candidates, excerpt: Excerpt) -> list[str]:
    """Give the names of the shortening rules that made one of the default selector's lines."""
    sentence, _, _ = excerpt[-1]
    if sentence not in candidates.prose:
        return []
    if chosen := candidates.line_with(excerpt):
        return list(chosen.rules)
    # The selector gave the line its «اما» back, which only moves the start of its first piece.
    for line in candidates.lines_of(sentence):
        if line.excerpt[1:] == excerpt[1:] and line.excerpt[0][2] == excerpt[0][2]:
            return [*line.rules, "connective-restored"]
    return []


def _store_excerpts(document: Document, selection: Selection) -> None:
    document.selected, document.excerpts = main_sentences(selection), selection
    document.summary = summary_text(document.require_sentences().texts, selection)
