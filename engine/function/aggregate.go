package function

import (
	"bytes"
	"math"
	"math/big"

	"hivelab/engine/types"
	"hivelab/engine/vector"
)

var basicAggregates = []builtin{
	{
		name: "count", takes: "([any value], ...) bigint", example: "count(n)",
		about: "Counts rows: all of them for `count(*)`, else those where no argument is NULL.",
		bind:  bindCount,
	},
	{
		name: "sum", takes: "(primitive value) number", example: "sum(n)", bind: func(c *Call) error { return bindTotal(c, false) },
		about: "Adds the values that are not NULL: integers as a bigint, decimals with ten more digits, the rest as a double.",
	},
	{
		name: "avg", takes: "(primitive value) number", example: "avg(n)", bind: func(c *Call) error { return bindTotal(c, true) },
		about: "The mean of the values that are not NULL: a double, or a decimal with four more decimal places.",
	},
	{name: "min", takes: "(any value) any", example: "min(n)", about: "The least value that is not NULL.", bind: func(c *Call) error {
		return bindExtreme(c, -1)
	}},
	{name: "max", takes: "(any value) any", example: "max(n)", about: "The greatest value that is not NULL.", bind: func(c *Call) error {
		return bindExtreme(c, 1)
	}},
}

// grown returns s with zeros added up to length n.
//
//go:noinline
//go:noinline
func grown[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	if n > cap(s) { // append would grow a large slice by only a quarter
		s = append(make([]T, 0, max(n, 2*len(s))), s...)
	}
	return append(s, make([]T, n-len(s))...)
}

// groupOf returns the group of row i.
func groupOf(groups []int32, i int) int32 {
	if groups == nil {
		return 0
	}
	return groups[i]
}

// eachPresent calls add for the rows in which no argument is NULL.
func eachPresent(groups []int32, args []*vector.Vector, n int, add func(group, row int32)) {
rows:
	for i := range n {
		for _, arg := range args {
			if arg.IsNull(int32(i)) {
				continue rows
			}
		}
		add(groupOf(groups, i), int32(i))
	}
}

func bindCount(c *Call) error {
	c.accumulator = func() Accumulator { return &counter{counts: vector.New(types.BigInt)} }
	return nil
}

type counter struct{ counts *vector.Vector }

func (a *counter) Update(groups []int32, groupCount int, args []*vector.Vector, n int) error {
	counts := grown(a.counts.Ints, max(groupCount, 1))
	a.counts.Ints = counts
	anyNulls := false
	for _, arg := range args {
		anyNulls = anyNulls || arg.HasNulls()
	}
	switch {
	case anyNulls:
		eachPresent(groups, args, n, func(group, _ int32) { counts[group]++ })
	case groups == nil:
		counts[0] += int64(n)
	default:
		for _, group := range groups[:n] {
			counts[group]++
		}
	}
	return nil
}

func (a *counter) Result(groupCount int) (*vector.Vector, error) {
	a.counts.Ints = grown(a.counts.Ints, groupCount)
	return a.counts.Slice(0, groupCount), nil
}

func (a *counter) Reset()      { a.counts.Reset() }
func (a *counter) Size() int64 { return a.counts.Size() }

// asDouble makes an aggregate take an argument as a double, as Hive does for numbers, text and timestamps.
func (c *Call) asDouble(i int) error {
	if t := c.args[i].Type; !t.IsNumeric() && !t.IsText() && t != types.Timestamp {
		return c.wrongType(i)
	}
	c.Params[i] = types.Double
	if c.args[i].Type.IsText() {
		c.Params[i] = types.String
	}
	return nil
}

// textAsNumbers feeds text to an aggregate of doubles.
type textAsNumbers struct {
	Accumulator
	call    *Call
	numbers *vector.Vector
}

// readingText lets an accumulator take the argument that asDouble has left as text.
func (c *Call) readingText(a Accumulator) Accumulator {
	if c.Params[0] != types.String {
		return a
	}
	return textAsNumbers{a, c, vector.New(types.Double)}
}

func (a textAsNumbers) Update(groups []int32, groupCount int, args []*vector.Vector, n int) error {
	text, c := args[0], a.call
	a.numbers.CastText(text, vector.All(min(n, text.Len())), c.rules)
	a.numbers.Const = text.Const
	for i, null := range a.numbers.Nulls {
		if null && !text.IsNull(int32(i)) && (c.Name == "sum" || c.reduced && c.rules.CarelessSums) {
			a.numbers.Floats[i], a.numbers.Nulls[i] = 0, false
		}
	}
	return a.Accumulator.Update(groups, groupCount, []*vector.Vector{a.numbers}, n)
}

