"""Within a budget of sentences, the best sentences that stand together, each in its best form."""

import heapq
from collections import defaultdict

from persum_tools.persian.shortening.lines import Line
from persum_tools.selection.candidates import Candidates

_WORD_COST = 0.6
"""Words stay in a line if they are worth this share of what its best form's words are."""


def choose(candidates: Candidates, order: list[int], most_sentences: int, most_words: float) -> list[int]:
    """Always the best sentence that may join. One that leans waits its turn, and one that dangles comes last."""
    queue = list(enumerate(order))
    chosen: set[int] = set()
    waiting: dict[int, list[tuple[int, int]]] = defaultdict(list)
    while queue and len(chosen) < most_sentences:
        place, sentence = entry = heapq.heappop(queue)
        if place < len(order) and all(line.dangles for line in candidates.lines_of(sentence)):
            heapq.heappush(queue, (place + len(order), sentence))
            continue
        needed, facts = candidates.needs_of(sentence), candidates.facts_of(sentence)
        longest = max(line.words for line in candidates.lines[sentence])
        if needed is not None and needed not in chosen:
            waiting[needed].append(entry)
        elif longest <= most_words and candidates.redundancy.allows(sentence, facts):
            chosen.add(sentence)
            most_words -= longest
            candidates.redundancy.add(sentence, facts)
            for released in waiting.pop(sentence, ()):
                heapq.heappush(queue, released)
    return sorted(chosen)


def phrase(candidates: Candidates, chosen: list[int]) -> list[Line]:
    """Each sentence in the best form that can follow the line before it, and that explains those after it."""
    dependents: dict[int | None, list[Line]] = defaultdict(list)
    for sentence in chosen:
        dependents[candidates.lines[sentence][0].antecedent].append(candidates.lines[sentence][0])
    lines: dict[int, Line] = {}
    previous = None
    for sentence in chosen:
        sound = [
            line
            for line in candidates.lines[sentence]
            if line.may_follow(previous) and (line.antecedent is None or line.antecedent in lines)
        ]
        explaining = [
            line for line in sound if all(later.is_explained_by(line) for later in dependents.get(sentence, ()))
        ]
        if sound := explaining or sound:
            cost = _WORD_COST * max(line.worth / line.words for line in sound)
            lines[sentence] = previous = max(sound, key=lambda line: line.worth - cost * line.words)
    return list(lines.values())
