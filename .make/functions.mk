.PHONY: functions
functions: ## Rewrite docs/functions.md from the function table
	go test ./engine/function -run Reference -update
