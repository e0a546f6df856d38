PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test

run: .venv/serving
	$(BIN)/python app.py

test: .venv/developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(BIN)/pytest -q

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/serving: requirements.txt | $(BIN)/python
	$(BIN)/pip install -r requirements.txt
	touch $@

.venv/developing: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/pip install -e ".[train,dev]"
	command -v chromium || { [ "$$(id -u)" = 0 ] && apt-get update && apt-get install -y chromium; } \
		|| $(BIN)/playwright install chromium
	touch $@
