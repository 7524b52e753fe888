#!/usr/bin/env bash
# Run every installed command, reader and library once, on a copy of the samples.
# None may print to stderr, which cron would mail. `python` must be the installation's.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
scripts=$(cd "$(dirname "$0")" && pwd)
cp -r "$scripts/../samples/." "$work"
cd "$work"
export XDG_DATA_HOME=$work/data
exec 3>&2 2> stderr
trap 'cat stderr >&3; rm -rf "$work"' EXIT

python "$scripts/write_formats.py" formats
for file in formats/* inbox/* report.pdf systems/test.parquet; do
    persum-read "$file" --format text | grep -c 'ا' > /dev/null
done
persum-summarize report.pdf --sections --words 60 -o outline.md
persum-summarize article.txt --whole-sentences --query 'دریاچه|سد' -o summary.txt.gz
persum-summarize news.jsonl --text-field title,text --betweenness -o summaries.jsonl.xz
echo مترو > subjects.txt
persum-summarize inbox --stories --story-threshold 0.1 --since 1398/01/01 --top 2 --watch subjects.txt --state news.state -o digest.html
persum-summarize inbox --stories --timeline --until 1499/01/01 -o digest.eml
persum-summarize report.pdf --words 60 --cite --llm "sed -n 's/^\[\([0-9]*\)\] /\1: /p'" > /dev/null
persum-summarize --help > /dev/null
persum-fit news.jsonl --dimensions 3 -o news.model
persum-train news.jsonl -o news.weights > /dev/null
persum-read news.jsonl | persum-normalize | persum-split | persum-vectorize --lsa --model news.model | persum-graph |
    persum-rank --parsumist | persum-select | persum-rouge | persum-stats --format table > /dev/null
persum-group news.jsonl --by topic | persum-select --weights news.weights --jobs 2 | persum-study --ratings -o rate.html
persum-pyramid extracts.jsonl -o pyramids.jsonl.zst
persum-sweep news.jsonl --budgets 30% | persum-stats --baseline first | persum-report - pyramids.jsonl.zst ratings.csv -o report.html
persum-rouge systems/{gpt,mt5}.jsonl --references systems/test.parquet -o scored.jsonl \
    --metrics rouge2,rougeL,chrf,novel2,coverage,density,compression,repetition,unsupported_numbers
persum-stats scored.jsonl --baseline mt5 --value metrics.chrf --test bootstrap -o table.tex
for tokenizer in xlsum pn-summary whitespace; do
    persum-rouge summaries.jsonl.xz --tokenizer "$tokenizer" > /dev/null
done
persum-stats --questionnaire answers.csv --format md > /dev/null
persum-graph article.txt -o article.graphml
python -c 'import persum_tools as p; p.table(p.stats(p.rouge_records(p.summarize_records(p.read("news.jsonl")))))'
persum --man man
[ ! -s stderr ]
echo "Every command ran from $(command -v persum)."
