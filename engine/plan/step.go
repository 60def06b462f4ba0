package plan

import (
	"slices"

	"hivelab/engine/catalog"
	"hivelab/engine/function"
	"hivelab/engine/vector"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// Step is what a node does.
type Step interface {
	// Exprs lists what the step evaluates over its inputs.
	Exprs() []*Expr
	offers(inputs []*Node) []*Column
	describe() (title, detail string)
}

// The first and last places in Scan.Identity.
const (
	IdentityRowID     = 0
	IdentityPartition = 4
)

// Scan reads a table.
type Scan struct {
	Table *catalog.Table
	Span  diag.Span
	// Data and Keys stand for the table's columns and its partition columns.
	Data, Keys []*Column
	// FileName and Offset are INPUT__FILE__NAME and BLOCK__OFFSET__INSIDE__FILE.
	FileName, Offset *Column
	// Identity is ROW__ID and, in a table with events, its three parts and the partition's name.
	Identity []*Column
	Sample   *ast.Sample
	// SampleIsBuckets says that the sample hashes what the table is bucketed on.
	SampleIsBuckets bool

	// The optimiser fills in the rest.

	// Conditions are checked on each row that is read.
	Conditions []*Expr
	// Pruning holds the conditions that chose Partitions.
	Pruning    []*Expr
	Partitions []*catalog.Partition
	// Buckets, if not nil, lists in order the only buckets to read. BucketReason says why, or why not.
	Buckets      []int
	BucketReason string
	// Explanation is the condition that pruned, or the reason that none could.
	Explanation string
	// PrunedByJoin counts the partitions that the keys of a join ruled out as the job began.
	PrunedByJoin int
}

// Locations lists the directories that an optimised scan reads: the table's, or one for each of Partitions.
func (s *Scan) Locations() []string {
	if !s.Table.IsPartitioned() {
		return []string{s.Table.Location}
	}
	locations := make([]string, len(s.Partitions))
	for i, partition := range s.Partitions {
		locations[i] = partition.Location
	}
	return locations
}

// Values is rows that are known before the query runs.
type Values struct {
	Outputs []*Column
	Rows    *vector.Batch
	// Source says where they came from, if not from the text.
	Source string
}

// Filter keeps the rows for which every condition is true.
type Filter struct{ Conditions []*Expr }

// Named is an expression and the column that holds its values.
type Named struct {
	Column *Column
	Expr   *Expr
}

// Compute adds columns.
type Compute struct{ Values []Named }

// JoinKey is an equality between the two sides of a join.
type JoinKey struct {
	Left, Right *Expr
	NullSafe    bool
}

// Join pairs the rows of two inputs whose Keys are equal and that meet the Conditions.
type Join struct {
	Kind ast.JoinKind // never CrossJoin, which is an InnerJoin with nothing to meet
	// Written is the kind that the script has, which a later condition may have narrowed.
	Written    ast.JoinKind
	Keys       []JoinKey
	Conditions []*Expr
	// HoldLeft keeps the left input in memory and streams the right, and not the other way round.
	HoldLeft bool
	// Span is zero for a join that nobody wrote, and HintAt for one whose SELECT has no place for a hint.
	Span, HintAt diag.Span
	Sides        [2]JoinSide
	// Choice is set by the optimiser, on each join that Hive would run.
	Choice *JoinChoice
}

// Aggregation is one aggregate call.
type Aggregation struct {
	Column   *Column
	Name     string
	Call     *function.Call
	Args     []*Expr
	Distinct bool
}

// Aggregate makes one row of each group, in order of first appearance.
type Aggregate struct {
	Keys  []Named
	Calls []Aggregation
	// Sets, for ROLLUP and its kin, has a mask for each grouping: the bits of the keys that it leaves
	// out, the first key highest. SetID holds that mask.
	Sets  []uint64
	SetID *Column
	// FirstWritten is the place of the key that was written first.
	FirstWritten int
	// GrandTotalOfNoRows makes the grouping with no keys give a row even when there is no input.
	GrandTotalOfNoRows bool
	// Each, if set, has a group for each of its rows, even one with no input.
	Each *Domain
	// Buckets is the scan beneath, if its files hold each group whole and in order, so that the mappers need no shuffle.
	Buckets *Scan
}

// SortKey is an expression to order rows by.
type SortKey struct {
	Expr                  *Expr
	Descending, NullsLast bool
}

// Shuffle is Hive's way from one stage to the next: it sends each row to a reducer, where rows are sorted.
type Shuffle struct {
	// Reducers is 0 until the optimiser has chosen, unless the clause itself decides.
	Reducers int
	// Single says that the clause decided.
	Single bool
	// By picks the reducer, with this version of the Hash. With no By, rows are dealt at random.
	By   []*Expr
	Hash int
	Keys []SortKey
	// ReverseTies is how MapReduce's sort leaves a few rows whose keys are equal.
	ReverseTies bool
}

// Sort is a shuffle on its own.
type Sort struct {
	Shuffle
	// Cause is the clause that asks for it.
	Cause string
	// Implicit marks an order that Hive gives without being asked.
	Implicit bool
	// Of is the join, group or set operation beneath, if this is the shuffle that Hive does before that step. The order and the
	// reducers that it leaves are the same.
	Of Step
	// Streams says that rows are only dealt to their reducers, since nothing shows their order.
	Streams bool
	// SkewedAt, if not 0, is the number of rows at which a key of the join is left to one more task.
	SkewedAt int64
	// TieBreakers counts the last keys, which stand in for the order that the rows would have come in.
	TieBreakers int
	// Top, if not 0, says that only so many rows are wanted.
	Top int
}

// WindowCall is a function with OVER. Call is nil for those that only windows have.
type WindowCall struct {
	Aggregation
	IgnoreNulls bool
	Frame       ast.Frame
}

// Window shuffles, and then adds a column for each call. The first Partitions keys are PARTITION BY.
type Window struct {
	Shuffle
	Partitions int
	Calls      []WindowCall
	// Top, if not 0, says that only rows up to that rank are wanted.
	Top int
}

// Limit skips Offset rows and keeps the next Count.
type Limit struct{ Offset, Count int64 }

// SetOp combines inputs. A union has any number and keeps every row; the others have two.
type SetOp struct {
	Op      ast.SetOperator
	All     bool
	Outputs []*Column
	// Sources[i] lists the columns of input i that become Outputs.
	Sources [][]*Column
}

// Generate pairs each row with those that a table function makes of it.
type Generate struct {
	Name    string
	Call    *function.Call
	Args    []*Expr
	Outputs []*Column
	Outer   bool
}

// SubqueryKind is how a subquery's rows become a value.
type SubqueryKind string

// The kinds of subquery.
const (
	Exists SubqueryKind = "EXISTS"
	In     SubqueryKind = "IN"
	Any    SubqueryKind = "ANY"
	Scalar SubqueryKind = "one value"
)

// Subquery adds to each row of its first input the answer of its second.
type Subquery struct {
	Kind   SubqueryKind
	Span   diag.Span
	Output *Column
	// Operand is what IN and ANY compare. Value is the subquery's column, and nil for EXISTS.
	Operand, Value *Expr
	// Comparison is that of ANY: <, <=, > or >=.
	Comparison string
	// Negated marks NOT IN. The NOT itself is outside this step.
	Negated bool
	// Limited marks an EXISTS that was written with a LIMIT.
	Limited bool
	// Domain is nil unless the subquery is correlated.
	Domain *Domain
	// Choice is the strategy of the join that Hive makes of it.
	Choice *JoinChoice
}

// Domain lets a correlated subquery run once for all outer rows. It is a table of the distinct values
// of the Outer columns, which the subquery joins and knows as Inner; each row of the answer carries
// the ID of the values that it is for.
type Domain struct {
	ID           *Column
	Outer, Inner []*Column
}

// Columns lists ID and then Inner.
func (d *Domain) Columns() []*Column { return append([]*Column{d.ID}, d.Inner...) }

func (s *Scan) Exprs() []*Expr     { return s.Conditions }
func (*Values) Exprs() []*Expr     { return nil }
func (s *Filter) Exprs() []*Expr   { return s.Conditions }
func (s *Compute) Exprs() []*Expr  { return ExprsOf(s.Values) }
func (*Limit) Exprs() []*Expr      { return nil }
func (s *SetOp) Exprs() []*Expr    { return Refs(slices.Concat(s.Sources...)) }
func (s *Generate) Exprs() []*Expr { return s.Args }
func (*Domain) Exprs() []*Expr     { return nil }

func (s *Join) Exprs() []*Expr {
	exprs := slices.Clone(s.Conditions)
	for _, key := range s.Keys {
		exprs = append(exprs, key.Left, key.Right)
	}
	return exprs
}

func (s *Aggregate) Exprs() []*Expr {
	exprs := ExprsOf(s.Keys)
	for _, call := range s.Calls {
		exprs = append(exprs, call.Args...)
	}
	return exprs
}

func (s *Shuffle) Exprs() (exprs []*Expr) {
	for _, key := range s.Keys {
		exprs = append(exprs, key.Expr)
	}
	return append(exprs, s.By...)
}

func (s *Window) Exprs() []*Expr {
	exprs := s.Shuffle.Exprs()
	for _, call := range s.Calls {
		exprs = append(exprs, call.Args...)
	}
	return exprs
}

func (s *Subquery) Exprs() (exprs []*Expr) {
	if s.Domain != nil {
		exprs = append(Refs(s.Domain.Outer), Ref(s.Domain.ID))
	}
	return slices.DeleteFunc(append(exprs, s.Operand, s.Value), func(e *Expr) bool { return e == nil })
}

// ExprsOf lists the expressions of values.
func ExprsOf(values []Named) []*Expr {
	exprs := make([]*Expr, len(values))
	for i, value := range values {
		exprs[i] = value.Expr
	}
	return exprs
}

// ColumnsOf lists the columns of values.
func ColumnsOf(values []Named) []*Column {
	columns := make([]*Column, len(values))
	for i, value := range values {
		columns[i] = value.Column
	}
	return columns
}

func (s *Scan) offers([]*Node) []*Column {
	return slices.Concat(s.Data, s.Keys, []*Column{s.FileName, s.Offset}, s.Identity)
}
func (s *Values) offers([]*Node) []*Column  { return s.Outputs }
func (*Filter) offers(in []*Node) []*Column { return in[0].Columns }
func (s *Compute) offers(in []*Node) []*Column {
	return slices.Concat(in[0].Columns, ColumnsOf(s.Values))
}
func (*Sort) offers(in []*Node) []*Column       { return in[0].Columns }
func (*Limit) offers(in []*Node) []*Column      { return in[0].Columns }
func (s *SetOp) offers([]*Node) []*Column       { return s.Outputs }
func (s *Generate) offers(in []*Node) []*Column { return slices.Concat(in[0].Columns, s.Outputs) }
func (s *Subquery) offers(in []*Node) []*Column { return append(slices.Clip(in[0].Columns), s.Output) }
func (d *Domain) offers([]*Node) []*Column      { return d.Columns() }

// LeftOnly reports whether the join only picks rows of its left input.
func (s *Join) LeftOnly() bool { return s.Kind == ast.SemiJoin }

// KeepsLeft reports whether a left row that matches nothing is in the answer.
func (s *Join) KeepsLeft() bool { return s.Kind == ast.LeftJoin || s.Kind == ast.FullJoin }

// KeepsRight reports whether a right row that matches nothing is in the answer.
func (s *Join) KeepsRight() bool { return s.Kind == ast.RightJoin || s.Kind == ast.FullJoin }

func (s *Join) offers(in []*Node) []*Column {
	if s.LeftOnly() {
		return in[0].Columns
	}
	return slices.Concat(in[0].Columns, in[1].Columns)
}

// KeyColumns lists the columns that tell groups apart.
func (s *Aggregate) KeyColumns() []*Column {
	if s.Sets != nil {
		return append(ColumnsOf(s.Keys), s.SetID)
	}
	return ColumnsOf(s.Keys)
}

func (s *Aggregate) offers([]*Node) []*Column {
	columns := s.KeyColumns()
	for _, call := range s.Calls {
		columns = append(columns, call.Column)
	}
	return columns
}

func (s *Window) offers(in []*Node) []*Column {
	columns := slices.Clone(in[0].Columns)
	for _, call := range s.Calls {
		columns = append(columns, call.Column)
	}
	return columns
}

// OuterRow is the name of a Domain's ID.
const OuterRow = "outer row"
