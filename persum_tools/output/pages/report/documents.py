"""Single documents: each sentence with its rank, or in its tier of a pyramid."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from persum_tools.core.document import Document, Record
from persum_tools.output.pages.marking import cut_at_kept
from persum_tools.output.pages.report import figures
from persum_tools.output.pages.report.sections import Part, ReportSection, ShadedLine
from persum_tools.output.tables.paths import short_names
from persum_tools.output.tables.published import counted, listed
from persum_tools.pipeline.recipe import Recipe
from persum_tools.pipeline.stages import has_result
from persum_tools.ranking.batch import Batch

# The drawn graph joins each sentence to at most this many others, unless the record's own graph has a limit.
_DRAWN_NEIGHBOURS = 20
# What each shape of a pyramid means, if one tier is larger than all others.
_SHAPES = {
    "pyramid": "The largest tier is the lowest: the annotators often chose differently.",
    "diamond": "The largest tier is in the middle: the annotators partly agree.",
    "inverted": "The largest tier is the top one: the annotators mostly agree.",
}


def is_shown(document: Document) -> bool:
    """Tell whether a document gets a section of its own. A scored one is only counted in the statistics."""
    if document.pyramid:
        return True
    is_scored = document.rouge is not None or document.metrics is not None
    return not is_scored and (has_result(document, "rank") or document.selected is not None)


def section(same: Sequence[Document]) -> ReportSection:
    """Make the section of one document, from its records by each system or at each ratio."""
    parts: list[Part] = []
    pyramids = {_pyramid_title(document): document for document in same if document.pyramid}
    for title, document in pyramids.items():
        parts += _tiers(title, document, document.pyramid or {})
    if pyramids:
        by_title = {title: document.pyramid or {} for title, document in pyramids.items()}
        parts.append(Part("The pyramid in figures", charts=list(figures.of_pyramids(_short(same[0].id), by_title))))
    for document in same:
        if document.pyramid is None:
            parts += _ranked(document)
    return ReportSection(_short(same[0].heading), parts)


def _short(name: object) -> str:
    return short_names([str(name)])[str(name)]


def _pyramid_title(document: Document) -> str:
    ratio = f"{(document.pyramid or {})['ratio']:.0%}"
    return f"{ratio} in study {document.extra['study']}" if "study" in document.extra else ratio


def _tiers(title: str, document: Document, pyramid: Record) -> Iterator[Part]:
    """Yield what a pyramid shows in words, and then its sentences, a tier at a time from the top."""
    weights, annotators = pyramid["weights"], pyramid["annotators"]
    sentences = [
        f"{counted(annotators, 'annotator')} chose sentences for a summary, and {pyramid['included']} of the "
        f"{len(weights)} were chosen at least once.",
        _shape(pyramid),
        "Sentences are numbered from 0 in the text's order.",
        *_gold_standard(pyramid),
    ]
    yield Part(f"The pyramid at {title}", " ".join(filter(None, sentences)))
    if not document.sentences or len(document.sentences.texts) != len(weights):
        return
    gold = set(pyramid["gold"])
    tiers: dict[int, list[ShadedLine]] = defaultdict(list)
    for number, (sentence, weight) in enumerate(zip(document.sentences.texts, weights, strict=True)):
        tiers[weight].append(ShadedLine(str(number), [(sentence, number in gold)], weight / annotators))
    for weight, lines in sorted(tiers.items(), reverse=True):
        who = f"{weight} of {annotators}" if weight else "nobody"
        yield Part(f"Chosen by {who}: {counted(len(lines), 'sentence')}", lines=lines)


def _shape(pyramid: Record) -> str:
    """Say which tier is the largest. With one annotator there is no agreement to speak of."""
    if pyramid["annotators"] < 2 or not pyramid["included"]:
        return ""
    size = max(pyramid["tiers"][1:])
    largest = [str(weight) for weight, count in enumerate(pyramid["tiers"]) if weight and count == size]
    if len(largest) > 1:
        return f"No tier is the largest: those of weight {listed(largest)} have {counted(size, 'sentence')} each."
    return _SHAPES[pyramid["shape"]]


def _gold_standard(pyramid: Record) -> Iterator[str]:
    """Yield the sentences that say how the gold standard was chosen."""
    yield "The marked ones are the gold standard: the most often chosen that fit the budget."
    weights, gold = pyramid["weights"], pyramid["gold"]
    lightest = min((weights[sentence] for sentence in gold), default=0)
    taken = sum(weights[sentence] == lightest for sentence in gold)
    if lightest and taken < weights.count(lightest):
        yield f"It has only {taken} of the {weights.count(lightest)} that tie at weight {lightest}, earlier ones first."
    elif taken and not lightest:
        yield f"To fill the budget, it also has {taken} that nobody chose."


def _ranked(document: Document) -> Iterator[Part]:
    """Yield a document's summary, its sentences with their ranks and kept words, and the graph if they are ranked."""
    method = document.settings.get("rank", {}).get("method", "its own scores")
    system = _short(document.system or method)
    # A language model chooses the lines, but the ranks are not its own.
    ranker = method if document.settings.get("select", {}).get("llm") else system
    if document.summary and document.selection:
        summary = [ShadedLine("", [(line, False)]) for line in document.summary.split("\n")]
        yield Part(f"The summary by {system}", lines=summary)
    marked = "The marked words are those that the summary keeps." if document.selection else ""
    lines = _marked_lines(document)
    if not (lines and has_result(document, "rank")):
        yield Part("The whole text", marked, lines=lines)
        return

    ranks, scores = _ranks(document), document.require_sentences().scores
    shades = [1 - (rank - 1) / max(1, len(ranks) - 1) for rank in ranks]
    for number, line in enumerate(lines):
        tip = f"score {scores[number]:.4f}" if scores else ""
        lines[number] = ShadedLine(str(ranks[number]), line.pieces, round(shades[number], 2), tip)
    text = f"The sentences are in the text's order, each with its rank; 1 is the best. {marked}".strip()
    yield Part(f"Sentences as ranked by {ranker}", text, lines=lines, key=("rank 1", f"rank {max(ranks)}"))

    recipe = Recipe.of({}, document)
    sparse = replace(recipe.graph, neighbors=recipe.graph.neighbors or _DRAWN_NEIGHBOURS)
    (edges,) = Batch([document]).using(recipe.vectorize, sparse).graph.edges
    yield Part("How alike the sentences are", charts=[figures.of_graph(_short(document.id), edges, ranks, shades)])


def _marked_lines(document: Document) -> list[ShadedLine]:
    """Give each sentence cut into the pieces that the summary keeps and those that it leaves."""
    kept: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for excerpt in document.selection:
        for number, start, end in excerpt:
            kept[number].append((start, end))
    texts = document.require_sentences().texts
    return [ShadedLine("", cut_at_kept(text, kept[number])) for number, text in enumerate(texts)]


def _ranks(document: Document) -> list[int]:
    """Give each sentence's rank from 1, also where the user gave only scores, or ranks of their own kind."""
    sentences = document.require_sentences()
    places: Sequence[float] = sentences.ranks or [-score for score in sentences.scores or ()]
    best_first = sorted(range(len(places)), key=lambda number: places[number])
    rank_of = {number: rank for rank, number in enumerate(best_first, 1)}
    return [rank_of[number] for number in range(len(places))]
