// Package enginetest opens sessions and runs scripts for the tests of other packages.
package enginetest

import (
	"strings"
	"testing"
	"time"

	"hivelab/engine"
	"hivelab/engine/catalog"
	"hivelab/engine/warehouse"
	"hivelab/vfs"
)

// Versions lists the profiles.
var Versions = []catalog.Version{"2.3", "3.1", "4"}

// Lab is a session that fails its test when something goes wrong.
type Lab struct {
	*engine.Session
	t testing.TB
}

// Open starts an empty warehouse with a fixed clock, and runs the script on it.
func Open(t testing.TB, version catalog.Version, script string) *Lab {
	t.Helper()
	noon := time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC)
	session, err := engine.Open(engine.Options{Hive: version, Clock: func() time.Time { return noon }})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	lab := &Lab{session, t}
	lab.Must(script)
	return lab
}

// Put writes a file on the local disk.
func (l *Lab) Put(name, text string) {
	l.t.Helper()
	if err := l.PutFile(warehouse.Place{Local: true, Path: name}, vfs.Text(text)); err != nil {
		l.t.Fatal(err)
	}
}

// Try runs a script up to its first error, and returns the last result.
func (l *Lab) Try(script string) *engine.Result {
	results := l.Run(l.t.Context(), script, engine.RunOptions{})
	if len(results) == 0 {
		return &engine.Result{}
	}
	return results[len(results)-1]
}

// Must is Try for a script that has to succeed.
func (l *Lab) Must(script string) *engine.Result {
	l.t.Helper()
	result := l.Try(script)
	if result.Error != nil {
		l.t.Fatalf("%s\n%s", result.Text, result.Error.Message)
	}
	return result
}

// Rows returns the last statement's answer as "1,a; 2,b".
func (l *Lab) Rows(script string) string {
	l.t.Helper()
	result := l.Must(script)
	var rows []string
	for _, row := range result.Rows(0, result.RowCount) {
		rows = append(rows, strings.Join(engine.Texts(row), ","))
	}
	return strings.Join(rows, "; ")
}

// Equal fails the test, and goes on, if the two differ.
func Equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%v\nwant:\n%v", got, want)
	}
}

// Contains fails the test, and goes on, for each part that the text lacks.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
