package whatif_test

import (
	"fmt"
	"testing"

	"hivelab/engine/catalog"
	. "hivelab/engine/enginetest"
	"hivelab/engine/whatif"
)

func TestAnEmptyTableIsAdvisedOnMadeUpRows(t *testing.T) {
	lab := Open(t, "3.1", "CREATE TABLE t (user_id INT, country STRING, day DATE, amount DOUBLE)")
	before := lab.State()
	question := whatif.Question{Table: lab.Index().Find("t"), Distinct: map[string]int64{"country": 20, "day": 365, "user_id": 3000}}
	for _, c := range []struct {
		bytes          float64
		query          string
		layout, reason string
	}{
		{0, "", "{[country] [] 0 false}", "it has 20 values"},
		{0, "day = '2024-01-05'", "{[day] [] 0 false}", "your queries filter on it"},
		{10 << 20, "", "{[] [] 0 false}", "No partitions"},
		{1 << 40, "", "{[day] [user_id] 8 false}", "it has 365 values"},
	} {
		question.ProjectedBytes, question.Queries = c.bytes, []string{c.query}
		suggestion, err := whatif.Suggest(t.Context(), lab.Session, question)
		Equal(t, err, nil)
		Equal(t, fmt.Sprint(suggestion.Layout), c.layout)
		Equal(t, suggestion.MadeUp, 12_000)
		Contains(t, suggestion.Reason, c.reason)
	}
	question.Layouts, question.Queries = []whatif.Layout{{PartitionBy: []string{"country"}}}, nil
	advice, err := whatif.Advise(t.Context(), lab.Session, question)
	Equal(t, err, nil)
	Equal(t, advice[0].Directories, 20)
	Equal(t, lab.State(), before)
}

func TestAKeyWithGapsIsRecommendedOnlyIfQueriesFilterOnIt(t *testing.T) {
	lab := Open(t, "3.1", "CREATE TABLE t (gappy STRING, whole STRING); "+
		"INSERT INTO t VALUES ('a', 'x'), ('b', 'y'), (NULL, 'z'), ('a', 'x'), ('b', 'y')")
	for query, want := range map[string]string{"": "[whole]", "gappy = 'a'": "[gappy]"} {
		suggestion, err := whatif.Suggest(t.Context(), lab.Session, whatif.Question{Table: lab.Index().Find("t"), Queries: []string{query}})
		Equal(t, err, nil)
		Equal(t, fmt.Sprint(suggestion.Layout.PartitionBy), want)
	}
}

func TestEveryKeyGetsHiveQLThatKeepsTheRows(t *testing.T) {
	for _, version := range []catalog.Version{"2.3", "3.1", "3.1-acid", "4"} {
		for _, c := range []struct{ keyType, first, second, gap, key string }{
			{"STRING", "'a'", "'b'", "NULL", "k_part_part"}, {"STRING", "'a'", "'b'", "''", "k_part_part"},
			{"VARCHAR(5)", "'a'", "'b'", "NULL", "k_part_part"}, {"BOOLEAN", "false", "true", "NULL", "k_part_part"},
			{"INT", "1", "2", "NULL", "k"}, {"DATE", "'2024-01-01'", "'2024-01-02'", "NULL", "k"},
		} {
			for _, format := range []string{"TEXTFILE", "ORC"} {
				lab := Open(t, version, fmt.Sprintf("CREATE TABLE t (k_part INT, k %s) STORED AS %s; "+
					"INSERT INTO t VALUES (1, %s), (2, %s), (3, %s)", c.keyType, format, c.first, c.second, c.gap))
				advice, err := whatif.Advise(t.Context(), lab.Session, whatif.Question{
					Table: lab.Index().Find("t"), Layouts: []whatif.Layout{{PartitionBy: []string{"k"}}},
					Queries: []string{"k = " + c.first},
				})
				Equal(t, err, nil)
				Equal(t, advice[0].Problem+advice[0].Withheld+advice[0].Queries[0].Problem, "")
				Contains(t, advice[0].Script, "PARTITION ("+c.key+")")
				if advice[0].Queries[0].Files != 1 {
					t.Errorf("%s, %s: %+v", version, c.keyType, advice[0])
				}
				lab.Must(advice[0].Script)
				Equal(t, lab.Rows("SELECT k_part, k FROM t_by_k ORDER BY k_part"), lab.Rows("SELECT k_part, k FROM t ORDER BY k_part"))
			}
		}
	}
}

func TestTheAdvisorsHiveQLWorksUnderTheSessionsSettingsAndLeavesThem(t *testing.T) {
	lab := Open(t, "3.1", "CREATE TABLE t (n INT, k INT) PARTITIONED BY (d INT); INSERT INTO t PARTITION (d=1) VALUES (1, 2); "+
		"SET hive.mapred.mode=strict; SET hive.exec.dynamic.partition=false")
	question := whatif.Question{Table: lab.Index().Find("t"), Layouts: []whatif.Layout{{PartitionBy: []string{"k"}}}}
	advice, err := whatif.Advise(t.Context(), lab.Session, question)
	Equal(t, err, nil)
	lab.Must(advice[0].Script)
	Equal(t, lab.Rows("SELECT * FROM t_by_k WHERE k = 2"), "1,1,2")
	Contains(t, lab.Try("SELECT * FROM t_by_k").Error.Message, "Strict")
}

func TestBucketsOnAJoinsKeyAreRecommendedWhereTheySpareAShuffle(t *testing.T) {
	const rides = `CREATE TABLE rides AS SELECT pos AS id, pos % 60 AS rider, concat('c', pos % 3) AS city
		FROM (SELECT posexplode(split(space(479), ' '))) n;`
	const sorted = "CLUSTERED BY (id) SORTED BY (id) INTO 8 BUCKETS"
	for _, c := range []struct {
		version        catalog.Version
		riders         string
		bytes          float64
		layout, reason string
	}{
		{"3.1-tez", sorted, 1 << 40, "{[city] [rider] 8 true}", "your queries shuffle nothing instead of 997 GB."},
		{"3.1", sorted, 1 << 40, "{[city] [rider] 8 true}", "after `SET hive.optimize.bucketmapjoin.sortedmerge=true`"},
		{"4", sorted, 1 << 40, "{[city] [rider] 8 true}", "after `SET hive.disable.unsafe.external.table.operations=false`"},
		{"3.1-tez", "", 60 << 20, "{[] [rider] 4 false}", "the key of a join"}, // a bucket's share of riders fits in memory
		{"3.1-acid", "", 2 << 20, "{[] [rider] 4 false}", "the key of a join"},
		{"3.1", "", 60 << 20, "{[] [] 0 false}", "No partitions"},     // MapReduce needs both sides bucketed
		{"3.1-tez", sorted, 0, "{[city] [] 0 false}", "Partition by"}, // at its real size it is a map join
	} {
		lab := Open(t, c.version, rides+"CREATE TABLE riders (id INT, name STRING) "+c.riders+
			"; INSERT INTO riders SELECT id, concat('name', id) FROM rides WHERE id < 60")
		before := lab.State()
		suggestion, err := whatif.Suggest(t.Context(), lab.Session, whatif.Question{
			Table: lab.Index().Find("rides"), ProjectedBytes: c.bytes,
			Queries: []string{"SELECT r.id, p.name FROM rides r JOIN riders p ON r.rider = p.id"},
		})
		Equal(t, err, nil)
		Equal(t, fmt.Sprint(suggestion.Layout), c.layout)
		Contains(t, suggestion.Reason, c.reason)
		Equal(t, lab.State(), before)
	}
}
