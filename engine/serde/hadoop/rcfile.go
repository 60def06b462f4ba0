//go:build !firstmodule

package hadoop

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"
	"slices"
	"strconv"

	"hivelab/engine/budget"
	"hivelab/engine/serde/blockfile"
	"hivelab/engine/serde/columnar"
	"hivelab/engine/serde/compress"
	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// An RCFile is a header and then groups of rows. A group has a key, with the length of every cell, and then each
// column's cells end to end. The key and each column are compressed apart.

const (
	rcMagic, columnCount = "RCF\x01", "hive.io.rcfile.column.number"
	// emptyString is a byte that UTF-8 never starts with. It stands for '', since a cell with no bytes is NULL.
	emptyString = "\xbf"
	maxColumns  = 1 << 16
)

func init() {
	blockfile.RCFile.Outliner().Serve(outlineRC)
	blockfile.RCFile.Decoder().Serve(readRC)
	blockfile.RCFile.Encoder().Serve(writeRC)
	blockfile.JoinRCFiles.Serve(joinRC)
}

type rcHeader struct {
	header
	columns int
}

func (c *cursor) rcHeader() (h rcHeader, err error) {
	var compressed bool
	switch {
	case bytes.HasPrefix(c.Data, []byte(blockfile.OldRCMagic)):
		c.Take(int64(len(blockfile.OldRCMagic)))
		c.text() // the class of the values
		compressed = c.Byte() != 0
		c.Byte() // never in blocks
	case string(c.Take(4)) == rcMagic:
		compressed = c.Byte() != 0
	default:
		return h, columnar.Corrupt("it is not an RCFile.")
	}
	if h.header, err = c.endOfHeader(compressed); err != nil {
		return h, err
	}
	if h.columns, err = strconv.Atoi(h.metadata[columnCount]); err != nil || h.columns < 0 || h.columns > maxColumns {
		c.Fail()
	}
	return h, c.Err("RCFile")
}

type group struct {
	rows int64
	// lengths and cells have an entry for each column. cells are still compressed.
	lengths, cells [][]byte
}

func (c *cursor) nextGroup(ctx context.Context, h rcHeader) (g group, err error) {
	c.skipSync(h.sync)
	if c.Left() == 0 {
		return g, c.Err("RCFile")
	}
	c.int32() // the group's length, with the key counted before compression
	c.int32()
	plain, err := unpack(ctx, h.codec, c.Take(c.int32()))
	if err != nil {
		return g, err
	}
	key := over(plain)
	g.rows = key.vint()
	for i := 0; i < h.columns && !key.Failed; i++ {
		g.cells = append(g.cells, c.Take(key.vint()))
		key.vint() // their length before compression
		g.lengths = append(g.lengths, key.text())
	}
	if key.Failed || g.rows < 0 || g.rows > blockfile.MaxBlockBytes {
		c.Fail()
	}
	return g, c.Err("RCFile")
}

func outlineRC(ctx context.Context, r blockfile.OutlineRequest) (*blockfile.Outline, error) {
	c := over(r.File)
	h, err := c.rcHeader()
	if err != nil {
		return nil, err
	}
	outline := &blockfile.Outline{HeaderBytes: int64(c.At)}
	outline.Columns, outline.Compression = r.Table.Columns[:min(len(r.Table.Columns), h.columns)], string(h.codec)
	for i := 0; len(r.Table.Columns) == 0 && i < h.columns; i++ {
		outline.Columns = append(outline.Columns, types.Field{Name: "_col" + strconv.Itoa(i), Type: types.String})
	}
	for c.Left() > 0 {
		g, err := c.nextGroup(ctx, h)
		if err != nil {
			return nil, err
		}
		sizes := make([]int64, len(g.cells))
		for i, cells := range g.cells {
			sizes[i] = int64(len(cells))
		}
		outline.AddBlock(int64(c.At), g.rows, sizes)
	}
	return outline, nil
}

func readRC(ctx context.Context, r blockfile.ReadRequest) ([]*vector.Vector, error) {
	h, err := over(r.Header).rcHeader()
	if err != nil {
		return nil, err
	}
	var memory budget.Account
	defer memory.Close()
	vectors := make([]*vector.Vector, len(r.Columns))
	for i := range vectors {
		vectors[i] = vector.New(types.String)
	}
	for c := over(r.Blocks); c.Left() > 0; {
		g, err := c.nextGroup(ctx, h)
		for i := 0; i < len(r.Columns) && g.rows > 0 && err == nil; i++ {
			err = g.appendCells(ctx, h.codec, r.Columns[i], vectors[i], &memory)
		}
		if err != nil {
			return nil, err
		}
	}
	for i := 0; i < len(vectors) && !r.Table.Raw && len(r.Table.Columns) > 0 && err == nil; i++ {
		vectors[i], err = decodeCells(vectors[i], r.Table.Columns[r.Columns[i]].Type)
	}
	return vectors, err
}

