package catalog

import (
	"hivelab/engine/setting"
	"hivelab/engine/types"
)

// QueryRules names the ways in which Hive's versions treat queries differently.
type QueryRules struct {
	Bugs Bugs
	// InheritsHash gives a shuffle the hash of what it reads, whatever the table that it writes declares.
	InheritsHash bool
	// JoinHash is the version of the hash that picks a row's reducer in a join.
	JoinHash int
	// GroupsConstantsByTrue makes `true` the key of a group whose keys are all constants.
	GroupsConstantsByTrue bool
	// OrdersJoins has the cost-based optimiser order three or more tables. It needs statistics of columns, which inserts then gather.
	OrdersJoins bool
	// MeasuresTransactions gives that optimiser the statistics of a transactional table's columns too.
	MeasuresTransactions bool
	// GuessesPrimaryKeys lets it take a column for a primary key by guessed statistics.
	GuessesPrimaryKeys bool
	// CountsStringsOverPartitions counts the values of a string column in all partitions together, and not in the one that has most.
	CountsStringsOverPartitions bool
	// OrdersSemiJoins counts the subquery of an IN among those tables.
	OrdersSemiJoins bool
	// NarrowsByLists makes an inner join of an outer one whose padded rows an IN list throws away.
	NarrowsByLists bool
	// CarriesAlternatives has the cost-based optimiser carry an OR from one side of a join's key to the other, as it does other conditions.
	CarriesAlternatives bool
	// ComputesKeysFirst has it make a column of a key that is cast or computed, which conditions are then carried to.
	ComputesKeysFirst bool
	// PlansAgainUnoptimised tries a query without the cost-based optimiser if strict checks refuse the plan of that.
	PlansAgainUnoptimised bool
	// FiltersCorrelatedNulls keeps rows with a NULL key out of the join of a correlated subquery, and FiltersPaddedNulls keeps
	// them out of the side of an outer join whose unmatched rows are dropped.
	FiltersCorrelatedNulls, FiltersPaddedNulls bool
	// JoinsOuterValues has a correlated subquery whose key is cast join the outer query's distinct keys first.
	JoinsOuterValues bool
	// CountsNullsLast has the cost-based optimiser join the subquery of an uncorrelated NOT IN first, and then the count of its NULLs.
	CountsNullsLast bool
	// MistakesBucketKeys lets Tez join by buckets whenever the join carries the bucket columns, even if they are not its key.
	MistakesBucketKeys bool
	// MergesUnlikeHashes lets Tez merge the buckets of tables whose bucketing versions differ.
	MergesUnlikeHashes bool
	// MergesEmptyFilesAway has the merge job leave no file where all were empty. Without it they stay as they are.
	MergesEmptyFilesAway bool
	// CutsFilesWithHeaders lets HiveInputFormat start a split inside a text file that has header or footer lines.
	CutsFilesWithHeaders bool
	// UnitesValuesInOneTask runs a UNION ALL that reads no table in one task, even where branches get directories.
	UnitesValuesInOneTask bool
	// GroupsTransactionsInOneTask gives one reducer to a GROUP BY or DISTRIBUTE BY that fills a transactional table.
	GroupsTransactionsInOneTask bool
	// WideGroupingID makes GROUPING__ID and grouping() bigint and not int and tinyint, and lets grouping() take several keys.
	WideGroupingID bool
	// GrandTotalOfNoRows gives ROLLUP and its kin their grand total even when there are no rows.
	GrandTotalOfNoRows bool
	// AggregatesGroupingKeys lets an aggregate read a key of ROLLUP and its kin.
	AggregatesGroupingKeys bool
	// DistinctAfterGroupBy allows SELECT DISTINCT together with GROUP BY or an aggregate, and a DISTINCT
	// aggregate in HAVING alone.
	DistinctAfterGroupBy bool
	// OrdersByUnselected lets ORDER BY use what is not selected, and positions after a `*`.
	OrdersByUnselected bool
	// OptimisesLateralViews lets the cost-based optimiser take a LATERAL VIEW that is not OUTER.
	OptimisesLateralViews bool
	// ComputesWithSubqueries lets a selected subquery be part of a larger expression.
	ComputesWithSubqueries bool
	// KeepsLastTwin has the cost-based optimiser keep one column, the last, where a subquery takes one name from two tables.
	KeepsLastTwin bool
	// ZeroOffsets allows 0 PRECEDING and 0 FOLLOWING in a window's frame.
	ZeroOffsets bool
	// UngroupedIsUnknown reports `t.column` that is not grouped as a column that `t` lacks.
	UngroupedIsUnknown bool

	// CastsConditions takes any value as a condition, by casting it to boolean.
	CastsConditions bool
	// Lists is how IN, BETWEEN and CASE … WHEN choose the type to compare in.
	Lists ListTyping
	// UnifiesKin lets CASE and the like mix dates with timestamps, and keeps varchars of two lengths varchars.
	UnifiesKin bool
	// SizesLiterals gives a whole number among the decimals of a CASE just the digits that it has.
	SizesLiterals bool
	// NvlIsCoalesce lets nvl take any number of arguments.
	NvlIsCoalesce bool
	// NarrowsToDecimal reads a constant as a decimal when it is compared with a decimal column.
	NarrowsToDecimal bool
	// WordsEqualNoNumber makes `number_column = 'word'` false, and not NULL.
	WordsEqualNoNumber bool
	// ChecksBeforeNarrowing has UnsafeComparisons count a constant in the type that it is written in.
	ChecksBeforeNarrowing bool
	// UnsafeComparisons lists the pairs of types that hive.strict.checks.type.safety refuses to compare.
	UnsafeComparisons [][2]types.Kind

	// UnpadsConstants prints a constant decimal without its trailing zeros, in a query that runs no job.
	UnpadsConstants bool
	// OneLargeQueryCheck has hive.strict.checks.large.query stand for two later settings.
	OneLargeQueryCheck bool
	// SkipsFalseScans lets a condition that is never true pass for a partition filter.
	SkipsFalseScans bool
	// CountsExternalRows answers count(*) from the statistics of an external table too.
	CountsExternalRows bool
	// MetastoreMatchesLists has the metastore, and not the client, test partitions against NOT IN and LIKE.
	MetastoreMatchesLists bool
	// DefaultNameMatchesNull lets the client, which takes the default partition for NULL, still find it by its name.
	DefaultNameMatchesNull bool
	// SamplesByPosition takes the nth file of a directory for bucket n. Otherwise a sample takes the first
	// file with that number, and only in a table that is not managed.
	SamplesByPosition bool
}

