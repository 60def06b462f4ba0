package ondemand

import (
	"encoding/binary"
	"math"
	"reflect"

	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

// Both modules come from one build, so the encoding has no version, names no fields, and is trusted.
type (
	encoder []byte
	decoder []byte
)

func (e *encoder) int(n int64) { *e = binary.AppendVarint(*e, n) }

func (d *decoder) int() int64 {
	n, size := binary.Varint(*d)
	*d = (*d)[size:]
	return n
}

func (e *encoder) bytes(data []byte) {
	e.int(int64(len(data)))
	*e = append(*e, data...)
	stack.PollIfLong(len(data))
}

func (d *decoder) bytes() (data []byte) {
	size := d.int()
	data, *d = (*d)[:size:size], (*d)[size:]
	return data
}

// reset replaces what was encoded with the things that the pointers point to.
func (e *encoder) reset(pointers ...any) {
	*e = (*e)[:0]
	for _, pointer := range pointers {
		e.any(reflect.ValueOf(pointer).Elem())
	}
}

// read fills what a pointer points to. Byte slices share the decoder's memory.
func (d *decoder) read(pointer any) { d.any(reflect.ValueOf(pointer).Elem()) }

func (e *encoder) any(v reflect.Value) {
	switch kind := v.Kind(); {
	case reflect.Int <= kind && kind <= reflect.Int64:
		e.int(v.Int())
	case reflect.Uint <= kind && kind <= reflect.Uint64:
		e.int(int64(v.Uint()))
	case kind == reflect.Float32 || kind == reflect.Float64:
		e.int(int64(math.Float64bits(v.Float())))
	case kind == reflect.String:
		e.int(int64(v.Len()))
		*e = append(*e, v.String()...)
	case kind == reflect.Struct:
		e.structure(v)
	case v.IsZero():
		e.int(0)
	default:
		e.int(1)
		e.contents(v)
	}
}

func (d *decoder) any(v reflect.Value) {
	switch kind := v.Kind(); {
	case reflect.Int <= kind && kind <= reflect.Int64:
		v.SetInt(d.int())
	case reflect.Uint <= kind && kind <= reflect.Uint64:
		v.SetUint(uint64(d.int()))
	case kind == reflect.Float32 || kind == reflect.Float64:
		v.SetFloat(math.Float64frombits(uint64(d.int())))
	case kind == reflect.String:
		v.SetString(string(d.bytes()))
	case kind == reflect.Struct:
		d.structure(v)
	case d.int() != 0:
		d.contents(v)
	}
}

func (e *encoder) structure(v reflect.Value) {
	stack.Poll()
	var held any
	if v.CanAddr() {
		held = v.Addr().Interface() // which copies nothing
	} else {
		held = copied(v).Interface()
	}
	switch held := held.(type) {
	case *types.Type:
		e.dataType(*held)
	case *types.Value:
		e.dataType(held.Type)
		e.value(*held)
	case *vector.Vector:
		e.vector(held)
	default:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanInterface() {
				e.any(field)
			}
		}
	}
}

// copied returns a pointer to a copy of something that has no address, such as a map's value.
func copied(v reflect.Value) reflect.Value {
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	return pointer
}

func (d *decoder) structure(v reflect.Value) {
	stack.Poll()
	switch held := v.Addr().Interface().(type) {
	case *types.Type:
		*held = d.dataType()
	case *types.Value:
		*held = d.value(d.dataType())
	case *vector.Vector:
		*held = *d.vector()
	default:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanInterface() {
				d.any(field)
			}
		}
	}
}

// contents encodes a value that is neither nil nor false.
func (e *encoder) contents(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
	case kind == reflect.Pointer:
		e.any(v.Elem())
	case kind == reflect.Map:
		e.int(int64(v.Len()))
		for entry := v.MapRange(); entry.Next(); {
			e.any(entry.Key())
			e.any(entry.Value())
		}
	case kind != reflect.Slice:
		panic("a " + v.Type().String() + " cannot cross to the second module")
	case v.Type().Elem().Kind() == reflect.Uint8:
		e.bytes(v.Bytes())
	default:
		if columns, areColumns := v.Interface().([]*vector.Vector); areColumns {
			e.makeRoom(columns)
		}
		e.int(int64(v.Len()))
		for i := range v.Len() {
			e.any(v.Index(i))
		}
	}
}

func (d *decoder) contents(v reflect.Value) {
	switch t := v.Type(); {
	case t.Kind() == reflect.Bool:
		v.SetBool(true)
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		d.any(v.Elem())
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range d.int() {
			key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			d.any(key)
			d.any(value)
			v.SetMapIndex(key, value)
		}
	case t.Elem().Kind() == reflect.Uint8:
		v.SetBytes(d.bytes())
	default:
		length := int(d.int())
		v.Set(reflect.MakeSlice(t, length, length))
		for i := range length {
			d.any(v.Index(i))
		}
	}
}
