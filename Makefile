ADDR ?= 127.0.0.1:8080
PREFIX ?= /usr/local
DIST := dist
VERSION := $(shell git --git-dir=.git describe --tags --always --dirty 2>/dev/null || echo devel)

# Not every shell expands the ~ in PREFIX=~/.local.
INSTALLED = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
BUILD_BINARY = go build -ldflags='-X main.version=$(VERSION)' -o bin/benchpad ./cmd/benchpad
BUILD_PACK = go run ./build -pack -go '$(GO_PACKS)'
GOLANGCI_LINT_VERSION := 2.12.2
GOLANGCI_LINT := bin/tools/golangci-lint-$(GOLANGCI_LINT_VERSION)/bin/golangci-lint
# Its findings name files by their full paths, so another checkout, or this one once it is moved, must not get them.
export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/tools/lint-cache/$(firstword $(shell pwd | cksum))
ACTIONLINT_VERSION := 1.7.12
ACTIONLINT := bin/tools/actionlint-$(ACTIONLINT_VERSION)/bin/actionlint
NODE_MODULES := web/node_modules/.package-lock.json
# These tests compile users' code, again and again.
WITHOUT_BUILDS := -skip 'UsersCode|WhatRuns'
WASM := GOOS=js GOARCH=wasm
# An empty environment, since wasm_exec.js has room for only 8 kB of it.
WASM_EXEC = env -i '$(shell command -v node)' --stack-size=8192 '$(shell go env GOROOT)/lib/wasm/wasm_exec_node.js'
WITH_CHROMIUM := BENCHPAD_CHROMIUM="$$(go run ./build/findbrowser chromium)" && export BENCHPAD_CHROMIUM &&
WITH_FIREFOX := BENCHPAD_FIREFOX="$$(go run ./build/findbrowser firefox)" && export BENCHPAD_FIREFOX &&
# Only Linux has WebKitGTK's driver, and it needs a display.
ON_LINUX := $(filter Linux,$(shell uname))
# Xvfb would otherwise reset as one browser leaves, and now and then refuse the next.
WITH_DISPLAY := $(if $(ON_LINUX),xvfb-run -a -s '-screen 0 1280x1024x24 -noreset')

.PHONY: serve dev build install dist site pack probes bench record generate screenshot clean
.PHONY: check test test-all lint test-unit test-go test-web test-web-slow test-postgres test-race test-engines test-install test-versions
.PHONY: toolchain chromium firefox webkit hugo c-compiler
# Timings and browser tests need the machine to themselves.
.NOTPARALLEL:

serve: site ## Build and serve the site; the editor's toolchain follows in the background
	$(BUILD_BINARY)
	$(BUILD_PACK) & exec bin/benchpad serve --addr $(ADDR) $(if $(SITE),--site '$(SITE)') --toolchain internal/site/built/toolchain

dev: $(NODE_MODULES) ## Serve the site, and rebuild it on every change
	go run ./build -watch $(ADDR)

site: $(NODE_MODULES)
	go run ./build

pack: $(NODE_MODULES)
	$(BUILD_PACK)

build: site pack ## Write bin/benchpad, with the site inside it; GO_PACKS=1.25.0,1.27.5 adds those versions of Go to its editor
	$(BUILD_BINARY)

install: build ## Install the binary, its completions and its licences under DESTDIR and PREFIX
	go run ./build/dist -licences >bin/licences.txt
	for shell in bash zsh fish; do bin/benchpad completion $$shell >bin/completion.$$shell || exit; done
	$(call install-file,755,bin/benchpad,bin/benchpad)
	$(call install-file,644,bin/licences.txt,share/doc/benchpad/licences.txt)
	$(call install-file,644,bin/completion.bash,share/bash-completion/completions/benchpad)
	$(call install-file,644,bin/completion.zsh,share/zsh/site-functions/_benchpad)
	$(call install-file,644,bin/completion.fish,share/fish/vendor_completions.d/benchpad.fish)

# Not install -D, which macOS lacks, nor install -d, which changes the mode of a folder that exists.
install-file = umask 022 && mkdir -p "$(INSTALLED)/$(dir $3)" && install -m $1 $2 "$(INSTALLED)/$3"

dist: build ## Write the archives and their checksums to dist/; TARGETS=linux/amd64,site picks some
	go run ./build/dist -o '$(DIST)' -version '$(VERSION)' -targets '$(TARGETS)' -site '$(SITE)'

probes: $(NODE_MODULES) pack
	go run ./build -probes
	go build -tags probes -o bin/benchpad-probes ./cmd/benchpad

check: lint test-unit ## The quick checks, with no browser
	go test $(WITHOUT_BUILDS) ./...

test: chromium lint test-unit test-go test-web ## The linters, the Go tests and the page's tests; downloads Chromium if there is none

test-all: firefox webkit hugo c-compiler test test-web-slow test-postgres test-race test-engines test-install test-versions ## Also the slowest page tests, and what needs system packages

lint: $(NODE_MODULES) $(GOLANGCI_LINT) $(ACTIONLINT)
	$(ACTIONLINT) .github/workflows/*.yml
	PATH="$(abspath $(dir $(ACTIONLINT))):$$PATH"; ! command -v shellcheck >/dev/null || shellcheck .ci/run .github/actions/*/*.sh
	$(GOLANGCI_LINT) run --build-tags probes,dist,versions ./...
	$(WASM) $(GOLANGCI_LINT) run ./...
	cd web && npx biome ci --error-on-warnings . && npx tsc

