// Package exec runs plans. Each step takes batches from those beneath it and sends batches on.
//
// Prepare optimises a bound query and lists the files that it needs, which is enough for EXPLAIN and
// for telling what it would read. Run then sends its rows to a sink.
package exec

import (
	"context"
	"fmt"
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/optimize"
	"hivelab/engine/plan"
	"hivelab/engine/plan/eval"
	"hivelab/engine/tasks"
	"hivelab/engine/vector"
	"hivelab/engine/warehouse"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
	"hivelab/parser/stack"
)

// Job is a query that is ready to run, once. It reads HDFS as it was when the job was prepared.
type Job struct {
	// Columns are those of the answer.
	Columns []plan.Output
	// Graph is the tasks that Hive would run. The job counts its rows into it.
	Graph *tasks.Graph
	// BatchSize is the usual number of rows in a batch. No answer depends on it.
	BatchSize int
	// AnyOrder says that the sink minds neither the order of the rows nor their task.
	AnyOrder bool

	query    *plan.Query
	settings catalog.Settings
	sources  map[*plan.Scan]*source
	reads    *Reads
	note     func(diag.Note)
	// named has the partitions that a scan had before a join pruned them.
	named map[*plan.Scan][]*catalog.Partition
	// stoppable has the nodes that a LIMIT may stop before they have made all their rows.
	stoppable map[*plan.Node]bool
	// existence has the last step of each correlated EXISTS.
	existence map[*plan.Node]*plan.Domain
	// unordered has those whose rows may come in any order.
	unordered map[*plan.Node]bool
	guesses   map[*plan.Node]guess

	ctx     context.Context
	counts  map[*plan.Node]*int64
	domains map[*plan.Domain]*vector.Batch
	padding []padding
	// keyFilters are what joins have passed down, and required the columns that a filter above lets only true through in.
	keyFilters map[*plan.Node][]keyFilter
	required   map[*plan.Node]*plan.Column
	// spellings counts the aggregates that read alike, which may be the same.
	spellings map[string]int
	shared    []sharedGroups
	// totalled is the input of the latest aggregate for which each task sends one row, whatever rows it has.
	totalled *plan.Node
	// keptBytes is what short cuts have taken from the budget.
	keptBytes int64
	// trail is the way that the chunk in hand has come, where that is known and a writer may ask.
	trail *tasks.Trail
}

// Sink takes some rows of an answer, made by one of the last tasks of Job.Graph. The columns
// may be constants, and last only for the call.
type Sink func(task int, columns []*vector.Vector, rows []int32) error

// Prepare optimises a query, applies Hive's strict checks and chooses the files to read.
func Prepare(ctx context.Context, tx *warehouse.Tx, query *plan.Query) (*Job, error) {
	if err := optimize.Query(ctx, tx, query); err != nil {
		return nil, err
	}
	j := &Job{
		Columns: query.Columns, note: tx.Note, named: map[*plan.Scan][]*catalog.Partition{}, BatchSize: batchSizeFor(query.Root),
		query: query, settings: tx.Settings, sources: map[*plan.Scan]*source{}, stoppable: map[*plan.Node]bool{},
		existence: map[*plan.Node]*plan.Domain{},
	}
	if err := j.chooseFiles(ctx, tx); err != nil {
		return nil, err
	}
	if err := j.pruneThroughJoins(ctx, tx); err != nil {
		return nil, err
	}
	var err error
	j.Graph, err = tasks.Build(query, tx.Settings, j.inputs(ctx), tx.Memory)
	return j, err
}

func (j *Job) begin(ctx context.Context) {
	j.ctx, j.counts, j.domains = ctx, map[*plan.Node]*int64{}, map[*plan.Domain]*vector.Batch{}
	j.unordered, j.guesses = map[*plan.Node]bool{}, map[*plan.Node]guess{}
	j.unordered[j.query.Root] = j.AnyOrder
	j.keyFilters, j.required, j.spellings = map[*plan.Node][]keyFilter{}, map[*plan.Node]*plan.Column{}, map[string]int{}
	j.query.Root.Walk(func(n *plan.Node) {
		j.counts[n] = new(int64)
		if _, groups := n.Step.(*plan.Aggregate); groups {
			j.spellings[plan.Conjunction(n.Step.Exprs())]++
		}
		for i, input := range n.Inputs {
			j.unordered[input] = hidesOrder(n.Step, i, j.unordered[n])
			j.stoppable[input] = stopsInput(n.Step, j.stoppable[n])
		}
	})
}

// keep reports whether a short cut may hold so much until the job ends. It displaces nothing.
func (j *Job) keep(bytes int64) bool {
	const mostBytes = 32 << 20
	kept := j.keptBytes+bytes <= mostBytes && budget.TryReserve(bytes)
	if kept {
		j.keptBytes += bytes
	}
	return kept
}

//go:noinline
func (j *Job) end() {
	budget.Release(j.keptBytes)
	j.keptBytes, j.shared = 0, nil
}

// Trail tells a sink which tasks its rows have been through, as far as that is known.
func (j *Job) Trail() *tasks.Trail { return j.trail }

