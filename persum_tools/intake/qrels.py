"""TREC qrels: lines of topic, iteration, document id and relevance."""

from collections import defaultdict

from persum_tools.core.errors import OptionError
from persum_tools.persian.encoding import read_text_file


def read_topics(path: str) -> dict[str, list[str]]:
    """The topics to which each document is relevant."""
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