func sumType(t types.Type) types.Type {
	return types.Decimal(min(t.Precision()+10, types.MaxPrecision), t.Scale())
}

func bindTotal(c *Call, mean bool) error {
	switch t := c.Params[0]; {
	case t.Kind == types.KindDecimal && mean:
		whole := t.Precision() - t.Scale()
		scale := min(t.Scale()+4, types.MaxPrecision-whole)
		c.Result = types.Decimal(whole+scale, scale)
	case t.Kind == types.KindDecimal:
		c.Result = sumType(t)
	case t.IsInteger() && !mean:
		c.Result = types.BigInt
	case t.IsInteger():
		c.Result = types.Double
	default:
		if err := c.asDouble(0); err != nil {
			return err
		}
		c.Result = types.Double
	}
	c.accumulator = func() Accumulator {
		a := &total{mean: mean, class: c.Result.Class(), scale: c.Params[0].Scale(), out: vector.New(c.Result)}
		if c.reduced && c.Params[0].IsInteger() {
			a.class = types.Ints
		}
		return c.readingText(a)
	}
	return nil
}

// total is sum and avg. It uses the one of its three lists of sums that is of its class.
type total struct {
	mean   bool
	class  types.Class
	scale  int
	counts []int64
	ints   []int64
	floats []float64
	wides  []types.Wide
	// mayBeHuge is set once a decimal has come with which a sum could pass 38 digits.
	mayBeHuge bool
	zeros     []int32
	out       *vector.Vector
}

// overflowed marks a sum of decimals that has passed 38 digits.
var overflowed = types.Wide{Hi: -1 << 63}

func (a *total) grow(groupCount int) {
	a.counts = grown(a.counts, groupCount)
	switch a.class {
	case types.Ints:
		a.ints = grown(a.ints, groupCount)
	case types.Floats:
		a.floats = grown(a.floats, groupCount)
	default:
		a.wides = grown(a.wides, groupCount)
	}
}

func (a *total) Update(groups []int32, groupCount int, args []*vector.Vector, n int) error {
	a.grow(max(groupCount, 1))
	in, counts := args[0], a.counts
	nulls, mask := in.Nulls, int(in.Mask())
	a.mayBeHuge = a.mayBeHuge || in.Type.Precision() > 28 && !allBelow(in.Wides, math.MaxInt64)
	switch {
	case a.class == types.Ints:
		addUp(a.ints, counts, in.Ints, nulls, groups, mask, n)
	case in.Type.IsInteger():
		addUp(a.floats, counts, in.Ints, nulls, groups, mask, n)
	case in.Type == types.Double:
		addUp(a.floats, counts, in.Floats, nulls, groups, mask, n)
	case mask != 0 && !a.mayBeHuge:
		if groups == nil {
			a.zeros = grown(a.zeros, n)
			groups = a.zeros
		}
		sums, values := a.wides, in.Wides[:n]
		for i, group := range groups[:n] {
			if i < len(nulls) && nulls[i] {
				continue
			}
			sum, value := &sums[group], &values[i]
			low := sum.Lo + value.Lo
			sum.Lo, sum.Hi = low, sum.Hi+value.Hi+bit(low < value.Lo)
			counts[group]++
		}
	default:
		sums, values, mayOverflow := a.wides, in.Wides, a.mayBeHuge
		for i := range n {
			if len(nulls) > 0 && nulls[i&mask] {
				continue
			}
			group := groupOf(groups, i)
			counts[group]++
			sum := sums[group].Add(values[i&mask])
			if mayOverflow && (sums[group] == overflowed || !sum.Fits(types.MaxPrecision)) {
				sum = overflowed
			}
			sums[group] = sum
		}
	}
	return nil
}

func addUp[Sum, Value int64 | float64](sums []Sum, counts []int64, values []Value, nulls []bool, groups []int32, mask, n int) {
	switch {
	case len(nulls) > 0 || mask == 0:
		for i := range n {
			if len(nulls) == 0 || !nulls[i&mask] {
				group := groupOf(groups, i)
				sums[group] += Sum(values[i&mask])
				counts[group]++
			}
		}
	case groups == nil:
		sum := sums[0]
		for _, value := range values[:n] {
			sum += Sum(value)
		}
		sums[0] = sum
		counts[0] += int64(n)
	default:
		values, counts = values[:n], counts[:len(sums)]
		for i, group := range groups[:n] {
			sums[group] += Sum(values[i])
			counts[group]++
		}
	}
}

