package catalog

// QueryRules names the ways in which Hive's versions treat queries differently.
type QueryRules struct {
	// ShuffleHash is the version of the hash that picks a row's reducer.
	ShuffleHash int
	// WideGroupingID makes GROUPING__ID and grouping() bigint and not int.
	WideGroupingID bool
	// TotalsNothing gives ROLLUP and its kin their grand total even when there are no rows.
	TotalsNothing bool
	// DistinctAfterGroupBy allows SELECT DISTINCT together with GROUP BY.
	DistinctAfterGroupBy bool
	// ShufflesByUnselected lets SORT BY and DISTRIBUTE BY use columns that are not selected.
	ShufflesByUnselected bool
	// CastsConditions takes any value as a condition, by casting it to boolean.
	CastsConditions bool
	// OneLargeQueryCheck has hive.strict.checks.large.query stand for two later settings.
	OneLargeQueryCheck bool
}

var (
	hive2Queries = QueryRules{ShuffleHash: 1, OneLargeQueryCheck: true}
	hive3Queries = QueryRules{ShuffleHash: 1, WideGroupingID: true, TotalsNothing: true}
	hive4Queries = QueryRules{ShuffleHash: 2, WideGroupingID: true, TotalsNothing: true, DistinctAfterGroupBy: true, ShufflesByUnselected: true, CastsConditions: true}
)

// StrictSetting names the setting that holds a check on large queries in this version: "no.partition.filter"
// or "orderby.no.limit".
func (r QueryRules) StrictSetting(check string) string {
	if r.OneLargeQueryCheck {
		check = "large.query"
	}
	return "hive.strict.checks." + check
}
