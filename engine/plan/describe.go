package plan

import (
	"fmt"
	"strconv"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/types"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/stack"
)

// Tree is a plan as it is shown.
type Tree struct {
	Title  string `json:"title"`
	Detail string `json:"detail,omitempty"`
	// Rows is how many left this step, or nil if the plan was not run.
	Rows     *int64  `json:"rows,omitempty"`
	Children []*Tree `json:"children,omitempty"`
}

// Describe returns the tree beneath a node. rows, which may be nil, has the counts of a run.
func Describe(n *Node, rows map[*Node]*int64) *Tree {
	stack.Guard()
	tree := &Tree{Rows: rows[n]}
	tree.Title, tree.Detail = n.Step.describe()
	if scan, ok := n.Step.(*Scan); ok {
		read, _ := scan.ColumnsRead(n)
		tree.Detail = sentence(clause("columns", shortList(read, func(name string) string { return name })), tree.Detail)
	}
	for _, input := range n.Inputs {
		tree.Children = append(tree.Children, Describe(input, rows))
	}
	return tree
}

// Top returns so many levels of a tree, with a step that says where more were left out.
func (t *Tree) Top(levels int) *Tree {
	if levels == 0 {
		return &Tree{Title: "Earlier steps", Detail: "too deep to draw; EXPLAIN lists them", Rows: t.Rows}
	}
	stack.Guard()
	top := &Tree{Title: t.Title, Detail: t.Detail, Rows: t.Rows}
	for _, child := range t.Children {
		top.Children = append(top.Children, child.Top(levels-1))
	}
	return top
}

// Lines draws the tree as text, the last step first.
func (t *Tree) Lines() []string { return t.appendLines(nil, "", "") }

func (t *Tree) appendLines(lines []string, branch, indent string) []string {
	line := branch + t.Title
	if t.Detail != "" {
		line += ": " + t.Detail
	}
	if t.Rows != nil {
		line += " → " + words.Plural(*t.Rows, "row")
	}
	lines = append(lines, line)
	for i, child := range t.Children {
		if i < len(t.Children)-1 {
			lines = child.appendLines(lines, indent+"├─ ", indent+"│  ")
		} else {
			lines = child.appendLines(lines, indent+"└─ ", indent+"   ")
		}
	}
	return lines
}

// Used is the set of columns that the scan of this node must produce.
func (s *Scan) Used(n *Node) Set {
	used := SetOf(n.Columns)
	used.AddUsed(s.Conditions...)
	return used
}

// ColumnsRead names the columns that the scan of this node takes from the files, and those it does not.
func (s *Scan) ColumnsRead(n *Node) (read, skipped []string) {
	used := s.Used(n)
	for i, column := range s.Data {
		if used[column] {
			read = append(read, s.Table.Columns[i].Name)
		} else {
			skipped = append(skipped, s.Table.Columns[i].Name)
		}
	}
	return read, skipped
}

func (s *Scan) describe() (title, detail string) {
	var partitions, sample string
	if total := s.Table.Partitions.Len(); s.Table.IsPartitioned() && s.Partitions != nil {
		partitions = budget.Count(int64(len(s.Partitions))) + " of " + words.Plural(int64(total), "partition")
		partitions = strings.TrimSpace(partitions + " " + clause("by", Conjunction(s.Pruning)))
	}
	if s.Sample != nil {
		sample = "sample of " + describeSample(s.Sample)
	}
	return "Scan " + s.Table.Name, sentence(partitions, sample, clause("where", Conjunction(s.Conditions)))
}

func describeSample(sample *ast.Sample) string {
	switch sample.Kind {
	case ast.SampleBucket:
		return fmt.Sprintf("bucket %d out of %d", sample.Bucket, sample.OutOf)
	case ast.SamplePercent:
		return fmt.Sprintf("%g percent", sample.Percent)
	case ast.SampleRows:
		return words.Plural(sample.Amount, "row")
	}
	return words.Plural(sample.Amount, "byte")
}

func (s *Values) describe() (title, detail string) {
	if s.Source != "" {
		return "Statistics", s.Source
	}
	return "Values", words.Plural(int64(s.Rows.Len), "row")
}

func (s *Filter) describe() (title, detail string) { return "Filter", Conjunction(s.Conditions) }

func (s *Compute) describe() (title, detail string) {
	return "Compute", shortList(s.Values, func(value Named) string {
		if text := value.Expr.String(); text != value.Column.Name {
			return text + " AS " + value.Column.Name
		}
		return value.Column.Name
	})
}

