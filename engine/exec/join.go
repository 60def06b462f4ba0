package exec

import (
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/plan"
	"hivelab/engine/plan/eval"
	"hivelab/engine/vector"
	"hivelab/engine/vector/distinct"
)

// joiner holds one side of a join by key, and streams the other past it.
type joiner struct {
	*Job
	step *plan.Join
	emit consumer
	// keepsStreamed and keepsHeld say whose unmatched rows are in the answer.
	keepsStreamed, keepsHeld bool
	mayStop                  bool

	held *store
	joinIndex
	heldMatched []bool
	// givesOneRow says that no streamed row is in the answer twice.
	givesOneRow bool
	// needsOne says that a streamed row is done with at its first partner. ends is set where that is so of held rows: those
	// of a key that have none yet are before its end.
	needsOne bool
	ends     []int32

	candidates, out *pairing
	test            eval.Test
	pairs           int64

	// For the chunk in hand: pairs yet to be tested, pairs to send, and how many of its rows are dealt with.
	streamedRows, heldRows []int32
	outStreamed, outHeld   []int32
	settled                int
	lastMatched            int32
	found                  []int32
}

func (j *Job) join(n *plan.Node, step *plan.Join, emit consumer) error {
	var account budget.Account
	defer account.Close()
	x := &joiner{Job: j, step: step, emit: repeating(emit), keepsStreamed: step.KeepsLeft(), keepsHeld: step.KeepsRight(),
		mayStop: j.stoppable[n]}
	streamed, held := n.Inputs[0], n.Inputs[1]
	var streamedKeys, heldKeys []*plan.Expr
	for _, key := range step.Keys {
		streamedKeys, heldKeys = append(streamedKeys, key.Left), append(heldKeys, key.Right)
	}
	swapped := j.swapsSides(n, step)
	if swapped {
		x.emit = inFirstTask(x.emit)
	}
	if step.HoldLeft != swapped {
		streamed, held, streamedKeys, heldKeys = held, streamed, heldKeys, streamedKeys
		x.keepsStreamed, x.keepsHeld = x.keepsHeld, x.keepsStreamed
	}
	used := plan.Set{}
	used.AddUsed(step.Conditions...)
	tested := slices.DeleteFunc(slices.Concat(streamed.Columns, held.Columns), func(column *plan.Column) bool { return !used[column] })
	for _, column := range n.Columns {
		used[column] = true
	}
	stored := slices.DeleteFunc(slices.Clone(held.Columns), func(column *plan.Column) bool { return !used[column] })
	x.candidates, x.out = newPairing(tested, streamed.Columns, stored), newPairing(n.Columns, streamed.Columns, stored)
	x.test = eval.LayoutOf(tested).CompileTest(step.Conditions...)

	keys, err := x.hold(&account, held, plan.Refs(stored), heldKeys)
	if err != nil {
		return err
	}
	x.needsOne = step.LeftOnly() && !x.keepsHeld || j.asksIfAny(n, streamed)
	if j.asksIfAny(n, held) && !x.unique && x.held.Len > 0 {
		x.ends, x.heldMatched = slices.Clone(x.starts[1:]), make([]bool, x.held.Len)
	}
	const mostSieves = 4
	for i, key := range keys[:min(len(keys), mostSieves)] {
		if !x.keepsStreamed && !step.Keys[i].NullSafe && !isRandom(step) {
			j.passDown(streamed, streamedKeys[i], key)
		}
	}
	mayEncode := !j.query.Writes
	keysOf := eval.LayoutOf(streamed.Columns).CompileInPlace(streamedKeys)
	err = j.produce(streamed, func(c chunk) error {
		if mayEncode && *j.counts[n] > int64(max(x.held.Len, j.BatchSize)/4) {
			x.encodeHeld()
			mayEncode = false
		}
		keys, rows, err := keysOf(c.Batch, c.rows)
		if err != nil {
			return err
		}
		return x.probe(c, x.find(keys, rows))
	})
	if err != nil || !x.keepsHeld {
		return err
	}
	return x.sendUnmatchedHeld(newStore(&account, plan.Refs(streamed.Columns)).Columns)
}

