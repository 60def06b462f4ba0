package optimize

import (
	"slices"

	"hivelab/engine/plan"
)

// narrowOuterJoins drops the padding of a join whose padded rows can match nothing in an inner join above it.
func (o *optimizer) narrowOuterJoins() error {
	if !o.query.CostBased {
		return nil
	}
	changed := false
	err := eachStep(o, func(n *plan.Node, join *plan.Join) error {
		for _, key := range join.Keys {
			if !key.NullSafe && !join.KeepsLeft() {
				changed = narrowBy(n.Inputs[0], key.Left) || changed
			}
			if !key.NullSafe && !join.KeepsRight() {
				changed = narrowBy(n.Inputs[1], key.Right) || changed
			}
		}
		return nil
	})
	if changed { // the padding may have held filters back
		return o.pushFilters()
	}
	return err
}

// narrowBy narrows the joins that a key comes through, given that no row is wanted in which it is NULL.
func narrowBy(n *plan.Node, key *plan.Expr) (changed bool) {
	for key.Op == plan.OpCast {
		key = key.Args[0]
	}
	for key.Column != nil {
		side := 0
		switch step := n.Step.(type) {
		case *plan.Filter:
		case *plan.Join:
			if !slices.Contains(n.Inputs[0].Columns, key.Column) {
				side = 1
			}
			kind := narrowed(step.Kind, side == 0, side == 1)
			step.Kind, changed = kind, changed || kind != step.Kind
		default:
			return changed
		}
		n = n.Inputs[side]
	}
	return false
}

// rejectsNulls reports whether Hive can tell that no row meets some conditions if a side's columns are all NULL.
func (o *optimizer) rejectsNulls(conditions []*plan.Expr, side plan.Set) bool {
	admits := func(branch *plan.Expr) bool { return !o.rejectsNulls(branch.Split(plan.OpAnd), side) }
	return slices.ContainsFunc(conditions, func(e *plan.Expr) bool {
		switch {
		case e.Op == plan.OpOr:
			return !slices.ContainsFunc(e.Args, admits)
		case e.IsCall("not") && e.Args[0].Op == plan.OpIsNull:
			return o.isNullWith(e.Args[0].Args[0], side)
		}
		return o.isNullWith(e, side)
	})
}

// isNullWith reports whether Hive can tell that a value is NULL whenever a side's columns are.
func (o *optimizer) isNullWith(e *plan.Expr, side plan.Set) bool {
	switch {
	case e.Op == plan.OpCast, e.Op == plan.OpIn && (o.tx.Profile().NarrowsByLists || len(e.Args) == 2):
		return o.isNullWith(e.Args[0], side)
	case e.Op == plan.OpCall && e.Name != "<=>" && slices.Contains(harmless, e.Name):
		return slices.ContainsFunc(e.Args, func(arg *plan.Expr) bool { return o.isNullWith(arg, side) })
	}
	return e.Op == plan.OpColumn && side[e.Column]
}
