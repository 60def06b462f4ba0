package bind

import (
	"hivelab/engine/plan"
	"hivelab/engine/types"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// subquery is one that was met in an expression, and waits for its place in the plan.
type subquery struct {
	step  *plan.Subquery
	inner *plan.Node
}

func isSubquery(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.Subquery, *ast.Exists:
		return true
	case *ast.In:
		return expr.Query != nil
	}
	return false
}

func attach(node *plan.Node, subqueries []subquery) *plan.Node {
	for _, sub := range subqueries {
		node = plan.New(sub.step, node, sub.inner)
	}
	return node
}

var unplannedCodes = map[string]int{"SELECT": 10249}

// subquery binds a query inside an expression. operand is what IN looks for.
func (s site) subquery(kind plan.SubqueryKind, query *ast.Query, operand *plan.Expr) (*plan.Expr, error) {
	if s.allowed&subqueries == 0 && s.clause == "SELECT" {
		return nil, diag.Errorf(KindBadSubquery, query.Span(),
			"This version of Hive selects a subquery only on its own, with no alias and no expression around it.").
			WithCode(10249).WithHint("Join it in the FROM clause instead.")
	}
	if s.allowed&subqueries == 0 {
		return nil, diag.Errorf(KindBadSubquery, query.Span(), "Hive does not take a subquery in %s.", s.place()).
			WithCode(10249).WithHint("Join it in the FROM clause instead.")
	}
	if kind == plan.Scalar {
		if err := s.needOptimiser(query, "a subquery as a value", unplannedCodes[s.clause]); err != nil {
			return nil, err
		}
	}
	limited := kind == plan.Exists && query.Limit != nil && query.Limit.Offset == 0 && query.Limit.Count > 0
	if limited {
		unlimited := *query // one row is as good as many
		unlimited.Limit, query = nil, &unlimited
	}
	outer := &correlation{scope: s.scope, domain: plan.Domain{ID: &plan.Column{Name: plan.OuterRow, Type: types.Int}}}
	switch s.clause {
	case "WHERE":
		outer.clause = s.block.syntax.Where
	case "HAVING":
		outer.clause = s.block.syntax.Having
	}
	inner, err := s.bindQuery(query, placement{outer: outer})
	if err != nil {
		return nil, err
	}
	step := &plan.Subquery{Kind: kind, Span: s.span(query), Limited: limited, Output: &plan.Column{Name: "subquery", Type: types.Boolean}}
	if len(outer.domain.Outer) > 0 {
		step.Domain = &outer.domain
	}
	if kind != plan.Exists {
		if len(inner.outputs) != 1 {
			return nil, diag.Errorf(KindBadSubquery, inner.outputs[1].Span, "This subquery must select one column, not %d.",
				len(inner.outputs)).
				WithCode(10250).WithHint("To match on several columns, use `EXISTS` or a join.")
		}
		step.Value = plan.Ref(inner.outputs[0].Column)
	}
	switch kind {
	case plan.Scalar:
		step.Output.Type = step.Value.Type
	case plan.In, plan.Any:
		_, sides, err := s.resolve("=", []*plan.Expr{operand, step.Value})
		if err != nil {
			return nil, placed(err, query.Span())
		}
		step.Operand, step.Value = sides[0], sides[1]
	}
	s.block.late = append(s.block.late, subquery{step, inner.node})
	return plan.Ref(step.Output), nil
}

func (k *block) lastSubquery() *plan.Subquery { return k.late[len(k.late)-1].step }

var opposites = map[string]string{"=": "<>", "<>": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}

// quantified binds `x op ANY (query)`, and `x op ALL (query)` as "the opposite holds for none".
func (s site) quantified(expr *ast.Quantified) (*plan.Expr, error) {
	operand, err := s.expr(expr.Operand)
	if err != nil {
		return nil, err
	}
	kind, op := plan.Any, string(expr.Op)
	if expr.All {
		op = opposites[op]
	}
	switch op {
	case "=":
		kind = plan.In
	case "<>", "<=>", "":
		return nil, diag.Errorf(KindBadSubquery, expr.Span(), "Hive takes `=` only with `ANY`, and `<>` only with `ALL`.").WithCode(10250)
	}
	test, err := s.subquery(kind, expr.Query, operand)
	if err != nil {
		return nil, err
	}
	s.block.lastSubquery().Comparison = op
	return s.negated(test, expr.All)
}

// checkCorrelated refuses what cannot be done for each outer row apart.
func (k *block) checkCorrelated(query *ast.Query) error {
	var what string
	switch {
	case query.Limit != nil:
		what = "`LIMIT`"
	case len(k.windows) > 0:
		what = "a window function"
	case k.grouping.Sets != nil:
		what = "`ROLLUP`, `CUBE` or `GROUPING SETS`"
	case k.generator != nil && k.syntax.Distinct:
		what = "`DISTINCT` over a function that makes rows"
	default:
		return nil
	}
	return diag.Errorf(KindBadSubquery, query.Span(), "A subquery that uses the outer query's columns cannot have %s.", what).
		WithCode(10249).WithHint("Compute it for all rows in the FROM clause, and join.")
}
