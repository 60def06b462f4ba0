// Package distinct numbers the distinct keys in a stream of rows: 0 for the first, 1 for the next
// new one, and so on. Grouping, joins, DISTINCT and IN all rest on it.
//
// There are two hash tables, one for integers and one for bytes. A key of several columns numbers
// each column on its own, and then the pairs of numbers. NULL is a key like any other.
package distinct

import (
	"math"
	"slices"

	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// Absent is the number of a key that was never added.
const Absent = -1

// Index numbers keys. The zero Index is empty, and takes its columns' types from the first rows.
type Index struct {
	columns []column
	pairs   []pairTable // pairs[i] numbers the first i+2 columns together
	ids     []int32
	moreIDs []int32
	codes   []int64
	fresh   []int32
	count   int
}

type column struct {
	ints    intTable
	strings stringTable
	words   []int64
	firsts  []int32
	encoded *vector.Vector
}

// Len is the number of distinct keys added.
func (x *Index) Len() int { return x.count }

// Size is the bytes of memory to pay for: what the index holds, and the tables of twice the size that the next rows may need.
//
//go:noinline
func (x *Index) Size() (size int64) {
	for i := range x.columns {
		size += x.columns[i].ints.size() + x.columns[i].strings.size() + x.pairs[i].size()
	}
	return 3 * size
}

// Add returns the number of each row's key, and the rows whose keys are new, in the order of their
// numbers. Both lists last until the next call.
func (x *Index) Add(columns []*vector.Vector, rows []int32) (ids, fresh []int32) {
	first := int32(x.count)
	ids, x.count = x.number(columns, rows, true)
	if x.count-int(first) == len(rows) {
		return ids, rows
	}
	fresh = sized(x.fresh, x.count-int(first))
	for k, found := 0, 0; found < len(fresh); k++ { // with no branch on the data, which would be guessed wrong
		fresh[found] = rows[k]
		found += int(uint32(first+int32(found)-1-ids[k]) >> 31)
	}
	x.fresh = fresh
	return ids, fresh
}

// Find returns the number of each row's key, or Absent. The list lasts until the next call.
//
//go:noinline
func (x *Index) Find(columns []*vector.Vector, rows []int32) []int32 {
	ids, _ := x.number(columns, rows, false)
	return ids
}

func (x *Index) number(columns []*vector.Vector, rows []int32, add bool) (ids []int32, count int) {
	x.ids = sized(x.ids, len(rows))
	switch {
	case len(rows) == 0:
		return x.ids, x.count
	case len(columns) == 0 && x.count == 0 && !add:
		fill(x.ids, Absent)
		return x.ids, 0
	case len(columns) == 0:
		clear(x.ids)
		return x.ids, 1
	case x.columns == nil:
		x.columns, x.pairs = make([]column, len(columns)), make([]pairTable, len(columns))
	}
	count = x.columns[0].number(columns[0], rows, x.ids, add)
	for i := 1; i < len(columns); i++ {
		x.moreIDs = sized(x.moreIDs, len(rows))
		seconds := x.columns[i].number(columns[i], rows, x.moreIDs, add)
		count = x.pairs[i-1].number(x.ids, x.moreIDs, seconds, &x.codes, add)
	}
	return x.ids, count
}

func (c *column) number(v *vector.Vector, rows, ids []int32, add bool) (count int) {
	if v.Const {
		defer fillFromFirst(ids)
		rows, ids = vector.All(1), ids[:1]
	}
	switch class := v.Type.Class(); {
	case class == types.Ints:
		return c.ints.number(v.Ints, v.Nulls, rows, ids, add)
	case v.Coded():
		return c.numberCoded(v, rows, ids, add)
	case class == types.Bytes:
		return c.strings.number(v, rows, ids, add)
	case class == types.Floats:
		c.words = sized(c.words, v.Len())
		for _, row := range rows {
			c.words[row] = floatWord(v.Floats[row])
		}
	case v.Type.Kind == types.KindDecimal && v.Type.Precision() <= 18:
		c.words = sized(c.words, v.Len())
		for _, row := range rows {
			c.words[row] = int64(v.Wides[row].Lo)
		}
	default:
		return c.strings.number(c.encode(v, rows), vector.All(len(rows)), ids, add)
	}
	return c.ints.number(c.words, v.Nulls, rows, ids, add)
}

// floatWord gives both zeros one word, and every NaN one word.
func floatWord(f float64) int64 {
	switch {
	case f == 0:
		return 0
	case math.IsNaN(f):
		return -1
	}
	return int64(math.Float64bits(f))
}

func (c *column) encode(v *vector.Vector, rows []int32) *vector.Vector {
	if c.encoded == nil {
		c.encoded = vector.New(types.Binary)
	}
	keys := c.encoded
	keys.Resize(len(rows))
	for k, row := range rows {
		start := len(keys.Data)
		keys.Data = v.AppendKey(keys.Data, row, vector.Order{})
		keys.Spans[k] = vector.Span{Start: uint32(start), End: uint32(len(keys.Data))}
	}
	return keys
}

//go:noinline
func sized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func fill(ids []int32, id int32) {
	if len(ids) > 0 {
		ids[0] = id
		fillFromFirst(ids)
	}
}

func fillFromFirst(ids []int32) {
	for done := 1; done < len(ids); done *= 2 {
		copy(ids[done:], ids[:done])
	}
}

// numbering hands out numbers. Tables store a number plus one, so that zeroed memory is empty.
type numbering struct{ count, null int32 }

func (n *numbering) ofNull(add bool) int32 {
	if n.null == 0 && add {
		n.count++
		n.null = n.count
	}
	return n.null - 1
}

// golden spreads keys over a table by multiplication (Fibonacci hashing).
const golden = 0x9e3779b97f4a7c15
