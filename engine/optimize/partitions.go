package optimize

import (
	"context"
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/plan/eval"
	"hivelab/engine/vector"
	"hivelab/engine/warehouse"
	"hivelab/parser/diag"
)

// The kinds of error about a scan's partitions.
const (
	KindStrictPartitionFilter diag.Kind = "strict-partition-filter"
	KindTooManyPartitions     diag.Kind = "too-many-partitions-read"
)

func (o *optimizer) prunePartitions() error {
	return eachStep(o, func(_ *plan.Node, scan *plan.Scan) (err error) {
		if !scan.Table.IsPartitioned() {
			return nil
		}
		keys := plan.SetOf(scan.Keys)
		scan.Pruning, scan.Conditions = split(scan.Conditions, func(e *plan.Expr) bool { return keys.Covers(e) && e.Deterministic() })
		for _, condition := range scan.Conditions {
			if part := implied(condition, keys); part != nil {
				scan.Pruning = append(scan.Pruning, part)
			}
		}
		scan.Explanation = explainPruning(scan, keys)
		if scan.Partitions, err = Matching(o.ctx, o.tx, scan.Table, scan.Keys, plan.Logical(plan.OpAnd, scan.Pruning...)); err != nil {
			return err
		}
		return o.checkPartitions(scan)
	})
}

// implied returns a condition on the keys alone that holds whenever e does, or nil if there is none.
func implied(e *plan.Expr, keys plan.Set) *plan.Expr {
	if e.Op != plan.OpAnd && e.Op != plan.OpOr {
		if keys.Covers(e) && e.Deterministic() {
			return e
		}
		return nil
	}
	var parts []*plan.Expr
	for _, arg := range e.Args {
		if part := implied(arg, keys); part != nil {
			parts = append(parts, part)
		} else if e.Op == plan.OpOr {
			return nil
		}
	}
	if parts == nil {
		return nil
	}
	return plan.Logical(e.Op, parts...)
}

func explainPruning(scan *plan.Scan, keys plan.Set) string {
	if len(scan.Pruning) > 0 {
		return "Partitions were chosen by `" + plan.Conjunction(scan.Pruning) + "`."
	}
	if i := slices.IndexFunc(scan.Conditions, keys.Touches); i >= 0 {
		return "No partition can be skipped: `" + scan.Conditions[i].String() + "` cannot be decided from a directory's name alone."
	}
	return "No partition can be skipped: no condition is on " + keyNames(scan.Table) + "."
}

func keyNames(table *catalog.Table) (names string) {
	for i, column := range table.PartitionColumns {
		if i > 0 {
			names += " or "
		}
		names += "`" + column.Name + "`"
	}
	return names
}

func (o *optimizer) checkPartitions(scan *plan.Scan) error {
	settings, table := o.tx.Settings, scan.Table
	if setting := o.tx.Profile().StrictSetting("no.partition.filter"); len(scan.Pruning) == 0 && settings.Strict(setting) {
		err := diag.Errorf(KindStrictPartitionFilter, scan.Span, "Strict checks refuse to read every partition of `%s`.", table.Name).WithCode(10056)
		return plan.Refusal(err, settings, setting, "Add a condition on "+keyNames(table)+".")
	}
	const setting = "hive.limit.query.max.table.partition"
	if _, known := settings.Profile().Setting(setting); known && settings.Int(setting) >= 0 && int64(len(scan.Partitions)) > settings.Int(setting) {
		return diag.Errorf(KindTooManyPartitions, scan.Span, "This reads %d partitions of `%s`, and `%s` allows %d.",
			len(scan.Partitions), table.Name, setting, settings.Int(setting)).WithCode(20005).WithHint("Narrow the condition on %s.", keyNames(table))
	}
	return nil
}

// Matching lists in order the partitions that meet a condition, in which keys stand for the partition columns.
func Matching(ctx context.Context, tx *warehouse.Tx, table *catalog.Table, keys []*plan.Column, condition *plan.Expr) ([]*catalog.Partition, error) {
	all := make([]*catalog.Partition, 0, table.Partitions.Len())
	for _, partition := range table.Partitions.All() {
		all = append(all, partition)
	}
	used, batch := plan.Set{}, vector.NewBatch(catalog.ColumnTypes(table.PartitionColumns)...)
	used.AddUsed(condition)
	test, matching, profile := eval.LayoutOf(keys).CompileTest(condition), all[:0], tx.Profile()
	for some := range slices.Chunk(all, vector.BatchSize) {
		batch.Len = len(some)
		for i, key := range keys {
			if !used[key] {
				continue
			}
			batch.Columns[i].Resize(len(some))
			for row, partition := range some {
				batch.Columns[i].Set(int32(row), warehouse.PartitionValue(partition.Values[i], key.Type, profile))
			}
		}
		rows, err := test(batch, vector.All(len(some)))
		if err == nil {
			err = budget.Tick(ctx)
		}
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			matching = append(matching, some[row])
		}
	}
	return matching, nil
}
