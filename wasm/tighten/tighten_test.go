package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func output(t *testing.T, environment []string, program string, arguments ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, arguments...)
	command.Env = environment
	printed, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, printed)
	}
	return string(printed)
}

func TestAProgramDoesTheSameOnceItIsTightened(t *testing.T) {
	before, after := filepath.Join(t.TempDir(), "before.wasm"), filepath.Join(t.TempDir(), "after.wasm")
	output(t, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "build", "-trimpath", "-o", before, "./testdata/workout.go")
	if err := run([]string{before, after}); err != nil {
		t.Fatal(err)
	}
	runner := filepath.Join(strings.TrimSpace(output(t, nil, "go", "env", "GOROOT")), "lib/wasm/wasm_exec_node.js")
	want, got := output(t, []string{}, "node", runner, before), output(t, []string{}, "node", runner, after)
	if got != want || !strings.HasSuffix(got, "done\n") {
		t.Errorf("it printed\n%s\nand before\n%s", got, want)
	}
}
