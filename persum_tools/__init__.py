"""PerSum summarizes Persian documents and evaluates summaries."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.3.0"
__all__ = [
    "PersumError",
    "Scorer",
    "Summarizer",
    "digest",
    "read",
    "rouge",
    "rouge_records",
    "split",
    "split_records",
    "stats",
    "summarize",
    "summarize_records",
    "summarize_stories",
    "table",
]

if TYPE_CHECKING:
    from persum_tools.api.reading import read, split, split_records
    from persum_tools.api.scores import Scorer, rouge, rouge_records
    from persum_tools.api.statistics import stats, table
    from persum_tools.api.summaries import Summarizer, digest, summarize, summarize_records, summarize_stories
    from persum_tools.core.errors import PersumError

# Where each public name is defined.
_NAMES_BY_MODULE = {
    "api.reading": ("read", "split", "split_records"),
    "api.scores": ("Scorer", "rouge", "rouge_records"),
    "api.statistics": ("stats", "table"),
    "api.summaries": ("Summarizer", "digest", "summarize", "summarize_records", "summarize_stories"),
    "core.errors": ("PersumError",),
}


def __getattr__(name: str) -> Any:
    """Import a public name when it is first used. Every command imports this package, and some never need numpy."""
    for module, names in _NAMES_BY_MODULE.items():
        if name in names:
            return globals().setdefault(name, getattr(import_module(f"{__name__}.{module}"), name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
