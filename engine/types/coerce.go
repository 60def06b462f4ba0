package types

import "strings"

// CanCast reports whether CAST accepts this pair of types.
func CanCast(from, to Type) bool {
	switch {
	case from == to || from == Void:
		return true
	case !from.IsPrimitive() || !to.IsPrimitive():
		return false
	case from.IsText() || to.IsText():
		return true
	case to.IsNumeric():
		return from.IsNumeric() || from == Boolean || from == Timestamp || from == Date && to.Kind != KindDecimal
	case to == Boolean || to == Timestamp:
		return from.IsNumeric() || from == Boolean || from.IsTime()
	}
	return to == Date && from == Timestamp
}

// CanConvert reports whether Hive converts from one type to the other without being asked, as it
// does for the arguments of a function.
func CanConvert(from, to Type) bool {
	switch {
	case from == to || from == Void:
		return true
	case !from.IsPrimitive() || !to.IsPrimitive():
		return false
	case to.IsText():
		return from.IsText() || from.IsNumeric() || from.IsTime()
	case from.IsText():
		return to == Double
	}
	return from.IsNumeric() && to.IsNumeric() && from.Kind <= to.Kind
}

// widest returns the type that holds both of two numbers, two texts, or two dates and timestamps.
func widest(a, b Type) (Type, bool) {
	switch {
	case a == b || b == Void:
		return a, true
	case a == Void:
		return b, true
	case a.IsText() && a.Kind == b.Kind:
		return Type{Kind: a.Kind, length: max(a.length, b.length)}, true
	case a.IsText() && b.IsText():
		return String, true
	case a.IsTime() && b.IsTime():
		return Timestamp, true
	case !a.IsNumeric() || !b.IsNumeric():
		return Void, false
	case max(a.Kind, b.Kind) != KindDecimal:
		return Type{Kind: max(a.Kind, b.Kind)}, true
	}
	a, b = a.AsDecimal(), b.AsDecimal()
	whole := max(a.Precision()-a.Scale(), b.Precision()-b.Scale())
	scale := min(max(a.Scale(), b.Scale()), MaxPrecision-whole)
	return Decimal(whole+scale, scale), true
}

// Common returns the type of a CASE, COALESCE or array whose parts have these two types.
func Common(a, b Type) (Type, bool) {
	if t, ok := widest(a, b); ok {
		return t, true
	}
	if a.IsText() && CanConvert(b, String) || b.IsText() && CanConvert(a, String) {
		return String, true
	}
	return commonParts(a, b, Common)
}

// commonParts applies common to the fields of two structs, and lets a bare NULL inside an array or
// map take the other's type.
func commonParts(a, b Type, common func(a, b Type) (Type, bool)) (Type, bool) {
	if a.Kind != b.Kind || a.IsPrimitive() || len(a.Fields()) != len(b.Fields()) {
		return Void, false
	}
	parts := make([]Field, len(a.Fields()))
	for i, x := range a.Fields() {
		y := b.Fields()[i]
		t, ok := common(x.Type, y.Type)
		if !ok || !strings.EqualFold(x.Name, y.Name) || a.Kind != KindStruct && x.Type != y.Type && x.Type != Void && y.Type != Void {
			return Void, false
		}
		parts[i] = Field{x.Name, t}
	}
	return nest(a.Kind, parts), true
}

// CommonForUnion returns the type of a UNION's column whose branches have these two types.
func CommonForUnion(a, b Type) (Type, bool) {
	t, ok := widest(a, b)
	if t.Kind == KindDecimal && a.Kind != b.Kind {
		// Hive takes the decimal as it is, though the integer may not fit.
		if a.Kind == KindDecimal {
			return a, true
		}
		return b, true
	}
	return t, ok
}

// CommonForComparison returns the type in which Hive compares values of these two types.
func CommonForComparison(a, b Type, rules *Rules) (Type, bool) {
	if t, ok := widest(a, b); ok {
		return t, true
	}
	if a.Kind > b.Kind {
		a, b = b, a
	}
	switch {
	case a.IsText() && b.IsTime():
		return b, true
	case a.IsNumeric() && b == Date:
		return String, true
	case a.IsNumeric() && (b.IsText() || b == Timestamp):
		return Double, true
	}
	return commonParts(a, b, func(a, b Type) (Type, bool) { return CommonForComparison(a, b, rules) })
}
