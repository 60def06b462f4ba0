package optimize

import (
	"hivelab/engine/plan"
	"hivelab/engine/types"
)

const fetchConversion = "hive.fetch.task.conversion"

// chooseFetch decides whether Hive's client would read the files itself. It does for a query that
// only filters one small table, and it skips and samples files in other ways than a job.
func (o *optimizer) chooseFetch() error {
	settings := o.tx.Settings
	if o.query.Writes || settings.Get(fetchConversion) != "more" {
		return nil
	}
	for n := o.query.Root; ; n = n.Inputs[0] {
		switch step := n.Step.(type) {
		case *plan.Compute, *plan.Filter, *plan.Limit, *plan.Generate:
		case *plan.Values:
			o.query.Fetched = step.Source == ""
			return nil
		case *plan.Scan:
			most := settings.Int(fetchConversion + ".threshold")
			o.query.Fetched = most < 0 || o.weigh(n) <= most
			return nil
		default:
			return nil
		}
	}
}

// unpadConstants makes a fetch print the decimals that Hive knows to be constant as they were computed.
// An output's column then has fewer places than its type.
func (o *optimizer) unpadConstants() error {
	if !o.query.Fetched || !o.tx.Profile().UnpadsConstants {
		return nil
	}
	known, unpadded := constantColumns(o.query.Root), &plan.Compute{}
	for i, output := range o.query.Columns {
		if value, ok := known[output.Column]; ok && output.Type.Kind == types.KindDecimal && !value.IsNull() {
			value = types.Cast(value, output.Type, &o.tx.Profile().Rules).Unpadded()
			o.query.Columns[i].Column = &plan.Column{Name: output.Column.Name, Type: value.Type}
			unpadded.Values = append(unpadded.Values, plan.Named{Column: o.query.Columns[i].Column, Expr: plan.Constant(value)})
		}
	}
	if len(unpadded.Values) > 0 {
		o.query.Root = plan.New(unpadded, o.query.Root)
	}
	return nil
}

// constantColumns finds the columns that are computed as a constant, or filtered to equal one.
func constantColumns(root *plan.Node) map[*plan.Column]types.Value {
	known := map[*plan.Column]types.Value{}
	root.Walk(func(n *plan.Node) {
		switch step := n.Step.(type) {
		case *plan.Compute:
			for _, value := range step.Values {
				if value.Expr.Op == plan.OpConstant {
					known[value.Column] = value.Expr.Value
				}
			}
		case *plan.Scan:
			for _, condition := range step.Conditions {
				if operand, op, value, ok := condition.Comparison(); ok && op == "=" {
					if operand.Op == plan.OpCast && operand.Name == "" && operand.Type.Kind == types.KindDecimal {
						operand = operand.Args[0]
					}
					known[operand.Column] = value
				}
			}
		}
	})
	return known
}
