"""PerSum summarizes Persian documents and evaluates summaries."""

from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"
__all__ = ["PersumError", "Scorer", "Summarizer", "rouge", "rouge_records", "summarize", "summarize_records"]

if TYPE_CHECKING:
    from persum_tools.api import PersumError, Scorer, Summarizer, rouge, rouge_records, summarize, summarize_records


def __getattr__(name: str) -> Any:
    # Every command imports this package, and some of them never need numpy.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from persum_tools import api

    return getattr(api, name)
