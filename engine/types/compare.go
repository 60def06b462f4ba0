package types

import (
	"cmp"
	"strings"
)

// Compare orders two values of one type, or two decimals, and returns -1, 0 or 1. NULL comes first.
func Compare(a, b Value) int { return CompareWithNulls(a, b, -1) }

// CompareWithNulls is Compare in which a NULL, at any depth, comes first if null is -1 and last if it is 1.
func CompareWithNulls(a, b Value, null int) int {
	switch {
	case a.IsNull() && b.IsNull():
		return 0
	case a.IsNull():
		return null
	case b.IsNull():
		return -null
	}
	switch a.Type.Class() {
	case Ints:
		return cmp.Compare(a.Int(), b.Int())
	case Floats:
		return CompareFloats(a.Float(), b.Float())
	case Wides:
		if a.Type.Scale() != b.Type.Scale() {
			x, y := a.Wide().Big(), b.Wide().Big()
			return x.Mul(x, BigPow10(b.Type.Scale())).Cmp(y.Mul(y, BigPow10(a.Type.Scale())))
		}
		return a.Wide().Compare(b.Wide())
	case Bytes:
		return strings.Compare(a.text, b.text)
	}
	x, y := a.Items(), b.Items()
	for i := range min(len(x), len(y)) {
		if order := CompareWithNulls(x[i], y[i], null); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(x), len(y))
}

// CompareFloats orders doubles as Hive does: the two zeros are equal, and NaN is above all else.
func CompareFloats(a, b float64) int {
	switch {
	case a < b:
		return -1
	case a == b || a != a && b != b:
		return 0
	case b != b:
		return -1
	}
	return 1
}
