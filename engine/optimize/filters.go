package optimize

import (
	"cmp"
	"slices"

	"hivelab/engine/plan"
	"hivelab/parser/ast"
	"hivelab/parser/stack"
)

// largestPushed keeps a condition from growing at each of many nested subqueries. The members of a list do not count.
const largestPushed = 100

func (o *optimizer) pushFilters() error {
	o.query.Root = o.push(o.query.Root, nil)
	return nil
}

// push returns a node with those rows of n that meet the conditions, each checked as early as it can be.
func (o *optimizer) push(n *plan.Node, conditions []*plan.Expr) *plan.Node {
	return o.pushPast(n, conditions, nil)
}

// pushPast gathers the steps that only rename columns, so that a chain of subqueries rewrites each condition once.
func (o *optimizer) pushPast(n *plan.Node, conditions []*plan.Expr, renames []plan.Named) *plan.Node {
	stack.Guard()
	switch step := n.Step.(type) {
	case *plan.Filter:
		movable, random := split(step.Conditions, (*plan.Expr).Deterministic)
		return filtered(o.pushPast(n.Inputs[0], append(movable, conditions...), renames), random)
	case *plan.Compute:
		if !slices.ContainsFunc(step.Values, func(value plan.Named) bool { return value.Expr.Op != plan.OpColumn }) {
			n.Inputs[0] = o.pushPast(n.Inputs[0], conditions, append(renames, step.Values...))
			return n
		}
	}
	if len(renames) > 0 {
		moved, kept := inTermsOf(renames, conditions)
		conditions = slices.Concat(moved, kept)
	}
	return o.pushInto(n, conditions)
}

func (o *optimizer) pushInto(n *plan.Node, conditions []*plan.Expr) *plan.Node {
	below := make([][]*plan.Expr, len(n.Inputs))
	switch step := n.Step.(type) {
	case *plan.Scan:
		step.Conditions, conditions = withoutRepeats(append(step.Conditions, conditions...)), nil
	case *plan.Join:
		return o.pushIntoJoin(n, step, conditions)
	case *plan.Sort:
		below[0], conditions = conditions, nil
	case *plan.Compute:
		below[0], conditions = inTermsOf(step.Values, conditions)
	case *plan.Aggregate:
		if len(step.Keys) > 0 && step.Sets == nil && step.Each == nil {
			onKeys, rest := split(conditions, plan.SetOf(step.KeyColumns()).Covers)
			below[0], conditions = inTermsOf(step.Keys, onKeys)
			conditions = append(conditions, rest...)
		}
	case *plan.Window:
		whole := plan.Set{}
		for _, key := range step.By {
			whole[key.Column] = true
		}
		below[0], conditions = split(conditions, whole.Covers)
	case *plan.Generate, *plan.Subquery:
		below[0], conditions = split(conditions, plan.SetOf(n.Inputs[0].Columns).Covers)
	case *plan.SetOp:
		for i, sources := range step.Sources {
			for _, condition := range conditions {
				below[i] = append(below[i], condition.Replace(func(part *plan.Expr) *plan.Expr {
					if part.Op != plan.OpColumn {
						return nil
					}
					return plan.Ref(sources[slices.Index(step.Outputs, part.Column)])
				}))
			}
		}
		conditions = nil
	}
	for i, input := range n.Inputs {
		n.Inputs[i] = o.push(input, below[i])
	}
	return filtered(n, withoutRepeats(conditions))
}

func filtered(n *plan.Node, conditions []*plan.Expr) *plan.Node {
	if len(conditions) == 0 {
		return n
	}
	return plan.New(&plan.Filter{Conditions: conditions}, n)
}

// inTermsOf rewrites conditions on computed columns as conditions on what those are computed from.
func inTermsOf(values []plan.Named, conditions []*plan.Expr) (moved, kept []*plan.Expr) {
	if len(conditions) == 0 {
		return nil, nil
	}
	definitions := make(map[*plan.Column]*plan.Expr, len(values))
	for _, value := range slices.Backward(values) { // a later value may be the source of an earlier one
		definitions[value.Column] = cmp.Or(definitions[value.Expr.Column], value.Expr)
	}
	for _, condition := range conditions {
		rewritten := condition.Replace(func(part *plan.Expr) *plan.Expr { return definitions[part.Column] })
		if rewritten.Size() <= max(largestPushed+len(condition.Args), condition.Size()) && rewritten.Deterministic() {
			moved = append(moved, rewritten.Split(plan.OpAnd)...)
		} else {
			kept = append(kept, condition)
		}
	}
	return moved, kept
}

