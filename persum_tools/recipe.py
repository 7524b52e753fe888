"""The options of all stages together, and where they come from: flags, then a record's settings, then defaults."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from persum_tools.document import Document, Record
from persum_tools.errors import OptionError, RecordError
from persum_tools.options import Flags, Options
from persum_tools.ranking.graph import GraphOptions
from persum_tools.ranking.methods import METHODS, RankOptions
from persum_tools.ranking.selection import SelectOptions
from persum_tools.ranking.vectors import VectorOptions

STAGE_OPTIONS: dict[str, type[Options]] = {
    "vectorize": VectorOptions,
    "graph": GraphOptions,
    "rank": RankOptions,
    "select": SelectOptions,
}
_BROUGHT_NAMES = {"vectorize": "own-vectors", "graph": "own-graph", "rank": "own-scores"}
_CHANGES_TEXT = {"normalize": ("boilerplate", "parentheticals"), "group": ("summaries",)}


@dataclass(frozen=True)
class Recipe:
    vectorize: VectorOptions
    graph: GraphOptions
    rank: RankOptions
    select: SelectOptions
    brought: frozenset[str] = frozenset()
    """The stages whose results the user supplied."""

    @classmethod
    def of(cls, flags: Flags, document: Document | None = None, running: str = "select") -> "Recipe":
        """The stage that is running takes only its flags, if it is given any. Earlier ones amend their settings."""
        chosen: dict[str, Any] = {}
        brought = set()
        for stage, kind in STAGE_OPTIONS.items():
            given = kind.pick(flags)
            earlier = document.settings.get(stage, {}) if document else {}
            if (given and stage == running) or given.get("method", earlier.get("method")) != earlier.get("method"):
                earlier = {}
            if any(other.pick(flags) for other in STAGE_OPTIONS.values()):  # a name is for the system it was given to
                earlier = {name: value for name, value in earlier.items() if name != "system"}
            try:
                chosen[stage] = kind.of({**earlier, **given})
            except OptionError as error:
                if not earlier:
                    raise
                raise RecordError(f"with settings.{stage}, {error}") from error
            if document and document.brought(stage) and stage != running and given.keys() <= {"model"}:
                brought.add(stage)
        return cls(**chosen, brought=frozenset(brought))

    @property
    def learned(self) -> bool:
        return self.rank.method == "learned" and "rank" not in self.brought

    @cached_property
    def selection(self) -> SelectOptions:
        return self.select.explicit(learned=self.learned)

    def stages_behind(self, last: str) -> list[str]:
        """A stage and those before it whose results it depends on."""
        needed = {last}
        if last == "select":
            needed |= {"rank"} if self.selection.redundancy == "off" else {"rank", "vectorize"}
        if "rank" in needed and "rank" not in self.brought:
            needed |= set(METHODS[self.rank.method].stages) - ({"vectorize"} if "graph" in self.brought else set())
        if last == "graph":
            needed.add("vectorize")
        return [stage for stage in STAGE_OPTIONS if stage in needed]

    def settings(self, last: str) -> dict[str, Record]:
        options = {**vars(self), "select": self.selection}
        return {stage: options[stage].settings() for stage in self.stages_behind(last) if stage not in self.brought}

    @cached_property
    def _name(self) -> str:
        options = {**vars(self), "select": self.select.implicit(learned=self.learned)}
        stages = sorted(self.stages_behind("select"), key=lambda stage: stage != "rank")
        parts = ([_BROUGHT_NAMES[stage]] if stage in self.brought else options[stage].departures() for stage in stages)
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
