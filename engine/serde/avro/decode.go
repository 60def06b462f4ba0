//go:build !firstmodule

package avro

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"hivelab/engine/budget"
	"hivelab/engine/serde/blockfile"
	"hivelab/engine/serde/columnar"
	"hivelab/engine/sorted"
	"hivelab/engine/types"
	"hivelab/parser/diag"
	"hivelab/parser/stack"
)

// KindSchemaMismatch is the kind of error for a file whose schema cannot be read as the table's.
const KindSchemaMismatch diag.Kind = "avro-schema-mismatch"

// decoder reads values as one schema wrote them into what another wants, by Avro's rules of resolution.
type decoder struct {
	blockfile.Cursor
	err error
	// zone is the writer's, if not UTC, and julian says that its dates before 1582 are Java's.
	zone   *time.Location
	julian bool
	// namespaces says that they count where names are compared.
	namespaces bool
	depth      int
	memory     budget.Account
	// matches holds, for a pair of records, the wanted field that each written one is, or -1.
	matches map[[2]*node][]int
}

func (d *decoder) fail(err error) {
	d.Fail()
	if d.err == nil {
		d.err = err
	}
}

func (d *decoder) long() int64 {
	if d.At < len(d.Data) && d.Data[d.At] < 0x80 {
		b := int64(d.Data[d.At])
		d.At++
		return b>>1 ^ -(b & 1)
	}
	n, size := binary.Varint(d.Data[d.At:])
	if size <= 0 {
		d.Fail()
		return 0
	}
	d.At += size
	return n
}

func (d *decoder) bytes() []byte { return d.Take(d.long()) }

func (d *decoder) littleEndian(size int64) (n uint64) {
	var space [8]byte
	copy(space[:], d.Take(size))
	return binary.LittleEndian.Uint64(space[:])
}

// branch follows a union to the schema of the value that comes next.
func (d *decoder) branch(written *node) *node {
	if written.Type != "union" {
		return written
	}
	if index := d.long(); uint64(index) < uint64(len(written.parts)) {
		return written.parts[index]
	}
	d.Fail()
	return nothing
}

// eachItem visits the items of an array or a map, which come in counted blocks.
func (d *decoder) eachItem(visit func()) {
	const bytesPerItem = 64
	for count := d.long(); count != 0 && !d.Failed; count = d.long() {
		if count < 0 {
			count = -count
			d.long() // the block's size
		}
		if count < 0 || count > blockfile.MaxBlockBytes {
			d.Fail()
		} else if err := d.memory.Grow(count * bytesPerItem); err != nil {
			d.fail(err)
		}
		for ; count > 0 && !d.Failed; count-- {
			visit()
		}
	}
}

func (d *decoder) skip(written *node) {
	switch written = d.branch(written); written.Type {
	case "null":
	case "boolean":
		d.Byte()
	case "int", "long", "enum":
		d.long()
	case "float":
		d.Take(4)
	case "double":
		d.Take(8)
	case "string", "bytes":
		d.bytes()
	case "fixed":
		d.Take(int64(written.Size))
	default:
		d.skipParts(written)
	}
}

func (d *decoder) skipParts(written *node) {
	d.depth++
	switch {
	case d.depth > 10*maxDepth:
		d.Fail()
	case written.isRecord():
		for i := 0; i < len(written.parts) && !d.Failed; i++ {
			d.skip(written.parts[i])
		}
	default:
		d.eachItem(func() {
			if written.Type == "map" {
				d.bytes()
			}
			d.skip(written.parts[0])
		})
	}
	d.depth--
}

// promotions lists what each type may be read as, besides itself.
var promotions = map[string][]string{
	"int": {"long", "float", "double"}, "long": {"float", "double"}, "float": {"double"}, "string": {"bytes"}, "bytes": {"string"},
}

// value reads the next value. name is its field's, for messages.
func (d *decoder) value(written, wanted *node, name string) types.Value {
	stack.Poll()
	written = d.branch(written)
	t, nullable := wanted.hive, wanted.Type == "union"
	wanted = wanted.present()
	if d.Failed || written.Type == "null" && nullable {
		return types.Null(t)
	}
	if written.Type != wanted.Type && !slices.Contains(promotions[written.Type], wanted.Type) {
		d.fail(diag.Errorf(KindSchemaMismatch, diag.Span{}, "it holds `%s` as Avro's %s, which cannot be read as %s.", name, written.Type,
			wanted.Type).
			WithHint("A field can only widen: from int to long, float or double."))
		return types.Null(t)
	}
	if (written.Type == "enum" || written.Type == "fixed") && !wanted.answersTo(written, d.namespaces) {
		d.fail(diag.Errorf(KindSchemaMismatch, diag.Span{}, "it holds `%s` as the %s `%s`, which the table's schema calls `%s`.", name,
			written.Type, written.fullName(), wanted.fullName()).
			WithHint("Give the type its old name, or add `\"aliases\": [\"%s\"]` to it.", written.fullName()))
	}
	if written.Size != wanted.Size {
		d.fail(diag.Errorf(KindSchemaMismatch, diag.Span{}, "it holds `%s` in %d bytes, and the table's schema fixes it at %d.", name,
			written.Size, wanted.Size))
	}
	switch written.Type {
	case "boolean":
		return types.BoolValue(d.Byte() != 0)
	case "int", "long":
		return d.number(d.long(), t)
	case "float":
		return types.FloatValue(t, float64(math.Float32frombits(uint32(d.littleEndian(4)))))
	case "double":
		return types.FloatValue(t, math.Float64frombits(d.littleEndian(8)))
	case "string", "bytes":
		return text(d.bytes(), written, wanted)
	case "fixed":
		return text(d.Take(int64(written.Size)), written, wanted)
	case "enum":
		return d.symbol(written, wanted, name)
	case "array", "map":
		var items []types.Value
		d.eachItem(func() {
			if written.Type == "map" {
				items = append(items, types.TextValue(t.Key(), string(d.bytes())))
			}
			items = append(items, d.value(written.parts[0], wanted.parts[0], name))
		})
		return types.NestedValue(t, items)
	}
	items := make([]types.Value, len(wanted.parts))
	for i, at := range d.match(written, wanted, items) {
		if at < 0 {
			d.skip(written.parts[i])
		} else {
			items[at] = d.value(written.parts[i], wanted.parts[at], wanted.Fields[at].Name)
		}
	}
	return types.NestedValue(t, items)
}

