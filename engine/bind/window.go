package bind

import (
	"slices"
	"strconv"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/function"
	"hivelab/engine/plan"
	"hivelab/engine/types"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

func (s site) window(call *ast.Call) (*plan.Expr, error) {
	name := call.Name.Name
	if s.allowed&windows == 0 {
		return nil, diag.Errorf(KindMisplaced, call.Span(),
			"A window function cannot be used in %s, which comes before windows are computed.", s.place()).
			WithCode(s.misplacedWindowCode()).WithHint("Select it under a name in a subquery, and use that name in the query around it.")
	}
	s.clause, s.allowed, s.aliases = "another window function", s.allowed&aggregates, nil
	over, err := s.block.resolveWindow(*call.Over, 0)
	if err != nil {
		return nil, err
	}
	by, err := each(over.PartitionBy, s.expr)
	if err != nil {
		return nil, err
	}
	order, err := each(over.OrderBy, s.sortKey)
	if err != nil {
		return nil, err
	}
	bound := plan.WindowCall{IgnoreNulls: call.IgnoreNulls}
	if bound.Frame, err = s.frameOf(over, order); err != nil {
		return nil, err
	}
	result, err := s.windowFunction(call, &bound)
	if err != nil {
		return nil, err
	}
	if over.Frame != nil && bound.Call == nil && name != "first_value" && name != "last_value" &&
		(bound.Frame.Start.Kind != ast.UnboundedPreceding || bound.Frame.End.Kind != ast.UnboundedFollowing) {
		return nil, diag.Errorf(KindBadWindow, over.Frame.Span(), "`%s` always looks at the whole partition, so it takes no frame.", name).
			WithFix(diag.Replace("Remove the frame", over.Frame.Span(), ""))
	}
	if call.IgnoreNulls && name != "first_value" && name != "last_value" {
		return nil, diag.Errorf(KindBadWindow, call.Span(), "Only `first_value` and `last_value` take `IGNORE NULLS`.").WithCode(10426)
	}
	calls := 0
	for _, window := range s.block.windows {
		calls += len(window.Calls)
	}
	bound.Column = &plan.Column{Name: name + "_window_" + strconv.Itoa(calls), Type: result}
	window := s.block.windowFor(by, append(plan.Ascending(s.tx.Settings, by), order...))
	window.Calls = append(window.Calls, bound)
	return plan.Ref(bound.Column), nil
}

func (s site) misplacedWindowCode() int {
	if s.unselected != nil || s.seesGroups() && !s.rules.UngroupedIsUnknown {
		return s.unknownNameCode()
	}
	return 10002
}

// windowFor returns the step for these keys. Calls that share keys share a sort.
func (k *block) windowFor(by []*plan.Expr, keys []plan.SortKey) *plan.Window {
	for _, window := range k.windows {
		if window.Partitions == len(by) && slices.EqualFunc(window.Keys, keys, func(a, b plan.SortKey) bool {
			return a.Descending == b.Descending && a.NullsLast == b.NullsLast && a.Expr.Equal(b.Expr)
		}) {
			return window
		}
	}
	window := &plan.Window{Shuffle: plan.NewShuffle(k.tx.Settings, by, keys), Partitions: len(by)}
	if len(by) == 0 { // Hive partitions by a constant, so the other reducers get nothing
		window.By = []*plan.Expr{plan.Constant(types.IntValue(types.Int, 0))}
	}
	k.windows = append(k.windows, window)
	return window
}

// resolveWindow fills in what a window leaves to the one that it names.
func (k *block) resolveWindow(over ast.Window, depth int) (ast.Window, error) {
	if over.Base == nil {
		return over, nil
	}
	i := slices.IndexFunc(k.syntax.Windows, func(named ast.NamedWindow) bool { return named.Name.Name == over.Base.Name })
	if i < 0 {
		return over, diag.Errorf(KindBadWindow, over.Base.Span(), "There is no window called `%s`.", over.Base.Name).
			WithHint("Define it with `WINDOW %s AS (…)` after the other clauses.", over.Base.Name)
	}
	if depth > len(k.syntax.Windows) {
		return over, diag.Errorf(KindBadWindow, over.Base.Span(), "Window `%s` is defined by itself.", over.Base.Name)
	}
	if depth > budget.MaxQueryDepth {
		return over, budget.Exceeded("named windows that build on one another", budget.MaxQueryDepth)
	}
	base, err := k.resolveWindow(*k.syntax.Windows[i].Window, depth+1)
	if over.PartitionBy == nil {
		over.PartitionBy = base.PartitionBy
	}
	if over.OrderBy == nil {
		over.OrderBy = base.OrderBy
	}
	if over.Frame == nil {
		over.Frame = base.Frame
	}
	return over, err
}

func (b *binder) frameOf(over ast.Window, order []plan.SortKey) (ast.Frame, error) {
	if over.Frame == nil {
		// With no ORDER BY all rows tie, so this takes in the whole partition.
		return ast.Frame{Range: true, End: ast.Bound{Kind: ast.CurrentRow}}, nil
	}
	frame := *over.Frame
	refuse := func(message string) (ast.Frame, error) {
		return frame, diag.Errorf(KindBadWindow, frame.Span(), "%s", message)
	}
	start, end := frame.Start, frame.End
	if start.Kind == ast.UnboundedFollowing || end.Kind == ast.UnboundedPreceding || start.Kind > end.Kind ||
		start.Kind == end.Kind && (start.Kind == ast.Preceding && start.Offset < end.Offset ||
			start.Kind == ast.Following && start.Offset > end.Offset) {
		return refuse("This frame ends before it starts.")
	}
	for _, bound := range []ast.Bound{start, end} {
		switch {
		case bound.Kind != ast.Preceding && bound.Kind != ast.Following:
		case bound.Offset == 0 && b.rules.ZeroOffsets:
		case bound.Offset <= 0 || bound.Offset > 1<<31-1:
			return refuse("The number before `PRECEDING` or `FOLLOWING` must be from 1 to 2,147,483,647. For 0, write `CURRENT ROW`.")
		case !frame.Range:
		case len(order) != 1:
			return refuse(
				"`RANGE` with a number measures along the `ORDER BY` key, so the window needs exactly one. To count rows, use `ROWS`.")
		case !order[0].Expr.Type.IsPrimitive():
			return refuse(
				"`RANGE` with a number needs an `ORDER BY` key that is a number, a date or a timestamp. To count rows, use `ROWS`.")
		case b.rules.Bugs.Has(catalog.MisreadsWindowConstants) && order[0].Expr.Type == types.Timestamp:
			b.tx.NoteBug("a RANGE of timestamps can take in rows beyond its seconds. Order by `unix_timestamp(…)`")
		}
	}
	return frame, nil
}

// windowArity gives the least and most arguments of the functions that only windows have.
var windowArity = map[string][2]int{"ntile": {1, 1}, "lag": {1, 3}, "lead": {1, 3}, "first_value": {1, 2}, "last_value": {1, 2}}

func (s site) windowFunction(call *ast.Call, bound *plan.WindowCall) (result types.Type, err error) {
	name := call.Name.Name
	switch function.KindOf(name) {
	case function.Aggregate, function.Unknown:
		if bound.Aggregation, err = s.aggregation(call); err != nil {
			return result, err
		}
		return bound.Call.Result, nil
	case function.Scalar, function.Table:
		return result, diag.Errorf(KindBadWindow, call.Span(), "`%s` is not an aggregate or a window function, so it takes no `OVER`.",
			name).WithCode(10011)
	}
	args, err := each(call.Args, s.expr)
	if err != nil {
		return result, err
	}
	bound.Name, bound.Args = name, args
	help, _ := function.Describe(name)
	wrong := diag.Errorf(KindBadWindow, call.Span(), "These are not the arguments of `%s`.", name).
		WithHint("Call it as `%s`.", help.Signature)
	if arity := windowArity[name]; len(args) < arity[0] || len(args) > arity[1] || call.Distinct {
		return result, wrong
	}
	isWhole := func(e *plan.Expr, least int64) bool {
		return e.Op == plan.OpConstant && e.Type == types.Int && !e.Value.IsNull() && e.Value.Int() >= least
	}
	switch name {
	case "percent_rank", "cume_dist":
		return types.Double, nil
	case "ntile":
		if !isWhole(args[0], 1) {
			return result, wrong
		}
	case "first_value", "last_value":
		if len(args) == 2 && (args[1].Op != plan.OpConstant || args[1].Type != types.Boolean) {
			return result, wrong
		}
		bound.IgnoreNulls = bound.IgnoreNulls || len(args) == 2 && args[1].Value.Bool()
		return args[0].Type, nil
	case "lag", "lead":
		if len(args) > 1 && !isWhole(args[1], 0) {
			return result, wrong
		}
		if len(args) == 3 {
			if s.rules.Bugs.Has(catalog.MisreadsWindowConstants) && args[2].Type.IsText() && !args[0].Type.IsText() {
				s.tx.NoteBug("its vectorised `lag` and `lead` take a quoted fallback for 0, or for 1970-01-01. Give it the column's type")
			}
			args[2], err = s.cast(args[2], args[0].Type)
		}
		return args[0].Type, placed(err, call.Span())
	}
	return types.Int, nil
}
