package exec

import (
	"hivelab/engine/budget"
	"hivelab/engine/plan"
	"hivelab/engine/vector/distinct"
	"hivelab/parser/ast"
)

// compareSets is INTERSECT and EXCEPT. It counts each row of the right input, and then lets each row
// of the left use up one of its like.
func (j *Job) compareSets(n *plan.Node, step *plan.SetOp, emit consumer) error {
	var account budget.Account
	defer account.Close()
	var index distinct.Index
	var onRight []int64
	var met []bool
	memory := meter{account: &account}
	number := func(c chunk) ([]int32, error) {
		ids, fresh := index.Add(c.Columns, c.rows)
		onRight, met = append(onRight, make([]int64, len(fresh))...), append(met, make([]bool, len(fresh))...)
		return ids, memory.raise(index.Size() + 9*int64(cap(met)))
	}
	left, right := n.Inputs[0], n.Inputs[1]
	err := j.produce(right, picking(right.Columns, step.Sources[1], func(c chunk) error {
		ids, err := number(c)
		for _, id := range ids {
			onRight[id]++
		}
		return err
	}))
	if err != nil {
		return err
	}
	var kept []int32
	emit = picking(step.Outputs, n.Columns, emit)
	return j.produce(left, picking(left.Columns, step.Sources[0], func(c chunk) error {
		ids, err := number(c)
		if err != nil {
			return err
		}
		kept = kept[:0]
		for k, id := range ids {
			if (step.All || !met[id]) && (onRight[id] > 0) == (step.Op == ast.Intersect) {
				kept = append(kept, c.rows[k])
			}
			onRight[id], met[id] = onRight[id]-1, true
		}
		return emit(chunk{c.Batch, kept, 0})
	}))
}
