PYTHON ?= python3
VENV ?= .venv
TESTS ?= not slow
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test lint bench

demo: $(VENV)/.has-base
	$(BIN)/chessq demo

test: $(VENV)/.has-test
	$(BIN)/pytest -n auto --dist worksteal -m '$(TESTS)'

lint: $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright --pythonpath $(BIN)/python
	$(BIN)/sqlfluff lint sql

bench: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks.run

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-%: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".$(if $(filter base,$*),,[$*])"
	touch $@
