CONFORMANCE := tests/conformance
RECORDER := python3 -B tests/recorder/record.py
GENERATED_SEEDS := 1 50

.PHONY: record record-generated
record: ## Record new and changed cases on real Hive (needs Python, Maven, micromamba); HIVE=3.1 for one version
	$(RECORDER) $(if $(HIVE),--hive $(HIVE)) --changed --out $(CONFORMANCE)/recordings $(CONFORMANCE)/cases/*.hql

record-generated: ## Record the seeded generator's scripts on real Hive
	for version in $(or $(HIVE),2.3 3.1 4); do \
	  go run ./tests/recorder/generate $$version .cache/generated/$$version $(GENERATED_SEEDS) && \
	  $(RECORDER) --hive $$version --changed --gzip --out $(CONFORMANCE)/generated .cache/generated/$$version/*.hql || exit; \
	done
