"""The flag --references, and its use before any stage. `gold` does the work, and loads only if the flag is given."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from persum_tools.core.document import Document
from persum_tools.core.options import Options, option
from persum_tools.intake.inputs import InputOptions
from persum_tools.intake.stream import Entry


@dataclass(frozen=True)
class ReferenceOptions(Options):
    references: list[str] | None = option(
        None, "Take references or facts from this file, joined by id or another key; may be repeated", "FILE"
    )


def join_references(
    entries: Iterable[Entry], paths: Sequence[str], field: str | None, options: InputOptions
) -> Iterator[Entry]:
    """Yield the entries, each with the references and facts that the files have for it, in place of its own."""
    from persum_tools.intake.gold import References, Wanted, by_input, give_facts

    references = References.read(paths, Wanted(field, facts=True))
    for name, own in by_input(entries, options):
        for entry, gold in references.join(name, own, options.id_field):
            if gold and isinstance(entry.content, Document):
                give_facts(entry.content, gold)
            yield entry
