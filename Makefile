PYTHON ?= python3
BIN := .venv/bin
# The tests start Python many times, so it may keep its bytecode whatever the shell says.
# They also wait a good deal, so four workers keep two cores busy.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses 4 --dist worksteal
PIP := $(BIN)/python -m pip --disable-pip-version-check --quiet

.PHONY: run test test-full test-postgres faults coverage lint lint-js check-install bench lock

run: .venv/run.done
	@$(BIN)/scorekeeper serve $(ARGS)

test: .venv/dev.done
	$(PYTEST) $(ARGS)

# The tests that `make test` runs in a short form, with every case and more random input.
test-full: .venv/dev.done
	$(PYTEST) --full -m grows $(ARGS)

# Every test that uses a database, but for the browser's, on a PostgreSQL that the tests start.
test-postgres: .venv/dev.done
	$(PYTEST) --postgres --full $(ARGS)

faults: .venv/dev.done
	$(BIN)/pytest tests/faults --long --capture no $(ARGS)

coverage: .venv/dev.done
	$(BIN)/pytest tests/scoring --full --cov --quiet

check-install: .venv/dev.done
	$(BIN)/python -m tools.check_install

bench: .venv/dev.done
	$(BIN)/python -m benchmarks $(ARGS)

lint: .venv/dev.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs Node.js 20 or later.
lint-js: node_modules/.package-lock.json
	node_modules/.bin/eslint --max-warnings 0 static
	node_modules/.bin/tsc --project tsconfig.json
	$(if $(wildcard static/js/worker/*.js),node_modules/.bin/tsc --project tsconfig.worker.json)

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts

# Needs uv. Run it after changing a dependency in pyproject.toml.
LOCK := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header
lock:
	$(LOCK) pyproject.toml --group build -o requirements/run.txt
	$(LOCK) pyproject.toml --group build --group dev --extra postgres \
		--constraint requirements/run.txt -o requirements/dev.txt

.venv/made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Scorekeeper needs Python 3.11 or later. Name one like this: make run PYTHON=python3.12" >&2; exit 1; }
	@$(PYTHON) -m venv .venv || \
		{ echo "This Python cannot make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; }
	@touch $@

.venv/%.done: requirements/%.txt pyproject.toml .venv/made
	@echo "Setting up. This takes a minute, the first time only."
	@$(PIP) install --require-hashes -r $<
	@$(PIP) install --no-deps --no-build-isolation --editable .
	@touch $@
