package exec

import (
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/function"
	"hivelab/engine/plan"
	"hivelab/engine/tasks"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/vector/distinct"
)

// tally is one aggregate over many groups.
type tally struct {
	function.Accumulator
	// seen, for DISTINCT, holds each group's number with the arguments that it has had.
	seen   *distinct.Index
	fresh  gatherer
	groups *vector.Vector
	kept   []int32
	// counted, for DISTINCT, is called with each row's number in seen, and the rows whose numbers are new.
	counted func(ids, fresh []int32)
	sent    partials
}

func newTally(call plan.Aggregation) *tally {
	t := &tally{Accumulator: call.Call.Accumulator()}
	if call.Distinct {
		t.seen, t.groups = new(distinct.Index), vector.New(types.Int)
	}
	return t
}

func (t *tally) add(groups []int32, groupCount int, args []*vector.Vector, n int) error {
	if t.seen == nil {
		return t.Update(groups, groupCount, args, n)
	}
	key := args
	if groups != nil {
		key = append(slices.Clip(args), numbers(t.groups, groups))
	}
	ids, fresh := t.seen.Add(key, vector.All(n))
	if t.counted != nil {
		t.counted(ids, fresh)
	}
	if len(fresh) == 0 {
		return nil
	}
	if groups != nil {
		t.kept = sized(t.kept, len(fresh))
		for k, row := range fresh {
			t.kept[k] = groups[row]
		}
		groups = t.kept
	}
	return t.Update(groups, groupCount, t.fresh.gather(args, fresh), len(fresh))
}

func (t *tally) reset() {
	t.Reset()
	if t.seen != nil {
		t.seen = new(distinct.Index)
	}
}

func (t *tally) size() int64 {
	if t.seen != nil {
		return t.Size() + t.seen.Size() + t.sent.size()
	}
	return t.Size()
}

// numbers fills a vector with these integers.
//
//go:noinline
func numbers(v *vector.Vector, values []int32) *vector.Vector {
	v.Resize(len(values))
	for i, value := range values {
		v.Ints[i] = int64(value)
	}
	return v
}

type grouper struct {
	step    *plan.Aggregate
	index   distinct.Index
	keys    *store
	tallies []*tally
	memory  meter

	// sent counts the groups that mappers send, unless a DISTINCT has them send its values.
	sent    partials
	task    int
	results []*vector.Vector
	fresh   []int32
	// ends has the number of groups at the end of each task, where mappers keep their own.
	ends []int
}

func (j *Job) aggregate(n *plan.Node, step *plan.Aggregate, emit consumer) error {
	var account budget.Account
	defer account.Close()
	columns := step.KeyColumns()
	g := &grouper{step: step, keys: newStore(&account, plan.Refs(columns)), memory: meter{account: &account}}
	for _, call := range step.Calls {
		g.tallies, columns = append(g.tallies, newTally(call)), append(columns, call.Column)
	}
	answer, err := j.groupsOnce(n, func() (*vector.Batch, error) { return j.group(n, g) })
	if err != nil {
		return err
	}
	emit = picking(columns, n.Columns, emit)
	if step.Buckets == nil {
		return j.send(answer, 0, emit)
	}
	from := 0
	for task, to := range g.ends {
		if to > from {
			if err := j.send(&vector.Batch{Columns: sliced(answer.Columns, from, to), Len: to - from}, task, emit); err != nil {
				return err
			}
			from = to
		}
	}
	return nil
}

func (j *Job) group(n *plan.Node, g *grouper) (*vector.Batch, error) {
	g.countInto(j.Graph.Into(g.step))
	if edges := g.sent.edges; len(g.step.Keys) == 0 && edges != nil && edges[0].Combines && len(j.Graph.After(n.Inputs[0])) == 0 {
		j.totalled = n.Inputs[0]
	}
	if err := j.evaluate(n.Inputs[0], g.step.Exprs(), g.adder()); err != nil {
		return nil, err
	}
	if err := g.totalOfNothing(); err != nil {
		return nil, err
	}
	if domain := j.domains[g.step.Each]; domain != nil {
		if _, err := g.groupsOf(domain.Columns, domain.Len); err != nil {
			return nil, err
		}
		j.notePadding(g.step.Each, g.fresh)
	}
	answer := g.keys.Batch
	for _, t := range g.tallies {
		result, err := t.Result(answer.Len)
		if err != nil {
			return nil, err
		}
		answer.Columns = append(answer.Columns, result)
	}
	return &answer, nil
}

