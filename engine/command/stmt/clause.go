package stmt

import (
	"slices"
	"strings"

	"hivelab/engine/bind"
	"hivelab/engine/catalog"
	"hivelab/engine/setting"
	"hivelab/engine/types"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
	"hivelab/parser/stack"
)

// Clause is a PARTITION clause that has been checked against its table. One with no terms matches everything.
type Clause struct {
	Table *catalog.Table
	Span  diag.Span
	Terms []Term
}

// Term is one column of a clause.
type Term struct {
	ast.PartitionValue
	// index is the column's position among the partition columns.
	Index int
	// text is the value as the metastore would hold it. It is empty for a dynamic column.
	Text string
}

func (t Term) IsDynamic() bool { return t.Value == nil }

// Clause checks the names and values of a PARTITION clause, which may be nil.
func (env *Env) Clause(table *catalog.Table, spec *ast.PartitionSpec) (Clause, error) {
	checked := Clause{Table: table}
	if spec == nil {
		return checked, nil
	}
	checked.Span = spec.Span()
	if !table.IsPartitioned() {
		return checked, diag.Errorf(KindPartitionClause, spec.Span(), "`%s` is not partitioned, so it takes no PARTITION clause.",
			table.Name).
			WithHint("A table gets its partition columns from `PARTITIONED BY` when it is created.").
			WithFix(diag.Replace("Remove the clause", spec.Span(), ""))
	}
	for _, written := range spec.Values {
		each := Term{PartitionValue: written, Index: catalog.ColumnIndex(table.PartitionColumns, written.Column.Name)}
		if each.Index < 0 {
			names := catalog.ColumnNames(table.PartitionColumns)
			return checked, diag.Errorf(KindPartitionClause, written.Column.Span(), "`%s` is not a partition column of `%s`.",
				written.Column.Name, table.Name).
				WithCode(10098).WithHint("It is partitioned by %s.", words.Names(names)).WithSuggestion(written.Column.Name, names)
		}
		if !each.IsDynamic() {
			var err error
			if each.Text, err = env.partitionText(table.PartitionColumns[each.Index], written.Value); err != nil {
				return checked, err
			}
		}
		// A column that is given two values keeps the later. Comparisons add up.
		if had := checked.find(each.Index); had != nil && had.Op == each.Op && (each.Op == ast.OpEqual || each.IsDynamic()) {
			*had = each
		} else {
			checked.Terms = append(checked.Terms, each)
		}
	}
	return checked, nil
}

// partitionText turns a literal into the text of a partition's value, which Hive normalises to the column's type.
func (env *Env) partitionText(column catalog.Column, literal *ast.Literal) (string, error) {
	switch {
	case literal.Kind == ast.NullLiteral && !env.tx.Settings.Bool(setting.CheckPartitionTypes):
		return env.tx.Settings.DefaultPartition(), nil
	case literal.Value == env.tx.Settings.DefaultPartition(), !env.tx.Settings.Bool(setting.CheckPartitionTypes):
		return literal.Value, nil
	case literal.Kind == ast.StringLiteral && literal.Value == "" && column.Type.IsText():
		return "", nil
	case column.Type == types.String && (literal.Kind == ast.StringLiteral ||
		literal.Kind == ast.BooleanLiteral && env.Rules.StaticBooleansInLowerCase):
		return literal.Value, nil
	}
	value, err := bind.Constant(env.tx, literal)
	if err != nil {
		return "", err
	}
	converted := types.Null(column.Type)
	if types.CanCast(value.Type, column.Type) {
		converted = types.Cast(value, column.Type, &env.Rules.Rules)
	}
	if converted.IsNull() {
		return "", diag.Errorf(KindPartitionValue, literal.Span(), "%s is not a value of type `%s`, which partition column `%s` has.",
			words.Code(ast.Format(literal)), column.Type, column.Name).WithCode(10248).WithHint("%s", valueAdvice(column.Type))
	}
	text := warehouse.PartitionText(converted, env.tx.Settings)
	if column.Type == types.Timestamp && env.Rules.TimestampNamesHaveFraction && !strings.Contains(text, ".") {
		text += ".0"
	}
	if text != literal.Value {
		env.NoteOnce(NoteNormalisedValue, func() diag.Note {
			return diag.Infof(NoteNormalisedValue, literal.Span(),
				"Partition column `%s` is `%s`, so %s means the partition %s. A STRING column would keep it as written.",
				column.Name, column.Type, words.Code(literal.Value), words.Code(column.Name+"="+text))
		})
	}
	return text, nil
}

