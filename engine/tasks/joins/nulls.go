package joins

import (
	"slices"

	"hivelab/engine/plan"
	"hivelab/parser/ast"
)

// dropsNulls reports whether Hive puts `key IS NOT NULL` on a side, so that those rows are never sent.
func (c *Chooser) dropsNulls(op *operator, index int) bool {
	rules := c.Tx.Profile()
	for _, step := range op.steps {
		switch step := step.(type) {
		case *plan.Subquery:
			if step.Kind == plan.In {
				return c.required[step.Output]
			}
			return step.Domain != nil && rules.FiltersCorrelatedNulls && (index > 0 || step.Kind == plan.Exists && c.required[step.Output])
		case *plan.Join:
			if slices.ContainsFunc(step.Keys, func(key plan.JoinKey) bool { return key.NullSafe }) {
				return false
			}
		}
	}
	dropsPadded := rules.FiltersPaddedNulls && c.Query.CostBased
	switch kind := op.kinds[max(index-1, 0)]; {
	case slices.Contains(op.kinds, ast.FullJoin):
		return false
	case slices.Contains(op.kinds, ast.RightJoin):
		return dropsPadded && index == 0 && kind == ast.RightJoin
	case kind == ast.LeftJoin:
		return dropsPadded && index > 0
	}
	return true
}
