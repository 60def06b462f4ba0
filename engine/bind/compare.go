package bind

import (
	"slices"
	"strconv"
	"strings"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/setting"
	"hivelab/engine/types"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

var comparisons = []string{"=", "<>", "<", "<=", ">", ">=", "<=>"}

// compare binds a comparison that was written as an operator.
func (s site) compare(op string, left, right *plan.Expr) (*plan.Expr, error) {
	leftType, rightType := left.Type, right.Type
	left, right = s.narrowed(left, right), s.narrowed(right, left)
	if !s.rules.ChecksBeforeNarrowing {
		leftType, rightType = left.Type, right.Type
	}
	if s.rules.WordsEqualNoNumber && (op == "=" || op == "<=>") && (isWordAgainstNumber(left, right) || isWordAgainstNumber(right, left)) {
		return plan.Constant(types.BoolValue(false)), nil
	}
	if err := s.checkSafety(leftType, rightType); err != nil {
		if isJoinKey := s.clause == "ON" && op == "=" && left.Op != plan.OpConstant && right.Op != plan.OpConstant; !isJoinKey {
			return nil, err
		}
		s.costBased = false // only that optimiser checks a join's key, and Hive then plans again without it
	}
	return s.call(op, left, right)
}

// narrowed gives a constant the type of the column that it is compared with, if it is written as one of
// that type's values. So `float_column = 1.1` holds, where the two as doubles would differ.
func (b *binder) narrowed(e, other *plan.Expr) *plan.Expr {
	if e.Op != plan.OpConstant || other.Op != plan.OpColumn || e.Value.IsNull() || e.Type == other.Type ||
		!e.Type.IsNumeric() && e.Type != types.String {
		return e
	}
	text, to := e.Value.Format(b.env.Rules), other.Type
	if e.Type.Kind == types.KindDecimal && strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	switch {
	case to.Kind == types.KindChar && e.Type == types.String:
		return plan.Constant(types.Cast(e.Value, to, b.env.Rules))
	case to.IsInteger():
		if n, err := strconv.ParseInt(text, 10, 64); err == nil && types.Wrap(n, to.Kind) == n {
			return plan.Constant(types.IntValue(to, n))
		}
	case to.Class() == types.Floats:
		if f, ok := types.ParseFloat(text, to.Kind); ok {
			return plan.Constant(types.FloatValue(to, f))
		}
	case to.Kind == types.KindDecimal && b.rules.NarrowsToDecimal && (e.Type == types.String || e.Type.Class() == types.Floats):
		if value, ok := types.ParseDecimalLiteral(text); ok {
			return plan.Constant(value)
		}
	}
	return e
}

func isWordAgainstNumber(word, column *plan.Expr) bool {
	if word.Op != plan.OpConstant || word.Type != types.String || word.Value.IsNull() || column.Op != plan.OpColumn ||
		!column.Type.IsInteger() && column.Type.Class() != types.Floats {
		return false
	}
	_, err := strconv.ParseFloat(word.Value.Text(), 64)
	return err != nil
}

func (b *binder) checkSafety(left, right types.Type) error {
	unsafe := b.rules.UnsafeComparisons
	if !slices.Contains(unsafe, [2]types.Kind{left.Kind, right.Kind}) && !slices.Contains(unsafe, [2]types.Kind{right.Kind, left.Kind}) ||
		!b.tx.Settings.Strict(setting.StrictTypeSafety) {
		return nil
	}
	err := diag.Errorf(KindStrictTypes, diag.Span{},
		"Strict checks refuse to compare `%s` with `%s`, as both would become doubles and could lose digits.", left, right)
	return plan.Refusal(err.WithCode(10014), b.tx.Settings, setting.StrictTypeSafety, "`CAST` one side to the other's type.")
}

// forComparison casts an operand and all that it is compared with to one type, if they have one.
func (b *binder) forComparison(exprs []*plan.Expr) ([]*plan.Expr, error) {
	common := exprs[0].Type
	for _, e := range exprs[1:] {
		var ok bool
		if common, ok = types.CommonForComparison(common, e.Type, b.env.Rules); !ok {
			return exprs, nil
		}
	}
	return each(exprs, func(e *plan.Expr) (*plan.Expr, error) { return b.cast(e, common) })
}

// forList casts an operand and the members that it may equal, as this version of Hive does.
func (b *binder) forList(exprs []*plan.Expr) ([]*plan.Expr, error) {
	if b.rules.Lists == catalog.AsPairs {
		for i, member := range exprs[1:] {
			if (member.Type == types.Boolean) != (exprs[0].Type == types.Boolean) && member.Type != types.Void &&
				exprs[0].Op == plan.OpConstant {
				return b.unify(exprs, false)
			}
			exprs[i+1] = b.narrowed(member, exprs[0])
		}
		return exprs, nil
	}
	unified, err := b.unify(exprs, false)
	if err != nil || b.rules.Lists == catalog.AsOneValue {
		return unified, err
	}
	return b.forComparison(exprs)
}

func (s site) between(expr *ast.Between) (*plan.Expr, error) {
	args, err := s.exprs(expr.Operand, expr.Low, expr.High)
	if err == nil && s.rules.Lists != catalog.AsOneValue {
		args, err = s.forComparison(args)
	}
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
	within := logical(plan.OpAnd, low, high)
	operand := args[0]
	for operand.Op == plan.OpCast {
		operand = operand.Args[0]
	}
	// Hive gives up at a low bound that is NULL
	if mayBeNull(args[1]) && (s.rules.Lists != catalog.AsPairs || operand.Op == plan.OpColumn && args[1].Op != plan.OpConstant) {
		within = fold(plan.Expr{Op: plan.OpCase, Type: types.Boolean}.With(isNull(args[1]), plan.Constant(types.Null(types.Boolean)),
			within))
	}
	return s.negated(within, expr.Not)
}

func (s site) in(expr *ast.In) (*plan.Expr, error) {
	args, err := s.exprs(append([]ast.Expr{expr.Operand}, expr.List...)...)
	if err != nil {
		return nil, err
	}
	var test *plan.Expr
	if expr.Query != nil {
		if test, err = s.subquery(plan.In, expr.Query, args[0]); err == nil {
			s.block.lastSubquery().Negated = expr.Not
		}
	} else {
		test, err = s.among(args)
	}
	if err != nil {
		return nil, err
	}
	return s.negated(test, expr.Not)
}

// among tests the first expression against the others. Constants that it compares in the same type
// become one lookup.
func (b *binder) among(args []*plan.Expr) (*plan.Expr, error) {
	if args[0].IsCall("struct") || args[0].Type.Kind == types.KindStruct && args[0].Op == plan.OpConstant {
		return b.amongTuples(args[0], args[1:])
	}
	args, err := b.forList(args)
	if known := diag.As(err); known != nil {
		known.Code = 10014
	}
	if err != nil {
		return nil, err
	}
	var tests []*plan.Expr
	var lookups [][]*plan.Expr
	for _, member := range args[1:] {
		call, sides, err := b.resolve("=", []*plan.Expr{args[0], member})
		if err != nil {
			return nil, err
		}
		if sides[1].Op != plan.OpConstant || sides[0].Type != sides[1].Type {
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

// amongTuples binds `(a, b) IN ((1, 2), …)` field by field, so that partitions can be pruned on it.
func (b *binder) amongTuples(operand *plan.Expr, members []*plan.Expr) (*plan.Expr, error) {
	fields := fieldsOf(operand)
	tests, err := each(members, func(member *plan.Expr) (*plan.Expr, error) {
		equal := fieldsOf(member)
		if len(equal) != len(fields) {
			return nil, diag.Errorf(KindColumnCount, diag.Span{}, "Each member of this `IN` list must have %s in brackets.",
				words.Plural(len(fields), "value")).WithCode(10014)
		}
		for i, field := range fields {
			var err error
			if equal[i], err = b.call("=", field, equal[i]); err != nil {
				return nil, err
			}
		}
		return logical(plan.OpAnd, equal...), nil
	})
	if err != nil {
		return nil, err
	}
	return logical(plan.OpOr, tests...), nil
}

func fieldsOf(tuple *plan.Expr) (fields []*plan.Expr) {
	if tuple.IsCall("struct") {
		return slices.Clone(tuple.Args)
	}
	if tuple.Type.Kind == types.KindStruct {
		for number, field := range tuple.Type.Fields() {
			fields = append(fields, fold(plan.Expr{Op: plan.OpField, Type: field.Type, Name: field.Name, Number: number}.With(tuple)))
		}
	}
	return fields
}
