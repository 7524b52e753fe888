"""A test collection's topics: the TREC qrels that list their documents, and the file that describes them."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from persum_tools.core.document import Document
from persum_tools.core.errors import OptionError
from persum_tools.persian.encoding import read_text_file

# One topic, with its attributes and its body. TREC leaves tags unclosed and Pasokh's file has no root, so no XML parser
# reads them all.
_TOPIC = re.compile(r"<(top|topic)\b([^>]*)>(.*?)</\1>", re.DOTALL | re.IGNORECASE)
# One field of a topic: its name without a language's prefix, and its text, either as CDATA or with entities.
_FIELD = re.compile(
    r"<(?:\w\w-)?(\w+)[^>]*>\s*(?:(?:Number|Topic|Description|Narrative):)?(?:<!\[CDATA\[(.*?)\]\]>|([^<]*))", re.DOTALL
)
# A message names at most this many documents or topics.
_NAMED = 5


def read_topics(path: str) -> dict[str, list[str]]:
    """Read a qrels file, and give each document the topics to which it is relevant."""
    topics: dict[str, list[str]] = defaultdict(list)
    for number, line in enumerate(read_text_file(path).split("\n"), 1):
        if line.strip():
            try:
                topic, _, document, relevance = line.split()
                if float(relevance) > 0 and topic not in topics[document]:
                    topics[document].append(topic)
            except ValueError as error:
                raise OptionError(f"{path}:{number}: not a qrels line; write TOPIC 0 DOCUMENT RELEVANCE") from error
    return {document: own for document, own in topics.items() if own}


def absences(topics: Mapping[str, Sequence[str]], groups: Sequence[Document]) -> Iterator[str]:
    """Yield a message for the relevant documents that the input lacked, and one for the topics left with none."""
    present = {str(source.id) for group in groups for source in group.sources or ()}
    if documents := [name for name in topics if name not in present]:
        yield f"the input lacks {len(documents)} of the {len(topics)} relevant documents: {_some(documents)}"
    wanted = dict.fromkeys(topic for own in topics.values() for topic in own)
    if empty := sorted(wanted.keys() - {group.id for group in groups}):
        yield f"the input has no document for {len(empty)} of the {len(wanted)} topics: {', '.join(empty)}"


def read_descriptions(path: str) -> dict[str, tuple[str, str]]:
    if not (described := descriptions_in(read_text_file(path))):
        raise OptionError(
            f"{path} describes no topic; give a file of <topic> elements, each with <identifier> or <num>"
        )
    return described


def descriptions_in(content: str) -> dict[str, tuple[str, str]]:
    """Give each topic's title and description from a topics file of TREC, CLEF or Pasokh. Persian wins over English."""
    described: dict[str, tuple[str, str]] = {}
    for _, attributes, body in _TOPIC.findall(content):
        fields = {
            name.lower(): " ".join((raw or html.unescape(text)).split()) for name, raw, text in _FIELD.findall(body)
        }
        number = _short(fields.get("identifier") or fields.get("num") or fields.get("id", ""))
        description = next(filter(None, map(fields.get, ("description", "desc", "narrative", "narr"))), "")
        if number and (number not in described or "fa" in attributes):
            described[number] = fields.get("title", ""), description
    return described


def describe(groups: Sequence[Document], described: Mapping[str, tuple[str, str]]) -> list[str]:
    """Give each group its topic's title and description. Returns a message if some have none."""
    for group in groups:
        title, description = described.get(_short(str(group.id)), ("", ""))
        group.title = title or None
        if description:
            group.extra["description"] = description
    unknown = [str(group.id) for group in groups if _short(str(group.id)) not in described]
    return [f"the topics file lacks {len(unknown)} of the {len(groups)} topics: {_some(unknown)}"] if unknown else []


def _short(number: str) -> str:
    """Give a topic's number without its prefix. CLEF writes 601-AH also as 10.2452/601-AH."""
    return number.rpartition("/")[2]


def _some(names: Sequence[str]) -> str:
    return ", ".join([*names[:_NAMED], "…"] if len(names) > _NAMED else names)
