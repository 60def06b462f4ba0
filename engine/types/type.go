// Package types holds Hive's data types and what can be done to one value of them: parsing,
// printing, casting, comparing and hashing. Package vector does the same a column at a time.
//
// Every type is stored in one of five classes:
//
//	Ints    boolean (0 or 1), the integers, date (days since 1970), year-month interval (months)
//	Floats  double, and float already rounded to 32 bits
//	Wides   decimal (unscaled), timestamp and day-time interval (Hi seconds, Lo nanoseconds)
//	Bytes   string, varchar, binary, and char without its padding
//	Nested  array, map (key, value, key, value …) and struct
//
// A timestamp is a wall-clock reading with no zone, as it is in Hive's files.
package types

import (
	"strconv"
	"sync"
)

// Kind is a type without its parameters.
type Kind uint8

// The kinds. The numeric ones are in the order in which Hive widens them.
const (
	KindVoid Kind = iota // the type of a bare NULL
	KindBoolean
	KindTinyInt
	KindSmallInt
	KindInt
	KindBigInt
	KindDecimal
	KindFloat
	KindDouble
	KindString
	KindVarchar
	KindChar
	KindBinary
	KindDate
	KindTimestamp
	KindYearMonth
	KindDayTime
	KindArray
	KindMap
	KindStruct
)

// Class is how the values of a type are stored.
type Class uint8

// The classes, which the package comment describes.
const (
	Ints Class = iota
	Floats
	Wides
	Bytes
	Nested
)

var kinds = [...]struct {
	name  string
	class Class
}{
	KindVoid: {"void", Ints}, KindBoolean: {"boolean", Ints}, KindTinyInt: {"tinyint", Ints},
	KindSmallInt: {"smallint", Ints}, KindInt: {"int", Ints}, KindBigInt: {"bigint", Ints},
	KindDecimal: {"decimal", Wides}, KindFloat: {"float", Floats}, KindDouble: {"double", Floats},
	KindString: {"string", Bytes}, KindVarchar: {"varchar", Bytes}, KindChar: {"char", Bytes},
	KindBinary: {"binary", Bytes}, KindDate: {"date", Ints}, KindTimestamp: {"timestamp", Wides},
	KindYearMonth: {"interval_year_month", Ints}, KindDayTime: {"interval_day_time", Wides},
	KindArray: {"array", Nested}, KindMap: {"map", Nested}, KindStruct: {"struct", Nested},
}

func (k Kind) String() string { return kinds[k].name }

// Hive's bounds on type parameters.
const (
	MaxPrecision     = 38
	MaxCharLength    = 255
	MaxVarcharLength = 65535
)

// Type is a Hive type. Types compare with == and serve as map keys. The zero Type is Void.
type Type struct {
	Kind      Kind
	precision uint8
	scale     uint8
	length    uint16
	parts     *parts // interned, so that == holds for nested types
}

// Field is a named part of a struct, or a column.
type Field struct {
	Name string `json:"name"`
	Type Type   `json:"type"`
}

// The types that take no parameters.
var (
	Void      = Type{Kind: KindVoid}
	Boolean   = Type{Kind: KindBoolean}
	TinyInt   = Type{Kind: KindTinyInt}
	SmallInt  = Type{Kind: KindSmallInt}
	Int       = Type{Kind: KindInt}
	BigInt    = Type{Kind: KindBigInt}
	Float     = Type{Kind: KindFloat}
	Double    = Type{Kind: KindDouble}
	String    = Type{Kind: KindString}
	Binary    = Type{Kind: KindBinary}
	Date      = Type{Kind: KindDate}
	Timestamp = Type{Kind: KindTimestamp}
	YearMonth = Type{Kind: KindYearMonth}
	DayTime   = Type{Kind: KindDayTime}
)

// Decimal returns decimal(precision, scale). Named checks parameters that a user wrote.
func Decimal(precision, scale int) Type {
	return Type{Kind: KindDecimal, precision: uint8(precision), scale: uint8(scale)}
}

// Char returns char(length).
func Char(length int) Type { return Type{Kind: KindChar, length: uint16(length)} }

// Varchar returns varchar(length).
func Varchar(length int) Type { return Type{Kind: KindVarchar, length: uint16(length)} }

// Array returns array<elem>.
//
//go:noinline
//go:noinline
func Array(elem Type) Type { return nest(KindArray, []Field{{Type: elem}}) }

// Map returns map<key,value>.
func Map(key, value Type) Type { return nest(KindMap, []Field{{Type: key}, {Type: value}}) }

// Struct returns struct<name:type,…>.
func Struct(fields ...Field) Type { return nest(KindStruct, append([]Field(nil), fields...)) }

// parts is the fields of a nested type, with measures that could take exponential time to find by walking.
type parts struct {
	fields       []Field
	depth, count int
}

