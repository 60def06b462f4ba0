// Package joinorder orders three or more tables as Hive's cost-based optimiser does. It starts from each table in turn, adds the
// others one by one wherever that makes fewest rows, and keeps the cheapest of the results.
package joinorder

import (
	"math"
	"math/bits"
	"slices"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/tasks/estimate"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
	"hivelab/parser/stack"
)

// mostTables bounds the search, which takes time in the fourth power of the tables.
const mostTables = 16

// tables is a set of the inputs of a search, by their numbers.
type tables uint32

func (t tables) has(all tables) bool { return t&all == all }

// tree is a table, or a join of two trees.
type tree struct {
	tables      tables
	left, right *tree
	rows        float64
	// cost adds up the rows that enter each join of the costliest branch, and
	// widths the columns of each step, which settle a tie.
	cost          float64
	width, widths int

	// filtered says that a table does not give all its rows.
	filtered bool

	node *plan.Node
	side plan.JoinSide
	span diag.Span
}

func (t *tree) isJoin() bool {
	if t.left != nil {
		return true
	}
	_, joins := t.node.Step.(*plan.Join)
	return joins
}

// condition is a key of some join or, if expr is set, another of its conditions.
type condition struct {
	plan.JoinKey
	expr        *plan.Expr
	left, right tables
	// outer marks one in the ON of the outer join.
	outer bool
	// fixed marks a key whose sides are constants, and which so ties nothing together.
	fixed bool
}

func (c condition) isKey() bool { return c.expr == nil && !c.fixed }

// search orders a run of inner joins, with at most one outer join above them.
type search struct {
	estimates  *estimate.Estimator
	rules      *catalog.Profile
	inputs     []*tree
	conditions []condition
	// padded is the table that the outer join pads with NULLs, if there is one.
	padded tables
	joins  []*plan.Join
	owners map[*plan.Column]tables
}

// Reorder changes the joins at and beneath a node in place.
func Reorder(n *plan.Node, estimates *estimate.Estimator, rules *catalog.Profile) {
	stack.Guard()
	join, joins := n.Step.(*plan.Join)
	if !joins || join.Span.IsZero() || join.Kind == ast.FullJoin || join.LeftOnly() {
		for _, input := range n.Inputs {
			Reorder(input, estimates, rules)
		}
		return
	}
	s := &search{estimates: estimates, rules: rules}
	s.gather(n, join)
	for _, input := range s.inputs {
		input.width = len(estimates.Used(input.node))
		input.widths = input.width
		Reorder(input.node, estimates, rules)
	}
	if len(s.inputs) > mostTables || !s.listConditions() {
		return
	}
	for _, input := range s.inputs {
		s.measure(input)
	}
	var best *tree
	for _, first := range s.inputs {
		if first.tables == s.padded {
			continue
		}
		if t := s.startingWith(first); best == nil || t.cost < best.cost && !near(t.cost, best.cost) {
			best = t
		}
	}
	*n = *s.build(best, join.HintAt)
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-5 }

func (s *search) gather(n *plan.Node, join *plan.Join) {
	stack.Guard()
	s.joins = append(s.joins, join)
	for i, input := range n.Inputs {
		padded := i == 0 && join.KeepsRight() || i == 1 && join.KeepsLeft()
		if below, joins := input.Step.(*plan.Join); joins && below.Kind == ast.InnerJoin && !below.Span.IsZero() && !padded {
			s.gather(input, below)
			continue
		}
		t := &tree{tables: 1 << len(s.inputs), node: input, side: join.Sides[i], span: join.Span}
		s.inputs = append(s.inputs, t)
		if padded {
			s.padded = t.tables
		}
	}
}

// listConditions reports whether all the conditions can move.
func (s *search) listConditions() bool {
	s.owners = map[*plan.Column]tables{}
	for _, input := range s.inputs {
		if input.node.IsDomain() {
			return false
		}
		for _, column := range input.node.Columns {
			s.owners[column] = input.tables
		}
	}
	for _, join := range s.joins {
		outer := join.Kind != ast.InnerJoin
		for _, key := range join.Keys {
			s.conditions = append(s.conditions, condition{
				JoinKey: key, left: s.tablesOf(key.Left), right: s.tablesOf(key.Right), outer: outer, fixed: s.estimates.IsFixed(key),
			})
		}
		for _, e := range join.Conditions {
			s.conditions = append(s.conditions, condition{expr: e, left: s.tablesOf(e), outer: outer})
		}
	}
	return !slices.ContainsFunc(s.conditions, func(c condition) bool {
		if c.expr != nil {
			return !c.expr.Deterministic() || !c.outer && bits.OnesCount32(uint32(c.left)) < 2
		}
		return bits.OnesCount32(uint32(c.left|c.right)) != 2
	})
}

