"""The options that turn stories into a morning's digest."""

from dataclasses import dataclass

from persum_tools.core.options import Options, option


@dataclass(frozen=True)
class EditionOptions(Options):
    top: int | None = option(
        None, "Only the N weightiest stories, and N for each watched subject", "N", between=(0, 10**9)
    )
    per_subject: int | None = option(
        None, "Only N stories for each watched subject. Default: as --top", "N", between=(1, 10**9)
    )
    watch: str | None = option(None, "Subjects to follow, a line each: a | b, a & b, a -c", "FILE")
    state: str | None = option(None, "Leave out what earlier runs reported, and remember it in FILE", "FILE")
