package joins

import (
	"slices"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
)

// belief is how Tez takes a step's rows to be laid out. It is not always so: Tez then joins by buckets, and loses rows.
type belief struct {
	// buckets has a list of columns for each table that the rows are joined from, and none if they are from one without buckets.
	// A column stands for all that are plain copies of it.
	buckets [][]*plan.Column
	sorted  [][]*plan.Column
	// count is the number of buckets, or 0 after a join or a group.
	count int
	// scan is the table whose buckets the rows' tasks read, if there is one.
	scan *plan.Scan
	// mixed says that they have been through a join or a shuffle.
	mixed bool
}

// unknownLayout is the belief about rows that have been through any other step.
var unknownLayout = belief{buckets: [][]*plan.Column{nil}}

// original follows a column back through the steps that only rename it.
func (c *Chooser) original(column *plan.Column) *plan.Column {
	if source := c.renamed[column]; source != nil {
		return source
	}
	return column
}

func (c *Chooser) originals(exprs []*plan.Expr) (columns []*plan.Column) {
	for _, e := range exprs {
		columns = append(columns, c.original(e.Column))
	}
	return columns
}

// learn notes what Tez believes of a node that is no join, once its inputs are known.
func (c *Chooser) learn(n *plan.Node) {
	b := unknownLayout
	switch step := n.Step.(type) {
	case *plan.Scan:
		b = beliefOfTable(step)
	case *plan.Compute:
		c.rename(step.Values)
		b = c.beliefs[n.Inputs[0]]
	case *plan.Filter, *plan.Join: // that of a correlated subquery with its outer values
		b = c.beliefs[n.Inputs[0]]
	case *plan.Aggregate:
		c.rename(step.Keys)
		b = c.beliefs[n.Inputs[0]].groupedBy(c.originals(plan.Refs(step.KeyColumns())))
		if step.Buckets == nil {
			b.scan, b.mixed = nil, true
		}
	case *plan.Sort:
		if step.Of != nil {
			b = c.beliefs[n.Inputs[0]]
		}
	}
	c.beliefs[n] = b
}

func (c *Chooser) rename(values []plan.Named) {
	for _, value := range values {
		c.renamed[value.Column] = c.original(value.Expr.Column)
	}
}

func beliefOfTable(scan *plan.Scan) belief {
	buckets := scan.Table.Buckets
	if buckets.Count == 0 {
		return belief{}
	}
	var hashed, sorted []*plan.Column
	find := catalog.ColumnFinder(scan.Table.Columns)
	for _, name := range buckets.Columns {
		hashed = append(hashed, scan.Data[find(name)])
	}
	for _, column := range buckets.SortedBy {
		sorted = append(sorted, scan.Data[find(column.Name)])
	}
	return belief{buckets: [][]*plan.Column{hashed}, sorted: [][]*plan.Column{sorted}, count: buckets.Count, scan: scan}
}

// groupedBy is the belief after a group, be it only a mapper's own.
func (b belief) groupedBy(keys []*plan.Column) belief {
	b.buckets, b.count = [][]*plan.Column{keys}, 0
	b.sorted = b.buckets
	return b
}

