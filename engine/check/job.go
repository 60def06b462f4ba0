package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hivelab/engine"
	"hivelab/engine/plan"
	"hivelab/engine/tasks"
	"hivelab/engine/words"
)

// jobMeasures lists what can be counted of a job. The first word of each name takes the plural.
var jobMeasures = map[string]func(*engine.Result) int64{
	"task":          func(r *engine.Result) int64 { return int64(r.Job.Tasks) },
	"mapper":        func(r *engine.Result) int64 { return int64(r.Job.TaskCount(tasks.Map)) },
	"reducer":       func(r *engine.Result) int64 { return int64(r.Job.TaskCount(tasks.Reduce)) },
	"byte shuffled": func(r *engine.Result) int64 { return r.Job.ShuffledBytes },
	"row shuffled": func(r *engine.Result) (rows int64) {
		for _, stage := range reduceStages(r.Job) {
			taken, _ := stage.Total()
			rows += taken
		}
		return rows
	},
	"row in one reducer": func(r *engine.Result) (most int64) {
		for _, stage := range reduceStages(r.Job) {
			most = max(most, stage.Busiest().Rows)
		}
		return most
	},
	"partition pruned dynamically": func(r *engine.Result) (count int64) {
		for _, scan := range scansOf(r) {
			count += int64(scan.PrunedByJoin)
		}
		return count
	},
}

func reduceStages(job *tasks.Job) []*tasks.Stage {
	return slices.DeleteFunc(slices.Clone(job.Stages), func(stage *tasks.Stage) bool { return stage.Kind != tasks.Reduce })
}

// JobMeasure returns the measure that some words name, as in "rows shuffled", or "" if there is none.
func JobMeasure(name string) string {
	noun, rest, _ := strings.Cut(name, " ")
	name = strings.TrimSpace(strings.TrimSuffix(noun, "s") + " " + rest)
	if jobMeasures[name] == nil {
		return ""
	}
	return name
}

func measureJob(result *engine.Result, measure string) int64 {
	if result.Job == nil || jobMeasures[measure] == nil {
		return 0
	}
	return jobMeasures[measure](result)
}

// jobCondition is a strategy, or else bounds on a measure.
type jobCondition struct {
	text        string
	strategy    plan.Strategy
	measure     string
	least, most int64
}

// IsJobCheck reports whether a text is conditions on a job: "sort-merge join, at most 4 tasks, 0 bytes shuffled".
func IsJobCheck(text string) bool { return jobConditions(text) != nil }

func jobConditions(text string) (conditions []jobCondition) {
	for part := range strings.SplitSeq(text, ",") {
		c := jobCondition{text: strings.TrimSpace(part)}
		if name, joins := strings.CutSuffix(c.text, " join"); joins {
			c.strategy = plan.Strategy(strings.ReplaceAll(name, " ", "-"))
			if !slices.Contains(plan.Strategies, c.strategy) {
				return nil
			}
			conditions = append(conditions, c)
			continue
		}
		rest, atMost := strings.CutPrefix(c.text, "at most ")
		rest, atLeast := strings.CutPrefix(rest, "at least ")
		digits, name, _ := strings.Cut(rest, " ")
		count, err := strconv.ParseInt(digits, 10, 64)
		c.measure, c.least, c.most = JobMeasure(name), count, count
		switch {
		case err != nil || c.measure == "":
			return nil
		case atMost:
			c.least = 0
		case atLeast:
			c.most = 1 << 62
		}
		conditions = append(conditions, c)
	}
	return conditions
}

// differences is empty if a statement's job meets the condition.
func (c jobCondition) differences(result *engine.Result) []string {
	if c.strategy == "" {
		count := measureJob(result, c.measure)
		if count >= c.least && count <= c.most {
			return nil
		}
		noun, rest, _ := strings.Cut(c.measure, " ")
		return say("The job has %s; the goal is %s.", strings.TrimSpace(words.Plural(count, noun)+" "+rest), c.text)
	}
	if len(result.Joins) == 0 {
		return say("The job has no join; the goal is a %s.", c.strategy.Title())
	}
	for _, join := range result.Joins {
		if join.Strategy == c.strategy {
			continue
		}
		sentences := say("Hive runs a %s; the goal is a %s.", join.Strategy.Title(), c.strategy.Title())
		for _, obstacle := range join.Obstacles {
			if obstacle.Strategy == c.strategy {
				sentences = append(sentences, obstacle.Reason)
			}
		}
		return sentences
	}
	return nil
}

// observeJob notes which statement a Job check is about: the one that writes where the solution's last does, or has its answer.
func observeJob(last *engine.Result) Finding {
	if last.Written == nil {
		return observeResult(Check{Kind: Answer}, last, allRows)
	}
	found := Finding{Target: last.Written.Table}
	for _, scan := range scansOf(last) {
		found.Tables = append(found.Tables, scan.Table)
	}
	return found
}

// jobMiss judges the job of the statement that does the task's work, so that a cheap one beside it does not count.
func jobMiss(check Check, run Run, theirs Finding) miss {
	var doers []int
	var missed miss
	if theirs.Target == "" {
		doers, missed = answers(Check{Kind: Answer}, run, theirs)
	} else {
		doers, missed = writers(run, theirs)
	}
	for _, i := range doers {
		var differences []string
		for _, condition := range jobConditions(check.Subject) {
			differences = append(differences, condition.differences(run.Results[i])...)
		}
		missed = check.advised(differences)
		if !missed.isMiss() {
			break
		}
	}
	return missed
}

// writers returns the index of the last statement that wrote rows to the target, if it read the tables that the solution reads.
func writers(run Run, theirs Finding) ([]int, miss) {
	for i, result := range slices.Backward(run.Results) {
		if result.Error != nil || result.Written == nil || result.Written.Table != theirs.Target || result.Written.RowCount == 0 {
			continue
		}
		if unread := onlyIn(theirs.Tables, observeJob(result).Tables); len(unread) > 0 {
			return nil, miss{sentences: say("The last insert into %s does not read %s.", shortName(theirs.Target), shortName(unread[0]))}
		}
		return []int{i}, miss{}
	}
	return nil, miss{sentences: say("No statement writes rows to %s.", shortName(theirs.Target))}
}

// AskedJoin is the Ask.Job that asks for the strategies of the joins.
const AskedJoin = "join"

func answerAboutJob(last *engine.Result, measure string) string {
	if measure != AskedJoin {
		return fmt.Sprint(measureJob(last, measure))
	}
	var strategies []string
	for _, join := range last.Joins {
		strategies = append(strategies, string(join.Strategy))
	}
	return strings.Join(strategies, "; ")
}
