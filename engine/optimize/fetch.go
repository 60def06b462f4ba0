package optimize

import "hivelab/engine/plan"

const fetchConversion = "hive.fetch.task.conversion"

// chooseFetch decides whether Hive's client would read the files itself. It does for a query that
// only filters one small table, and it skips and samples files in other ways than a job.
func (o *optimizer) chooseFetch() error {
	settings := o.tx.Settings
	if o.query.Writes || settings.Get(fetchConversion) != "more" {
		return nil
	}
	for n := o.query.Root; ; n = n.Inputs[0] {
		switch n.Step.(type) {
		case *plan.Compute, *plan.Filter, *plan.Limit, *plan.Generate:
		case *plan.Scan:
			most := settings.Int(fetchConversion + ".threshold")
			o.query.Fetched = most < 0 || o.weigh(n) <= most
			return nil
		default:
			return nil
		}
	}
}
