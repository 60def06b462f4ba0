package optimize

import (
	"slices"

	"hivelab/engine/plan"
	"hivelab/engine/setting"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// KindStrictProduct is the kind of the error for a cartesian product under strict checks.
const KindStrictProduct diag.Kind = "strict-cartesian-product"

// mostReordered bounds the search for a join order, which takes cubic time.
const mostReordered = 32

// avoidProduct reorders `FROM a, b, c` so that each table has a key in common with one before it. It
// returns nil if the written order will do.
func (o *optimizer) avoidProduct(n *plan.Node, on, random []*plan.Expr) *plan.Node {
	tables, joins := []*plan.Node{n.Inputs[1]}, []*plan.Node{n}
	first := n.Inputs[0]
	for isBareProduct(first) {
		tables, joins, first = append(tables, first.Inputs[1]), append(joins, first), first.Inputs[0]
	}
	if len(tables) < 2 || len(tables) > mostReordered {
		return nil
	}
	slices.Reverse(tables)
	joined, changed := plan.SetOf(first.Columns), false
	for i := range tables {
		if linked := slices.IndexFunc(tables[i:], func(table *plan.Node) bool { return hasKey(on, joined, table) }); linked > 0 {
			tables[i], tables[i+linked], changed = tables[i+linked], tables[i], true
		}
		for _, column := range tables[i].Columns {
			joined[column] = true
		}
	}
	if !changed {
		return nil
	}
	for i, table := range tables {
		first = plan.New(&plan.Join{Kind: ast.InnerJoin, Span: joins[len(joins)-1-i].Step.(*plan.Join).Span}, first, table)
	}
	return filtered(o.push(first, on), random)
}

func isBareProduct(n *plan.Node) bool {
	join, ok := n.Step.(*plan.Join)
	return ok && join.Kind == ast.InnerJoin && len(join.Conditions)+len(join.Keys) == 0
}

func hasKey(conditions []*plan.Expr, left plan.Set, table *plan.Node) bool {
	right := plan.SetOf(table.Columns)
	return slices.ContainsFunc(conditions, func(condition *plan.Expr) bool {
		_, ok := keyOf(condition, left, right)
		return ok
	})
}

// checkProducts refuses, under strict checks, each join that Hive would run with no key.
func (o *optimizer) checkProducts() error {
	if !o.tx.Settings.Strict(setting.StrictCartesianProduct) {
		return nil
	}
	varies := func(key plan.JoinKey) bool { return !o.estimates.IsFixed(key) }
	return eachStep(o, func(_ *plan.Node, step plan.Step) error {
		join, joins := step.(*plan.Join)
		if joins && len(join.Keys) > 0 && !slices.ContainsFunc(join.Keys, varies) && o.tx.Profile().PlansAgainUnoptimised {
			o.query.CostBased = false // as that optimiser would leave a product
		}
		if joins && len(join.Keys) == 0 && !join.Span.IsZero() {
			err := diag.Errorf(KindStrictProduct, join.Span,
				"Strict checks refuse a join with no equality between its sides, as it pairs every row with every other.")
			return plan.Refusal(err, o.tx.Settings, setting.StrictCartesianProduct, "Join on a key, as in `ON a.id = b.id`.")
		}
		if sub, ok := step.(*plan.Subquery); ok && o.hasProduct(sub) {
			err := diag.Errorf(KindStrictProduct, sub.Span,
				"Strict checks refuse this subquery, as Hive pairs every row with its answer in a join with no key.")
			return plan.Refusal(err, o.tx.Settings, setting.StrictCartesianProduct, "Join on a key instead.")
		}
		return nil
	})
}

func (o *optimizer) hasProduct(sub *plan.Subquery) bool {
	if sub.Kind == plan.In { // NOT IN counts NULLs, which only the cost-based optimiser does for each outer value apart
		return sub.Negated && (sub.Domain == nil || !o.query.CostBased)
	}
	return sub.Domain == nil
}
