.PHONY: record-lessons
record-lessons: ## Record new and changed lessons on real Hive, each on its own version
	rm -rf .cache/lessons
	go run ./tests/recorder/lessons .cache/lessons
	for scripts in .cache/lessons/*; do \
		python3 -B tests/recorder/record.py --hive $${scripts##*/} --changed --gzip --out tests/conformance/lessons $$scripts/*.hql || exit; \
	done
