// Package estimate guesses the size of each step's rows before a query runs, as Hive does to choose joins and reducers.
// MapReduce goes by the bytes of files. Tez goes by the metastore's statistics, and by rules of thumb for each condition.
package estimate

import (
	"context"
	"math"
	"slices"
	"strconv"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/setting"
	"hivelab/vfs"
)

// Size is an estimate of a step's rows.
type Size struct {
	Rows, Bytes float64
	// Headers is the part of Bytes that Java's objects take, and a hash table does not.
	Headers float64
	// Work adds up the rows of this step and those before it.
	Work float64
	// Measured says that the metastore has statistics of the columns, and that they count.
	Measured bool
}

// Estimator estimates the steps of one query, once its partitions are chosen.
type Estimator struct {
	ctx      context.Context
	settings catalog.Settings
	disk     vfs.Snapshot
	query    *plan.Query
	ordering bool

	fileBytes map[*plan.Node]int64
	sizes     map[*plan.Node]Size
	used      map[*plan.Node][]*plan.Column
	columns   map[*plan.Column]*columnStats
	constants plan.Set
}

// New returns an estimator that has done no work yet.
func New(ctx context.Context, settings catalog.Settings, disk vfs.Snapshot, query *plan.Query) *Estimator {
	return &Estimator{ctx: ctx, settings: settings, disk: disk, query: query, fileBytes: map[*plan.Node]int64{}}
}

// FileBytes is the size of the files beneath a node.
func (e *Estimator) FileBytes(n *plan.Node) int64 {
	bytes, known := e.fileBytes[n]
	if known {
		return bytes
	}
	for _, input := range n.Inputs {
		bytes += e.FileBytes(input)
	}
	if scan, ok := n.Step.(*plan.Scan); ok {
		for _, location := range scan.Locations() {
			bytes += e.bytesAt(location)
		}
	}
	e.fileBytes[n] = bytes
	return bytes
}

func (e *Estimator) bytesAt(location string) int64 {
	if node := e.disk.Stat(location); node != nil {
		return node.Bytes()
	}
	return 0
}

// HashTableBytes is the memory that Tez expects the rows to take in a map join.
func (s Size) HashTableBytes() int64 {
	const perRow, perSlot, loadFactor = 12, 8, 0.75
	slots := math.Exp2(math.Ceil(math.Log2(s.Rows / loadFactor)))
	return int64(min(s.Bytes-s.Headers+perRow*s.Rows+perSlot*slots, 1<<60))
}

// Size is Tez's estimate for a node.
func (e *Estimator) Size(n *plan.Node) Size {
	if e.sizes == nil {
		e.sizes, e.used, e.columns = map[*plan.Node]Size{}, map[*plan.Node][]*plan.Column{}, map[*plan.Column]*columnStats{}
		used := plan.Set{}
		for _, output := range e.query.Columns {
			used[output.Column] = true
		}
		e.findUsed(e.query.Root, used)
	}
	size, known := e.sizes[n]
	if known {
		return size
	}
	size = e.derive(n)
	size.Rows = max(math.Floor(size.Rows), 1)
	size.Bytes = math.Floor(size.Bytes)
	size.Work += size.Rows
	if _, scans := n.Step.(*plan.Scan); scans && e.settings.Bool(setting.ColumnStatistics) || size.Measured && len(e.used[n]) > 0 {
		e.weighColumns(&size, e.used[n])
		if scans && (!e.query.CostBased || !size.Measured) { // it keeps the size of all that was read
			headers := size.Headers
			e.weighColumns(&size, slices.DeleteFunc(slices.Clone(n.Columns), func(column *plan.Column) bool {
				return !slices.Contains(e.used[n], column) && !slices.ContainsFunc(n.Step.Exprs(), plan.Set{column: true}.Touches)
			}))
			size.Headers = headers
		}
	}
	e.sizes[n] = size
	return size
}

// findUsed notes the columns of each node that a step above it needs.
func (e *Estimator) findUsed(n *plan.Node, used plan.Set) {
	e.used[n] = slices.DeleteFunc(slices.Clone(n.Columns), func(column *plan.Column) bool { return !used[column] })
	if compute, ok := n.Step.(*plan.Compute); ok {
		for _, value := range compute.Values {
			if used[value.Column] {
				used.AddUsed(value.Expr)
			}
		}
	} else {
		used.AddUsed(n.Step.Exprs()...)
	}
	for _, input := range n.Inputs {
		e.findUsed(input, used)
	}
}

