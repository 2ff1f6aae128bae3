PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint golden benchmarks

demo: .venv/.test
	$(BIN)/kgbuild load corpus/
	$(BIN)/kgbuild query taxa-with-state --param organ=corolla --param state=yellow

test: .venv/.test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

golden: .venv/.test
	$(BIN)/python tests/pinned/goldens.py

benchmarks: .venv/.benchmarks
	$(BIN)/python benchmarks/run.py

# One stamp for each extra of pyproject.toml.
.venv/.%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
