package distinct

import (
	"hivelab/engine/vector"
)

// Coder makes vectors of strings coded. The zero Coder is ready.
type Coder struct{ values, firsts []int32 }

// Encode codes a flat vector of strings, and reports whether they were short and had at most so many values.
func (c *Coder) Encode(v *vector.Vector, most int) bool {
	const trial = vector.Codes - 1
	var table stringTable
	n := v.Len()
	c.values, c.firsts = sized(c.values, n), c.firsts[:0]
	for from, to := 0, min(trial, n); from < n; from, to = to, min(8*to, n) {
		count := table.number(v, vector.All(to)[from:], c.values[from:to], true)
		if count > min(trial-1, most) {
			return false
		}
		for row := int32(from); len(c.firsts) < count; row++ {
			if int(c.values[row]) != len(c.firsts) {
				continue
			}
			if !v.IsNull(row) && len(v.Bytes(row)) > vector.CellBytes {
				return false
			}
			c.firsts = append(c.firsts, row)
		}
	}
	v.Encode(c.values, c.firsts)
	return true
}

// numberCoded looks each value up once.
func (c *column) numberCoded(v *vector.Vector, rows, ids []int32, add bool) (count int) {
	var byCode [vector.Codes]int32
	c.firsts = v.Firsts(c.firsts, rows)
	count = c.strings.number(v, c.firsts, ids, add)
	spans := v.Spans
	for k, row := range c.firsts {
		byCode[spans[row].Code()] = ids[k]
	}
	ids = ids[:len(rows)]
	for k, row := range rows {
		ids[k] = byCode[spans[row].Code()]
	}
	return count
}
