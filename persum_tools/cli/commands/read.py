from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.core.document import Document
from persum_tools.core.parallel import ParallelOptions
from persum_tools.output import text
from persum_tools.output.writer import JSONL


def require_content(documents: list[Document]) -> None:
    for document in documents:
        if document.summary is None and document.references is None and document.rouge is None:
            document.require_text()


def main(run: Run) -> None:
    run.transform(require_content)


COMMAND = Command(
    main,
    example="persum-read inbox/ > news.jsonl",
    description="Turn files, folders or stdin into records with id, title and text.",
    options=[ParallelOptions],
    formats={"jsonl": JSONL, "text": text.TEXT},
)
