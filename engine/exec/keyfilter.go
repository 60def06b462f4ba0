package exec

import (
	"slices"

	"hivelab/engine/plan"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/vector/distinct"
)

// A join that has read one side knows the keys that the other can match, and passes them down to drop rows early.
// They go no lower than the nearest edge of the job, and act after it has counted, so the job's rows stay Hive's.

// keyFilter drops most of the rows that a later join would find no partner for.
type keyFilter struct {
	column *plan.Column
	sieve  distinct.Sieve
	// share is the part of the last rows that passed, and resting the chunks to let by, as that was most.
	share   float32
	resting int
}

// passDown keeps the rows of a node whose key is among some integers. The steps of a query over a few rows keep the counts that
// Hive's would have.
func (j *Job) passDown(n *plan.Node, key *plan.Expr, among *vector.Vector) {
	key = key.Unwidened()
	if key.Op != plan.OpColumn || key.Type.Class() != types.Ints || j.guess(n).unfiltered <= float64(max(j.BatchSize, len(among.Ints))) {
		return
	}
	if sieve := distinct.NewSieve(among.Ints); j.keep(int64(len(sieve))) {
		n = j.earliest(n, key.Column)
		j.keyFilters[n] = append(j.keyFilters[n], keyFilter{column: key.Column, sieve: sieve})
	}
}

// earliest returns the lowest node whose rows can be dropped by a column with no change to the answer or to any count.
func (j *Job) earliest(n *plan.Node, column *plan.Column) *plan.Node {
	for len(j.Graph.After(n)) == 0 && !isRandom(n.Step) {
		inputs := n.Inputs
		switch step := n.Step.(type) {
		case *plan.Join, *plan.Filter, *plan.Compute:
		case *plan.Sort:
			if step.Of == nil || step.SkewedAt > 0 {
				return n
			}
		case *plan.Subquery:
			if step.Domain != nil {
				return n
			}
			inputs = inputs[:1]
		default:
			return n
		}
		below := slices.IndexFunc(inputs, func(input *plan.Node) bool { return slices.Contains(input.Columns, column) })
		if below < 0 {
			return n
		}
		n = inputs[below]
	}
	return n
}

func isRandom(step plan.Step) bool {
	return slices.ContainsFunc(step.Exprs(), func(e *plan.Expr) bool { return !e.Deterministic() })
}

// siftsFirst reports whether a node is a scan that applies its filters itself, before its own conditions.
func (j *Job) siftsFirst(n *plan.Node) bool {
	_, scans := n.Step.(*plan.Scan)
	return scans && len(j.Graph.After(n)) == 0 && !isRandom(n.Step)
}

// sifting applies filters to chunks of these columns, the one that drops most first.
//
//go:noinline
func sifting(columns []*plan.Column, filters []keyFilter, consume consumer) consumer {
	if filters == nil {
		return consume
	}
	const uselessShare, rest = 0.8, 7
	var kept []int32
	return func(c chunk) error {
		for i := range filters {
			f := &filters[i]
			keys := c.Columns[slices.Index(columns, f.column)]
			f.resting--
			if keys.Const || f.resting >= 0 {
				continue
			}
			kept = f.sieve.Sift(kept, keys.Ints, c.rows)
			if len(kept) == 0 {
				return nil
			}
			c.rows, f.share = kept, float32(len(kept))/float32(len(c.rows))
			if f.share > uselessShare {
				f.resting = rest
			}
			if i > 0 && f.share < filters[i-1].share {
				filters[i-1], filters[i] = filters[i], filters[i-1]
			}
		}
		return consume(c)
	}
}

// noteKeyFilters says in the plan's picture where rows were dropped early.
func (j *Job) noteKeyFilters(n *plan.Node, tree *plan.Tree) {
	if j.keyFilters[n] != nil && tree.Detail != "" {
		tree.Detail += "; sifted by the keys of a later join"
	}
	for i, input := range n.Inputs {
		j.noteKeyFilters(input, tree.Children[i])
	}
}
