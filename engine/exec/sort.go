package exec

import (
	"slices"
	"sort"

	"hivelab/engine/budget"
	"hivelab/engine/plan"
	"hivelab/engine/tasks"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/vector/order"
)

// shuffler holds rows, to sort them by reducer and then by key.
type shuffler struct {
	*Job
	*plan.Shuffle
	// exprs are the held columns: those to hand on, then what else is needed. The reducer, if there
	// are several, comes last.
	exprs    []*plan.Expr
	finder   plan.Finder
	keySlots []int
	account  budget.Account
	held     *store
	dealer   tasks.Dealer
	reducers *vector.Vector
	// tasks is Reducers, and one more for a skew join.
	tasks int
	// edge is nil if the shuffle is counted at the join or the group that it is of.
	edge *tasks.Edge
	// admit, if set, picks the rows that may yet be among the first. As in Hive, a mapper sends no others.
	admit func(chunk) []int32
	// origins says where runs of the held rows came from, if a writer may ask.
	origins []origin
	follows bool
}

type origin struct {
	firstRow int
	trail    *tasks.Trail
}

// followedRows is how many of a shuffle's first rows are sent on with their trails, as is the first of each reducer.
const followedRows = 256

func (j *Job) newShuffler(step plan.Step, columns []*plan.Column) *shuffler {
	shuffle := plan.ShuffleOf(step)
	s := &shuffler{Job: j, Shuffle: shuffle, exprs: plan.Refs(columns), tasks: shuffle.Reducers, reducers: vector.New(types.Int)}
	s.dealer = tasks.Dealer{Lanes: shuffle.Reducers, Hash: shuffle.Hash}
	if edges := j.Graph.Into(step); edges != nil && edges[0].Kind == tasks.Shuffle {
		s.edge = edges[0]
	}
	for _, key := range shuffle.Keys {
		s.keySlots = append(s.keySlots, s.slotOf(key.Expr))
	}
	return s
}

// slotOf returns the place of e among the held columns, adding it if need be.
func (s *shuffler) slotOf(e *plan.Expr) int {
	slot := s.finder.Index(e, len(s.exprs), func(i int) *plan.Expr { return s.exprs[i] })
	if slot < 0 {
		slot, s.exprs = len(s.exprs), append(s.exprs, e)
	}
	return slot
}

func (s *shuffler) newHeld() *store {
	held := newStore(&s.account, s.exprs)
	if s.tasks > 1 {
		held.Columns = append(held.Columns, vector.New(types.Int))
	}
	return held
}

// deal runs the input and counts its rows. take is given each chunk, with the reducer of each row or nil if there is only one.
func (s *shuffler) deal(input *plan.Node, take func(c chunk, reducers []int32) error) error {
	exprs := s.exprs
	if s.Reducers > 1 {
		exprs = slices.Concat(exprs, s.By)
	}
	return s.evaluate(input, exprs, func(c chunk) error {
		values, keys := c.Columns[:len(s.exprs)], c.Columns[len(s.exprs):]
		if s.admit != nil {
			c.rows = s.admit(c)
		}
		if len(c.rows) == 0 {
			return nil
		}
		reducers := s.dealer.Deal(c.task, keys, c.rows)
		if s.edge != nil {
			s.edge.Count(c.task, keys, values, c.rows, reducers)
		}
		return take(chunk{&vector.Batch{Columns: values, Len: c.Len}, c.rows, c.task}, reducers)
	})
}

// fill runs the input. add is given each chunk, with the columns to hold.
func (s *shuffler) fill(input *plan.Node, add consumer) error {
	s.held = s.newHeld()
	return s.deal(input, func(c chunk, reducers []int32) error {
		if s.follows {
			s.origins = append(s.origins, origin{s.held.Len, s.leaving(c.task)})
		}
		if s.tasks <= 1 {
			return add(c)
		}
		column := vector.Constant(types.IntValue(types.Int, 0))
		if reducers != nil {
			column = s.reducers
			column.Resize(c.Len)
			for k, row := range c.rows {
				column.Ints[row] = int64(reducers[k])
			}
		}
		return add(chunk{&vector.Batch{Columns: append(slices.Clone(c.Columns), column), Len: c.Len}, c.rows, 0})
	})
}

// leaving returns the trail of the chunk in hand, once it has left its task.
//
//go:noinline
func (s *shuffler) leaving(task int) *tasks.Trail {
	if s.edge == nil {
		return s.trail
	}
	return &tasks.Trail{Task: s.edge.Sources[min(task, len(s.edge.Sources)-1)], File: -1, Before: s.trail}
}