// Used lists the columns of a node that a step above it needs.
func (e *Estimator) Used(n *plan.Node) []*plan.Column {
	e.Size(n)
	return e.used[n]
}

// IsConstant reports whether Hive puts a constant in the place of a table's column, as a condition allows it no other value.
func (e *Estimator) IsConstant(column *plan.Column) bool {
	folds := e.query.CostBased || e.settings.ExecutionEngine().PlansFromStatistics
	return folds && e.HasOneValue(column)
}

// HasOneValue reports whether a condition sets a table's column equal to a constant.
func (e *Estimator) HasOneValue(column *plan.Column) bool {
	if e.constants == nil {
		e.constants = plan.Set{}
		for _, scan := range e.query.Root.Scans() {
			for _, condition := range scan.Conditions {
				if operand, op, _, compares := condition.Comparison(); compares && op == "=" {
					e.constants[operand.Column] = operand.Column != nil
				}
			}
		}
	}
	return e.constants[column]
}

// IsFixed reports whether the cost-based optimiser takes both sides of a join's key for constants, and so drops it.
func (e *Estimator) IsFixed(key plan.JoinKey) bool {
	return e.query.CostBased && e.HasOneValue(key.Left.Column) && e.HasOneValue(key.Right.Column)
}

// Side is the estimate for an input of a join, as its tasks send it. The side that a semi join looks up sends each key once.
func (e *Estimator) Side(join, input *plan.Node, keys []*plan.Expr, semi bool) Size {
	size := e.Size(input)
	if choice := plan.ChoiceOf(input.Step); choice != nil && choice.Strategy != plan.ShuffleJoin { // its big side was sent nowhere
		size.Work -= e.Size(input.Inputs[min(choice.Big, 1)]).Rows
	}
	var sent []*plan.Column
	if semi {
		size = size.scaled(e.partialGroups(keys, size))
		size.Work += size.Rows
		if in, subquery := join.Step.(*plan.Subquery); subquery && in.Negated && !size.Measured { // reducers group it again
			size = size.scaled(size.Rows / 2)
		}
	} else {
		sent = slices.DeleteFunc(slices.Clone(e.used[input]), func(column *plan.Column) bool {
			return !slices.Contains(e.Used(join), column) && !conditionsUse(join, column)
		})
	}
	for _, key := range keys {
		if key.Column == nil {
			sent = append(sent, &plan.Column{Type: key.Type})
		} else if !slices.Contains(sent, key.Column) {
			sent = append(sent, key.Column)
		}
	}
	if size.Measured {
		whole := size.Bytes
		e.weighColumns(&size, sent)
		if !e.query.CostBased && !semi { // nothing picks the columns first, so they are sized as they were read
			size.Bytes = whole
		}
	}
	size.Work += size.Rows
	return size
}

func conditionsUse(n *plan.Node, column *plan.Column) bool {
	join, joins := n.Step.(*plan.Join)
	return joins && slices.ContainsFunc(join.Conditions, plan.Set{column: true}.Touches)
}

func (e *Estimator) derive(n *plan.Node) Size {
	switch step := n.Step.(type) {
	case *plan.Scan:
		return e.scan(n, step)
	case *plan.Values:
		return Size{Rows: float64(step.Rows.Len), Bytes: 10 * float64(step.Rows.Len)}
	case *plan.Domain:
		return Size{}
	case *plan.Join:
		return e.join(n, step)
	case *plan.SetOp:
		sum := Size{Measured: true}
		for _, input := range n.Inputs {
			size := e.Size(input)
			sum = Size{Rows: sum.Rows + size.Rows, Bytes: sum.Bytes + size.Bytes, Work: sum.Work + size.Work,
				Measured: sum.Measured && size.Measured}
		}
		return sum
	}
	size := e.Size(n.Inputs[0])
	switch step := n.Step.(type) {
	case *plan.Filter:
		return size.scaled(e.passing(plan.Logical(plan.OpAnd, step.Conditions...), size.Rows))
	case *plan.Limit:
		return size.scaled(min(size.Rows, float64(step.Count)))
	case *plan.Aggregate:
		return e.aggregate(step, size)
	case *plan.Compute:
		e.inherit(step.Values)
		size.Work -= size.Rows
	case *plan.Sort:
		if step.Of != nil {
			size.Work -= size.Rows
		}
	}
	return size
}

