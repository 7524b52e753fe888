"""The select stage's options."""

from dataclasses import dataclass, replace

from persum_tools.core.errors import OptionError
from persum_tools.core.options import option
from persum_tools.selection.budget import Budget

REDUNDANCIES = {
    "max": "skip a sentence too close to any chosen one; the default under --learned",
    "parsumist": "the paper's section 3.3",
    "off": "the default under every other method",
}
_THRESHOLDS = {"max": 0.6, "parsumist": 0.1}


@dataclass(frozen=True)
class SelectOptions(Budget):
    redundancy: str | None = option(None, "How to avoid repeats", "NAME", choices=REDUNDANCIES)
    max_similarity: float | None = option(
        None, "The cosine above which to skip: 0.6 for max, 0.1 for parsumist", "T", between=(0, 1)
    )
    system: str | None = option(None, "Your own name for the system field", "NAME", names_system=False)

    def check(self) -> None:
        super().check()
        if self.redundancy == "off" and self.max_similarity is not None:
            raise OptionError("--redundancy off ignores --max-similarity; give one of them")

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
