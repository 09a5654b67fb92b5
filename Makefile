PYTHON ?= python3
PORT ?= 8050
BIN := .venv/bin
LOWEST := .venv-lowest/bin
NO_BROWSER := -n auto --dist loadfile --ignore tests/browser --ignore tests/hosting
export DENO_NO_UPDATE_CHECK := 1

.PHONY: run test check lint protocol previews bench load lowest

run: .venv/run.stamp
	$(BIN)/python app.py --port $(PORT) $(if $(DEBUG),--debug)

test: check
	$(BIN)/pytest $(NO_BROWSER) -m slow
	$(BIN)/python -m tests.support.programs --every-browser
	$(BIN)/pytest -n 2 --dist loadfile tests/browser tests/hosting

check: lint
	$(BIN)/deno test --quiet --no-check
	$(BIN)/pytest $(NO_BROWSER) -m "not slow"

lint: .venv/test.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/deno fmt --check --quiet
	$(BIN)/deno lint --quiet
	$(BIN)/deno check --quiet assets/scripts components/views

protocol: .venv/test.stamp
	$(BIN)/python -m tests.support.protocol

previews: .venv/test.stamp
	$(BIN)/python -m tests.support.programs
	$(BIN)/python -m tests.support.previews

bench: .venv/test.stamp
	$(BIN)/python -m tests.support.programs
	$(BIN)/python -m benchmarks $(ONLY)

load: .venv/test.stamp
	$(BIN)/python -m tests.support.programs
	$(BIN)/python -m benchmarks.load $(ONLY)

# Old releases have no wheels for a new Python, so this is best run with PYTHON=python3.11.
lowest:
	$(PYTHON) -m venv --clear .venv-lowest
	$(LOWEST)/pip install --quiet --disable-pip-version-check uv
	$(LOWEST)/uv pip install --quiet --python $(LOWEST)/python --resolution lowest-direct -r pyproject.toml
	$(LOWEST)/uv pip install --quiet --python $(LOWEST)/python hypothesis openpyxl playwright pytest
	$(LOWEST)/python -m tests.support.floors
	$(LOWEST)/pytest tests/hosting/test_every_library.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@

.venv/test.stamp: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@ .venv/run.stamp
