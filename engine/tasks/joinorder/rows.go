package joinorder

import (
	"slices"

	"hivelab/engine/plan"
	"hivelab/engine/tasks/estimate"
)

// measure gives a table its rows: those that pass its filters, and have no NULL in the key of an inner join.
func (s *search) measure(t *tree) {
	t.rows, t.filtered = s.estimates.Rows(t.node), !isWhole(t.node)
	counted := plan.Set{}
	for _, c := range s.conditions {
		key, other := c.Left, c.Right
		if c.right == t.tables {
			key, other = other, key
		}
		if !c.isKey() || !(c.left | c.right).has(t.tables) || c.NullSafe || counted[key.Unwidened().Column] {
			continue
		}
		if !c.outer || t.tables == s.padded && (s.rules.FiltersPaddedNulls || key.Column != nil && s.isInnerKey(other.Column)) {
			t.rows *= s.estimates.Spread(key, t.rows).Present
			counted[key.Unwidened().Column], t.filtered = true, true
		}
	}
	t.rows = max(t.rows, 1)
}

func isWhole(n *plan.Node) bool {
	n, _ = n.Beneath(nil)
	scan, scans := n.Step.(*plan.Scan)
	return scans && len(scan.Conditions) == 0
}

func (s *search) isInnerKey(column *plan.Column) bool {
	uses := plan.Set{column: true}.Touches
	return column != nil && slices.ContainsFunc(s.conditions, func(c condition) bool {
		return c.isKey() && !c.outer && (uses(c.Left) || uses(c.Right))
	})
}

// joinedRows supposes that each value of the key with fewer values is among those of the other.
func (s *search) joinedRows(left, right *tree) float64 {
	values, count := 1.0, 0
	var key plan.JoinKey
	for _, c := range s.between(left.tables, right.tables) {
		if c.isKey() {
			key, values = c.JoinKey, max(values, s.valuesIn(left, c.Left), s.valuesIn(right, c.Right))
		}
		if !c.fixed {
			count++
		}
	}
	if count == 1 && key.Left != nil {
		toLeft, toRight := s.lookedUp(right, key.Right, left, key.Left), s.lookedUp(left, key.Left, right, key.Right)
		if toLeft > 0 && (toRight == 0 || left.rows <= right.rows) {
			return toLeft
		}
		if toRight > 0 {
			return toRight
		}
	}
	rows := left.rows * right.rows / values
	switch s.padded {
	case left.tables:
		return max(rows, right.rows)
	case right.tables:
		return max(rows, left.rows)
	}
	return rows
}

// lookedUp is the rows of a join that finds a table's rows by their primary key, or 0 for any other join. The others keep the share
// of their rows that the table's filters leave of its own.
func (s *search) lookedUp(others *tree, foreign *plan.Expr, table *tree, primary *plan.Expr) float64 {
	spread := s.estimates.Spread(primary, table.rows)
	if !spread.Unique || table.isJoin() || others.tables == s.padded {
		return 0
	}
	share := table.rows / spread.Rows
	if !table.filtered {
		share *= spread.Values / s.valuesIn(others, foreign)
	}
	return others.rows * min(share, 1)
}

// valuesIn is how many different values a key has. The rows of a join are taken to be drawn at random from those of its sides.
func (s *search) valuesIn(t *tree, key *plan.Expr) float64 {
	if t.left == nil {
		return s.estimates.Spread(key, t.rows).Values
	}
	side := t.right
	if t.left.tables.has(s.tablesOf(key)) {
		side = t.left
	}
	return estimate.Drawn(s.valuesIn(side, key), t.rows)
}
