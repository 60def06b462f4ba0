package exec

import (
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/plan"
	"hivelab/engine/plan/eval"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/vector/distinct"
	"hivelab/parser/diag"
)

// KindManyRows is the kind of the error for a subquery that stands for one value and gives several.
const KindManyRows diag.Kind = "subquery-many-rows"

// answers is what a subquery gave for each set of outer values, by the ID of those values. A subquery
// that is not correlated has only ID 0.
type answers struct {
	step *plan.Subquery
	// rows has the place of a scalar's value in values, or of ANY's likeliest match, and is 0 for other kinds.
	// It is noRow where none came.
	rows    []int32
	values  *store
	members distinct.Index // for IN: pairs of ID and value
	hasNull []bool
	memory  meter
	// filters says that outer rows which IN does not find may be dropped early. values then has the members.
	filters bool

	out    *vector.Vector
	picked []int32
}

func (j *Job) subquery(n *plan.Node, step *plan.Subquery, emit consumer) error {
	var account budget.Account
	defer account.Close()
	input := n.Inputs[0]
	id, count := plan.Constant(types.IntValue(types.Int, 0)), 1
	columns, replay := input.Columns, func(consume consumer) error { return j.produce(input, consume) }
	if step.Domain != nil {
		var err error
		if replay, err = j.holdOuterRows(&account, input, step.Domain, identityOf(step, n.Inputs[1])); err != nil {
			return err
		}
		id, count, columns = plan.Ref(step.Domain.ID), j.domains[step.Domain].Len, append(slices.Clip(columns), step.Domain.ID)
	}
	a := &answers{
		step: step, rows: slices.Repeat([]int32{noRow}, count), hasNull: make([]bool, count),
		memory: meter{account: &account}, out: vector.New(step.Output.Type),
	}
	made, asked := []*plan.Expr{id}, []*plan.Expr{id}
	if step.Value != nil {
		made = append(made, step.Value)
		a.values = newStore(&account, made[1:])
	}
	if step.Operand != nil {
		asked = append(asked, step.Operand)
		a.filters = step.Kind == plan.In && step.Domain == nil && step.Value.Type.Class() == types.Ints &&
			j.required[n] == step.Output && len(j.Graph.After(n)) == 0
	}
	if step.Kind == plan.Exists && step.Domain != nil {
		j.existence[n.Inputs[1]] = step.Domain
	}
	if err := j.evaluate(n.Inputs[1], made, a.add); err != nil {
		return err
	}
	if a.filters {
		j.passDown(input, step.Operand, a.values.Columns[0])
	}
	passed := slices.DeleteFunc(slices.Clone(n.Columns), func(column *plan.Column) bool { return column == step.Output })
	compute := eval.LayoutOf(columns).CompileList(append(plan.Refs(passed), asked...))
	emit = picking(append(passed, step.Output), n.Columns, repeating(emit))
	return replay(func(c chunk) error {
		values, err := compute(c.Batch, c.rows)
		if err != nil {
			return err
		}
		answer := a.answer(values[len(passed):], len(c.rows))
		return emit(dense(append(slices.Clone(values[:len(passed)]), answer), len(c.rows), c.task))
	})
}

// asksIfAny reports whether one side of a join is the outer values of an EXISTS, which needs only one pair for each.
func (j *Job) asksIfAny(join, side *plan.Node) bool {
	domain, is := side.Step.(*plan.Domain)
	return is && j.existence[join] == domain && len(j.Graph.After(join)) == 0 && !isRandom(join.Step.(*plan.Join))
}

// holdOuterRows fills the domain from the input's rows, and returns a way to send those again, each with its ID.
//
//go:noinline
func (j *Job) holdOuterRows(
	account *budget.Account, input *plan.Node, domain *plan.Domain, identity []*plan.Expr,
) (func(consumer) error, error) {
	var index distinct.Index
	values, ids := newStore(account, plan.Refs(domain.Columns())), vector.New(types.Int)
	memory, slots := meter{account: account}, eval.LayoutOf(input.Columns).Slots(domain.Outer)
	var byTask []*store
	width := len(input.Columns)
	err := j.evaluate(input, append(plan.Refs(input.Columns), identity...), func(c chunk) error {
		key := []*vector.Vector{ids}
		for _, slot := range slots {
			key = append(key, c.Columns[slot])
		}
		found, fresh := index.Add(c.Columns[width:], c.rows)
		numbers(ids, found)
		if err := memory.raise(index.Size()); err != nil {
			return err
		}
		if err := values.add(key, fresh); err != nil {
			return err
		}
		for len(byTask) <= c.task {
			byTask = append(byTask, newStore(account, append(plan.Refs(input.Columns), plan.Ref(domain.ID))))
		}
		return byTask[c.task].add(append(slices.Clip(c.Columns[:width]), ids), c.rows)
	})
	j.domains[domain] = &values.Batch
	return func(consume consumer) error {
		for task, held := range byTask {
			if err := j.send(&held.Batch, task, consume); err != nil {
				return err
			}
		}
		return nil
	}, err
}

