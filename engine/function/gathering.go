package function

import (
	"cmp"
	"context"
	"math"
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/sorted"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/vector/distinct"
	"hivelab/engine/vector/order"
	"hivelab/parser/stack"
)

const gramsType = "array<struct<ngram:array<string>,estfrequency:double>>"

var gatheringAggregates = []builtin{
	{
		name: "collect_list", takes: "(any value) array", example: "collect_list(n)", about: "The values that are not NULL, as an array.",
		bind: func(c *Call) error { return bindCollect(c, false) },
	},
	{
		name: "collect_set", takes: "(any value) array", example: "collect_set(n % 2)",
		about: "The distinct values that are not NULL, as an array.",
		bind:  func(c *Call) error { return bindCollect(c, true) },
	},
	{
		name: "percentile", takes: "(bigint x, double share) double | (bigint x, array shares) array<double>",
		example: "percentile(n, 0.5)",
		about:   "The exact value below which a share, from 0 to 1, of some integers lies. It interpolates between neighbours.",
		bind:    func(c *Call) error { return bindPercentile(c, interpolated) },
	},
	{
		name: "percentile_cont", takes: "(numeric x, const double share) double | (numeric x, const array shares) array<double>",
		example: "percentile_cont(n, 0.25)",
		about:   "Like `percentile`, for any number.", since: 4, bind: func(c *Call) error { return bindPercentile(c, interpolated) },
	},
	{
		name: "percentile_disc", takes: "(numeric x, const double share) double | (numeric x, const array shares) array<double>",
		example: "percentile_disc(n, 0.25)",
		about:   "Like `percentile_cont`, but it takes the next value up where that would interpolate.", since: 4,
		bind: func(c *Call) error {
			return bindPercentile(c, func(values []float64, share float64) float64 {
				return values[int(math.Ceil(float64(len(values)-1)*share))]
			})
		},
	},
	{
		name: "percentile_approx",
		takes: "(primitive x, const numeric share, [const integer bins]) double | (primitive x, const array shares, " +
			"[const integer bins]) array<double>",
		example: "percentile_approx(n, 0.5)", bind: bindApproximatePercentile,
		about: "Estimates a percentile from a histogram, of 10,000 bins unless told. The share lies strictly between 0 and 1.",
	},
	{
		name: "histogram_numeric", takes: "(primitive x, int bins) array<struct<x:double,y:double>>", example: "histogram_numeric(n, 2)",
		about: "A histogram with bins of uneven width: the centre and the height of each.", bind: bindHistogram,
	},
	{
		name: "ngrams", takes: "(array words, integer n, integer top, [integer precision]) " + gramsType,
		example: "ngrams(array('to', 'be', 'to', 'be'), 2, 1)",
		about: "The commonest runs of n words, in arrays of words or of sentences. hivelab counts exactly, " +
			"so the precision changes nothing.", bind: bindGrams,
	},
	{
		name: "context_ngrams", takes: "(array words, array context, integer top, [integer precision]) " + gramsType,
		example: "context_ngrams(array('to', 'be', 'to', 'do'), array('to', NULL), 2)",
		about:   "The commonest words that fill the NULLs in a run of given words.", bind: bindGrams,
	},
}

// gatherer is an aggregate that needs all of a group's values at once.
type gatherer struct {
	finish finisher
	// seen, if not nil, holds the pairs of group and value, so that each is kept once.
	seen *distinct.Index

	values   *vector.Vector
	groups   []int32
	settings []types.Value
	nested   int64 // bytes in nested values, which a vector would count afresh each time
	out      *vector.Vector
}

// finisher computes an aggregate from a group's rows of values, none of them NULL. The settings are the
// other arguments in the first row.
type finisher func(values *vector.Vector, rows []int32, settings []types.Value) (types.Value, error)

//go:noinline
func (c *Call) gather(once bool, finish finisher) {
	c.accumulator = func() Accumulator {
		a := &gatherer{finish: finish, values: vector.New(c.Params[0]), out: vector.New(c.Result)}
		if once {
			a.seen = new(distinct.Index)
		}
		return a
	}
}

