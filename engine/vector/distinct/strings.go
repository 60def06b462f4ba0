package distinct

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"unsafe"

	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

// stringTable numbers byte strings. One of up to 16 bytes lies in its slot, so most lookups touch
// nothing else. Of a longer one, the slot holds a hash and the place of a copy.
type stringTable struct {
	numbering
	slots []stringSlot
	shift uint
	room  int32 // how many strings the slots may hold
	long  []byte

	fetched uint64 // only so that the compiler keeps what fetch reads
}

type stringSlot struct {
	first, second uint64
	length        uint32
	id            int32
}

const inlineBytes = 16

// keepBytes[n] masks the first n bytes of two words.
var keepBytes = func() (masks [inlineBytes + 1][2]uint64) {
	for n := range masks {
		masks[n] = [2]uint64{^(math.MaxUint64 << (8 * n)), ^(math.MaxUint64 << (8 * max(n-8, 0)))}
	}
	return masks
}()

func (t *stringTable) size() int64 { return int64(24*cap(t.slots) + cap(t.long)) }

func (t *stringTable) number(v *vector.Vector, rows, ids []int32, add bool) (count int) {
	for done := 0; done < len(rows); {
		if t.crowded() {
			t.rehash()
		}
		some := rows[done:]
		if len(t.slots) > cachedSlots {
			some = some[:min(len(some), fetchedRows)]
			t.fetch(v, some)
		}
		done += t.numberUntilCrowded(v, some, ids[done:], add)
	}
	return int(t.count)
}

// A table of cachedSlots stays in the processor's cache. The slots of a larger one are fetched for fetchedRows at a time.
const cachedSlots, fetchedRows = 1 << 14, 256

// fetch reads the slots that short strings will need. In a loop this short the processor waits for many at once.
func (t *stringTable) fetch(v *vector.Vector, rows []int32) {
	var places [fetchedRows]uint32
	spans, data, shift := v.Spans, v.Data, t.shift&63
	for k, row := range rows {
		if start, length := int(spans[row].Start), spans[row].End-spans[row].Start; fitsSlot(data, start, length) {
			places[uint8(k)] = uint32(mix(slotWords(data, start, length)) >> shift)
		}
	}
	slots, sum := t.slots, uint64(0)
	for _, at := range places[:len(rows)] {
		sum += slots[at].first + uint64(slots[at].id)
	}
	t.fetched = sum
}

func fitsSlot(data []byte, start int, length uint32) bool {
	return length <= inlineBytes && start+inlineBytes <= len(data)
}

// slotWords reads a string that fitsSlot. With package binary it would be too large to inline.
func slotWords(data []byte, start int, length uint32) (first, second uint64) {
	text, keep := (*[2]uint64)(unsafe.Pointer(&data[start])), &keepBytes[length]
	return text[0] & keep[0], text[1] & keep[1]
}

func (t *stringTable) crowded() bool { return t.count >= t.room }

func (t *stringTable) numberUntilCrowded(v *vector.Vector, rows, ids []int32, add bool) (done int) {
	slots, shift, mask := t.slots, t.shift&63, uint64(len(t.slots)-1)
	spans, data, nulls := v.Spans, v.Data, v.Nulls
	ids = ids[:len(rows)]
	for k, row := range rows {
		if len(nulls) > 0 && nulls[row] {
			ids[k] = t.ofNull(add)
			continue
		}
		start, length := int(spans[row].Start), spans[row].End-spans[row].Start
		var slot *stringSlot
		var first, second uint64
		if fitsSlot(data, start, length) {
			first, second = slotWords(data, start, length)
			at := mix(first, second) >> shift
			slot = &slots[at]
			for (slot.first^first)|(slot.second^second)|uint64(slot.length^length) != 0 && slot.id != 0 {
				at = (at + 1) & mask
				slot = &slots[at]
			}
		} else {
			slot, first, second = t.find(data[start : start+int(length)])
		}
		if slot.id == 0 && add {
			if length > inlineBytes {
				t.keep(data[start : start+int(length)])
			}
			t.count++
			*slot = stringSlot{first, second, length, t.count}
			if t.crowded() {
				ids[k] = slot.id - 1
				return k + 1
			}
		}
		ids[k] = slot.id - 1
	}
	return len(rows)
}

func (t *stringTable) keep(text []byte) {
	if need := len(t.long) + len(text); need > cap(t.long) {
		t.long = append(make([]byte, 0, 2*need), t.long...)
	}
	t.long = append(t.long, text...)
}

// find returns the slot that holds text, or else the empty one that would and the words to put there.
func (t *stringTable) find(text []byte) (slot *stringSlot, first, second uint64) {
	long := len(text) > inlineBytes
	if long {
		first, second = hashLong(text), uint64(len(t.long))
	} else {
		var padded [inlineBytes]byte
		copy(padded[:], text)
		first, second = binary.LittleEndian.Uint64(padded[:8]), binary.LittleEndian.Uint64(padded[8:])
	}
	wanted := stringSlot{first: first, second: second, length: uint32(len(text))}
	for at := wanted.hash() >> t.shift; ; at = (at + 1) & uint64(len(t.slots)-1) {
		slot = &t.slots[at]
		if slot.id == 0 || slot.first == first && slot.length == wanted.length &&
			(!long && slot.second == second || long && bytes.Equal(t.long[slot.second:][:len(text)], text)) {
			return slot, first, second
		}
	}
}

func mix(first, second uint64) uint64 {
	h := (first + bits.RotateLeft64(second*golden, 31)) * golden
	return (h ^ h>>32) * golden
}

func hashLong(text []byte) uint64 {
	h := binary.LittleEndian.Uint64(text[len(text)-8:])
	for ; len(text) > 8; text = text[8:] {
		h = bits.RotateLeft64(h*golden, 31) ^ binary.LittleEndian.Uint64(text)
	}
	return mix(h, 0)
}

func (s *stringSlot) hash() uint64 {
	if s.length > inlineBytes {
		return s.first
	}
	return mix(s.first, s.second)
}

func (t *stringTable) rehash() {
	old := t.slots
	// A small table is kept nearly empty, as the processor guesses wrong at each collision.
	const fewStrings = 512
	sparseness := 2
	if t.count < fewStrings {
		sparseness = 8
	}
	width := bits.Len(uint(max(3*sparseness*int(t.count)/2, initialSlots-1)))
	t.slots, t.shift, t.room = make([]stringSlot, 1<<width), uint(64-width), int32(1<<width/sparseness)
	for i := range old {
		stack.PollAt(i)
		if old[i].id == 0 {
			continue
		}
		at := old[i].hash() >> t.shift
		for t.slots[at].id != 0 {
			at = (at + 1) & uint64(len(t.slots)-1)
		}
		t.slots[at] = old[i]
	}
}
