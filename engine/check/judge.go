package check

import (
	"context"
	"fmt"
	"slices"
	"time"

	"hivelab/engine"
	"hivelab/engine/catalog"
	"hivelab/engine/warehouse"
	"hivelab/parser"
)

// Judge holds the goal of each task of an exercise.
type Judge struct {
	session *engine.Session // only ever forked
	goals   []*goal
}

type goal struct {
	Task
	before, after *warehouse.State
	// last is the result of the script's last statement.
	last *engine.Result
}

// Fault is a mistake of the exercise's author: a statement that had to run and did not.
type Fault struct {
	// Task is empty for the setup.
	Task   string
	Result *engine.Result
}

func (f *Fault) Error() string {
	if f.Task == "" {
		return "The setup fails: " + f.Result.Error.Message
	}
	return fmt.Sprintf("The script of `%s` fails: %s", f.Task, f.Result.Error.Message)
}

// Open builds an exercise's starting state and its goals. Exact refuses what real Hive would.
func Open(ctx context.Context, exercise Exercise, exact bool) (*Judge, error) {
	hdfs, local, err := exercise.Disks()
	if err != nil {
		return nil, err
	}
	session, err := engine.Open(engine.Options{
		Hive: exercise.Hive, Exact: exact, HDFS: hdfs, Local: local, NoHistory: true, Clock: func() time.Time { return epoch },
	})
	if err != nil {
		return nil, err
	}
	if last := lastOf(session.Run(ctx, exercise.Setup, engine.RunOptions{})); last != nil && last.Error != nil {
		return nil, &Fault{Result: last}
	}
	return From(ctx, session, exercise.Tasks)
}

// From is Open for tasks that start at a session's state. The judge takes the session over.
func From(ctx context.Context, session *engine.Session, tasks []Task) (*Judge, error) {
	j := &Judge{session: session}
	state := session.State()
	for _, task := range tasks {
		attempt := j.Try(ctx, state, task.Script)
		g := &goal{Task: task, before: state, after: attempt.State, last: lastOf(attempt.Results)}
		if g.last == nil {
			return nil, fmt.Errorf("The script of `%s` has no statement.", task.ID)
		}
		if g.last.Error != nil && (task.Ask == nil && !g.Fails() || g.last.Error.Kind == engine.KindCancelled) {
			return nil, &Fault{Task: task.ID, Result: g.last}
		}
		if task.Ask == nil && len(task.Checks) == 0 {
			g.Checks = g.impliedChecks()
		}
		if task.Ask == nil {
			state = g.after
		}
		j.goals = append(j.goals, g)
	}
	return j, nil
}

func (g *goal) impliedChecks() (checks []Check) {
	for table := range g.before.Catalog.Tables {
		if g.after.Catalog.Table(table.Database, table.Name) == nil {
			checks = append(checks, Check{Kind: Table, Subject: table.FullName()})
		}
	}
	for table := range g.after.Catalog.Tables {
		if table != g.before.Catalog.Table(table.Database, table.Name) ||
			!table.IsView() && g.before.HDFS.Stat(table.Location) != g.after.HDFS.Stat(table.Location) {
			checks = append(checks, Check{Kind: Table, Subject: table.FullName()}, Check{Kind: Rows, Subject: table.FullName()})
		}
	}
	switch {
	case len(checks) > 0:
		return checks
	case len(g.last.Columns) > 0:
		return []Check{{Kind: Answer}}
	default:
		return []Check{{Kind: Files, Subject: "/"}}
	}
}

// Close gives the judge's memory back.
func (j *Judge) Close() { j.session.Close() }

// Start is the state in which the exercise begins.
func (j *Judge) Start() *warehouse.State { return j.session.State() }

// Around returns the states before and after a task's own script.
func (j *Judge) Around(task string) (before, after *warehouse.State, err error) {
	g, err := j.goal(task)
	if err != nil {
		return nil, nil, err
	}
	return g.before, g.after, nil
}

func (j *Judge) goal(task string) (*goal, error) {
	index := slices.IndexFunc(j.goals, func(g *goal) bool { return g.ID == task })
	if index < 0 {
		return nil, fmt.Errorf("The lesson has no task called `%s`.", task)
	}
	return j.goals[index], nil
}

// Attempt is one run of a learner's.
type Attempt struct {
	Results []*engine.Result
	// Passing holds the states that the run went through, and State is the one that it left.
	Passing []*warehouse.State
	State   *warehouse.State
}

// Try runs a script from a state, and changes nothing.
func (j *Judge) Try(ctx context.Context, from *warehouse.State, script string) Attempt {
	fork := j.session.ForkAt(from)
	defer fork.Close()
	var attempt Attempt
	fork.RunEach(ctx, parser.Split(script), engine.RunOptions{}, func(result *engine.Result) {
		attempt.Results = append(attempt.Results, result)
		attempt.Passing = append(attempt.Passing, fork.State())
	})
	attempt.State = fork.State()
	return attempt
}

// query runs a query of the judge's own, free of the learner's settings and choice of database.
func (j *Judge) query(ctx context.Context, state *warehouse.State, text string) *engine.Result {
	plain := *state
	plain.Settings = catalog.Settings{Version: state.Settings.Version}
	plain.Catalog.Current = catalog.DefaultDatabase
	return lastOf(j.Try(ctx, &plain, text).Results)
}

func lastOf(results []*engine.Result) *engine.Result {
	if len(results) == 0 {
		return nil
	}
	return results[len(results)-1]
}
