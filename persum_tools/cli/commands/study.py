import sys
from functools import partial

from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.intake.predictions import read_summaries
from persum_tools.studies.key_files import keep_key, key_file
from persum_tools.studies.keys import stored_key
from persum_tools.studies.page.study import Study, StudyOptions, check_documents


def main(run: Run) -> None:
    options = run.options(StudyOptions)
    own_copy = key_file(options.key, run.flags.get("output"), is_blind=options.study != "extracts")
    entries = None if options.study == "extracts" else read_summaries(run.files, run.input_options)
    study = Study(list(run.documents(partial(check_documents, options), entries)), options)
    if study.items:  # the key comes first, so that no page is ever without one
        keep_key(study.name, study.key(), own_copy)
        if sys.stderr and sys.stderr.isatty():
            run.note(f"the key of study {study.name} is in {own_copy or stored_key(study.name)}; send only the page")
    run.write([study.page()])


COMMAND = Command(
    main,
    example="persum-study news.jsonl --ratio 0.3 -o pick.html",
    description=(
        "Write an offline page on which a person picks sentences, rates summaries or answers a questionnaire. "
        "It saves a file that persum-pyramid or persum-stats reads as it is. "
        "Ids, systems' names and other fields stay with you, in the study's key."
    ),
    options=[StudyOptions],
    formats={"html": None},
)
