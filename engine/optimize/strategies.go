package optimize

import (
	"cmp"
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/plan"
	"hivelab/engine/setting"
	"hivelab/engine/tasks"
	"hivelab/engine/tasks/joinorder"
	"hivelab/engine/tasks/joins"
	"hivelab/parser/ast"
)

// mostUncountedBytes is how much data is joined in the order that Hive finds without row counts, which can be very slow.
const mostUncountedBytes = 1 << 20

// orderJoins lets the cost-based optimiser order the joins of a query that has several.
func (o *optimizer) orderJoins() error {
	count := 0
	o.query.Root.Walk(func(n *plan.Node) {
		if join, joins := n.Step.(*plan.Join); joins && !join.Span.IsZero() {
			count++
		}
	})
	if count < 2 || !o.query.CostBased || !o.tx.Profile().OrdersJoins {
		return nil
	}
	estimates := o.estimates.ForOrdering()
	if estimates.Size(o.query.Root).Measured || estimates.FileBytes(o.query.Root) <= mostUncountedBytes {
		joinorder.Reorder(o.query.Root, estimates, o.tx.Profile())
	}
	return nil
}

// chooseJoins gives each join Hive's strategy, and one that is shuffled the reducers and the order of its keys.
func (o *optimizer) chooseJoins() error {
	chooser := joins.Chooser{Tx: o.tx, Disk: o.disk, Query: o.query, Estimates: o.estimates}
	if err := chooser.Choose(); err != nil {
		return err
	}
	o.query.Root = o.shuffleJoins(o.query.Root, nil)
	return nil
}

// shuffleJoins puts a sort above each shuffle join. above is the choice of the step that the node is an input of.
func (o *optimizer) shuffleJoins(n *plan.Node, above *plan.JoinChoice) *plan.Node {
	choice := plan.ChoiceOf(n.Step)
	for i, input := range n.Inputs {
		n.Inputs[i] = o.shuffleJoins(input, choice)
	}
	if choice == nil || choice == above || choice.Strategy != plan.ShuffleJoin || len(choice.Keys[0]) == 0 {
		return n
	}
	settings, keys := o.tx.Settings, slices.Clone(choice.Keys[0])
	inner := true
	for below, side := n, len(choice.Keys)-1; side > 0; below, side = below.Inputs[0], side-1 {
		join, joins := below.Step.(*plan.Join)
		inner = inner && joins && join.Kind == ast.InnerJoin
		for i := 0; joins && join.KeepsRight() && i < len(keys); i++ {
			keys[i] = plan.Expr{Op: plan.OpCoalesce, Type: keys[i].Type}.With(keys[i], choice.Keys[side][i])
		}
	}
	n = plan.Shuffled(n, settings, "the join", keys)
	sort := n.Step.(*plan.Sort)
	sort.Hash = o.tx.Profile().JoinHash
	if inner && settings.ExecutionEngine().JoinsSkewedKeysApart && settings.Bool(setting.SkewJoin) {
		sort.SkewedAt = max(settings.Int(setting.SkewJoinKey), 1)
	}
	return n
}

// mostOpenWriters is how many partitions Hive 4 lets a task of 1 GB write at once.
const mostOpenWriters = 6

// sortDynamicPartitions adds the shuffle that sends each partition of a dynamic insert to one reducer, where Hive does.
func (o *optimizer) sortDynamicPartitions() error {
	settings, keys := o.tx.Settings, plan.Refs(o.query.PartitionedBy)
	if len(keys) == 0 {
		if o.query.Transactional && settings.Profile().GroupsTransactionsInOneTask {
			o.groupByPartition()
		}
		return nil
	}
	sorts := settings.Bool(setting.SortDynamic)
	if _, automatic := settings.Profile().Setting(setting.SortDynamicThreshold.String()); automatic {
		most := settings.Int(setting.SortDynamicThreshold)
		sorts = most == 1
		if most == 0 || most > 1 {
			partitions, known := o.estimates.Distinct(o.query.Root, keys)
			sorts = !known || partitions > float64(max(most, 1)) && (most > 1 || partitions > mostOpenWriters)
		}
	}
	if !sorts {
		o.groupByPartition()
		return nil
	}
	o.query.Root = plan.Shuffled(o.query.Root, settings, "sorted dynamic partitioning", keys)
	sort := o.query.Root.Step.(*plan.Sort)
	sort.Of = nil
	if !sort.ReverseTies { // each partition's file then has its rows as they came, sorted or not
		sort.Keys, sort.Streams = nil, true
	}
	return nil
}

