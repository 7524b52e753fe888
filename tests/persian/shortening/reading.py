"""How the tests of shortening turn a text into lines."""

from persum_tools.persian.excerpts import excerpt_text
from persum_tools.persian.sentences import split_sentences
from persum_tools.persian.shortening.lines import Article, lines_of


def article_of(text):
    spans = split_sentences(text)
    opens = [start == 0 or text[start - 1] == "\n" for start, _ in spans]
    return Article([text[start:end] for start, end in spans], opens, range(len(spans)))


def last_lines(text):
    """The lines of a text's last sentence, or of the one before a ↓, each with its text."""
    article = article_of(text.replace("↓", ""))
    number = len(split_sentences(text.partition("↓")[0])) - 1
    return [(excerpt_text(article.texts, line.excerpt), line) for line in lines_of(article, number)]


def clear_lines(text):
    """The texts of those that need no other line, the fullest first."""
    return [shown for shown, line in last_lines(text) if line.stands_alone and not line.dangles]


def shortest_clear_line(text):
    return min(reversed(clear_lines(text)), key=lambda shown: len(shown.split()), default=None)
