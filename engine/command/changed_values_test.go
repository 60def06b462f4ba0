package command_test

import (
	"slices"
	"strings"
	"testing"

	"hivelab/engine/catalog"
	"hivelab/engine/warehouse"
)

func TestAValueThatAReleaseChangesHasANoteThereAlone(t *testing.T) {
	const tables = "CREATE TABLE t (id INT, word STRING, price DECIMAL(6,2), seen TIMESTAMP) STORED AS ORC;" +
		`INSERT INTO t VALUES (1, 'mug', 3.25, '2024-01-02 03:04:05'); CREATE TABLE kept (id INT);`
	const placed = `CREATE EXTERNAL TABLE p (id INT) PARTITIONED BY (k INT) LOCATION '/data/p';
		ALTER TABLE p ADD PARTITION (k=1) PARTITION (k=2) LOCATION `
	for _, each := range []struct{ releases, says, surprising, plain string }{
		{"3.1", "misplace the point", "SELECT max(CAST(price AS DECIMAL(10,4))) FROM t", "SELECT max(CAST(price AS DECIMAL(10,2))) FROM t"},
		{
			"4", "swap the values", "SELECT sum(price) OVER (PARTITION BY word, id ORDER BY seen) FROM t",
			"SELECT sum(price) OVER (PARTITION BY id, word ORDER BY seen) FROM t",
		},
		{"3.1", "misplace the point", "SELECT max(coalesce(price, 0.001)) FROM t", "SELECT coalesce(price, 0.001) FROM t"},
		{
			"3.1", "misplace the point", "SELECT id FROM t WHERE CAST(price AS DECIMAL(10,4)) > 1 ORDER BY id",
			"INSERT INTO t (price) VALUES (1.5), (2)",
		},
		{
			"3.1", "misplace the point", "SELECT price FROM t UNION ALL SELECT 0.001", "SELECT max(id) FROM t WHERE price > 1.255",
		},
		{
			"3.1", "before the CAST", "SELECT id FROM t WHERE CAST(word AS INT) IS NOT NULL",
			"SET hive.cbo.enable=false; SELECT id FROM t WHERE CAST(word AS INT) IS NOT NULL",
		},
		{"4", "division by zero", "SELECT coalesce(id / (id - 1), -1) FROM t", "SELECT coalesce(id, -1) FROM t"},
		{"4", "quoted fallback", "SELECT lag(id, 1, '7') OVER (ORDER BY id) FROM t", "SELECT lag(id, 1, 7) OVER (ORDER BY id) FROM t"},
		{
			"4", "RANGE of timestamps", "SELECT count(*) OVER (ORDER BY seen RANGE 60 PRECEDING) FROM t",
			"SELECT count(*) OVER (ORDER BY seen ROWS 60 PRECEDING) FROM t",
		},
		{
			"4", "ignores the offset", "SELECT unix_timestamp('2024-01-02 +0100', 'yyyy-MM-dd Z')",
			`SELECT unix_timestamp('2024-01-02Z', "yyyy-MM-dd'Z'")`,
		},
		{"2.3 3.1", "`<=>`", "SELECT word <=> id FROM t", "SELECT id <=> 1, word <=> NULL FROM t"},
		{"2.3 3.1", "`<=>`", "SELECT id <=> price FROM t", "SELECT price <=> 1 FROM t"},
		{"2.3 3.1", "line break", `SELECT 'a\nb' LIKE 'a%b'`, `SELECT 'a b' LIKE 'a%b', 'a\nb' LIKE '%b'`},
		{"2.3 3.1 4", "emoji", "SELECT substr('😀a', 2)", "SELECT substr('éa', 2), length('😀')"},
		{"2.3 3.1 4", "emoji", "SELECT lpad('😀', 2, 'x')", "SELECT lpad('é', 2, 'x')"},
		{"2.3 3.1 4", "pass over text", "SELECT least(word, id) FROM t", "SELECT least(price, id) FROM t"},
		{
			"2.3 3.1 4", "empty VARCHAR", "CREATE TABLE r STORED AS RCFILE AS SELECT CAST('' AS VARCHAR(3)) AS v",
			"CREATE TABLE r STORED AS RCFILE AS SELECT '' AS v",
		},
		{"4", "for missing", placed + "'/data/p_old/k=2'; MSCK TABLE p", placed + "'/data/old/k=2'; MSCK TABLE p"},
		{"4", "for missing", placed + "'/data/p/_second'; MSCK REPAIR TABLE p", placed + "'/data/p/k=10'; MSCK REPAIR TABLE p"},
		{"4", "for missing", placed + "'/data/p/k=1'; MSCK TABLE p", placed + "'/data/p_old'; dfs -rmdir /data/p_old; MSCK TABLE p"},
		{
			"4", "leave out a directory", "FROM t INSERT INTO kept SELECT id INSERT OVERWRITE DIRECTORY '/out' SELECT word",
			"FROM t INSERT OVERWRITE DIRECTORY '/out' SELECT word INSERT INTO kept SELECT id",
		},
	} {
		for _, hive := range []catalog.Version{catalog.Hive2, catalog.Hive3Tez, catalog.Hive4} {
			note := noteOf(open(t, hive, tables).Must(each.surprising), warehouse.NoteReleaseBug)
			isDue := slices.Contains(strings.Fields(each.releases), hive.Release())
			if isDue != (note != nil) || isDue && !strings.Contains(note.Message, each.says) {
				t.Errorf("on %s, %s has the note %+v", hive, each.surprising, note)
			}
			if note := noteOf(open(t, hive, tables).Must(each.plain), warehouse.NoteReleaseBug); note != nil {
				t.Errorf("on %s, %s has the note: %s", hive, each.plain, note.Message)
			}
		}
	}
}