func (s *Join) describe() (title, detail string) {
	var parts []string
	for _, key := range s.Keys {
		op := " = "
		if key.NullSafe {
			op = " <=> "
		}
		parts = append(parts, key.Left.operand()+op+key.Right.operand())
	}
	if len(s.Conditions) > 0 {
		parts = append(parts, Conjunction(s.Conditions))
	}
	switch {
	case s.Kind != ast.InnerJoin:
		title = capitalised(string(s.Kind)) + " join"
	case len(s.Keys) == 0:
		title = "Cross join"
	default:
		title = "Join"
	}
	if s.Choice != nil {
		title += " (" + string(s.Choice.Strategy) + ")"
	}
	return title, strings.Join(parts, " AND ")
}

func (a Aggregation) String() string {
	args := shortList(a.Args, (*Expr).String)
	if a.Distinct {
		args = "DISTINCT " + args
	} else if a.Name == "count" && args == "" {
		args = "*"
	}
	return a.Name + "(" + args + ")"
}

func (s *Aggregate) describe() (title, detail string) {
	keys, calls := shortList(ExprsOf(s.Keys), (*Expr).String), shortList(s.Calls, Aggregation.String)
	switch {
	case s.Sets != nil:
		keys += " in " + words.Plural(int64(len(s.Sets)), "grouping")
	case keys == "":
		return "Aggregate", calls
	case calls == "":
		return "Distinct", keys
	}
	return "Group", sentence(clause("by", keys), calls)
}

func (k SortKey) String() string {
	text := k.Expr.String()
	if k.Descending {
		text += " DESC"
	}
	if k.NullsLast && !k.Descending {
		text += " NULLS LAST"
	} else if !k.NullsLast && k.Descending {
		text += " NULLS FIRST"
	}
	return text
}

func (s *Shuffle) reducers() string {
	switch {
	case s.Reducers <= 1:
		return ""
	case len(s.By) == 0:
		return words.Plural(int64(s.Reducers), "reducer") + " at random"
	}
	return words.Plural(int64(s.Reducers), "reducer") + " by the hash of " + shortList(s.By, (*Expr).String)
}

func top(rows int) string {
	if rows == 0 {
		return ""
	}
	return "first " + budget.Count(int64(rows))
}

func (s *Sort) describe() (title, detail string) {
	title = "Sort"
	if s.Reducers > 1 || len(s.Keys) == 0 {
		title = "Shuffle"
	}
	if s.Cause != "ORDER BY" {
		title += " for " + s.Cause
	}
	return title, sentence(shortList(s.Keys[:len(s.Keys)-s.TieBreakers], SortKey.String), s.reducers(), top(s.Top))
}

func (s *Window) describe() (title, detail string) {
	partitions := shortList(s.Keys[:s.Partitions], func(key SortKey) string { return key.Expr.String() })
	return "Window", sentence(shortList(s.Calls, WindowCall.String), clause("for each", partitions),
		clause("ordered by", shortList(s.Keys[s.Partitions:], SortKey.String)), s.reducers(), top(s.Top))
}

func (s *Limit) describe() (title, detail string) {
	detail = words.Plural(s.Count, "row")
	if s.Offset > 0 {
		detail += " after the first " + budget.Count(s.Offset)
	}
	return "Limit", detail
}

func (s *SetOp) describe() (title, detail string) {
	title = capitalised(string(s.Op))
	if s.All {
		title += " all"
	}
	return title, ""
}

func (s *Generate) describe() (title, detail string) {
	detail = s.Name + "(" + shortList(s.Args, (*Expr).String) + ")"
	if s.Outer {
		detail += "; keeps rows that make none"
	}
	return "Generate", detail
}

func (s *Subquery) describe() (title, detail string) {
	detail = string(s.Kind)
	switch s.Kind {
	case In:
		detail = s.Operand.operand() + " IN " + s.Value.String()
	case Any:
		detail = s.Operand.operand() + " " + s.Comparison + " ANY " + s.Value.String()
	}
	if s.Domain != nil {
		detail = sentence(detail, "for each "+shortList(Refs(s.Domain.Outer), (*Expr).String))
	}
	return "Subquery", detail
}

func (d *Domain) describe() (title, detail string) {
	return "Outer values", shortList(Refs(d.Inner), (*Expr).String)
}

func capitalised(word string) string { return word[:1] + strings.ToLower(word[1:]) }

