package exec

import (
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/plan"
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
	keySlots []int
	account  budget.Account
	held     *store
	random   javaRandom
	reducers *vector.Vector
	hashes   []int32
}

func (j *Job) newShuffler(shuffle *plan.Shuffle, columns []*plan.Column) *shuffler {
	s := &shuffler{Job: j, Shuffle: shuffle, exprs: plan.Refs(columns), random: newJavaRandom(dealingSeed)}
	for _, key := range shuffle.Keys {
		s.keySlots = append(s.keySlots, s.slotOf(key.Expr))
	}
	return s
}

// slotOf returns the place of e among the held columns, adding it if need be.
func (s *shuffler) slotOf(e *plan.Expr) int {
	slot := slices.IndexFunc(s.exprs, e.Equal)
	if slot < 0 {
		slot, s.exprs = len(s.exprs), append(s.exprs, e)
	}
	return slot
}

func (s *shuffler) newHeld() *store {
	held := newStore(&s.account, s.exprs)
	if s.Reducers > 1 {
		held.Columns = append(held.Columns, vector.New(types.Int))
	}
	return held
}

// fill runs the input. add is given each chunk, with the columns to hold.
func (s *shuffler) fill(input *plan.Node, add consumer) error {
	s.held = s.newHeld()
	if s.Reducers <= 1 {
		return s.evaluate(input, s.exprs, add)
	}
	s.reducers = vector.New(types.Int)
	return s.evaluate(input, slices.Concat(s.exprs, s.By), func(c chunk) error {
		s.deal(c.Columns[len(s.exprs):], c.Len)
		return add(dense(append(slices.Clone(c.Columns[:len(s.exprs)]), s.reducers), c.Len, 0))
	})
}

// deal picks the reducers of n rows.
func (s *shuffler) deal(by []*vector.Vector, n int) {
	s.hashes = sized(s.hashes, n)
	vector.BucketHashes(s.Hash, by, vector.All(n), s.hashes)
	s.reducers.Resize(n)
	for k, hash := range s.hashes {
		if len(by) == 0 {
			hash = s.random.next()
		}
		s.reducers.Ints[k] = int64(types.Bucket(hash, s.Reducers))
	}
}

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

func (s *shuffler) reducerColumn() *vector.Vector {
	if s.Reducers > 1 {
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
		if err := send(from, to, int(task)); err != nil {
			return err
		}
		from = to
	}
	return nil
}

func (j *Job) sort(n *plan.Node, step *plan.Sort, emit consumer) error {
	s := j.newShuffler(&step.Shuffle, n.Columns)
	defer s.account.Close()
	if err := s.fill(n.Inputs[0], s.keeping(step.Top, 0)); err != nil {
		return err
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

// dealingSeed is the seed with which Hive deals rows to reducers when no key picks one.
const dealingSeed = 12345

// javaRandom is the generator that the documentation of java.util.Random specifies.
type javaRandom uint64

const javaMultiplier = 0x5DEECE66D

func newJavaRandom(seed uint64) javaRandom { return javaRandom(seed ^ javaMultiplier) }

func (r *javaRandom) next() int32 {
	*r = (*r*javaMultiplier + 0xB) & (1<<48 - 1)
	return int32(*r >> 16)
}
