package write

import (
	"fmt"
	"slices"
	"strings"

	"hivelab/engine/bind"
	"hivelab/engine/catalog"
	"hivelab/engine/command/stmt"
	"hivelab/engine/plan"
	"hivelab/engine/serde"
	"hivelab/engine/setting"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

const codeColumnCount = 10044

// target is where an insert's rows go.
type target struct {
	// table stands for a plain directory too, and then has no name.
	table *catalog.Table
	local bool
	// static holds the values of the leading partition columns. The rest are dynamic.
	static    []string
	overwrite bool
	// clause is the PARTITION clause, or the table's name if there is none.
	clause diag.Span
	// isNew says that the statement also makes the table, and statement numbers this write within its transaction.
	isNew bool
	// merges says that the write is the last part of a MERGE.
	merges    bool
	statement int
}

func (t target) dynamic() []catalog.Column { return t.table.PartitionColumns[len(t.static):] }

// columns lists what each row must supply.
func (t target) columns() []catalog.Column { return slices.Concat(t.table.Columns, t.dynamic()) }

func (t target) isDirectory() bool { return t.table.Name == "" }

// path is the part of the table that the static values name.
func (t target) path() string { return warehouse.PartitionName(t.table.PartitionColumns, t.static) }

// insert prepares every branch before it writes any, so that all read the tables as they were.
func (r *runner) insert(s *ast.Insert) (*stmt.Result, error) {
	var writes []*write
	for _, branch := range s.Branches {
		w, err := r.prepareBranch(branch)
		if err != nil {
			return nil, err
		}
		if w == nil {
			continue
		}
		if slices.ContainsFunc(writes, w.overlaps) {
			return nil, diag.Errorf(stmt.KindBadInsert, w.clause, "An earlier INSERT of this statement writes to the same place.").
				WithCode(10087).
				WithHint("Give each INSERT a table or partition of its own, or join the queries with UNION ALL.")
		}
		for _, earlier := range writes {
			if earlier.table.IsTransactional() {
				w.statement++
			}
		}
		writes = append(writes, w)
		if _, isValues := branch.Query.Body.(*ast.Values); isValues && r.Rules.ValuesAreStrings {
			r.leaveValuesTable()
		}
	}
	if len(writes) == 0 {
		return stmt.Summary("The partition exists; nothing changed"), nil
	}
	r.shareMapper(writes)
	return r.perform(writes...)
}

// stage records the directory that Hive makes while it compiles an insert, before it compares the columns.
func (r *runner) stage(to target) {
	makes := !to.local && (len(to.dynamic()) == 0 || r.Rules.MakesStaticDirectory)
	if makes && !r.queries.Explaining && to.table.Partition(to.path()) == nil {
		r.tx.Facts.Staging = append(r.tx.Facts.Staging, vfs.Join(to.table.Location, to.path()))
	}
}

func (r *runner) leaveValuesTable() {
	current := r.tx.Catalog.Database("")
	if current == nil {
		return
	}
	database, number := *current, 1
	for each := range r.tx.Catalog.Databases.Values() {
		number += each.Leftovers.Len()
	}
	database.Leftovers = database.Leftovers.Set("values__tmp__table__"+fmt.Sprint(number), true)
	r.tx.Catalog = r.tx.Catalog.WithDatabase(&database)
}

func (w *write) overlaps(other *write) bool {
	if w.isDirectory() {
		return other.isDirectory() && w.table.Location == other.table.Location && w.local == other.local
	}
	return w.table == other.table && len(w.dynamic()) == 0 && slices.Equal(w.static, other.static)
}

// prepareBranch returns nil for a branch that IF NOT EXISTS turns off.
func (r *runner) prepareBranch(branch ast.InsertBranch) (*write, error) {
	if branch.Directory != nil {
		return r.prepareDirectory(branch)
	}
	table, err := r.StoredTable(*branch.Table, 10090)
	if err != nil {
		return nil, err
	}
	to, err := r.targetIn(table, branch.Table.Span(), branch.Partition)
	if err != nil {
		return nil, err
	}
	to.overwrite = branch.Overwrite
	if branch.IfNotExists && len(to.dynamic()) > 0 {
		return nil, diag.Errorf(stmt.KindBadInsert, to.clause, "IF NOT EXISTS needs a partition whose values are all given.").
			WithCode(10127)
	}
	if err := r.checkTransactional(table, branch.Table.Span(), to.overwrite); err != nil {
		return nil, err
	}
	query, err := r.bindSource(branch, to)
	if err != nil {
		return nil, err
	}
	if !r.Rules.InsertsTakeWriteIDsLate {
		r.takeWriteID(to)
	}
	err = r.lineUp(query, to, branch)
	if err == nil || diag.As(err) != nil && diag.As(err).Code == codeColumnCount { // Hive checks a list of names earlier
		r.stage(to)
	}
	if err != nil {
		return nil, err
	}
	if branch.IfNotExists && table.Partition(to.path()) != nil {
		return nil, nil
	}
	return r.prepare(r.tx, query, to)
}

// targetIn reads the PARTITION clause of an INSERT, which may be nil. name is where the table is named.
func (r *runner) targetIn(table *catalog.Table, name diag.Span, spec *ast.PartitionSpec) (target, error) {
	c, err := r.Clause(table, spec)
	to := target{table: table, static: c.Leading(), clause: c.Span}
	if spec == nil {
		to.clause = name
	}
	switch {
	case err != nil, !table.IsPartitioned():
		return to, err
	case spec == nil && !r.Rules.InfersPartitionClause:
		return to, diag.Errorf(stmt.KindPartitionNeeded, name, "`%s` is partitioned, so Hive %s needs a PARTITION clause.", table.Name,
			r.Rules.Version.Release()).WithCode(10062).
			WithHint("`%s` names one partition. `%s` takes the values from the last columns of each row.", stmt.ExampleClause(table),
				stmt.SpellClause(table, nil)).
			WithFix(diag.Replace("Take the values from the rows", name.End(), " "+stmt.SpellClause(table, nil)))
	case spec == nil: // Hive checks the mode only when it sees a clause.
		return to, nil
	}
	return to, r.checkTarget(c)
}

// checkTarget makes Hive's checks on the clause of an INSERT or LOAD.
func (r *runner) checkTarget(c stmt.Clause) error {
	table, static := c.Table, c.Leading()
	dynamic := slices.DeleteFunc(slices.Clone(c.Terms), func(each stmt.Term) bool { return !each.IsDynamic() })
	switch {
	case len(dynamic) == 0:
		return c.NeedWhole()
	case !r.tx.Settings.Bool(setting.DynamicPartition):
		return diag.Errorf(stmt.KindDynamicOff, c.Span, "Dynamic partitioning is turned off, and %s has no value.",
			words.Names(c.Lacking()[:1])).WithCode(10095).
			WithHint("Give every partition column a value, or turn it on.").WithFix(r.SetFirst(setting.DynamicPartition, "true"))
	case len(dynamic) == len(table.PartitionColumns) && strings.EqualFold(r.tx.Settings.Get(setting.DynamicPartitionMode), "strict"):
		return diag.Errorf(stmt.KindDynamicStrict, c.Span,
			"In strict mode, at least the first partition column needs a fixed value, and here every value comes from the rows.").
			WithCode(10096).
			WithHint("The mode guards against overwriting every partition by accident. Turn it off, or give `%s` a value.",
				table.PartitionColumns[0].Name).
			WithFix(r.RunFirst("Turn strict mode off", setting.DynamicPartitionMode.Set("nonstrict")))
	case len(c.Terms) < len(table.PartitionColumns):
		return diag.Errorf(stmt.KindPartitionClause, c.Span, "The clause must list every partition column: %s.",
			words.Names(catalog.ColumnNames(table.PartitionColumns))).
			WithCode(10094).WithFix(diag.Replace("List them all", c.Span, stmt.SpellClause(table, static)))
	}
	for _, each := range c.Terms {
		if !each.IsDynamic() && each.Index > len(static) {
			outer := table.PartitionColumns[len(static)].Name
			return diag.Errorf(stmt.KindDynamicOrder, each.Span(), "`%s` has a fixed value, but `%s`, whose directories hold it, has none.",
				each.Column.Name, outer).WithCode(10094).
				WithHint("Fixed values must come first. Give `%s` one too, or make `%s` dynamic and select its value as a constant.", outer,
					each.Column.Name)
		}
	}
	if !slices.IsSortedFunc(dynamic, func(a, b stmt.Term) int { return a.Index - b.Index }) {
		r.Note(diag.Warnf(stmt.NoteByPosition, c.Span,
			"The order in this clause means nothing. The last columns of each row go to %s, in the table's order.",
			words.Names(c.Lacking())).
			WithFix(diag.Replace("List them in that order", c.Span, stmt.SpellClause(table, static))))
	}
	return c.NeedValues()
}

func (r *runner) prepareDirectory(branch ast.InsertBranch) (*write, error) {
	directory := branch.Directory
	place, err := r.tx.ResolvePath(directory.Path.Value, directory.Local, directory.Path.Span())
	if err != nil {
		return nil, err
	}
	if place.Path == "/" || !place.Local && vfs.Within(r.Rules.WarehouseDir(), place.Path) {
		return nil, diag.Errorf(stmt.KindBadLocation, directory.Path.Span(), "This would delete everything in `%s`.", place.Path).
			WithHint("INSERT OVERWRITE DIRECTORY replaces all that a directory holds, so give it one of its own.")
	}
	if r.tx.Disk(place.Local).Stat(place.Path).IsFile() {
		return nil, diag.Errorf(stmt.KindBadLocation, directory.Path.Span(), "`%s` is a file, where a directory is needed.", place.Path).
			WithHint("Name a directory. Hive chooses the names of the files in it.")
	}
	query, err := bind.Insert(r.tx, branch.Query)
	if err != nil {
		return nil, err
	}
	storage := &catalog.Storage{}
	for i, output := range query.Columns {
		storage.Columns = append(storage.Columns, catalog.Column{Name: "_col" + fmt.Sprint(i), Type: storable(output.Type)})
	}
	if storage.Format, err = r.ApplyFormat(stmt.PlainFormat(serde.TextFile), directory.RowFormat, directory.StoredAs); err != nil {
		return nil, err
	}
	storage.Columns = warehouse.ColumnsAsRead(storage)
	table := &catalog.Table{Location: place.Path, Storage: storage}
	to := target{table: table, local: place.Local, overwrite: true, clause: directory.Path.Span()}
	r.stage(to)
	return r.prepare(r.tx, query, to)
}

// lineUp leaves a query with one column for each of the target's, in that order.
func (r *runner) lineUp(query *plan.Query, to target, branch ast.InsertBranch) error {
	for _, name := range branch.Columns {
		if r.Rules.ListsColumnsInLowerCase && name.Text != name.Name {
			return diag.Errorf(stmt.KindBadInsert, name.Span(), "This version of Hive finds the columns of this list only in lower case.").
				WithFix(diag.Replace("Change to `"+name.Name+"`", name.Span(), ast.QuoteName(name.Name)))
		}
	}
	if len(branch.Columns) > 0 {
		return r.lineUpByName(query, to, branch)
	}
	if len(query.Columns) != len(to.columns()) {
		return r.wrongCount(query, to, branch.Query)
	}
	r.notePositions(query, to, branch.Query)
	return nil
}

func (r *runner) wrongCount(query *plan.Query, to target, source *ast.Query) error {
	wanted, given := to.columns(), query.Columns
	err := diag.Errorf(stmt.KindInsertColumns, source.Body.Span(), "This insert needs %s, and each row has %d.",
		words.Plural(len(wanted), "column"), len(given)).WithCode(codeColumnCount)
	hint := "In order, they are " + words.Names(catalog.ColumnNames(to.table.Columns))
	if len(to.dynamic()) > 0 {
		hint += ", then the dynamic partition " + words.Either(len(to.dynamic()) > 1, "columns ", "column ") +
			words.Names(catalog.ColumnNames(to.dynamic()))
	}
	hint += "."
	if len(to.static) > 0 && len(given) > len(wanted) {
		hint += " The PARTITION clause already gives " + words.Names(catalog.ColumnNames(to.table.PartitionColumns[:len(to.static)])) +
			", so leave that out of the rows."
	}
	err = err.WithHint("%s", hint)
	if fix, ok := selectInOrder("Select the columns that the table needs", source, given, wanted); ok {
		err = err.WithFix(fix)
	}
	return err
}
