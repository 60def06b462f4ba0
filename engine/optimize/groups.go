package optimize

import (
	"slices"
	"strings"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/setting"
	"hivelab/engine/types"
	"hivelab/engine/warehouse"
	"hivelab/parser/diag"
)

// groupSortedBuckets takes away the shuffle of a group whose rows already lie together in the files.
func (o *optimizer) groupSortedBuckets() error {
	if !o.tx.Settings.Bool(setting.GroupSorted) || !o.tx.Settings.Bool(setting.MapAggregation) {
		return nil
	}
	return eachStep(o, func(n *plan.Node, sort *plan.Sort) error {
		if group, groups := sort.Of.(*plan.Aggregate); groups && n.Inputs[0].Step == group {
			group.Buckets = sortedBuckets(n.Inputs[0].Inputs[0], group)
			if group.Buckets != nil {
				o.noteRepeatedGroups(group.Buckets)
				*n = *n.Inputs[0]
			}
		}
		return nil
	})
}

// dropConstantKeys leaves out of a group's hash the keys that a condition allows one value. If it has no others,
// the one written first stays, or `true` stands for them all.
func (o *optimizer) dropConstantKeys() error {
	return eachStep(o, func(_ *plan.Node, sort *plan.Sort) error {
		group, groups := sort.Of.(*plan.Aggregate)
		if !groups || group.Sets != nil || !o.query.CostBased || len(sort.By) == 0 {
			return nil
		}
		varied := slices.DeleteFunc(slices.Clone(sort.By), func(by *plan.Expr) bool {
			return slices.ContainsFunc(group.Keys, func(key plan.Named) bool {
				return key.Column == by.Column && o.estimates.HasOneValue(key.Expr.Column)
			})
		})
		switch {
		case len(varied) > 0:
			sort.By = varied
		case o.tx.Profile().GroupsConstantsByTrue:
			sort.By = []*plan.Expr{plan.Constant(types.BoolValue(true))}
		default:
			sort.By = []*plan.Expr{plan.Ref(group.Keys[group.FirstWritten].Column)}
		}
		return nil
	})
}

// sortedBuckets returns the scan of one directory that is bucketed by some of a group's keys and sorted by them all, or nil.
func sortedBuckets(input *plan.Node, group *plan.Aggregate) (scan *plan.Scan) {
	isDistinct := func(call plan.Aggregation) bool { return call.Distinct }
	if group.Sets != nil || group.Each != nil || slices.ContainsFunc(group.Calls, isDistinct) {
		return nil
	}
	var names []string
	for _, key := range group.Keys {
		var column *plan.Column
		if scan, column = input.Origin(key.Expr.Column); scan == nil || !slices.Contains(scan.Data, column) {
			return nil
		}
		names = append(names, scan.Table.Columns[slices.Index(scan.Data, column)].Name)
	}
	if scan == nil || len(scan.Locations()) != 1 {
		return nil
	}
	buckets := onlyPartition(scan).Buckets
	notAKey := func(name string) bool { return !slices.Contains(names, name) }
	if len(buckets.SortedBy) < len(names) || slices.ContainsFunc(buckets.Columns, notAKey) ||
		slices.ContainsFunc(buckets.SortedBy[:len(names)], func(column catalog.SortColumn) bool { return notAKey(column.Name) }) {
		return nil
	}
	return scan
}

func onlyPartition(scan *plan.Scan) *catalog.Partition {
	if scan.Table.IsPartitioned() {
		return scan.Partitions[0]
	}
	return scan.Table.Whole()
}

func (o *optimizer) noteRepeatedGroups(scan *plan.Scan) {
	partition, seen := onlyPartition(scan), map[string]bool{}
	for _, file := range warehouse.LayoutOf(scan.Table, partition, o.tx.Settings).List(o.disk, partition.Location).Files {
		bucket, _, _ := strings.Cut(file.Path[strings.LastIndexByte(file.Path, '/')+1:], "_")
		if seen[bucket] {
			off := diag.InsertBefore("Shuffle the groups", diag.Span{}, setting.GroupSorted.Set("false")+";\n")
			o.tx.Note(diag.Warnf(warehouse.NoteReleaseBug, scan.Span,
				"Hive groups each sorted file of `%s` by itself. A bucket has several, so it can give a group more than once, "+
					"with part of its rows. hivelab gives each group whole.", scan.Table.Name).WithFix(off))
			return
		}
		seen[bucket] = true
	}
}

// groupByPartition lets the first keys of a group pick its reducer, if they name the partitions of an insert. Hive gathers the
// statistics of each partition's columns as it writes, and has the one shuffle serve for both. With no such keys, that leaves
// one reducer, for a DISTRIBUTE BY too.
func (o *optimizer) groupByPartition() {
	if !o.tx.Settings.Bool(setting.GatherColumnStats) {
		return
	}
	n, columns := o.query.Root.Beneath(o.query.PartitionedBy)
	sort, sorts := n.Step.(*plan.Sort)
	if !sorts || len(sort.By) < len(columns) {
		return
	}
	first := sort.By[:len(columns)]
	isColumn := func(key *plan.Expr, column *plan.Column) bool { return column != nil && key.Column == column }
	if _, groups := sort.Of.(*plan.Aggregate); (groups || sort.Of == nil) && slices.EqualFunc(first, columns, isColumn) {
		sort.By = first
		if len(first) == 0 {
			sort.Reducers = 1
		}
	}
}
