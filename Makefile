PYTHON ?= python3
BIN := .venv/bin
# The tests start Python many times, so it may keep its bytecode whatever the shell says.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest
INSTALL := $(BIN)/python -m pip --disable-pip-version-check --quiet install --constraint .venv/pins.txt

.PHONY: run test test-full test-postgres test-engines faults coverage lint lint-js check-install bench lock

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

# The main journeys in WebKitGTK and Firefox. On Debian, .ci/install-browsers installs them.
test-engines: .venv/dev.done
	$(BIN)/pytest --numprocesses 0 tests/engines $(ARGS)

faults: .venv/dev.done
	$(BIN)/pytest --numprocesses 0 tests/faults --full --long --capture no $(ARGS)

coverage: .venv/dev.done
	$(BIN)/pytest --numprocesses 0 tests/scoring --full --cov --quiet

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

# Needs uv. Run it after changing a dependency in pyproject.toml. ARGS=--upgrade takes new releases.
lock:
	$(PYTHON) tools/pins.py --lock $(ARGS)

# uv may have made the environment already, and it leaves pip out.
.venv/made:
	@test -x $(BIN)/python || $(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 16))' || \
		{ echo "Scorekeeper needs Python 3.11 to 3.15. Name one like this: make run PYTHON=python3.12" >&2; exit 1; }
	@{ test -x $(BIN)/python || $(PYTHON) -m venv --clear --without-pip .venv; } && $(BIN)/python -m ensurepip >/dev/null || \
		{ echo "This Python cannot make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; }
	@touch $@

.venv/run.done: pyproject.toml .venv/made
	@echo "Setting up. This takes a minute, the first time only."
	@$(BIN)/python tools/pins.py > .venv/pins.txt
	@$(BIN)/python tools/pins.py --group build > .venv/build.txt
	@$(INSTALL) --requirement .venv/build.txt
	@$(INSTALL) --no-build-isolation --editable .
	@touch $@

.venv/dev.done: .venv/run.done
	@$(BIN)/python tools/pins.py --group dev > .venv/dev.txt
	@$(INSTALL) --requirement .venv/dev.txt
	@touch $@
