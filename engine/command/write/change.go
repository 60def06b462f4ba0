package write

import (
	"slices"

	"hivelab/engine/bind"
	"hivelab/engine/catalog"
	"hivelab/engine/command/read"
	"hivelab/engine/command/stmt"
	"hivelab/engine/exec"
	"hivelab/engine/plan"
	"hivelab/engine/setting"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// change is the part of an UPDATE, DELETE or MERGE that ends rows which the table has. As in Hive it is a query, whose
// columns are the new values if there is an update, then bind.RowKey, then a condition for each clause.
type change struct {
	table   *catalog.Table
	clauses []changeClause
	job     *exec.Job
	// width is the number of new values.
	width int
	// once refuses a row that comes twice.
	once bool
	span diag.Span
}

// changeClause is an update or a delete, with the numbers that its directories get.
type changeClause struct {
	updates          bool
	oldRows, newRows int
	count            int64
}

const fromAnother = "MERGE takes new values from another table, or from a query in USING."

// Update runs an UPDATE or a DELETE.
func Update(env *stmt.Env, tx *warehouse.Tx, queries *read.Queries, s *ast.Update) (*stmt.Result, error) {
	r := &runner{env, tx, queries}
	truncates := s.Set == nil && s.Where == nil && r.Rules.DefinitionsTakeWriteIDs
	table, err := r.changeable(s.Table, words.Either(s.Set == nil, "DELETE", "UPDATE"), true)
	if stored, _ := r.StoredTable(s.Table, 0); truncates && stored != nil && stored.IsInsertOnly() && tx.Settings.HasTransactions() {
		table, err = stored, nil
	}
	if err != nil {
		return nil, err
	}
	if truncates && queries.Explaining {
		return &stmt.Result{}, nil
	}
	if truncates {
		return r.deleteAll(table)
	}
	if s.Where != nil && !r.Rules.UpdatesInTwoStatements && (queriesAt(s.Where, s.Span()) > 1 || !takesSubqueries(s.Where)) {
		return nil, r.NeedsLaterHive(s.Where.Span(), "such subqueries in UPDATE and DELETE").
			WithHint("It takes one `IN` or `EXISTS`, joined to the rest by AND. Put the whole condition inside `key IN (SELECT …)`.")
	}
	from := &ast.Table{Loc: s.Table.Loc, Name: s.Table}
	c, err := r.prepareChange(table, from, &ast.Select{From: from, Where: s.Where}, []ast.WhenMatched{{Loc: s.Loc, Set: s.Set}})
	if err != nil || queries.Explaining {
		return &stmt.Result{}, err
	}
	r.numberStatements(c, nil)
	if err := r.runChange(c); err != nil {
		return nil, err
	}
	return stmt.Summary("%s", c.summary(r.Rules)), nil
}

func (r *runner) deleteAll(table *catalog.Table) (*stmt.Result, error) {
	for unit := range table.Units {
		if err := r.tx.Truncate(table, unit); err != nil {
			return nil, err
		}
	}
	return stmt.Summary("Every row deleted, as by TRUNCATE: an empty base hides them"), nil
}

// Merge runs a MERGE: one join finds the rows that match, and another those that do not.
func Merge(env *stmt.Env, tx *warehouse.Tx, queries *read.Queries, s *ast.Merge) (*stmt.Result, error) {
	r := &runner{env, tx, queries}
	table, err := r.changeable(s.Target.Name, "MERGE", s.Matched != nil)
	if err != nil {
		return nil, err
	}
	if err := checkMatched(s.Matched); err != nil {
		return nil, err
	}
	var c *change
	var inserts *write
	if s.Matched != nil {
		join := &ast.Join{Loc: s.Loc, Kind: ast.InnerJoin, Left: s.Target, Right: s.Source, On: s.On}
		if c, err = r.prepareChange(table, s.Target, &ast.Select{From: join}, s.Matched); err != nil {
			if failsAfterSet(s, diag.As(err)) {
				r.planAgain(table)
			}
			return nil, err
		}
		c.once, c.span = tx.Settings.Bool(setting.MergeChecksMatches), s.On.Span()
	}
	if s.NotMatched != nil {
		if inserts, err = r.prepareUnmatched(table, s); err != nil {
			return nil, err
		}
	}
	if queries.Explaining {
		return &stmt.Result{}, nil
	}
	r.numberStatements(c, inserts)
	var done []string
	if c != nil {
		if err := r.runChange(c); err != nil {
			return nil, err
		}
		done = c.counts()
	}
	if inserts != nil {
		if table.IsTransactional() {
			tx.WriteID(table, "") // even if no row is inserted
		}
		if err := r.runWrite(inserts); err != nil {
			return nil, err
		}
		done = append(done, words.Plural(inserts.tally.rows, "row")+" inserted")
	}
	return stmt.Summary("%s", words.List(done)), nil
}

// failsAfterSet reports whether the fault of a MERGE is in a new value.
func failsAfterSet(s *ast.Merge, failure *diag.Error) bool {
	for _, clause := range s.Matched {
		for _, each := range clause.Set {
			if failure != nil && each.Value.Span().Overlaps(failure.Span) {
				return true
			}
		}
	}
	return false
}

// changeable finds the target. endsRows is false for a MERGE that only inserts.
func (r *runner) changeable(name ast.TableName, verb string, endsRows bool) (*catalog.Table, error) {
	table, err := r.StoredTable(name, 10402)
	if !r.tx.Settings.HasTransactions() && (err == nil || !r.Rules.UpdatesInTwoStatements) {
		return nil, bind.NoTransactions(r.Span, 10294, "%s needs transactions, and this session has none.", verb)
	}
	const rewrite = "To change rows without transactions, write them all again with `INSERT OVERWRITE … SELECT`."
	switch {
	case err != nil || !endsRows:
		return table, err
	case table.IsInsertOnly():
		return nil, diag.Errorf(stmt.KindNotTransactional, name.Span(), "`%s` is insert-only: its rows have no ids for %s to name.",
			table.Name, verb).WithCode(10414).WithHint("Only an ORC table can be fully transactional. " + rewrite)
	case !table.IsTransactional():
		convert := "ALTER TABLE " + r.SpellTable(table) + " SET TBLPROPERTIES ('transactional'='true')"
		return nil, diag.Errorf(stmt.KindNotTransactional, name.Span(), "`%s` is not transactional, so %s cannot change its rows.",
			table.Name, verb).WithCode(10297).
			WithHint("It takes a managed ORC table with `TBLPROPERTIES ('transactional'='true')`. " + rewrite).
			WithFix(r.RunFirst("Make it transactional", convert))
	}
	return table, r.checkTransactional(table, name.Span(), false)
}

// checkTransactional refuses the writes to a transactional table that this session or this Hive cannot make.
func (r *runner) checkTransactional(table *catalog.Table, span diag.Span, overwrite bool) error {
	switch err := bind.NeedTransactions(r.tx.Settings, table, span); {
	case err != nil || !table.IsTransactional():
		return err
	case overwrite && !r.Rules.OverwritesTransactional:
		return r.NeedsLaterHive(span, "INSERT OVERWRITE of a transactional table").WithCode(10295).
			WithHint("DELETE the rows, then INSERT INTO.")
	case table.HasEvents() && len(table.Buckets.SortedBy) > 0:
		return diag.Errorf(stmt.KindBadTransactional, span, "`%s` is sorted, and a transactional table's files must be in the order "+
			"of their rows' ids.", table.Name).WithCode(10298).
			WithFix(r.RunFirst("Drop the sorting", "ALTER TABLE "+r.SpellTable(table)+" NOT SORTED"))
	}
	return nil
}

// checkLoadable refuses a LOAD into a table whose layout it would break.
func (r *runner) checkLoadable(table *catalog.Table, span diag.Span) error {
	const instead = "Load the file into a plain table, and INSERT … SELECT from that."
	switch {
	case table.Skew.Directories:
		return diag.Errorf(stmt.KindWrongObject, span, "`%s` has a directory for each hot key, and LOAD does not sort rows into those.",
			table.Name).WithCode(10195).WithHint(instead)
	case table.IsTransactional() && !r.Rules.OverwritesTransactional:
		return r.NeedsLaterHive(span, "LOAD into a transactional table").WithCode(10266).WithHint(instead)
	}
	return bind.NeedTransactions(r.tx.Settings, table, span)
}

func checkMatched(clauses []ast.WhenMatched) error {
	for i, clause := range clauses {
		if slices.ContainsFunc(clauses[:i], func(earlier ast.WhenMatched) bool { return (earlier.Set == nil) == (clause.Set == nil) }) {
			err := diag.Errorf(stmt.KindBadChange, clause.Span(), "A MERGE can have only one `WHEN MATCHED … %s`.",
				words.Either(clause.Set == nil, "DELETE", "UPDATE"))
			if clause.Set == nil {
				return err.WithCode(10405).WithHint("Join the two conditions with OR.")
			}
			return err.WithCode(10406).WithHint("Choose between the values with CASE.")
		}
	}
	if len(clauses) > 1 && clauses[0].Condition == nil {
		return diag.Errorf(stmt.KindBadChange, clauses[0].Span(), "This clause takes every match, and leaves none for the next.").
			WithCode(10404).WithHint("Give it a condition: `WHEN MATCHED AND … THEN`.")
	}
	return nil
}

// columnOf names a column of the target, wherever it is joined.
func columnOf(from *ast.Table, name string) ast.Expr {
	alias := from.Name.Name
	if from.Alias != nil {
		alias = from.Alias.Name
	}
	return &ast.Field{Loc: from.Loc, Operand: &ast.Column{Loc: from.Loc, Name: alias}, Name: ast.Ident{Loc: from.Loc, Name: name}}
}

func both(left, right ast.Expr) ast.Expr {
	if right == nil {
		return left
	}
	return &ast.Binary{Loc: ast.Loc{At: right.Span()}, Op: ast.OpAnd, Left: left, Right: right}
}

// prepareChange completes the select list of the query that finds the rows.
func (r *runner) prepareChange(table *catalog.Table, from *ast.Table, rows *ast.Select, clauses []ast.WhenMatched) (*change, error) {
	c := &change{table: table}
	var values, conditions []ast.Expr
	var untaken ast.Expr = &ast.Literal{Kind: ast.BooleanLiteral, Value: "true"}
	for _, clause := range clauses {
		c.clauses, conditions = append(c.clauses, changeClause{updates: clause.Set != nil}),
			append(conditions, both(untaken, clause.Condition))
		if clause.Condition != nil {
			untaken = &ast.Unary{Loc: clause.Loc, Op: ast.OpNot, Operand: clause.Condition}
		}
		if clause.Set == nil {
			continue
		}
		var err error
		if values, err = r.newValues(table, from, clause.Set); err != nil {
			return nil, err
		}
	}
	c.width = len(values)
	for _, name := range bind.RowKey {
		values = append(values, columnOf(from, name))
	}
	for _, value := range append(values, conditions...) {
		rows.Items = append(rows.Items, ast.SelectItem{Loc: ast.Loc{At: value.Span()}, Expr: value})
	}
	rows.Loc = ast.Loc{At: r.Span}
	query, err := bind.Insert(r.tx, &ast.Query{Loc: rows.Loc, Body: rows})
	if failure := diag.As(err); failure != nil && failure.Kind == bind.KindNotGrouped && queriesAt(rows, failure.Span) == 0 {
		return nil, diag.Errorf(failure.Kind, clauses[0].Span(), "`SET` works on one row at a time, so it cannot hold an aggregate.").
			WithCode(failure.Code).WithHint(fromAnother)
	} else if err != nil {
		return nil, err
	}
	r.takeWriteID(target{table: table})
	if err := bareNull(query, table.Columns[:c.width]); err != nil {
		return nil, err.WithHint("`IF(false, column, NULL)` is a NULL of the column's type.")
	}
	if err := bind.Convert(r.tx, query, table.Columns[:c.width]); err != nil {
		r.planAgain(table)
		return nil, err
	}
	if c.job, err = exec.Prepare(r.Ctx, r.tx, query); err != nil {
		return nil, err
	}
	c.job.AnyOrder = c.width == 0 || !r.Rules.UpdatesInTwoStatements // all but Hive 4's new rows are sorted by id
	sink := &plan.Tree{Title: "Write " + table.Name, Detail: "an event for each row, in the bucket of its ROW__ID"}
	r.queries.Planned = append(r.queries.Planned, read.Planned{Job: c.job, Sink: sink})
	return c, nil
}

// newValues lists what each column of an updated row becomes.
func (r *runner) newValues(table *catalog.Table, from *ast.Table, set []ast.Assignment) ([]ast.Expr, error) {
	values, find := make([]ast.Expr, len(table.Columns)), catalog.ColumnFinder(table.Columns)
	for i, column := range table.Columns {
		values[i] = columnOf(from, column.Name)
	}
	const move = "The row would have to move to another %s. DELETE it, and INSERT it with the new value."
	for _, assignment := range set {
		name := assignment.Column
		at := find(name.Name)
		switch {
		case catalog.ColumnIndex(table.PartitionColumns, name.Name) >= 0:
			return nil, diag.Errorf(stmt.KindBadChange, name.Span(), "`%s` is a partition column, which Hive does not update.", name.Name).
				WithCode(10292).WithHint(move, "directory")
		case slices.Contains(table.Buckets.Columns, name.Name):
			return nil, diag.Errorf(stmt.KindBadChange, name.Span(), "`%s` is a bucket column, which Hive does not update.", name.Name).
				WithCode(10302).WithHint(move, "file")
		case at < 0:
			return nil, stmt.UnknownColumn(table, table.Columns, name).WithCode(10408)
		case !r.Rules.UpdatesInTwoStatements && queriesAt(assignment.Value, assignment.Span()) > 0:
			return nil, r.NeedsLaterHive(assignment.Value.Span(), "subqueries after SET").WithCode(10249).WithHint(fromAnother)
		}
		var err error
		if values[at], err = r.orDefault(assignment.Value, table.Columns[at]); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (r *runner) orDefault(value ast.Expr, column catalog.Column) (ast.Expr, error) {
	if word, ok := value.(*ast.Column); ok && word.Name == "default" && r.Rules.HasColumnConstraints {
		return defaultOf(column)
	}
	return value, nil
}

// queriesAt counts the outermost queries beneath a node that touch a stretch of the text.
func queriesAt(root ast.Node, span diag.Span) (count int) {
	ast.Walk(root, func(node ast.Node) bool {
		_, isQuery := node.(*ast.Query)
		if isQuery && node.Span().Overlaps(span) {
			count++
		}
		return !isQuery
	})
	return count
}

// takesSubqueries reports whether Hive can plan a condition without Calcite, which it does not use for changes before Hive 4.
func takesSubqueries(condition ast.Expr) bool {
	switch e := condition.(type) {
	case *ast.Binary:
		if e.Op == ast.OpAnd {
			return takesSubqueries(e.Left) && takesSubqueries(e.Right)
		}
	case *ast.Unary:
		return takesSubqueries(e.Operand)
	case *ast.In, *ast.Exists:
		return true
	}
	return queriesAt(condition, condition.Span()) == 0
}

// prepareUnmatched plans WHEN NOT MATCHED as an insert of the source's rows that find no partner.
func (r *runner) prepareUnmatched(table *catalog.Table, s *ast.Merge) (*write, error) {
	clause, to := s.NotMatched, target{table: table, clause: s.NotMatched.Span(), merges: true}
	unmatched := &ast.Is{Loc: clause.Loc, Operand: columnOf(s.Target, "input__file__name"), What: "null"}
	if table.HasEvents() {
		unmatched.Operand = columnOf(s.Target, bind.RowKey[0])
	}
	rows := &ast.Select{Loc: clause.Loc, Where: both(unmatched, clause.Condition)}
	rows.From = &ast.Join{Loc: s.Loc, Kind: ast.LeftJoin, Left: s.Source, Right: s.Target, On: s.On}
	wanted := to.columns()
	for i, value := range clause.Values {
		at := i
		if i < len(clause.Columns) {
			at = catalog.ColumnIndex(wanted, clause.Columns[i].Name)
		}
		var err error
		if at >= 0 && at < len(wanted) {
			if value, err = r.orDefault(value, wanted[at]); err != nil {
				return nil, err
			}
		}
		rows.Items = append(rows.Items, ast.SelectItem{Loc: ast.Loc{At: value.Span()}, Expr: value})
	}
	branch := ast.InsertBranch{Columns: clause.Columns, Query: &ast.Query{Loc: clause.Loc, Body: rows}}
	query, err := bind.Insert(r.tx, branch.Query)
	if err != nil {
		return nil, err
	}
	if !r.Rules.InsertsTakeWriteIDsLate {
		r.takeWriteID(to)
	}
	if err := r.lineUp(query, to, branch); err != nil {
		if s.Matched != nil {
			r.planAgain(table)
		}
		return nil, err
	}
	return r.prepare(r.tx, query, to)
}

// takeWriteID does so as early as Hive, where a statement that then fails has spent it.
func (r *runner) takeWriteID(to target) {
	if to.table.IsTransactional() && r.Rules.HasWriteIDs {
		r.tx.WriteID(to.table, words.Either(len(to.dynamic()) == 0, to.path(), ""))
	}
}

// planAgain spends what Hive's second try at a refused change does, which gets as far as the rows to delete.
func (r *runner) planAgain(table *catalog.Table) {
	if r.Rules.PlansRefusalsTwice {
		r.tx.NextTransaction()
		r.takeWriteID(target{table: table})
	}
}

// numberStatements gives each part of a transaction the number that ends its directory's name. Either may be nil.
func (r *runner) numberStatements(c *change, inserts *write) {
	next := 0
	take := func() int {
		next++
		return next - 1
	}
	number := func(wanted func(changeClause) bool) {
		for i := 0; c != nil && i < len(c.clauses); i++ {
			if clause := &c.clauses[i]; wanted(*clause) {
				clause.oldRows = take()
				clause.newRows = clause.oldRows
			}
		}
	}
	// However the clauses were written, Hive 3 numbers deletes, inserts, updates. Hive 2 has no fixed order, and gets the reverse.
	// Hive 4 numbers all that end rows as written, then the new rows of the update, then the inserts.
	early := func(clause changeClause) bool {
		return clause.updates != r.Rules.SplitsUpdates || r.Rules.UpdatesInTwoStatements
	}
	number(early)
	for i := 0; c != nil && i < len(c.clauses); i++ {
		if c.clauses[i].updates && r.Rules.UpdatesInTwoStatements {
			c.clauses[i].newRows = take()
		}
	}
	if inserts != nil {
		inserts.statement = take()
	}
	number(func(clause changeClause) bool { return !early(clause) })
}

func (c *change) counts() (parts []string) {
	for _, clause := range c.clauses {
		parts = append(parts, words.Plural(clause.count, "row")+words.Either(clause.updates, " updated", " deleted"))
	}
	return parts
}

// summary is "2 rows updated → 2 delete events and 2 new rows".
func (c *change) summary(rules *catalog.Profile) string {
	clause, text := c.clauses[0], c.counts()[0]
	switch {
	case clause.count == 0:
		return text
	case !clause.updates:
		return text + " → " + words.Plural(clause.count, "delete event")
	case !rules.SplitsUpdates:
		return text + " → " + words.Plural(clause.count, "update event")
	}
	return text + " → " + words.Plural(clause.count, "delete event") + " and " + words.Plural(clause.count, "new row")
}
