WASM_GO := GOOS=js GOARCH=wasm

.PHONY: test test-go test-wasm lint

test: test-go test-wasm test-browser ## Run every test

test-go: ## Test the Go packages
	go test ./...

# Go's wasm runner refuses a large environment, so it gets a small one.
test-wasm: ## Replay the recordings of real Hive on the wasm build
	$(WASM_GO) go test -exec "env -i PATH='$(PATH)' $$(go env GOROOT)/lib/wasm/go_js_wasm_exec" ./tests/conformance

lint: $(NODE_MODULES) ## Run golangci-lint, Biome and tsc
	golangci-lint run ./...
	$(WASM_GO) golangci-lint run ./wasm/...
	npm run --silent --prefix site lint
	npm run --silent --prefix site typecheck