// chooseReducers gives each shuffle the reducers that were asked for, or else Hive's estimate.
func (o *optimizer) chooseReducers() error {
	return eachStep(o, func(n *plan.Node, _ plan.Step) error {
		shuffle := plan.ShuffleOf(n.Step)
		if shuffle == nil {
			return nil
		}
		if shuffle.Reducers > 0 {
			shuffle.Single = true
			return nil
		}
		reducers := tasks.Reducers(o.tx.Settings, o.estimates, shuffledInputs(n))
		if reducers > budget.MaxReducers {
			return budget.Exceeded("reducers", budget.MaxReducers)
		}
		shuffle.Reducers = int(reducers)
		if settings := o.tx.Settings; settings.ExecutionEngine().PlansFromStatistics && settings.Int(setting.Reducers) <= 0 {
			shuffle.Hash = cmp.Or(tasks.HashOfSortedBytes(shuffle), shuffle.Hash)
		}
		return nil
	})
}

// shuffledInputs lists the nodes whose rows go into a shuffle. Those of a join or a group are beneath the step that the sort is of.
func shuffledInputs(n *plan.Node) []*plan.Node {
	sort, sorts := n.Step.(*plan.Sort)
	if !sorts || sort.Of == nil {
		return n.Inputs
	}
	for n.Step != sort.Of {
		n = n.Inputs[0]
	}
	inputs, choice := n.Inputs, plan.ChoiceOf(n.Step)
	for choice != nil && plan.ChoiceOf(inputs[0].Step) == choice {
		inputs = slices.Concat(inputs[0].Inputs, inputs[1:])
	}
	return inputs
}

// findPrunings lists the joins in which Tez would skip the partitions of one side that no row of a smaller side matches.
func (o *optimizer) findPrunings() error {
	settings := o.tx.Settings
	if !settings.ExecutionEngine().PrunesThroughJoins || !settings.Bool(setting.PruneThroughJoins) {
		return nil
	}
	err := eachStep(o, func(n *plan.Node, step plan.Step) error {
		switch step := step.(type) {
		case *plan.Join:
			for _, key := range step.Keys {
				if step.Choice != nil && !key.NullSafe && !step.KeepsLeft() {
					o.considerPruning(n, 1, key.Right, key.Left)
				}
				if step.Choice != nil && !key.NullSafe && !step.KeepsRight() {
					o.considerPruning(n, 0, key.Left, key.Right)
				}
			}
		case *plan.Filter:
			if in, ok := n.Inputs[0].Step.(*plan.Subquery); ok && in.Kind == plan.In && in.Domain == nil {
				if slices.ContainsFunc(step.Conditions, func(e *plan.Expr) bool { return e.Column == in.Output }) {
					o.considerPruning(n.Inputs[0], 1, in.Value, in.Operand)
				}
			}
		}
		return nil
	})
	slices.Reverse(o.query.Prunings) // a side that prunes another may first be pruned itself
	return err
}

func (o *optimizer) considerPruning(n *plan.Node, side int, key, target *plan.Expr) {
	source, other := n.Inputs[side], n.Inputs[1-side]
	repeatable := target.Deterministic()
	source.Walk(func(below *plan.Node) {
		_, limits := below.Step.(*plan.Limit)
		random := slices.ContainsFunc(below.Step.Exprs(), func(e *plan.Expr) bool { return !e.Deterministic() })
		repeatable = repeatable && !limits && !random && !below.JoinsDomain()
	})
	var scan *plan.Scan
	target = target.Replace(func(part *plan.Expr) *plan.Expr {
		if part.Op != plan.OpColumn {
			return nil
		}
		from, column := partitionKeyOf(other, part.Column)
		repeatable = repeatable && from != nil && (scan == nil || scan == from)
		if from == nil {
			return part
		}
		scan = from
		return plan.Ref(column)
	})
	bytes := o.estimates.FileBytes(source)
	if !repeatable || scan == nil || bytes > min(o.estimates.FileBytes(other), o.tx.Settings.Int(setting.PruningDataSize)) {
		return
	}
	name := "the other side of the join"
	if scans := source.Scans(); len(scans) == 1 {
		name = "`" + scans[0].Table.Name + "`"
	}
	o.query.Prunings = append(o.query.Prunings, plan.Pruning{Scan: scan, Target: target, Join: n, Side: side, Key: key, Source: name})
}

// partitionKeyOf follows a column down to a partition column, through inner joins too.
func partitionKeyOf(n *plan.Node, column *plan.Column) (*plan.Scan, *plan.Column) {
	if scan, origin := n.Origin(column); scan != nil && slices.Contains(scan.Keys, origin) {
		return scan, origin
	}
	switch step := n.Step.(type) {
	case *plan.Join:
		if step.Kind != ast.InnerJoin {
			return nil, nil
		}
	case *plan.Sort, *plan.Filter, *plan.Compute:
	default:
		return nil, nil
	}
	for _, input := range n.Inputs {
		if slices.Contains(input.Columns, column) {
			return partitionKeyOf(input, column)
		}
	}
	return nil, nil
}