// adder pays for what an aggregate keeps only after it has taken it, so those that keep values get few at a time.
func (g *grouper) adder() consumer {
	keepsValues := func(call plan.Aggregation) bool { return call.Distinct || !call.Column.Type.IsNumeric() }
	if !slices.ContainsFunc(g.step.Calls, keepsValues) {
		return g.add
	}
	var some gatherer
	return inPieces(func(c chunk) error {
		if len(c.rows) < c.Len {
			c = dense(some.gather(c.Columns, c.rows), len(c.rows), c.task)
		}
		return g.add(c)
	})
}

func (g *grouper) countInto(edges []*tasks.Edge) {
	g.sent.edges = edges
	for i, t := range g.tallies {
		g.results = append(g.results, partialResult)
		if g.step.Calls[i].Distinct && edges != nil && edges[0].Combines {
			t.sent.edges, g.sent.edges = edges, nil
		}
	}
}

// count counts what the task sends for n rows in these groups.
func (g *grouper) count(groups []int32, keys, args []*vector.Vector, n int) {
	switch {
	case g.sent.edges == nil:
		return
	case !g.sent.edges[0].Combines && groups == nil:
		groups = make([]int32, n)
	case groups == nil: // the one group, which is the same in every row
		groups = vector.All(1)
	}
	if g.sent.edges[0].Combines {
		args = g.results
	}
	if len(g.fresh) > 0 || g.sent.repeats() {
		g.sent.send(g.task, groups, g.fresh, keys, slices.Concat(keys, args))
	}
}

func (g *grouper) add(c chunk) error {
	g.task = c.task
	keys, args := c.Columns[:len(g.step.Keys)], c.Columns[len(g.step.Keys):]
	if g.step.Sets == nil {
		err := g.update(keys, args, c.Len)
		if g.step.Buckets != nil {
			g.ends = append(g.ends, make([]int, max(c.task+1-len(g.ends), 0))...)
			g.ends[len(g.ends)-1] = g.keys.Len
		}
		return err
	}
	for _, set := range g.step.Sets {
		if err := g.update(g.masked(keys, set), args, c.Len); err != nil {
			return err
		}
	}
	return nil
}

// masked returns the keys of one grouping set: NULL for those that it leaves out, and then its number.
func (g *grouper) masked(keys []*vector.Vector, set uint64) []*vector.Vector {
	masked := append(slices.Clone(keys), vector.Constant(types.IntValue(g.step.SetID.Type, int64(set))))
	for i, key := range g.step.Keys {
		if set>>(len(keys)-1-i)&1 == 1 {
			masked[i] = vector.Constant(types.Null(key.Column.Type))
		}
	}
	return masked
}

// groupsOf returns the group of each of n rows, or nil if there are no keys and so one group.
func (g *grouper) groupsOf(keys []*vector.Vector, n int) ([]int32, error) {
	if len(keys) == 0 {
		g.fresh = vector.All(1 - g.keys.Len)
		g.keys.Len = 1
		return nil, nil
	}
	groups, fresh := g.index.Add(keys, vector.All(n))
	g.fresh = fresh
	if len(fresh) == 0 {
		return groups, nil
	}
	return groups, g.keys.add(keys, fresh)
}

func (g *grouper) update(keys, args []*vector.Vector, n int) error {
	groups, err := g.groupsOf(keys, n)
	if err != nil {
		return err
	}
	g.count(groups, keys, args, n)
	size := g.index.Size() + g.sent.size()
	for i, t := range g.tallies {
		count := len(g.step.Calls[i].Args)
		if t.sent.edges != nil {
			values := slices.Concat(keys, args[:count])
			t.counted = func(ids, fresh []int32) { t.sent.send(g.task, ids, fresh, keys, values) }
		}
		if err := t.add(groups, g.keys.Len, args[:count], n); err != nil {
			return err
		}
		args, size = args[count:], size+t.size()
	}
	return g.memory.raise(size)
}

// totalOfNothing makes the one group that exists even with no rows.
func (g *grouper) totalOfNothing() (err error) {
	total := uint64(1)<<len(g.step.Keys) - 1
	switch {
	case g.keys.Len > 0:
	case len(g.keys.Columns) == 0:
		g.keys.Len = 1
	case g.step.GrandTotalOfNoRows && slices.Contains(g.step.Sets, total):
		_, err = g.groupsOf(g.masked(make([]*vector.Vector, len(g.step.Keys)), total), 1)
	}
	return err
}
