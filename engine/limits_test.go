package engine_test

import (
	"context"
	"strings"
	"testing"

	"hivelab/engine"
	"hivelab/engine/budget"
	. "hivelab/engine/enginetest"
	"hivelab/parser/diag"
)

// countdown is cancelled when it has been asked so many times.
type countdown struct {
	context.Context
	left *int
}

func (c countdown) Err() error {
	*c.left--
	if *c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestALongStatementCanBeCancelledAtAnyPoint(t *testing.T) {
	budget.Yield = func() {}
	defer func() { budget.Yield = nil }()
	lab := Open(t, "3.1", "CREATE TABLE t AS SELECT 1 a")
	statement := "INSERT INTO t SELECT a FROM t WHERE a = 1" + strings.Repeat(" OR a + 1 = 7", 400)
	lab.Must("SELECT * FROM t WHERE a = 1")
	before, points := lab.Step(), 0
	used, _ := budget.Usage()
	for ; ; points++ {
		result := lab.Run(countdown{t.Context(), new(points)}, statement, engine.RunOptions{})[0]
		if result.Error == nil {
			break
		}
		Equal(t, result.Error.Kind, engine.KindCancelled)
		Equal(t, lab.Step(), before)
		if now, _ := budget.Usage(); now > used+64<<10 {
			t.Fatalf("a cancel at point %d left %d bytes reserved", points, now-used)
		}
	}
	Equal(t, points > 20, true)
	Equal(t, lab.Rows("SELECT * FROM t"), "1; 1")
}

// A cancel unwinds from the middle of a decoder or a sort, and must leave nothing half made in a cache.
func TestACancelSpoilsNoLaterAnswer(t *testing.T) {
	budget.Yield = func() {}
	defer func() { budget.Yield = nil }()
	const rows = "SELECT n, array(n, 1) FROM (SELECT posexplode(split(space(2999), ' ')) AS (n, v)) x"
	for layout, change := range map[string]string{
		"STORED AS TEXTFILE": "", "STORED AS PARQUET": "", "STORED AS AVRO": "", "STORED AS RCFILE": "",
		"STORED AS ORC TBLPROPERTIES ('transactional'='true')": "UPDATE t SET a = array(n, 1); ALTER TABLE t COMPACT 'minor'",
	} {
		lab := Open(t, "3.1-acid", "CREATE TABLE t (n INT, a ARRAY<INT>) "+layout+"; INSERT INTO t "+rows+"; "+change)
		const query = "SELECT sum(a[0]), count(*) FROM t"
		points := 0
		for ; ; points++ {
			result := lab.Run(countdown{t.Context(), new(points)}, query, engine.RunOptions{})[0]
			if result.Error == nil {
				break
			}
			Equal(t, result.Error.Kind, engine.KindCancelled)
		}
		Equal(t, points > 5, true)
		Equal(t, lab.Rows(query), "4498500,3000")
	}
}

func TestCommandsPayForWhatTheyMake(t *testing.T) {
	doubled := func(times int) string { return "echo > /a\n" + strings.Repeat("cat /a /a > /b && mv /b /a\n", times) }
	long := "A=aaaaaaaa\n" + strings.Repeat("A=$A$A\n", 17)
	for name, script := range map[string]string{
		"lines":     doubled(21) + "cat /a",
		"copies":    doubled(20) + "tail -n +1" + strings.Repeat(" /a", 100) + " | wc",
		"words":     long + "echo" + strings.Repeat(" x$A", 100) + " | wc",
		"wildcards": "touch /a /b /c /d /e /f /g /h\necho" + strings.Repeat(" /{*,*,*,*,*,*}", 10_000) + " | wc",
		"rows":      "hive -e \"SELECT repeat('x', 1000000) FROM (SELECT explode(split(space(99), ' '))) n\" | wc",
		"elements": "printf ,,,,,,,, > /a\n" + strings.Repeat("cat /a /a > /b && mv /b /a\n", 17) +
			"CREATE TABLE t (a ARRAY<INT>) ROW FORMAT DELIMITED COLLECTION ITEMS TERMINATED BY ',';" +
			"LOAD DATA LOCAL INPATH '/a' INTO TABLE t; SELECT count(a) FROM t",
		"an export": "CREATE TABLE t (" + numbered(1000, "c# INT", ",") + ") PARTITIONED BY (p INT);" +
			"ALTER TABLE t ADD " + numbered(1000, "PARTITION (p=#)", " ") + "; EXPORT TABLE t TO '/e'",
		"tasks":  "CREATE TABLE t AS SELECT 1 n; SET mapreduce.job.reduces=100000; SELECT n FROM t GROUP BY n",
		"braces": "echo " + strings.Repeat("{a,b}", 20),
		"ranges": "for i in " + strings.Repeat("{1..1}", 1000) + "; do echo $i; done",
		"tokens": "SELECT array(1" + strings.Repeat(",1", 100_000) + ")",
	} {
		t.Run(name, func(t *testing.T) {
			lab := Open(t, "3.1", "")
			defer lab.Close()
			used, _ := budget.Usage()
			defer budget.SetLimit(budget.SetLimit(used + 20<<20))
			results := lab.Run(t.Context(), script, engine.RunOptions{})
			last := results[len(results)-1]
			Equal(t, last.Statement.To, len(script))
			Equal(t, last.Error != nil && last.Error.Kind == diag.KindLimit, true)
		})
	}
}

func TestAWriteIsRefusedBeforeItsFileOutgrowsTheMemory(t *testing.T) {
	const insert = "INSERT INTO t SELECT repeat('x', 1000) FROM (SELECT explode(split(space(44999), ' '))) n"
	for _, format := range []string{"SEQUENCEFILE", "RCFILE", "AVRO"} {
		lab := Open(t, "3.1", "CREATE TABLE t (s STRING) STORED AS "+format)
		used, _ := budget.Usage()
		before := budget.SetLimit(used + 40<<20)
		touched := false
		options := engine.RunOptions{NoFixes: true, Fault: func(_, _ string) error { touched = true; return nil }}
		result := lab.Run(t.Context(), insert, options)[0]
		budget.SetLimit(before)
		lab.Close()
		Equal(t, result.Error != nil && result.Error.Kind == diag.KindLimit, true)
		Equal(t, touched, false) // the timeline would refuse it too, but only once it was whole and on the disk
	}
}