func (s *search) tablesOf(e *plan.Expr) (all tables) {
	e.Contains(func(part *plan.Expr) bool {
		all |= s.owners[part.Column]
		return false
	})
	return all
}

// between lists the conditions of a join of two sets of tables, each key with its left side in the first.
func (s *search) between(left, right tables) (found []condition) {
	for _, c := range s.conditions {
		used := c.left | c.right
		if c.outer && left != s.padded && right != s.padded {
			continue
		}
		if !c.outer && (!(left | right).has(used) || left.has(used) || right.has(used)) {
			continue
		}
		if c.expr == nil && right.has(c.left) {
			c.Left, c.Right = c.Right, c.Left
		}
		found = append(found, c)
	}
	return found
}

// needs lists the tables that share a condition with one.
func (s *search) needs(table tables) (others tables) {
	if table == s.padded && !slices.ContainsFunc(s.conditions, func(c condition) bool { return c.outer && !c.fixed }) {
		return (1<<len(s.inputs) - 1) &^ table
	}
	for _, c := range s.conditions {
		if used := c.left | c.right; c.outer && table == s.padded || !c.outer && !c.fixed && used.has(table) {
			others |= used
		}
	}
	return others &^ table
}

// startingWith takes next the table that has a key to those so far, and of several the one whose key has most values.
func (s *search) startingWith(t *tree) *tree {
	for range len(s.inputs) - 1 {
		var next *tree
		var best float64
		for _, input := range s.inputs {
			if t.tables.has(input.tables) || input.tables == s.padded && !t.tables.has(s.needs(s.padded)) {
				continue
			}
			if appeal := s.appeal(t, input); appeal > best || best == 0 {
				next, best = input, appeal
			}
		}
		t = s.add(t, next, s.needs(next.tables)&t.tables)
	}
	return t
}

// appeal is 0 for a table that no condition ties to a tree, 1 if no key does, and else grows with the values of its keys.
func (s *search) appeal(t, input *tree) float64 {
	var tied, keyed float64
	values := 1.0
	for _, c := range s.between(t.tables, input.tables) {
		if c.isKey() {
			spread := s.estimates.Spread(c.Right, input.rows)
			keyed, values = 1, min(values*spread.Values, spread.Rows)
		}
		if !c.fixed {
			tied = 1
		}
	}
	return tied + keyed*values
}

// add joins a table to the top of a tree, or to the branch that has all it needs if that costs less.
func (s *search) add(t, input *tree, needs tables) *tree {
	top := s.join(t, input)
	var lower *tree
	switch {
	case t.left == nil:
		return top
	case t.left.tables.has(needs) && t.left.tables != s.padded:
		lower = s.join(s.add(t.left, input, needs), t.right)
	case t.right.tables.has(needs) && t.right.tables != s.padded:
		lower = s.join(t.left, s.add(t.right, input, needs))
	default:
		return top
	}
	if near(lower.cost, top.cost) && lower.widths < top.widths || !near(lower.cost, top.cost) && lower.cost < top.cost {
		return lower
	}
	return top
}

// join puts the side with more rows on the left.
func (s *search) join(left, right *tree) *tree {
	if near(left.rows, right.rows) && left.widths < right.widths || !near(left.rows, right.rows) && left.rows < right.rows {
		left, right = right, left
	}
	rows, width := max(s.joinedRows(left, right), 1), left.width+right.width
	return &tree{
		tables: left.tables | right.tables, left: left, right: right, rows: rows,
		cost: max(left.cost, right.cost) + left.rows + right.rows, width: width, widths: width + left.widths + right.widths,
	}
}

// build makes the plan. Hive has a join on the left of a table, whichever is larger, so that joins on one key can run as one.
func (s *search) build(t *tree, hintAt diag.Span) *plan.Node {
	if t.left == nil {
		return t.node
	}
	left, right := t.left, t.right
	if !left.isJoin() && right.isJoin() {
		left, right = right, left
	}
	inputs := []*plan.Node{s.build(left, hintAt), s.build(right, hintAt)}
	t.span = right.span
	join := &plan.Join{Kind: ast.InnerJoin, Span: t.span, HintAt: hintAt, Sides: [2]plan.JoinSide{left.side, right.side}}
	switch s.padded {
	case left.tables:
		join.Kind = ast.RightJoin
	case right.tables:
		join.Kind = ast.LeftJoin
	}
	for _, c := range s.between(left.tables, right.tables) {
		if c.expr == nil {
			join.Keys = append(join.Keys, c.JoinKey)
		} else {
			join.Conditions = append(join.Conditions, c.expr)
		}
	}
	return plan.New(join, inputs...)
}
