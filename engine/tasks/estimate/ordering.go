package estimate

import (
	"math"

	"hivelab/engine/plan"
	"hivelab/engine/setting"
)

// The cost-based optimiser has estimates of its own, by which it orders joins.

// ForOrdering returns the estimator of the cost-based optimiser, which always has the columns' statistics, or guesses them.
func (e *Estimator) ForOrdering() *Estimator {
	ordering := New(e.ctx, e.settings.With(setting.ColumnStatistics, "true"), e.disk, e.query)
	ordering.ordering = true
	return ordering
}

// Spread is what the cost-based optimiser knows of a table's column.
type Spread struct {
	// Rows are the table's. Present is the part of them that are not NULL.
	Rows, Values, Present float64
	// Unique says that it takes the column for a primary key.
	Unique bool
}

// Spread describes the column that a key of some rows is, or is cast from.
func (e *Estimator) Spread(key *plan.Expr, rows float64) Spread {
	rules := e.settings.Profile()
	computed := key.Op == plan.OpCast && rules.ComputesKeysFirst
	for key.Op == plan.OpCast {
		key = key.Args[0]
	}
	stats := e.columns[key.Column]
	if stats == nil {
		stats = guessedStats(rows)
	}
	spread := Spread{Rows: stats.rows, Values: min(stats.distinct, stats.rows), Present: 1 - stats.nulls}
	if computed {
		spread.Values = Drawn(spread.Values, rows)
	} else if e.columns[key.Column] != nil && (rules.GuessesPrimaryKeys || !stats.guessed) {
		spread.Unique = stats.distinct >= stats.rows || stats.unique > 0
	}
	return spread
}

// Drawn is how many of some values turn up in rows that each take one at random.
func Drawn(values, rows float64) float64 { return values * (1 - math.Exp(-rows/values)) }

// guessedStats has a value for each five rows, and a NULL for each twenty.
func guessedStats(rows float64) *columnStats {
	values, nulls := max(math.Floor(rows/5), 1), math.Floor(rows/20)/rows
	return &columnStats{rows: rows, distinct: values, nulls: nulls, length: guessedLength, guessed: true}
}

// Rows is how many the optimiser expects of a node. It does not round them.
func (e *Estimator) Rows(n *plan.Node) float64 {
	rows := e.Size(n).Rows
	switch step := n.Step.(type) {
	case *plan.Compute:
		return e.Rows(n.Inputs[0])
	case *plan.Scan:
		rows = e.columns[step.Offset].rows
		return rows * e.selectivity(plan.Logical(plan.OpAnd, step.Conditions...))
	}
	return rows
}

// selectivity is the part of a table's rows that the optimiser expects to meet a condition.
func (e *Estimator) selectivity(condition *plan.Expr) float64 {
	values := 1.0
	condition.Contains(func(part *plan.Expr) bool {
		values = max(values, e.Spread(part, 1).Values)
		return false
	})
	share := 1.0
	switch {
	case condition.Op == plan.OpAnd:
		for _, part := range condition.Args {
			share *= e.selectivity(part)
		}
		return share
	case condition.Op == plan.OpOr:
		for _, part := range condition.Args {
			share *= 1 - e.selectivity(part)
		}
		return 1 - share
	case condition.Op == plan.OpIn:
		return min(float64(len(condition.Args)-1)/values, 1)
	case condition.IsCall("not") && condition.Args[0].Op == plan.OpIsNull:
		return e.Spread(condition.Args[0].Args[0], 1).Present
	case (condition.IsCall("not") || condition.IsCall("<>")) && values > 1:
		return 1 - 1/values
	case condition.IsCall("<"), condition.IsCall("<="), condition.IsCall(">"), condition.IsCall(">="):
		return 1.0 / 3
	}
	return 1 / values
}
