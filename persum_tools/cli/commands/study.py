from functools import partial

from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.output.pages.study.page import StudyOptions, check_documents, page


def main(run: Run) -> None:
    options = run.options(StudyOptions)
    run.write([page(list(run.documents(partial(check_documents, options))), options)])


COMMAND = Command(
    main,
    example="persum-study news.jsonl --ratio 0.3 -o pick.html",
    description=(
        "Write an offline page on which a person picks sentences, rates summaries or answers a questionnaire. "
        "It saves a file that persum-pyramid or persum-stats reads as it is."
    ),
    options=[StudyOptions],
    formats={"html": None},
)
