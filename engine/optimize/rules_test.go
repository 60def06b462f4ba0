package optimize_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"hivelab/engine/bind"
	"hivelab/engine/enginetest"
	"hivelab/engine/optimize"
	"hivelab/engine/plan"
	"hivelab/engine/warehouse"
	"hivelab/parser"
)

var rewrite = flag.Bool("rewrite", false, "write testdata/rules.txt afresh from its queries")

// TestRules checks the plan after each rule that changes it. In the file, a query is a line that starts with "> ".
func TestRules(t *testing.T) {
	const name = "testdata/rules.txt"
	want, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	lab := enginetest.Open(t, "3.1", `
		CREATE TABLE sales (id INT, item STRING, price INT) PARTITIONED BY (year INT);
		INSERT INTO sales PARTITION (year = 2023) VALUES (1, 'mug', 3), (2, 'rug', 70);
		INSERT INTO sales PARTITION (year = 2024) VALUES (3, 'mug', 4), (4, 'lamp', 18);
		CREATE TABLE years (year INT, mood STRING);
		INSERT INTO years VALUES (2024, 'good');`)
	var got strings.Builder
	for line := range strings.Lines(string(want)) {
		if query, ok := strings.CutPrefix(line, "> "); ok {
			got.WriteString(line + trace(t, lab.State().Begin(warehouse.Options{}), query) + "\n")
		}
	}
	if *rewrite {
		if err := os.WriteFile(name, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if got.String() != string(want) {
		t.Errorf("the plans have changed; run with -rewrite and review the difference:\n%s", got.String())
	}
}

func trace(t *testing.T, tx *warehouse.Tx, text string) (steps string) {
	t.Helper()
	syntax, err := parser.ParseQuery(text)
	if err != nil {
		t.Fatal(err)
	}
	query, err := bind.Query(tx, syntax)
	if err != nil {
		t.Fatal(err)
	}
	var last string
	show := func(rule string) {
		if drawn := strings.Join(plan.Describe(query.Root, nil).Lines(), "\n  "); drawn != last {
			steps, last = steps+rule+":\n  "+drawn+"\n", drawn
		}
	}
	show("bound")
	if err := optimize.Trace(t.Context(), tx, query, show); err != nil {
		t.Fatal(err)
	}
	return steps
}
