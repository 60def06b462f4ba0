package exec

import (
	"cmp"
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/plan"
	"hivelab/engine/tasks"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

// A view or a WITH query that is named twice is twice in the plan, and twice in the job. Where the two end in the same
// aggregate, the second is given the groups and the counts of the first. Nothing is kept once the job has run.

// sharedGroups is the answer of an aggregate that has run.
type sharedGroups struct {
	node   *plan.Node
	traits []any
	answer *vector.Batch
}

// groupsOnce returns what compute would, without calling it if an equal aggregate has run.
func (j *Job) groupsOnce(n *plan.Node, compute func() (*vector.Batch, error)) (*vector.Batch, error) {
	const mostShared = 64
	if j.Graph == nil || j.spellings[plan.Conjunction(n.Step.Exprs())] < 2 {
		return compute()
	}
	traits := j.traits(n)
	for _, earlier := range j.shared {
		if slices.Equal(earlier.traits, traits) {
			j.recount(n, earlier.node)
			return earlier.answer, nil
		}
	}
	answer, err := compute()
	if err == nil && len(j.shared) < mostShared && j.keep(answer.Size()) {
		j.shared = append(j.shared, sharedGroups{n, traits, answer})
	}
	return answer, err
}

// traits lists all that decides the rows of a node that has yet to run, and the counts beneath it. Columns go by number.
func (j *Job) traits(root *plan.Node) (traits []any) {
	add := func(more ...any) { traits = append(traits, more...) }
	numbers := map[*plan.Column]int{}
	addPart := func(e *plan.Expr) bool {
		numbers[e.Column] = cmp.Or(numbers[e.Column], len(numbers)+1)
		add(e.Op, e.Type, numbers[e.Column], len(e.Args), e.Number, e.Version)
		switch {
		case e.IsRandom():
			add(root)
		case e.Op == plan.OpCall:
			add(e.Name)
		case e.Op == plan.OpConstant:
			add(e.Value.IsNull(), e.Value.Text(), e.Value.String())
		}
		return false
	}
	root.Walk(func(n *plan.Node) {
		add(len(n.Inputs), len(n.Step.Exprs()))
		switch step := n.Step.(type) {
		case *plan.Filter, *plan.Compute:
		case *plan.Scan:
			add(step.Table, step.Sample, j.Graph.Reading(step).Reason, len(j.Graph.Reading(step).Tasks))
			for _, file := range j.sources[step].files {
				add(file)
			}
		case *plan.SetOp:
			add(step.Op, step.All)
		case *plan.Join:
			add(step.Kind, step.HoldLeft)
			for _, key := range step.Keys {
				add(key.NullSafe)
			}
		case *plan.Sort:
			add(step.Streams, step.Reducers, step.Hash, step.SkewedAt, step.Top)
			for _, key := range step.Keys {
				add(key.Descending, key.NullsLast)
			}
		case *plan.Aggregate:
			add(step.Each, step.Buckets, step.SetID)
			for _, call := range step.Calls {
				add(call.Name, call.Distinct, len(call.Args))
			}
		default:
			add(step) // which no other node has
		}
		exprs := slices.Concat(n.Step.Exprs(), plan.Refs(plan.New(n.Step, n.Inputs...).Columns))
		for _, input := range n.Inputs {
			exprs = append(exprs, plan.Refs(input.Columns)...)
		}
		for _, e := range exprs {
			e.Contains(addPart)
		}
		for _, edge := range j.edgesInto(n) {
			add(edge.Kind, edge.Route, edge.Lanes, edge.Hash, edge.Combines, len(edge.Sources))
		}
	})
	return traits
}

//go:noinline
func (j *Job) edgesInto(n *plan.Node) []*tasks.Edge {
	edges := slices.Clip(j.Graph.Into(n.Step))
	for _, input := range n.Inputs {
		edges = append(edges, j.Graph.After(input)...)
	}
	return edges
}

// recount gives all beneath a node the counts of a twin that has run.
func (j *Job) recount(n, twin *plan.Node) {
	stack.Guard()
	counted := j.edgesInto(twin)
	for i, edge := range j.edgesInto(n) {
		edge.CountAs(counted[i])
	}
	if scan, scans := n.Step.(*plan.Scan); scans {
		read := twin.Step.(*plan.Scan)
		copy(j.sources[scan].files, j.sources[read].files)
		budget.Advance(j.ctx, budget.Progress{Bytes: j.sources[read].Bytes.Read})
		for i, task := range j.Graph.Reading(scan).Tasks {
			done := j.Graph.Reading(read).Tasks[i]
			task.Rows, task.Pieces = done.Rows, done.Pieces
		}
	}
	for i, input := range n.Inputs {
		j.counts[input], j.keyFilters[input] = j.counts[twin.Inputs[i]], j.keyFilters[twin.Inputs[i]]
		j.recount(input, twin.Inputs[i])
	}
}