func (e *Estimator) inherit(values []plan.Named) {
	for _, value := range values {
		e.columns[value.Column] = e.columns[value.Expr.Column]
	}
}

func (s Size) scaled(rows float64) Size {
	rows = max(math.Floor(rows), 1)
	return Size{Rows: rows, Bytes: s.Bytes * rows / s.Rows, Work: s.Work, Measured: s.Measured}
}

func (e *Estimator) scan(n *plan.Node, scan *plan.Scan) Size {
	partitions := scan.Partitions
	if !scan.Table.IsPartitioned() {
		partitions = []*catalog.Partition{scan.Table.Whole()}
	}
	var size Size
	counted := len(partitions) > 0
	for _, partition := range partitions {
		size.Rows += float64(partition.Stats.Rows)
		size.Bytes += float64(partition.Stats.RawBytes)
		counted = counted && partition.Stats.Accurate
	}
	// The planner has no row count for a fully transactional table, and goes by the size of its files.
	if scan.Table.HasEvents() {
		size, counted = Size{}, false
	}
	if counted {
		size.Bytes = e.measure(n, scan, partitions, size)
		size.Measured = e.settings.Bool(setting.ColumnStatistics)
	}
	if size.Bytes <= 0 {
		factor, _ := strconv.ParseFloat(e.settings.Get(setting.DeserializationFactor), 64)
		size.Bytes = (float64(e.FileBytes(n)) + e.missingBytes(scan, partitions)) * factor
	}
	if size.Rows == 0 && (scan.Table.IsPartitioned() || scan.Table.HasEvents() || !scan.Table.Stats.HasRows) {
		size.Rows = size.Bytes / e.guessedRowWidth(scan)
	}
	size.Rows = max(math.Floor(size.Rows), 1)
	size.Work = size.Rows
	if e.ordering && scan.Table.IsTransactional() && !e.settings.Profile().MeasuresTransactions {
		size.Measured = false
	}
	for _, column := range n.Columns {
		if stats := e.columns[column]; e.ordering && (stats == nil || !size.Measured) {
			e.columns[column] = guessedStats(size.Rows)
		} else if stats != nil {
			stats.rows = size.Rows
		}
	}
	size = size.scaled(e.passing(plan.Logical(plan.OpAnd, scan.Conditions...), size.Rows))
	if e.query.CostBased { // which adds a step that picks the columns
		size.Work += size.Rows
	}
	return size
}

func (e *Estimator) join(n *plan.Node, join *plan.Join) Size {
	left, right := e.Size(n.Inputs[0]), e.Size(n.Inputs[1])
	size := left
	switch {
	case n.JoinsDomain():
		return left
	case len(join.Keys) == 0:
		size = Size{Rows: left.Rows * right.Rows, Bytes: left.Bytes*right.Rows + right.Bytes*left.Rows}
	case left.Measured && right.Measured:
		size.Rows = e.joinedRows(join, left.Rows, right.Rows)
		e.thin(n.Inputs[0].Columns, size.Rows/left.Rows)
		if !join.LeftOnly() {
			e.thin(n.Inputs[1].Columns, size.Rows/right.Rows)
		}
	default:
		size = Unmeasured(left, right)
	}
	size.Measured = left.Measured && right.Measured
	size.Work = max(left.Work+left.Rows, right.Work+right.Rows)
	return size
}

// Unmeasured is the size of a join on keys that have no statistics: a little more than the side with more rows.
func Unmeasured(left, right Size) Size {
	const growth = 1.1
	if right.Rows > left.Rows {
		left = right
	}
	return Size{Rows: math.Floor(left.Rows * growth), Bytes: math.Floor(left.Bytes * growth), Work: left.Work + left.Rows}
}

// thin leaves columns that share of their values which a join leaves of their rows.
func (e *Estimator) thin(columns []*plan.Column, share float64) {
	for _, column := range columns {
		if stats := e.columns[column]; stats != nil && share < 1 && !e.ordering {
			fewer := math.Ceil(stats.distinct * share)
			e.columns[column] = &columnStats{distinct: fewer, length: stats.length, low: stats.low, high: stats.high}
		}
	}
}

