PYTHON ?= python3
PORT ?= 8050
BIN := .venv/bin

.PHONY: run test lint bench load

run: .venv/run.stamp
	$(BIN)/python app.py --port $(PORT)

test: lint
	$(BIN)/python -m tests.support.programs
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/test.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/test.stamp
	$(BIN)/python -m tests.support.programs
	$(BIN)/python -m benchmarks $(ONLY)

load: .venv/test.stamp
	$(BIN)/python -m tests.support.programs
	$(BIN)/python -m benchmarks.load

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@

.venv/test.stamp: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@ .venv/run.stamp
