"""The XML of Hamshahri and of Pasokh's articles, and TREC topics. No DTD or external entity is ever read."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.intake.qrels import descriptions_in
from persum_tools.intake.readers import feed
from persum_tools.intake.stream import Entry, Stream

# The control characters that XML forbids, as they are or as references.
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#0*(?:[0-8]|1[124-9]|2\d|3[01]);")

# The start tag of a TREC or CLEF topic.
_TOPICS = re.compile(r"<top(?:ic)?[\s>]")

# The root of a feed.
_FEED = re.compile(r"<(?:rss|feed|rdf:RDF)\b")

# A file shows its kind within this many characters.
_OPENING = 2000


def read(stream: Stream) -> Iterator[Entry]:
    """Give a record for each item of a feed, each topic, or each DOC element, whichever the file has."""
    opening = stream.opening(lambda text: len(text) > _OPENING)[0][:_OPENING]
    if _FEED.search(opening):
        yield from feed.read(stream)
        return
    if _TOPICS.search(opening) and "<DOC>" not in opening:
        for number, (title, description) in descriptions_in(stream.text()).items():
            record = {"id": number, "title": title, "description": description, "text": description}
            yield Entry(stream.origin.at(f"topic {number}"), record)
        return
    count = 0
    for count, element in enumerate(_documents(stream), 1):
        yield Entry(stream.origin.at(f"DOC {count}"), _to_record(element))
        element.clear()
    if not count:
        raise RecordError("XML with no DOC element and no feed; convert it, or read it with --from html")


def _documents(stream: Stream) -> Iterator[Element]:
    """Give each DOC element as soon as it has closed, so that a file of any size can be read."""
    parser: Any = XMLPullParser()
    try:
        for line in stream.lines():
            parser.feed(_FORBIDDEN.sub("", line))
            yield from (element for _, element in parser.read_events() if element.tag == "DOC")
        parser.close()
        yield from (element for _, element in parser.read_events() if element.tag == "DOC")
    except ParseError as error:
        raise RecordError(f"not well-formed XML ({error}); mend it, or read it as text with --from text") from error


def _to_record(element: Element) -> Record:
    """Make a DOC's record. Its text opens with the agency's lead, which the corpora call SUMMARY."""
    for image in element.iter("IMAGE"):  # it holds a file's name
        image.text = "\n"

    def first(*tags: str) -> str:
        """Give the text of the first child with one of these tags that has any."""
        found = (child for tag in tags for child in element.findall(tag))
        return next(filter(None, ("".join(child.itertext()).strip() for child in found)), "")

    fields = {
        "id": first("DOCID", "DOCNO"),
        "title": first("TITLE"),
        "date": first("DATE", "DATE-TIME"),
        "category": first("CAT", "CATEGORY"),
    }
    text = "\n".join(filter(None, (first("SUMMARY"), re.sub(r"\n\s*\n", "\n\n", first("TEXT")))))
    return {name: value for name, value in fields.items() if value} | {"text": text}
