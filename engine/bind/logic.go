package bind

import (
	"slices"
	"strings"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/types"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

func notACondition(e *plan.Expr) *diag.Error {
	return diag.Errorf(KindTypeMismatch, diag.Span{}, "A condition is needed here, but `%s` is of type `%s`.", e, e.Type).
		WithCode(10016).WithHint("Compare it with something, as in `… = %s`.", e)
}

func (b *binder) truth(e *plan.Expr) (*plan.Expr, error) {
	if e.Type != types.Boolean && e.Type != types.Void {
		return nil, notACondition(e)
	}
	return b.cast(e, types.Boolean)
}

// asCondition is truth for the places where some versions take a value of any type.
func (b *binder) asCondition(e *plan.Expr) (*plan.Expr, error) {
	if b.rules.CastsConditions {
		return b.cast(e, types.Boolean)
	}
	return b.truth(e)
}

func (b *binder) negated(e *plan.Expr, not bool) (*plan.Expr, error) {
	if not {
		return b.call("not", e)
	}
	return e, nil
}

func isNull(e *plan.Expr) *plan.Expr {
	return fold(plan.Expr{Op: plan.OpIsNull, Type: types.Boolean}.With(e))
}

func logical(op plan.Op, conditions ...*plan.Expr) *plan.Expr {
	if e := plan.Logical(op, conditions...); e.Op == op {
		return fold(e)
	}
	return plan.Logical(op, conditions...)
}

func (s site) binary(expr *ast.Binary) (*plan.Expr, error) {
	args, err := s.exprs(expr.Left, expr.Right)
	if err != nil {
		return nil, err
	}
	switch expr.Op {
	case ast.OpAnd, ast.OpOr:
		for i, side := range []ast.Expr{expr.Left, expr.Right} {
			if args[i], err = s.asCondition(args[i]); err != nil {
				return nil, placed(err, side.Span())
			}
		}
		if expr.Op == ast.OpAnd {
			return logical(plan.OpAnd, args...), nil
		}
		return logical(plan.OpOr, args...), nil
	case ast.OpEqual, ast.OpNotEqual:
		s.noteNullComparison(expr, args)
	}
	if s.checkSafety(args[0].Type, args[1].Type) != nil && s.isRewrittenKey(expr, args[0], args[1]) {
		s.costBased = false
	} else if slices.Contains(comparisons, string(expr.Op)) {
		return s.compare(string(expr.Op), args[0], args[1])
	}
	return s.call(strings.ToLower(string(expr.Op)), args...)
}

func (s site) unary(expr *ast.Unary) (*plan.Expr, error) {
	operand, err := s.expr(expr.Operand)
	if err == nil && expr.Op == ast.OpNot {
		operand, err = s.asCondition(operand)
	}
	if err != nil {
		return nil, err
	}
	return s.call(strings.ToLower(string(expr.Op)), operand)
}

func (s site) noteNullComparison(expr *ast.Binary, args []*plan.Expr) {
	if literal, ok := expr.Right.(*ast.Literal); !ok || literal.Kind != ast.NullLiteral || args[0].Op == plan.OpConstant {
		return
	}
	test := "IS NULL"
	if expr.Op == ast.OpNotEqual {
		test = "IS NOT NULL"
	}
	s.note(diag.Warnf(NoteComparedToNull, expr.Span(), "`%s NULL` is never true, not even for a NULL. Use `%s`.", expr.Op, test).
		WithFix(diag.Replace("Change to `"+test+"`", expr.Left.Span().End().Through(expr.Right.Span()), " "+test)))
}

func (s site) is(expr *ast.Is) (*plan.Expr, error) {
	operand, err := s.expr(expr.Operand)
	if err != nil {
		return nil, err
	}
	if expr.What == "null" {
		return s.negated(isNull(operand), expr.Not)
	}
	if operand, err = s.truth(operand); err != nil {
		return nil, err
	}
	if operand, err = s.call("<=>", operand, plan.Constant(types.BoolValue(expr.What == "true"))); err != nil {
		return nil, err
	}
	return s.negated(operand, expr.Not)
}

func (s site) caseExpr(expr *ast.Case) (*plan.Expr, error) {
	conditions, err := s.caseConditions(expr)
	if err != nil {
		return nil, err
	}
	var args []*plan.Expr
	for i, when := range expr.Whens {
		result, err := s.expr(when.Result)
		if err != nil {
			return nil, err
		}
		args = append(args, conditions[i], result)
	}
	otherwise := plan.Constant(types.Value{})
	if expr.Else != nil {
		if otherwise, err = s.expr(expr.Else); err != nil {
			return nil, err
		}
	}
	return s.choice(append(args, otherwise), expr.Operand != nil)
}

func (s site) caseConditions(expr *ast.Case) ([]*plan.Expr, error) {
	whens, err := each(expr.Whens, func(when ast.When) (*plan.Expr, error) { return s.expr(when.Condition) })
	if err != nil || expr.Operand == nil {
		return whens, err
	}
	operand, err := s.expr(expr.Operand)
	if err != nil {
		return nil, err
	}
	all := append([]*plan.Expr{operand}, whens...)
	if s.rules.Lists == catalog.AsOneComparison {
		all, err = s.forList(all)
	} else {
		all, err = s.unify(all, false)
	}
	if err != nil {
		return nil, err
	}
	return each(all[1:], func(when *plan.Expr) (*plan.Expr, error) { return s.call("=", all[0], when) })
}

// choice takes conditions and results in turn, and then the result for when none holds.
func (b *binder) choice(args []*plan.Expr, hasOperand bool) (_ *plan.Expr, err error) {
	var results []*plan.Expr
	for i, arg := range args {
		if i%2 == 1 || i == len(args)-1 {
			results = append(results, arg)
		} else if args[i], err = b.truth(arg); err != nil {
			return nil, err
		}
	}
	sized := args[0].Op != plan.OpConstant && (hasOperand || slices.ContainsFunc(results, mayBeNull))
	if results, err = b.unify(results, sized); err != nil {
		return nil, err
	}
	for i, result := range results {
		args[min(2*i+1, len(args)-1)] = result
	}
	return fold(plan.Expr{Op: plan.OpCase, Type: results[0].Type}.With(args...)), nil
}

func mayBeNull(e *plan.Expr) bool { return e.Op != plan.OpConstant || e.Value.IsNull() }

func (b *binder) coalesce(name string, args []*plan.Expr) (*plan.Expr, error) {
	if len(args) == 0 {
		return plan.Constant(types.Value{}), nil
	}
	args, err := b.unify(args, name == "coalesce" && args[0].Op != plan.OpConstant)
	if err != nil {
		return nil, err
	}
	return fold(plan.Expr{Op: plan.OpCoalesce, Type: args[0].Type}.With(args...)), nil
}

// unify casts expressions to the one type that can hold them all. sized says that a whole
// number among decimals may count by its digits, which in Hive depends on how the optimiser rewrites them.
func (b *binder) unify(exprs []*plan.Expr, sized bool) ([]*plan.Expr, error) {
	var common types.Type
	sized = sized && b.rules.SizesLiterals && slices.ContainsFunc(exprs, func(e *plan.Expr) bool {
		return e.Type.Kind == types.KindDecimal
	})
	for _, e := range exprs {
		t := e.Type
		if sized && e.Op == plan.OpConstant && t.IsInteger() && !e.Value.IsNull() {
			t = types.Decimal(len(strings.TrimPrefix(e.Value.String(), "-")), 0)
		}
		wider, ok := types.Common(common, t)
		if !ok || !b.rules.UnifiesKin && common.IsTime() && t.IsTime() && common != t {
			return nil, diag.Errorf(KindTypeMismatch, diag.Span{},
				"These values must have one type, but `%s` is `%s` and an earlier one is `%s`.", e, e.Type, common).
				WithCode(10016).WithHint("`CAST` one of them.")
		}
		if !b.rules.UnifiesKin && common.IsText() && t.IsText() && common != t {
			wider = types.String
		}
		common = wider
	}
	return each(exprs, func(e *plan.Expr) (*plan.Expr, error) { return b.cast(e, common) })
}
