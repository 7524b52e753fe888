"""How long a summary may be."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice

from persum_tools.core.errors import OptionError
from persum_tools.core.options import Options, option

# With no budget, a summary has this share of the sentences.
_DEFAULT_RATIO = Fraction(3, 10)
# It then has at most this many.
_DEFAULT_MOST = 10
# A budget as --budgets writes it: a number and a unit.
_LABEL = re.compile(r"(\d+(?:\.\d+)?) ?(%|w|words?|s|sentences?)")


@dataclass(frozen=True)
class Budget(Options):
    sentences: int | None = option(None, "Keep K sentences", "K", between=(1, 10**9), names_system=False)
    ratio: float | None = option(None, "Keep this share of the sentences, rounded up", "R", names_system=False)
    words: int | None = option(
        None,
        "Keep at most W words, or one longer line if the main news needs it",
        "W",
        between=(1, 10**9),
        names_system=False,
    )

    def check(self) -> None:
        if sum(size is not None for size in (self.sentences, self.ratio, self.words)) > 1:
            raise OptionError("--sentences, --ratio and --words each set the length; give one of them")
        if self.ratio is not None and not 0 < self.ratio <= 1:
            raise OptionError(f"--ratio cannot be {self.ratio:g}; give a share above 0 and up to 1, such as 0.3")

    @cached_property
    def label(self) -> str:
        """The budget as a record's `budget` field has it, such as `25%` or `60 words`."""
        if self.ratio is not None:
            return f"{self.ratio * 100:g}%"
        if self.words is not None:
            return f"{self.words} words"
        return f"{self.sentences} sentences" if self.sentences else f"{_DEFAULT_RATIO * 100}% max {_DEFAULT_MOST}"

    @cached_property
    def _exact_ratio(self) -> Fraction:
        """The ratio as it was typed: as a float, 0.28 of 25 is a little over 7."""
        return _DEFAULT_RATIO if self.ratio is None else Fraction(str(self.ratio))

    def most_sentences(self, total: int) -> int:
        """Give how many of `total` sentences a summary may have. A budget of words sets no limit on them."""
        if self.words is not None:
            return total
        if self.sentences is not None:
            return min(self.sentences, total)
        count = math.ceil(total * self._exact_ratio)
        return count if self.ratio is not None else min(count, _DEFAULT_MOST)

    def take(self, candidates: Iterable[int], lengths: Sequence[int] | Mapping[int, int]) -> Iterator[int]:
        """Yield the candidates in turn until the budget is spent, passing over any that is too long for what is left.

        `lengths` has the words of every sentence that a ratio is taken of.
        """
        left, room = self.most_sentences(len(lengths)), self.words or math.inf
        for sentence in candidates:
            if lengths[sentence] <= room:
                yield sentence
                left, room = left - 1, room - lengths[sentence]
                if not left:
                    return

    def last_resort(self, order: list[int], lengths: Sequence[int] | Mapping[int, int]) -> list[int]:
        """Give a summary for when no sentence is eligible: the best one within the budget, or else the best."""
        return list(islice(self.take(order, lengths), 1)) or order[:1]


def parse_budget(label: str) -> dict[str, float]:
    """Give the flags that a label such as 25%, 130w, 10s or default stands for."""
    if label == "default":
        return {}
    found = _LABEL.fullmatch(label)
    if found is None or (found[2] != "%" and "." in found[1]):
        raise OptionError(f"{label!r} is not a budget; write it as 25%, 130w (words), 10s (sentences) or default")
    if found[2] == "%":
        return {"ratio": float(Fraction(found[1]) / 100)}
    return {"words" if found[2][0] == "w" else "sentences": int(found[1])}