test-unit: $(NODE_MODULES)
	cd web && npx vitest run --dir src

test-go: probes
	$(WITH_CHROMIUM) go test -tags probes ./...
	$(WASM) go test -exec "$(WASM_EXEC)" $$(go list ./scenarios/... | grep -v /questions) ./internal/runner/... ./internal/host/page

test-web: build probes
	$(WITH_CHROMIUM) cd web && npx playwright test --project=e2e --workers=2 --grep-invert '@slow|@packs'

test-web-slow: hugo build probes
	$(WITH_CHROMIUM) cd web && npx playwright test --project=e2e --workers=2 --grep @slow

test-postgres: | toolchain
	go test -count=1 ./internal/site/hub -postgres

# The tests of users' code spend their time in programs that the detector does not watch, and the long simulations on one goroutine.
test-race: c-compiler probes
	$(WITH_FIREFOX) $(WITH_CHROMIUM) go test -race -tags probes -skip 'UsersCode|WhatRuns|NeedTheSite|StoppingRule|ManyPairs' ./cmd/... ./internal/engine ./internal/host/... ./internal/runner/... ./internal/site/...

test-engines: firefox webkit build
	$(if $(ON_LINUX),,@echo "WebKit is tested only on Linux")
	$(WITH_FIREFOX) $(WITH_CHROMIUM) cd web && \
		$(WITH_DISPLAY) npx playwright test --project=firefox $(if $(ON_LINUX),--project=webkit)

# Go's test cache cannot see what make and the binary read.
test-install: build
	go test -tags dist -count=1 ./build/dist

# The oldest Go that the docs promise, and the newest.
GO_VERSIONS ?= go1.24.0 go1.27.5
test-versions: build
	GO_VERSIONS='$(GO_VERSIONS)' go test -tags versions -count=1 -run PromisedGo ./cmd/benchpad
	mkdir -p bin/packs && cp -R internal/site/built/toolchain/. bin/packs
	go run ./build -pack -pack-to bin/packs -go $(firstword $(GO_VERSIONS))
	$(WITH_CHROMIUM) cd web && npx playwright test --project=e2e --workers=2 --grep @packs

bench: chromium firefox webkit build probes ## Measure Benchpad beside its peers; SHORT=1 is the short form, ONLY=regexp picks sections, and TRIALS=n is for gate-alarms and bisect
	$(WITH_FIREFOX) $(WITH_CHROMIUM) $(WITH_DISPLAY) go run ./cmd/selfbench -only '$(ONLY)' $(if $(SHORT),-short) $(if $(TRIALS),-trials $(TRIALS))

record: chromium build ## Record the results that the pages and the manual show; ONLY=regexp picks scenarios
	$(WITH_CHROMIUM) go run ./build/record -only '$(ONLY)'

generate: ## Refresh generated code and golden files
	go generate ./...
	go run ./build/tsgen
	go run ./build/record -manual
	go test ./internal/format/terminal -update

screenshot: build ## Retake the README's chart
	$(WITH_CHROMIUM) cd web && npx playwright test --project=tools screenshot

clean:
	rm -rf bin dist web/node_modules web/test-results internal/site/built/release/* internal/site/built/probes/* internal/site/built/toolchain/*

toolchain:
	@command -v go >/dev/null || { echo "Install Go 1.26 or later, from https://go.dev/dl/" >&2; exit 1; }
	@command -v npm >/dev/null && node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' || \
		{ echo "Install Node.js 20.19 or later, with npm, from https://nodejs.org/" >&2; exit 1; }

chromium firefox: toolchain $(NODE_MODULES)
	@go run ./build/findbrowser $@ >/dev/null

webkit:
	@[ -z "$(ON_LINUX)" ] || for program in WebKitWebDriver xvfb-run xauth; do command -v $$program >/dev/null || \
		{ echo "$$program was not found on PATH: install it (on Debian, apt-get install webkit2gtk-driver xvfb xauth)" >&2; exit 1; }; done

hugo:
	@command -v hugo >/dev/null || { echo "hugo was not found on PATH: install it (on Debian, apt-get install hugo)" >&2; exit 1; }

c-compiler: toolchain
	@[ "$$(go env GOOS)" = darwin ] || [ "$$(go env CGO_ENABLED)" = 1 ] || \
		{ echo "The race detector needs cgo: install gcc (on Debian, apt-get install gcc libc6-dev)" >&2; exit 1; }

$(NODE_MODULES): web/package-lock.json | toolchain
	cd web && npm ci --no-audit --no-fund

# Building it from source takes minutes, so conda-forge's build comes first.
$(GOLANGCI_LINT): | toolchain
	command -v micromamba >/dev/null && micromamba create -qy -p '$(abspath $(@D)/..)' -c conda-forge golangci-lint=$(GOLANGCI_LINT_VERSION) || \
		GOBIN='$(CURDIR)/$(@D)' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_LINT_VERSION)

$(ACTIONLINT): | toolchain
	command -v micromamba >/dev/null && micromamba create -qy -p '$(abspath $(@D)/..)' -c conda-forge actionlint=$(ACTIONLINT_VERSION) shellcheck || \
		GOBIN='$(CURDIR)/$(@D)' go install github.com/rhysd/actionlint/cmd/actionlint@v$(ACTIONLINT_VERSION)
