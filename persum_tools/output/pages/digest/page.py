"""A digest as one right-to-left page that needs no other file, with each line traceable to its source."""

from collections.abc import Iterator

from persum_tools.output.pages.digest.layout import OTHERS, PASSING, Digest
from persum_tools.output.pages.digest.times import Known
from persum_tools.output.pages.rendering import template
from persum_tools.persian import folding, phrases


def write(digest: Digest) -> Iterator[str]:
    """Yield the page in pieces."""
    listed = len(digest.others) + sum(len(section.others + section.passing) for section in digest.sections)
    return template("digest/page.html").generate(
        digest=digest,
        has_many_stories=len(digest.told) + listed > 1,
        others_title=OTHERS,
        passing_title=PASSING,
        nothing_known=Known(),
        spelling=_spelling(),
    )


def _spelling() -> dict[str, object]:
    """Gather the word lists by which --query matches, so that the page's search goes by the same ones."""
    return {
        "sameLetters": folding.SAME_LETTERS,
        "hamzaSeats": folding.HAMZA_SEATS,
        "plurals": phrases.PLURALS,
        "noPlurals": sorted(phrases.NO_PLURALS),
        "shortAnimates": sorted(phrases.SHORT_ANIMATES),
        "longNoun": phrases.LONG_NOUN,
    }
