"""Answers to the thesis' questionnaire, summed up as in its tables 8 and 9."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from persum_tools.core.document import Record
from persum_tools.core.errors import OptionError
from persum_tools.core.options import split_list, unknown
from persum_tools.evaluation.statistics.significance import mean_and_deviation
from persum_tools.persian.characters import ascii_digits
from persum_tools.studies.judgements import Judgement, JudgementOptions, details, natural_order

COLUMNS = ("group", "judge", "text", "question", "answer", "type")
_VIEWS = {
    "by_text_and_question": ("text", "question"),
    "by_text": ("text",),
    "by_question": ("question",),
    "by_type": ("type",),
    "by_group": (),
}
_NUMBERED = re.compile(r"(?:q|question|س[ؤوئ]ال|پرسش)?\W*0*(\d+)(?:\.0*(?:e\+0+)?)?", re.IGNORECASE)


def question_name(written: str) -> str:
    """3 for Q3, Question 3 and 3.0 too."""
    found = _NUMBERED.fullmatch(written)
    return found[1] if found else written


def analyse(judgements: Sequence[Judgement], options: JudgementOptions) -> Iterator[Record]:
    questions = natural_order(row.key[3] for row in judgements)
    negative = _negative(options.negative, questions)
    types, mirror = details(judgements, 2, "type"), sum(options.bounds())
    cells: dict[tuple[str, str, str], list[float]] = defaultdict(list)
    for (group, _, text, question), value in ((row.key, row.value) for row in judgements if not np.isnan(row.value)):
        cells[group, text, question].append(mirror - value if question in negative else value)

    answered = sum(map(len, cells.values()))
    missing = len({row.key[:3] for row in judgements}) * len(questions) - answered
    inverted = [question for question in questions if question in negative]
    yield {"table": "answers", "answers": answered, "missing": missing, "inverted": inverted}
    for table, fields in _VIEWS.items():
        if "type" in fields and not types:
            continue
        merged: dict[str, list[list[float]]] = defaultdict(list)
        for (group, text, question), answers in cells.items():
            values = {"text": text, "question": question, "type": types.get(text, "")}
            merged["\0".join([group, *(values[field] for field in fields)])].append(answers)
        for key in natural_order(merged):
            labels = dict(zip(("group", *fields), key.split("\0"), strict=True))
            yield {"table": table, **labels, **_describe(merged[key], is_cell=len(fields) == 2)}


def _negative(written: str | None, questions: Sequence[str]) -> set[str]:
    if written is None:
        if not any(map(str.isdigit, questions)):
            raise OptionError("the questions have no numbers; name those to invert with --negative, or --negative none")
        return {"3", "5"}
    named = set(map(question_name, split_list(ascii_digits(written)))) - {"none"}
    for stranger in named - set(questions):
        raise OptionError(unknown("--negative question", stranger, [*questions, "none"]))
    return named


def _describe(cells: list[list[float]], *, is_cell: bool) -> Record:
    """The thesis' margins give the mean of the cells' deviations, not the deviation of all answers. Here are both."""
    answers = np.concatenate(cells)
    deviations = [np.std(cell, ddof=1) for cell in cells if len(cell) > 1 and not is_cell]
    margin = {"mean_deviation": float(np.mean(deviations))} if deviations else {}
    return {"n": len(answers), **mean_and_deviation(answers), **margin}
