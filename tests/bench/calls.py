"""PerSum as a Python program calls it. It also runs in the environment of release 0.2.0.

usage: calls.py FUNCTION FILE [OPTIONS]. FILE is JSONL, or one document as .txt. OPTIONS is a JSON object.
"""

import json
import sys

import persum_tools


def records_of(path):
    with open(path, encoding="utf-8") as file:
        yield from [{"text": file.read()}] if path.endswith(".txt") else map(json.loads, file)


def results(function, path, options):
    call, records = getattr(persum_tools, function), records_of(path)
    if function == "summarize":
        return (call(record["text"], record.get("title"), **options) for record in records)
    if function == "rouge":
        return (call(record["summary"], record["references"], **options) for record in records)
    if function == "split":
        return (call(record["text"]) for record in records)
    return call(path if function == "read" else records, **options)


def main(function, path, options="{}"):
    for result in results(function, path, json.loads(options)):
        print(json.dumps(result, ensure_ascii=False))


if __name__ == "__main__":
    main(*sys.argv[1:])