func (o *optimizer) pushIntoJoin(n *plan.Node, join *plan.Join, conditions []*plan.Expr) *plan.Node {
	left, right := plan.SetOf(n.Inputs[0].Columns), plan.SetOf(n.Inputs[1].Columns)
	conditions, join.Conditions = factored(conditions, left, right), factored(join.Conditions, left, right)
	if o.query.CostBased {
		join.Kind = narrowed(join.Kind, o.rejectsNulls(conditions, left), o.rejectsNulls(conditions, right))
	}
	on, random := split(join.Conditions, (*plan.Expr).Deterministic)
	if join.Kind == ast.InnerJoin {
		on, conditions = append(on, conditions...), nil
		if reordered := o.avoidProduct(n, on, random); reordered != nil {
			return reordered
		}
	}
	// A condition after the join can go to a side that is never padded with NULLs, and one in ON to a
	// side whose unmatched rows are dropped.
	var toLeft, toRight, more []*plan.Expr
	if !join.KeepsRight() {
		toLeft, conditions = split(conditions, left.Covers)
	}
	if !join.KeepsLeft() {
		toRight, conditions = split(conditions, right.Covers)
		more, on = split(on, left.Covers)
		toLeft = withImplied(append(toLeft, more...), on, left, right)
	}
	if !join.KeepsRight() {
		more, on = split(on, right.Covers)
		toRight = withImplied(append(toRight, more...), on, right, left)
	}
	join.Conditions = nil
	for _, condition := range on {
		if key, ok := keyOf(condition, left, right); ok {
			join.Keys = append(join.Keys, key)
		} else {
			join.Conditions = append(join.Conditions, condition)
		}
	}
	join.Conditions = append(join.Conditions, random...)
	for _, key := range join.Keys {
		if !join.KeepsRight() {
			toRight = withoutRepeats(append(toRight, o.carryPassing(toLeft, key.Left, key.Right)...))
		}
		if !join.KeepsLeft() {
			toLeft = withoutRepeats(append(toLeft, o.carryPassing(toRight, key.Right, key.Left)...))
		}
	}
	n.Inputs[0], n.Inputs[1] = o.push(n.Inputs[0], toLeft), o.push(n.Inputs[1], toRight)
	between := n.Inputs[0]
	if filter, ok := between.Step.(*plan.Filter); ok && !o.query.CostBased && !join.KeepsRight() && sharesKey(join, between.Inputs[0]) {
		n.Inputs[0], conditions = between.Inputs[0], append(filter.Conditions, conditions...) // Hive has already made one join of the two
	}
	return filtered(n, withoutRepeats(conditions))
}

func sharesKey(join *plan.Join, below *plan.Node) bool {
	lower, joins := below.Step.(*plan.Join)
	return joins && len(join.Keys) > 0 && slices.ContainsFunc(lower.Keys, func(key plan.JoinKey) bool {
		own := join.Keys[0].Left.Unwidened()
		return own.Equal(key.Left.Unwidened()) || own.Equal(key.Right.Unwidened())
	})
}

// narrowed drops the padding of a side whose padded rows a later condition would throw away.
func narrowed(kind ast.JoinKind, needsLeft, needsRight bool) ast.JoinKind {
	switch {
	case kind == ast.LeftJoin && needsRight, kind == ast.RightJoin && needsLeft, kind == ast.FullJoin && needsLeft && needsRight:
		return ast.InnerJoin
	case kind == ast.FullJoin && needsLeft:
		return ast.LeftJoin
	case kind == ast.FullJoin && needsRight:
		return ast.RightJoin
	}
	return kind
}

func keyOf(condition *plan.Expr, left, right plan.Set) (key plan.JoinKey, ok bool) {
	if !condition.IsCall("=") && !condition.IsCall("<=>") {
		return key, false
	}
	key = plan.JoinKey{Left: condition.Args[0], Right: condition.Args[1], NullSafe: condition.Name == "<=>"}
	if right.Touches(key.Left) {
		key.Left, key.Right = key.Right, key.Left
	}
	return key, key.Left.Type == key.Right.Type && left.Touches(key.Left) && left.Covers(key.Left) && right.Touches(key.Right) &&
		right.Covers(key.Right)
}
