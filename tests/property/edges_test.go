package property

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hivelab/engine/catalog"
	"hivelab/engine/enginetest"
	"hivelab/engine/explain/flow"
	"hivelab/engine/tasks"
)

const twoInserts = "FROM $T a INSERT OVERWRITE DIRECTORY '/one' SELECT a.k, count(*) WHERE «$a» GROUP BY a.k " +
	"INSERT OVERWRITE TABLE hashed SELECT a.n, a.word"

// edgeShapes are what the generator's own shapes lack.
var edgeShapes = []string{
	"SELECT a.id FROM $T a WHERE 1 < (SELECT count(*) FROM $T b WHERE «b.n = a.id AND $b»)",
	"SELECT a.id, (SELECT max(b.price) FROM $T b WHERE «b.k = a.n AND $b») FROM $T a",
	"SELECT a.id FROM $T a WHERE a.n > (SELECT count(DISTINCT b.word) FROM $T b WHERE «b.k = a.n»)",
	"SELECT a.id FROM $T a WHERE a.n > (SELECT avg(b.n) FROM $from b WHERE «$b»)",
	"SELECT a.id FROM $T a WHERE a.k IN (SELECT min(b.k) FROM $T b WHERE «b.n = a.n» GROUP BY b.word)",
	"SELECT a.id FROM $T a WHERE a.k $not IN (SELECT b.k + 1 FROM $from b WHERE «b.n = a.n AND b.id <> a.id»)",
	"SELECT a.id FROM $T a WHERE $not EXISTS (SELECT 1 FROM $from b WHERE «$ab»)",
	"SELECT a.id FROM $T a WHERE 2 < (SELECT count(*) FROM $T b WHERE «b.id < a.id»)",
	"SELECT a.k, a.word, count(DISTINCT a.n) FROM $from a WHERE «$a» GROUP BY a.k, a.word WITH ROLLUP",
	"SELECT count(*), max(a.word) FROM $from a WHERE «$a»",
	"SELECT a.n, count(*) FROM $from a GROUP BY a.n UNION ALL SELECT b.n, count(*) FROM $T b GROUP BY b.n",
	"SELECT a.n FROM $from a WHERE «$a» EXCEPT SELECT b.k FROM $from b",
	"SELECT a.n FROM $from a INTERSECT SELECT b.k FROM $from b WHERE «$b»",
	"SELECT a.id, rank() OVER (ORDER BY a.n), sum(a.n) OVER (PARTITION BY a.word) FROM $from a WHERE «$a»",
	"SELECT a.id, a.word FROM $from a WHERE «$a» DISTRIBUTE BY a.word",
	"SELECT a.k, count(*) FROM $from a $join $from b ON «$key» GROUP BY a.k",
	"SELECT count(*) FROM $from a $join $from b ON «$key»",
}

func openJobLab(t *testing.T, g generator, version catalog.Version) *enginetest.Lab {
	const columns = "id INT, n INT, price DECIMAL(6,2), word STRING"
	lab := enginetest.Open(t, version, `
		SET hive.exec.dynamic.partition.mode=nonstrict; SET hive.execution.engine=mr;
		CREATE TABLE plain (`+columns+`, k INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
		CREATE TABLE sorted (`+columns+`, k INT) CLUSTERED BY (n) SORTED BY (n) INTO 4 BUCKETS;
		CREATE TABLE parted (`+columns+`) PARTITIONED BY (k INT) STORED AS ORC;
		CREATE TABLE hashed (n INT, word STRING) CLUSTERED BY (n) INTO 3 BUCKETS;`)
	lab.Put("/rows.csv", g.rows())
	lab.Must(`LOAD DATA LOCAL INPATH '/rows.csv' INTO TABLE plain;
		INSERT INTO sorted SELECT * FROM plain; INSERT INTO parted PARTITION (k) SELECT * FROM plain`)
	return lab
}

func TestEdgesAgreeWithTheirTasks(t *testing.T) {
	for seed := range uint64(16) {
		g := generator{rand.New(rand.NewPCG(seed, 2))}
		lab := openJobLab(t, g, []catalog.Version{"3.1", "4"}[seed%2])
		for range 80 {
			statement := pick[query](g, "", "INSERT OVERWRITE DIRECTORY '/out' ") + pick(g, g.jobQuery(), g.filled(pick(g, edgeShapes...)))
			if g.IntN(20) == 0 {
				statement = g.filled(twoInserts)
			}
			script := g.jobSettings() + statement.on(pick(g, "plain", "sorted", "parted"))
			result := lab.Must(script)
			if result.Job == nil {
				continue
			}
			if fault := cmp.Or(arrivalFault(result.Job), departureFault(result.Job, script)); fault != "" {
				t.Fatalf("%s\n%s\n%s", script, fault, strings.Join(flow.Lines(result.Job, nil), "\n"))
			}
		}
	}
}

