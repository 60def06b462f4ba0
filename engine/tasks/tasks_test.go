package tasks_test

import (
	"fmt"
	"strings"
	"testing"

	"hivelab/engine"
	"hivelab/engine/catalog"
	"hivelab/engine/enginetest"
	"hivelab/engine/explain/flow"
	"hivelab/engine/plan"
	"hivelab/engine/tasks"
	"hivelab/engine/tasks/joins"
	"hivelab/engine/warehouse"
)

// Two rides in five belong to rider 0.
const tables = `SET hive.exec.dynamic.partition.mode=nonstrict;
	CREATE TABLE rides AS SELECT pos AS id, if(pos % 5 < 2, 0, pos % 60) AS rider, concat('c', pos % 3) AS city
	FROM (SELECT posexplode(split(space(479), ' '))) n;
	CREATE TABLE riders AS SELECT pos AS id, concat('n', pos % 10) AS name FROM (SELECT posexplode(split(space(59), ' '))) n;
	CREATE TABLE a (id INT) CLUSTERED BY (id) SORTED BY (id) INTO 8 BUCKETS; INSERT INTO a SELECT id FROM rides;
	CREATE TABLE b (id INT) CLUSTERED BY (id) SORTED BY (id) INTO 4 BUCKETS; INSERT INTO b SELECT id FROM riders;
	CREATE TABLE c (id INT) CLUSTERED BY (id) INTO 3 BUCKETS; INSERT INTO c SELECT id FROM riders;
	CREATE TABLE d (id INT) CLUSTERED BY (id) INTO 4 BUCKETS; INSERT INTO d SELECT id FROM riders;`

const (
	fourMappers = "SET mapreduce.input.fileinputformat.split.maxsize=1100;"
	named       = "SELECT r.id, p.name FROM rides r JOIN riders p ON r.rider = p.id"
	shuffled    = "SET hive.auto.convert.join=false; SET mapreduce.job.reduces=4;"
)

func text(result *engine.Result) string {
	return strings.Join(flow.Lines(result.Job, result.Joins), "\n")
}

func noteOf(result *engine.Result, id string) string {
	for _, note := range result.Notes {
		if note.ID == id {
			return note.Message
		}
	}
	return ""
}

func TestBytesAreCounted(t *testing.T) {
	lab := enginetest.Open(t, "2.3", tables+fourMappers)
	const ride, rider, group = 4 + 4, 4 + 3, 3 + 8
	copied := lab.Must(named).Job
	enginetest.Equal(t, copied.TaskCount(tasks.Map), 4)
	enginetest.Equal(t, [2]int64{copied.ShuffledBytes, copied.CopiedBytes}, [2]int64{0, 4 * 60 * rider})
	enginetest.Equal(t, lab.Must("SELECT city, count(*) FROM rides GROUP BY city").Job.ShuffledBytes, 4*3*group)
	enginetest.Equal(t, lab.Must(shuffled+named).Job.ShuffledBytes, 480*ride+60*rider)
}

func TestASubquerySendsItsRowsAndNotItsPairs(t *testing.T) {
	lab := enginetest.Open(t, "3.1-tez", tables+shuffled)
	const others = "SELECT 1 FROM rides b WHERE b.rider = a.rider AND b.id <> a.id"
	semi := lab.Must("SELECT a.id FROM rides a LEFT SEMI JOIN rides b ON b.rider = a.rider AND b.id <> a.id")
	enginetest.Equal(t, lab.Must("SELECT a.id FROM rides a WHERE EXISTS ("+others+")").Job.ShuffledBytes, semi.Job.ShuffledBytes)
}

func TestACorrelatedCountIsDealtToManyReducers(t *testing.T) {
	for _, version := range []catalog.Version{"2.3", "3.1-tez", "4"} {
		lab := enginetest.Open(t, version, tables+"SET hive.exec.reducers.bytes.per.reducer=100")
		found := lab.Must("SELECT p.id FROM riders p WHERE 8 = (SELECT count(*) FROM rides r WHERE r.rider = p.id)")
		enginetest.Equal(t, found.RowCount, 36)
	}
}

func TestATaskThatMakesRowsCountsThem(t *testing.T) {
	lab := enginetest.Open(t, "3.1-tez", "CREATE TABLE t (n INT) CLUSTERED BY (n) INTO 2 BUCKETS")
	enginetest.Contains(t, text(lab.Must("INSERT INTO t VALUES (1), (2), (3)")), "make the rows; 3 rows, 12 B in")
	enginetest.Equal(t, lab.Must("EXPLAIN INSERT INTO t VALUES (1)").Job.Stages[0].Tasks[0].Rows, 0)
	exploded := lab.Must("INSERT INTO t SELECT explode(array(1, 2, 3, 4))")
	enginetest.Equal(t, flow.Draw(exploded.Job, nil).Nodes[0].Rows, 4)
}

