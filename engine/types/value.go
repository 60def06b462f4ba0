package types

import (
	"math"
	"unsafe"

	"hivelab/parser/stack"
)

// Value is one immutable value of any type. The zero Value is a NULL of type Void.
type Value struct {
	Type  Type
	valid bool
	bits  Wide // of a nested value, Hi is the size of its items
	text  string
	items *[]Value
}

// Null returns the NULL of type t.
func Null(t Type) Value { return Value{Type: t} }

// IntValue makes a value of a type in class Ints. n must fit the type.
func IntValue(t Type, n int64) Value { return Value{Type: t, valid: true, bits: Wide{Hi: n}} }

// BoolValue makes a boolean.
func BoolValue(b bool) Value {
	if b {
		return IntValue(Boolean, 1)
	}
	return IntValue(Boolean, 0)
}

// FloatValue makes a double, or a float by rounding f.
func FloatValue(t Type, f float64) Value {
	if t.Kind == KindFloat {
		f = float64(float32(f))
	}
	return Value{Type: t, valid: true, bits: Wide{Lo: math.Float64bits(f)}}
}

// WideValue makes a value of a type in class Wides. A decimal must be at the type's scale.
func WideValue(t Type, w Wide) Value { return Value{Type: t, valid: true, bits: w} }

// TextValue makes a value of a type in class Bytes. s must fit the type; Cast makes it fit.
func TextValue(t Type, s string) Value { return Value{Type: t, valid: true, text: s} }

// StringValue makes a string.
func StringValue(s string) Value { return TextValue(String, s) }

// NestedValue makes an array, a struct, or a map from keys and values in turn. It keeps items.
func NestedValue(t Type, items []Value) Value {
	stack.Poll()
	var size int64
	for i := range items {
		stack.PollAt(i)
		size += items[i].Size()
	}
	return Value{Type: t, valid: true, items: &items, bits: Wide{Hi: size}}
}

// IsNull reports whether v is NULL.
func (v Value) IsNull() bool { return !v.valid }

// Int returns a value of class Ints.
func (v Value) Int() int64 { return v.bits.Hi }

// Bool reports whether a boolean is true. NULL is not.
func (v Value) Bool() bool { return v.bits.Hi != 0 }

// Float returns a value of class Floats.
func (v Value) Float() float64 { return math.Float64frombits(v.bits.Lo) }

// Wide returns a value of class Wides.
func (v Value) Wide() Wide { return v.bits }

// Text returns a value of class Bytes. String prints a value of any class.
func (v Value) Text() string { return v.text }

// Items returns the parts of a nested value, which the caller must not change.
func (v Value) Items() []Value {
	if v.items == nil {
		return nil
	}
	return *v.items
}

// View returns b as a string without copying it. b must not change while the string is in use.
func View(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// ValueBytes is the memory that a value takes apart from its text and its items.
const ValueBytes = int64(unsafe.Sizeof(Value{}))

// Size estimates the bytes of memory that v holds, in constant time. A shared part counts each time that it appears.
func (v Value) Size() int64 {
	if v.items != nil {
		return ValueBytes + v.bits.Hi
	}
	return ValueBytes + int64(len(v.text))
}
