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
from persum_tools.studies.judgements import Columns, Judgement, JudgementOptions, details, natural_order

# What a row of answers holds.
COLUMNS = Columns(key=("group", "judge", "text", "question"), value="answer", detail="type")
# Each table, with the fields by which it keeps answers apart besides the group.
_VIEWS = {
    "by_text_and_question": ("text", "question"),
    "by_text": ("text",),
    "by_question": ("question",),
    "by_type": ("type",),
    "by_group": (),
}
# The thesis' questions that are worded negatively.
_USUALLY_NEGATIVE = frozenset(("3", "5"))
# A question's number as people and spreadsheets write it.
_NUMBERED = re.compile(r"(?:q|question|س[ؤوئ]ال|پرسش)?\W*0*(\d+)(?:\.0*(?:e\+0+)?)?", re.IGNORECASE)


def question_name(written: str) -> str:
    """Give a question's number, which is 3 for Q3, Question 3 and 3.0, or else its name as it is written."""
    found = _NUMBERED.fullmatch(written)
    return found[1] if found else written


def analyse(judgements: Sequence[Judgement], options: JudgementOptions) -> Iterator[Record]:
    """Yield the size of the study, and then the rows of each view.

    Answers to negatively worded questions are inverted first, so that on a scale of 1 to 6 a 2 counts as 5.
    """
    questions = natural_order(row.key[COLUMNS.key.index("question")] for row in judgements)
    negative = _negative(options.negative, questions)
    types = details(judgements, COLUMNS.key.index("text"), "type")
    lowest, highest = options.bounds()
    # A cell is all that one group answered to one question about one text.
    cells: dict[tuple[str, str, str], list[float]] = defaultdict(list)
    forms = set()
    for row in judgements:
        group, judge, text, question = row.key
        forms.add((group, judge, text))
        if not np.isnan(row.value):
            cells[group, text, question].append(lowest + highest - row.value if question in negative else row.value)

    answered = sum(map(len, cells.values()))
    missing = len(forms) * len(questions) - answered
    inverted = [question for question in questions if question in negative]
    yield {"table": "answers", "answers": answered, "missing": missing, "inverted": inverted}
    for table, fields in _VIEWS.items():
        if "type" in fields and not types:
            continue
        # The cells of each row of the table, by its labels, which are joined so that they sort as one name.
        merged: dict[str, list[list[float]]] = defaultdict(list)
        for (group, text, question), answers in cells.items():
            values = {"text": text, "question": question, "type": types.get(text, "")}
            merged["\0".join([group, *(values[field] for field in fields)])].append(answers)
        for key in natural_order(merged):
            labels = dict(zip(("group", *fields), key.split("\0"), strict=True))
            yield {"table": table, **labels, **_describe(merged[key], is_cell=table == "by_text_and_question")}


def _negative(written: str | None, questions: Sequence[str]) -> set[str]:
    """Give the questions to invert: those that --negative names, or else the usual ones."""
    if written is None:
        if not any(map(str.isdigit, questions)):
            raise OptionError("the questions have no numbers; name those to invert with --negative, or --negative none")
        return set(_USUALLY_NEGATIVE)
    named = set(map(question_name, split_list(ascii_digits(written)))) - {"none"}
    if strangers := named - set(questions):
        raise OptionError(unknown("--negative question", min(strangers), [*questions, "none"]))
    return named


def _describe(cells: list[list[float]], *, is_cell: bool) -> Record:
    """Give the number, the mean and the deviation of the answers in some cells.

    The thesis' margins give the mean of the cells' deviations instead, so a row that is no single cell has that too.
    """
    answers = np.concatenate(cells)
    deviations = [np.std(cell, ddof=1) for cell in cells if len(cell) > 1 and not is_cell]
    margin = {"mean_deviation": float(np.mean(deviations))} if deviations else {}
    return {"n": len(answers), **mean_and_deviation(answers), **margin}