func (a *gatherer) Update(groups []int32, _ int, args []*vector.Vector, n int) error {
	var rows []int32
	eachPresent(nil, args[:1], n, func(_, row int32) { rows = append(rows, row) })
	if len(rows) == 0 {
		return nil
	}
	for _, arg := range args[1+len(a.settings):] {
		a.settings = append(a.settings, arg.Value(rows[0]))
	}
	if a.seen != nil {
		numbers := vector.New(types.Int)
		numbers.Resize(n)
		for i := range n {
			numbers.Ints[i] = int64(groupOf(groups, i))
		}
		_, rows = a.seen.Add([]*vector.Vector{numbers, args[0]}, rows)
	}
	a.values.AppendRows(args[0], rows)
	for _, row := range rows {
		a.groups = append(a.groups, groupOf(groups, int(row)))
		if len(args[0].Nested) > 0 {
			a.nested += args[0].Peek(row).Size()
		}
	}
	return nil
}

func (a *gatherer) Result(groupCount int) (*vector.Vector, error) {
	ends := make([]int32, groupCount+1)
	for _, group := range a.groups {
		ends[group+1]++
	}
	for group := range groupCount {
		ends[group+1] += ends[group]
	}
	rows := make([]int32, len(a.groups))
	for row, group := range a.groups {
		stack.PollAt(row)
		rows[ends[group]] = int32(row)
		ends[group]++
	}
	a.out.Reset()
	start := int32(0)
	for _, end := range ends[:groupCount] {
		stack.Poll()
		value, err := a.finish(a.values, rows[start:end], a.settings)
		if err != nil {
			return nil, err
		}
		a.out.Append(value)
		start = end
	}
	return a.out, nil
}

func (a *gatherer) Reset() {
	a.values.Reset()
	a.groups, a.settings, a.nested = a.groups[:0], nil, 0
	if a.seen != nil {
		a.seen = new(distinct.Index)
	}
}

func (a *gatherer) Size() int64 {
	size := a.nested + int64(4*cap(a.groups))
	if a.nested == 0 {
		size += a.values.Size()
	}
	if !a.out.Type.IsPrimitive() {
		size += int64(len(a.groups)) * types.Value{}.Size() // what Result will need
	}
	if a.seen != nil {
		size += a.seen.Size()
	}
	return size
}

func bindCollect(c *Call, once bool) error {
	c.Result = types.Array(c.Params[0])
	c.gather(once, func(values *vector.Vector, rows []int32, _ []types.Value) (types.Value, error) {
		if err := checkElements(c.Name, len(rows)); err != nil {
			return types.Value{}, err
		}
		items := make([]types.Value, len(rows))
		for i, row := range rows {
			stack.Poll()
			items[i] = values.Value(row)
		}
		return types.NestedValue(c.Result, items), nil
	})
	return nil
}

// gatherNumbers is gather for an aggregate of doubles that is NULL when there are none.
func (c *Call) gatherNumbers(finish func(numbers []float64, settings []types.Value) (types.Value, error)) error {
	if c.args[0].Type.IsText() {
		return c.wrongType(0)
	}
	err := c.asDouble(0)
	c.gather(false, func(values *vector.Vector, rows []int32, settings []types.Value) (types.Value, error) {
		if len(rows) == 0 {
			return types.Null(c.Result), nil
		}
		numbers := make([]float64, len(rows))
		for i, row := range rows {
			numbers[i] = values.Floats[row]
		}
		return finish(numbers, settings)
	})
	return err
}

// sortNumbers sorts in place, with NaN last. It fails as interruptible work does.
func sortNumbers(numbers []float64) {
	column := &vector.Vector{Type: types.Double, Floats: slices.Clone(numbers)}
	inOrder, err := order.Sort(context.Background(), order.Job{Keys: []order.Key{{Column: column}}, Rows: len(numbers)})
	budget.Must(err)
	for i, row := range inOrder.Rows {
		numbers[i] = column.Floats[row]
	}
}

// eachShare computes a percentile for one share, or for each of an array of them.
func (c *Call) eachShare(shares types.Value, percentile func(share float64) float64) (types.Value, error) {
	list := slices.Clone(shares.Items())
	if c.Result == types.Double {
		list = []types.Value{shares}
	}
	for i, share := range list {
		if share.IsNull() || !(share.Float() >= 0 && share.Float() <= 1) {
			return share, failure("`%s` needs a share from 0 to 1, not %s.", c.Name, share)
		}
		list[i] = types.FloatValue(types.Double, percentile(share.Float()))
	}
	if c.Result == types.Double {
		return list[0], nil
	}
	return types.NestedValue(c.Result, list), nil
}

func (c *Call) castShares() error {
	if t := c.Params[1]; t.Kind == types.KindArray && !t.Elem().IsNumeric() {
		return c.wrongType(1)
	}
	c.Params[1] = c.Result
	return nil
}

