PYTHON ?= python3
PORT ?= 8050
BIN := .venv/bin

.PHONY: install run test quick lint requirements

install: .venv/.installed

run: .venv/.installed
	$(BIN)/clientlens serve --port $(PORT)

test: .venv/.installed-dev
	$(BIN)/python -m compileall -q pipeline dashboard # The tests start many processes.
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/pytest --numprocesses=auto --dist=loadfile --no-loadscope-reorder

# Reading files, naming parties and following the money.
quick: .venv/.installed-dev
	$(BIN)/pytest --numprocesses=auto --dist=loadfile tests/pipeline/intake tests/pipeline/parties \
		tests/pipeline/ledger tests/test_docs.py tests/test_structure.py

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Pin what pyproject.toml declares.
requirements: .venv/.installed
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --extra train --extra team --universal --python-version 3.11 --no-annotate --quiet \
		--custom-compile-command "make requirements" -o requirements.txt
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-annotate --quiet \
		--custom-compile-command "make requirements" -c requirements.txt -o requirements-dev.txt

# Only what serving needs. requirements.txt also pins what training and teams need.
.venv/.installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.txt --editable .
	touch $@

.venv/.installed-dev: .venv/.installed requirements-dev.txt
	$(BIN)/pip install --quiet -r requirements-dev.txt
	touch $@