// appendCells cuts a column up by its lengths, where a negative number repeats the length before it.
func (g group) appendCells(ctx context.Context, codec compress.Codec, column int, cells *vector.Vector, memory *budget.Account) error {
	plain, err := unpack(ctx, codec, g.cells[column])
	if err == nil {
		err = memory.Grow(2 * int64(len(plain)))
	}
	if err != nil {
		return err
	}
	lengths, at := over(g.lengths[column]), int64(len(cells.Data))
	first := cells.Extend(int(g.rows))
	cells.Data = append(cells.Data, plain...)
	var length, repeats int64
	for row := range int32(g.rows) {
		if repeats > 0 {
			repeats--
		} else if n := lengths.vint(); n < 0 {
			repeats = ^n - 1
		} else {
			length = n
		}
		if length > int64(len(cells.Data))-at {
			lengths.Fail()
			break
		}
		cells.Spans[first+row] = vector.Span{Start: uint32(at), End: uint32(at + length)}
		at += length
	}
	return lengths.Err("RCFile")
}

func decodeCells(cells *vector.Vector, t types.Type) (*vector.Vector, error) {
	values := cells
	if t != types.String {
		values = vector.New(t)
		values.Resize(cells.Len())
	}
	var c cursor
	isText, kind := t.IsText(), t.Kind
	for row := range int32(cells.Len()) {
		c.Data, c.At = cells.Bytes(row), 0
		switch {
		case len(c.Data) == 0:
			values.SetNull(row)
		case isText && string(c.Data) == emptyString:
			values.Spans[row] = vector.Span{}
		case values == cells:
		case kind == types.KindBigInt:
			values.Ints[row] = c.vint()
		case kind == types.KindInt:
			values.Ints[row] = int64(int32(c.vint()))
		case kind == types.KindDouble:
			values.Floats[row] = math.Float64frombits(c.BigEndian(8))
		default:
			values.Set(row, c.whole(t))
		}
		if c.Failed {
			return nil, columnar.Corrupt("one of its values is not a `%s` as this table's SerDe stores it.", t)
		}
	}
	return values, nil
}

func rcHeaderOf(codec compress.Codec, columns int) []byte {
	return appendEndOfHeader(append([]byte(rcMagic), flag(codec != compress.None)), codec, columnCount, strconv.Itoa(columns))
}

func writeRC(ctx context.Context, r blockfile.WriteRequest) ([]byte, error) {
	codec := r.Compression.Codec
	if len(r.Rows) == 0 {
		return rcHeaderOf(codec, len(r.Table.Columns)), nil
	}
	key := appendVInt(nil, int64(r.Rows[0].Len()))
	var values [][]byte
	size := 0
	for _, column := range r.Rows {
		cells, lengths := encodeCells(column, r.Table.Raw)
		packed, err := pack(ctx, codec, cells)
		if err != nil {
			return nil, err
		}
		key = appendText(appendVInt(appendVInt(key, int64(len(packed))), int64(len(cells))), lengths)
		values, size = append(values, packed), size+len(packed)
	}
	packedKey, err := pack(ctx, codec, key)
	sizes := appendInt32(appendInt32(appendInt32(appendSync(nil), len(key)+size), len(key)), len(packedKey))
	return slices.Concat(append([][]byte{r.Before, sizes, packedKey}, values...)...), err
}

func encodeCells(column *vector.Vector, raw bool) (cells, lengths []byte) {
	last, repeats := -1, int64(0)
	cells, lengths = make([]byte, 0, len(column.Data)+8*len(column.Floats)+4*len(column.Ints)), make([]byte, 0, column.Len())
	kind := column.Type.Kind
	marksEmpty := !raw && column.Type.IsText() && kind != types.KindChar
	for row := range int32(column.Len()) {
		start := len(cells)
		switch {
		case column.IsNull(row):
		case marksEmpty && column.Spans[row].Start == column.Spans[row].End:
			cells = append(cells, emptyString...)
		case kind == types.KindString:
			cells = append(cells, column.Bytes(row)...)
		case kind == types.KindInt || kind == types.KindBigInt:
			cells = appendVInt(cells, column.Ints[row])
		case kind == types.KindDouble:
			cells = binary.BigEndian.AppendUint64(cells, math.Float64bits(column.Floats[row]))
		default:
			cells = appendWhole(cells, column.Peek(row))
		}
		if len(cells)-start == last {
			repeats++
			continue
		}
		if repeats > 0 {
			lengths = appendVInt(lengths, ^repeats)
		}
		last, repeats = len(cells)-start, 0
		lengths = appendVInt(lengths, int64(last))
	}
	if repeats > 0 {
		lengths = appendVInt(lengths, ^repeats)
	}
	return cells, lengths
}

// joinRC copies the groups of those files that have the first one's codec and number of columns.
func joinRC(ctx context.Context, files [][]byte) (joined blockfile.Joined, err error) {
	var first rcHeader
	for i, file := range files {
		c := over(file)
		h, err := c.rcHeader()
		if err != nil {
			return joined, err
		}
		if i == 0 {
			first, joined.File = h, rcHeaderOf(h.codec, h.columns)
		} else if h.codec != first.codec || h.columns != first.columns {
			joined.Left = append(joined.Left, i)
			continue
		}
		for c.skipSync(h.sync); c.Left() > 0; c.skipSync(h.sync) {
			start := c.At
			if _, err := c.nextGroup(ctx, h); err != nil {
				return joined, err
			}
			joined.File = append(appendSync(joined.File), file[start:c.At]...)
		}
		if c.Failed {
			return joined, c.Err("RCFile")
		}
	}
	return joined, nil
}
