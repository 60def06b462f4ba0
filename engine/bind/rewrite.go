package bind

import (
	"hivelab/engine/plan"
	"hivelab/parser/ast"
)

// Without its cost-based optimiser, Hive rewrites one IN or EXISTS of a clause as a join. Equalities with the outer query become the
// join's keys, which strict checks do not look at.

// isRewrittenKey reports whether Hive would make a join's key of an equality in a subquery.
func (s site) isRewrittenKey(expr *ast.Binary, left, right *plan.Expr) bool {
	outer := s.scope.outer
	if outer == nil || s.clause != "WHERE" || expr.Op != ast.OpEqual || s.costBased && !s.rules.PlansAgainUnoptimised {
		return false
	}
	inner := plan.SetOf(outer.domain.Inner)
	if inner.Touches(left) {
		left, right = right, left
	}
	return left.Op != plan.OpConstant && !inner.Touches(left) && inner.Touches(right) && inner.Covers(right) &&
		hasConjunct(s.block.syntax.Where, func(part ast.Expr) bool { return part == expr }) && hasOneRewritable(outer.clause)
}

func hasOneRewritable(clause ast.Expr) bool {
	if clause == nil {
		return false
	}
	count := 0
	ast.Walk(clause, func(node ast.Node) bool {
		if _, isQuery := node.(*ast.Query); isQuery {
			count++
			return false
		}
		return true
	})
	return count == 1 && hasConjunct(clause, func(expr ast.Expr) bool {
		if not, ok := expr.(*ast.Unary); ok && not.Op == ast.OpNot {
			expr = not.Operand
		}
		_, isValue := expr.(*ast.Subquery)
		return isSubquery(expr) && !isValue
	})
}

func hasConjunct(expr ast.Expr, test func(ast.Expr) bool) bool {
	if and, ok := expr.(*ast.Binary); ok && and.Op == ast.OpAnd {
		return hasConjunct(and.Left, test) || hasConjunct(and.Right, test)
	}
	return test(expr)
}
