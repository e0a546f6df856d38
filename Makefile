PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test deploy rehearse

run: .venv/serving
	$(BIN)/python app.py

test: .venv/developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(BIN)/pytest -q

# The last commit goes to the Space. The Hub keeps its own .gitattributes, which lists its large files.
deploy: | .venv/serving
	$(if $(SPACE),,$(error name the Space: make deploy SPACE=user/hearsay))
	folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && git clone --quiet . "$$folder" \
		&& $(BIN)/hf upload "$(SPACE)" "$$folder" . --repo-type space --exclude .gitattributes --delete "*"

rehearse: .venv/serving
	$(BIN)/python -m eval.hosting.rehearsal --python $(PYTHON)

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
