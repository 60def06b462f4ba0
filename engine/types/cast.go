package types

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Cast converts v as CAST does. A value that the type cannot hold becomes NULL. Nested values are
// converted part by part.
func Cast(v Value, to Type, rules *Rules) Value {
	from := v.Type
	switch {
	case v.IsNull() || to == Void:
		return Null(to)
	case from == to:
		return v
	case !to.IsPrimitive():
		return castParts(v, to, rules)
	case from.Kind == KindChar && to == Binary:
		return TextValue(to, v.Format(rules))
	case to.Class() == Bytes:
		return TextValue(to, Fit(castToText(v, rules), to))
	case from.IsText():
		return CastText(v.text, to, rules)
	case from.IsInteger() || from == Boolean:
		return castInt(v.Int(), to).orNull()
	case from.Class() == Floats:
		return castFloat(v, to, rules).orNull()
	case from.Kind == KindDecimal:
		return castDecimal(v.Wide(), from.Scale(), to).orNull()
	case from == Timestamp:
		return castTimestamp(v.Wide(), to, rules).orNull()
	case from == Date && to == Timestamp:
		return WideValue(to, Wide{Hi: v.Int() * SecondsPerDay})
	}
	return Null(to)
}

func castParts(v Value, to Type, rules *Rules) Value {
	if v.Type.Kind != to.Kind || len(v.Type.Fields()) != len(to.Fields()) {
		return Null(to)
	}
	items := make([]Value, len(v.Items()))
	for i, item := range v.Items() {
		items[i] = Cast(item, to.Item(i), rules)
	}
	return NestedValue(to, items)
}

func castToText(v Value, rules *Rules) string {
	switch {
	case v.Type.Class() == Bytes:
		return v.text
	case v.Type == Boolean:
		return strings.ToUpper(strconv.FormatBool(v.Bool()))
	case v.Type.Kind == KindDecimal && !rules.PaddedDecimalText:
		return string(appendTrimmedDecimal(nil, v.Wide(), v.Type.Scale()))
	}
	return v.Format(rules)
}

// CastText is Cast from a string to a primitive type. The value may share memory with s.
func CastText(s string, to Type, rules *Rules) Value {
	v := Value{Type: to}
	switch {
	case to == Boolean:
		word := strings.ToLower(s[:min(len(s), len("false")+1)])
		return BoolValue(s != "" && (!rules.FalseWords || word != "false" && word != "off" && word != "no" && word != "0"))
	case to == Binary:
		return TextValue(to, s)
	case to.Kind == KindDecimal:
		v.bits, v.valid = ParseDecimal(s, to)
	case to == Date:
		v.bits.Hi, v.valid = TextToDate(s, rules)
	case to == Timestamp:
		v.bits, v.valid = TextToTimestamp(s, rules)
	case to.IsInteger() && rules.TrimmedIntegers:
		v.bits.Hi, v.valid = ParseInt(trimControls(s), to.Kind)
	default:
		return ParseField(s, to, rules)
	}
	return v.orNull()
}

func castInt(n int64, to Type) Value {
	v := Value{Type: to}
	switch {
	case to == Boolean:
		return BoolValue(n != 0)
	case to.IsInteger():
		return IntValue(to, Wrap(n, to.Kind))
	case to == Float:
		return FloatValue(to, float64(float32(n)))
	case to == Double:
		return FloatValue(to, float64(n))
	case to == Timestamp:
		return WideValue(to, Moment(n/1000, n%1000*1e6)) // integers count milliseconds, other numbers seconds
	case to.Kind == KindDecimal:
		v.bits, v.valid = Rescale(WideOf(n), 0, to)
	}
	return v
}

// FloatToInt is Java's cast: it drops the fraction and stops at the bounds of int or bigint.
func FloatToInt(f float64, kind Kind) int64 {
	largest := int64(math.MaxInt32)
	if kind == KindBigInt {
		largest = math.MaxInt64
	}
	switch {
	case f != f:
		return 0
	case f >= float64(largest):
		return Wrap(largest, kind)
	case f <= float64(^largest):
		return Wrap(^largest, kind)
	}
	return Wrap(int64(f), kind)
}

func castFloat(from Value, to Type, rules *Rules) Value {
	v, f := Value{Type: to}, from.Float()
	switch {
	case to == Boolean:
		return BoolValue(f != 0)
	case to.IsInteger():
		return IntValue(to, FloatToInt(f, to.Kind))
	case to.Class() == Floats:
		return FloatValue(to, f)
	case to.Kind == KindDecimal:
		v.bits, v.valid = ParseDecimal(from.Format(rules), to)
	case to == Timestamp:
		if w, ok := ParseDecimal(View(AppendDouble(nil, f, rules)), Decimal(MaxPrecision, 18)); ok {
			return castDecimal(w, 18, to)
		}
	}
	return v
}

func castDecimal(w Wide, scale int, to Type) Value {
	v := Value{Type: to}
	switch {
	case to == Boolean:
		return BoolValue(w != Wide{})
	case to.IsInteger():
		whole, _ := Truncate.Rescale(w, scale, Decimal(MaxPrecision, 0))
		v.bits.Hi, v.valid = whole.Int64()
		v.valid = v.valid && Wrap(v.bits.Hi, to.Kind) == v.bits.Hi
	case to == Float:
		f, _ := ParseFloat(View(AppendDecimal(nil, w, scale)), KindFloat)
		return FloatValue(to, f)
	case to == Double:
		return FloatValue(to, DecimalToFloat(w, scale))
	case to.Kind == KindDecimal:
		v.bits, v.valid = Rescale(w, scale, to)
	case to == Timestamp:
		const longestTime = 15 + 9 // digits of seconds and of nanoseconds
		nanos, ok := Truncate.Rescale(w, scale, Decimal(longestTime, 9))
		seconds, rest := new(big.Int).QuoRem(nanos.Big(), big.NewInt(nanosPerSecond), new(big.Int))
		v.bits, v.valid = Moment(seconds.Int64(), rest.Int64()), ok
	}
	return v
}

func castTimestamp(timestamp Wide, to Type, rules *Rules) Value {
	seconds := float64(timestamp.Hi) + float64(timestamp.Lo)/nanosPerSecond
	switch {
	case to == Boolean:
		return BoolValue(timestamp != Wide{})
	case to == Date:
		return IntValue(to, DayOf(timestamp))
	case to.IsInteger():
		if n := Wrap(timestamp.Hi, to.Kind); n == timestamp.Hi || !rules.CheckedSeconds {
			return IntValue(to, n)
		}
	case to.IsNumeric():
		return castFloat(FloatValue(Double, seconds), to, rules)
	}
	return Null(to)
}
