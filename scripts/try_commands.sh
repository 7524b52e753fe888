#!/usr/bin/env bash
# Run every installed command once, on a copy of the samples. None may print to stderr, which cron would mail.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$(dirname "$0")/../samples/." "$work"
cd "$work"
export XDG_DATA_HOME=$work/data
exec 3>&2 2> stderr
trap 'cat stderr >&3; rm -rf "$work"' EXIT

persum-summarize inbox --stories --format html -o digest.html
persum-fit news.jsonl --dimensions 3 -o news.model
persum-train news.jsonl -o news.weights
persum-read news.jsonl | persum-normalize | persum-split | persum-vectorize --lsa --model news.model | persum-graph |
    persum-rank --parsumist | persum-select | persum-rouge | persum-stats --format table
persum-group news.jsonl --by topic | persum-select --weights news.weights --jobs 2 | persum-study --ratings -o rate.html
persum-pyramid extracts.jsonl -o pyramids.jsonl.zst
persum-sweep news.jsonl --budgets 30% | persum-stats --baseline first | persum-report - pyramids.jsonl.zst ratings.csv -o report.html
persum --man man
[ ! -s stderr ]
echo "Every command ran from $(command -v persum)."
