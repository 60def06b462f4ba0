package joins

import (
	"slices"

	"hivelab/engine/plan"
	"hivelab/engine/tasks/estimate"
	"hivelab/parser/ast"
)

// joinBefore chooses for the join that Hive puts before that of some subqueries, and returns nil for any other.
func (c *Chooser) joinBefore(op *operator, now situation) *plan.JoinChoice {
	step, subquery := op.steps[0].(*plan.Subquery)
	if !subquery {
		return nil
	}
	outer, inner := op.sides[0], op.sides[1]
	isCast := func(key *plan.Expr) bool { return key.Op == plan.OpCast }
	casts := slices.ContainsFunc(slices.Concat(outer.keys, inner.keys), isCast)
	var before *operator
	var why string
	switch {
	case step.Negated && step.Kind == plan.In:
		before, why = c.nullCheck(outer, inner), "`NOT IN` also tells every row whether its subquery has a NULL. "
	case step.Domain != nil && casts && c.Query.CostBased && c.Tx.Profile().JoinsOuterValues:
		before, why = c.outerValues(op, step), "The keys differ in type, so the subquery first meets the outer query's keys. "
	default:
		return nil
	}
	now.hinted = make([]bool, len(before.sides))
	v, _ := c.decide(before, now) // only hints and tables' buckets fail
	v.reason = why + v.reason
	choice := c.describe(before, now, v)
	choice.Obstacles = nil
	return choice
}

func (c *Chooser) nullCheck(outer, inner *side) *operator {
	const countsBytes = 16
	rows := &side{node: outer.node, name: outer.name, bytes: outer.bytes, size: outer.size}
	counts := &side{node: inner.node, name: "the count of NULLs", bytes: countsBytes, size: estimate.Size{Rows: 1, Bytes: countsBytes}}
	op := &operator{node: outer.node, sides: []*side{rows, counts}, steps: []plan.Step{nil}, kinds: []ast.JoinKind{ast.LeftJoin}}
	if c.Tx.Settings.ExecutionEngine().PlansFromStatistics {
		rows.scan, counts.size.Work = outer.scan, c.Estimates.Size(inner.node).Work
		c.arrive(op, 0)
	}
	return op
}

// outerValues joins a subquery's table with the distinct keys of the outer query. It changes the subquery's own join to look among
// the keys that found a partner, which need no cast.
func (c *Chooser) outerValues(op *operator, step *plan.Subquery) *operator {
	outer, inner := op.sides[0], op.sides[1]
	table := &side{node: inner.node, name: inner.name, keys: inner.keys, bytes: inner.bytes}
	table.belief.count = c.beliefs[inner.node].count
	size := estimate.Size{Rows: max(outer.size.Rows/2, 1), Bytes: outer.size.Bytes / 2, Work: outer.size.Work + outer.size.Rows}
	keys := &side{node: outer.node, name: "the keys of " + outer.name, keys: outer.keys, bytes: outer.bytes, size: size}
	keys.seemsBy = []*plan.Column{{}}
	keys.joinedBy = keys.seemsBy
	keys.belief = belief{mixed: true}.groupedBy(keys.seemsBy)

	uncast, found := plan.Refs(step.Domain.Outer), plan.Refs(step.Domain.Inner)
	if step.Kind == plan.In {
		uncast, found = append(uncast, step.Operand), append(found, step.Value)
	}
	op.sides[0] = c.newSide(outer.node, uncast, plan.JoinSide{})
	op.sides[1] = &side{node: inner.node, name: inner.name, keys: found, bytes: inner.bytes}
	if c.Tx.Settings.ExecutionEngine().PlansFromStatistics {
		inner.node.Walk(func(n *plan.Node) {
			if n.JoinsDomain() {
				table.size = c.Estimates.Side(n, n.Inputs[0], inner.keys, false)
			}
		})
		c.arrive(op, 0)
		c.arrive(op, 1)
		op.sides[0].size, op.sides[1].size, op.sides[1].belief.mixed = outer.size, estimate.Unmeasured(table.size, size), true
	}
	return &operator{sides: []*side{table, keys}, kinds: []ast.JoinKind{ast.InnerJoin}}
}