// Depth is the number of arrays, maps and structs that lie one inside another in t.
func (t Type) Depth() int {
	if t.parts == nil {
		return 0
	}
	return t.parts.depth
}

// PartCount is the number of types within t, at any depth.
func (t Type) PartCount() int {
	if t.parts == nil {
		return 0
	}
	return t.parts.count
}

// partList is a list of fields as a comparable key: its last field and the list before that.
type partList struct {
	before *parts
	last   Field
}

var interned = struct {
	sync.Mutex
	lists map[partList]*parts
}{lists: map[partList]*parts{}}

func nest(kind Kind, fields []Field) Type {
	interned.Lock()
	defer interned.Unlock()
	var list *parts
	depth, count := 0, 0
	for i, field := range fields {
		depth, count = max(depth, field.Type.Depth()+1), count+field.Type.PartCount()+1
		key := partList{list, field}
		list = interned.lists[key]
		if list == nil {
			list = &parts{fields[: i+1 : i+1], depth, count}
			interned.lists[key] = list
		}
	}
	return Type{Kind: kind, parts: list}
}

// Class tells how values of t are stored.
func (t Type) Class() Class { return kinds[t.Kind].class }

// Precision is the number of digits in a decimal.
func (t Type) Precision() int { return int(t.precision) }

// Scale is the number of a decimal's digits that follow the point.
func (t Type) Scale() int { return int(t.scale) }

// Length is the number of characters in a char or varchar.
func (t Type) Length() int { return int(t.length) }

// Key is the type of a map's keys.
func (t Type) Key() Type { return t.parts.fields[0].Type }

// Elem is the type of an array's elements or of a map's values.
func (t Type) Elem() Type { return t.parts.fields[len(t.parts.fields)-1].Type }

// Fields returns the fields of a struct, which the caller must not change.
func (t Type) Fields() []Field {
	if t.parts == nil {
		return nil
	}
	return t.parts.fields
}

// Item is the type of the ith of Value.Items for an array, map or struct.
func (t Type) Item(i int) Type { return t.parts.fields[i%len(t.parts.fields)].Type }

// HoldsMap reports whether t is a map, or has one among its parts.
func (t Type) HoldsMap() bool {
	for _, part := range t.Fields() {
		if part.Type.HoldsMap() {
			return true
		}
	}
	return t.Kind == KindMap
}

// IsInteger reports whether t is tinyint, smallint, int or bigint.
func (t Type) IsInteger() bool { return t.Kind >= KindTinyInt && t.Kind <= KindBigInt }

// IsNumeric reports whether t is an integer, decimal, float or double.
func (t Type) IsNumeric() bool { return t.Kind >= KindTinyInt && t.Kind <= KindDouble }

// IsText reports whether t is string, varchar or char.
func (t Type) IsText() bool { return t.Kind >= KindString && t.Kind <= KindChar }

// IsTime reports whether t is date or timestamp.
func (t Type) IsTime() bool { return t.Kind == KindDate || t.Kind == KindTimestamp }

// IsInterval reports whether t is one of the two interval types.
func (t Type) IsInterval() bool { return t.Kind == KindYearMonth || t.Kind == KindDayTime }

// IsPrimitive reports whether t is anything but an array, map or struct.
func (t Type) IsPrimitive() bool { return t.Kind < KindArray }

// String returns the name as DESCRIBE prints it, such as "map<string,decimal(10,2)>".
//
//go:noinline
func (t Type) String() string { return string(t.appendName(nil, false)) }

// SQL returns the name as a statement must spell it, with struct fields in backticks.
func (t Type) SQL() string { return string(t.appendName(nil, true)) }

func (t Type) appendName(dst []byte, quoted bool) []byte {
	dst = append(dst, t.Kind.String()...)
	switch {
	case t.Kind == KindDecimal:
		return append(dst, "("+strconv.Itoa(t.Precision())+","+strconv.Itoa(t.Scale())+")"...)
	case t.Kind == KindChar || t.Kind == KindVarchar:
		return append(dst, "("+strconv.Itoa(t.Length())+")"...)
	case t.IsPrimitive():
		return dst
	}
	dst = append(dst, '<')
	for i, part := range t.Fields() {
		if i > 0 {
			dst = append(dst, ',')
		}
		if t.Kind == KindStruct {
			dst = append(appendFieldName(dst, part.Name, quoted), ':')
		}
		dst = part.Type.appendName(dst, quoted)
	}
	return append(dst, '>')
}

// MarshalText writes the type's name, so that saved catalogs stay readable.
func (t Type) MarshalText() ([]byte, error) { return t.appendName(nil, true), nil }

// UnmarshalText reads what MarshalText wrote.
func (t *Type) UnmarshalText(text []byte) (err error) {
	*t, err = Parse(string(text))
	return err
}
