# Every target sets up what it needs. `make help` lists them.
SHELL := bash
.SHELLFLAGS := -o pipefail -ec
.DELETE_ON_ERROR:
.PHONY: help setup demo test lint data

PYTHON ?= python3
CORPORA ?= ../shared/data
VENV := .venv/bin
export CORPORA

ARTICLES := $(patsubst %,$(CORPORA)/%.jsonl,farsnews varzesh3 namnak pasokh-single pasokh-multi wikipedia)

help: ## List the targets
	@grep -hE '^[a-z-]+:.*##' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 12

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

data: setup ## Rebuild the shipped data files from CORPORA
	bin/persum-fit --dimensions 0 $(ARTICLES) -o persum_tools/ranking/data/model.npz
