"""The options and rows that ratings and questionnaires share."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from persum_tools.core.errors import OptionError, PersumError
from persum_tools.core.options import Options, option
from persum_tools.core.origin import Origin

# The study of rows that no page stamped, and the system of answers that name none.
UNNAMED = "unnamed"
# The kinds of study that persum-stats analyses, with the help of each.
STUDIES = {
    "ratings": "Analyse rows of judge, topic, system, rating and perhaps documents",
    "questionnaire": "Analyse rows of group, judge, text, question, answer and perhaps type and system",
}
# The scale of each kind of study, without --scale.
_SCALES = {"ratings": "1-7", "questionnaire": "1-6"}
# A scale as people write it: 1-7, 1..7, 1,7 or 1:7.
_SCALE = re.compile(r"(-?\d+)\s*(?:-|\.\.|,|:)\s*(-?\d+)")


@dataclass(frozen=True)
class JudgementOptions(Options):
    study: str | None = option(None, "The kind of human study", "NAME", choices=STUDIES, switches=True)
    scale: str | None = option(None, "The scale: 1-7 for ratings, 1-6 for the questionnaire", "MIN-MAX")
    negative: str | None = option(None, "The questions to invert, or none; 3,5 by default", "LIST")
    clusters: str | None = option(None, "Systems to compare as clusters, as in graph=a,b;other=c,d", "LIST")
    cut: float = option(1.0, "Deviations from the mean that set a topic's class", "Z", between=(0, 10))
    pool: bool = option(False, "Analyse the files of several studies as one study")

    def bounds(self) -> tuple[int, int]:
        """Give the lowest and the highest value of the scale."""
        found = _SCALE.fullmatch(self.scale or _SCALES[self.study or "ratings"])
        if found is None or int(found[1]) >= int(found[2]):
            raise OptionError(f"--scale cannot be {self.scale!r}; write it as 1-7")
        return int(found[1]), int(found[2])

    def check(self) -> None:
        self.bounds()


class Columns(NamedTuple):
    """The columns of one kind of study, by the part of a judgement that each fills."""

    key: tuple[str, ...]
    value: str
    # It may be absent.
    detail: str


class Judgement(NamedTuple):
    """One rating, or one answer to a question."""

    origin: Origin
    # Who judged what: a rating's judge, topic and system, or an answer's group, judge, text and question.
    key: tuple[str, ...]
    # NaN if it was left blank.
    value: float
    # The topic's number of documents, or the text's type.
    detail: str | None


def details(judgements: Iterable[Judgement], subject: int, name: str) -> dict[str, str]:
    """Give the detail of each topic or text, which stands at place `subject` of a judgement's key.

    One row of each is enough to give it. If two disagree, the error calls the detail by `name`.
    """
    found: dict[str, str] = {}
    for judgement in judgements:
        if judgement.detail and found.setdefault(judgement.key[subject], judgement.detail) != judgement.detail:
            earlier = found[judgement.key[subject]]
            raise PersumError(f"{judgement.origin}: {name} is {judgement.detail}, but {earlier} above; make them agree")
    return found


def natural_order(names: Iterable[str]) -> Sequence[str]:
    """Sort distinct names with their numbers by value, so that T2 comes before T10."""
    return sorted(set(names), key=lambda name: (re.sub(r"\d+", lambda number: number[0].zfill(20), name), name))