func TestSortedBucketsAreGroupedWithNoShuffle(t *testing.T) {
	lab := enginetest.Open(t, "3.1-tez", tables)
	const grouped = "SELECT id, count(*) FROM b GROUP BY id"
	inPlace := lab.Must(grouped)
	enginetest.Equal(t, inPlace.Job.Summary, "4 tasks on Tez, nothing shuffled")
	enginetest.Equal(t, len(inPlace.Notes), 0)

	twice := lab.Must("INSERT INTO b SELECT id FROM riders;" + grouped)
	enginetest.Equal(t, twice.RowCount, 60)
	enginetest.Contains(t, noteOf(twice, warehouse.NoteReleaseBug), "can give a group more than once")
	enginetest.Equal(t, lab.Must("SET hive.map.groupby.sorted=false;"+grouped).Job.TaskCount(tasks.Reduce), 1)
}

func TestAGroupIsCountedIntoTheReducerThatWritesIt(t *testing.T) {
	lab := enginetest.Open(t, "3.1-tez", tables+shuffled)
	job := lab.Must("CREATE TABLE g AS SELECT city, rider, count(*) FROM rides GROUP BY city, rider").Job
	enginetest.Contains(t, job.Stages[1].Inputs[0].Route, "`hash(rider, city) % 4`")
	for _, reducer := range job.Stages[1].Tasks {
		enginetest.Equal(t, reducer.Rows, reducer.Wrote[0].Rows)
	}
}

func TestAHotKeyIsNamedAndRelieved(t *testing.T) {
	lab := enginetest.Open(t, "2.3", tables+shuffled)
	enginetest.Contains(t, noteOf(lab.Must(named), tasks.NoteHotKey), "`r.rider = 0` has 193 of the 540 rows")
	swapped := lab.Must("SELECT r.id FROM riders p JOIN rides r ON p.id = r.rider")
	enginetest.Contains(t, noteOf(swapped, tasks.NoteHotKey), "`r.rider = 0` has 193")
	enginetest.Equal(t, noteOf(lab.Must(named+" WHERE r.rider > 0"), tasks.NoteHotKey), "")

	apart := lab.Must("SET hive.optimize.skewjoin=true; SET hive.skewjoin.key=100;" + named)
	enginetest.Contains(t, text(apart), "map join of the hot keys; 193 rows")
	enginetest.Equal(t, noteOf(apart, tasks.NoteHotKey), "")

	const grouped = "SELECT rider, count(*) FROM rides GROUP BY rider"
	enginetest.Contains(t, noteOf(lab.Must("SET hive.map.aggr=false;"+grouped), tasks.NoteHotKey), "`rider = 0` has 192")
	spread := lab.Must("SET hive.groupby.skewindata=true;" + grouped)
	enginetest.Equal(t, spread.Job.TaskCount(tasks.Reduce), 8)
	enginetest.Equal(t, noteOf(spread, tasks.NoteHotKey), "")
}

func TestObstaclesAreNamed(t *testing.T) {
	lab := enginetest.Open(t, "2.3", tables)
	for table, obstacle := range map[string]string{
		"b":      "`hive.auto.convert.sortmerge.join` is off",
		"c":      "`a` has 8 buckets and `c` has 3, and neither is a multiple",
		"d":      "`d` is not sorted by `id`",
		"riders": "`riders` is not bucketed",
	} {
		enginetest.Contains(t, text(lab.Must("SELECT a.id FROM a JOIN "+table+" x ON a.id = x.id")), "not a sort-merge join: "+obstacle)
	}
}

func TestEachFixGivesItsStrategy(t *testing.T) {
	const query = "SELECT a.id FROM a JOIN b ON a.id = b.id"
	for _, version := range []catalog.Version{"2.3", "3.1", "3.1-tez", "4"} {
		lab := enginetest.Open(t, version, tables)
		const off = "RESET; SET hive.auto.convert.join=false; SET hive.auto.convert.sortmerge.join=false;"
		lab.Must(off)
		offered := 0
		for _, obstacle := range lab.Must(query).Joins[0].Obstacles {
			if obstacle.Fix == nil {
				continue
			}
			offered++
			lab.Must(off)
			enginetest.Equal(t, lab.Must(obstacle.Fix.Apply(query)).Joins[0].Strategy, obstacle.Strategy)
		}
		if offered < 2 {
			t.Errorf("%s offers %d fixes", version, offered)
		}
	}
}

func TestPairedBucketsGoToTheirOwnTasks(t *testing.T) {
	lab := enginetest.Open(t, "3.1-tez", tables+"SET hive.auto.convert.join=false;")
	result := lab.Must("SELECT a.id FROM a JOIN b ON a.id = b.id")
	enginetest.Equal(t, result.Joins[0].Strategy, plan.SortMergeJoin)
	flows := result.Job.Stages[0].Inputs[0].Flows
	enginetest.Equal(t, len(flows), 8)
	for _, each := range flows {
		enginetest.Equal(t, each.To.Bucket%4, each.From.Bucket)
	}
}

