package function

import (
	"math"
	"math/big"
	"math/bits"

	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// operandDecimal is the decimal type as which an argument counts. A constant counts by its own digits.
func operandDecimal(arg Arg, rules *types.Rules) types.Type {
	if arg.Const && !arg.Value.IsNull() && (arg.Type.IsInteger() || !rules.TypedDecimalConstants) {
		if literal, ok := types.ParseDecimalLiteral(arg.Value.Format(rules)); ok {
			return literal.Type
		}
	}
	return arg.Type.AsDecimal()
}

func (op operation) decimalType(a, b types.Type) types.Type {
	wholeA, wholeB := a.Precision()-a.Scale(), b.Precision()-b.Scale()
	whole, scale := max(wholeA, wholeB), max(a.Scale(), b.Scale())
	switch op {
	case add, subtract:
		whole++
	case multiply:
		whole, scale = wholeA+wholeB+1, a.Scale()+b.Scale()
	case divide:
		whole, scale = wholeA+b.Scale(), max(6, a.Scale()+b.Precision()+1)
	case remainder:
		whole = min(wholeA, wholeB)
	case positiveRemainder:
		return types.Decimal(min(whole+scale, types.MaxPrecision), scale)
	}
	if whole+scale > types.MaxPrecision { // the fraction gives way, down to six digits
		return types.Decimal(types.MaxPrecision, max(types.MaxPrecision-whole, min(scale, 6)))
	}
	return types.Decimal(whole+scale, scale)
}

func bindDecimalArithmetic(c *Call, op operation) {
	c.Params[0], c.Params[1] = operandDecimal(c.args[0], c.rules), operandDecimal(c.args[1], c.rules)
	c.Result = op.decimalType(c.Params[0], c.Params[1])
	c.fill = pairwise(op.onDecimals)
}

// alignment returns by how many digits to shift each operand, and the scale that the integer
// operation on them then has.
func (op operation) alignment(a, b, result int) (shiftA, shiftB, scale int) {
	switch op {
	case multiply:
		return 0, 0, a + b
	case divide:
		return max(result+b-a, 0), max(a-b-result, 0), result
	}
	return max(b-a, 0), max(a-b, 0), max(a, b)
}

func (op operation) onDecimals(out, left, right *vector.Vector) {
	shiftA, shiftB, scale := op.alignment(left.Type.Scale(), right.Type.Scale(), out.Type.Scale())
	// Operands below these bounds can be worked on in 64 bits.
	digitsA, digitsB := 18, 18
	if op == multiply {
		digitsB = min(right.Type.Precision(), max(9, 18-left.Type.Precision()))
		digitsA -= digitsB
	}
	factorA, boundA := types.Pow10(min(shiftA, 18)), types.Pow10(max(digitsA-shiftA, 0))
	factorB, boundB := types.Pow10(min(shiftB, 18)), types.Pow10(max(digitsB-shiftB, 0))
	exact := scale == out.Type.Scale() && op != positiveRemainder // the type has room for any small result
	as, bs, maskA, maskB := left.Wides, right.Wides, int(left.Mask()), int(right.Mask())
	wides, sign := out.Wides, 1-2*bit(op == subtract)
	if exact && op <= multiply && max(shiftA, shiftB) <= 18 && op.onSmallDecimals(wides, left, right, factorA, factorB*sign) {
		return
	}
	for i := range wides {
		a, smallA := as[i&maskA].Int64()
		b, smallB := bs[i&maskB].Int64()
		switch {
		case op >= divide && smallB && b == 0:
			out.SetNull(int32(i))
		case !smallA || !smallB || a >= boundA || a <= -boundA || b >= boundB || b <= -boundB:
			if w, fits := op.onWide(as[i&maskA], bs[i&maskB], shiftA, shiftB); fits {
				setDecimal(out, i, w, scale)
				break
			}
			x, y := as[i&maskA].Big(), bs[i&maskB].Big()
			var ok bool
			n := op.onBig(x.Mul(x, types.BigPow10(shiftA)), y.Mul(y, types.BigPow10(shiftB)))
			if out.Wides[i], ok = types.HalfUp.RescaleBig(n, scale, out.Type); !ok {
				out.SetNull(int32(i))
			}
		case exact && op == multiply:
			wides[i] = types.WideOf(a * b)
		case exact && op <= subtract:
			wides[i] = types.WideOf(a*factorA + b*factorB*sign)
		case exact:
			out.Wides[i] = types.WideOf(op.onSmall(a*factorA, b*factorB))
		default:
			setDecimal(out, i, types.WideOf(op.onSmall(a*factorA, b*factorB)), scale)
		}
	}
}

// allBelow may give false for magnitudes that are over half of the bound.
func allBelow(values []types.Wide, bound int64) bool {
	var low, high uint64
	for _, value := range values {
		sign := uint64(value.Hi >> 63)
		low, high = low|(value.Lo^sign), high|(uint64(value.Hi)^sign)
	}
	return high == 0 && low < uint64(bound-1)
}

// onSmallDecimals adds or multiplies in 64 bits, and reports whether the operands were small enough for that.
func (op operation) onSmallDecimals(results []types.Wide, left, right *vector.Vector, factorA, factorB int64) bool {
	as, bs, maskA, maskB := left.Wides, right.Wides, int(left.Mask()), int(right.Mask())
	var sizeA, sizeB int64
	for i := range results {
		a, b := int64(as[i&maskA].Lo), int64(bs[i&maskB].Lo)
		sizeA, sizeB = sizeA|(a^a>>63), sizeB|(b^b>>63)
		if op == multiply {
			results[i] = types.WideOf(a * b)
		} else {
			results[i] = types.WideOf(a*factorA + b*factorB)
		}
	}
	bitsA, bitsB := bitsOf(sizeA)+bitsOf(factorA-1), bitsOf(sizeB)+bitsOf(max(factorB, -factorB)-1)
	if op == multiply {
		bitsA += bitsB
	}
	return max(bitsA, bitsB) < 62 && fitsOneWord(left) && fitsOneWord(right)
}

func bitsOf(n int64) int { return bits.Len64(uint64(n)) }

//go:noinline
func fitsOneWord(v *vector.Vector) bool {
	return v.Type.Precision() <= 18 || allBelow(v.Wides, math.MaxInt64)
}

func (op operation) onSmall(a, b int64) int64 {
	switch op {
	case add:
		return a + b
	case subtract:
		return a - b
	case multiply:
		return a * b
	case divide:
		return types.HalfUp.DivideInt(a*(b>>63|1), max(b, -b))
	case remainder:
		return a % b
	}
	return (a%b + b) % b
}

// onWide works in 128 bits, if it can. A mean has some twenty decimal places, so it seldom fits 64.
func (op operation) onWide(a, b types.Wide, shiftA, shiftB int) (_ types.Wide, fits bool) {
	a, fitsA := a.Shifted(shiftA)
	b, fitsB := b.Shifted(shiftB)
	if op == multiply && a.Abs().Less(b.Abs()) {
		a, b = b, a
	}
	small, isSmall := b.Int64()
	switch {
	case !fitsA || !fitsB:
	case op == add:
		return a.Add(b), true
	case op == subtract:
		return a.Add(b.Neg()), true
	case op == multiply && isSmall:
		return a.Times(small)
	case op == divide && isSmall && small > 0:
		return types.HalfUp.DivideWide(a, small), true
	}
	return a, false
}

func (op operation) onBig(a, b *big.Int) *big.Int {
	switch op {
	case add:
		return a.Add(a, b)
	case subtract:
		return a.Sub(a, b)
	case multiply:
		return a.Mul(a, b)
	case divide:
		return types.HalfUp.Divide(a, b)
	case remainder:
		return a.Rem(a, b)
	}
	return a.Rem(a.Add(a.Rem(a, b), b), b)
}
