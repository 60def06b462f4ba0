package bind

import (
	"slices"

	"hivelab/engine/function"
	"hivelab/engine/plan"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// item is one column of a select list.
type item struct {
	plan.Output
	expr *plan.Expr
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

	grouping grouping
	windows  []*plan.Window
	// Subqueries in WHERE run before grouping, and the others after it.
	early, late []subquery
}

func (b *binder) selection(syntax *ast.Select, query *ast.Query, where placement) (answer, error) {
	from, err := b.relation(syntax.From)
	if err != nil {
		return answer{}, err
	}
	from.scope = &scope{entries: from.scope.entries, outer: where.outer}
	k := &block{binder: b, syntax: syntax, from: from}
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
	selected, err := k.project(node, domain)
	if err != nil {
		return answer{}, err
	}
	selected.node, err = b.orderAndLimit(selected.node, query, k.order, where)
	return selected, err
}

func (k *block) site(clause string, allowed permissions) site {
	return site{binder: k.binder, scope: k.from.scope, clause: clause, block: k, allowed: allowed}
}

func (k *block) bindClauses(query *ast.Query) (err error) {
	syntax := k.syntax
	if syntax.Distinct && syntax.GroupBy != nil && !k.rules.DistinctAfterGroupBy {
		return diag.Errorf(KindBadClause, syntax.GroupBy.Span(), "This version of Hive does not take `SELECT DISTINCT` and `GROUP BY` in one query.").
			WithCode(10023).WithHint("`GROUP BY` already gives one row for each key.")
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
	having := k.site("HAVING", aggregates|subqueries)
	having.aliases = k.items
	if k.having, err = having.condition(syntax.Having); err != nil {
		return err
	}
	qualify := k.site("QUALIFY", aggregates|windows)
	qualify.aliases = k.items
	if k.qualify, err = qualify.condition(syntax.Qualify); err != nil || k.generator != nil {
		return err
	}
	allowed := windows
	if k.isGrouped() {
		allowed |= aggregates
	}
	k.order, err = k.site("", allowed).ordering(query, k.items)
	return err
}

func (k *block) bindItems() error {
	site := k.site("SELECT", aggregates|windows|subqueries)
	for _, written := range k.syntax.Items {
		if call, ok := written.Expr.(*ast.Call); ok && function.KindOf(call.Name.Name) == function.Table && len(k.items) == 0 {
			return k.bindGenerator(call, site)
		}
		if len(written.Aliases) > 0 {
			return diag.Errorf(KindBadClause, written.Span(), "Only a function that makes rows, such as `explode`, takes a list of names after `AS`.").WithCode(10084)
		}
		expanded, err := site.expandStar(written.Expr)
		if err != nil {
			return err
		}
		if k.items = append(k.items, expanded...); expanded != nil {
			continue
		}
		e, err := site.expr(written.Expr)
		if err != nil {
			return err
		}
		output := plan.Output{Span: written.Span()}
		output.Name, output.Named = k.nameOf(written, e)
		k.items = append(k.items, item{output, e})
	}
	return k.count(len(k.items) / 16)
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
	return diag.Errorf(KindMisplaced, call.Span(), "`%s` makes rows, so it must be the only thing selected.", call.Name.Name).WithCode(10081).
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

func (k *block) project(node *plan.Node, domain *plan.Domain) (answer, error) {
	compute, selected := &plan.Compute{}, answer{}
	for i := range k.items {
		it := &k.items[i]
		it.Column = columnFor(compute, it.expr, it.Name)
		it.Type, it.Role = it.Column.Type, it.Column.Role
		selected.outputs = append(selected.outputs, it.Output)
	}
	selected.node = plan.New(compute, node)
	if k.syntax.Distinct {
		selected.node = k.distinct(selected.node, selected.columns(), domain)
	}
	unselected := k.order.overOutputs(k.items)
	if unselected != nil && (k.syntax.Distinct || k.order.clause != "ORDER BY" && !k.rules.ShufflesByUnselected) {
		return answer{}, diag.Errorf(KindColumnNotFound, unselected.Span, "`%s` can only use the selected columns here, and `%s` is not among them.",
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
	if code := slices.IndexFunc([]int{len(query.SortBy), len(query.ClusterBy), len(query.DistributeBy)}, func(n int) bool { return n > 0 }); code >= 0 {
		return answer{}, diag.Errorf(KindMisplaced, written.Span(), "`%s` cannot be selected together with `SORT BY`, `CLUSTER BY` or `DISTRIBUTE BY`.",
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
