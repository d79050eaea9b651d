PYTHON ?= python3
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
GOLANGCI_LINT ?= golangci-lint
PREFIX ?= /usr/local

VENV := .venv
TOOLS := $(VENV)/.installed

export CGO_ENABLED := 0
export STAB_TEST_PYTHON := $(CURDIR)/$(VENV)/bin/python

.PHONY: build run install uninstall dist tools test lint bench test-install test-live test-slurm fuzz clean

build:
	go build -ldflags '-X stab/stages.version=$(VERSION)' -o bin/stab ./cmd/stab

run: build
	bin/stab run

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 bin/stab "$(DESTDIR)$(PREFIX)/bin/stab"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/stab"

# PLATFORMS picks some of: linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
dist:
	scripts/dist.sh $(VERSION) $(PLATFORMS)

tools: $(TOOLS)

# make lint runs vet.
test: $(TOOLS)
	go test -vet=off ./...

lint: $(TOOLS)
	$(GOLANGCI_LINT) run ./...
	go mod tidy -diff
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy

# PARTS picks some of the parts that docs/results.md lists; the default is all of them.
bench: build $(TOOLS)
	$(VENV)/bin/python scripts/bench.py $(PARTS)

test-install:
	scripts/test-install.sh

test-live: build
	scripts/test-live.sh

test-slurm: build
	scripts/test-slurm.sh

FUZZTIME ?= 30s
fuzz:
	scripts/fuzz.sh $(FUZZTIME)

clean:
	rm -rf bin dist $(VENV) .tools

$(TOOLS): scripts/requirements.txt
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --no-compile --disable-pip-version-check -r $<
	touch $@
