package types

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

var synonyms = map[string]Kind{
	"integer": KindInt, "double precision": KindDouble, "real": KindFloat, "numeric": KindDecimal, "dec": KindDecimal,
}

// Named returns the primitive type with this name, in any case, and these parameters, as in
// Named("DECIMAL", 10, 2). The error is a sentence for the user.
func Named(name string, params ...int) (Type, error) {
	name = strings.ToLower(name)
	kind, known := synonyms[name]
	for k := KindVoid; k < KindArray && !known; k++ {
		kind, known = k, k.String() == name
	}
	switch {
	case name == "uniontype":
		return Void, errors.New("Hive has `uniontype`, but hivelab leaves it out; use a struct with a field for each member")
	case !known:
		return Void, fmt.Errorf("`%s` is not a Hive type", name)
	case kind == KindDecimal:
		return namedDecimal(params)
	case kind == KindChar || kind == KindVarchar:
		limit := MaxVarcharLength
		if kind == KindChar {
			limit = MaxCharLength
		}
		if len(params) != 1 || params[0] < 1 || params[0] > limit {
			return Void, fmt.Errorf("`%s` needs a length from 1 to %d, as in `%[1]s(20)`", name, limit)
		}
		return Type{Kind: kind, length: uint16(params[0])}, nil
	case len(params) > 0:
		return Void, fmt.Errorf("`%s` takes no length in Hive", name)
	}
	return Type{Kind: kind}, nil
}

func namedDecimal(params []int) (Type, error) {
	sizes := [2]int{10, 0}
	copy(sizes[:], params)
	precision, scale := sizes[0], sizes[1]
	if len(params) > 2 || precision < 1 || precision > MaxPrecision {
		return Void, fmt.Errorf("a decimal has from 1 to %d digits, as in `decimal(10,2)`", MaxPrecision)
	}
	if scale < 0 || scale > precision {
		return Void, fmt.Errorf("a decimal of %d digits cannot have %d of them after the point", precision, scale)
	}
	return Decimal(precision, scale), nil
}

// Parse reads a type's name, such as "array<struct<id:int,price:decimal(8,2)>>".
func Parse(name string) (Type, error) {
	r := nameReader{rest: name}
	t := r.readType(0)
	if strings.TrimSpace(r.rest) != "" {
		r.fail()
	}
	return t, r.err
}

const maxTypeDepth = 1000

type nameReader struct {
	rest string
	err  error
}

func (r *nameReader) fail() {
	if r.err == nil {
		r.err = fmt.Errorf("a type's name cannot go on with %.20q", r.rest)
	}
}

func (r *nameReader) take(mark string) (found bool) {
	r.rest, found = strings.CutPrefix(strings.TrimSpace(r.rest), mark)
	return found && r.err == nil
}

func (r *nameReader) need(mark string) {
	if !r.take(mark) {
		r.fail()
	}
}

func (r *nameReader) word() string {
	end := strings.IndexAny(r.rest+",", "<>(),:")
	word := r.rest[:end]
	r.rest = r.rest[end:]
	return strings.TrimSpace(word)
}

func (r *nameReader) fieldName() string {
	if !r.take("`") {
		return r.word()
	}
	name := ""
	for {
		part, rest, _ := strings.Cut(r.rest, "`")
		name, r.rest = name+part, rest
		if !strings.HasPrefix(rest, "`") {
			return name
		}
		name, r.rest = name+"`", rest[1:]
	}
}

func appendFieldName(dst []byte, name string, quoted bool) []byte {
	if quoted {
		name = "`" + strings.ReplaceAll(name, "`", "``") + "`"
	}
	return append(dst, name...)
}

func (r *nameReader) readType(depth int) Type {
	name := strings.ToLower(r.word())
	if !r.take("<") {
		return r.readPrimitive(name)
	}
	var parts []Field
	for more := depth < maxTypeDepth; more; more = r.take(",") {
		var part Field
		if name == "struct" {
			part.Name = r.fieldName()
			r.need(":")
		}
		part.Type = r.readType(depth + 1)
		parts = append(parts, part)
	}
	r.need(">")
	switch {
	case r.err != nil:
	case name == "struct":
		return nest(KindStruct, parts)
	case name == "array" && len(parts) == 1:
		return nest(KindArray, parts)
	case name == "map" && len(parts) == 2:
		return nest(KindMap, parts)
	}
	r.fail()
	return Void
}

func (r *nameReader) readPrimitive(name string) Type {
	var params []int
	for more := r.take("("); more; more = r.take(",") {
		n, err := strconv.Atoi(r.word())
		if err != nil {
			r.fail()
		}
		params = append(params, n)
	}
	if params != nil {
		r.need(")")
	}
	t, err := Named(name, params...)
	if r.err == nil {
		r.err = err
	}
	return t
}
