//go:build !firstmodule

package avro

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// plainness is how a value that needs no converting is read.
type plainness uint8

const (
	notPlain plainness = iota
	plainNull
	plainInt
	plainLong
	plainDouble
	plainString
)

var plainReadings = map[string]plainness{"int": plainInt, "long": plainLong, "double": plainDouble, "string": plainString}

// step is what to do with one written field of each row.
type step struct {
	written, wanted *node
	name            string
	into            *vector.Vector // nil to skip it
	isUnion         bool
	// branches is indexed by a union's first byte. Any other field has only the first.
	branches [4]plainness
}

func (d *decoder) planSteps(written, wanted *node, columns []int, vectors []*vector.Vector) (steps []step, defaults []types.Value) {
	defaults = make([]types.Value, len(wanted.parts))
	for i, at := range d.match(written, wanted, defaults) {
		s := step{written: written.parts[i], isUnion: written.parts[i].Type == "union"}
		if k := slices.Index(columns, at); k >= 0 {
			s.into, s.wanted, s.name = vectors[k], wanted.parts[at], wanted.Fields[at].Name
		}
		branches := []*node{s.written}
		if s.isUnion {
			branches = s.written.parts[:min(len(s.written.parts), 2)]
		}
		for index, branch := range branches {
			switch {
			case branch.Type == "null" && (s.into == nil || s.wanted.Type == "union"):
				s.branches[index<<1] = plainNull
			case s.into == nil || branch.Type == s.wanted.present().Type && plainTypes[branch.Type] == s.wanted.hive:
				s.branches[index<<1] = plainReadings[branch.Type]
			}
		}
		steps = append(steps, s)
	}
	return steps, defaults
}

// rows sets count rows, from the first on.
func (d *decoder) rows(steps []step, first, count int32) {
	for row, field := first, 0; len(steps) > 0 && !d.Failed; field++ {
		if row, field = d.plainValues(steps, row, first+count, field); row == first+count {
			return
		}
		if s := &steps[field]; s.into == nil {
			d.skip(s.written)
		} else {
			s.into.Set(row, d.value(s.written, s.wanted, s.name))
		}
	}
}

// plainValues reads from a field of a row on, and returns the first that needs more care. A call would halve its speed.
func (d *decoder) plainValues(steps []step, row, end int32, field int) (int32, int) {
	const reach = 1 + 8 + 8 // a branch, a number, and a word past the end of a string
	data, at := d.Data, d.At
values:
	for ; row < end; row, field = row+1, 0 {
		for ; field < len(steps); field++ {
			if len(data)-at < reach {
				break values
			}
			s, next := &steps[field], at
			kind, into := s.branches[0], s.into
			if s.isUnion {
				if kind, next = s.branches[data[at]&3], at+1; data[at] > 3 {
					break values
				}
			}
			word := binary.LittleEndian.Uint64(data[next:])
			n, size := varint(word)
			switch {
			case kind == plainNull && (into == nil || len(into.Nulls) > 0):
				if size = 0; into != nil {
					into.Nulls[row] = true
				}
			case kind == plainDouble:
				if size = 8; into != nil {
					into.Floats[row] = math.Float64frombits(word)
				}
			case kind <= plainNull || size > 8:
				break values
			case kind == plainString:
				if uint64(n) > uint64(len(data)-at-reach) || into != nil && cap(into.Data)-len(into.Data) < int(n)+8 {
					break values
				}
				if into != nil {
					start, text := len(into.Data), into.Data[:cap(into.Data)]
					for i := 0; i < int(n); i += 8 {
						binary.LittleEndian.PutUint64(text[start+i:], binary.LittleEndian.Uint64(data[next+size+i:]))
					}
					into.Data, into.Spans[row] = into.Data[:start+int(n)], vector.Span{Start: uint32(start), End: uint32(start + int(n))}
				}
				size += int(n)
			case into == nil:
			case kind == plainInt:
				into.Ints[row] = int64(int32(n))
			default:
				into.Ints[row] = n
			}
			at = next + size
		}
	}
	d.At = at
	return row, field
}

// varint reads the number that starts a word. A size over 8 says that it does not end there.
func varint(word uint64) (n int64, size int) {
	ends := ^word & 0x8080808080808080
	word &= (ends ^ (ends - 1)) & 0x7f7f7f7f7f7f7f7f
	word = word&0x007f007f007f007f | word>>1&0x3f803f803f803f80
	word = word&0x00003fff00003fff | word>>2&0x0fffc0000fffc000
	word = word&0x0fffffff | word>>4&0x00fffffff0000000
	return int64(word>>1) ^ -int64(word&1), bits.TrailingZeros64(ends)>>3 + 1
}