func valueAdvice(t types.Type) string {
	switch t {
	case types.Date:
		return "Write a date in quotes, as `'2024-01-31'`."
	case types.Timestamp:
		return "Write a timestamp in quotes, as `'2024-01-31 09:30:00'`."
	}
	return "Give a value of that type, or declare the column as STRING."
}

func (c Clause) find(index int) *Term {
	if i := slices.IndexFunc(c.Terms, func(t Term) bool { return t.Index == index }); i >= 0 {
		return &c.Terms[i]
	}
	return nil
}

// Leading returns the values of the first partition columns, for as long as each has one.
func (c Clause) Leading() (values []string) {
	for i := range c.Table.PartitionColumns {
		each := c.find(i)
		if each == nil || each.Op != ast.OpEqual {
			break
		}
		values = append(values, each.Text)
	}
	return values
}

// IsWhole reports whether the clause names exactly one partition.
func (c Clause) IsWhole() bool {
	return len(c.Terms) > 0 && len(c.Leading()) == len(c.Table.PartitionColumns)
}

// Name is the path below the table of the leading values.
func (c Clause) Name() string { return warehouse.PartitionName(c.Table.PartitionColumns, c.Leading()) }

// Lacking lists the partition columns that have no value.
func (c Clause) Lacking() (names []string) {
	for i, column := range c.Table.PartitionColumns {
		if each := c.find(i); each == nil || each.IsDynamic() {
			names = append(names, column.Name)
		}
	}
	return names
}

// NeedWhole refuses a clause that does not name exactly one partition.
func (c Clause) NeedWhole() error {
	if c.IsWhole() {
		return c.NeedValues()
	}
	return diag.Errorf(KindPartitionClause, c.Span, "This must name one partition, so it needs a value for %s too.",
		words.Names(c.Lacking())).
		WithCode(10006).WithHint("Write it as `%s`.", ExampleClause(c.Table))
}

// NeedValues refuses the empty string, which cannot be part of a directory's name.
func (c Clause) NeedValues() error {
	for _, each := range c.Terms {
		if !each.IsDynamic() && each.Text == "" {
			return diag.Errorf(KindPartitionValue, each.Span(), "A partition's value cannot be the empty string.").WithCode(10006).
				WithHint("Only a dynamic insert can file such rows, under the default partition.")
		}
	}
	return nil
}

// CheckNew refuses values that only an insert may put in a partition's name.
func (env *Env) CheckNew(c Clause) error {
	for _, each := range c.Terms {
		if reserved := env.tx.Settings.DefaultPartition(); strings.Contains(each.Text, reserved) {
			return diag.Errorf(KindPartitionValue, each.Span(), "`%s` is kept for the rows whose value is NULL or empty.", reserved).
				WithCode(10111).WithHint("Only an insert makes that partition.")
		}
	}
	return c.NeedWhole()
}

// partition finds the one partition that a clause names.
func (c Clause) partition() (*catalog.Partition, error) {
	if err := c.NeedWhole(); err != nil {
		return nil, err
	}
	if partition := c.Table.Partition(c.Name()); partition != nil {
		return partition, nil
	}
	return nil, c.NotFound()
}

func (c Clause) NotFound() *diag.Error {
	return diag.Errorf(KindUnknownPartition, c.Span, "`%s` has no partition where %s.", c.Table.Name, c).WithCode(10006).
		WithHint("`SHOW PARTITIONS %s` lists those that the metastore knows.", c.Table.Name)
}

func (c Clause) String() string {
	var parts []string
	for _, each := range c.Terms {
		if !each.IsDynamic() {
			parts = append(parts, words.Code(each.Column.Name+string(each.Op)+each.Text))
		}
	}
	return words.List(parts)
}

// Matching lists the partitions whose values are spelt as the clause's. Dynamic columns match anything.
func (c Clause) Matching() []*catalog.Partition {
	return c.search(c.Leading(), func(each Term, text string) bool { return text == each.Text })
}

