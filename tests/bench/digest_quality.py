"""Part of `make quality`: how well digests tell the labelled days of channels.jsonl, and group events.jsonl.

usage: python -m tests.bench.digest_quality DATA_FOLDER TOOLS_FOLDER

The constants for posts were chosen on all days but the last, so the last day is reported apart.
"""

import runpy
import sys
from pathlib import Path

from persum_tools import summarize_stories
from tests.support import read_jsonl

TARGETS = {"told": ">= 70", "current": ">= 75", "mixed": "<= 10", "twice": "<= 5", "marked": "0"}


def main(data, tools):
    score_digest = runpy.run_path(str(tools / "score_digest.py"))["score"]
    score_stories = runpy.run_path(str(tools / "score_stories.py"))["score"]
    posts = read_jsonl(data / "channels.jsonl")
    last_day = max(post["date"][:10] for post in posts)
    digests = {}

    def digest(day):
        date = day[0]["date"][:10]
        if date not in digests:
            digests[date] = summarize_stories(day, top=15, words=60)
        return digests[date]

    columns = {
        "tuning days": score_digest([post for post in posts if post["date"][:10] != last_day], digest),
        "last day": score_digest([post for post in posts if post["date"][:10] == last_day], digest),
        "all days": score_digest(posts, digest),
    }
    print(f"{'channels.jsonl, %':18}" + "".join(f"{name:>14}" for name in [*columns, "wanted"]))
    for measure in columns["all days"]:
        cells = [*(scores[measure] for scores in columns.values()), TARGETS.get(measure, "")]
        print(f"{measure:18}" + "".join(f"{cell:>14}" for cell in cells))

    precision, recall, f1 = score_stories(read_jsonl(data / "events.jsonl"), summarize_stories)
    print(f"\nevents.jsonl, pairs: precision {precision:.0f}, recall {recall:.0f}, F1 {f1:.0f} (wanted >= 82)")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
