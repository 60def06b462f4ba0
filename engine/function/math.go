package function

import (
	"math"
	"math/bits"
	"strconv"

	"hivelab/engine/function/precise"
	"hivelab/engine/types"
)

var mathFunctions = []builtin{
	{
		name: "abs", takes: "(number x) number", refusesNull: allVersions, example: "abs(-3)",
		about: "The size of a number, without its sign.", faults: countNumbered,
		bind: func(c *Call) error {
			if t := c.Params[0]; c.args[0].Type.Length() > 0 {
				return c.wrongType(0)
			} else if t == types.Float {
				c.Params[0] = types.Double
			} else if t.IsInteger() && t != types.BigInt {
				c.Params[0] = types.Int
			}
			return keepType(c)
		},
		each: func(r *row) {
			switch r.Result.Class() {
			case types.Ints:
				r.setInt(types.Wrap(max(r.int(0), -r.int(0)), r.Result.Kind))
			case types.Floats:
				r.setFloat(math.Abs(r.float(0)))
			default:
				r.setWide(r.wide(0).Abs(), true)
			}
		},
	},
	{
		name: "pmod", takes: "(primitive a, primitive b) number", example: "pmod(-7, 3)",
		about: "The remainder of a / b, with the sign of b.",
		bind:  func(c *Call) error { return bindArithmetic(c, positiveRemainder) },
	},
	{
		name: "sign", takes: "(decimal x) int | (double x) double", example: "sign(-4)",
		about: "-1, 0 or 1, as the number is negative, zero or positive.",
		each: func(r *row) {
			if r.Result == types.Int {
				r.setCount(r.wide(0).Compare(types.Wide{}))
			} else {
				r.setFloat(float64(bit(r.float(0) > 0) - bit(!(r.float(0) >= 0))))
			}
		},
	},
	{name: "positive", takes: "(primitive x) number", example: "positive(-4)", about: "The same as `+x`.",
		bind: func(c *Call) error { return bindSign(c, add) }},
	{name: "negative", takes: "(primitive x) number", example: "negative(-4)", about: "The same as `-x`.", bind: func(c *Call) error {
		return bindSign(c, subtract)
	}},
	{
		name: "power pow", takes: "(number x, number exponent) double", example: "power(2, 10)", about: "x to the power of the exponent.",
		faults: typeNumbered,
		each:   func(r *row) { r.setFloat(precise.Pow(r.float(0), r.float(1))) },
		bind: func(c *Call) error {
			c.Params[0], c.Params[1] = types.Double, types.Double
			return nil
		},
	},
	onDouble("sqrt", "16", "The square root. NULL for a negative number.", math.Sqrt,
		func(x float64, _ *types.Rules) bool { return x < 0 }),
	{
		name: "cbrt", takes: "(numeric x) double", example: "cbrt(27)", about: "The cube root.", faults: bothNumbered,
		rare: onDemand(func(r *row) { r.setFloat(precise.Cbrt(r.float(0))) }),
		bind: func(c *Call) error { return c.castArgument(0, types.Double) },
	},
	onDouble("exp", "1", "e to the power of x.", precise.Exp, nil),
	onDouble("ln", "10", "The natural logarithm. NULL unless x is positive.", precise.Log, notPositive),
	onDouble("log10", "1000", "The logarithm to base 10.", precise.Log10, notPositive),
	onDouble("log2", "8", "The logarithm to base 2.", func(x float64) float64 { return precise.Log(x) / math.Ln2 }, notPositive),
	{
		name: "log", takes: "(double x) double | (double base, double x) double", example: "log(2, 32)",
		about: "The logarithm to a base, which is e unless told. NULL unless the base is above 1 and x is positive.",
		each: func(r *row) {
			switch x := r.float(len(r.in) - 1); {
			case x <= 0 || r.has(1) && r.float(0) <= 1:
				r.setNull()
			case r.has(1):
				r.setFloat(precise.Log(x) / precise.Log(r.float(0)))
			default:
				r.setFloat(precise.Log(x))
			}
		},
	},
	rareOnDouble("sin", "pi() / 2", "The sine of an angle in radians.",
		onDemand(func(r *row) { r.setOfDouble(precise.Sin, nil) })),
	rareOnDouble("cos", "0", "The cosine of an angle in radians.",
		onDemand(func(r *row) { r.setOfDouble(precise.Cos, nil) })),
	rareOnDouble("tan", "0", "The tangent of an angle in radians.",
		onDemand(func(r *row) { r.setOfDouble(precise.Tan, nil) })),
	rareOnDouble("asin", "1", "The angle whose sine is x. Outside -1 to 1 it is NULL, or NaN in Hive 2.",
		onDemand(func(r *row) { r.setOfDouble(precise.Asin, noAngle) })),
	rareOnDouble("acos", "1", "The angle whose cosine is x. Outside -1 to 1 it is NULL, or NaN in Hive 2.",
		onDemand(func(r *row) { r.setOfDouble(precise.Acos, noAngle) })),
	rareOnDouble("atan", "1", "The angle whose tangent is x.",
		onDemand(func(r *row) { r.setOfDouble(precise.Atan, nil) })),
	rareOnDouble("sinh", "1", "The hyperbolic sine.",
		onDemand(func(r *row) { r.setOfDouble(precise.Sinh, nil) })).from(4),
	rareOnDouble("cosh", "1", "The hyperbolic cosine.",
		onDemand(func(r *row) { r.setOfDouble(precise.Cosh, nil) })).from(4),
	rareOnDouble("tanh", "1", "The hyperbolic tangent.",
		onDemand(func(r *row) { r.setOfDouble(precise.Tanh, nil) })).from(4),
	onDouble("degrees", "pi()", "Converts radians to degrees.", func(x float64) float64 { return x * 180 / math.Pi }, nil),
	onDouble("radians", "180", "Converts degrees to radians.", func(x float64) float64 { return x / 180 * math.Pi }, nil),
	{name: "pi", takes: "() double", example: "pi()", about: "The number π.", each: func(r *row) { r.setFloat(math.Pi) }},
	{name: "e", takes: "() double", example: "e()", about: "The base of natural logarithms.", each: func(r *row) { r.setFloat(math.E) }},
	{
		name: "rand", takes: "([bigint seed]) double", example: "rand(42)", random: true, seesNulls: true, bind: bindRand,
		about: "A random number from 0 up to 1. With a seed, the numbers are those that Hive draws in one task.",
	},
	{
		name: "factorial", takes: "(int n) bigint", example: "factorial(5)", about: "The product of 1 to n. NULL unless n is from 0 to 20.",
		faults: bothNumbered,
		rare: onDemand(func(r *row) {
			n, product := r.int(0), int64(1)
			for i := range min(n, 20) {
				product *= i + 1
			}
			r.setIntIf(product, n >= 0 && n <= 20)
		}),
	},
	{
		name: "bin", takes: "(bigint n) string", example: "bin(10)", about: "A number in base 2.",
		rare: onDemand(func(r *row) { r.setBuffer(strconv.AppendUint(r.buffer(), uint64(r.int(0)), 2)) }),
	},
	{
		name: "conv", takes: "(string digits, int from, int to) string", example: "conv('ff', 16, 10)",
		rare:  onDemand(convertBase),
		about: "Converts a number between bases from 2 to 36. The number is unsigned unless `to` is negative.",
	},
	shifter("shiftleft", "shiftleft(1, 4)", "Moves the bits to the left.", func(n int64, by, _ uint) int64 { return n << by }),
	shifter("shiftright", "shiftright(-16, 2)", "Moves the bits to the right, keeping the sign.",
		func(n int64, by, _ uint) int64 { return n >> by }),
	shifter("shiftrightunsigned", "shiftrightunsigned(-16, 28)", "Moves the bits to the right, filling with zeros.",
		func(n int64, by, spare uint) int64 { return int64(uint64(n) << spare >> spare >> by) }),
	{
		name: "width_bucket", takes: "(numeric x, numeric low, numeric high, integer buckets) int", example: "width_bucket(35, 0, 100, 10)",
		since:  3,
		about:  "Which of some equal ranges from low to high holds x, counting from 1. It is 0 before them and buckets + 1 after them.",
		faults: bothNumbered,
		rare:   onDemand(widthBucket),
	},
}

