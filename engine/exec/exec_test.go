package exec_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"hivelab/engine/bind"
	"hivelab/engine/budget"
	"hivelab/engine/enginetest"
	"hivelab/engine/exec"
	"hivelab/engine/vector"
	"hivelab/engine/warehouse"
	"hivelab/parser"
	"hivelab/parser/diag"
)

const staff = `
	SET hive.exec.dynamic.partition.mode=nonstrict;
	CREATE EXTERNAL TABLE staff (id INT, name STRING) PARTITIONED BY (year INT, city STRING)
		CLUSTERED BY (id) INTO 2 BUCKETS LOCATION '/staff';
	INSERT INTO staff PARTITION (year, city)
		VALUES (1, 'Ada', 2023, 'Oslo'), (2, 'Bo', 2023, 'Pune'), (3, 'Cy', 2024, 'Oslo'), (4, 'Di', 2024, 'Oslo');`

func TestReadsSayWhatWasSkippedAndWhy(t *testing.T) {
	lab := enginetest.Open(t, "3.1", staff)
	for _, c := range []struct {
		query, path string
		state       exec.ReadState
		reason      string
	}{
		{"SELECT * FROM staff WHERE city = 'Oslo'", "/staff", exec.Partly, "city = 'Oslo'"},
		{"SELECT * FROM staff WHERE city = 'Oslo'", "/staff/year=2024", exec.Read, ""},
		{"SELECT * FROM staff WHERE city = 'Oslo'", "/staff/year=2023/city=Pune/000000_0", exec.Skipped, "city = 'Oslo'"},
		{"SELECT * FROM staff WHERE city = 'Oslo'", "/user", exec.Unrelated, ""},
		{"SELECT * FROM staff WHERE year = 2024 AND id = 3 OR year = 2025", "/staff/year=2023", exec.Skipped, "year = 2024 OR year = 2025"},
		{"SELECT * FROM staff WHERE year = 2024 OR id = 1", "/staff", exec.Read, ""},
		{"SELECT * FROM staff LIMIT 1", "/staff/year=2024", exec.Skipped, "`LIMIT 1` had its rows"},
		{"SELECT max(id) FROM staff TABLESAMPLE (BUCKET 1 OUT OF 2)", "/staff/year=2024/city=Oslo/000001_0", exec.Skipped,
			"BUCKET 1 OUT OF 2"},
		{"SELECT id FROM staff TABLESAMPLE (BUCKET 1 OUT OF 2)", "/staff", exec.Read, ""},
		{"SELECT id FROM staff WHERE year = 2023 UNION ALL SELECT id FROM staff WHERE year = 2024", "/staff", exec.Read, ""},
		{"SELECT a.id FROM staff a JOIN staff b ON a.year = b.year WHERE a.year = 2024", "/staff/year=2023", exec.Skipped, "year = 2024"},
		{"EXPLAIN SELECT * FROM staff WHERE year < 2024", "/staff/year=2023", exec.Read, ""},
	} {
		state, reason := lab.Must(c.query).Reads.At(c.path)
		if state != c.state || !strings.Contains(reason, c.reason) {
			t.Errorf("%s: %s is %q (%s), want %q (%s)", c.query, c.path, state, reason, c.state, c.reason)
		}
	}
}

func TestReadsCountFilesAndColumns(t *testing.T) {
	reads := enginetest.Open(t, "3.1", staff).Must("SELECT name FROM staff WHERE year = 2024").Reads
	scan := reads.Scans[0]
	enginetest.Equal(t, fmt.Sprint(scan.Table, *scan.Partitions, scan.Files, scan.Bytes, scan.Columns, scan.SkippedColumns),
		"staff{1 3} {2 6} {10 21} [name] [id]")
	var partitions []string
	for file := range reads.Files() {
		partitions = append(partitions, file.Partition.Name)
	}
	enginetest.Equal(t, fmt.Sprint(partitions), "[year=2024/city=Oslo year=2024/city=Oslo]")
}

func TestStatisticsSkipAnORCFile(t *testing.T) {
	lab := enginetest.Open(t, "3.1",
		"CREATE TABLE t (n INT) STORED AS ORC LOCATION '/t'; INSERT INTO t VALUES (1), (2); INSERT INTO t VALUES (8), (9)")
	reads := lab.Must("SELECT n FROM t WHERE n > 5").Reads
	enginetest.Equal(t, *reads.Scans[0].Stripes, exec.Share{Read: 1, Total: 2})
	state, _ := reads.At("/t/000000_0")
	enginetest.Equal(t, state, exec.Skipped)
}

