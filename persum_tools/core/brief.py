"""What a digest asks of one document's summary, beyond the options that hold for all of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Brief:
    """The wishes that the default selector and `--llm` follow. Sentences are given by their numbers."""

    # Sentences that must not be quoted, such as those that a later report corrects.
    avoid: frozenset[int] = frozenset()
    # Sentences that name a watched subject. If there are any, the summary quotes at least one.
    mentions: frozenset[int] = frozenset()
    # Factors by which sentences are worth more or less than the ranker thinks. Any other sentence has 1.
    emphasis: Mapping[int, float] = field(default_factory=dict)
    # Lines that the reader has had before, and that are not said again.
    already_said: tuple[str, ...] = ()
