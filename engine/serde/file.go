package serde

import (
	"context"
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/serde/text"
	"hivelab/engine/vector"
	"hivelab/vfs"
)

// file is a content opened in one format.
type file struct {
	cacheEntry
	format  *Format
	blocks  []text.Block // of a text file, one for each part
	striped *stripedFile // of a columnar one
	parts   []part
}

// part is a block or a stripe. The cache's lock guards it.
type part struct {
	rows    int              // 0 until counted
	columns []*vector.Vector // those decoded so far
	coded   []bool           // those that a scan has tried to code
	fields  *text.Index      // of delimited text that has been decoded twice, for the next query that wants other columns
}

// Rough sizes of the structs, which matter when files are tiny.
const (
	fileOverhead   = 600
	vectorOverhead = 256
)

func (f *Format) open(ctx context.Context, name string, content *vfs.Content, user *scanID) (*file, error) {
	if f.unusable != nil {
		return nil, f.unusable
	}
	key := f.key
	if codec := codecOf(name); codec != nil {
		key += codec.extension
	}
	if opened := cachedFile(content, key, user); opened != nil {
		return opened, nil
	}
	if err := content.Load(); err != nil {
		return nil, err
	}
	opened, held := &file{format: f}, int64(fileOverhead)
	if f.Kind.Binary() {
		striped, err := f.openStriped(ctx, content)
		if err != nil {
			return nil, inFile(name, err)
		}
		opened.striped = striped
		for _, stripe := range striped.layout.Stripes {
			opened.parts = append(opened.parts, part{rows: int(stripe.Rows)})
			held += int64(len(stripe.Columns)) * vectorOverhead
		}
	} else {
		plain, err := f.plainText(ctx, name, content)
		if err != nil {
			return nil, inFile(name, err)
		}
		if plain != content {
			held += plain.Len()
		}
		opened.blocks = text.Trim(text.Blocks(plain.Chunks()), f.Header, f.Footer)
		opened.parts = make([]part, len(opened.blocks))
	}
	cacheFile(content, key, opened, held, user)
	return opened, nil
}

// rows returns the number of rows in a part.
func (f *file) rows(index int) int {
	cache.Lock()
	defer cache.Unlock()
	p := &f.parts[index]
	if p.rows == 0 && f.striped == nil {
		p.rows = text.CountLines(f.blocks[index].Data)
	}
	return p.rows
}

// coding returns a column in a form that is quicker to compare, or nil.
type coding func(column int, plain *vector.Vector) *vector.Vector

// read fills vectors with these columns of a part, and decodes those that are not cached. What only speeds up later
// queries is left until a part is read again, as most are read once.
func (f *file) read(ctx context.Context, index int, columns []int, vectors []*vector.Vector, code coding) (err error) {
	var missing []int
	p := &f.parts[index]
	cache.Lock()
	for i, column := range columns {
		vectors[i] = nil
		if p.columns != nil {
			f.codeCached(p, column, code)
			vectors[i] = p.columns[column]
		}
		if vectors[i] == nil && !slices.Contains(missing, column) {
			missing = append(missing, column)
		}
	}
	fields, isReadAgain := p.fields, p.columns != nil
	cache.Unlock()
	if missing == nil {
		return nil
	}

	var decoded []*vector.Vector
	var size int64
	switch delimited, isDelimited := f.format.lines.(*text.Delimited); {
	case f.striped != nil:
		decoded, err = f.striped.read(ctx, f.format, index, missing)
	case isDelimited && isReadAgain && code != nil:
		if fields == nil {
			fields = delimited.Index(f.blocks[index].Data).Keep()
			size = fields.Size()
		}
		decoded = delimited.DecodeInto(nil, fields, f.blocks[index].Data, missing)
	default:
		decoded, err = f.format.lines.Decode(ctx, f.blocks[index].Data, missing)
	}
	if err != nil {
		return err
	}
	for _, v := range decoded {
		size += v.Size() + vectorOverhead
	}
	for i, column := range columns {
		if vectors[i] == nil {
			vectors[i] = decoded[slices.Index(missing, column)]
		}
	}

	cache.Lock()
	defer cache.Unlock()
	if f.striped == nil {
		p.rows = decoded[0].Len()
	}
	if f.admit(size) {
		p.fields = fields
		if p.columns == nil {
			p.columns, p.coded = make([]*vector.Vector, len(f.format.Columns)), make([]bool, len(f.format.Columns))
		}
		for i, column := range missing {
			p.columns[column] = decoded[i]
		}
	}
	return nil
}

func (f *file) codeCached(p *part, column int, code coding) {
	if code == nil || p.columns[column] == nil || p.coded[column] {
		return
	}
	p.coded[column] = true
	if v := code(column, p.columns[column]); v != nil && f.admit(int64(len(v.Data)+4*len(v.Narrow))) {
		p.columns[column] = v
	}
}

// readPassing decodes a block of text into the vectors of the block before, and caches nothing.
func (f *file) readPassing(serDe *text.Delimited, index int, columns []int, reused []*vector.Vector) []*vector.Vector {
	fields := serDe.Index(f.blocks[index].Data)
	defer fields.Release()
	reused = serDe.DecodeInto(reused, fields, f.blocks[index].Data, columns)
	cache.Lock()
	defer cache.Unlock()
	f.parts[index].rows = reused[0].Len()
	return reused
}

// CountRows returns the number of rows in a file. It decodes nothing, and the answer is cached.
func (f *Format) CountRows(ctx context.Context, name string, content *vfs.Content) (rows int64, err error) {
	if content.Len() == 0 {
		return 0, nil
	}
	opened, err := f.open(ctx, name, content, new(scanID))
	for i := 0; err == nil && i < len(opened.parts); i++ {
		rows, err = rows+int64(opened.rows(i)), budget.Tick(ctx)
	}
	return rows, err
}
