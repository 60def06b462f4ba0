package exec

import (
	"slices"

	"hivelab/engine/plan"
	"hivelab/engine/plan/eval"
	"hivelab/engine/tasks"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/vector/distinct"
)

// The steps run in one pass, and what they would send between tasks is only counted.

// crossing counts the rows of a node into an edge on their way to the consumer.
func (j *Job) crossing(n *plan.Node, edge *tasks.Edge, consume consumer) consumer {
	count := j.counter(n, edge)
	notNull := eval.LayoutOf(n.Columns).Slots(edge.NotNull)
	hasPlainKey := len(edge.Keys) == 1 && edge.Keys[0].Op == plan.OpColumn
	var kept []int32
	return func(c chunk) error {
		sent := c
		sent.rows = j.unpadded(n, c)
		for _, slot := range notNull {
			switch key := c.Columns[slot]; {
			case !key.HasNulls():
			case hasPlainKey && edge.CountKnown(c.task, c.Columns[slot:slot+1], c.Columns, sent.rows):
				sent.rows = nil
			default:
				kept = eval.NotNull(kept[:0], key, sent.rows)
				sent.rows = kept
			}
		}
		if len(sent.rows) > 0 {
			if err := count(sent); err != nil {
				return err
			}
		}
		if edge.Ends() {
			c.task = 0 // with several reducers, the sort above deals the rows again
		}
		return consume(c)
	}
}

// padding marks, by their IDs, the outer values for which a subquery's aggregate had no rows. Hive has no group for those, and so
// sends none: its outer join makes up for them.
type padding struct {
	id    *plan.Column
	empty []bool
}

func (j *Job) notePadding(domain *plan.Domain, ids []int32) {
	empty := make([]bool, j.domains[domain].Len)
	for _, id := range ids {
		empty[id] = true
	}
	j.padding = append(j.padding, padding{domain.ID, empty})
}

func (j *Job) unpadded(n *plan.Node, c chunk) []int32 {
	for _, p := range j.padding {
		if slot := slices.Index(n.Columns, p.id); slot >= 0 {
			c.rows = slices.DeleteFunc(slices.Clone(c.rows), func(row int32) bool { return p.empty[c.Columns[slot].Int(row)] })
		}
	}
	return c.rows
}

//go:noinline
func (j *Job) counter(n *plan.Node, edge *tasks.Edge) consumer {
	if edge.Keys == nil {
		return func(c chunk) error {
			edge.Send(c.task, nil, c.Columns, c.rows)
			return nil
		}
	}
	if edge.Domain == nil && !slices.ContainsFunc(edge.Keys, func(key *plan.Expr) bool { return key.Op != plan.OpColumn }) {
		inPlace := eval.LayoutOf(n.Columns).CompileInPlace(edge.Keys)
		return func(c chunk) error {
			keys, rows, err := inPlace(c.Batch, c.rows)
			edge.Send(c.task, keys, c.Columns, rows)
			return err
		}
	}
	columns, width := n.Columns, len(n.Columns)
	if edge.Domain != nil {
		columns = slices.Concat(columns, edge.Domain.Outer)
	}
	compute := eval.LayoutOf(columns).CompileList(append(plan.Refs(n.Columns), edge.Keys...))
	var outer gatherer
	count := computing(compute, func(c chunk, values []*vector.Vector) error {
		edge.Send(c.task, values[width:], values[:width], vector.All(len(c.rows)))
		return nil
	})
	return func(c chunk) error {
		if edge.Domain != nil {
			ids, places := c.Columns[slices.Index(n.Columns, edge.Domain.ID)], make([]int32, c.Len)
			for _, row := range c.rows {
				places[row] = int32(ids.Int(row))
			}
			c.Batch = &vector.Batch{Columns: slices.Concat(c.Columns, outer.gather(j.domains[edge.Domain].Columns[1:], places)), Len: c.Len}
		}
		return count(c)
	}
}

// firstSeen tells, for things that are numbered, which rows are the first of theirs in a task.
type firstSeen struct {
	// few has a bit for each of the first tasks, by number. many has the pairs of later ones.
	few     []uint64
	many    distinct.Index
	numbers *vector.Vector
	rows    []int32
}

// among takes the number of each row, and returns the rows that are first.
func (f *firstSeen) among(task int, ids []int32) []int32 {
	if task >= 64 {
		if f.numbers == nil {
			f.numbers = vector.New(types.Int)
		}
		pair := []*vector.Vector{numbers(f.numbers, ids), vector.Constant(types.IntValue(types.Int, int64(task)))}
		_, fresh := f.many.Add(pair, vector.All(len(ids)))
		return fresh
	}
	f.rows = f.rows[:0]
	bit := uint64(1) << task
	for row, id := range ids {
		for int(id) >= len(f.few) {
			f.few = append(f.few, 0)
		}
		if f.few[id]&bit == 0 {
			f.few[id] |= bit
			f.rows = append(f.rows, int32(row))
		}
	}
	return f.rows
}

// partials counts what mappers send for an aggregate: a row for each group, or for each value of a DISTINCT in each group.
type partials struct {
	// edges has one shuffle or, against skew, a random one first.
	edges        []*tasks.Edge
	sent, resent firstSeen
}

// partialResult stands for what a mapper has worked out of one aggregate.
var partialResult = vector.Constant(types.IntValue(types.BigInt, 0))

// send takes a chunk's rows with their numbers, and those whose numbers no task has had before.
func (p *partials) send(task int, ids, fresh []int32, keys, values []*vector.Vector) {
	first, last := p.edges[0], p.edges[len(p.edges)-1]
	rows := fresh
	switch {
	case !first.Combines:
		rows = vector.All(len(ids))
	case len(first.Sources) > 1:
		rows = p.sent.among(task, ids)
	}
	if len(rows) == 0 {
		return
	}
	if first == last {
		first.Send(task, keys, values, rows)
		return
	}
	lanes := first.Send(task, nil, values, rows)
	for k, row := range rows {
		reducer := 0
		if lanes != nil {
			reducer = int(lanes[k])
		}
		if len(p.resent.among(reducer, ids[row:row+1])) == 0 {
			continue
		}
		for _, edge := range p.edges[1:] {
			edge.Send(reducer, keys, values, rows[k:k+1])
		}
	}
}

// repeats reports whether a group may be sent more than once.
func (p *partials) repeats() bool { return !p.edges[0].Combines || len(p.edges[0].Sources) > 1 }

func (p *partials) size() int64 {
	return 8*int64(cap(p.sent.few)+cap(p.resent.few)) + p.sent.many.Size() + p.resent.many.Size()
}
