// Package joins chooses each join's strategy as Hive does, and says what stood in the way of the better ones.
//
//	operator.go   finds Hive's join operators in a plan, and what is known of their sides
//	mapreduce.go  the choice on MapReduce, from hints, layouts and the sizes of files
//	tez.go        the choice on Tez, from layouts and estimates
//	traits.go     how Tez takes the rows of each step to be laid out
//	subquery.go   the joins that a subquery needs besides its own
//	nulls.go      which sides lose their NULL keys before the join
//	advice.go     the settings that would give a better strategy, found by choosing again with them
package joins

import (
	"cmp"
	"fmt"
	"slices"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/setting"
	"hivelab/engine/tasks/estimate"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

// The kinds of error about a strategy.
const (
	KindBadHint        diag.Kind = "bad-join-hint"
	KindStrategyFailed diag.Kind = "join-strategy-refused"
	KindBucketFiles    diag.Kind = "bucket-files-mismatch"
)

// NoteBucketsDisagree is the note for a join of buckets whose rows real Hive would pair wrongly.
const NoteBucketsDisagree = "join-buckets-disagree"

// Chooser chooses the strategies of one query.
type Chooser struct {
	Tx        *warehouse.Tx
	Disk      vfs.Snapshot
	Query     *plan.Query
	Estimates *estimate.Estimator

	beliefs map[*plan.Node]belief
	renamed map[*plan.Column]*plan.Column
	// required has the answers of the subqueries that a row must meet, and negated those that it must not.
	required, negated plan.Set
}

// situation is all that a choice depends on besides the operator, so that it can be made again in another.
type situation struct {
	catalog.Settings
	// hinted says which sides a MAPJOIN hint names.
	hinted []bool
}

// verdict is the outcome of a choice.
type verdict struct {
	strategy  plan.Strategy
	big       int
	converted bool
	reason    string
	// obstacles may also cover strategies that are no better.
	obstacles map[plan.Strategy]string
}

// Choose sets the Choice of every join, and the side that it streams.
func (c *Chooser) Choose() error {
	c.beliefs, c.renamed, c.negated = map[*plan.Node]belief{}, map[*plan.Column]*plan.Column{}, plan.Set{}
	c.required = plan.Set{}
	return c.chooseBeneath(c.Query.Root)
}

func (c *Chooser) chooseBeneath(n *plan.Node) error {
	if filter, filters := n.Step.(*plan.Filter); filters {
		for _, condition := range filter.Conditions {
			if condition.IsCall("not") && condition.Args[0].Column != nil {
				c.negated[condition.Args[0].Column] = true
			} else if condition.Column != nil {
				c.required[condition.Column] = true
			}
		}
	}
	op := c.operatorAt(n)
	inputs := n.Inputs
	if op != nil {
		inputs = op.inputs()
	}
	for _, input := range inputs {
		if err := c.chooseBeneath(input); err != nil {
			return err
		}
	}
	if op == nil {
		c.learn(n)
		return nil
	}
	now := situation{c.Tx.Settings, op.hinted()}
	if now.ExecutionEngine().PlansFromStatistics {
		for i, s := range op.sides {
			c.arrive(op, i)
			s.size = c.Estimates.Side(op.node, s.node, s.keys, op.isSemi(i))
		}
	}
	before := c.joinBefore(op, now)
	v, err := c.decide(op, now)
	if err != nil {
		return err
	}
	choice := c.describe(op, now, v)
	choice.Before, choice.After = before, c.joinsOfHotKeys(op, now, v)
	op.adopt(choice)
	if now.ExecutionEngine().PlansFromStatistics {
		c.learnJoin(op, v)
	}
	if fault := c.whyRowsAreLost(op, v); fault != "" {
		c.Tx.Note(diag.Warnf(NoteBucketsDisagree, op.span,
			"%s Hive joins bucket by bucket all the same, which can lose rows. hivelab gives every row.", fault))
	}
	if v.strategy == plan.MapJoin && !slices.Contains(op.streamable(), v.big) {
		c.Tx.NoteBug("with both bucket settings on, it obeys a hint that holds " + op.names(v.big) +
			" in memory, which this join must stream, and so loses or repeats rows")
	}
	return nil
}

func (c *Chooser) decide(op *operator, now situation) (verdict, error) {
	if now.ExecutionEngine().PlansFromStatistics {
		return c.onTez(op, now), nil
	}
	return c.onMapReduce(op, now)
}

func (c *Chooser) describe(op *operator, now situation, v verdict) *plan.JoinChoice {
	onTez := now.ExecutionEngine().PlansFromStatistics
	choice := &plan.JoinChoice{Strategy: v.strategy, Big: v.big, Converted: v.converted, Reason: v.reason}
	choice.Explain = inExplain(v.strategy, onTez)
	for i, s := range op.sides {
		choice.Sides, choice.Keys = append(choice.Sides, s.name), append(choice.Keys, s.keys)
		choice.Scans, choice.Columns = append(choice.Scans, s.scan), append(choice.Columns, s.keyColumns())
		choice.DropsNulls = append(choice.DropsNulls, c.dropsNulls(op, i))
		paired := v.strategy == plan.SortMergeJoin || v.strategy == plan.BucketMapJoin && (!onTez || i == v.big)
		choice.Buckets = append(choice.Buckets, nil)
		if paired {
			choice.Buckets[i] = s.bucketed()
		}
	}
	big := op.sides[v.big]
	if onTez && (v.strategy == plan.BucketMapJoin || v.strategy == plan.SortMergeJoin) {
		choice.Buckets[v.big] = big.belief.scan
	}
	if choice.Buckets[v.big] == nil {
		clear(choice.Buckets)
	} else if below := plan.ChoiceOf(big.node.Step); big.followsBucketJoin() {
		choice.BucketKeys = below.BucketKeys
	} else if big.notBucketed() == "" {
		for _, column := range big.scan.Table.Buckets.Columns {
			choice.BucketKeys = append(choice.BucketKeys, slices.Index(big.columns, column))
		}
	}
	for _, better := range plan.Strategies[slices.Index(plan.Strategies, v.strategy)+1:] {
		reason := v.obstacles[better]
		choice.Obstacles = append(choice.Obstacles, plan.Obstacle{Strategy: better, Reason: reason, Fix: c.fixFor(op, now, better)})
	}
	return choice
}

func inExplain(strategy plan.Strategy, onTez bool) string {
	switch {
	case strategy == plan.MapJoin:
		return "`Map Join Operator`"
	case strategy == plan.BucketMapJoin:
		return "`Map Join Operator`, with `BucketMapJoin: true` under `EXPLAIN EXTENDED`"
	case strategy == plan.SortMergeJoin && onTez:
		return "`Merge Join Operator` in a `Map` vertex, with no `SIMPLE_EDGE` before it"
	case strategy == plan.SortMergeJoin:
		return "`Sorted Merge Bucket Map Join Operator`"
	case onTez:
		return "`Merge Join Operator` in a `Reducer`, behind a `SIMPLE_EDGE`"
	}
	return "`Join Operator` under `Reduce Operator Tree`"
}

func isOff(name setting.Name) string { return words.Code(name.String()) + " is off." }

const fullJoinObstacle = "A full join keeps the unmatched rows of both sides, so neither can be left in memory while the other streams by."

func shuffleVerdict(op *operator, obstacles map[plan.Strategy]string) verdict {
	reason := "Every row is sent to the reducer that the hash of " + op.sides[0].keyNames() + " picks, where equal keys meet."
	if len(op.sides[0].keys) == 0 {
		reason = "With no key to hash, every row is sent to one reducer."
	}
	return verdict{strategy: plan.ShuffleJoin, big: op.largest(op.streamable()), reason: reason, obstacles: obstacles}
}

func sortMergeVerdict(op *operator, big int) verdict {
	reason := fmt.Sprintf("%s are bucketed and sorted on the key, so each task merges matching buckets as it reads them.", op.names(-1))
	return verdict{strategy: plan.SortMergeJoin, big: big, reason: reason}
}

// whyRowsAreLost says why buckets that Hive pairs in a join do not hold the same keys, or "" if they do.
func (c *Chooser) whyRowsAreLost(op *operator, v verdict) (fault string) {
	direct := !slices.ContainsFunc(op.sides, func(s *side) bool { return s.scan == nil })
	switch big := op.sides[v.big]; {
	case v.strategy == plan.BucketMapJoin && c.Tx.Settings.ExecutionEngine().PlansFromStatistics:
		if big.scan != nil && len(big.keys) > 0 { // one with no key has a note of its own
			fault = big.notBucketed()
		}
	case direct && (v.strategy == plan.BucketMapJoin || v.strategy == plan.SortMergeJoin):
		fault = op.firstFault((*side).notBucketed)
		if fault == "" {
			fault = cmp.Or(op.unlikeCounts(v.big), op.unlikeHashes(c.Tx.Profile()))
		}
		if fault == "" && v.strategy == plan.SortMergeJoin {
			fault = op.firstFault((*side).notSorted)
		}
	}
	return fault
}

// candidates lists the sides that may stream while the others are held: none whose unmatched rows would then be lost.
func candidates(kinds []ast.JoinKind) []int {
	streamable, outer := []int{0}, false
	for i, kind := range kinds {
		switch kind {
		case ast.FullJoin:
			return nil
		case ast.RightJoin:
			streamable, outer = []int{i + 1}, false
		case ast.InnerJoin:
			if !outer {
				streamable = append(streamable, i+1)
			}
		default:
			outer = true
		}
	}
	return streamable
}
