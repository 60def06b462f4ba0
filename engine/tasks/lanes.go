package tasks

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"hivelab/engine/types"
	"hivelab/engine/vector"
)

type dealing struct {
	lanes, hash int
	kind        types.Kind
}

// known has, for a few ways of dealing, one more than the lane of each small whole number that has been hashed, and else 0.
// Ids and dates come again and again: on both sides of a join, and in the next query.
var known struct {
	sync.Mutex
	tables map[dealing][]uint8
}

//go:noinline
func (d *Dealer) table(keys []*vector.Vector) []uint8 {
	if len(keys) != 1 || keys[0].Const {
		return nil
	}
	return known.tables[dealing{d.Lanes, d.Hash, keys[0].Type.Kind}]
}

// findLanes stops at the first key that is not known.
func findLanes(table []uint8, key *vector.Vector, rows, lanes []int32) (done int) {
	ints, nulls := key.Ints, key.Nulls
	for k, row := range rows {
		at := uint64(ints[row])
		if at >= uint64(len(table)) || table[at] == 0 || len(nulls) > 0 && nulls[row] {
			return k
		}
		lanes[k] = int32(table[at]) - 1
	}
	return len(rows)
}

func (d *Dealer) learn(keys []*vector.Vector, rows, lanes []int32) {
	const mostTables, mostKeys, fewestRows = 4, 1 << 22, 256
	if len(keys) != 1 || len(keys[0].Ints) < fewestRows || d.Lanes > math.MaxUint8 {
		return
	}
	key, table := keys[0], d.table(keys)
	for k, row := range rows {
		at := uint64(key.Ints[row])
		if at >= mostKeys || key.IsNull(row) {
			return
		}
		if at >= uint64(len(table)) {
			if table == nil && len(known.tables)%mostTables == 0 {
				known.tables = map[dealing][]uint8{}
			}
			table = append(table, make([]uint8, 1<<bits.Len64(at)-len(table))...)
			known.tables[dealing{d.Lanes, d.Hash, key.Type.Kind}] = table
		}
		table[at] = uint8(lanes[k] + 1)
	}
}

// laneRows has the rows of a batch in each lane, one place on. Lanes past the last place start again.
type laneRows [math.MaxUint8 + 1]int32

// CountKnown counts a shuffle's rows in one pass, if they have one width and known lanes, and the stage has no need of their keys.
func (e *Edge) CountKnown(from int, keys, values []*vector.Vector, rows []int32) bool {
	known.Lock()
	defer known.Unlock()
	table := e.table(keys)
	if table == nil || e.Kind != Shuffle || e.Lanes > packedLanes || e.Top > 0 || slices.ContainsFunc(values, variesInWidth) {
		return false
	}
	var counts laneRows
	ints, nulls, sent := keys[0].Ints, keys[0].Nulls, 0
	for some := range slices.Chunk(rows, math.MaxUint8) {
		packed, keyBits := packLanes(table, ints, nulls, some)
		if keyBits >= uint64(len(table)) || uint8(packed) != 0 {
			return false
		}
		for lane := 1; lane <= e.Lanes; lane++ {
			count := int(uint8(packed >> (8 * lane)))
			counts[lane], sent = counts[lane]+int32(count), sent+count
		}
	}
	if sent < len(rows) && e.NotNull == nil || e.Targets[0].Stage.keys.takes(&counts, e.Lanes, sent) {
		return false
	}
	width := weigh(values, vector.All(1))
	for lane, count := range counts[1 : e.Lanes+1] {
		if count > 0 {
			e.add(min(from, len(e.Sources)-1), lane, share{int64(count), int64(count) * width})
		}
	}
	return true
}

// packedLanes is how many lanes have a byte in a word, after one for the keys that are not known.
const packedLanes = 7

// packLanes counts up to 255 rows into the bytes of a word, leaving out NULLs. It also returns all the bits that the keys have.
func packLanes(table []uint8, ints []int64, nulls []bool, rows []int32) (packed, keyBits uint64) {
	first, mask := rows[0], uint64(len(table)-1)
	_ = table[mask] // so that the loops check no bounds for it
	switch {
	case len(nulls) > 0:
		for _, row := range rows {
			key, present := uint64(ints[row]), uint64(1)
			if nulls[row] {
				present = 0
			}
			packed, keyBits = packed+present<<(8*table[key&mask]&63), keyBits|key&-present
		}
	case int(rows[len(rows)-1]-first) == len(rows)-1:
		for _, key := range ints[first:][:len(rows)] {
			packed, keyBits = packed+1<<(8*table[uint64(key)&mask]&63), keyBits|uint64(key)
		}
	default:
		for _, row := range rows {
			key := uint64(ints[row])
			packed, keyBits = packed+1<<(8*table[key&mask]&63), keyBits|key
		}
	}
	return packed, keyBits
}