func bindPercentile(c *Call, pick func(ordered []float64, share float64) float64) error {
	return cmp.Or(c.castShares(), c.gatherNumbers(func(numbers []float64, settings []types.Value) (types.Value, error) {
		sortNumbers(numbers)
		return c.eachShare(settings[0], func(share float64) float64 { return pick(numbers, share) })
	}))
}

func interpolated(ordered []float64, share float64) float64 {
	place := float64(float64(len(ordered)-1) * share)
	below, above := math.Floor(place), math.Ceil(place)
	low, high := ordered[int(below)], ordered[int(above)]
	if low == high {
		return low
	}
	return float64((above-place)*low) + float64((place-below)*high)
}

func bindApproximatePercentile(c *Call) error {
	if err := c.castShares(); err != nil {
		return err
	}
	inside := true
	_, err := c.eachShare(c.constant(1), func(share float64) float64 {
		inside = inside && share > 0 && share < 1
		return share
	})
	bins := cmp.Or(c.constant(2).Int(), 10_000)
	if err != nil || !inside || bins < 1 {
		return c.refusal(0, "`percentile_approx` needs shares strictly between 0 and 1, and at least one bin.")
	}
	return c.gatherNumbers(func(numbers []float64, settings []types.Value) (types.Value, error) {
		return c.eachShare(settings[0], histogramOf(numbers, int(bins)).quantile)
	})
}

func bindHistogram(c *Call) error {
	return c.gatherNumbers(func(numbers []float64, settings []types.Value) (types.Value, error) {
		if settings[0].Int() < 2 {
			return types.Value{}, failure("`histogram_numeric` needs at least two bins.")
		}
		var items []types.Value
		for _, bin := range histogramOf(numbers, int(settings[0].Int())) {
			items = append(items, types.NestedValue(c.Result.Elem(),
				[]types.Value{types.FloatValue(types.Double, bin.centre), types.FloatValue(types.Double, bin.height)}))
		}
		return types.NestedValue(c.Result, items), nil
	})
}

func bindGrams(c *Call) error {
	words := types.Array(types.String)
	if t := c.Params[0]; t != words && t != types.Array(words) {
		return c.wrongType(0)
	}
	if t := c.Params[1]; t != words && t != types.BigInt {
		return c.wrongType(1)
	}
	c.gather(false, func(values *vector.Vector, rows []int32, settings []types.Value) (types.Value, error) {
		if len(rows) == 0 {
			return types.Null(c.Result), nil
		}
		context, length, top := settings[0].Items(), settings[0].Int(), settings[1].Int()
		if context != nil && slices.ContainsFunc(context, types.Value.IsNull) {
			length = int64(len(context))
		}
		if length < 1 || top < 1 {
			return types.Value{}, failure("`%s` needs at least one word to find, and at least one result to give.", c.Name)
		}
		var found []types.Value
		for _, row := range rows {
			sentences := []types.Value{values.Nested[row]}
			if values.Type != words {
				sentences = sentences[0].Items()
			}
			for _, sentence := range sentences {
				found = appendGrams(found, sentence.Items(), int(length), context)
			}
		}
		return commonest(found, int(top), c.Result), nil
	})
	return nil
}

// appendGrams appends each run of words. With a context it takes the runs that agree with it, less the given words.
func appendGrams(found, sentence []types.Value, length int, context []types.Value) []types.Value {
	words := types.Array(types.String)
runs:
	for ; len(sentence) >= length; sentence = sentence[1:] {
		gram := sentence[:length]
		if context != nil {
			gram = nil
		}
		for i, given := range context {
			if given.IsNull() {
				gram = append(gram, sentence[i])
			} else if types.Compare(given, sentence[i]) != 0 {
				continue runs
			}
		}
		found = append(found, types.NestedValue(words, gram))
	}
	return found
}

func commonest(found []types.Value, top int, result types.Type) types.Value {
	if len(found) == 0 {
		return types.Null(result)
	}
	var counted []types.Value
	for found = sorted.Stably(found, types.Compare); len(found) > 0; {
		count := 1
		for count < len(found) && types.Compare(found[count], found[0]) == 0 {
			count++
		}
		counted = append(counted, types.NestedValue(result.Elem(), []types.Value{found[0], types.FloatValue(types.Double, float64(count))}))
		found = found[count:]
	}
	counted = sorted.Stably(counted, func(a, b types.Value) int { return types.Compare(b.Items()[1], a.Items()[1]) })
	return types.NestedValue(result, counted[:min(top, len(counted))])
}
