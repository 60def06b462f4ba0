// Package precise computes elementary functions to the nearest double.
//
// Hive prints every digit of a double, and Java's functions nearly always give the nearest one. Go's are
// often a digit off (its log10 of 1000 is 2.9999999999999996), and not by the same on every machine.
// So these work in pairs of doubles, with about 100 bits, and round once.
package precise

import "math"

// pair is the sum of a double and a much smaller one. The conversions in this file stop a compiler from
// fusing operations, which would lose the rounding errors that are being collected.
type pair struct{ hi, lo float64 }

var (
	ln2    = pair{0.6931471805599453, 2.3190468138462996e-17}
	log10e = pair{0.4342944819032518, 1.098319650216765e-17}
	one    = pair{hi: 1}
)

func sum(a, b float64) pair {
	s := a + b
	fromB := s - a
	return pair{s, (a - (s - fromB)) + (b - fromB)}
}

func halves(a float64) (high, low float64) {
	spread := float64(a * (1<<27 + 1))
	high = spread - (spread - a)
	return high, a - high
}

func product(a, b float64) pair {
	p := float64(a * b)
	aHigh, aLow := halves(a)
	bHigh, bLow := halves(b)
	return pair{p, aHigh*bHigh - p + aHigh*bLow + aLow*bHigh + aLow*bLow} // each product here is exact
}

//go:noinline
func (a pair) plus(b pair) pair {
	s := sum(a.hi, b.hi)
	return sum(s.hi, s.lo+a.lo+b.lo)
}

//go:noinline
func (a pair) times(b pair) pair {
	p := product(a.hi, b.hi)
	return sum(p.hi, p.lo+float64(a.hi*b.lo)+float64(a.lo*b.hi))
}

func (a pair) scaled(by float64) pair { return a.times(pair{hi: by}) }

func (a pair) minus(b pair) pair { return a.plus(pair{-b.hi, -b.lo}) }

func (a pair) over(b pair) pair {
	first := a.hi / b.hi
	return sum(first, a.minus(b.scaled(first)).hi/b.hi)
}

var inverseFactorials = func() (table [24]pair) {
	table[0] = one
	for n := 1; n < len(table); n++ {
		table[n] = table[n-1].over(pair{hi: float64(n)})
	}
	return table
}()

// series adds x^i / (first + i*step)! up to last!. The terms from rough! on are too small to need pairs.
func series(x pair, first, step, rough, last int) (total pair) {
	for n := last; n >= first; n -= step {
		if n >= rough {
			total.hi = float64(total.hi*x.hi) + inverseFactorials[n].hi
		} else {
			total = total.times(x).plus(inverseFactorials[n])
		}
	}
	return total
}

// exp returns e^x as (1 + excess) * 2^twos.
func exp(x pair) (excess pair, twos int) {
	whole := math.Round(x.hi / ln2.hi)
	x = x.minus(ln2.scaled(whole))
	return series(x, 1, 1, 7, 18).times(x), int(whole)
}

func roundedExp(x pair) float64 {
	if !(math.Abs(x.hi) < 750) {
		return math.Exp(x.hi)
	}
	excess, twos := exp(x)
	return math.Ldexp(excess.plus(one).hi, twos)
}

// log improves Go's answer by one step of Newton's method. x is positive and finite.
func log(x float64) pair {
	fraction, twos := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, twos = 2*fraction, twos-1
	}
	guess := math.Log(fraction)
	excess := series(pair{hi: -guess}, 1, 1, 7, 18).scaled(-guess)
	return excess.scaled(fraction).plus(pair{hi: fraction - 1}).plus(pair{hi: guess}).plus(ln2.scaled(float64(twos)))
}

