package types

import "math/bits"

// Digits has a decimal digit in each byte, the first lowest. Its functions are small enough to be inlined into a loop over a column.
type Digits uint64

const digitZeros = 0x3030303030303030

// DigitsOf halves a number below 10^8 into lanes three times.
func DigitsOf(n uint64) Digits {
	high := n * 109951163 >> 40 // n / 10^4
	n = high | (n-1e4*high)<<32
	high = n * 10486 >> 20 & 0x0000007f0000007f
	n = high | (n-100*high)<<16
	high = n * 103 >> 10 & 0x000f000f000f000f
	return Digits(high | (n-10*high)<<8)
}

// Whole returns the eight characters, and how many at their start are needless zeros.
func (d Digits) Whole() (text uint64, zeros int) {
	return uint64(d | digitZeros), bits.TrailingZeros64(uint64(d|1<<56)) >> 3
}

// Fraction returns a point and the last six digits, and how many of the eight characters are needless at their end.
func (d Digits) Fraction() (text uint64, zeros int) {
	d >>= 8 // leaves one zero, which becomes the point
	return uint64(d|digitZeros) ^ ('0' ^ '.'), bits.LeadingZeros64(uint64(d|1<<8)) >> 3
}

// Millionths reports whether f is positive and printed as the digits of f * 10^6. Most data has so few decimals, and
// then those are the shortest that read back as f.
func Millionths(f float64) (n uint64, ok bool) {
	millionths := int64(f*1e6 + 0.5)
	return uint64(millionths), f >= 1e-3 && f < 1e7 && float64(millionths)/1e6 == f
}