// arrive works out what Tez believes of a side as it comes to the join, and which columns it takes the join to need its buckets by.
func (c *Chooser) arrive(op *operator, index int) {
	s := op.sides[index]
	s.belief = c.beliefs[s.node]
	keys, careless := c.originals(s.keys), c.Tx.Profile().MistakesBucketKeys
	if c.Query.CostBased { // which drops a key that is a constant
		keys = slices.DeleteFunc(keys, c.Estimates.IsConstant)
	}
	s.joinedBy = keys
	if in, subquery := op.steps[0].(*plan.Subquery); subquery && in.Negated && in.Kind == plan.In && index == 0 {
		if in.Domain != nil || !c.Query.CostBased || !c.Tx.Profile().CountsNullsLast {
			s.belief = belief{buckets: unknownLayout.buckets, mixed: true} // by the join before
		}
	}
	if op.isSemi(index) {
		for i := range keys {
			if _, written := op.steps[index-1].(*plan.Join); written && keys[i] == nil { // IN casts only after it has grouped
				keys[i] = &plan.Column{}
			}
		}
		s.belief, s.seemsBy = s.belief.groupedBy(keys), keys
		switch step, subquery := op.steps[0].(*plan.Subquery); { // some are grouped in a reducer
		case !subquery:
		case careless && c.negated[step.Output] && s.scan != nil:
			s.belief.mixed = s.belief.mixed || s.notSorted() != ""
		case step.Negated && step.Kind == plan.In:
			s.belief.mixed = true
		}
		return
	}
	passed := c.used(op.node)
	carried := slices.Concat(passed, keys)
	if careless { // it computes a key only as it sends the row
		carried = append(carried, c.used(s.node)...)
		if s.scan != nil { // and it still lists a column that only a filter needed
			plan.Logical(plan.OpAnd, s.scan.Conditions...).Contains(func(part *plan.Expr) bool {
				carried = append(carried, part.Column)
				return false
			})
		}
	}
	if c.Query.CostBased && s.scan != nil {
		c.project(&s.belief, carried)
	}
	if s.belief.buckets == nil {
		s.seemsBy = keys
	}
	for _, column := range slices.Concat(s.belief.buckets...) {
		switch {
		case c.Estimates.IsConstant(column):
		case slices.Contains(keys, column), careless && slices.Contains(passed, column):
			s.seemsBy = append(s.seemsBy, column)
		case slices.ContainsFunc(s.keys, plan.SetOf([]*plan.Column{column}).Touches):
			s.seemsBy = append(s.seemsBy, nil)
		}
	}
}

// used lists the columns of a node that a step above it needs.
func (c *Chooser) used(n *plan.Node) []*plan.Column {
	return c.originals(plan.Refs(c.Estimates.Used(n)))
}

// project is the choice of columns that the cost-based optimiser puts above a table. Buckets go with their columns.
func (c *Chooser) project(b *belief, carried []*plan.Column) {
	if b.count == 0 {
		return
	}
	all := b.buckets[0]
	kept := slices.DeleteFunc(slices.Clone(all), func(column *plan.Column) bool {
		return !slices.Contains(carried, column) || c.Estimates.IsConstant(column)
	})
	if len(kept) == 0 || kept[0] != all[0] || len(kept) < len(all) && !c.Tx.Profile().MistakesBucketKeys {
		kept, b.count = nil, 0
	}
	b.buckets = [][]*plan.Column{kept}
}

// seemsBucketed reports whether Tez takes the side's buckets to follow from what the join sends.
func (s *side) seemsBucketed() bool {
	return len(s.seemsBy) > 0 && !slices.Contains(s.seemsBy, nil) &&
		slices.ContainsFunc(s.belief.buckets, func(columns []*plan.Column) bool { return slices.Equal(columns, s.seemsBy) })
}

func (s *side) seemsSorted() bool {
	return slices.ContainsFunc(s.belief.sorted, func(columns []*plan.Column) bool {
		return slices.Equal(columns[:min(len(columns), len(s.seemsBy))], s.seemsBy)
	})
}

// learnJoin notes what Tez believes of a join's rows. Each side keeps those of its bucket columns that the join hands on.
func (c *Chooser) learnJoin(op *operator, v verdict) {
	big, passed := op.sides[v.big].belief, c.used(op.node)
	b := belief{scan: big.scan, mixed: true}
	for _, s := range op.sides {
		b.buckets = append(b.buckets, slices.DeleteFunc(slices.Clone(s.seemsBy), func(column *plan.Column) bool {
			return !slices.Contains(passed, column)
		}))
	}
	switch v.strategy {
	case plan.MapJoin:
		b.buckets, b.scan = unknownLayout.buckets, nil
	case plan.ShuffleJoin:
		b.scan = nil
	}
	c.beliefs[op.node] = b
}
