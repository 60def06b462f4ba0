package types

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"strconv"
)

// AppendDouble prints f as Java's Double.toString does.
func AppendDouble(dst []byte, f float64, rules *Rules) []byte {
	n, ok := Millionths(math.Abs(f))
	if !ok {
		return appendJavaFloat(dst, f, 64, rules)
	}
	if f < 0 {
		dst = append(dst, '-')
	}
	fraction, zeros := DigitsOf(n % 1e6).Fraction()
	dst = binary.LittleEndian.AppendUint64(AppendInt(dst, int64(n/1e6)), fraction)
	return dst[:len(dst)-zeros]
}

// AppendFloat prints f as Java's Float.toString does.
func AppendFloat(dst []byte, f float64, rules *Rules) []byte {
	return appendJavaFloat(dst, f, 32, rules)
}

func appendJavaFloat(dst []byte, f float64, width int, rules *Rules) []byte {
	if f != f {
		return append(dst, "NaN"...)
	}
	if math.Signbit(f) {
		dst, f = append(dst, '-'), -f
	}
	switch {
	case f == 0:
		return append(dst, "0.0"...)
	case f > math.MaxFloat64:
		return append(dst, "Infinity"...)
	}
	var scratch [32]byte
	digits, exponent := javaDigits(scratch[:0], f, width, rules)
	switch {
	case exponent < -3 || exponent >= 7:
		return AppendInt(append(appendWithPoint(dst, digits, 1), 'E'), int64(exponent))
	case exponent < 0:
		return append(append(dst, "0.00"[:1-exponent]...), digits...)
	}
	return appendWithPoint(dst, digits, exponent+1)
}

// appendWithPoint puts a point after the first whole digits, with at least one digit after it.
func appendWithPoint(dst, digits []byte, whole int) []byte {
	for len(digits) <= whole {
		digits = append(digits, '0')
	}
	return append(append(append(dst, digits[:whole]...), '.'), digits[whole:]...)
}

// javaDigits returns the digits that Java prints for a positive f, and the power of ten of the first.
func javaDigits(scratch []byte, f float64, width int, rules *Rules) (digits []byte, exponent int) {
	mantissaBits, lowestBit := 53, -1074
	if width == 32 {
		mantissaBits, lowestBit = 24, -149
	}
	fraction, topBit := math.Frexp(f)
	ulp := max(topBit-mantissaBits, lowestBit) // the gap to the next number is 2^ulp
	switch {
	case rules.ShortestFloats && ulp == lowestBit:
		// Java prints two digits anyway, and so picks the closest two.
		digits, _ = roundedDigits(scratch, f, -1, width)
		if len(digits) == 1 {
			return roundedDigits(scratch, f, 1, width)
		}
	case rules.ShortestFloats:
	case f == math.Trunc(f) && topBit <= 63:
		return wholeDigits(scratch, int64(f), ulp)
	case topBit > 63 || fraction == 0.5 || ulp == lowestBit:
		if fraction == 0.5 {
			ulp--
		}
		return marginDigits(scratch, f, ulp-1)
	}
	return roundedDigits(scratch, f, -1, width)
}

func roundedDigits(scratch []byte, f float64, decimals, width int) (digits []byte, exponent int) {
	text := strconv.AppendFloat(scratch, f, 'e', decimals, width)
	mark := bytes.LastIndexByte(text, 'e')
	exponent, _ = strconv.Atoi(View(text[mark+1:]))
	if mark == 1 {
		return text[:1], exponent
	}
	text[1] = text[0]
	return text[1:mark], exponent
}

// wholeDigits follows Java 8 on whole numbers: it keeps every digit worth more than a quarter of the
// gap between numbers, even where fewer would do.
func wholeDigits(scratch []byte, n int64, ulp int) (digits []byte, exponent int) {
	unit := int64(1)
	for ulp > 2 && unit*10 <= 1<<(ulp-2) {
		unit *= 10
	}
	digits = strconv.AppendUint(scratch, (uint64(n)+uint64(unit/2))/uint64(unit)*uint64(unit), 10)
	return bytes.TrimRight(digits, "0"), len(digits) - 1
}

// marginDigits follows Java 8 on other numbers: it stops at the first digit that brings it within
// 2^margin of f. At a power of two or on the margin's very edge that is not the shortest text.
func marginDigits(scratch []byte, f float64, margin int) (digits []byte, exponent int) {
	_, exponent = roundedDigits(scratch, f, 30, 64)
	// rest/unit is what is left to print, and slack/unit the margin, in units of the next digit.
	rest, denominator := bigFraction(f)
	rest.Lsh(rest, uint(max(-margin, 0))).Quo(rest, denominator.Lsh(denominator, uint(max(margin, 0))))
	slack, unit, ten := big.NewInt(1), big.NewInt(1), big.NewInt(10)
	scale := func(by *big.Int, up bool) {
		if up {
			rest.Mul(rest, by)
			slack.Mul(slack, by)
		} else {
			unit.Mul(unit, by)
		}
	}
	scale(new(big.Int).Lsh(big.NewInt(1), uint(max(margin, -margin))), margin > 0)
	scale(BigPow10(max(exponent, -exponent)), exponent < 0)
	var n uint64
	var work big.Int
	for count := 1; ; count++ {
		work.QuoRem(rest, unit, rest)
		n = n*10 + work.Uint64()
		low, high := rest.Cmp(slack) < 0, work.Add(rest, slack).Cmp(unit) > 0
		if !low && !high || count == 1 && (exponent < -3 || exponent >= 8) {
			scale(ten, true)
			continue
		}
		if half := work.Lsh(rest, 1).Cmp(unit); high && (!low || half > 0 || half == 0 && n%2 == 1) {
			n++
		}
		digits = strconv.AppendUint(scratch, n, 10)
		return bytes.TrimRight(digits, "0"), exponent + len(digits) - count
	}
}

// FloatDigits returns the fewest digits that read back as a finite double, and the scale
// that they are at, which may be negative.
func FloatDigits(f float64) (unscaled Wide, scale int) {
	var scratch [32]byte
	digits, exponent := roundedDigits(scratch[:0], math.Abs(f), -1, 64)
	n, _, _ := plainNumber(View(digits))
	if f < 0 {
		n = -n
	}
	return WideOf(n), len(digits) - 1 - exponent
}