// joinedRows supposes that each value of the key with fewer values is among those of the other.
func (e *Estimator) joinedRows(join *plan.Join, left, right float64) float64 {
	values := 1.0
	for _, key := range join.Keys {
		values = max(values, e.valuesOf(key.Left, left), e.valuesOf(key.Right, right))
		for _, side := range []*plan.Expr{key.Left, key.Right} {
			if stats := e.columns[side.Column]; stats != nil && len(join.Keys) == 1 {
				values = max(values, stats.unique)
			}
		}
	}
	rows := left * right / values
	switch {
	case join.LeftOnly():
		return min(rows, left)
	case join.KeepsLeft() && join.KeepsRight():
		return max(rows, left+right)
	case join.KeepsLeft():
		return max(rows, left)
	case join.KeepsRight():
		return max(rows, right)
	}
	return rows
}

// valuesOf is how many different values an expression has in some rows. Without statistics, Hive guesses one for five.
func (e *Estimator) valuesOf(key *plan.Expr, rows float64) float64 {
	stats := e.columns[key.Column]
	if stats != nil && e.IsConstant(key.Column) {
		return 1
	}
	if stats != nil {
		return min(stats.distinct, rows)
	}
	for key.Op == plan.OpCast {
		key = key.Args[0]
	}
	if stats = e.columns[key.Column]; stats != nil {
		return min(max(stats.distinct, stats.unique), rows)
	}
	return guessedStats(rows).distinct
}

// partialGroups is how many rows mappers send that group their own first.
func (e *Estimator) partialGroups(keys []*plan.Expr, input Size) float64 {
	rows := input.Rows
	if !input.Measured {
		return rows
	}
	most, product := 1.0, 1.0
	for _, key := range keys {
		most, product = max(most, e.valuesOf(key, rows)), product*e.valuesOf(key, rows)
	}
	return max(min(product, math.Floor(rows/2)), most)
}

func (e *Estimator) aggregate(step *plan.Aggregate, input Size) Size {
	e.inherit(step.Keys)
	sent := e.partialGroups(plan.ExprsOf(step.Keys), input)
	size := input.scaled(sent)
	if !input.Measured {
		size = input.scaled(sent / 2)
	}
	if len(step.Keys) == 0 {
		size = Size{Rows: 1, Bytes: 8 * float64(len(step.Calls)), Work: input.Work, Measured: input.Measured}
	}
	if e.query.CostBased { // the group picks its own columns
		size.Work -= input.Rows
	}
	if step.Buckets == nil {
		size.Work += 2 * sent
	}
	return size
}

// Distinct is the number of different values that columns of a node take together, if Hive has statistics of them all.
func (e *Estimator) Distinct(n *plan.Node, columns []*plan.Expr) (count float64, known bool) {
	e.Size(n)
	return e.distinct(columns)
}

func (e *Estimator) distinct(columns []*plan.Expr) (count float64, known bool) {
	count = 1
	for _, column := range columns {
		stats := e.columns[column.Column]
		if stats == nil {
			return 0, false
		}
		count *= stats.distinct
	}
	return count, true
}

// passing is how many of some rows Hive expects to meet a condition.
func (e *Estimator) passing(condition *plan.Expr, rows float64) float64 {
	operand, op, constant, compares := condition.Comparison()
	switch {
	case rows <= 1, condition.Op == plan.OpConstant, op == "<>":
		return rows
	case condition.Op == plan.OpAnd:
		for _, part := range condition.Args {
			rows = math.Floor(e.passing(part, rows))
		}
		return rows
	case condition.Op == plan.OpOr:
		var sum float64
		for _, part := range condition.Args {
			sum += math.Floor(e.passing(part, rows))
		}
		return min(sum, rows)
	case condition.IsCall("not") && condition.Args[0].Op == plan.OpIsNull:
		return rows
	case condition.IsCall("not"):
		return rows - math.Floor(e.passing(condition.Args[0], rows))
	case condition.Op == plan.OpIn && e.columns[condition.Args[0].Column] != nil:
		return math.Round(rows * min(float64(len(condition.Args)-1)/e.columns[condition.Args[0].Column].distinct, 1))
	case compares && e.columns[operand.Column] != nil && (op == "=" || !e.ordering):
		return math.Round(rows * e.columns[operand.Column].share(op, constant))
	case op != "" && op != "=":
		return rows / 3
	}
	return rows / 2
}
