PYTHON ?= python3
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
GOLANGCI_LINT ?= golangci-lint

VENV := .venv
TOOLS := $(VENV)/.installed

export CGO_ENABLED := 0
export STAB_TEST_PYTHON := $(CURDIR)/$(VENV)/bin/python

.PHONY: build run test lint bench test-live fuzz clean

build:
	go build -ldflags '-X stab/stages.version=$(VERSION)' -o bin/stab ./cmd/stab

run: build
	bin/stab run

test: $(TOOLS)
	go test ./...

lint: $(TOOLS)
	$(GOLANGCI_LINT) run ./...
	go mod tidy -diff
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy

# PARTS picks some of: go demo quality valid java caps
bench: build $(TOOLS)
	$(VENV)/bin/python scripts/bench.py $(PARTS)

test-live: build
	scripts/test-live.sh

FUZZTIME ?= 30s
fuzz:
	scripts/fuzz.sh $(FUZZTIME)

clean:
	rm -rf bin $(VENV) .tools

$(TOOLS): scripts/requirements.txt
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check -r $<
	touch $@