// withNumbers has a table of the numbers from 0 up to count.
func withNumbers(t *testing.T, count int) *enginetest.Lab {
	return enginetest.Open(t, "3.1",
		fmt.Sprintf("CREATE TABLE numbers AS SELECT pos AS n FROM (SELECT posexplode(split(space(%d), ' '))) s", count-1))
}

func TestRunawayQueriesAreRefused(t *testing.T) {
	lab := withNumbers(t, 100_000)
	defer budget.SetLimit(budget.SetLimit(64 << 20))
	doubling := "WITH t0 AS (SELECT 1 AS n)"
	for i := range 40 {
		doubling += fmt.Sprintf(", t%d AS (SELECT n FROM t%d UNION ALL SELECT n FROM t%[2]d)", i+1, i)
	}
	for query, limit := range map[string]string{
		"SELECT count(*) FROM numbers a, numbers b":                                                                 "pairs of rows",
		"SELECT count(*) FROM numbers a JOIN numbers b ON a.n % 2 = b.n % 2":                                        "pairs of rows",
		"SELECT * FROM (SELECT count(*) FROM numbers a, numbers b) t LIMIT 1":                                       "pairs of rows",
		"SELECT n FROM numbers a WHERE EXISTS (SELECT 1 FROM numbers b WHERE b.n < -a.n - 1)":                       "pairs of rows",
		"SELECT n, repeat('x', 1000000) FROM numbers":                                                               "memory",
		"SELECT n, collect_list(n) OVER (ORDER BY n) FROM numbers":                                                  "memory",
		"SELECT stddev(n) OVER (ORDER BY n ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM numbers":          "frames",
		"SELECT count(*) FROM numbers LATERAL VIEW explode(split(space(99999), ' ')) e":                             "table function",
		"WITH t0 AS (SELECT 1 AS n)" + repeated(2000, ", t$i AS (SELECT n FROM t$before)") + " SELECT n FROM t2000": "one inside another",
		doubling + " SELECT count(*) FROM t40":                                                                      "steps in a query",
	} {
		t.Run(fmt.Sprintf("%.60s", query), func(t *testing.T) {
			if err := lab.Try(query).Error; err == nil || err.Kind != diag.KindLimit || !strings.Contains(err.Message, limit) {
				t.Errorf("got %v, want a refusal about %s", err, limit)
			}
		})
	}
	enginetest.Equal(t, lab.Must("SELECT * FROM numbers a, numbers b LIMIT 3").RowCount, 3)
}

func TestExistsStopsAtItsFirstPartner(t *testing.T) {
	lab := withNumbers(t, 100_000)
	const other = "b.n % 7 = a.n % 7 AND b.n <> a.n"
	for _, query := range []string{
		"SELECT count(*) FROM numbers a WHERE EXISTS (SELECT 1 FROM numbers b WHERE " + other + ")",
		"SELECT count(*) FROM numbers a LEFT SEMI JOIN numbers b ON " + other,
	} {
		enginetest.Equal(t, lab.Rows(query), "100000")
	}
}

func TestCancellingStopsAQueryAndFreesItsMemory(t *testing.T) {
	tx := withNumbers(t, 20_000).State().Begin(warehouse.Options{})
	run := func(ctx context.Context, cancel func()) error {
		syntax, err := parser.ParseQuery("SELECT n, count(*) FROM numbers GROUP BY n")
		if err != nil {
			t.Fatal(err)
		}
		query, err := bind.Query(tx, syntax)
		if err != nil {
			t.Fatal(err)
		}
		job, err := exec.Prepare(ctx, tx, query)
		if err != nil {
			t.Fatal(err)
		}
		return job.Run(ctx, func(int, []*vector.Vector, []int32) error { cancel(); return nil })
	}
	if err := run(t.Context(), func() {}); err != nil { // fills the decode cache
		t.Fatal(err)
	}
	before, _ := budget.Usage()
	if err := run(context.WithCancel(t.Context())); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
	if after, _ := budget.Usage(); after > before {
		t.Errorf("%d bytes are still reserved", after-before)
	}
}