// Comparing lists the partitions that meet the clause when values are compared as their column's type.
func (env *Env) Comparing(c Clause) []*catalog.Partition {
	nothing, ranges := env.tx.Settings.DefaultPartition(), map[int][]warehouse.ValueRange{}
	for _, each := range c.Terms {
		if each.IsDynamic() || each.Op == ast.OpNotEqual {
			continue
		}
		if ranges[each.Index] == nil {
			ranges[each.Index] = make([]warehouse.ValueRange, 1)
		}
		value := warehouse.PartitionValue(each.Text, c.Table.PartitionColumns[each.Index].Type, env.Rules)
		if !holds(each.Op, -1) {
			ranges[each.Index][0].Low = value
		}
		if !holds(each.Op, 1) {
			ranges[each.Index][0].High = value
		}
	}
	return c.among(warehouse.Candidates(c.Table, env.Rules, ranges), func(each Term, text string) bool {
		if each.Text == nothing {
			return each.Op == ast.OpEqual && text == nothing || each.Op == ast.OpNotEqual && text != nothing
		}
		if text == each.Text {
			return holds(each.Op, 0)
		}
		columnType := c.Table.PartitionColumns[each.Index].Type
		value, bound := warehouse.PartitionValue(text, columnType, env.Rules), warehouse.PartitionValue(each.Text, columnType, env.Rules)
		return !value.IsNull() && !bound.IsNull() && holds(each.Op, types.Compare(value, bound))
	})
}

// search tests only the partitions whose names start with these values, which are neighbours.
func (c Clause) search(leading []string, meets func(each Term, text string) bool) []*catalog.Partition {
	var candidates []*catalog.Partition
	prefix := warehouse.PartitionName(c.Table.PartitionColumns, leading)
	for name, partition := range c.Table.Partitions.From(prefix) {
		if !strings.HasPrefix(name, prefix) {
			break
		}
		candidates = append(candidates, partition)
	}
	return c.among(candidates, meets)
}

func (c Clause) among(candidates []*catalog.Partition, meets func(each Term, text string) bool) []*catalog.Partition {
	return slices.DeleteFunc(candidates, func(partition *catalog.Partition) bool {
		stack.Poll()
		return slices.ContainsFunc(c.Terms, func(each Term) bool { return !each.IsDynamic() && !meets(each, partition.Values[each.Index]) })
	})
}

func holds(op ast.Op, order int) bool {
	switch op {
	case ast.OpNotEqual:
		return order != 0
	case ast.OpLess:
		return order < 0
	case ast.OpLessOrEqual:
		return order <= 0
	case ast.OpGreater:
		return order > 0
	case ast.OpGreaterOrEqual:
		return order >= 0
	}
	return order == 0
}

// ExampleClause shows the shape of a static clause: "PARTITION (year=…, city='…')".
func ExampleClause(table *catalog.Table) string {
	var parts []string
	for _, column := range table.PartitionColumns {
		if column.Type.IsNumeric() {
			parts = append(parts, ast.QuoteName(column.Name)+"=…")
		} else {
			parts = append(parts, ast.QuoteName(column.Name)+"='…'")
		}
	}
	return "PARTITION (" + strings.Join(parts, ", ") + ")"
}

// SpellClause writes the clause that gives the first partition columns these values and leaves the rest dynamic.
func SpellClause(table *catalog.Table, values []string) string {
	var parts []string
	for i, column := range table.PartitionColumns {
		part := ast.QuoteName(column.Name)
		if i < len(values) {
			part += "=" + ast.QuoteString(values[i])
		}
		parts = append(parts, part)
	}
	return "PARTITION (" + strings.Join(parts, ", ") + ")"
}

func (env *Env) NoteEscaped(column catalog.Column, text string, span diag.Span) {
	if escaped := warehouse.Escape(text); len(escaped) != len(text) {
		env.NoteOnce(NoteEscapedValue, func() diag.Note {
			return diag.Infof(NoteEscapedValue, span,
				"%s has characters that cannot stand in a directory's name, so it is stored as %s. Queries use the plain value.",
				words.Code(text), words.Code(column.Name+"="+escaped))
		})
	}
}

func (env *Env) OnePartition(table *catalog.Table, spec *ast.PartitionSpec) (*catalog.Partition, error) {
	c, err := env.Clause(table, spec)
	if err != nil {
		return nil, err
	}
	return c.partition()
}
