PEERS := $(or $(HIVELAB_RECORDER_CACHE),$(HOME)/.cache/hivelab-recorder)/peers

.PHONY: interop fixtures

$(PEERS)/installed: tests/interop/requirements.txt
	python3 -m venv $(PEERS)
	$(PEERS)/bin/pip install --quiet -r $<
	@touch $@

interop: $(PEERS)/installed ## Have real Hive, Spark, DuckDB and pyarrow read an export (needs Python, Maven, micromamba)
	go build -o .cache/hivelab ./cmd/hivelab
	HIVELAB=.cache/hivelab $(PEERS)/bin/python -B tests/interop/check.py $(ONLY)

fixtures: $(PEERS)/installed ## Have real Hive, Spark and pyarrow write the files that the format tests read
	$(PEERS)/bin/python -B tests/interop/fixtures.py