// hold returns the values of the keys.
func (x *joiner) hold(account *budget.Account, side *plan.Node, columns, keys []*plan.Expr) ([]*vector.Vector, error) {
	all := slices.Concat(columns, keys)
	x.held = newStore(account, all)
	if err := x.evaluate(side, all, func(c chunk) error { return x.held.add(c.Columns, c.rows) }); err != nil {
		return nil, err
	}
	values := x.held.Columns[len(columns):]
	x.held.Columns = slices.Clone(x.held.Columns[:len(columns)])
	err := x.build(x.ctx, account, x.step, values, x.held.Len)
	x.givesOneRow = len(x.step.Conditions) == 0 && (x.step.LeftOnly() || x.unique)
	if x.keepsHeld {
		x.heldMatched = make([]bool, x.held.Len)
	}
	return values, err
}

// encodeHeld codes the held strings, which pays once many rows have been given copies of them.
func (x *joiner) encodeHeld() {
	var coder distinct.Coder
	for _, column := range x.held.Columns {
		if len(column.Spans) > 0 {
			coder.Encode(column, x.held.Len)
		}
	}
}

// probe joins a chunk of the streamed side, whose rows have keys with these numbers.
func (x *joiner) probe(c chunk, ids []int32) error {
	if !x.keepsStreamed {
		c.rows, ids = x.withPartners(c.rows, ids)
	}
	if len(ids) == 0 {
		return budget.Tick(x.ctx)
	}
	if x.givesOneRow {
		return x.lookUp(c, ids)
	}
	// A row that needs only one partner has its first few tested early, and then may skip the rest.
	const firstFew = 16
	if !x.mayStop && !x.needsOne && x.ends == nil {
		if err := x.afford(x.pairs + x.countPairs(ids)); err != nil {
			return err
		}
	}
	x.settled, x.lastMatched = 0, noRow
	for k, id := range ids {
		if id == distinct.Absent {
			continue
		}
		for n, member := range x.partners(id) {
			x.streamedRows, x.heldRows = append(x.streamedRows, c.rows[k]), append(x.heldRows, member)
			if len(x.heldRows) < x.BatchSize && (n != firstFew || !x.needsOne) {
				continue
			}
			if err := x.flush(c, false); err != nil {
				return err
			}
			if x.needsOne && x.lastMatched == c.rows[k] {
				break
			}
		}
	}
	return x.flush(c, true)
}

// partners lists the held rows of a key that are still wanted.
func (x *joiner) partners(id int32) []int32 {
	if x.ends == nil {
		return x.members[x.starts[id]:x.starts[id+1]]
	}
	wanted := slices.DeleteFunc(x.members[x.starts[id]:x.ends[id]], func(row int32) bool { return x.heldMatched[row] })
	x.ends[id] = x.starts[id] + int32(len(wanted))
	return wanted
}

// withPartners leaves out the rows whose key the held side lacks. It overwrites ids.
func (x *joiner) withPartners(rows, ids []int32) (keptRows, keptIDs []int32) {
	x.found = sized(x.found, len(ids))
	found, count := x.found, 0
	for k, id := range ids { // with no branch on the data, which would be guessed wrong
		found[count], ids[count] = rows[k], id
		count += int(uint32(^id) >> 31)
	}
	return found[:count], ids[:count]
}

func (x *joiner) countPairs(ids []int32) (pairs int64) {
	for _, id := range ids {
		if id != distinct.Absent {
			pairs += int64(x.starts[id+1] - x.starts[id])
		}
	}
	return pairs
}

//go:noinline
func (x *joiner) afford(pairs int64) error {
	if pairs > budget.MaxJoinPairs {
		return budget.Exceeded("pairs of rows in one join", budget.MaxJoinPairs)
	}
	return nil
}

