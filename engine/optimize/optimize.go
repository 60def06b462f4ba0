// Package optimize rewrites a bound query so that it reads and holds less, and applies the strict
// checks that Hive makes only once it knows what will be read.
package optimize

import (
	"context"

	"hivelab/engine/plan"
	"hivelab/engine/tasks/estimate"
	"hivelab/engine/warehouse"
	"hivelab/vfs"
)

type optimizer struct {
	ctx       context.Context
	tx        *warehouse.Tx
	disk      vfs.Snapshot
	query     *plan.Query
	estimates *estimate.Estimator
}

// rules lists the rewrites in the order in which they run.
var rules = []struct {
	name  string
	apply func(*optimizer) error
}{
	{"push filters down", (*optimizer).pushFilters},
	{"narrow outer joins", (*optimizer).narrowOuterJoins},
	{"carry conditions across joins", (*optimizer).carryConditions},
	{"check products", (*optimizer).checkProducts},
	{"prune partitions", (*optimizer).prunePartitions},
	{"fetch without a job", (*optimizer).chooseFetch},
	{"unpad constants", (*optimizer).unpadConstants},
	{"unpad computed chars", (*optimizer).unpadChars},
	{"prune buckets", (*optimizer).pruneBuckets},
	{"count from statistics", (*optimizer).countFromStatistics},
	{"group sorted buckets", (*optimizer).groupSortedBuckets},
	{"lower subqueries", (*optimizer).lowerSubqueries},
	{"order joins", (*optimizer).orderJoins},
	{"choose joins", (*optimizer).chooseJoins},
	{"drop constant keys", (*optimizer).dropConstantKeys},
	{"sort dynamic partitions", (*optimizer).sortDynamicPartitions},
	{"prune through joins", (*optimizer).findPrunings},
	{"choose reducers", (*optimizer).chooseReducers},
	{"drop unseen order", (*optimizer).dropUnseenOrder},
	{"push limits down", (*optimizer).pushLimits},
	{"prune columns", (*optimizer).pruneColumns},
	{"choose hashes", (*optimizer).chooseHashes},
	{"note the release's bugs", (*optimizer).noteBugs},
}

func newOptimizer(ctx context.Context, tx *warehouse.Tx, query *plan.Query) *optimizer {
	disk := tx.State().HDFS
	return &optimizer{ctx, tx, disk, query, estimate.New(ctx, tx.Settings, disk, query)}
}

// Query optimises a query in place.
func Query(ctx context.Context, tx *warehouse.Tx, query *plan.Query) error {
	o := newOptimizer(ctx, tx, query)
	for _, rule := range rules {
		if err := rule.apply(o); err != nil {
			return err
		}
	}
	return nil
}

// eachStep calls visit for every node whose step is a T, until one fails.
func eachStep[T plan.Step](o *optimizer, visit func(*plan.Node, T) error) (err error) {
	o.query.Root.Walk(func(n *plan.Node) {
		if step, ok := n.Step.(T); ok && err == nil {
			err = visit(n, step)
		}
	})
	return err
}

// split divides items into those that pass the test and the rest.
func split[T any](items []T, test func(T) bool) (passed, rest []T) {
	for _, item := range items {
		if test(item) {
			passed = append(passed, item)
		} else {
			rest = append(rest, item)
		}
	}
	return passed, rest
}
