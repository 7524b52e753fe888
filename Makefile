# Every target sets up what it needs. `make help` lists them.
SHELL := bash
.SHELLFLAGS := -o pipefail -ec
.DELETE_ON_ERROR:
.PHONY: help setup demo test lint wheel-check docs paper data quality bench fuzz

PYTHON ?= python3
CORPORA ?= ../shared/data
PASOKH ?= $(CORPORA)/pasokh
VENV := .venv/bin
export CORPORA

ARTICLES := $(patsubst %,$(CORPORA)/%.jsonl,farsnews varzesh3 namnak pasokh-single pasokh-multi wikipedia)
PEERS := $(basename $(notdir $(wildcard tests/bench/requirements/*.txt))) 0.2.0

help: ## List the targets
	@grep -hE '^[a-z-]+:.*##' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 14

setup: .venv/.installed ## Build .venv, which bin/ runs from
	@$(VENV)/python -m compileall -q persum_tools

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(VENV)/pip install --quiet --editable .
	@touch $@

.venv/.developing: .venv/.installed
	$(VENV)/pip install --quiet --editable '.[dev]'
	@touch $@

demo: setup ## Summarize a sample article
	bin/persum-summarize samples/article.txt

test: setup .venv/.developing ## Run the tests
	$(VENV)/pytest -q -n auto

lint: .venv/.developing ## Run ruff and mypy
	$(VENV)/ruff check .
	$(VENV)/ruff format --check .
	$(VENV)/mypy

wheel-check: ## Install elsewhere and run every command; PYTHON picks the interpreter, and FROM wheel, lowest or git
	scripts/check_wheel.sh $(PYTHON) $(FROM)

docs: setup ## Regenerate docs/commands.md from the command definitions
	$(VENV)/python scripts/command_reference.py > docs/commands.md

data: setup build/topics.jsonl ## Rebuild the shipped model, tagger and weights from CORPORA
	bin/persum-fit --dimensions 0 $(ARTICLES) -o persum_tools/vectors/data/model.npz
	$(VENV)/python scripts/build_tagger.py $(CORPORA)/ud/fa_perdt-ud-dev.conllu persum_tools/persian/data/tagger.json
	bin/persum-train --folds 0 $(CORPORA)/facts.jsonl build/topics.jsonl -o persum_tools/ranking/learned/data/weights.npz

build/topics.jsonl: $(CORPORA)/pasokh-multi.jsonl $(CORPORA)/pasokh-multi-references.jsonl | setup
	@mkdir -p $(@D)
	bin/persum-group $< --by topic --references $(word 2,$^) -o $@

quality: setup build/topics.jsonl .venv-sumy/.installed ## Score the default summarizer and the digest, beside the first words and sumy
	$(VENV)/python -m tests.bench.quality .venv-sumy/bin/python build/topics.jsonl $(SEED)
	$(VENV)/python -m tests.bench.digest_quality $(CORPORA) $(CORPORA)/../tools

bench: setup .venv/.developing build/topics.jsonl $(PEERS:%=.venv-%/.installed) ## Time everything; ONLY=name picks parts
	$(VENV)/python -m tests.bench.speed $(ONLY)

fuzz: setup .venv/.developing ## Fuzz the splitter, the normalizer and the readers for FUZZ_SECONDS each
	$(VENV)/pip install --quiet atheris
	for target in text readers; do $(VENV)/python -m tests.fuzz $$target -max_total_time=$(or $(FUZZ_SECONDS),60); done

# Each peer has an environment of its own: sumy starts three times slower beside scikit-learn, and hazm needs an old numpy.
.venv-%/.installed: tests/bench/requirements/%.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet -r $<
	@touch $@

.venv-0.2.0/.installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet 'git+file://$(CURDIR)@aa081d7'
	@touch $@

include paper.mk llm.mk
