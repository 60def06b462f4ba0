package vector

// A coded vector of strings has few different values. Each lies once in Data, in a cell of its own, so the start of a span
// tells the value, and whatever depends only on the value can be worked out once for each.
const (
	// CellBytes is the length of the longest string in a coded vector.
	CellBytes = 32
	// Codes bounds its cells, of which the first stands for NULL.
	Codes = 256
)

// Code is the number of a string's cell in a coded vector.
func (s Span) Code() uint8 { return uint8(s.Start / CellBytes) }

// Coded reports whether equal strings have equal codes. Gather and Slice keep that, and any change ends it.
func (v *Vector) Coded() bool { return v.coded && !v.Const }

// Encode makes v coded, in memory of its own. values numbers the string of each row, and firsts has the first row of each number.
func (v *Vector) Encode(values, firsts []int32) {
	var spans [Codes]Span
	data := make([]byte, CellBytes, CellBytes*(len(firsts)+1))
	for value, row := range firsts {
		if !v.IsNull(row) {
			start := len(data)
			data = data[:start+CellBytes]
			spans[value] = Span{uint32(start), uint32(start + copy(data[start:], v.Bytes(row)))}
		}
	}
	out := make([]Span, len(values))
	for row, value := range values {
		out[row] = spans[uint8(value)]
	}
	v.Spans, v.Data, v.borrowed, v.coded = out, data, false, true
}

// Firsts returns, in the memory of dst, those of the rows of a coded vector that are the first with their value.
func (v *Vector) Firsts(dst, rows []int32) []int32 {
	var seen [Codes]bool
	spans, firsts, count, most := v.Spans, resized(dst, Codes), 0, len(v.Data)/CellBytes
	if !v.HasNulls() {
		most--
	}
	for _, row := range rows {
		if code := spans[row].Code(); !seen[code] {
			seen[code], firsts[count] = true, row
			count++
			if count == most {
				break
			}
		}
	}
	return firsts[:count]
}
