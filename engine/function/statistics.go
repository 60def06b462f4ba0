package function

import (
	"math"
	"strings"

	"hivelab/engine/types"
	"hivelab/engine/vector"
)

var statisticalAggregates = []builtin{
	spread("variance var_pop", "The variance of the whole population.", 0, false),
	spread("var_samp", "The variance of a sample, which divides by one less than the count.", 1, false),
	spread("stddev std stddev_pop", "The standard deviation of the whole population.", 0, true),
	spread("stddev_samp", "The standard deviation of a sample.", 1, true),
	paired("covar_pop", "The covariance of the whole population.", func(m *moments) (float64, bool) { return m.xy / m.count, true }),
	paired("covar_samp", "The covariance of a sample.", func(m *moments) (float64, bool) { return m.xy / (m.count - 1), m.count > 1 }),
	paired("corr", "Pearson's correlation coefficient.", func(m *moments) (float64, bool) {
		return m.xy / math.Sqrt(m.yy) / math.Sqrt(m.xx), m.xx != 0 && m.yy != 0
	}),
	paired("regr_slope", "The slope of the least-squares line of y on x.", func(m *moments) (float64, bool) {
		return m.xy / m.xx, m.xx != 0
	}),
	paired("regr_intercept", "Where that line crosses x = 0.", func(m *moments) (float64, bool) {
		return m.y - float64(m.xy/m.xx*m.x), m.xx != 0
	}),
	paired("regr_r2", "The share of y's variance that the line explains.", func(m *moments) (float64, bool) {
		if m.yy == 0 {
			return 1, m.xx != 0
		}
		return m.xy * m.xy / m.yy / m.xx, m.xx != 0
	}),
	paired("regr_sxx", "The sum of x's squared distances from its mean.", func(m *moments) (float64, bool) { return m.xx, true }),
	paired("regr_syy", "The sum of y's squared distances from its mean.", func(m *moments) (float64, bool) { return m.yy, true }),
	paired("regr_sxy", "The sum of the products of x's and y's distances from their means.",
		func(m *moments) (float64, bool) { return m.xy, true }),
	{name: "regr_avgx", takes: pairForm + "number", example: "regr_avgx(n * n, n)", about: "The mean of x over the rows that have both.",
		bind: func(c *Call) error {
			return bindPairedMean(c, 1)
		}},
	{name: "regr_avgy", takes: pairForm + "number", example: "regr_avgy(n * n, n)", about: "The mean of y over the rows that have both.",
		bind: func(c *Call) error {
			return bindPairedMean(c, 0)
		}},
	{name: "regr_count", takes: pairForm + "bigint", example: "regr_count(n * n, n)", about: "The number of rows that have both.",
		bind: bindCount},
}

const pairForm = "(numeric y, numeric x) "

// moments is what one group keeps. x and y are means, and xx, yy and xy sums of products of
// distances from them. Each is updated in the order in which Hive
// does it, so that the last digit agrees; the conversions stop a compiler from fusing operations.
type moments struct{ count, x, y, xx, yy, xy float64 }

func (m *moments) addPair(y, x float64) {
	dx, dy := x-m.x, y-m.y
	m.count++
	m.x, m.y = m.x+dx/m.count, m.y+dy/m.count
	m.xy += float64(dx * (y - m.y))
	m.xx += float64(dx * (x - m.x))
	m.yy += float64(dy * (y - m.y))
}

// addOne keeps a plain sum in x, and with plainSquares a plain sum of squares in xx.
func (m *moments) addOne(x float64, plainSquares bool) {
	m.count++
	m.x += x
	if plainSquares {
		m.xx += float64(x * x)
	} else if m.count > 1 {
		distance := float64(m.count*x) - m.x
		m.xx += distance * distance / (m.count * (m.count - 1))
	}
}

// spread declares a variance or its root. lost is the degrees of freedom that it loses.
func spread(name, about string, lost float64, root bool) builtin {
	return builtin{name: name, takes: "(primitive x) double", example: mainName(name) + "(n)", about: about, bind: func(c *Call) error {
		c.summarise(func(m *moments, x, _ float64) { m.addOne(x, c.reduced) }, func(m *moments) (float64, bool) {
			squares := m.xx
			if c.reduced {
				squares -= m.x * m.x / m.count
			}
			variance := squares / max(m.count-lost, 1)
			if root {
				variance = math.Sqrt(variance)
			}
			return variance, m.count > lost || !c.rules.ReducesToSums
		})
		return c.asDouble(0)
	}}
}

//go:noinline
func paired(name, about string, finish func(m *moments) (float64, bool)) builtin {
	return builtin{name: name, takes: pairForm + "double", example: name + "(n * n, n)", about: about, bind: func(c *Call) error {
		c.Params[0], c.Params[1] = types.Double, types.Double
		add := (*moments).addPair
		if strings.HasPrefix(name, "covar") { // they take their arguments the other way round, which shows in the last digit
			add = func(m *moments, y, x float64) { m.addPair(x, y) }
		}
		c.summarise(add, finish)
		return nil
	}}
}

func (c *Call) summarise(add func(m *moments, first, last float64), finish func(m *moments) (float64, bool)) {
	c.accumulator = func() Accumulator {
		return c.readingText(&summary{add: add, finish: finish, out: vector.New(types.Double)})
	}
}

// summary is an aggregate that is computed from moments.
type summary struct {
	add    func(m *moments, first, last float64)
	finish func(m *moments) (float64, bool)
	groups []moments
	out    *vector.Vector
}

func (a *summary) Update(groups []int32, groupCount int, args []*vector.Vector, n int) error {
	a.groups = grown(a.groups, max(groupCount, 1))
	first, last := args[0], args[len(args)-1]
	eachPresent(groups, args, n, func(group, row int32) { a.add(&a.groups[group], first.Float(row), last.Float(row)) })
	return nil
}

func (a *summary) Result(groupCount int) (*vector.Vector, error) {
	a.groups = grown(a.groups, groupCount)
	a.out.Resize(groupCount)
	for i := range groupCount {
		var defined bool
		if a.out.Floats[i], defined = a.finish(&a.groups[i]); !defined || a.groups[i].count == 0 {
			a.out.SetNull(int32(i))
		}
	}
	return a.out, nil
}

func (a *summary) Reset()      { a.groups = a.groups[:0] }
func (a *summary) Size() int64 { return int64(48*cap(a.groups)) + a.out.Size() }

// pairedMean is the mean of one argument, over the rows where the other is not NULL either.
type pairedMean struct {
	Accumulator
	of int
}

func bindPairedMean(c *Call, of int) error {
	mean := *c
	mean.args, mean.Params = c.args[of:of+1], c.Params[of:of+1]
	if err := bindTotal(&mean, true); err != nil {
		return err
	}
	c.Result = mean.Result
	c.accumulator = func() Accumulator { return pairedMean{mean.Accumulator(), of} }
	return nil
}

func (a pairedMean) Update(groups []int32, groupCount int, args []*vector.Vector, n int) error {
	values := vector.New(args[a.of].Type)
	values.Gather(args[a.of], vector.All(n))
	inheritNulls(values, args)
	return a.Accumulator.Update(groups, groupCount, []*vector.Vector{values}, n)
}
