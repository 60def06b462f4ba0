package optimize

import (
	"slices"

	"hivelab/engine/plan"
	"hivelab/parser/stack"
)

// What a condition says of one side of a join's key holds for the other side too. Without the cost-based optimiser, Hive carries
// over the conditions that pass the join on their way down. With it, those go down first, and it carries over what it can still
// tell of each side's columns.

// carryPassing restates the conditions that are on their way to one side of a key, for the other.
func (o *optimizer) carryPassing(conditions []*plan.Expr, from, to *plan.Expr) []*plan.Expr {
	conditions = about(from.Column, conditions)
	if o.query.CostBased {
		conditions, _ = split(conditions, fixesValue)
	}
	return restated(conditions, from.Column, to)
}

func fixesValue(condition *plan.Expr) bool {
	_, op, _, _ := condition.Comparison()
	return op == "="
}

func (o *optimizer) carryConditions() error {
	if o.query.CostBased {
		o.carryUpwards(o.query.Root)
		o.query.Root.Walk(o.carryAcross) // and down again, so that a condition gets from any table to any other on the same key
	}
	return nil
}

func (o *optimizer) carryUpwards(n *plan.Node) {
	stack.Guard()
	for _, input := range n.Inputs {
		o.carryUpwards(input)
	}
	o.carryAcross(n)
}

func (o *optimizer) carryAcross(n *plan.Node) {
	join, joins := n.Step.(*plan.Join)
	if !joins || n.JoinsDomain() {
		return
	}
	for _, key := range join.Keys {
		if !join.KeepsRight() {
			o.carryTo(n, 1, key.Left, key.Right)
		}
		if !join.KeepsLeft() {
			o.carryTo(n, 0, key.Right, key.Left)
		}
	}
}

func (o *optimizer) carryTo(n *plan.Node, side int, from, to *plan.Expr) {
	conditions, rules := knownOf(n.Inputs[1-side], from.Column), o.tx.Profile()
	if !rules.CarriesAlternatives {
		conditions = slices.DeleteFunc(conditions, func(e *plan.Expr) bool { return e.Op == plan.OpOr })
	}
	if len(conditions) == 0 || to.Column == nil && !rules.ComputesKeysFirst {
		return
	}
	known := withoutRepeats(knownOf(n.Inputs[side], to.Column))
	if more := withoutRepeats(append(known, restated(conditions, from.Column, to)...))[len(known):]; len(more) > 0 {
		n.Inputs[side] = o.push(n.Inputs[side], more)
	}
}

// knownOf lists the conditions on just one column that all of a node's rows have met.
func knownOf(n *plan.Node, column *plan.Column) []*plan.Expr {
	stack.Guard()
	if !slices.Contains(n.Columns, column) {
		return nil
	}
	switch step := n.Step.(type) {
	case *plan.Scan:
		return about(column, step.Conditions)
	case *plan.Filter:
		return append(about(column, step.Conditions), knownOf(n.Inputs[0], column)...)
	case *plan.Aggregate:
		for _, key := range step.Keys {
			if key.Column == column && step.Sets == nil && step.Each == nil {
				return restated(knownOf(n.Inputs[0], key.Expr.Column), key.Expr.Column, plan.Ref(column))
			}
		}
	case *plan.Join: // a side that is padded has NULLs that met no condition
		if !step.KeepsLeft() && slices.Contains(n.Inputs[1].Columns, column) {
			return knownOf(n.Inputs[1], column)
		}
		if !step.KeepsRight() {
			return knownOf(n.Inputs[0], column)
		}
	case *plan.Values, *plan.Domain, *plan.SetOp:
	default:
		return knownOf(n.Inputs[0], column)
	}
	return nil
}

// about picks the conditions that depend on a column and on nothing else.
func about(column *plan.Column, conditions []*plan.Expr) []*plan.Expr {
	only := plan.Set{column: true}
	picked, _ := split(conditions, func(e *plan.Expr) bool {
		return column != nil && only.Touches(e) && only.Covers(e) && e.Deterministic()
	})
	return picked
}

func restated(conditions []*plan.Expr, from *plan.Column, to *plan.Expr) (all []*plan.Expr) {
	for _, condition := range conditions {
		all = append(all, condition.Replace(func(part *plan.Expr) *plan.Expr {
			if part.Column == from {
				return to
			}
			return nil
		}))
	}
	return all
}

func withoutRepeats(conditions []*plan.Expr) (kept []*plan.Expr) {
	var finder plan.Finder
	for _, condition := range conditions {
		if finder.Index(condition, len(kept), func(i int) *plan.Expr { return kept[i] }) < 0 {
			kept = append(kept, condition)
		}
	}
	return kept
}
