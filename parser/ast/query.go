package ast

// Query is a body with the clauses that order and cut its rows. It is a Statement, and in brackets a QueryBody.
type Query struct {
	Loc
	With         []CTE
	Body         QueryBody
	OrderBy      []OrderItem
	ClusterBy    []Expr
	DistributeBy []Expr
	SortBy       []OrderItem
	Limit        *Limit
}

// QueryBody is a *Select, *SetOp, *Values or bracketed *Query.
type QueryBody interface {
	Node
	queryBody()
}

// CTE is `name [(columns)] AS (query)`.
type CTE struct {
	Loc
	Name    Ident
	Columns []Ident
	Query   *Query
}

// Limit is `LIMIT count`, `LIMIT offset, count` or `LIMIT count OFFSET offset`.
type Limit struct {
	Loc
	Count, Offset int64
}

// NullOrder is NULLS FIRST, NULLS LAST or neither.
type NullOrder uint8

// The orders of NULLs.
const (
	NullsDefault NullOrder = iota
	NullsFirst
	NullsLast
)

// OrderItem is one key of ORDER BY or SORT BY.
type OrderItem struct {
	Loc
	Expr       Expr
	Descending bool
	Nulls      NullOrder
}

// Select is one SELECT. In `FROM src SELECT …` and `FROM src INSERT … SELECT …`, From is that leading source,
// the same node in every branch.
type Select struct {
	Loc
	Hint     string // the text inside /*+ … */
	Distinct bool
	Items    []SelectItem
	From     Relation // nil without FROM
	Where    Expr
	GroupBy  *GroupBy
	Having   Expr
	Windows  []NamedWindow
	Qualify  Expr
}

// SelectItem is an expression or a *Star, with its names.
type SelectItem struct {
	Loc
	Expr    Expr
	Alias   *Ident
	Aliases []Ident // `explode(m) AS (k, v)`
}

// GroupBy is GROUP BY in all its forms. `ROLLUP(a, b)` and `a, b WITH ROLLUP` give the same node.
type GroupBy struct {
	Loc
	Keys         []Expr // empty in `GROUP BY GROUPING SETS (…)` and `GROUP BY ()`
	Rollup, Cube bool
	Sets         [][]Expr // GROUPING SETS
}

// NamedWindow is one entry of the WINDOW clause.
type NamedWindow struct {
	Name   Ident
	Window *Window
}

// SetOperator is UNION, INTERSECT or EXCEPT (also spelt MINUS).
type SetOperator string

// The set operators. In Hive they have equal precedence and group from the left.
const (
	Union     SetOperator = "UNION"
	Intersect SetOperator = "INTERSECT"
	Except    SetOperator = "EXCEPT"
)

// SetOp combines two bodies.
type SetOp struct {
	Loc
	Op          SetOperator
	All         bool
	Left, Right QueryBody
}

// Values is `VALUES (…), (…)`.
type Values struct {
	Loc
	Rows []Row
}

// Row is one bracketed row of Values.
type Row struct {
	Loc
	Values []Expr
}

// Relation is what FROM reads: a *Table, *Derived, *Join or *LateralView.
type Relation interface {
	Node
	relation()
}

// Table names a table, view or CTE.
type Table struct {
	Loc
	Name   TableName
	Sample *Sample
	Alias  *Ident
}

// SampleKind is the form of a TABLESAMPLE.
type SampleKind uint8

// The forms of TABLESAMPLE.
const (
	SampleBucket  SampleKind = iota // BUCKET x OUT OF y [ON …]
	SamplePercent                   // n PERCENT
	SampleRows                      // n ROWS
	SampleBytes                     // 100M
)

// Sample is TABLESAMPLE (…).
type Sample struct {
	Loc
	Kind          SampleKind
	Bucket, OutOf int64
	On            []Expr
	Percent       float64
	Amount        int64 // rows or bytes
}

// Derived is `(query) alias` or `TABLE(VALUES …) alias (columns)`. Hive requires the alias.
type Derived struct {
	Loc
	Query   *Query
	Alias   Ident
	Columns []Ident
}

// JoinKind is the kind of a Join.
type JoinKind string

// The kinds of join. A comma is a CrossJoin.
const (
	InnerJoin JoinKind = "INNER"
	CrossJoin JoinKind = "CROSS"
	LeftJoin  JoinKind = "LEFT"
	RightJoin JoinKind = "RIGHT"
	FullJoin  JoinKind = "FULL"
	SemiJoin  JoinKind = "LEFT SEMI"
)

// Join joins two relations, with On, Using or neither.
type Join struct {
	Loc
	Kind        JoinKind
	Left, Right Relation
	On          Expr
	Using       []Ident
}

// LateralView is `source LATERAL VIEW [OUTER] call alias [AS columns]`.
type LateralView struct {
	Loc
	Source  Relation
	Outer   bool
	Call    *Call
	Alias   Ident
	Columns []Ident
}

// Insert writes one or more queries. A multi-insert has several Branches.
type Insert struct {
	Loc
	Branches []InsertBranch
}

// InsertBranch is one INSERT clause. Its Query stands alone: the statement's WITH and leading FROM are already in it.
// Exactly one of Table and Directory is set.
type InsertBranch struct {
	Loc
	Overwrite   bool
	Table       *TableName
	Partition   *PartitionSpec
	IfNotExists bool
	Columns     []Ident
	Directory   *Directory
	Query       *Query // for INSERT … VALUES, the Body is a *Values
}

// Directory is the target of INSERT OVERWRITE [LOCAL] DIRECTORY.
type Directory struct {
	Loc
	Local     bool
	Path      Text
	RowFormat *RowFormat
	StoredAs  *FileFormat
}

func (*Query) statement()  {}
func (*Insert) statement() {}

func (*Query) queryBody()  {}
func (*Select) queryBody() {}
func (*SetOp) queryBody()  {}
func (*Values) queryBody() {}

func (*Table) relation()       {}
func (*Derived) relation()     {}
func (*Join) relation()        {}
func (*LateralView) relation() {}
