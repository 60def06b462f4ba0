package property

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hivelab/engine/catalog"
	"hivelab/engine/explain/flow"
	"hivelab/engine/plan"
	"hivelab/engine/tasks"
	"hivelab/engine/vector"
)

// jobSettings picks settings that change only how a job is cut up and how its joins are done.
func (g generator) jobSettings() string {
	var script strings.Builder
	script.WriteString("RESET; SET hive.mapred.mode=nonstrict; SET hive.exec.dynamic.partition.mode=nonstrict;")
	for _, choices := range [][]string{
		{"hive.execution.engine", "mr", "tez"},
		{"hive.fetch.task.conversion", "none", "more"},
		{"mapreduce.input.fileinputformat.split.maxsize", "7", "60", "300", "256000000"},
		{"tez.grouping.min-size", "9", "100"},
		{"tez.grouping.max-size", "100", "400", "1000000"},
		{"tez.grouping.split-waves", "1.7", "5", "90"},
		{"mapreduce.job.reduces", "-1", "1", "3", "70"},
		{"hive.auto.convert.join", "true", "true", "false"},
		{"hive.auto.convert.join.noconditionaltask.size", "1", "600", "10000000"},
		{"hive.mapjoin.smalltable.filesize", "1", "600"},
		{"hive.auto.convert.sortmerge.join", "true", "true", "false"},
		{"hive.optimize.bucketmapjoin.sortedmerge", "true"},
		{"hive.convert.join.bucket.mapjoin.tez", "true", "false"},
		{"hive.tez.dynamic.partition.pruning", "true", "true", "false"},
		{"hive.optimize.skewjoin", "true", "false"},
		{"hive.skewjoin.key", "3"},
		{"hive.groupby.skewindata", "true", "false"},
		{"hive.map.aggr", "true", "false"},
		{"hive.merge.mapfiles", "true", "false"},
	} {
		fmt.Fprintf(&script, "SET %s=%s;", choices[0], pick(g, choices[1:]...))
	}
	return script.String()
}

func (g generator) jobQuery() query {
	if g.IntN(3) > 0 {
		return g.query()
	}
	return query(fmt.Sprintf("SELECT a.id, b.price FROM $T a %s JOIN $T b ON «a.%s = b.%[2]s» %s",
		pick(g, "", "", "LEFT", "RIGHT", "FULL"), pick(g, "n", "n", "k"), pick(g, "", "WHERE «b.id < 5»", "JOIN $T c ON «c.n = a.n»")))
}

func TestAnswerDependsOnNeitherStrategyNorSplits(t *testing.T) {
	strategies, mostTasks := map[plan.Strategy]int{}, 0
	for seed := range uint64(6) {
		g := generator{rand.New(rand.NewPCG(seed, 1))}
		lab := openJobLab(t, g, []catalog.Version{"2.3", "3.1"}[seed%2])
		for range 60 {
			query, table, settings := g.jobQuery(), pick(g, "plain", "sorted", "sorted", "parted"), g.jobSettings()
			lab.Must("RESET; SET hive.mapred.mode=nonstrict")
			want := answer(t, lab, query.pinned("plain"), vector.BatchSize)
			lab.Must(settings)
			if got := answer(t, lab, query.on(table), pick(g, 2, 7, vector.BatchSize)); !slices.Equal(got, want) {
				t.Fatalf("%s\n%s\n got %q\nwant %q", settings, query.on(table), got, want)
			}
			result := lab.Must("INSERT OVERWRITE DIRECTORY '/out' " + query.on(table))
			if fault := jobFault(result.Job, int64(len(want))); fault != "" {
				t.Fatalf("%s\n%s\n%s\n%s", settings, query.on(table), fault, strings.Join(flow.Lines(result.Job, result.Joins), "\n"))
			}
			for _, join := range result.Joins {
				strategies[join.Strategy]++
			}
			mostTasks = max(mostTasks, result.Job.Tasks)
		}
	}
	if len(strategies) < len(plan.Strategies) || mostTasks < 100 {
		t.Errorf("the strategies %v and at most %d tasks prove little", strategies, mostTasks)
	}
}

// jobFault says how a job's counts, or its picture, fail to add up.
func jobFault(job *tasks.Job, rows int64) string {
	diagram := flow.Draw(job, nil)
	var written int64
	entering := map[int]int64{}
	for _, link := range diagram.Links {
		from, to := diagram.Groups[diagram.Nodes[link.From].Group], diagram.Groups[diagram.Nodes[link.To].Group]
		if from.Column >= to.Column {
			return fmt.Sprintf("a ribbon runs backwards, from %s to %s", from.Title, to.Title)
		}
		if link.Edge == "" || link.Edge == tasks.Shuffle || link.Edge == tasks.ViaFiles {
			entering[link.To] += link.Rows
		}
	}
	for id, node := range diagram.Nodes {
		group := diagram.Groups[node.Group]
		if group.Kind != flow.FilesRead && entering[id] != node.Rows {
			return fmt.Sprintf("%s of %s has %d rows, and its ribbons %d", node.Label, group.Title, node.Rows, entering[id])
		}
		if group.Kind == flow.FilesWritten {
			written += node.Rows
		}
	}
	if written != rows {
		return fmt.Sprintf("the picture has %d rows written, and the answer %d", written, rows)
	}
	return ""
}
