package plan

import (
	"slices"

	"hivelab/parser/diag"
)

// Strategy is how a join's rows meet. The values are those of the JSON.
type Strategy string

// The strategies.
const (
	ShuffleJoin   Strategy = "shuffle"
	MapJoin       Strategy = "map"
	BucketMapJoin Strategy = "bucket-map"
	SortMergeJoin Strategy = "sort-merge"
)

// Strategies lists them from the one that moves most rows to the one that moves none.
var Strategies = []Strategy{ShuffleJoin, MapJoin, BucketMapJoin, SortMergeJoin}

// Title is the strategy's name in a sentence.
func (s Strategy) Title() string {
	if s == BucketMapJoin {
		return "bucket map join"
	}
	return string(s) + " join"
}

// JoinChoice is the strategy of one of Hive's join operators. Joins on one key that Hive runs as one share it.
type JoinChoice struct {
	Strategy Strategy
	// Sides names the inputs, from left to right.
	Sides []string
	// Keys has the key of each side, and Big is the side whose tasks do a join without a shuffle.
	Keys [][]*Expr
	Big  int
	// DropsNulls says of each side whether its rows with a NULL key are filtered out before the join.
	DropsNulls []bool
	// Scans has that of each side that comes straight from a table, and Columns the names of each side's keys.
	Scans   []*Scan
	Columns [][]string
	// Buckets, in a join of buckets, has the scan of each side whose files are paired by their numbers, and else nil.
	Buckets []*Scan
	// BucketKeys has the place among the keys of each of the big side's bucket columns.
	BucketKeys []int
	// Converted marks a map join that MapReduce planned as a shuffle, and changed last of all.
	Converted bool
	Reason    string
	// Explain is what shows the strategy in Hive's own EXPLAIN.
	Explain string
	// Before is a join that Hive needs first, as for NOT IN. It has no stages here.
	Before *JoinChoice
	// After has the map joins that Hive plans for hot keys, whether or not any turn up.
	After []*JoinChoice
	// Obstacles says what stood in the way of each better strategy.
	Obstacles []Obstacle
}

// Obstacle is why a join does not have a strategy.
type Obstacle struct {
	Strategy Strategy
	Reason   string
	// Fix is nil where no setting or hint would do.
	Fix *diag.Fix
}

// ChoiceOf returns the strategy of a join, or of a subquery that Hive runs as one. Any other step has none.
func ChoiceOf(step Step) *JoinChoice {
	switch step := step.(type) {
	case *Join:
		return step.Choice
	case *Subquery:
		return step.Choice
	}
	return nil
}

// Origin follows a column down to the scan that reads it, past steps that keep each row in its task and place. It returns
// nil if the column is computed or passes any other step.
func (n *Node) Origin(column *Column) (*Scan, *Column) {
	switch step := n.Step.(type) {
	case *Scan:
		return step, column
	case *Compute:
		for _, value := range step.Values {
			if value.Column == column {
				column = value.Expr.Column
				break
			}
		}
	case *Join:
		if !n.JoinsDomain() {
			return nil, nil
		}
	case *Filter:
	default:
		return nil, nil
	}
	if column == nil {
		return nil, nil
	}
	return n.Inputs[0].Origin(column)
}

// Beneath skips the steps that only filter or compute. It returns the node below them, and for each of some columns the one that it
// is a plain copy of there, or nil.
func (n *Node) Beneath(columns []*Column) (*Node, []*Column) {
	sources := slices.Clone(columns)
	for ; ; n = n.Inputs[0] {
		switch step := n.Step.(type) {
		case *Filter:
		case *Compute:
			for _, value := range slices.Backward(step.Values) {
				for i := range sources {
					if sources[i] == value.Column {
						sources[i] = value.Expr.Column
					}
				}
			}
		default:
			return n, sources
		}
	}
}

// JoinsDomain reports whether the node is the join that gives a correlated subquery its outer values. Hive has no such join.
func (n *Node) JoinsDomain() bool {
	_, joins := n.Step.(*Join)
	return joins && n.Inputs[1].IsDomain()
}

// IsDomain reports whether the node's rows are the outer values of a correlated subquery.
func (n *Node) IsDomain() bool {
	for len(n.Inputs) == 1 {
		n = n.Inputs[0]
	}
	_, isDomain := n.Step.(*Domain)
	return isDomain
}

// JoinSide is how the script speaks of one input of a join.
type JoinSide struct {
	// Alias is empty for an input that is itself a join.
	Alias string
	// Hinted says that a MAPJOIN hint names it.
	Hinted bool
}

// Pruning lets the rows of one side of a join choose the partitions of a table on the other.
type Pruning struct {
	// Target is the join's key, in terms of the partition columns of Scan.
	Scan   *Scan
	Target *Expr
	// Key is the same on the input of Join that has the number Side, and that Source names.
	Join   *Node
	Side   int
	Key    *Expr
	Source string
}
