"""The options of all stages together, and where they come from: flags, then a record's settings, then defaults."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from persum_tools.core.document import Document, Record
from persum_tools.core.errors import OptionError, RecordError
from persum_tools.core.options import Flags, Options
from persum_tools.graphs.graph import GraphOptions
from persum_tools.pipeline.stages import STAGES, is_users_own, stage_options
from persum_tools.ranking.methods import METHODS, RankOptions
from persum_tools.selection.options import SelectOptions
from persum_tools.selection.selectors import SELECTORS, Selector
from persum_tools.vectors.weighting import VectorOptions

_CHANGES_TEXT = {"normalize": ("boilerplate", "parentheticals"), "group": ("summaries",)}


@dataclass(frozen=True)
class Recipe:
    vectorize: VectorOptions
    graph: GraphOptions
    rank: RankOptions
    select: SelectOptions
    supplied: frozenset[str] = frozenset()
    """The stages whose results the user supplied."""

    @classmethod
    def of(cls, flags: Flags, document: Document | None = None, running: str = "select") -> "Recipe":
        """The stage that is running takes only its flags, if it is given any. Earlier ones amend their settings."""
        chosen: dict[str, Any] = {}
        supplied = set()
        has_flags = any(kind.pick(flags) for kind in stage_options().values())
        for stage, kind in stage_options().items():
            given = kind.pick(flags)
            earlier = document.settings.get(stage, {}) if document else {}
            if (given and stage == running) or given.get("method", earlier.get("method")) != earlier.get("method"):
                earlier = {}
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
        return cls(**chosen, supplied=frozenset(supplied))

    @property
    def by_stage(self) -> dict[str, Options]:
        return {stage: getattr(self, stage) for stage in stage_options()}

    @cached_property
    def selector(self) -> Selector:
        """The method's own. The user's scores, and the paper's redundancy rule, go by rank alone."""
        by_rank = "rank" in self.supplied or self.select.redundancy == "parsumist"
        return SELECTORS["greedy" if by_rank else METHODS[self.rank.method].selector]

    @cached_property
    def _usual_redundancy(self) -> str:
        return SELECTORS["greedy" if "rank" in self.supplied else METHODS[self.rank.method].selector].redundancy

    @cached_property
    def selection(self) -> SelectOptions:
        whole_sentences = self.select.whole_sentences and self.selector.edits  # elsewhere it changes nothing
        return replace(self.select, whole_sentences=whole_sentences).explicit(self._usual_redundancy)

    def stages_behind(self, last: str) -> list[str]:
        """A stage and those before it whose results it depends on."""
        needed = {last, *STAGES[last].needs}
        if last == "select" and self.selection.uses_vectors:
            needed.add("vectorize")
        if "rank" in needed and "rank" not in self.supplied:
            needed |= set(METHODS[self.rank.method].stages) - ({"vectorize"} if "graph" in self.supplied else set())
        return [stage for stage in STAGES if stage in needed]

    def settings(self, last: str) -> dict[str, Record]:
        options = self.by_stage | {"select": self.selection}
        return {stage: options[stage].settings() for stage in self.stages_behind(last) if stage not in self.supplied}

    @cached_property
    def _name(self) -> str:
        options = self.by_stage | {"select": self.selection.implicit(self._usual_redundancy)}
        stages = sorted(self.stages_behind("select"), key=lambda stage: stage != "rank")
        parts = (
            [STAGES[stage].own_name] if stage in self.supplied else options[stage].departures() for stage in stages
        )
        return "+".join(part for stage in parts for part in stage)

    def system(self, document: Document) -> str:
        """The method and every option that is not the default."""
        changes = (
            name
            for stage, names in _CHANGES_TEXT.items()
            for name in names
            if document.settings.get(stage, {}).get(name)
        )
        return self.select.system or "+".join([self._name, *changes])
