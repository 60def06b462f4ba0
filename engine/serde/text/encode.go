package text

import (
	"encoding/base64"
	"slices"
	"unicode/utf8"

	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// delimitedEncoder prints a column at a time, and then lays the cells out row by row.
type delimitedEncoder struct {
	*Delimited
	needsEscape [256]bool
	cells       []cells
	lengths     []uint32
}

// cells is the text of one column, for each row being written.
type cells struct {
	data    []byte
	spans   []vector.Span
	printed []byte // data, unless that is a vector's own
}

// NewEncoder returns an encoder of delimited lines.
func (d *Delimited) NewEncoder() Encoder {
	e := &delimitedEncoder{Delimited: d, cells: make([]cells, len(d.Columns))}
	if d.escape != noEscape {
		for _, c := range append([]byte{byte(d.escape)}, d.separators...) {
			e.needsEscape[c] = true
		}
		e.needsEscape['\n'], e.needsEscape['\r'] = d.escapeBreaks, d.escapeBreaks
	}
	return e
}

func (e *delimitedEncoder) Encode(columns []*vector.Vector, rows []int32, files []Buffer, targets []int32) []uint32 {
	e.lengths = slices.Grow(e.lengths[:0], len(rows))[:len(rows)]
	clear(e.lengths)
	for i, column := range columns {
		c := &e.cells[i]
		c.spans = slices.Grow(c.spans[:0], len(rows))[:len(rows)]
		e.print(c, column, rows)
		for k, span := range c.spans {
			e.lengths[k] += span.End - span.Start + 1
		}
	}
	layOut(e.cells, e.lengths, e.Delimiter(), files, targets)
	return e.lengths
}

func layOut(columns []cells, lengths []uint32, delimiter byte, files []Buffer, targets []int32) {
	for k, length := range lengths {
		file, size := &files[targets[k]], int(length)
		if cap(file.tail)-len(file.tail) < size+vector.OverCopy {
			file.grow(size + vector.OverCopy)
		}
		at, out := len(file.tail), file.tail[:cap(file.tail)]
		for i := range columns {
			span, data := columns[i].spans[k], columns[i].data
			start, n := int(span.Start), int(span.End-span.Start)
			if n <= vector.OverCopy && start+vector.OverCopy <= cap(data) {
				vector.CopyOver(out[at:at+vector.OverCopy], data[start:start+vector.OverCopy])
			} else {
				copy(out[at:], data[start:start+n])
			}
			at += n + 1
			out[at-1] = delimiter
		}
		out[at-1] = '\n'
		file.tail = file.tail[:at]
	}
}

func (e *delimitedEncoder) print(c *cells, v *vector.Vector, rows []int32) {
	plainText := (v.Type == types.String || v.Type.Kind == types.KindVarchar) && e.escape == noEscape
	if plainText && !v.HasNulls() {
		mask, spans := v.Mask(), v.Spans
		for k, row := range rows {
			c.spans[k] = spans[row&mask]
		}
		c.data = v.Data
		return
	}
	out, left := printShortNumbers(c.printed, c.spans, v, rows)
	if c.data, c.printed = out, out; !left {
		return
	}
	simple := v.Type.IsPrimitive() && v.Type.Class() != types.Bytes
	for k, row := range rows {
		start := len(out)
		switch {
		case v.Const && k > 0:
			c.spans[k] = c.spans[0]
			continue
		case v.IsNull(row):
			out = append(out, e.null...)
		case c.spans[k].End > 0:
			continue
		case plainText:
			out = append(out, v.Bytes(row)...)
		case simple:
			out = v.AppendText(out, row, e.Rules)
		case v.Type.IsPrimitive():
			out = e.appendValue(out, types.TextValue(v.Type, v.Text(row)), 1)
		default:
			out = e.appendValue(out, v.Value(row), 1)
		}
		c.spans[k] = vector.Span{Start: uint32(start), End: uint32(len(out))}
	}
	c.data, c.printed = out, out
}

func (e *delimitedEncoder) appendValue(out []byte, value types.Value, level int) []byte {
	switch t := value.Type; {
	case value.IsNull():
		return append(out, e.null...)
	case t == types.Binary:
		return base64.StdEncoding.AppendEncode(out, []byte(value.Text()))
	case t.IsText():
		return appendPadding(e.appendEscaped(out, value.Text()), value)
	case t.IsPrimitive():
		return value.AppendText(out, e.Rules)
	}
	inner := level + 1
	if value.Type.Kind == types.KindMap {
		inner++
	}
	for i, item := range value.Items() {
		if value.Type.Kind == types.KindMap && i%2 == 1 {
			out = append(out, e.separators[level+1])
		} else if i > 0 {
			out = append(out, e.separators[level])
		}
		out = e.appendValue(out, item, inner)
	}
	return out
}

// appendPadding fills a char out to its length.
func appendPadding(out []byte, value types.Value) []byte {
	if value.Type.Kind == types.KindChar {
		for range value.Type.Length() - utf8.RuneCountInString(value.Text()) {
			out = append(out, ' ')
		}
	}
	return out
}

func (e *delimitedEncoder) appendEscaped(out []byte, text string) []byte {
	for _, c := range []byte(text) {
		if e.needsEscape[c] {
			out = append(out, byte(e.escape))
			switch c {
			case '\n':
				c = 'n'
			case '\r':
				c = 'r'
			}
		}
		out = append(out, c)
	}
	return out
}

// lineEncoder suits formats that are printed a row at a time.
type lineEncoder struct {
	appendRow func(line []byte, columns []*vector.Vector, row int32) []byte
	line      []byte
	lengths   []uint32
}

func (e *lineEncoder) Encode(columns []*vector.Vector, rows []int32, files []Buffer, targets []int32) []uint32 {
	e.lengths = e.lengths[:0]
	for k, row := range rows {
		e.line = append(e.appendRow(e.line[:0], columns, row), '\n')
		files[targets[k]].Add(e.line)
		e.lengths = append(e.lengths, uint32(len(e.line)))
	}
	return e.lengths
}
