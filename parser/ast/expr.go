package ast

// Expr is an expression. Brackets leave no node, but widen the span of what they hold.
type Expr interface {
	Node
	expr()
}

// LiteralKind tells how a literal was written.
type LiteralKind uint8

// The kinds of literal. A number's Value has no suffix.
const (
	NullLiteral      LiteralKind = iota
	BooleanLiteral               // "true" or "false"
	StringLiteral                // escapes resolved, neighbouring strings joined
	IntegerLiteral               // digits only, of any length
	NumberLiteral                // with a point or an exponent and no suffix: 1.5, 1e3
	TinyIntLiteral               // 1Y
	SmallIntLiteral              // 1S
	BigIntLiteral                // 1L
	DecimalLiteral               // 1.5BD
	DoubleLiteral                // 1.5D
	DateLiteral                  // DATE '…'
	TimestampLiteral             // TIMESTAMP '…'
)

// Literal is a constant. In an expression, a minus sign is a Unary around it.
type Literal struct {
	Loc
	Kind LiteralKind
	// Spaced marks a string that was written as several, with space between them.
	Spaced bool
	Value  string
}

// Interval is `INTERVAL '1' DAY`, `INTERVAL (n) DAYS`, `INTERVAL '1-2' YEAR TO MONTH` or `3 DAYS`.
type Interval struct {
	Loc
	Value Expr
	Unit  string // "year", "month", "day", "hour", "minute", "second", "year to month" or "day to second"
}

// Column is a bare name. `t.c` is a Field of the Column `t`: only name resolution can tell a table from a struct.
type Column struct {
	Loc
	Name string // in lower case
}

// Field is `operand.name`.
type Field struct {
	Loc
	Operand Expr
	Name    Ident
}

// Index is `operand[index]`.
type Index struct {
	Loc
	Operand, Index Expr
}

// Star is `*` or `table.*`, in a select list or among a function's arguments: count(*) has one Star argument.
type Star struct {
	Loc
	Table *TableName
}

// Op is an operator in its one canonical spelling: `==` is OpEqual, `!=` is OpNotEqual, `!` is OpNot, REGEXP is OpRLike.
type Op string

// The operators.
const (
	OpOr             Op = "OR"
	OpAnd            Op = "AND"
	OpNot            Op = "NOT"
	OpEqual          Op = "="
	OpNotEqual       Op = "<>"
	OpNullSafeEqual  Op = "<=>" // also IS NOT DISTINCT FROM; IS DISTINCT FROM is NOT around it
	OpLess           Op = "<"
	OpLessOrEqual    Op = "<="
	OpGreater        Op = ">"
	OpGreaterOrEqual Op = ">="
	OpLike           Op = "LIKE" // NOT LIKE is NOT around it; LIKE ANY and LIKE ALL become OR and AND
	OpRLike          Op = "RLIKE"
	OpBitOr          Op = "|"
	OpBitAnd         Op = "&"
	OpConcat         Op = "||"
	OpAdd            Op = "+"
	OpSubtract       Op = "-"
	OpMultiply       Op = "*"
	OpDivide         Op = "/"
	OpModulo         Op = "%"
	OpDiv            Op = "DIV"
	OpBitXor         Op = "^"
	OpBitNot         Op = "~"
)

// Unary is OpNot, OpSubtract, OpAdd or OpBitNot before an operand.
type Unary struct {
	Loc
	Op      Op
	Operand Expr
}

// Binary is an operator between two operands. Long chains of AND or OR come balanced, in their written order.
type Binary struct {
	Loc
	Op          Op
	Left, Right Expr
}

// Is is `operand IS [NOT] NULL|TRUE|FALSE`. IS UNKNOWN is read as IS NULL.
type Is struct {
	Loc
	Operand Expr
	Not     bool
	What    string // "null", "true" or "false"
}

// Between is `operand [NOT] BETWEEN low AND high`.
type Between struct {
	Loc
	Operand, Low, High Expr
	Not                bool
}

// In is `operand [NOT] IN (…)`, with either a List or a Query.
type In struct {
	Loc
	Operand Expr
	Not     bool
	List    []Expr
	Query   *Query
}

// Quantified is `operand op ALL|ANY|SOME (query)`, which Hive 4 has.
type Quantified struct {
	Loc
	Operand Expr
	Op      Op // a comparison
	All     bool
	Query   *Query
}

// Exists is `EXISTS (query)`.
type Exists struct {
	Loc
	Query *Query
}

// Subquery is a query used as a value.
type Subquery struct {
	Loc
	Query *Query
}

// Case is a CASE expression. Operand is nil in the searched form.
type Case struct {
	Loc
	Operand Expr
	Whens   []When
	Else    Expr
}

// When is one branch of a Case.
type When struct{ Condition, Result Expr }

// Cast is `CAST(operand AS type)`, or a call of a primitive type's name such as `int(operand)`.
type Cast struct {
	Loc
	Operand Expr
	Type    *Type
}

// Call is a function call. Special spellings arrive as calls too: CURRENT_DATE is current_date(), `(a, b)` is
// struct(a, b), EXTRACT(YEAR FROM d) is year(d), FLOOR(d TO DAY) is floor_day(d) and
// TRIM(LEADING c FROM s) is ltrim(s, c).
type Call struct {
	Loc
	Name        Ident
	Args        []Expr
	Distinct    bool
	IgnoreNulls bool
	WithinGroup []OrderItem
	Over        *Window
}

// Window is what follows OVER. DISTRIBUTE BY, SORT BY and CLUSTER BY are folded into PartitionBy and OrderBy.
type Window struct {
	Loc
	Base        *Ident // a window named in the WINDOW clause
	PartitionBy []Expr
	OrderBy     []OrderItem
	Frame       *Frame
}

// Frame is `ROWS|RANGE BETWEEN start AND end`. Without BETWEEN, End is CurrentRow.
type Frame struct {
	Loc
	Range      bool
	Start, End Bound
}

// BoundKind says where a frame starts or ends; the kinds are in order from first row to last.
type BoundKind uint8

// The kinds of frame bound.
const (
	UnboundedPreceding BoundKind = iota
	Preceding
	CurrentRow
	Following
	UnboundedFollowing
)

// Bound is one end of a Frame.
type Bound struct {
	Kind   BoundKind
	Offset int64 // for Preceding and Following
}

func (*Literal) expr()    {}
func (*Interval) expr()   {}
func (*Column) expr()     {}
func (*Field) expr()      {}
func (*Index) expr()      {}
func (*Star) expr()       {}
func (*Unary) expr()      {}
func (*Binary) expr()     {}
func (*Is) expr()         {}
func (*Between) expr()    {}
func (*In) expr()         {}
func (*Quantified) expr() {}
func (*Exists) expr()     {}
func (*Subquery) expr()   {}
func (*Case) expr()       {}
func (*Cast) expr()       {}
func (*Call) expr()       {}
