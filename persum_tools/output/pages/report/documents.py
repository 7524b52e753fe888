"""Single documents: each sentence with its rank, or in its tier of a pyramid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from persum_tools.core.document import Document, Record
from persum_tools.output.pages.marking import cut_at_kept
from persum_tools.output.pages.report import figures
from persum_tools.output.pages.report.sections import Part, ReportSection, ShadedLine
from persum_tools.output.tables.paths import short_names
from persum_tools.output.tables.published import counted
from persum_tools.pipeline.recipe import Recipe
from persum_tools.pipeline.stages import has_result
from persum_tools.ranking.batch import Batch

_DRAWN_NEIGHBOURS = 20
_SHAPES = {
    "pyramid": "The largest tier is the lowest: the annotators often chose differently.",
    "diamond": "The largest tier is in the middle: the annotators partly agree.",
    "inverted": "The largest tier is the top one: the annotators mostly agree.",
}


def is_shown(document: Document) -> bool:
    is_scored = document.rouge is not None or document.metrics is not None
    return bool(document.pyramid) or (not is_scored and (has_result(document, "rank") or document.selected is not None))


def section(same: Sequence[Document]) -> ReportSection:
    """One document, as each system or each ratio has it."""
    parts: list[Part] = []
    by_ratio = {document.pyramid["ratio"]: document for document in same if document.pyramid}
    for document in by_ratio.values():
        parts += _tiers(document, document.pyramid or {})
    if by_ratio:
        parts.append(Part("The pyramid in figures", charts=list(figures.of_pyramids(_short(same[0].id), same))))
    for document in same:
        if document.pyramid is None:
            parts += _ranked(document)
    return ReportSection(_short(same[0].heading), parts)


def _short(name: object) -> str:
    return short_names([str(name)])[str(name)]


def _tiers(document: Document, pyramid: Record) -> Iterator[Part]:
    weights, annotators = pyramid["weights"], pyramid["annotators"]
    text = (
        f"{counted(annotators, 'annotator')} each chose sentences for a summary, and {pyramid['included']} of the "
        f"{len(weights)} were chosen at least once. {_SHAPES.get(pyramid['shape'], '')} Sentences are numbered from 0 "
        "in the text's order. The marked ones are the gold standard: the most often chosen that fit the budget."
    )
    yield Part(f"The pyramid at {pyramid['ratio']:.0%}", text)
    if not document.sentences or len(document.sentences.texts) != len(weights):
        return
    gold, tiers = set(pyramid["gold"]), dict[int, list[ShadedLine]]()
    for number, (sentence, weight) in enumerate(zip(document.sentences.texts, weights, strict=True)):
        tiers.setdefault(weight, []).append(ShadedLine(str(number), [(sentence, number in gold)], weight / annotators))
    for weight, lines in sorted(tiers.items(), reverse=True):
        who = f"{weight} of {annotators}" if weight else "nobody"
        yield Part(f"Chosen by {who}: {counted(len(lines), 'sentence')}", lines=lines)


def _ranked(document: Document) -> Iterator[Part]:
    sentences = document.require_sentences()
    ranks = _ranks(document) if has_result(document, "rank") else None
    shades = [1 - (rank - 1) / max(1, len(ranks) - 1) for rank in ranks] if ranks else [0.0] * len(sentences.texts)
    kept: dict[int, list[tuple[int, int]]] = {}
    for number, start, end in sorted({piece for excerpt in document.selection for piece in excerpt}):
        kept.setdefault(number, []).append((start, end))
    lines = [
        ShadedLine(
            str(ranks[number]) if ranks else "",
            cut_at_kept(text, kept.get(number, [])),
            round(shades[number], 2),
            f"score {sentences.scores[number]:.4f}" if sentences.scores else "",
        )
        for number, text in enumerate(sentences.texts)
    ]
    method = _short(document.system or document.settings.get("rank", {}).get("method", "its own scores"))
    if document.summary and kept:
        summary = [ShadedLine("", [(line, False)]) for line in document.summary.split("\n")]
        yield Part(f"The summary by {method}", lines=summary)
    marked = " The marked words are those that the summary keeps." * bool(kept)
    if not ranks:
        yield Part("The whole text", marked, lines=lines)
        return
    text = f"The sentences are in the text's order, each with its rank; 1 is the best.{marked}"
    yield Part(f"Sentences as ranked by {method}", text, lines=lines, key=("rank 1", f"rank {max(ranks)}"))
    recipe = Recipe.of({}, document)
    sparse = replace(recipe.graph, neighbors=recipe.graph.neighbors or _DRAWN_NEIGHBOURS)
    (edges,) = Batch([document]).using(recipe.vectorize, sparse).graph.edges
    yield Part("How alike the sentences are", charts=[figures.of_graph(_short(document.id), edges, ranks, shades)])


def _ranks(document: Document) -> list[int]:
    """From 1, also where the user gave only scores, or ranks of their own kind."""
    sentences = document.require_sentences()
    places: Sequence[float] = sentences.ranks or [-score for score in sentences.scores or ()]
    rank_of = {number: rank for rank, number in enumerate(sorted(range(len(places)), key=places.__getitem__), 1)}
    return [rank_of[number] for number in range(len(places))]
