package bind

import (
	"slices"
	"strings"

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
			if args[i], err = s.truth(args[i]); err != nil {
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
	return s.call(strings.ToLower(string(expr.Op)), args...)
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

func (s site) between(expr *ast.Between) (*plan.Expr, error) {
	args, err := s.exprs(expr.Operand, expr.Low, expr.High)
	if err != nil {
		return nil, err
	}
	low, err := s.call(">=", args[0], args[1])
	if err != nil {
		return nil, err
	}
	high, err := s.call("<=", args[0], args[2])
	if err != nil {
		return nil, err
	}
	return s.negated(logical(plan.OpAnd, low, high), expr.Not)
}

func (s site) in(expr *ast.In) (*plan.Expr, error) {
	args, err := s.exprs(append([]ast.Expr{expr.Operand}, expr.List...)...)
	if err != nil {
		return nil, err
	}
	var test *plan.Expr
	if expr.Query != nil {
		if test, err = s.subquery(plan.In, expr.Query, args[0]); err == nil {
			s.block.late[len(s.block.late)-1].step.Negated = expr.Not
		}
	} else {
		test, err = s.among(args[0], args[1:])
	}
	if err != nil {
		return nil, err
	}
	return s.negated(test, expr.Not)
}

// among compares the operand with each member as `=` would. Constants that it compares in the same
// type become one lookup.
func (b *binder) among(operand *plan.Expr, members []*plan.Expr) (*plan.Expr, error) {
	var tests []*plan.Expr
	var lookups [][]*plan.Expr
	for _, member := range members {
		call, sides, err := b.resolve("=", []*plan.Expr{operand, member})
		if err != nil {
			return nil, err
		}
		if sides[1].Op != plan.OpConstant || sides[0].Type != sides[1].Type || len(members) == 1 {
			tests = append(tests, fold(plan.Expr{Op: plan.OpCall, Type: call.Result, Call: call, Name: "="}.With(sides...)))
		} else if i := slices.IndexFunc(lookups, func(lookup []*plan.Expr) bool { return lookup[0].Type == sides[0].Type }); i >= 0 {
			lookups[i] = append(lookups[i], sides[1])
		} else {
			lookups = append(lookups, sides)
		}
	}
	for _, lookup := range lookups {
		tests = append(tests, fold(plan.Expr{Op: plan.OpIn, Type: types.Boolean}.With(lookup...)))
	}
	return logical(plan.OpOr, tests...), nil
}

func (s site) caseExpr(expr *ast.Case) (*plan.Expr, error) {
	var operand *plan.Expr
	var args []*plan.Expr
	var err error
	if expr.Operand != nil {
		if operand, err = s.expr(expr.Operand); err != nil {
			return nil, err
		}
	}
	for _, when := range expr.Whens {
		pair, err := s.exprs(when.Condition, when.Result)
		if err == nil && operand != nil {
			pair[0], err = s.call("=", operand, pair[0])
		}
		if err != nil {
			return nil, placed(err, when.Condition.Span())
		}
		args = append(args, pair...)
	}
	otherwise := plan.Constant(types.Value{})
	if expr.Else != nil {
		if otherwise, err = s.expr(expr.Else); err != nil {
			return nil, err
		}
	}
	return s.choice(append(args, otherwise))
}

// choice takes conditions and results in turn, and then the result for when none holds.
func (b *binder) choice(args []*plan.Expr) (_ *plan.Expr, err error) {
	var results []**plan.Expr
	for i := range args {
		if i%2 == 1 || i == len(args)-1 {
			results = append(results, &args[i])
		} else if args[i], err = b.truth(args[i]); err != nil {
			return nil, err
		}
	}
	common, err := b.unify(results)
	if err != nil {
		return nil, err
	}
	return fold(plan.Expr{Op: plan.OpCase, Type: common}.With(args...)), nil
}

func (b *binder) coalesce(args []*plan.Expr) (*plan.Expr, error) {
	results := make([]**plan.Expr, len(args))
	for i := range args {
		results[i] = &args[i]
	}
	common, err := b.unify(results)
	if err != nil {
		return nil, err
	}
	return fold(plan.Expr{Op: plan.OpCoalesce, Type: common}.With(args...)), nil
}

// unify casts expressions to the one type that can hold them all.
func (b *binder) unify(exprs []**plan.Expr) (common types.Type, err error) {
	for _, e := range exprs {
		wider, ok := types.Common(common, (*e).Type)
		if !ok {
			return common, diag.Errorf(KindTypeMismatch, diag.Span{}, "These values must have one type, but `%s` is `%s` and an earlier one is `%s`.", *e, (*e).Type, common).
				WithCode(10016).WithHint("`CAST` one of them.")
		}
		common = wider
	}
	for _, e := range exprs {
		if *e, err = b.cast(*e, common); err != nil {
			return common, err
		}
	}
	return common, nil
}
