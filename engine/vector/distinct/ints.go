package distinct

import (
	"math"
	"math/bits"

	"hivelab/parser/stack"
)

// intTable numbers integers: in a plain array while they lie close together, and by hashing after that.
type intTable struct {
	numbering
	// seen counts the rows added and looked up, which is what pays for a large array.
	seen int64

	base   int64
	direct []int32

	slots []intSlot
	shift uint
}

type intSlot struct {
	key int64
	id  int32
}

const (
	smallRange   = 1 << 12
	rangePerRow  = 8
	rangePerKey  = 8
	mediumRange  = 1 << 21
	initialSlots = 64
)

func (t *intTable) size() int64 { return int64(4*cap(t.direct) + 16*cap(t.slots)) }

func (t *intTable) number(keys []int64, nulls []bool, rows, ids []int32, add bool) (count int) {
	t.seen += int64(len(rows))
	if !add && t.slots == nil && len(nulls) == 0 {
		t.findDirect(keys, rows, ids)
		return int(t.count)
	}
	for done := 0; done < len(rows); {
		if t.slots != nil {
			done += t.numberHashed(keys, nulls, rows[done:], ids[done:], add)
			if t.crowded() {
				t.rehash(t.seen - int64(len(rows)-done))
			}
			continue
		}
		done += t.numberDirect(keys, nulls, rows[done:], ids[done:], add)
		if done < len(rows) {
			t.widen(keys, nulls, rows[done:])
		}
	}
	return int(t.count)
}

func (t *intTable) findDirect(keys []int64, rows, ids []int32) {
	direct, base := t.direct, t.base
	ids = ids[:len(rows)]
	for k, row := range rows {
		id := int32(0)
		if at := uint64(keys[row] - base); at < uint64(len(direct)) {
			id = direct[at]
		}
		ids[k] = id - 1
	}
}

// numberDirect stops at the first key that it must add and has no room for.
func (t *intTable) numberDirect(keys []int64, nulls []bool, rows, ids []int32, add bool) (done int) {
	direct, base := t.direct, t.base
	ids = ids[:len(rows)]
	for k, row := range rows {
		if len(nulls) > 0 && nulls[row] {
			ids[k] = t.ofNull(add)
			continue
		}
		at := uint64(keys[row] - base)
		if at >= uint64(len(direct)) {
			if add {
				return k
			}
			ids[k] = Absent
			continue
		}
		id := direct[at]
		if id == 0 && add {
			t.count++
			id, direct[at] = t.count, t.count
		}
		ids[k] = id - 1
	}
	return len(rows)
}

// widen makes room for the keys of these rows, or gives up the array.
func (t *intTable) widen(keys []int64, nulls []bool, rows []int32) {
	least, most := int64(math.MaxInt64), int64(math.MinInt64)
	for _, row := range rows {
		if len(nulls) == 0 || !nulls[row] {
			least, most = min(least, keys[row]), max(most, keys[row])
		}
	}
	if len(t.direct) > 0 {
		least, most = min(least, t.base), max(most, t.base+int64(len(t.direct))-1)
	}
	affordable := max(smallRange, min(t.seen*rangePerRow, mediumRange), int64(t.count)*rangePerKey)
	if least < math.MinInt64/4 || most > math.MaxInt64/4 || most-least >= affordable {
		t.rehash(t.seen)
		return
	}
	if slack := int64(len(t.direct)); least < t.base {
		least -= slack
	} else {
		most += slack
	}
	wider := make([]int32, most-least+1)
	if len(t.direct) > 0 {
		copy(wider[t.base-least:], t.direct)
	}
	t.base, t.direct = least, wider
}

func (t *intTable) crowded() bool { return 2*int(t.count) > len(t.slots) }

// numberHashed stops once the table is crowded.
func (t *intTable) numberHashed(keys []int64, nulls []bool, rows, ids []int32, add bool) (done int) {
	slots, shift, mask := t.slots, t.shift&63, uint64(len(t.slots)-1)
	ids = ids[:len(rows)]
	for k, row := range rows {
		if len(nulls) > 0 && nulls[row] {
			ids[k] = t.ofNull(add)
			continue
		}
		key := keys[row]
		at := spread(key) >> shift
		slot := &slots[at]
		for slot.key != key && slot.id != 0 {
			at = (at + 1) & mask
			slot = &slots[at]
		}
		if slot.id == 0 && add {
			t.count++
			*slot = intSlot{key, t.count}
			if t.crowded() {
				ids[k] = slot.id - 1
				return k + 1
			}
		}
		ids[k] = slot.id - 1
	}
	return len(rows)
}

func spread(key int64) uint64 { return (uint64(key) ^ uint64(key)>>32) * golden }

// rehash takes how many rows have given the keys so far, and makes room for those that the rest in hand may give, within reason.
func (t *intTable) rehash(numbered int64) {
	const mostGrowth = 16
	old, direct, count := t.slots, t.direct, int64(t.count)
	width := bits.Len(uint(max(3*count, 2*min(count*t.seen/numbered, mostGrowth*count), initialSlots-1)))
	t.slots, t.shift, t.direct = make([]intSlot, 1<<width), uint(64-width), nil
	for i, id := range direct {
		stack.PollAt(i)
		if id != 0 {
			t.place(intSlot{t.base + int64(i), id})
		}
	}
	for i, slot := range old {
		stack.PollAt(i)
		if slot.id != 0 {
			t.place(slot)
		}
	}
}

func (t *intTable) place(slot intSlot) {
	at := spread(slot.key) >> t.shift
	for t.slots[at].id != 0 {
		at = (at + 1) & uint64(len(t.slots)-1)
	}
	t.slots[at] = slot
}
