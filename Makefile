PYTHON ?= $(shell command -v python3.15 || command -v python3)
BIN := .venv/bin

.PHONY: run test lint install-check

run: .venv/installed
	$(BIN)/coatviz

test: .venv/installed-test
	$(BIN)/python -m pytest

lint: .venv/installed-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Installs the wheel, then the last commit by git URL, outside the checkout.
install-check: .venv/installed-test
	$(BIN)/python -m pytest tests/check_install.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/python -m pip install --group $*
	touch $@
