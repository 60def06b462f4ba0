package joins

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/setting"
	"hivelab/engine/sorted"
	"hivelab/engine/tasks/estimate"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// operator is one of Hive's join operators: a join, a chain of joins on one key, or a subquery.
type operator struct {
	node  *plan.Node
	sides []*side
	// steps[i] joins side i+1 to those before it, in the way that kinds[i] says.
	steps []plan.Step
	kinds []ast.JoinKind
	span  diag.Span
	// hintAt is where a hint could be written, or zero.
	hintAt diag.Span
}

// side is one input of an operator.
type side struct {
	node *plan.Node
	// name is the table's where there is one. alias is what a hint must call it.
	name, alias string
	hinted      bool
	keys        []*plan.Expr
	bytes       int64
	// scan is set if the rows come straight from a table. columns then names each key, or is "" for one that is computed.
	scan    *plan.Scan
	columns []string

	// The rest is Tez's view.
	size   estimate.Size
	belief belief
	// joinedBy lists the key's columns, and seemsBy those that Tez takes the rows to be sent by. One that is computed is nil.
	joinedBy, seemsBy []*plan.Column
}

// operatorAt returns nil for a node that Hive would not run as a join.
func (c *Chooser) operatorAt(n *plan.Node) *operator {
	switch step := n.Step.(type) {
	case *plan.Subquery:
		outer, inner := subqueryKeys(n, step)
		sides := []*side{c.newSide(n.Inputs[0], outer, plan.JoinSide{}), c.newSide(n.Inputs[1], inner, plan.JoinSide{})}
		if c.negated[step.Output] && !c.Tx.Settings.ExecutionEngine().PlansFromStatistics { // it is grouped for an outer join
			sides[1].scan = nil
		}
		return &operator{node: n, sides: sides, steps: []plan.Step{step}, kinds: []ast.JoinKind{ast.SemiJoin}, span: step.Span}
	case *plan.Join:
		if !n.JoinsDomain() {
			return c.chain(n, step)
		}
	}
	return nil
}

func (c *Chooser) chain(n *plan.Node, join *plan.Join) *operator {
	join.Keys = c.orderedKeys(n, join)
	left, right := c.variedKeys(join)
	var op *operator
	if below, joins := n.Inputs[0].Step.(*plan.Join); joins && !n.Inputs[0].JoinsDomain() && c.Tx.Settings.Bool(setting.MergeJoins) {
		keys, _ := c.variedKeys(below)
		if len(keys) == len(left) && (len(keys) > 0 || join.Kind == ast.InnerJoin && below.Kind == ast.InnerJoin) {
			op = c.chain(n.Inputs[0], below)
		}
	}
	// Without the cost-based optimiser, joins are merged before their keys are cast.
	same := func(a, b *plan.Expr) bool {
		return a.Equal(b) || !c.Query.CostBased && a.Unwidened().Equal(b.Unwidened())
	}
	if op == nil || !slices.ContainsFunc(op.sides, func(s *side) bool { return slices.EqualFunc(s.keys, left, same) }) {
		op = &operator{sides: []*side{c.newSide(n.Inputs[0], left, join.Sides[0])}}
	}
	op.sides = append(op.sides, c.newSide(n.Inputs[1], right, join.Sides[1]))
	kind := join.Kind
	if !c.Query.CostBased { // only that optimiser makes an inner join of an outer one whose padded rows are filtered out
		kind = cmp.Or(join.Written, kind)
	}
	op.steps, op.kinds = append(op.steps, join), append(op.kinds, kind)
	op.node, op.span, op.hintAt = n, join.Span, join.HintAt
	return op
}

// variedKeys leaves out the keys that the cost-based optimiser takes for constants on both sides.
func (c *Chooser) variedKeys(join *plan.Join) (left, right []*plan.Expr) {
	for _, key := range join.Keys {
		if !c.Estimates.IsFixed(key) {
			left, right = append(left, key.Left), append(right, key.Right)
		}
	}
	return left, right
}

