package bind

import (
	"slices"
	"strconv"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/types"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
	"hivelab/parser/stack"
)

// answer is a bound query: the node that makes its rows, and which of that node's columns it selects.
type answer struct {
	node    *plan.Node
	outputs []plan.Output
}

// placement is where a query stands.
type placement struct {
	outermost bool
	// outer is set for a subquery in an expression.
	outer *correlation
}

func (a answer) columns() []*plan.Column {
	columns := make([]*plan.Column, len(a.outputs))
	for i, output := range a.outputs {
		columns[i] = output.Column
	}
	return columns
}

func (a answer) items() []item {
	items := make([]item, len(a.outputs))
	for i, output := range a.outputs {
		items[i] = item{Output: output, expr: plan.Ref(output.Column)}
	}
	return items
}

func outputOf(column *plan.Column, name string, span diag.Span) plan.Output {
	return plan.Output{Name: name, Type: column.Type, Role: column.Role, Span: span, Named: true, Column: column}
}

func madeUpName(position int) string { return "_c" + strconv.Itoa(position) }

func (b *binder) bindQuery(query *ast.Query, where placement) (answer, error) {
	stack.Guard()
	outside := b.with
	defer func() { b.with = outside }()
	if err := b.declare(query.With); err != nil {
		return answer{}, err
	}
	if err := checkOrderClauses(query); err != nil {
		return answer{}, err
	}
	var inner answer
	var err error
	switch body := query.Body.(type) {
	case *ast.Select:
		return b.selection(body, query, where)
	case *ast.SetOp:
		inner, err = b.setOperation(body)
	case *ast.Values:
		inner, err = b.values(body, where.outermost && b.query.Writes)
	case *ast.Query:
		if !isOrdered(query) && query.Limit == nil {
			return b.bindQuery(body, where)
		}
		inner, err = b.bindQuery(body, placement{})
	}
	if err != nil {
		return answer{}, err
	}
	return b.finish(inner, query, where)
}

// finish orders and cuts an answer, using only its own columns.
func (b *binder) finish(inner answer, query *ast.Query, where placement) (answer, error) {
	order, err := b.at("", scopeOf("", inner.outputs)).ordering(query, inner.items())
	if err != nil {
		return answer{}, err
	}
	inner.node, err = b.orderAndLimit(inner.node, query, order, where)
	return inner, err
}

func (b *binder) branch(body ast.QueryBody) (answer, error) {
	return b.bindQuery(&ast.Query{Loc: ast.Loc{At: body.Span()}, Body: body}, placement{})
}

// branchesOf lists the operands of a chain of unions that can be one step.
func branchesOf(op *ast.SetOp) []ast.QueryBody {
	branches := []ast.QueryBody{op.Right}
	left := op.Left
	for op.Op == ast.Union {
		inner, ok := left.(*ast.SetOp)
		if !ok || inner.Op != ast.Union || op.All && !inner.All {
			break
		}
		branches, left = append(branches, inner.Right), inner.Left
	}
	branches = append(branches, left)
	slices.Reverse(branches)
	return branches
}

func (b *binder) setOperation(op *ast.SetOp) (answer, error) {
	defer b.leave()
	if err := b.enter(); err != nil {
		return answer{}, err
	}
	if op.Op != ast.Union {
		if err := b.needOptimiser(op, "`"+string(op.Op)+"`", 0); err != nil {
			return answer{}, err
		}
	}
	bodies := branchesOf(op)
	branches, err := each(bodies, b.branch)
	if err != nil {
		return answer{}, err
	}
	step := &plan.SetOp{Op: op.Op, All: op.All || op.Op == ast.Union}
	outputs := slices.Clone(branches[0].outputs)
	for i, branch := range branches {
		if len(branch.outputs) != len(outputs) {
			return answer{}, diag.Errorf(KindColumnCount, bodies[i].Span(), "The first query of this `%s` has %s, but this one has %d.",
				op.Op, words.Plural(len(outputs), "column"), len(branch.outputs)).
				WithHint("Columns are matched by position. Fill a gap with `NULL`.")
		}
		for k, output := range branch.outputs {
			common, ok := types.CommonForUnion(outputs[k].Type, output.Type)
			if !ok {
				return answer{}, diag.Errorf(KindTypeMismatch, output.Span, "Column %d of this `%s` is `%s` here, but `%s` before.",
					k+1, op.Op, output.Type, outputs[k].Type).
					WithHint("Columns are matched by position. Check the order, or `CAST` one side.")
			}
			outputs[k].Type = common
		}
	}
	for k := range outputs {
		outputs[k].Column, outputs[k].Role = &plan.Column{Name: outputs[k].Name, Type: outputs[k].Type}, catalog.RolePlain
		step.Outputs = append(step.Outputs, outputs[k].Column)
	}
	inputs := make([]*plan.Node, len(branches))
	for i, branch := range branches {
		casts, sources := &plan.Compute{}, branch.columns()
		for k, source := range sources {
			converted, err := b.cast(plan.Ref(source), outputs[k].Type)
			if err != nil {
				return answer{}, placed(err, branch.outputs[k].Span)
			}
			sources[k] = columnFor(casts, converted, source.Name)
		}
		inputs[i], step.Sources = plan.New(casts, branch.node), append(step.Sources, sources)
	}
	node := plan.New(step, inputs...)
	switch {
	case op.Op != ast.Union:
		node = plan.Shuffled(node, b.tx.Settings, string(op.Op), plan.Refs(step.Outputs))
	case !op.All:
		node = b.distinct(node, step.Outputs, nil)
	}
	return answer{node, outputs}, nil
}

// columnFor returns the column that holds e, which compute makes unless it exists.
func columnFor(compute *plan.Compute, e *plan.Expr, name string) *plan.Column {
	if e.Op == plan.OpColumn {
		return e.Column
	}
	column := &plan.Column{Name: name, Type: e.Type}
	compute.Values = append(compute.Values, plan.Named{Column: column, Expr: e})
	return column
}

func (b *binder) distinct(node *plan.Node, columns []*plan.Column, domain *plan.Domain) *plan.Node {
	step, seen := &plan.Aggregate{}, plan.Set{}
	if domain != nil {
		columns = append(domain.Columns(), columns...)
	}
	for _, column := range columns {
		if !seen[column] {
			seen[column] = true
			step.Keys = append(step.Keys, plan.Named{Column: column, Expr: plan.Ref(column)})
		}
	}
	b.orderKeys(step, node)
	return plan.Shuffled(plan.New(step, node), b.tx.Settings, "DISTINCT", plan.Refs(step.KeyColumns()))
}