func clause(word, text string) string {
	if text == "" {
		return ""
	}
	return word + " " + text
}

func sentence(parts ...string) (text string) {
	for _, part := range parts {
		if text != "" && part != "" {
			text += "; "
		}
		text += part
	}
	return text
}

const (
	mostItems = 12
	mostParts = 200
	mostRunes = 60
)

func shortList[T any](items []T, text func(T) string) string { return shortJoin(items, ", ", text) }

func shortJoin[T any](items []T, separator string, text func(T) string) string {
	var parts []string
	for _, item := range items[:min(len(items), mostItems)] {
		parts = append(parts, text(item))
	}
	if len(items) > mostItems {
		parts = append(parts, "… "+strconv.Itoa(len(items)-mostItems)+" more")
	}
	return strings.Join(parts, separator)
}

// Conjunction prints conditions joined by AND.
func Conjunction(conditions []*Expr) string {
	if len(conditions) == 0 {
		return ""
	}
	return Logical(OpAnd, conditions...).String()
}

// String prints the expression much as it was written, shortening long ones.
func (e *Expr) String() string {
	stack.Guard()
	switch e.Op {
	case OpColumn:
		return e.Column.Name
	case OpConstant:
		return literal(e.Value)
	case OpCall:
		return e.callString()
	case OpCast:
		if e.Name == "" {
			return e.Args[0].String()
		}
		return "CAST(" + e.Args[0].String() + " AS " + e.Type.String() + ")"
	case OpAnd:
		return shortJoin(e.Args, " AND ", (*Expr).condition)
	case OpOr:
		return shortJoin(e.Args, " OR ", (*Expr).condition)
	case OpCase:
		return e.caseString()
	case OpCoalesce:
		return "coalesce(" + shortList(e.Args, (*Expr).String) + ")"
	case OpIn:
		return e.Args[0].operand() + " IN (" + shortList(e.Args[1:], (*Expr).String) + ")"
	case OpIsNull:
		return e.Args[0].operand() + " IS NULL"
	case OpField:
		return e.Args[0].operand() + "." + e.Name
	}
	return fmt.Sprintf("bucket(%s) of %d", shortList(e.Args, (*Expr).String), e.Number)
}

func (e *Expr) isOperator() bool {
	switch e.Name {
	case "not", "like", "rlike", "div":
		return e.Op == OpCall
	}
	return e.Op == OpCall && strings.ContainsAny(e.Name, "+-*/%&|^~=<>")
}

func (e *Expr) callString() string {
	switch {
	case e.Size() > mostParts:
		return "…"
	case e.Name == "[]":
		return e.Args[0].operand() + "[" + e.Args[1].String() + "]"
	case e.Name == "not" && e.Args[0].Op == OpIsNull:
		return e.Args[0].Args[0].operand() + " IS NOT NULL"
	case e.Name == "not":
		return "NOT " + e.Args[0].operand()
	case e.isOperator() && len(e.Args) == 1:
		return e.Name + e.Args[0].operand()
	case e.isOperator():
		return shortJoin(e.Args, " "+strings.ToUpper(e.Name)+" ", (*Expr).operand)
	}
	return e.Name + "(" + shortList(e.Args, (*Expr).String) + ")"
}

func (e *Expr) caseString() string {
	if e.Size() > mostParts {
		return "CASE … END"
	}
	text, last := "CASE", len(e.Args)-1
	for i := 0; i < last; i += 2 {
		text += " WHEN " + e.Args[i].String() + " THEN " + e.Args[i+1].String()
	}
	return text + " ELSE " + e.Args[last].String() + " END"
}

func (e *Expr) condition() string {
	if e.Op == OpAnd || e.Op == OpOr {
		return "(" + e.String() + ")"
	}
	return e.String()
}

func (e *Expr) operand() string {
	if e.Op == OpCast && e.Name == "" {
		return e.Args[0].operand()
	}
	if e.isOperator() || e.Op == OpIn || e.Op == OpIsNull {
		return "(" + e.String() + ")"
	}
	return e.condition()
}

func literal(value types.Value) string {
	if value.IsNull() {
		return "NULL"
	}
	text := value.String()
	if short := fmt.Sprintf("%.*s", mostRunes, text); len(short) < len(text) {
		text = short + "…"
	}
	switch {
	case value.Type.IsText():
		return ast.QuoteString(text)
	case value.Type.IsTime():
		return strings.ToUpper(value.Type.String()) + " '" + text + "'"
	}
	return text
}
