"""sumy's LexRank with its fastest Persian tokenizer. Runs in the benchmark environment.

usage: peer_sumy.py FILE [WORDS]. FILE is JSONL, or one article as .txt.
"""

import json
import math
import sys
from pathlib import Path

import rishe
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer

STOP_LIST = Path(__file__).parents[2] / "persum_tools" / "persian" / "data" / "stopwords.txt"


class Tokenizer:
    language = "persian"
    to_sentences = staticmethod(rishe.sent_tokenize)
    to_words = staticmethod(rishe.word_tokenize)


def within(words):
    def choose(ranked):
        room, chosen = words, []
        for sentence in ranked:
            if (length := len(str(sentence.sentence).split())) <= room:
                chosen.append(sentence)
                room -= length
        return chosen or ranked[:1]

    return choose


def main(path, words=None):
    summarizer = LexRankSummarizer()
    summarizer.stop_words = [*STOP_LIST.read_text("utf-8").split(), *'.،:؛«»()!؟"-']  # a third faster with them
    with open(path, encoding="utf-8") as file:
        for record in [{"id": path, "text": file.read()}] if path.endswith(".txt") else map(json.loads, file):
            document = PlaintextParser(record["text"], Tokenizer()).document
            budget = within(int(words)) if words else min(10, math.ceil(0.3 * len(document.sentences)))
            summary = "\n".join(map(str, summarizer(document, budget)))
            print(json.dumps({"id": record["id"], "summary": summary}, ensure_ascii=False))


if __name__ == "__main__":
    main(*sys.argv[1:])
