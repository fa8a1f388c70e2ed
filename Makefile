# TensorFlow's converter installs on Python 3.11 and 3.12 only, so those come first.
PYTHON ?= $(shell for name in python3.12 python3.11 python3; do $$name -c '' 2>/dev/null && echo $$name && break; done)
SHARED ?= ../shared
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

export SNIFFTEST_SHARED := $(abspath $(SHARED))

.PHONY: start extension test lint model model-card benchmarks lock browsers

start: .venv/base-installed extension
	@echo "The extension works without this server, which is for pages that a browser cannot read."
	$(BIN)/snifftest serve $(if $(PORT),--port $(PORT)) $(if $(MODEL),--model "$(MODEL)")

extension: extension/node_modules/base-installed
	@cd extension && MODEL="$(if $(filter /%,$(firstword $(MODEL))),,$(if $(MODEL),$(CURDIR)/))$(MODEL)" npm run --silent build
	@echo
	@echo "To load the extension:"
	@echo "  Chrome:  open chrome://extensions, turn on Developer mode, Load unpacked, $(CURDIR)/dist/chrome"
	@echo "  Firefox: open about:debugging, This Firefox, Load Temporary Add-on, $(CURDIR)/dist/snifftest-firefox.zip"
	@echo "Then pin it to the toolbar from the puzzle-piece menu, and click it on an article."
	@echo

test: .venv/dev-installed extension/node_modules/dev-installed browsers
	$(BIN)/pytest -q
	cd extension && npm test
	$(if $(wildcard $(SHARED)/pages),cd extension && npm run test:quality)

lint: .venv/dev-installed extension/node_modules/dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy
	cd extension && npm run lint

# The test file is only scored, so every training row is fitted.
model: .venv/dev-installed
	$(BIN)/snifftest train --data $(SHARED)/corpus/train.jsonl.gz --data $(SHARED)/corpus/more.jsonl.gz \
		--signs $(SHARED)/corpus/train_signs.jsonl.gz --signs training/examples \
		--unlabelled $(SHARED)/corpus/unlabelled.jsonl.gz --vectors FacebookAI/roberta-base \
		--test $(SHARED)/corpus/dev.jsonl.gz --out runs/shipped --overwrite
	$(BIN)/snifftest export runs/shipped --out snifftest/model
	$(BIN)/python -m tests.classifier.reference_scores
	$(MAKE) model-card

model-card: .venv/dev-installed
	$(BIN)/python -m benchmarks.model_card.card $(SHARED) runs/shipped docs/model-card.md

benchmarks: .venv/dev-installed extension/node_modules/dev-installed browsers
	$(BIN)/python -m benchmarks $(ONLY)

lock:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate pyproject.toml -o constraints.txt

browsers: extension/node_modules/dev-installed
	sh tests/install-browsers.sh

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/dev-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	@touch $@ .venv/base-installed

extension/node_modules/base-installed: extension/package-lock.json
	cd extension && npm ci --omit=dev --ignore-scripts --no-audit --no-fund
	@touch $@

extension/node_modules/dev-installed: extension/package-lock.json
	cd extension && npm ci --no-audit --no-fund
	@touch $@ extension/node_modules/base-installed
