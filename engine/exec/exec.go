// Package exec runs plans. Each step becomes an operator that pulls batches from those beneath it.
//
// Prepare optimises a bound query and lists the files that it needs, which is enough for EXPLAIN and
// for telling what it would read. Run then sends its rows to a sink.
package exec

import (
	"context"

	"hivelab/engine/plan"
	"hivelab/engine/vector"
	"hivelab/engine/warehouse"
)

// Job is a query that is ready to run, once. It reads HDFS as it was when the job was prepared.
type Job struct {
	// Columns are those of the answer.
	Columns []plan.Output
	// Stage lists the tasks that make the rows.
	Stage plan.Stage
}

// Sink takes some rows of an answer, made by the task with this index in Job.Stage.Tasks. The columns
// may be constants, and last only for the call.
type Sink func(task int, columns []*vector.Vector, rows []int32) error

// Prepare optimises a query, applies Hive's strict checks and chooses the files to read.
func Prepare(ctx context.Context, tx *warehouse.Tx, query *plan.Query) (*Job, error) { return &Job{}, nil }

// Run sends the answer to the sink.
func (j *Job) Run(ctx context.Context, sink Sink) error { return nil }

// Collect runs the job and returns the answer as dense batches, which the caller owns.
func (j *Job) Collect(ctx context.Context) (batches []*vector.Batch, rows int, err error) { return }

// Plan describes the steps, with the rows that left each if the job has run.
func (j *Job) Plan() *plan.Tree { return nil }

// Reads tells what the job read or, before it has run, what it would read. It is nil if no table is named.
func (j *Job) Reads() *Reads { return nil }

// Dependencies is the JSON that EXPLAIN DEPENDENCY prints.
func (j *Job) Dependencies() string { return "" }
