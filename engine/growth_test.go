package engine_test

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"hivelab/engine"
	"hivelab/engine/budget"
	. "hivelab/engine/enginetest"
)

// numbered joins copies of a text, each with its number in place of every `#`.
func numbered(count int, text, between string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.ReplaceAll(text, "#", strconv.Itoa(i))
	}
	return strings.Join(items, between)
}

func TestAllocationsGrowNoFasterThanTheScript(t *testing.T) {
	for name, script := range map[string]func(n int) string{
		"scans": func(n int) string {
			clause := numbered(n/10, "SELECT a + # a FROM t", " UNION ALL ")
			return "WITH u AS (" + clause + ") " + numbered(30, "SELECT a FROM u", " UNION ALL ")
		},
		"chained conditions": func(n int) string {
			chain := "WITH c0 AS (SELECT a FROM t)"
			for i := range n / 10 {
				chain += fmt.Sprintf(", c%d AS (SELECT a FROM c%d WHERE %s)", i+1, i, numbered(100, fmt.Sprintf("a <> %d#", i+2), " AND "))
			}
			return fmt.Sprintf("%s SELECT * FROM c%d", chain, n/10)
		},
		"fields": func(n int) string {
			return "SELECT " + numbered(n, "s.f#", ",") + " FROM (SELECT named_struct(" + numbered(n, "'f#', a", ",") + ") s FROM t) x"
		},
		"statistics": func(n int) string {
			return "CREATE TABLE w (" + numbered(n/2, "c# INT", ",") + "); ANALYZE TABLE w COMPUTE STATISTICS FOR COLUMNS"
		},
	} {
		allocated := func(n int) uint64 {
			lab := Open(t, "3.1", "CREATE TABLE t AS SELECT 1 a")
			defer lab.Close()
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			lab.Must(script(n))
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if small, large := allocated(100), allocated(1000); large > 15*small {
			t.Errorf("%s: %d bytes, and %d at ten times the size", name, small, large)
		}
	}
}

func TestColumnsThatAreMeasuredTogetherKeepTheirOwnStatistics(t *testing.T) {
	lab := Open(t, "3.1", "CREATE TABLE w AS SELECT "+numbered(20, "1# n#, repeat('x', #) s#", ","))
	lab.Must("ANALYZE TABLE w COMPUTE STATISTICS FOR COLUMNS")
	stats := lab.State().Catalog.Table("default", "w").ColumnStats
	for i := range 20 {
		number := strconv.Itoa(i)
		Equal(t, stats["n"+number]["max"], "1"+number)
		Equal(t, stats["s"+number]["max_col_len"], number)
	}
}

// Each statement does nearly all of its work in one loop, which must look for a cancel as it goes.
func TestLongLoopsLookForACancel(t *testing.T) {
	budget.Yield = func() {}
	defer func() { budget.Yield = nil }()
	lab := Open(t, "3.1", "CREATE TABLE t AS SELECT 50000 n")
	for _, statement := range []string{
		"SELECT size(sort_array(split(repeat('b,a,', n), ','))) FROM t",
		"SELECT length(upper(repeat('é', n))) FROM t",
		"SELECT length(initcap(repeat('a', n))) FROM t",
		"SELECT length(translate(repeat('a', n), 'a', 'b')) FROM t",
		"SELECT get_json_object(concat('[', repeat('1,', n), '1]'), '$[0]') FROM t",
		"SELECT count(*) FROM t LATERAL VIEW explode(split(space(n), ' ')) e AS w",
		"SELECT length('" + strings.Repeat(`\n`, 50_000) + "')",
	} {
		result := lab.Run(countdown{t.Context(), new(80)}, statement, engine.RunOptions{})[0]
		if result.Error == nil || result.Error.Kind != engine.KindCancelled {
			t.Errorf("%.80s gave %v", statement, result.Error)
		}
	}
}

func TestAPassOverOneLongValueLooksForACancel(t *testing.T) {
	budget.Yield = func() {}
	defer func() { budget.Yield = nil }()
	lab := Open(t, "4", "CREATE TABLE t AS SELECT repeat('é', 5000000) s, space(10000000) b")
	isCancelled := func(statement string) bool {
		result := lab.Run(countdown{t.Context(), new(50)}, statement, engine.RunOptions{})[0]
		return result.Error != nil && result.Error.Kind == engine.KindCancelled
	}
	Equal(t, isCancelled("SELECT octet_length(s), octet_length(b) FROM t"), false)
	for _, call := range []string{
		"replace(s, 'é', 'e')", "trim(b)", "substr(s, -1)", "unbase64(b)", "s RLIKE '.*b'", "cast(b AS DOUBLE)",
		"printf(repeat('%%', length(s)))",
	} {
		if !isCancelled("SELECT " + call + " FROM t") {
			t.Errorf("%s was not cancelled", call)
		}
	}
	Equal(t, isCancelled("CREATE TABLE j STORED AS JSONFILE AS SELECT s FROM t"), true)
}
