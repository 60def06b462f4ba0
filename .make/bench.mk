.PHONY: bench
bench: chromium ## Time hivelab beside DuckDB-Wasm and update docs/performance.md (ONLY=pattern, FULL=1, ALONE=1, PROFILE=1)
	NODE_PATH=site/node_modules $(TSX) tests/bench/main.ts $(if $(ONLY),--only '$(ONLY)') $(if $(FULL),--full) $(if $(ALONE),--alone) $(if $(PROFILE),--profile)