func TestAJoinThatWouldLoseRowsKeepsThem(t *testing.T) {
	lab := enginetest.Open(t, "3.1-tez", tables+`SET hive.auto.convert.join=false;
		CREATE TABLE e (id INT) CLUSTERED BY (id) SORTED BY (id) INTO 3 BUCKETS; INSERT INTO e SELECT id FROM riders`)
	result := lab.Must("SELECT a.id FROM a JOIN e ON a.id = e.id")
	enginetest.Equal(t, result.RowCount, 60)
	enginetest.Contains(t, noteOf(result, joins.NoteBucketsDisagree), "can lose rows")
}

func TestOnlyTezPrunesThroughAJoin(t *testing.T) {
	for version, read := range map[catalog.Version]int64{"3.1": 3, "3.1-tez": 1, "4": 1} {
		lab := enginetest.Open(t, version, tables+`CREATE TABLE p (id INT) PARTITIONED BY (city STRING);
			INSERT INTO p PARTITION (city) SELECT id, city FROM rides;
			CREATE TABLE cities (city STRING, size INT); INSERT INTO cities VALUES ('c0', 1), ('c1', 2)`)
		result := lab.Must("SELECT p.id FROM p JOIN cities c ON p.city = c.city WHERE c.size = 2")
		enginetest.Equal(t, result.RowCount, 160)
		enginetest.Equal(t, result.Reads.Scans[0].Partitions.Read, read)
	}
}

func TestActingLargeGivesManyTasks(t *testing.T) {
	for _, version := range []catalog.Version{"2.3", "3.1", "3.1-tez", "4"} {
		lab := enginetest.Open(t, version, tables)
		large := lab.Must(lab.Must(named).Job.AsIfLarge.Apply(named))
		if large.Job.TaskCount(tasks.Map) < 4 || large.Joins[0].Strategy != plan.ShuffleJoin || large.Job.AsIfLarge != nil {
			t.Errorf("%s:\n%s", version, text(large))
		}
	}
}

func TestALargeJobHasASmallPicture(t *testing.T) {
	lab := enginetest.Open(t, "2.3", tables+"SET mapreduce.input.fileinputformat.split.maxsize=1; SET mapreduce.job.reduces=900;")
	result := lab.Must("CREATE TABLE t AS SELECT id, rider FROM rides DISTRIBUTE BY rider")
	diagram := flow.Draw(result.Job, []string{result.Written.Rows[0].Path})
	hot := 0
	for _, node := range diagram.Nodes {
		if node.HotKey == "rider = 0" && node.Count == 1 {
			hot++
		}
	}
	if result.Job.Tasks < 5000 || len(diagram.Nodes) > 40 || hot != 1 || len(diagram.Trails[0]) != 4 {
		t.Errorf("%d tasks, %d nodes, %d hot, and the trail %v", result.Job.Tasks, len(diagram.Nodes), hot, diagram.Trails)
	}
}

// Which sides have `is not null` is from each release's EXPLAIN.
func TestNullKeysAreSentOnlyWhereHiveSendsThem(t *testing.T) {
	const neither, left, right, both = "10 10", "1 10", "10 1", "1 1"
	for query, wanted := range map[string][3]string{
		"JOIN r ON k + 1 = j + 2":                            {both, both, both},
		"LEFT SEMI JOIN r ON k = j":                          {both, both, both},
		"WHERE k IN (SELECT j FROM r)":                       {both, both, both},
		"WHERE EXISTS (SELECT 1 FROM r WHERE r.j = l.k)":     {neither, both, both},
		"WHERE NOT EXISTS (SELECT 1 FROM r WHERE r.j = l.k)": {neither, right, right},
		"LEFT JOIN r ON k = j":                               {neither, neither, right},
		"RIGHT JOIN r ON k = j":                              {neither, neither, left},
		"FULL JOIN r ON k = j":                               {neither, neither, neither},
	} {
		for i, version := range []catalog.Version{"2.3", "3.1-tez", "4"} {
			lab := enginetest.Open(t, version, shuffled+`CREATE TABLE l AS SELECT if(pos = 0, 1, NULL) k
				FROM (SELECT posexplode(split(space(9), ' '))) n; CREATE TABLE r AS SELECT k j FROM l`)
			stages := lab.Must("SELECT * FROM l " + query).Job.Stages
			inputs := stages[len(stages)-1].Inputs
			if got := fmt.Sprint(inputs[0].Rows, inputs[1].Rows); got != wanted[i] {
				t.Errorf("%s on %s sends %s rows, not %s", query, version, got, wanted[i])
			}
		}
	}
}

func TestARowOfEachReducerCanBeFollowed(t *testing.T) {
	lab := enginetest.Open(t, "3.1", tables+shuffled)
	files := map[string]bool{}
	for _, row := range lab.Must("CREATE TABLE o AS SELECT id FROM rides DISTRIBUTE BY id").Written.Rows {
		files[row.Path] = true
	}
	enginetest.Equal(t, len(files), 4)
}
