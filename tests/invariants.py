"""What must hold for any input. The property tests and the fuzzer both check these."""

from persum_tools.core.document import Document
from persum_tools.persian.sentences import split_sentences
from persum_tools.persian.tokenizing import tokenize
from persum_tools.pipeline.preparing import NormalizeOptions, normalize

FIELD_NAMES = (
    "id title text references sources sentences graph edges selected summary system settings start end source terms "
    "vector score rank method select vectorize rouge pyramid extracts date weights ratio"
).split()


def check_split(text):
    end = 0
    for start, stop in [*split_sentences(text), (len(text), None)]:
        assert end <= start
        assert not any(character.isprintable() and not character.isspace() for character in text[end:start])
        assert stop is None or text[start:stop] == text[start:stop].strip() != ""
        end = stop


def check_normalize(text):
    for options in (NormalizeOptions(), NormalizeOptions(boilerplate=True, parentheticals=True)):
        normalize([document := Document(0, text=text)], options)
        once = document.text
        normalize([document], options)
        assert document.text == once


def check_tokenize(texts):
    assert tokenize(texts).lists() == [tokenize([text]).lists()[0] for text in texts]