func ordinary(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// Exp returns e^x.
func Exp(x float64) float64 { return roundedExp(pair{hi: x}) }

// Log returns the natural logarithm.
func Log(x float64) float64 {
	if !ordinary(x) {
		return math.Log(x)
	}
	return log(x).hi
}

// Log10 returns the logarithm to base 10.
func Log10(x float64) float64 {
	if !ordinary(x) {
		return math.Log(x)
	}
	return log(x).times(log10e).hi
}

// Pow returns x^y. As in Java, it is NaN for 1 to an infinite or NaN power.
func Pow(x, y float64) float64 {
	size := math.Abs(x)
	switch {
	case y == 2:
		return x * x
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	case size == 1 && !(math.Abs(y) <= math.MaxFloat64):
		return math.NaN()
	case !ordinary(size) || !(math.Abs(y) < 1e18) || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	case x < 0 && int64(y)%2 != 0:
		return -Pow(size, y)
	}
	return roundedExp(log(size).scaled(y))
}

// Cbrt returns the cube root.
func Cbrt(x float64) float64 {
	if !ordinary(math.Abs(x)) {
		return x
	}
	return math.Copysign(roundedExp(log(math.Abs(x)).over(pair{hi: 3})), x)
}

// largestAngle is as far as three doubles of π/2 reduce an angle well.
const largestAngle = 1e15

func sinCos(x float64) (sin, cos pair) {
	if !(math.Abs(x) < largestAngle) {
		return pair{hi: math.Sin(x)}, pair{hi: math.Cos(x)}
	}
	quarters, rest := math.Round(x/(math.Pi/2)), pair{hi: x}
	for _, part := range [...]float64{1.5707963267948966, 6.123233995736766e-17, -1.4973849048591698e-33} {
		rest = rest.minus(product(quarters, part))
	}
	square := pair{}.minus(rest.times(rest))
	sin, cos = series(square, 1, 2, 9, 23).times(rest), series(square, 0, 2, 10, 22)
	for range int64(quarters) & 3 {
		sin, cos = cos, pair{-sin.hi, -sin.lo}
	}
	return sin, cos
}

// Sin returns the sine.
func Sin(x float64) float64 {
	sin, _ := sinCos(x)
	return sin.hi
}

// Cos returns the cosine.
func Cos(x float64) float64 {
	_, cos := sinCos(x)
	return cos.hi
}

// Tan returns the tangent.
func Tan(x float64) float64 {
	sin, cos := sinCos(x)
	return sin.over(cos).hi
}

// angle returns the direction of the point (x, y), improving Go's answer by one step.
func angle(y, x pair) float64 {
	guess := math.Atan2(y.hi, x.hi)
	if !(math.Abs(y.hi) < 1e100) {
		return guess
	}
	sin, cos := sinCos(guess)
	return guess + y.times(cos).minus(x.times(sin)).hi/math.Hypot(x.hi, y.hi)
}

// otherSide returns the root of 1 - x².
func otherSide(x float64) pair {
	square := sum(1, -x).times(sum(1, x))
	root := math.Sqrt(square.hi)
	if root == 0 {
		return pair{}
	}
	return sum(root, square.minus(product(root, root)).hi/(2*root))
}

// Asin returns the inverse sine.
func Asin(x float64) float64 { return angle(pair{hi: x}, otherSide(x)) }

// Acos returns the inverse cosine.
func Acos(x float64) float64 { return angle(otherSide(x), pair{hi: x}) }

// Atan returns the inverse tangent.
func Atan(x float64) float64 { return angle(pair{hi: x}, one) }

func sinhCosh(x float64) (sinh, cosh pair) {
	if !(math.Abs(x) < 600) {
		return pair{hi: math.Sinh(x)}, pair{hi: math.Cosh(x)}
	}
	excess, twos := exp(pair{hi: x})
	if twos != 0 {
		excess = excess.plus(one).scaled(math.Ldexp(1, twos)).minus(one)
	}
	shortfall := excess.over(excess.plus(one)) // 1 - e^-x
	return excess.plus(shortfall).scaled(0.5), excess.minus(shortfall).scaled(0.5).plus(one)
}

// Sinh returns the hyperbolic sine.
func Sinh(x float64) float64 {
	sinh, _ := sinhCosh(math.Abs(x))
	return math.Copysign(sinh.hi, x)
}

// Cosh returns the hyperbolic cosine.
func Cosh(x float64) float64 {
	_, cosh := sinhCosh(math.Abs(x))
	return cosh.hi
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) float64 {
	sinh, cosh := sinhCosh(min(math.Abs(x), 40))
	return math.Copysign(sinh.over(cosh).hi, x)
}
