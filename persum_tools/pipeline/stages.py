"""The table of stages, and the one place that decides whether a result is PerSum's, the user's own, or stale.

A result is PerSum's if the record's `settings` has an entry for its stage. Without one it is the user's.
"""

from collections.abc import Collection, Mapping
from functools import cache
from importlib import import_module
from typing import NamedTuple

from persum_tools.core.document import LINE_FIELDS, Document, Record, spare_name
from persum_tools.core.options import Options


class Stage(NamedTuple):
    fields: tuple[str, ...] = ()
    """What it writes on a document."""
    sentence_fields: tuple[str, ...] = ()
    """What it writes on the sentences."""
    shared_fields: tuple[str, ...] = ()
    """What it writes that data sets have too. These go only with a result of PerSum's."""
    needs: tuple[str, ...] = ()
    """The earlier stages whose options always bear on it. A ranking method may name more."""
    options: str | None = None
    """module:class, for a stage that later ones run on demand. Named, since splitting must not load numpy."""
    own_name: str = ""
    """What a system's name calls a result that the user supplied."""


STAGES = {
    "normalize": Stage(),
    "group": Stage(),
    "split": Stage(("sentences",)),
    "vectorize": Stage((), ("terms", "vectors"), options="vectors.weighting:VectorOptions", own_name="own-vectors"),
    "graph": Stage(("edges",), needs=("vectorize",), options="graphs.graph:GraphOptions", own_name="own-graph"),
    "rank": Stage((), ("scores", "ranks", "features"), options="ranking.methods:RankOptions", own_name="own-scores"),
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
    named = {stage: row.options.split(":") for stage, row in STAGES.items() if row.options}
    return {stage: getattr(import_module(f"persum_tools.{module}"), name) for stage, (module, name) in named.items()}


def has_result(document: Document, stage: str) -> bool:
    row, sentences = STAGES[stage], document.sentences
    results = [getattr(document, name) for name in row.fields]
    results += [getattr(sentences, name) for name in row.sentence_fields if sentences and name != "features"]
    return any(result is not None for result in results)


def is_made_here(document: Document, stage: str) -> bool:
    return stage in document.settings


def is_users_own(document: Document, stage: str) -> bool:
    """Whether the user supplied the vectors, graph or ranking, so that no settings can repeat it."""
    return bool(STAGES[stage].own_name) and not is_made_here(document, stage) and has_result(document, stage)


def disown_edits(document: Document) -> None:
    """Vectors or scores that no stage would have written so are the user's, whatever the settings say."""
    if (sentences := document.sentences) is None:
        return
    if sentences.vectors is not None and document.settings.get("vectorize", {}).get("weighting") != "lsa":
        document.settings.pop("vectorize", None)
    if (sentences.scores is None) != (sentences.ranks is None):
        document.settings.pop("rank", None)


def stale_stages(document: Document, wanted: Mapping[str, Options], kept: Collection[str]) -> list[str]:
    """The first stage that the wanted options change, and all that PerSum built on it, but for those `kept`."""
    stale: list[str] = []
    for stage, options in wanted.items():
        if stage in kept or not (is_made_here(document, stage) or is_users_own(document, stage)):
            continue
        if (
            stale
            or is_users_own(document, stage)
            or options.settings() != options.of(document.settings[stage]).settings()
        ):
            stale.append(stage)
    return stale


def drop(document: Document, stage: str) -> None:
    """Forget one stage's result."""
    row = STAGES[stage]
    was_made_here = document.settings.pop(stage, None) is not None
    for name in row.fields + row.shared_fields * was_made_here:
        setattr(document, name, None)
    for name in row.sentence_fields if document.sentences else ():
        setattr(document.sentences, name, None)


def drop_from(document: Document, stage: str) -> None:
    """Forget a stage's result and those of every later stage."""
    if (
        document.settings
        or document.sentences
        or document.rouge
        or document.metrics
        or document.pyramid
        or document.selected
    ):
        for later in list(STAGES)[list(STAGES).index(stage) :]:
            drop(document, later)


def adopt_gold_summary(document: Document) -> None:
    """Move a summary that PerSum did not write to the references."""
    if document.summary is not None and not is_made_here(document, "select"):
        if document.summary.strip() and document.summary not in (document.references or ()):
            document.references = [*(document.references or ()), document.summary]
        document.summary = None


def set_aside_own_labels(document: Document) -> None:
    """Keep a `system` or `budget` that PerSum did not write, before selection writes its own."""
    for name in () if is_made_here(document, "select") else ("system", "budget"):
        if (value := getattr(document, name)) is not None:
            document.extra[spare_name(name, document.extra)] = value
            setattr(document, name, None)


def record_settings(document: Document, settings: Mapping[str, Record]) -> None:
    """In the order of the stages, however they were divided among commands."""
    merged = document.settings | dict(settings)
    document.settings = {stage: merged[stage] for stage in STAGES if stage in merged} | merged
