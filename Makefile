IS_RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$name $(IS_RECENT) && echo $$name && break; done)
HOST ?= 127.0.0.1
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses logical --maxprocesses 4 --dist worksteal

.PHONY: run quick test lint bench fuzz pictures pins system venv

run: .venv/product
	$(BIN)/tabletop-odds serve --host $(HOST) $(if $(PORT),--port $(PORT))

quick: .venv/tools
	HYPOTHESIS_PROFILE=quick $(PYTEST) -m "not slow" --ignore tests/browser --ignore tests/export $(ARGS)

test: .venv/tools system
	$(PYTEST) $(ARGS)

lint: .venv/tools node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

bench: .venv/tools system
	$(BIN)/pip install -q stormpy==2.0.0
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

# A .venv whose Python is too old or gone, or that has no pip, is made afresh.
venv:
	@$(BIN)/python $(IS_RECENT) && test -x $(BIN)/pip || { \
		$(or $(PYTHON),false) $(IS_RECENT) || { \
			echo "Tabletop Odds needs Python 3.11 or later. Install it from python.org and try" \
				"again, or name it: make run PYTHON=/path/to/python" >&2; exit 1; }; \
		$(PYTHON) -m venv --clear .venv; }

.venv/pyvenv.cfg: venv ;

.venv/product: requirements.txt pyproject.toml .venv/pyvenv.cfg
	$(BIN)/pip install -q -r requirements.txt
	$(BIN)/pip install -q --no-deps -e .
	@touch $@

.venv/tools: .venv/product requirements-dev.txt
	$(BIN)/pip install -q -r requirements-dev.txt
	@touch $@