func (a *total) Result(groupCount int) (*vector.Vector, error) {
	a.grow(groupCount)
	out := a.out
	out.Resize(groupCount)
	copy(out.Ints, a.ints)
	copy(out.Floats, a.floats)
	copy(out.Wides, a.wides)
	for group, count := range a.counts[:groupCount] {
		switch {
		case count == 0:
			out.SetNull(int32(group))
		case out.Type.Kind == types.KindDecimal && (a.mean || a.mayBeHuge): // any other sum has room
			a.setDecimal(group, a.wides[group], count)
		case a.mean && a.class == types.Ints:
			out.Floats[group] = float64(a.ints[group]) / float64(count)
		case a.mean:
			out.Floats[group] /= float64(count)
		}
	}
	return out, nil
}

func (a *total) setDecimal(group int, sum types.Wide, count int64) {
	if !a.mean || sum == overflowed {
		setDecimal(a.out, group, sum, a.scale)
		return
	}
	shift := a.out.Type.Scale() - a.scale
	if shifted, fits := sum.Shifted(max(shift, 0)); fits && shift >= 0 {
		a.out.Wides[group] = types.HalfUp.DivideWide(shifted, count)
		return
	}
	n := sum.Big()
	n.Mul(n, types.BigPow10(a.out.Type.Scale()))
	// a mean fits
	a.out.Wides[group], _ = types.WideFromBig(types.HalfUp.Divide(n, new(big.Int).Mul(big.NewInt(count), types.BigPow10(a.scale))))
}

func (a *total) Reset() {
	a.counts, a.ints, a.floats, a.wides = a.counts[:0], a.ints[:0], a.floats[:0], a.wides[:0]
}

func (a *total) Size() int64 {
	return int64(8*(cap(a.counts)+cap(a.ints)+cap(a.floats))+16*cap(a.wides)) + a.out.Size()
}

func bindExtreme(c *Call, sign int) error {
	if c.Params[0].HoldsMap() {
		return c.wrongType(0)
	}
	c.accumulator = func() Accumulator { return &extreme{sign: sign, best: vector.New(c.Params[0])} }
	return keepType(c)
}

// extreme is min (sign -1) and max (sign 1). A group is NULL until it has seen a value.
type extreme struct {
	sign int
	best *vector.Vector
	// compactAt is the size of best's strings at which those that were beaten are dropped.
	compactAt int
}

func (a *extreme) grow(groupCount int) {
	if more := groupCount - a.best.Len(); more > 0 {
		first := a.best.Extend(more)
		for i := range a.best.NullFlags()[first:] {
			a.best.Nulls[int(first)+i] = true
		}
	}
}

func (a *extreme) Update(groups []int32, groupCount int, args []*vector.Vector, n int) error {
	a.grow(max(groupCount, 1))
	in, best, unset := args[0], a.best, a.best.Nulls
	class, nulls, mask, wantMax := in.Type.Class(), in.Nulls, int(in.Mask()), a.sign > 0
	ints, floats, bestInts, bestFloats, flip, sign := in.Ints, in.Floats, best.Ints, best.Floats, bit(wantMax)-1, float64(a.sign)
	for i := range n {
		// Nearly every row loses, and this tells so with the fewest steps.
		if group := groupOf(groups, i); !unset[group] &&
			(class == types.Ints && ints[i&mask]^flip <= bestInts[group]^flip ||
				class == types.Floats && floats[i&mask]*sign <= bestFloats[group]*sign) {
			continue
		}
		if len(nulls) > 0 && nulls[i&mask] {
			continue
		}
		switch group, at := groupOf(groups, i), int32(i); {
		case unset[group]:
			best.Set(group, in.Peek(at))
		case class == types.Ints:
			bestInts[group] = ints[i&mask]
		case class == types.Floats:
			if value := in.Floats[i&mask]; types.CompareFloats(value, best.Floats[group]) == a.sign {
				best.Floats[group] = value
			}
		case class == types.Wides:
			if value := in.Wides[i&mask]; best.Wides[group].Less(value) == wantMax {
				best.Wides[group] = value
			}
		case class == types.Bytes:
			if value := in.Bytes(at); bytes.Compare(value, best.Bytes(group)) == a.sign {
				best.SetBytes(group, value)
			}
		case types.CompareWithNulls(in.Peek(at), best.Peek(group), -a.sign) == a.sign: // a NULL part loses either way
			best.Set(group, in.Peek(at))
		}
	}
	if len(best.Data) > a.compactAt {
		a.best = vector.New(best.Type)
		a.best.AppendRows(best, vector.All(best.Len()))
		a.best.NullFlags()
		a.compactAt = 2*len(a.best.Data) + 1<<20
	}
	return nil
}

func (a *extreme) Result(groupCount int) (*vector.Vector, error) {
	a.grow(groupCount)
	return a.best.Slice(0, groupCount), nil
}

func (a *extreme) Reset()      { a.best.Reset() }
func (a *extreme) Size() int64 { return a.best.Size() }