// orderedKeys lists the keys as Hive has them: the cost-based optimiser puts them in the order of the left side's columns.
func (c *Chooser) orderedKeys(n *plan.Node, join *plan.Join) []plan.JoinKey {
	if !c.Query.CostBased {
		return join.Keys
	}
	place := func(key plan.JoinKey) int { return slices.Index(n.Inputs[0].Columns, key.Left.Column) }
	return sorted.Stably(slices.Clone(join.Keys), func(a, b plan.JoinKey) int { return place(a) - place(b) })
}

// subqueryKeys lists what the semi join of a subquery matches: its equalities with the outer query, and the operand of IN.
func subqueryKeys(n *plan.Node, step *plan.Subquery) (outer, inner []*plan.Expr) {
	toOuter := func(part *plan.Expr) *plan.Expr {
		if part.Op != plan.OpColumn {
			return nil
		}
		return plan.Ref(step.Domain.Outer[slices.Index(step.Domain.Inner, part.Column)])
	}
	if step.Domain != nil {
		n.Inputs[1].Walk(func(below *plan.Node) {
			if !below.JoinsDomain() {
				return
			}
			for _, key := range below.Step.(*plan.Join).Keys {
				if plan.SetOf(step.Domain.Inner).Covers(key.Right) {
					outer, inner = append(outer, key.Right.Replace(toOuter)), append(inner, key.Left)
				}
			}
		})
	}
	if step.Kind == plan.In {
		outer, inner = append(outer, step.Operand), append(inner, step.Value)
	}
	return outer, inner
}

func (c *Chooser) newSide(n *plan.Node, keys []*plan.Expr, written plan.JoinSide) *side {
	s := &side{node: n, alias: written.Alias, hinted: written.Hinted, keys: keys, bytes: c.Estimates.FileBytes(n)}
	switch scans := n.Scans(); {
	case len(scans) == 1:
		s.name = words.Code(scans[0].Table.Name)
		s.scan, _ = n.Origin(scans[0].Offset)
	case s.alias != "":
		s.name = words.Code(s.alias)
	case len(scans) == 0:
		s.name = "the values"
	case len(scans) == 2:
		s.name = words.Code(scans[0].Table.Name) + " + " + words.Code(scans[1].Table.Name)
	default:
		s.name = "the rows from " + words.Code(scans[0].Table.Name) + " and " + words.Plural(len(scans)-1, "other table")
	}
	for _, key := range keys {
		name := ""
		if scan, column := n.Origin(key.Column); scan != nil && slices.Contains(scan.Data, column) && !c.Estimates.IsConstant(column) {
			name = scan.Table.Columns[slices.Index(scan.Data, column)].Name
		}
		s.columns = append(s.columns, name)
	}
	return s
}

func (op *operator) inputs() (nodes []*plan.Node) {
	for _, s := range op.sides {
		nodes = append(nodes, s.node)
	}
	return nodes
}

func (op *operator) hinted() (hinted []bool) {
	for _, s := range op.sides {
		hinted = append(hinted, s.hinted)
	}
	return hinted
}

// isSemi reports whether a side is only looked up in. Its mappers then send each key once, and nothing else.
func (op *operator) isSemi(index int) bool { return index > 0 && op.kinds[index-1] == ast.SemiJoin }

func (op *operator) streamable() []int { return candidates(op.kinds) }

// largest picks the side with most bytes, the first of equals.
func (op *operator) largest(among []int) int {
	if len(among) == 0 {
		return 0
	}
	return slices.MaxFunc(among, func(a, b int) int { return cmp.Compare(op.sides[a].bytes, op.sides[b].bytes) })
}

// largestPartitions picks the side that a sort-merge join streams: the one whose partitions are largest on average.
func (op *operator) largestPartitions() int {
	average := func(i int) int64 {
		if op.sides[i].scan == nil { // its tasks are there already
			return math.MaxInt64
		}
		return op.sides[i].bytes / int64(max(len(op.sides[i].scan.Partitions), 1))
	}
	return slices.MaxFunc(op.streamable(), func(a, b int) int { return cmp.Compare(average(a), average(b)) })
}