// ListTyping is a way to compare one value with several.
type ListTyping uint8

// The ways.
const (
	// AsOneValue casts all to the type that could hold them all, so numbers among text become text.
	AsOneValue ListTyping = iota
	// AsOneComparison casts all to the type that they would be compared in.
	AsOneComparison
	// AsPairs compares each on its own.
	AsPairs
)

var (
	hive2Queries = QueryRules{
		Bugs:               hive2Bugs,
		KeepsLastTwin:      true,
		MistakesBucketKeys: true, JoinsOuterValues: true, CarriesAlternatives: true, PlansAgainUnoptimised: true,
		JoinHash: 1, UngroupedIsUnknown: true, WordsEqualNoNumber: true, UnpadsConstants: true, OneLargeQueryCheck: true,
		SamplesByPosition:  true,
		CountsExternalRows: true,
		UnsafeComparisons:  [][2]types.Kind{{types.KindBigInt, types.KindString}, {types.KindBigInt, types.KindDouble}},
	}
	hive3Queries = QueryRules{
		Bugs:          hive3Bugs,
		KeepsLastTwin: true,
		OrdersJoins:   true, OrdersSemiJoins: true, GuessesPrimaryKeys: true, MistakesBucketKeys: true, JoinsOuterValues: true,
		DefaultNameMatchesNull: true, CarriesAlternatives: true, PlansAgainUnoptimised: true, CountsStringsOverPartitions: true,
		InheritsHash: true, JoinHash: 2, WideGroupingID: true, GrandTotalOfNoRows: true, OrdersByUnselected: true,
		Lists: AsOneComparison, UnifiesKin: true, ComputesWithSubqueries: true, NarrowsToDecimal: true, WordsEqualNoNumber: true,
		UnpadsConstants: true, GroupsTransactionsInOneTask: true, MergesEmptyFilesAway: true, FiltersCorrelatedNulls: true,
		UnsafeComparisons: [][2]types.Kind{{types.KindBigInt, types.KindString}},
	}
	hive4Queries = QueryRules{
		Bugs:        hive4Bugs,
		OrdersJoins: true, UnitesValuesInOneTask: true, MergesUnlikeHashes: true, CutsFilesWithHeaders: true,
		DefaultNameMatchesNull: true, ComputesKeysFirst: true, MeasuresTransactions: true,
		JoinHash: 2, WideGroupingID: true, GrandTotalOfNoRows: true, AggregatesGroupingKeys: true, DistinctAfterGroupBy: true,
		OrdersByUnselected: true, ZeroOffsets: true, CastsConditions: true,
		Lists: AsPairs, UnifiesKin: true, ComputesWithSubqueries: true, SizesLiterals: true, NvlIsCoalesce: true,
		OptimisesLateralViews: true, NarrowsByLists: true, GroupsConstantsByTrue: true, CountsNullsLast: true,
		SkipsFalseScans: true, ChecksBeforeNarrowing: true, MetastoreMatchesLists: true, FiltersCorrelatedNulls: true,
		FiltersPaddedNulls: true,
		UnsafeComparisons: [][2]types.Kind{
			{types.KindBigInt, types.KindString}, {types.KindBigInt, types.KindChar}, {types.KindBigInt, types.KindVarchar},
			{types.KindBigInt, types.KindDouble},
			{types.KindDecimal, types.KindString}, {types.KindDecimal, types.KindChar}, {types.KindDecimal, types.KindVarchar},
		},
	}
)

// StrictSetting names the setting that holds a check on large queries in this version.
func (r QueryRules) StrictSetting(check setting.Name) setting.Name {
	if r.OneLargeQueryCheck {
		return setting.StrictLargeQuery
	}
	return check
}
