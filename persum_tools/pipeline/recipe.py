"""The options of all stages together, and where they come from: flags, then a record's settings, then defaults."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from persum_tools.core.document import Document, Record
from persum_tools.core.errors import OptionError, RecordError
from persum_tools.core.options import Flags, Options
from persum_tools.graphs.graph import GraphOptions
from persum_tools.pipeline.stages import STAGES, is_users_own, stage_options
from persum_tools.ranking.methods import METHODS, RankOptions
from persum_tools.selection.options import LlmOptions, SelectOptions
from persum_tools.selection.selectors import SELECTORS, Selector
from persum_tools.vectors.weighting import VectorOptions

# By stage, the earlier options that change the text which is summarized, and so are part of a system's name.
_CHANGES_TEXT = {"normalize": ("boilerplate", "parentheticals"), "group": ("summaries",)}


@dataclass(frozen=True)
class Recipe:
    """All that decides one document's summary."""

    vectorize: VectorOptions
    graph: GraphOptions
    rank: RankOptions
    select: SelectOptions
    # The stages whose results the user supplied.
    supplied: frozenset[str] = frozenset()
    # These come from flags alone, and may hold a key.
    llm: LlmOptions = field(default_factory=LlmOptions, repr=False)

    @classmethod
    def of(cls, flags: Flags, document: Document | None = None, running: str = "select") -> "Recipe":
        """Settle each stage's options for a document, when the stage `running` is run with these flags."""
        llm = LlmOptions.of(flags)
        has_flags = llm.llm is not None or any(kind.pick(flags) for kind in stage_options().values())
        chosen: dict[str, Any] = {}
        supplied = set()
        for stage, kind in stage_options().items():
            given = kind.pick(flags)
            earlier = _still_holding(document.settings.get(stage, {}) if document else {}, given, stage == running)
            if has_flags:  # a name is for the system it was given to
                earlier = {name: value for name, value in earlier.items() if name != "system"}
            try:
                chosen[stage] = kind.of({**earlier, **given})
            except OptionError as error:
                if not earlier:
                    raise
                raise RecordError(f"with settings.{stage}, {error}") from error
            if document and is_users_own(document, stage) and stage != running and given.keys() <= {"model"}:
                supplied.add(stage)
        return cls(**chosen, supplied=frozenset(supplied), llm=llm)

    @property
    def by_stage(self) -> dict[str, Options]:
        """Each stage's options under its name."""
        return {stage: getattr(self, stage) for stage in stage_options()}

    @property
    def uses_llm(self) -> bool:
        """Whether a language model chooses the lines, in place of `selector`."""
        return self.llm.llm is not None

    @property
    def edits(self) -> bool:
        """Whether sentences are shortened, and those that a later report corrects are left out."""
        return self.uses_llm or self.selector.edits

    @cached_property
    def selector(self) -> Selector:
        """The method's own selector. But the paper's redundancy rule takes whole sentences by rank."""
        return SELECTORS["greedy"] if self.select.redundancy == "parsumist" else self._usual_selector

    @cached_property
    def _usual_selector(self) -> Selector:
        """The selector that the method names, or for the user's own scores the one that goes by rank."""
        return SELECTORS["greedy" if "rank" in self.supplied else METHODS[self.rank.method].selector]

    @cached_property
    def selection(self) -> SelectOptions:
        """The select stage's options with their defaults filled in, as the selector takes them."""
        whole_sentences = self.select.whole_sentences and self.edits  # elsewhere it changes nothing
        return replace(self.select, whole_sentences=whole_sentences).explicit(self._usual_selector.redundancy)

    def stages_behind(self, last: str) -> list[str]:
        """Give the stage `last` and those before it whose results it depends on, in order."""
        needed = {last, *STAGES[last].needs}
        if last == "select" and self.selection.uses_vectors:
            needed.add("vectorize")
        if "rank" in needed and "rank" not in self.supplied:
            for_method = set(METHODS[self.rank.method].stages)
            if "graph" in self.supplied:  # the user's graph was made without our vectors
                for_method.discard("vectorize")
            needed |= for_method
        return [stage for stage in STAGES if stage in needed]

    def settings(self, last: str) -> dict[str, Record]:
        """Give what a record keeps of the stage `last` and of those behind it, by stage."""
        options = self.by_stage | {"select": self.selection}
        own_stages = [stage for stage in self.stages_behind(last) if stage not in self.supplied]
        settings = {stage: options[stage].settings() for stage in own_stages}
        if self.uses_llm and "select" in settings:
            settings["select"]["llm"] = True  # that a model was asked, but never which or how
        return settings

    def system(self, document: Document) -> str:
        """Give the name for a document's `system`: the method, and every option that is not the default."""
        if self.select.system:
            return self.select.system
        if self.uses_llm:
            return "llm"
        parts = [self._name]
        for stage, names in _CHANGES_TEXT.items():
            parts += [name for name in names if document.settings.get(stage, {}).get(name)]
        return "+".join(parts)

    @cached_property
    def _name(self) -> str:
        """The part of a system's name that is the same for every document. The method comes first."""
        options = self.by_stage | {"select": self.selection.implicit(self._usual_selector.redundancy)}
        parts = []
        for stage in sorted(self.stages_behind("select"), key=lambda stage: stage != "rank"):
            parts += [STAGES[stage].own_name] if stage in self.supplied else options[stage].departures()
        return "+".join(parts)


def _still_holding(earlier: Record, given: Record, is_running: bool) -> Record:
    """Those of a record's settings for one stage that still hold beside the flags `given` for it.

    The stage that is running takes only its flags, if it has any. Flags amend an earlier stage's settings, unless
    they name another method.
    """
    changes_method = "method" in given and given["method"] != earlier.get("method")
    return {} if (given and is_running) or changes_method else earlier


def check_llm_flags(flags: Flags) -> None:
    """Raise OptionError for flags that --llm needs or would ignore."""
    if LlmOptions.of(flags).llm is not None and (flags.get("redundancy") or flags.get("max_similarity") is not None):
        raise OptionError("--llm leaves repeats to the model; leave out --redundancy and --max-similarity")