// adopt has each join stream the big side, or what has been joined to it.
func (op *operator) adopt(choice *plan.JoinChoice) {
	for i, step := range op.steps {
		switch step := step.(type) {
		case *plan.Subquery:
			step.Choice = choice
		case *plan.Join:
			step.Choice = choice
			step.HoldLeft = choice.Big == i+1 && !step.LeftOnly()
		}
	}
}

// names lists the sides but one.
func (op *operator) names(except int) string {
	var names []string
	for i, s := range op.sides {
		if i != except {
			names = append(names, s.name)
		}
	}
	return words.List(names)
}

// firstFault returns what a test says of the first side that fails it.
func (op *operator) firstFault(test func(*side) string) string {
	for _, s := range op.sides {
		if fault := test(s); fault != "" {
			return fault
		}
	}
	return ""
}

func (op *operator) unlikeCounts(big int) string {
	count := op.sides[big].scan.Table.Buckets.Count
	return op.firstFault(func(s *side) string {
		own := s.scan.Table.Buckets.Count
		if max(own, count)%min(own, count) == 0 {
			return ""
		}
		return fmt.Sprintf("%s has %d buckets and %s has %d, and neither is a multiple of the other.", op.sides[big].name, count, s.name,
			own)
	})
}

func (op *operator) unlikeHashes(profile *catalog.Profile) string {
	first := op.sides[0]
	return op.firstFault(func(s *side) string {
		if s.scan == nil || first.scan == nil || s.scan.Table.BucketingVersion(profile) == first.scan.Table.BucketingVersion(profile) {
			return ""
		}
		return first.name + " and " + s.name + " have different `bucketing_version`s, so one key is in different buckets."
	})
}

// bucketed returns the scan whose buckets a join can use.
func (s *side) bucketed() *plan.Scan {
	if s.scan == nil || s.scan.Table.Buckets.Count == 0 {
		return nil
	}
	return s.scan
}

// bareName spells a key, and a column without its table.
func bareName(key *plan.Expr) string {
	if key.Op == plan.OpCast && key.Name == "" {
		key = key.Args[0]
	}
	if key.Op != plan.OpColumn {
		return key.String()
	}
	return key.Column.Name[strings.LastIndexByte(key.Column.Name, '.')+1:]
}

func (s *side) keyColumns() (names []string) {
	for _, key := range s.keys {
		names = append(names, bareName(key))
	}
	return names
}

func (s *side) keyNames() string { return words.Names(s.keyColumns()) }

// notBucketed says why the side's buckets do not follow from its keys, or "" if they do.
func (s *side) notBucketed() string {
	switch {
	case len(s.keys) == 0:
		return "The join has no equality between its sides, so buckets say nothing about which rows match."
	case s.scan == nil:
		return "The join does not take " + s.name + " straight from a table's buckets."
	case s.bucketed() == nil:
		return s.name + " is not bucketed."
	}
	columns := s.scan.Table.Buckets.Columns
	for _, column := range columns {
		if slices.Contains(s.columns, column) {
			continue
		}
		if i := slices.IndexFunc(s.keys, func(key *plan.Expr) bool { return key.Op == plan.OpCast && bareName(key) == column }); i >= 0 {
			return fmt.Sprintf("`%s` of %s is cast to `%s` for the join, and so is no longer what was hashed.", column, s.name,
				s.keys[i].Type)
		}
		if slices.ContainsFunc(s.keys, func(key *plan.Expr) bool { return bareName(key) == column }) {
			return fmt.Sprintf("The key of %s is a constant or is computed, and so is no longer the bucket column `%s`.", s.name, column)
		}
		return fmt.Sprintf("%s is bucketed by %s, and joined on %s.", s.name, words.Names(columns), s.keyNames())
	}
	return ""
}

// notSorted says so if a bucketed side's first sort columns are not its keys.
func (s *side) notSorted() string {
	sorted := s.scan.Table.Buckets.SortedBy
	for _, name := range s.columns {
		isIt := func(column catalog.SortColumn) bool { return column.Name == name }
		if name != "" && !slices.ContainsFunc(sorted[:min(len(sorted), len(s.keys))], isIt) {
			return s.name + " is not sorted by " + s.keyNames() + "."
		}
	}
	return ""
}