// lookUp is probe for when each streamed row gives at most one row, so that its columns can stay in place.
func (x *joiner) lookUp(c chunk, ids []int32) error {
	if x.step.LeftOnly() {
		return x.emit(x.out.pairBeside(c, x.held.Columns, ids))
	}
	for k := 0; x.keepsHeld && k < len(ids); k++ {
		if ids[k] != distinct.Absent {
			x.heldMatched[ids[k]] = true
		}
	}
	held := len(x.held.Columns)
	switch {
	case len(ids) == c.Len || held == 0:
		return x.emit(x.out.pairBeside(c, x.held.Columns, ids))
	case len(ids)*len(x.out.slots) < c.Len*held: // fewer values to copy this way
		return x.emit(x.out.pair(c.Columns, c.rows, x.held.Columns, ids, c.task))
	}
	x.outHeld = sized(x.outHeld, c.Len)
	partners := x.outHeld
	for i := range partners {
		partners[i] = ids[0] // any will do for a row that is left out
	}
	for k, row := range c.rows {
		partners[row] = ids[k]
	}
	return x.emit(x.out.pairBeside(c, x.held.Columns, partners))
}

// flush tests the waiting pairs and sends the answer's rows, in the order of the streamed side.
func (x *joiner) flush(c chunk, last bool) error {
	x.pairs += int64(len(x.heldRows))
	if err := x.afford(x.pairs); err != nil {
		return err
	}
	streamed, held := x.streamedRows, x.heldRows
	x.streamedRows, x.heldRows = streamed[:0], held[:0]
	if len(x.step.Conditions) > 0 {
		candidates := x.candidates.pair(c.Columns, streamed, x.held.Columns, held, c.task)
		passed, err := x.test(candidates.Batch, candidates.rows)
		if err != nil {
			return err
		}
		for i, k := range passed {
			streamed[i], held[i] = streamed[k], held[k]
		}
		streamed, held = streamed[:len(passed)], held[:len(passed)]
	}
	if len(streamed) > 0 {
		x.lastMatched = streamed[len(streamed)-1]
	}
	if x.heldMatched != nil {
		for _, row := range held {
			x.heldMatched[row] = true
		}
	}
	if x.keepsStreamed || x.step.LeftOnly() {
		streamed, held = x.settle(c.rows, streamed, held, last)
	}
	return x.emit(x.out.pair(c.Columns, streamed, x.held.Columns, held, c.task))
}

// settle turns matches into the rows of a join that is not inner. A row that a later one has
// overtaken with no match of its own will get none.
func (x *joiner) settle(rows, streamed, held []int32, last bool) (outStreamed, outHeld []int32) {
	outStreamed, outHeld = x.outStreamed[:0], x.outHeld[:0]
	passUnmatched := func(before int32) {
		for ; x.settled < len(rows) && rows[x.settled] < before; x.settled++ {
			if x.keepsStreamed {
				outStreamed, outHeld = append(outStreamed, rows[x.settled]), append(outHeld, noRow)
			}
		}
	}
	for i, row := range streamed {
		passUnmatched(row)
		first := x.settled < len(rows) && rows[x.settled] == row
		if first {
			x.settled++
		}
		if first || !x.step.LeftOnly() {
			outStreamed, outHeld = append(outStreamed, row), append(outHeld, held[i])
		}
	}
	if last {
		passUnmatched(rows[len(rows)-1] + 1)
	}
	x.outStreamed, x.outHeld = outStreamed, outHeld
	return outStreamed, outHeld
}

func (x *joiner) sendUnmatchedHeld(empty []*vector.Vector) error {
	var unmatched []int32
	for row, matched := range x.heldMatched {
		if !matched {
			unmatched = append(unmatched, int32(row))
		}
	}
	none := slices.Repeat([]int32{noRow}, min(len(unmatched), x.BatchSize))
	for rows := range slices.Chunk(unmatched, x.BatchSize) {
		if err := x.emit(x.out.pair(empty, none[:len(rows)], x.held.Columns, rows, 0)); err != nil {
			return err
		}
	}
	return nil
}