func (d *decoder) number(n int64, t types.Type) types.Value {
	const secondsPerDay = 24 * 60 * 60
	switch {
	case t == types.Float:
		return types.FloatValue(t, float64(float32(n)))
	case t == types.Double:
		return types.FloatValue(t, float64(n))
	case t == types.Date && d.julian:
		return types.IntValue(t, columnar.FromJulian(int64(int32(n))))
	case t == types.Int || t == types.Date:
		return types.IntValue(t, int64(int32(n)))
	case t != types.Timestamp:
		return types.IntValue(t, n)
	}
	seconds, millis := types.FloorDiv(n, 1000)
	if d.zone != nil {
		_, offset := time.Unix(seconds, 0).In(d.zone).Zone()
		seconds += int64(offset)
	}
	if day, rest := types.FloorDiv(seconds, secondsPerDay); d.julian {
		seconds = columnar.FromJulian(day)*secondsPerDay + rest
	}
	return types.WideValue(t, types.Wide{Hi: seconds, Lo: uint64(millis) * 1e6})
}

func text(bytes []byte, written, wanted *node) types.Value {
	switch t := wanted.hive; {
	case t.Kind == types.KindDecimal && written.LogicalType == "decimal":
		return blockfile.Decimal(bytes, written.Scale, t)
	case t.Kind == types.KindDecimal:
		return blockfile.Decimal(bytes, wanted.Scale, t)
	case t.Length() > 0:
		return types.TextValue(t, types.Fit(string(bytes), t))
	}
	return types.TextValue(wanted.hive, string(bytes))
}

func (d *decoder) symbol(written, wanted *node, name string) types.Value {
	index := d.long()
	if uint64(index) >= uint64(len(written.Symbols)) {
		d.Fail()
		return types.Null(types.String)
	}
	symbol := written.Symbols[index]
	if !slices.Contains(wanted.Symbols, symbol) {
		if !wanted.HasEnumDefault {
			d.fail(diag.Errorf(KindSchemaMismatch, diag.Span{}, "it holds `%s` in `%s`, and the table's schema has no such symbol.", symbol,
				name))
		}
		symbol = wanted.EnumDefault
	}
	return types.StringValue(symbol)
}

// match pairs the fields of two records by name or alias, and puts into items the default of each that was not written.
func (d *decoder) match(written, wanted *node, items []types.Value) []int {
	places, known := d.matches[[2]*node{written, wanted}]
	if !known {
		for _, field := range written.Fields {
			places = append(places, slices.IndexFunc(wanted.Fields, func(other avroField) bool {
				return other.Name == field.Name || slices.Contains(other.Aliases, field.Name)
			}))
		}
		d.matches[[2]*node{written, wanted}] = places
	}
	for at, field := range wanted.Fields {
		if at < len(places) && places[at] == at || slices.Contains(places, at) {
			continue
		}
		if !field.HasDefault {
			d.fail(diag.Errorf(KindSchemaMismatch, diag.Span{},
				"it has no field `%s`, and the table's schema gives that no default of its type.", field.Name).
				WithHint("A field that is added to a schema needs a `\"default\"`, for the files that were written before it."))
		}
		items[at] = d.defaultOf(wanted.parts[at], field.Default)
	}
	return places
}

// defaultOf converts a default as the library holds it.
func (d *decoder) defaultOf(wanted *node, given any) types.Value {
	wanted = wanted.present()
	var items []types.Value
	switch given := given.(type) {
	case bool:
		return types.BoolValue(given)
	case int32:
		return d.number(int64(given), wanted.hive)
	case int64:
		return d.number(given, wanted.hive)
	case float32:
		return types.FloatValue(wanted.hive, float64(given))
	case float64:
		return types.FloatValue(wanted.hive, given)
	case string:
		return text([]byte(given), wanted, wanted)
	case []byte:
		return text(given, wanted, wanted)
	case []any:
		for _, item := range given {
			items = append(items, d.defaultOf(wanted.parts[0], item))
		}
	case map[string]any:
		for at, field := range wanted.Fields {
			item, has := given[field.Name]
			if !has {
				item = field.Default
			}
			items = append(items, d.defaultOf(wanted.parts[at], item))
		}
		if !wanted.isRecord() {
			for _, key := range sorted.Keys(given) {
				items = append(items, types.StringValue(key), d.defaultOf(wanted.parts[0], given[key]))
			}
		}
	default:
		return types.Null(wanted.hive)
	}
	return types.NestedValue(wanted.hive, items)
}
