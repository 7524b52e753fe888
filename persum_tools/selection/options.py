"""The select stage's options."""

from dataclasses import dataclass, replace

from persum_tools.core.errors import OptionError
from persum_tools.core.options import option
from persum_tools.selection.budget import Budget

REDUNDANCIES = {
    "facts": "skip what the summary has said, in whatever order of words; the default under --learned",
    "max": "skip a sentence too close to any chosen one",
    "parsumist": "the paper's section 3.3",
    "off": "the default under every other method",
}
_THRESHOLDS = {"max": 0.6, "parsumist": 0.1}


@dataclass(frozen=True)
class SelectOptions(Budget):
    sections: bool = option(False, "Summarize each top-level section, with the budget for each")
    whole_sentences: bool = option(False, "Under --learned, quote sentences whole instead of shortening them")
    redundancy: str | None = option(None, "How to avoid repeats", "NAME", choices=REDUNDANCIES)
    max_similarity: float | None = option(
        None, "The cosine above which to skip: 0.6 for max, 0.1 for parsumist", "T", between=(0, 1)
    )
    system: str | None = option(None, "Your own name for the system field", "NAME", names_system=False)

    def check(self) -> None:
        super().check()
        if self.redundancy not in (None, *_THRESHOLDS) and self.max_similarity is not None:
            raise OptionError(f"--redundancy {self.redundancy} ignores --max-similarity; give one of them")

    def settings(self) -> dict[str, object]:
        return {name: value for name, value in super().settings().items() if value is not False}

    @property
    def uses_vectors(self) -> bool:
        return self.redundancy in _THRESHOLDS

    def explicit(self, usual_redundancy: str) -> "SelectOptions":
        """With the defaults that depend on the method filled in."""
        redundancy = self.redundancy or (usual_redundancy if self.max_similarity is None else "max")
        threshold = _THRESHOLDS.get(redundancy) if self.max_similarity is None else self.max_similarity
        return replace(self, redundancy=redundancy, max_similarity=threshold)

    def implicit(self, usual_redundancy: str) -> "SelectOptions":
        """With those defaults left out, so that equal systems get equal names."""
        full = self.explicit(usual_redundancy)
        redundancy = None if full.redundancy == usual_redundancy else full.redundancy
        threshold = None if full.max_similarity == _THRESHOLDS.get(str(full.redundancy)) else full.max_similarity
        return replace(self, redundancy=redundancy, max_similarity=threshold)
