package exec

import (
	"context"
	"slices"

	"hivelab/engine/optimize"
	"hivelab/engine/plan"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/vector/distinct"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
)

// mostPruningKeys bounds the keys that are held against a table's partitions. Hive too gives up on a large set.
const mostPruningKeys = 100_000

// pruneThroughJoins runs the small side of each join that may prune a table, as Tez does before it cuts that table into splits.
func (j *Job) pruneThroughJoins(ctx context.Context, tx *warehouse.Tx) error {
	for _, pruning := range j.query.Prunings {
		j.begin(ctx)
		scan := pruning.Scan
		condition := j.keysOf(pruning)
		j.end()
		if condition == nil {
			continue
		}
		kept, err := optimize.Passing(ctx, tx, slices.Clone(scan.Partitions), scan.Keys, condition, "")
		if err != nil {
			return err
		}
		if len(kept) == len(scan.Partitions) {
			continue
		}
		if j.named[scan] == nil {
			j.named[scan] = scan.Partitions
		}
		if len(scan.Pruning) == 0 {
			scan.Explanation = scan.BucketReason
		}
		scan.Explanation = "Dynamic partition pruning skipped " + words.Plural(len(scan.Partitions)-len(kept), "partition") +
			": the rows of " + pruning.Source + " only have `" + condition.String() + "`. " + scan.Explanation
		scan.PrunedByJoin += len(scan.Partitions) - len(kept)
		scan.Partitions, scan.Pruning = kept, append(scan.Pruning, condition)
		if err := j.chooseFiles(ctx, tx); err != nil {
			return err
		}
	}
	if j.counts == nil {
		return nil
	}
	j.counts = nil
	return j.chooseFiles(ctx, tx) // afresh, as the small sides have been read
}

// keysOf returns the condition that the target's key is one that the small side has. It is nil if there are too many, or after an
// error, which the query itself will meet.
func (j *Job) keysOf(pruning plan.Pruning) *plan.Expr {
	var seen distinct.Index
	args := []*plan.Expr{pruning.Target}
	err := j.evaluate(pruning.Join.Inputs[pruning.Side], []*plan.Expr{pruning.Key}, func(c chunk) error {
		_, fresh := seen.Add([]*vector.Vector{c.Columns[0]}, c.rows)
		for _, row := range fresh {
			if len(args) <= mostPruningKeys && !c.Columns[0].IsNull(row) {
				args = append(args, plan.Constant(c.Columns[0].Value(row)))
			}
		}
		return nil
	})
	switch {
	case err != nil, len(args) > mostPruningKeys:
		return nil
	case len(args) == 1:
		return plan.Constant(types.BoolValue(false))
	}
	return plan.Expr{Op: plan.OpIn, Type: types.Boolean}.With(args...)
}