// Run sends the answer to the sink.
func (j *Job) Run(ctx context.Context, sink Sink) error {
	j.begin(ctx)
	defer j.end()
	defer j.tally()
	for _, source := range j.sources {
		budget.Advance(ctx, budget.Progress{TotalBytes: source.Bytes.Read})
		source.start()
	}
	columns := make([]*plan.Column, len(j.Columns))
	for i, output := range j.Columns {
		columns[i] = output.Column
	}
	send := inPieces(func(c chunk) error { return sink(c.task, c.Columns, c.rows) })
	err := j.produce(j.query.Root, picking(j.query.Root.Columns, columns, send))
	for _, note := range j.Graph.Finish() {
		j.note(note)
	}
	return err
}

func stopsInput(step plan.Step, stoppable bool) bool {
	switch step := step.(type) {
	case *plan.Limit:
		return true
	case *plan.Sort:
		return step.Streams && stoppable
	case *plan.Aggregate, *plan.Window:
		return false
	}
	return stoppable
}

// Collect runs the job and returns the answer as dense batches, which the caller owns.
func (j *Job) Collect(ctx context.Context) (batches []*vector.Batch, count int, err error) {
	var account budget.Account
	defer account.Close()
	var last *store
	err = j.Run(ctx, func(task int, columns []*vector.Vector, rows []int32) error {
		if last == nil || last.Len+len(rows) > j.BatchSize {
			last = newStore(&account, nil)
			for _, output := range j.Columns {
				last.Columns = append(last.Columns, vector.New(output.Column.Type))
			}
			batches = append(batches, &last.Batch)
		}
		count += len(rows)
		j.Graph.Last(task).Answered += int64(len(rows))
		return last.add(columns, rows)
	})
	return batches, count, err
}

// Plan describes the steps, with the rows that left each if the job has run.
func (j *Job) Plan() *plan.Tree {
	tree := plan.Describe(j.query.Root, j.counts)
	if len(j.keyFilters) > 0 {
		j.noteKeyFilters(j.query.Root, tree)
	}
	return tree
}

// Reads tells what the job read or, before it has run, what it would read. It is nil if no table is named.
func (j *Job) Reads() *Reads { return j.reads }

// chunk is some rows on their way up the plan. The batch has the columns of the node that sent it,
// and lasts only for the call that it is passed to.
type chunk struct {
	*vector.Batch
	rows []int32
	task int
}

//go:noinline
func dense(columns []*vector.Vector, n, task int) chunk {
	return chunk{&vector.Batch{Columns: columns, Len: n}, vector.All(n), task}
}

// consumer takes the chunks of a node. An error stops the node.
type consumer func(chunk) error

// produce runs a node. The consumer never sees an empty chunk.
func (j *Job) produce(n *plan.Node, consume consumer) error {
	stack.Guard()
	var early, late collector
	if filters := j.keyFilters[n]; filters != nil && !j.siftsFirst(n) {
		consume = sifting(n.Columns, filters, j.collecting(n, &late, consume))
	}
	for _, edge := range slices.Backward(j.Graph.After(n)) {
		consume = j.crossing(n, edge, consume)
	}
	err := j.runStep(n, expiring(j.collecting(n, &early, consume)))
	if err == nil {
		err = early.flush()
	}
	if err == nil {
		err = late.flush()
	}
	return err
}

func (j *Job) runStep(n *plan.Node, consume consumer) error {
	count := j.counts[n]
	emit := func(c chunk) error {
		stack.Guard()
		if err := budget.Tick(j.ctx); err != nil || len(c.rows) == 0 {
			return err
		}
		*count += int64(len(c.rows))
		return consume(c)
	}
	if j.settings.Profile().HashedMaps && copiesMaps(n) {
		emit = hashingMaps(emit)
	}
	switch step := n.Step.(type) {
	case *plan.Scan:
		return j.scan(n, step, emit)
	case *plan.Values:
		return j.send(step.Rows, 0, picking(step.Outputs, n.Columns, emit))
	case *plan.Domain:
		return j.send(j.domains[step], 0, picking(step.Columns(), n.Columns, emit))
	case *plan.Filter:
		return j.filter(n, step, emit)
	case *plan.Compute:
		return j.compute(n, step, emit)
	case *plan.Limit:
		return j.limit(n, step, emit)
	case *plan.Generate:
		return j.generate(n, step, emit)
	case *plan.Join:
		return j.join(n, step, emit)
	case *plan.Aggregate:
		return j.aggregate(n, step, emit)
	case *plan.Sort:
		return j.sort(n, step, emit)
	case *plan.Window:
		return j.window(n, step, emit)
	case *plan.Subquery:
		return j.subquery(n, step, emit)
	case *plan.SetOp:
		if step.Op == ast.Union {
			return j.union(n, step, emit)
		}
		return j.compareSets(n, step, emit)
	}
	panic(fmt.Sprintf("no way to run a %T", n.Step))
}

// evaluate runs a node and sends on the values of expressions over its rows, as dense chunks.
func (j *Job) evaluate(n *plan.Node, exprs []*plan.Expr, consume consumer) error {
	compute := eval.LayoutOf(n.Columns).CompileList(exprs)
	consume = expiring(consume)
	return j.produce(n, computing(compute, func(c chunk, values []*vector.Vector) error {
		return consume(dense(values, len(c.rows), c.task))
	}))
}

// send hands on a whole batch in pieces of the usual size.
func (j *Job) send(b *vector.Batch, task int, consume consumer) error {
	j.trail = nil
	for from := 0; from < b.Len; from += j.BatchSize {
		to := min(from+j.BatchSize, b.Len)
		if err := consume(dense(sliced(b.Columns, from, to), to-from, task)); err != nil {
			return err
		}
	}
	return nil
}