// add takes rows of the subquery: the ID and, but for EXISTS, the value.
func (a *answers) add(c chunk) error {
	switch a.step.Kind {
	case plan.Scalar, plan.Any:
		return a.addValues(c)
	case plan.In:
		_, fresh := a.members.Add(a.key(c.Columns), c.rows)
		if !a.filters {
			break
		}
		if err := a.values.add(c.Columns[1:], fresh); err != nil {
			return err
		}
	}
	for _, row := range c.rows {
		id := c.Columns[0].Int(row)
		a.rows[id], a.hasNull[id] = 0, a.hasNull[id] || a.step.Kind == plan.In && c.Columns[1].IsNull(row)
	}
	return a.memory.raise(a.members.Size())
}

// key leaves out the ID where there is only one.
func (a *answers) key(columns []*vector.Vector) []*vector.Vector {
	if a.step.Domain == nil {
		return columns[1:]
	}
	return columns
}

func (a *answers) addValues(c chunk) error {
	first, values := int32(a.values.Len), a.values.Columns[0]
	if err := a.values.add(c.Columns[1:], c.rows); err != nil {
		return err
	}
	for _, k := range c.rows {
		id, row := c.Columns[0].Int(k), first+k
		if a.rows[id] != noRow && a.step.Kind == plan.Scalar {
			return diag.Errorf(KindManyRows, a.step.Span, "This subquery stands for one value, but it gives more than one row.").
				WithHint("Sum its rows up with an aggregate such as `max`, or use `IN` to match any of them.")
		}
		if a.rows[id] == noRow || values.IsNull(a.rows[id]) || a.holds(values, a.rows[id], row) {
			a.rows[id] = row
		}
		a.hasNull[id] = a.hasNull[id] || values.IsNull(row)
	}
	return nil
}

// holds reports whether ANY's comparison is true of a row of left and a held value.
func (a *answers) holds(left *vector.Vector, row, held int32) bool {
	values, op := a.values.Columns[0], a.step.Comparison
	if left.IsNull(row) || values.IsNull(held) {
		return false
	}
	order := vector.Compare(left, row, values, held)
	return order == 0 && len(op) == 2 || order < 0 && op[0] == '<' || order > 0 && op[0] == '>'
}

// answer takes n outer rows: the ID and, for IN and ANY, the operand.
func (a *answers) answer(asked []*vector.Vector, n int) *vector.Vector {
	ids, kind := asked[0], a.step.Kind
	if kind == plan.Scalar && a.step.Domain == nil {
		if !a.out.Const {
			a.out.Gather(a.values.Columns[0], a.rows)
			a.out.Seal()
		}
		return a.out
	}
	a.picked = sized(a.picked, n)
	for k := range a.picked {
		a.picked[k] = a.rows[ids.Int(int32(k))]
	}
	if kind == plan.Scalar {
		a.out.Gather(a.values.Columns[0], a.picked)
		return a.out
	}
	a.out.Resize(n)
	clear(a.out.Ints)
	found, exists, isIn := a.picked, kind == plan.Exists, kind == plan.In
	if isIn {
		found = a.members.Find(a.key(asked), vector.All(n))
	}
	for _, k := range vector.All(n) {
		switch {
		case a.picked[k] == noRow:
		case exists, isIn && found[k] != distinct.Absent && !asked[1].IsNull(k), !isIn && a.holds(asked[1], k, found[k]):
			a.out.Ints[k] = 1
		case asked[1].IsNull(k) || a.hasNull[ids.Int(k)]:
			a.out.SetNull(k)
		}
	}
	return a.out
}
