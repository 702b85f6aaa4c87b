PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint bundle format bench

play: .venv/.play
	$(BIN)/ipymines $(ARGS)

test: lint
	$(BIN)/python -m tests.support.chromium
	$(BIN)/pytest $(ARGS)

lint: .venv/.dev node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npm run check

bundle: node_modules/.installed
	npm run build

format: .venv/.dev node_modules/.installed
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	npm run format

bench: .venv/.dev
	$(BIN)/python -m tests.support.chromium
	$(BIN)/python -m benchmarks.engine
	$(BIN)/python -m benchmarks.browser
	$(BIN)/python -m benchmarks.solver
	$(BIN)/python -m benchmarks.strength
	$(BIN)/python -m benchmarks.analysis
	$(BIN)/python -m benchmarks.formats

.venv/.play: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "ipymines needs Python 3.11 or newer. Name one, as in: make play PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable ".[lab]"
	touch $@

.venv/.dev: .venv/.play
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group dev
	touch $@

node_modules/.installed: package.json package-lock.json
	@command -v npm >/dev/null || { echo "Checking or bundling the front end needs Node.js 20.19 or newer."; exit 1; }
	npm ci --ignore-scripts
	touch $@