// stream hands on each chunk's rows by reducer, without holding any.
// For a total, only each reducer's first row matters, so the dealing ends once all have had one.
func (s *shuffler) stream(input *plan.Node, totalled bool, emit consumer) error {
	idle := slices.Repeat([]bool{true}, s.Reducers)
	return s.deal(input, func(c chunk, reducers []int32) error {
		before := s.trail
		defer func() { s.trail = before }()
		trail := s.leaving(c.task)
		if reducers == nil {
			s.trail, c.task = trail, 0
			return emit(c)
		}
		starts, members := byKey(reducers, s.Reducers)
		for reducer := range s.Reducers {
			rows := members[starts[reducer]:starts[reducer+1]]
			if len(rows) == 0 {
				continue
			}
			s.trail, idle[reducer] = trail, false
			if err := emit(chunk{c.Batch, rows, reducer}); err != nil {
				return err
			}
		}
		if totalled && s.edge == nil && !slices.Contains(idle, true) {
			s.dealer.Lanes = 1
		}
		return nil
	})
}

// setAside moves the rows of a skew join's hot keys to the task after the reducers.
func (s *shuffler) setAside(step *plan.Sort) {
	keys := make([]*vector.Vector, len(s.keySlots))
	for i, slot := range s.keySlots {
		keys[i] = s.held.Columns[slot]
	}
	for _, row := range s.Graph.SetAside(step, keys, s.held.Len) {
		s.reducerColumn().Ints[row] = int64(s.Reducers)
	}
}

//go:noinline
func (s *shuffler) key(columns []*vector.Vector, i int) order.Key {
	return order.Key{Column: columns[s.keySlots[i]], Descending: s.Keys[i].Descending, NullsLast: s.Keys[i].NullsLast}
}

// sorted orders the held rows. The first key is always the reducer. With a limit, it may leave out rows
// past that many among those that agree on the first few of the shuffle's keys.
func (s *shuffler) sorted(limit, within int) (order.Sorted, error) {
	keys := []order.Key{{Column: s.reducerColumn()}}
	for i := range s.Keys {
		keys = append(keys, s.key(s.held.Columns, i))
	}
	return order.Sort(s.ctx, order.Job{Keys: keys, Rows: s.held.Len, ReverseTies: s.ReverseTies, Limit: limit, Within: 1 + within})
}

//go:noinline
func (s *shuffler) reducerColumn() *vector.Vector {
	if s.tasks > 1 {
		return s.held.Columns[len(s.exprs)]
	}
	return vector.Constant(types.IntValue(types.Int, 0))
}

// eachRun calls send with runs of the sorted rows that fit a batch and belong to one reducer.
func (s *shuffler) eachRun(rows []int32, send func(from, to, task int) error) error {
	reducers := s.reducerColumn()
	for from := 0; from < len(rows); {
		task, to := reducers.Int(rows[from]), min(from+s.BatchSize, len(rows))
		if reducers.Int(rows[to-1]) != task {
			to = from + slices.IndexFunc(rows[from:], func(row int32) bool { return reducers.Int(row) != task })
		}
		s.trail = nil
		if s.follows && (from < followedRows || reducers.Int(rows[from-1]) != task) {
			to = from + 1
			after := sort.Search(len(s.origins), func(i int) bool { return s.origins[i].firstRow > int(rows[from]) })
			s.trail = s.origins[after-1].trail
		}
		if err := send(from, to, int(task)); err != nil {
			return err
		}
		from = to
	}
	return nil
}

func (j *Job) sort(n *plan.Node, step *plan.Sort, emit consumer) error {
	s := j.newShuffler(step, n.Columns)
	defer s.account.Close()
	if step.Streams {
		return s.stream(n.Inputs[0], j.totalled == n, emit)
	}
	s.follows = j.query.Writes && step.Top == 0
	skewed := step.SkewedAt > 0 && j.Graph != nil
	if skewed {
		s.tasks++
	}
	if err := s.fill(n.Inputs[0], s.keeping(step.Top, 0)); err != nil {
		return err
	}
	if skewed {
		s.setAside(step)
	}
	sorted, err := s.sorted(step.Top, 0)
	if err != nil {
		return err
	}
	var out gatherer
	return s.eachRun(sorted.Rows, func(from, to, task int) error {
		return emit(dense(out.gather(s.held.Columns[:len(n.Columns)], sorted.Rows[from:to]), to-from, task))
	})
}