// arrivalFault compares each edge with its flows, and with what the tasks behind a shuffle took in.
func arrivalFault(job *tasks.Job) string {
	var shuffled int64
	for _, stage := range job.Stages {
		var rows, bytes int64
		for _, edge := range stage.Inputs {
			var flowRows, flowBytes int64
			for _, flow := range edge.Flows {
				flowRows, flowBytes = flowRows+flow.Rows, flowBytes+flow.Bytes
			}
			copies := int64(1)
			if edge.Kind == tasks.Broadcast {
				copies = int64(len(edge.Targets))
			}
			if (edge.Ends() || edge.Kind == tasks.Broadcast) && (flowRows != copies*edge.Rows || flowBytes != copies*edge.Bytes) {
				return fmt.Sprintf("an edge into %s has %d rows and %d bytes, and its flows %d and %d", stage.Name, edge.Rows, edge.Bytes,
					flowRows, flowBytes)
			}
			if edge.Rows == 0 && edge.Bytes > 0 {
				return "an edge into " + stage.Name + " has bytes and no rows"
			}
			if edge.Ends() {
				rows, bytes = rows+edge.Rows, bytes+edge.Bytes
			}
			if edge.Kind == tasks.Shuffle {
				shuffled += edge.Bytes
			}
		}
		if took, tookBytes := stage.Total(); slices.ContainsFunc(stage.Inputs, (*tasks.Edge).Ends) && (took != rows || tookBytes != bytes) {
			return fmt.Sprintf("%s took %d rows and %d bytes, and was sent %d and %d", stage.Name, took, tookBytes, rows, bytes)
		}
	}
	if shuffled != job.ShuffledBytes {
		return fmt.Sprintf("the job shuffles %d bytes, and its edges %d", job.ShuffledBytes, shuffled)
	}
	return ""
}

// departureFault looks for tasks that give rows which they cannot have had.
func departureFault(job *tasks.Job, script string) string {
	const mostPartners, mostSets = 10_000, 4
	gave := map[*tasks.Task]int64{}
	for _, stage := range job.Stages {
		for _, edge := range stage.Inputs {
			sent := map[*tasks.Task]int64{}
			for _, flow := range edge.Flows {
				sent[flow.From] += flow.Rows
			}
			for from, rows := range sent {
				if edge.Kind == tasks.Broadcast {
					gave[from] += rows / int64(len(edge.Targets))
				} else if edge.Ends() && stage.Kind != tasks.Merge {
					gave[from] += rows
				}
			}
		}
		for _, task := range stage.Tasks {
			gave[stage.Bands[task.Band][0]] += task.Answered
			for _, file := range task.Wrote {
				gave[stage.Bands[task.Band][0]] += file.Rows
			}
		}
	}
	for _, stage := range job.Stages {
		for _, band := range stage.Bands {
			var took int64
			for _, task := range band {
				took += task.Rows
			}
			most := took
			switch {
			case strings.Contains(strings.Join(stage.Work, ","), "join"):
				most *= mostPartners
			case strings.Contains(script, " WITH "): // a row is in each grouping set, and even no rows have a total
				most = most*mostSets + 1
			case stage.Target != "" && strings.Contains(script, "UNION ALL"): // branches that read one split share its file
				most *= 2
			}
			if slices.Contains(stage.Work, "aggregate") {
				most++
			}
			if gave[band[0]] > most {
				return fmt.Sprintf("task %d of %s took %d rows, and gave %d", band[0].Number, stage.Name, took, gave[band[0]])
			}
		}
	}
	return ""
}

// Where mappers do not group, or there is only one, a query can count what the first shuffle must carry.
func TestShufflesCarryWhatAQueryCounts(t *testing.T) {
	const matching = " FROM $T b WHERE b.n IN (SELECT id FROM $T)"
	shapes := []struct{ query, rows, groups string }{
		{"SELECT k, sum(n) FROM $T a WHERE «$a» GROUP BY k", "SELECT k FROM $T a WHERE «$a»", "SELECT DISTINCT k FROM $T a WHERE «$a»"},
		{"SELECT k, count(DISTINCT n) FROM $T GROUP BY k", "SELECT k FROM $T", "SELECT DISTINCT k, n FROM $T"},
		{"SELECT k, count(*) FROM $T GROUP BY k WITH ROLLUP", "", "SELECT k FROM $T GROUP BY k WITH ROLLUP"},
		{"SELECT n FROM $T UNION SELECT k FROM $T", "SELECT n FROM $T UNION ALL SELECT k FROM $T",
			"SELECT DISTINCT n FROM $T UNION ALL SELECT DISTINCT k FROM $T"},
		{"SELECT rank() OVER (PARTITION BY k ORDER BY n) FROM $T a WHERE «$a»", "SELECT k FROM $T a WHERE «$a»",
			"SELECT k FROM $T a WHERE «$a»"},
		{"SELECT id FROM $T a WHERE 1 = (SELECT count(*) FROM $T b WHERE b.n = a.id)", "SELECT n" + matching,
			"SELECT DISTINCT n" + matching},
		{"SELECT id FROM $T a WHERE 1 = (SELECT count(DISTINCT k) FROM $T b WHERE b.n = a.id)", "SELECT n" + matching,
			"SELECT DISTINCT n, k" + matching},
	}
	for seed := range uint64(8) {
		g := generator{rand.New(rand.NewPCG(seed, 3))}
		lab := openJobLab(t, g, []catalog.Version{"3.1", "4"}[seed%2])
		for _, shape := range shapes {
			condition := g.condition("a")
			spell := func(text string) string { return query(strings.ReplaceAll(text, "$a", condition)).on("plain") }
			for combines, counting := range map[bool]string{false: shape.rows, true: shape.groups} {
				if counting == "" {
					continue
				}
				want := lab.Must(spell(counting)).RowCount
				lab.Must(fmt.Sprintf("SET mapreduce.job.reduces=%d; SET hive.map.aggr=%s", 1+seed%3, strconv.FormatBool(combines)))
				job := lab.Must(spell(shape.query)).Job
				first := slices.IndexFunc(job.Stages, func(stage *tasks.Stage) bool { return stage.Kind == tasks.Reduce })
				if got, _ := job.Stages[first].Total(); got != int64(want) {
					t.Errorf("%s\nshuffles %d rows, not %d\n%s", spell(shape.query), got, want, strings.Join(flow.Lines(job, nil), "\n"))
				}
				lab.Must("RESET")
			}
		}
	}
}
