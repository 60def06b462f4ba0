package optimize

import (
	"slices"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// countFromStatistics answers a bare count(*) from the metastore, as Hive does even when the files
// have changed behind its back.
func (o *optimizer) countFromStatistics() error {
	if o.query.Writes || !o.tx.Settings.Bool("hive.compute.query.using.stats") {
		return nil
	}
	n := o.query.Root
	for compute, ok := n.Step.(*plan.Compute); ok && len(compute.Values) == 0; compute, ok = n.Step.(*plan.Compute) {
		n = n.Inputs[0]
	}
	aggregate, ok := n.Step.(*plan.Aggregate)
	if !ok || len(aggregate.Keys) > 0 || aggregate.Sets != nil || slices.ContainsFunc(aggregate.Calls, needsRows) {
		return nil
	}
	scan, ok := beneathComputes(n.Inputs[0]).Step.(*plan.Scan)
	if !ok || len(scan.Conditions) > 0 || scan.Sample != nil || scan.Table.Kind != catalog.Managed {
		return nil
	}
	rows, trusted := recordedRows(scan)
	if !trusted || rows == 0 {
		return nil
	}
	values := &plan.Values{Outputs: n.Columns, Rows: &vector.Batch{Len: 1}, Source: "the metastore's row count for " + scan.Table.Name}
	for range values.Outputs {
		values.Rows.Columns = append(values.Rows.Columns, vector.Of(types.BigInt, types.IntValue(types.BigInt, rows)))
	}
	scan.Explanation = "No file was read: the count is the one in the metastore's statistics."
	n.Step, n.Inputs, o.query.Counted = values, nil, scan
	return nil
}

func needsRows(call plan.Aggregation) bool {
	if call.Name == "sum" && !call.Distinct && call.Args[0].Op == plan.OpConstant {
		return call.Args[0].Value.String() != "1" || call.Column.Type != types.BigInt
	}
	return call.Name != "count" || len(call.Args) > 0
}

func beneathComputes(n *plan.Node) *plan.Node {
	for {
		if _, computes := n.Step.(*plan.Compute); !computes {
			return n
		}
		n = n.Inputs[0]
	}
}

func recordedRows(scan *plan.Scan) (rows int64, trusted bool) {
	if !scan.Table.IsPartitioned() {
		return scan.Table.Stats.Rows, scan.Table.Stats.Accurate
	}
	for _, partition := range scan.Partitions {
		if !partition.Stats.Accurate {
			return 0, false
		}
		rows += partition.Stats.Rows
	}
	return rows, true
}