func notPositive(x float64, _ *types.Rules) bool { return x <= 0 }

func noAngle(x float64, rules *types.Rules) bool { return rules.NullAngles && math.Abs(x) > 1 }

// onDouble declares a function of one double. Where undefined holds, the result is NULL.
func onDouble(name, example, about string, compute func(float64) float64, undefined func(float64, *types.Rules) bool) builtin {
	b := rareOnDouble(name, example, about, rareKernel{})
	b.each = func(r *row) { r.setOfDouble(compute, undefined) }
	return b
}

func rareOnDouble(name, example, about string, rare rareKernel) builtin {
	return builtin{name: name, takes: "(double x) double", example: name + "(" + example + ")", about: about, rare: rare}
}

func (r *row) setOfDouble(compute func(float64) float64, undefined func(float64, *types.Rules) bool) {
	if x := r.float(0); undefined != nil && undefined(x, r.rules) {
		r.setNull()
	} else {
		r.setFloat(compute(x))
	}
}

//go:noinline
func shifter(name, example, about string, shift func(n int64, by, spare uint) int64) builtin {
	return builtin{name: name, takes: "(int n, int bits) int | (bigint n, int bits) bigint", example: example, about: about,
		each: func(r *row) {
			spare := types.SpareBits(r.Result.Kind)
			r.setInt(types.Wrap(shift(r.int(0), uint(r.int(1))&(63-spare), spare), r.Result.Kind))
		}}
}

// javaRandom is the generator that Java's documentation specifies for java.util.Random.
type javaRandom uint64

const javaMultiplier = 0x5deece66d

func (state *javaRandom) next(count uint) uint64 {
	*state = (*state*javaMultiplier + 11) & (1<<48 - 1)
	return uint64(*state) >> (48 - count)
}

func (state *javaRandom) float() float64 {
	return float64(state.next(26)<<27+state.next(27)) / (1 << 53)
}

// stream returns a generator that no other call of the statement has.
func (e *Env) stream() javaRandom {
	e.streams++
	high, low := bits.Mul64(e.Seed^0xa0761d6478bd642f, (e.streams*0x9e3779b97f4a7c15)|1)
	return javaRandom(high ^ low)
}

func bindRand(c *Call) error {
	state, seeded := c.env.stream(), len(c.args) == 0
	c.eachRow(func(r *row) {
		if !seeded {
			state, seeded = javaRandom(r.value(0).Int()^javaMultiplier), true
		}
		r.setFloat(state.float())
	})
	return nil
}
