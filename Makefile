# `make run` and `make test` do all their own set-up, in .venv, from the versions in constraints.txt.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test lint js bench mutants constraints

run: .venv/.run
	$(BIN)/afteraction serve --open $(ARGS)

test: .venv/.dev
	$(BIN)/pytest --numprocesses auto $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The pages' scripts: linter, types, old browsers and unit tests. Only this needs Node.
js: node_modules/.installed
	npm run --silent lint
	npm test --silent

node_modules/.installed: package.json
	npm install --silent
	@touch $@

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

# Mutation testing of both games' rules, which needs fork. A quick estimate: ARGS="--sample 500".
mutants: .venv/.dev
	$(INSTALL) --editable ".[mutants]"
	$(BIN)/python -m tests.mutants sabotage $(ARGS)
	$(BIN)/python -m tests.mutants trenches $(ARGS)

# Pins the newest versions that pyproject.toml allows.
constraints:
	$(PYTHON) -m venv --clear .venv/pins
	.venv/pins/bin/pip install --quiet ".[dev]"
	.venv/pins/bin/pip list --format freeze --exclude afteraction --exclude pip --exclude setuptools > constraints.txt
	rm -r .venv/pins

.venv/.base: constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("After Action needs Python 3.11 or newer." if sys.version_info < (3, 11) else 0)'
	@echo "Setting up in .venv; the first time takes a minute."
	$(PYTHON) -m venv .venv
	@touch $@

.venv/.run: .venv/.base pyproject.toml
	$(INSTALL) --editable .
	@touch $@

.venv/.dev: .venv/.base pyproject.toml
	$(INSTALL) --editable ".[dev]"
	@touch $@
