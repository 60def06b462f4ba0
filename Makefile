# Each topic's targets are in .make/. Only Go, Node and make are needed to build and test.
.DEFAULT_GOAL := help

include $(sort $(wildcard .make/*.mk))

.PHONY: help
help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sort | sed -E 's/:.*## /\t/' | expand -t 20
