package bind

import (
	"slices"

	"hivelab/engine/function"
	"hivelab/engine/plan"
	"hivelab/engine/setting"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// item is one column of a select list.
type item struct {
	plan.Output
	expr *plan.Expr
	// table is the name that a later clause may put in front of the item's, if any.
	table string
}

// block is one SELECT. All its clauses are first bound against the FROM clause, with aggregates, windows
// and subqueries set aside as they are met. Only then is it known what steps it needs.
type block struct {
	*binder
	syntax *ast.Select
	from   relation

	where, having, qualify *plan.Expr
	items                  []item
	generator              *ast.Call // the select list is this table function, and items are its arguments
	order                  ordering

	// summarises says, before anything is bound, that the block has GROUP BY or an aggregate.
	summarises            bool
	grouping              grouping
	keyFinder, callFinder plan.Finder
	windows               []*plan.Window
	// Subqueries in WHERE run before grouping, and the others after it.
	early, late []subquery
}

func (b *binder) selection(syntax *ast.Select, query *ast.Query, where placement) (answer, error) {
	b.bareStar = where.outermost && !b.query.Writes && isBareStar(syntax, query)
	outerHint := b.hint
	b.hint = b.hintOf(syntax)
	from, err := b.relation(syntax.From)
	b.hint = outerHint
	if err != nil {
		return answer{}, err
	}
	from.scope = &scope{entries: from.scope.entries, outer: where.outer}
	k := &block{binder: b, syntax: syntax, from: from, summarises: summarises(syntax)}
	if err := k.bindClauses(query); err != nil {
		return answer{}, err
	}
	var domain *plan.Domain
	if where.outer != nil && len(where.outer.domain.Outer) > 0 {
		domain = &where.outer.domain
		if err := k.checkCorrelated(query); err != nil {
			return answer{}, err
		}
	}
	node, err := k.assemble(domain)
	if err != nil {
		return answer{}, err
	}
	if k.generator != nil {
		return k.generated(node, query, where)
	}
	selected, err := k.project(node, domain, where)
	if err != nil {
		return answer{}, err
	}
	if !k.ordersByAnything(query) {
		if k.order, err = k.orderingOfSelected(selected, query); err != nil {
			return answer{}, err
		}
	}
	selected.node, err = b.orderAndLimit(selected.node, query, k.order, where)
	return selected, err
}

func isBareStar(syntax *ast.Select, query *ast.Query) bool {
	_, star := syntax.Items[0].Expr.(*ast.Star)
	_, joins := syntax.From.(*ast.Join)
	return star && len(syntax.Items) == 1 && !joins && syntax.Where == nil && syntax.GroupBy == nil && !isOrdered(query)
}

func summarises(syntax *ast.Select) bool {
	found := syntax.GroupBy != nil
	for _, written := range syntax.Items {
		ast.Walk(written.Expr, func(node ast.Node) bool {
			call, isCall := node.(*ast.Call)
			_, isQuery := node.(*ast.Query)
			found = found || isCall && call.Over == nil && function.KindOf(call.Name.Name) == function.Aggregate
			return !found && !isQuery
		})
	}
	return found
}

// ordersByAnything reports whether the query's ordering sees the FROM clause, and not just what is selected.
func (k *block) ordersByAnything(query *ast.Query) bool {
	return k.rules.OrdersByUnselected && k.costBased && len(query.OrderBy) > 0 && len(query.ClusterBy) == 0
}

func (k *block) orderingOfSelected(selected answer, query *ast.Query) (ordering, error) {
	site := k.at("", scopeOf("", selected.outputs))
	site.unselected = k.from.scope
	items := selected.items()
	for i, it := range k.items {
		site.scope.entries[i].table, items[i].table = it.table, it.table
	}
	for _, key := range query.OrderBy {
		if _, isPosition := positionOf(key.Expr); isPosition && k.selectsStar() && k.tx.Settings.Bool(setting.OrderByPosition) {
			return ordering{}, diag.Errorf(KindBadClause, key.Span(),
				"This version of Hive cannot count columns by position after `SELECT *`.").
				WithCode(10219).WithHint("Name the column.")
		}
	}
	return site.ordering(query, items)
}

func (k *block) selectsStar() bool {
	return slices.ContainsFunc(k.syntax.Items, func(written ast.SelectItem) bool { _, star := written.Expr.(*ast.Star); return star })
}

func (k *block) site(clause string, allowed permissions) site {
	return site{binder: k.binder, scope: k.from.scope, clause: clause, block: k, allowed: allowed}
}

func (k *block) bindClauses(query *ast.Query) (err error) {
	syntax := k.syntax
	if syntax.Distinct && syntax.GroupBy != nil && !k.rules.DistinctAfterGroupBy {
		return diag.Errorf(KindBadClause, syntax.GroupBy.Span(),
			"This version of Hive does not take `SELECT DISTINCT` and `GROUP BY` in one query.").
			WithCode(10023).WithHint("`GROUP BY` already gives one row for each key.")
	}
	if syntax.Distinct && k.summarises && !k.rules.DistinctAfterGroupBy {
		return diag.Errorf(KindMisplaced, syntax.Items[0].Span(),
			"This version of Hive does not take an aggregate after `SELECT DISTINCT`.").
			WithCode(10128).WithHint("To count different values, put it inside: `count(DISTINCT …)`.")
	}
	if k.where, err = k.site("WHERE", subqueries).condition(syntax.Where); err != nil {
		return err
	}
	k.early, k.late = k.late, nil
	if err := k.bindGroupBy(); err != nil {
		return err
	}
	if err := k.bindItems(); err != nil {
		return err
	}
	having := k.site("HAVING", aggregates|subqueries).withAliases(k.items)
	if k.having, err = having.condition(syntax.Having); err != nil {
		return err
	}
	qualify := k.site("QUALIFY", aggregates|windows).withAliases(k.items)
	if k.qualify, err = qualify.condition(syntax.Qualify); err != nil || k.generator != nil || !k.ordersByAnything(query) {
		return err
	}
	k.order, err = k.site("", aggregates|windows).ordering(query, k.items)
	return err
}

func (k *block) bindItems() error {
	site := k.site("SELECT", aggregates|windows)
	for _, written := range k.syntax.Items {
		if call, ok := written.Expr.(*ast.Call); ok && function.KindOf(call.Name.Name) == function.Table && len(k.items) == 0 {
			return k.bindGenerator(call, site)
		}
		if len(written.Aliases) > 0 {
			return diag.Errorf(KindBadClause, written.Span(),
				"Only a function that makes rows, such as `explode`, takes a list of names after `AS`.").WithCode(10084)
		}
		expanded, err := site.expandStar(written.Expr)
		if err != nil {
			return err
		}
		k.items = append(k.items, expanded...)
		if expanded != nil {
			k.spelling.star(written.Expr.Span(), expanded)
			continue
		}
		site.allowed &^= subqueries
		if k.rules.ComputesWithSubqueries || isSubquery(written.Expr) && written.Alias == nil {
			site.allowed |= subqueries
		}
		e, err := site.expr(written.Expr)
		if err != nil {
			return err
		}
		output := plan.Output{Span: written.Span()}
		output.Name, output.Named = k.nameOf(written, e)
		k.items = append(k.items, item{output, e, k.tableOf(written, e)})
	}
	for i, it := range k.items { // only the last window passes on the names of its calls
		for _, window := range k.windows[:max(len(k.windows)-1, 0)] {
			if !it.Named && slices.ContainsFunc(window.Calls, func(call plan.WindowCall) bool { return call.Column == it.expr.Column }) {
				k.items[i].Name = madeUpName(i)
			}
		}
	}
	return k.count(len(k.items) / 16)
}

// tableOf returns the table that stays part of a selected column's name: the one written in front of it,
// or that of a grouping key.
func (k *block) tableOf(written ast.SelectItem, e *plan.Expr) string {
	if written.Alias != nil || e.Op != plan.OpColumn {
		return ""
	}
	if name, isBare := written.Expr.(*ast.Column); isBare && e.Name == "" && k.summarises {
		for _, i := range k.from.scope.places(name.Name) {
			if known := k.from.scope.entries[i]; known.column == e.Column {
				return known.table
			}
		}
	}
	return e.Name
}

func (k *block) nameOf(written ast.SelectItem, e *plan.Expr) (name string, named bool) {
	if written.Alias != nil {
		return written.Alias.Name, true
	}
	switch expr := written.Expr.(type) {
	case *ast.Column:
		return expr.Name, true
	case *ast.Field:
		return expr.Name.Name, true
	case *ast.Call:
		if expr.Over != nil {
			return e.Column.Name, false
		}
	}
	return madeUpName(len(k.items)), false
}

func (k *block) bindGenerator(call *ast.Call, site site) error {
	if len(k.syntax.Items) > 1 {
		return generatorMisplaced(call).WithCode(0)
	}
	if k.syntax.GroupBy != nil {
		return diag.Errorf(KindMisplaced, call.Span(), "`%s` cannot be selected together with `GROUP BY`.", call.Name.Name).
			WithCode(10077).WithHint("Use `LATERAL VIEW`, or group in a query around this one.")
	}
	args, err := site.arguments(call)
	for _, arg := range args {
		k.items = append(k.items, item{expr: arg})
	}
	k.generator = call
	return err
}

func generatorMisplaced(call *ast.Call) *diag.Error {
	return diag.Errorf(KindMisplaced, call.Span(), "`%s` makes rows, so it must be the only thing selected.", call.Name.Name).
		WithCode(10081).
		WithHint("To have other columns beside it, write `FROM … LATERAL VIEW %s v AS item` and select `item`.", ast.Format(call))
}

// assemble stacks the steps up to the select list.
func (k *block) assemble(domain *plan.Domain) (*plan.Node, error) {
	node := k.from.node
	if domain != nil {
		node = plan.New(&plan.Join{Kind: ast.InnerJoin}, node, plan.New(domain))
	}
	node = filtered(attach(node, k.early), k.where)
	if k.isGrouped() {
		var err error
		if node, err = k.group(node, domain); err != nil {
			return nil, err
		}
	} else if k.having != nil {
		return nil, diag.Errorf(KindBadClause, k.syntax.Having.Span(), "`HAVING` picks among groups, but this query has no `GROUP BY`.").
			WithHint("To pick rows, use `WHERE`.")
	}
	node = filtered(attach(node, k.late), k.having)
	for _, window := range k.windows {
		node = plan.New(window, node)
	}
	return filtered(node, k.qualify), nil
}

func filtered(node *plan.Node, condition *plan.Expr) *plan.Node {
	if condition == nil {
		return node
	}
	return plan.New(&plan.Filter{Conditions: condition.Split(plan.OpAnd)}, node)
}

func (k *block) project(node *plan.Node, domain *plan.Domain, where placement) (answer, error) {
	compute, selected := &plan.Compute{}, answer{}
	last := map[*plan.Column]int{}
	for i, it := range k.items {
		last[it.expr.Column] = i
	}
	for i := range k.items {
		it := &k.items[i]
		it.Column = columnFor(compute, it.expr, it.Name)
		if it.Column == it.expr.Column && last[it.Column] != i && !where.outermost { // Hive knows a column by its last name alone
			twin := *it.Column
			it.Column, compute.Values = &twin, append(compute.Values, plan.Named{Column: &twin, Expr: it.expr})
		}
		it.Type, it.Role = it.Column.Type, it.Column.Role
		selected.outputs = append(selected.outputs, it.Output)
	}
	selected.node = plan.New(compute, node)
	if k.syntax.Distinct {
		selected.node = k.distinct(selected.node, selected.columns(), domain)
	}
	unselected := k.order.overOutputs(k.items)
	if unselected != nil && k.syntax.Distinct {
		return answer{}, diag.Errorf(KindColumnNotFound, unselected.Span,
			"`%s` can only use the selected columns here, and `%s` is not among them.",
			k.order.clause, unselected.Column.Name).WithCode(10004).WithHint("Add it to the select list.")
	}
	return selected, nil
}

// generated finishes a query that selects a table function.
func (k *block) generated(node *plan.Node, query *ast.Query, where placement) (answer, error) {
	written := k.syntax.Items[0]
	names := written.Aliases
	if written.Alias != nil {
		names = []ast.Ident{*written.Alias}
	}
	if code := slices.IndexFunc([]int{len(query.SortBy), len(query.ClusterBy), len(query.DistributeBy)},
		func(n int) bool { return n > 0 }); code >= 0 {
		return answer{}, diag.Errorf(KindMisplaced, written.Span(),
			"`%s` cannot be selected together with `SORT BY`, `CLUSTER BY` or `DISTRIBUTE BY`.",
			k.generator.Name.Name).WithCode(10078 + code).WithHint("Use `LATERAL VIEW`.")
	}
	args := make([]*plan.Expr, len(k.items))
	for i, it := range k.items {
		args[i] = it.expr
	}
	step, err := k.generate(k.generator, args, names)
	if err != nil {
		return answer{}, err
	}
	made := answer{node: plan.New(step, node)}
	for _, column := range step.Outputs {
		made.outputs = append(made.outputs, outputOf(column, column.Name, written.Span()))
	}
	if k.syntax.Distinct {
		made.node = k.distinct(made.node, step.Outputs, nil)
	}
	return k.finish(made, query, where)
}
