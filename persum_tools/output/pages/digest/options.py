"""The options that change how a digest is laid out, and not what it says."""

from dataclasses import dataclass

from persum_tools.core.options import Flags, Options, option
from persum_tools.stories.options import EditionOptions


@dataclass(frozen=True)
class LayoutOptions(Options):
    timeline: bool = option(False, "Put the stories in order of time, under a heading for each day")


def asks_for_digest(flags: Flags) -> bool:
    """Say whether a flag asks for a digest, for which all the input is read before any is written."""
    return bool(EditionOptions.pick(flags)) or LayoutOptions.of(flags).timeline
