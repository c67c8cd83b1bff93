PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench docs snapshots clean

run: $(BIN)/levdes
	$(BIN)/levdes

# Tests start levdes hundreds of times, which is slow wherever Python may not save its bytecode.
test: .venv/dev
	$(BIN)/python -m compileall -q levdes
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/lint-imports

bench: .venv/dev
	$(BIN)/python -m benchmarks

docs: .venv/dev
	$(BIN)/python -m levdes.engine.checks.rule_pages > docs/rules.md
	$(BIN)/python -m tests.settings.keys_page

snapshots: .venv/dev
	$(BIN)/pytest --snapshot-update -k snapshot

clean:
	rm -rf .venv dist .*_cache .hypothesis snapshot_report.html

$(BIN)/levdes: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
