"""The table of stages, and the one place that decides when a stage's result is stale and must be dropped.

A result is PerSum's if the record's `settings` has an entry for its stage. Without one, the user supplied it.
core/ownership.py decides about the fields whose names users also give to other things.
"""

from collections.abc import Collection, Mapping
from functools import cache
from importlib import import_module
from typing import NamedTuple

from persum_tools.core.document import LINE_FIELDS, Document, Record, spare_name
from persum_tools.core.options import Options
from persum_tools.core.ownership import could_be_persums


class Stage(NamedTuple):
    """What one stage writes, and what it depends on."""

    # What it writes on a document.
    fields: tuple[str, ...] = ()
    # What it writes on the sentences.
    sentence_fields: tuple[str, ...] = ()
    # What it writes that data sets have too. These go only with a result of PerSum's.
    shared_fields: tuple[str, ...] = ()
    # The earlier stages whose options always bear on it. A ranking method may name more.
    needs: tuple[str, ...] = ()
    # module:class, for a stage that later ones run on demand. Named, since splitting must not load numpy.
    options: str | None = None
    # What a system's name calls a result that the user supplied.
    own_name: str = ""


# In the order in which they run.
STAGES = {
    "normalize": Stage(),
    "group": Stage(),
    "split": Stage(("sentences",)),
    "vectorize": Stage(
        sentence_fields=("terms", "vectors"),
        options="vectors.weighting:VectorOptions",
        own_name="own-vectors",
    ),
    "graph": Stage(
        ("edges",),
        needs=("vectorize",),
        options="graphs.graph:GraphOptions",
        own_name="own-graph",
    ),
    "rank": Stage(
        sentence_fields=("scores", "ranks", "features"),
        options="ranking.methods:RankOptions",
        own_name="own-scores",
    ),
    "select": Stage(
        ("selected", "excerpts", *LINE_FIELDS),
        shared_fields=("summary", "system", "budget"),
        needs=("rank",),
        options="selection.options:SelectOptions",
    ),
    "rouge": Stage(("rouge", "metrics")),
    "pyramid": Stage(("pyramid",)),
}


@cache
def stage_options() -> dict[str, type[Options]]:
    """Return the options class of each stage that later ones run on demand, importing its module."""
    classes = {}
    for stage, row in STAGES.items():
        if row.options:
            module, name = row.options.split(":")
            classes[stage] = getattr(import_module(f"persum_tools.{module}"), name)
    return classes


def has_result(document: Document, stage: str) -> bool:
    """Return whether the document holds a stage's result, whoever made it. Features alone are no ranking."""
    row = STAGES[stage]
    results = [getattr(document, name) for name in row.fields]
    if document.sentences:
        results += [getattr(document.sentences, name) for name in row.sentence_fields if name != "features"]
    return any(result is not None for result in results)


def is_made_here(document: Document, stage: str) -> bool:
    """Return whether PerSum has run this stage on the document."""
    return stage in document.settings


def is_users_own(document: Document, stage: str) -> bool:
    """Return whether the user supplied the vectors, graph or ranking, so that no settings can repeat it."""
    return bool(STAGES[stage].own_name) and not is_made_here(document, stage) and has_result(document, stage)


def disown_edits(document: Document) -> None:
    """Drop the settings of vectors or scores that no stage would have written so, which makes them the user's.

    PerSum writes dense vectors only under --lsa, and always writes scores and ranks together.
    """
    sentences = document.sentences
    if sentences is None:
        return
    if sentences.vectors is not None and document.settings.get("vectorize", {}).get("weighting") != "lsa":
        document.settings.pop("vectorize", None)
    if (sentences.scores is None) != (sentences.ranks is None):
        document.settings.pop("rank", None)


def stale_stages(document: Document, wanted: Mapping[str, Options], kept: Collection[str]) -> list[str]:
    """Return the stages whose results the document must lose before it is run with the wanted options.

    They are the first stage whose result those options would not give, and each later one that has a result.
    The stages in `kept` are passed over, since their results are the user's and are to be used.
    """
    stale: list[str] = []
    for stage, options in wanted.items():
        if stage in kept:
            continue
        if is_users_own(document, stage):
            stale.append(stage)
        elif is_made_here(document, stage):
            earlier_options = options.of(document.settings[stage])
            if stale or options.settings() != earlier_options.settings():
                stale.append(stage)
    return stale


def drop(document: Document, stage: str) -> None:
    """Forget one stage's result and its settings. A gold summary and its like stay."""
    row = STAGES[stage]
    for name in row.fields:
        setattr(document, name, None)
    for name in row.shared_fields:
        if could_be_persums(name, document.settings):
            setattr(document, name, None)
    if document.sentences:
        for name in row.sentence_fields:
            setattr(document.sentences, name, None)
    document.settings.pop(stage, None)


def drop_from(document: Document, stage: str) -> None:
    """Forget a stage's result and those of every later stage."""
    has_scores = document.rouge or document.metrics or document.pyramid
    if not (document.settings or document.sentences or document.selected or has_scores):
        return  # most documents are new, and have nothing to forget
    order = list(STAGES)
    for later in order[order.index(stage) :]:
        drop(document, later)


def adopt_gold_summary(document: Document) -> None:
    """Move a summary that PerSum did not write to the references."""
    if document.summary is None or could_be_persums("summary", document.settings):
        return
    references = document.references or []
    if document.summary.strip() and document.summary not in references:
        document.references = [*references, document.summary]
    document.summary = None


def set_aside_own_labels(document: Document) -> None:
    """Rename a `system` or `budget` that PerSum did not write, before selection writes its own."""
    for name in ("system", "budget"):
        value = getattr(document, name)
        if value is not None and not could_be_persums(name, document.settings):
            document.extra[spare_name(name, document.extra)] = value
            setattr(document, name, None)


def record_settings(document: Document, settings: Mapping[str, Record]) -> None:
    """Add to the document's settings, and keep them in the order of the stages, however those were run."""
    merged = document.settings | dict(settings)
    document.settings = {stage: merged[stage] for stage in STAGES if stage in merged} | merged
