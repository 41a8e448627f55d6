PYTHON ?= python3
HOST ?= 127.0.0.1
BIN := .venv/bin

.PHONY: run test lint bench fuzz pictures pins system

run: .venv/product
	$(BIN)/tabletop-odds serve --host $(HOST) $(if $(PORT),--port $(PORT))

test: .venv/tools system
	$(BIN)/pytest $(ARGS)

lint: .venv/tools node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

bench: .venv/tools system
	$(BIN)/python -m benchmarks $(ARGS)

fuzz: .venv/tools
	$(BIN)/pip install -q atheris
	$(BIN)/python -m scripts.fuzz $(ARGS)

pictures: .venv/tools system
	$(BIN)/python -m scripts.pictures

PIN := $(BIN)/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate
pins: .venv/product
	$(BIN)/pip install -q uv
	$(PIN) pyproject.toml -o requirements.txt
	$(PIN) pyproject.toml --extra dev -c requirements.txt -o requirements-dev.txt

system: .venv/product
	@scripts/system.sh

node_modules/.package-lock.json: package-lock.json | system
	npm ci --silent

.venv/product: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.txt
	$(BIN)/pip install -q --no-deps -e .
	@touch $@

.venv/tools: .venv/product requirements-dev.txt
	$(BIN)/pip install -q -r requirements-dev.txt
	@touch $@
