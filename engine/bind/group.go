package bind

import (
	"math"
	"slices"
	"sort"

	"hivelab/engine/budget"
	"hivelab/engine/plan"
	"hivelab/engine/setting"
	"hivelab/engine/sorted"
	"hivelab/engine/types"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// grouping is a block's GROUP BY and the aggregates found so far.
type grouping = plan.Aggregate

func (k *block) isGrouped() bool { return k.syntax.GroupBy != nil || len(k.grouping.Calls) > 0 }

func (k *block) bindGroupBy() error {
	by := k.syntax.GroupBy
	if by == nil {
		return nil
	}
	if _, err := each(by.Keys, k.groupKey); err != nil {
		return err
	}
	listed := len(k.grouping.Keys)
	sets, err := each(by.Sets, func(set []ast.Expr) ([]int, error) { return each(set, k.groupKey) })
	if err != nil || !by.Rollup && !by.Cube && by.Sets == nil {
		return err
	}
	keys := len(k.grouping.Keys)
	if listed > 0 && keys > listed {
		return diag.Errorf(KindNotGrouped, by.Span(), "`%s` is in `GROUPING SETS` but not in the `GROUP BY` list before it.",
			k.grouping.Keys[listed].Expr).WithCode(10213)
	}
	if keys > 62 {
		return budget.Exceeded("keys in ROLLUP, CUBE or GROUPING SETS", 62)
	}
	if by.Cube && 1<<keys > budget.MaxGroupingSets || len(sets) > budget.MaxGroupingSets {
		return budget.Exceeded("groupings in one CUBE or GROUPING SETS", budget.MaxGroupingSets)
	}
	k.grouping.Sets, k.grouping.GrandTotalOfNoRows = groupingMasks(by, sets, keys), k.rules.GrandTotalOfNoRows
	k.grouping.SetID = &plan.Column{Name: "grouping__id", Type: types.Int}
	if k.rules.WideGroupingID {
		k.grouping.SetID.Type = types.BigInt
	}
	return nil
}

func groupingMasks(by *ast.GroupBy, sets [][]int, keys int) (masks []uint64) {
	all := uint64(1)<<keys - 1
	switch {
	case by.Rollup:
		for leftOut := range keys + 1 {
			masks = append(masks, 1<<leftOut-1)
		}
	case by.Cube:
		for mask := range all + 1 {
			masks = append(masks, mask)
		}
	}
	for _, set := range sets {
		mask := all
		for _, key := range set {
			mask &^= 1 << (keys - 1 - key)
		}
		masks = append(masks, mask)
	}
	return slices.Compact(sorted.Ascending(masks))
}

// groupKey adds a key unless it is there, and returns its position.
func (k *block) groupKey(written ast.Expr) (int, error) {
	site := k.site("GROUP BY", 0)
	if position, ok := positionOf(written); ok && site.countsPositions(setting.GroupByPosition, written) {
		if k.selectsStar() {
			return 0, diag.Errorf(KindBadClause, written.Span(), "`GROUP BY` cannot count columns by position after `SELECT *`.").
				WithCode(10218)
		}
		if position < 1 || position > len(k.syntax.Items) {
			return 0, noSuchPosition(written, len(k.syntax.Items)).WithCode(10220)
		}
		written = k.syntax.Items[position-1].Expr
	}
	e, err := site.expr(written)
	if err != nil {
		return 0, err
	}
	if i := k.keyIndex(e); i >= 0 {
		return i, nil
	}
	column := &plan.Column{Name: e.String(), Type: e.Type}
	if e.Op == plan.OpColumn {
		column.Role = e.Column.Role
	}
	k.grouping.Keys = append(k.grouping.Keys, plan.Named{Column: column, Expr: e})
	return len(k.grouping.Keys) - 1, nil
}

func (k *block) keyIndex(e *plan.Expr) int {
	return k.keyFinder.Index(e, len(k.grouping.Keys), func(i int) *plan.Expr { return k.grouping.Keys[i].Expr })
}

func (s site) aggregation(call *ast.Call) (plan.Aggregation, error) {
	name := call.Name.Name
	var args []*plan.Expr
	var err error
	star, starred := firstOf(call.Args).(*ast.Star)
	if starred && (star.Table != nil || call.Distinct || name != "count") {
		return plan.Aggregation{}, diag.Errorf(KindMisplaced, star.Span(), "An aggregate takes `*` only in `count(*)`.").
			WithHint("Name the columns.")
	}
	if !starred || len(call.Args) > 1 {
		if args, err = s.arguments(call); err != nil {
			return plan.Aggregation{}, err
		}
		if name == "count" && len(args) == 0 {
			return plan.Aggregation{}, diag.Errorf(KindTypeMismatch, call.Span(), "`count` needs something to count.").
				WithFix(diag.Replace("Count rows", call.Name.Span().Through(call.Span()), "count(*)"))
		}
	}
	if name == "count" && len(args) > 1 && !call.Distinct {
		return plan.Aggregation{}, diag.Errorf(KindTypeMismatch, call.Span(), "`count` takes several columns only after `DISTINCT`.").
			WithHint("To count rows, write `count(*)`.")
	}
	if len(call.WithinGroup) > 0 {
		if args, err = s.withinGroup(call, args); err != nil {
			return plan.Aggregation{}, err
		}
	}
	if name == "count" && len(args) == 1 && !call.Distinct && args[0].Op == plan.OpConstant && !args[0].Value.IsNull() {
		args = nil
	}
	resolved, args, err := s.resolve(name, args)
	if err != nil {
		return plan.Aggregation{}, callError(err, call)
	}
	return plan.Aggregation{Name: name, Call: resolved, Args: args, Distinct: call.Distinct}, nil
}

func firstOf(args []ast.Expr) ast.Expr {
	if len(args) == 0 {
		return nil
	}
	return args[0]
}

// withinGroup turns percentile_cont(p) WITHIN GROUP (ORDER BY x) into percentile_cont(x, p).
func (s site) withinGroup(call *ast.Call, args []*plan.Expr) ([]*plan.Expr, error) {
	name := call.Name.Name
	if name != "percentile_cont" && name != "percentile_disc" || len(call.WithinGroup) > 1 || call.WithinGroup[0].Descending {
		return nil, diag.Errorf(diag.KindUnsupported, call.Span(),
			"hivelab supports `WITHIN GROUP` only for `percentile_cont` and `percentile_disc`, with one ascending key.")
	}
	key, err := s.expr(call.WithinGroup[0].Expr)
	return append([]*plan.Expr{key}, args...), err
}

func (s site) aggregate(call *ast.Call) (*plan.Expr, error) {
	if s.allowed&aggregates == 0 {
		if _, star := firstOf(call.Args).(*ast.Star); !star {
			if _, err := s.arguments(call); err != nil {
				return nil, err
			}
		}
		err := diag.Errorf(KindMisplaced, call.Span(), "`%s` sums up a group of rows, so it cannot be used in %s.", call.Name.Name,
			s.place()).WithCode(10128)
		if s.clause == "WHERE" {
			return nil, err.WithHint("`WHERE` picks rows before they are grouped. To pick groups, use `HAVING`.")
		}
		return nil, err.WithHint("Compute it in a subquery, give it a name there, and use that name here.")
	}
	inside := s
	inside.clause, inside.allowed, inside.aliases = "another aggregate", 0, nil
	found, err := inside.aggregation(call)
	if err != nil {
		return nil, err
	}
	if err := s.block.checkOverlap(found, call); err != nil {
		return nil, err
	}
	calls := &s.block.grouping.Calls
	if s.costBased {
		found.Call.Reduce(s.block.callIndex("sum", found) >= 0)
	}
	i := s.block.callIndex(found.Name, found)
	rewritten := found.Name == "count" && s.tx.Settings.ExecutionEngine().RewritesCountDistinct && s.tx.Settings.Bool(setting.CostBased)
	if i < 0 && found.Distinct && s.clause == "HAVING" && !s.rules.DistinctAfterGroupBy && !rewritten {
		return nil, diag.Errorf(KindMisplaced, call.Span(),
			"This version of Hive takes an aggregate with `DISTINCT` in `HAVING` only if it is also selected.").
			WithCode(10002).WithHint("Add it to the select list.")
	}
	if i < 0 {
		found.Column = &plan.Column{Name: found.String(), Type: found.Call.Result}
		i, *calls = len(*calls), append(*calls, found)
	}
	ref := plan.Ref((*calls)[i].Column)
	ref.Span = call.Span()
	return ref, nil
}

// callIndex finds the call of this function that has the same arguments as another, or gives -1.
func (k *block) callIndex(name string, like plan.Aggregation) int {
	calls := k.grouping.Calls
	for _, i := range k.callFinder.Places(plan.HashOf(like.Args), len(calls), func(i int) uint64 { return plan.HashOf(calls[i].Args) }) {
		if calls[i].Name == name && calls[i].Distinct == like.Distinct && slices.EqualFunc(calls[i].Args, like.Args, (*plan.Expr).Equal) {
			return i
		}
	}
	return -1
}

func (k *block) checkOverlap(found plan.Aggregation, call *ast.Call) error {
	if k.grouping.Sets == nil || k.rules.AggregatesGroupingKeys {
		return nil
	}
	for _, arg := range found.Args {
		if key := arg.Find(func(part *plan.Expr) bool { return part.Op == plan.OpColumn && k.keyIndex(part) >= 0 }); key != nil {
			return diag.Errorf(KindMisplaced, call.Span(),
				"This version of Hive cannot aggregate `%s` while it is a key of `ROLLUP`, `CUBE` or `GROUPING SETS`.", key).
				WithCode(10210).WithHint("Select the column a second time under another name in a subquery, and aggregate that.")
		}
	}
	return nil
}

// groupingBits binds grouping(keys…), which has a bit for each key that the row's grouping leaves out.
func (s site) groupingBits(call *ast.Call) (*plan.Expr, error) {
	if s.allowed&aggregates == 0 || s.block.syntax.GroupBy == nil || len(call.Args) == 0 {
		return nil, diag.Errorf(KindMisplaced, call.Span(),
			"`grouping` takes keys of the query's `GROUP BY`, and says whether a row is a total over them.")
	}
	s.aliases = nil
	group := &s.block.grouping
	t := types.BigInt
	if !s.rules.WideGroupingID {
		t = types.TinyInt
		if len(call.Args) > 1 {
			return nil, diag.Errorf(KindTypeMismatch, call.Span(), "In this version of Hive, `grouping` takes one key.").WithCode(10016)
		}
	}
	number := func(n int64) *plan.Expr { return plan.Constant(types.IntValue(t, n)) }
	sum := number(0)
	for i, arg := range call.Args {
		e, err := s.expr(arg)
		if err != nil {
			return nil, err
		}
		key := s.block.keyIndex(e)
		if key < 0 {
			return nil, diag.Errorf(KindNotGrouped, arg.Span(), "`grouping` takes keys of the `GROUP BY`, and `%s` is not one.",
				ast.Format(arg)).WithCode(10409)
		}
		if group.Sets == nil || len(call.Args)-1-i > math.MaxInt8/2 {
			continue
		}
		bit, err := s.call("&", plan.Ref(group.SetID), plan.Constant(types.IntValue(types.BigInt, 1<<(len(group.Keys)-1-key))))
		if err == nil {
			bit, err = s.call("=", bit, number(0))
		}
		if err == nil {
			sum, err = s.call("+", sum, plan.Expr{Op: plan.OpCase, Type: t}.With(bit, number(0), number(1<<(len(call.Args)-1-i))))
		}
		if err != nil {
			return nil, err
		}
	}
	return sum, nil
}

// group adds the aggregation, and makes everything after it speak of groups and not of rows.
func (k *block) group(node *plan.Node, domain *plan.Domain) (*plan.Node, error) {
	ofRows := plan.SetOf(k.from.node.Columns)
	var ungrouped *plan.Expr
	showsSet := false
	k.rewriteAfterGrouping(func(e *plan.Expr) *plan.Expr {
		return e.Replace(func(part *plan.Expr) *plan.Expr {
			if part.Op == plan.OpConstant && (part != e || k.grouping.Sets == nil) {
				return part
			}
			if i := k.keyIndex(part); i >= 0 {
				ref := plan.Ref(k.grouping.Keys[i].Column)
				ref.Span = part.Span
				return ref
			}
			showsSet = showsSet || part.Column != nil && part.Column == k.grouping.SetID
			if ofRows[part.Column] && ungrouped == nil {
				ungrouped = part
			}
			return nil
		})
	})
	if ungrouped != nil {
		return nil, k.notGrouped(ungrouped)
	}
	step := &k.grouping
	if err := k.checkSkew(); err != nil {
		return nil, err
	}
	if domain != nil {
		if len(step.Keys) == 0 {
			step.Each = domain
		}
		for _, column := range domain.Columns() {
			step.Keys = append(step.Keys, plan.Named{Column: column, Expr: plan.Ref(column)})
		}
	}
	if i := slices.IndexFunc(step.Calls, func(call plan.Aggregation) bool {
		return call.Distinct && call.Column.Type.Kind == types.KindArray
	}); i >= 0 {
		node = plan.Shuffled(node, k.tx.Settings, "DISTINCT", step.Calls[i].Args) // which is how Hive finds the repeats
		node.Step.(*plan.Sort).Of = nil
	}
	if !showsSet {
		k.orderKeys(step, node)
	}
	node = plan.New(step, node)
	if len(step.Keys) == 0 {
		return node, nil
	}
	return plan.Shuffled(node, k.tx.Settings, "GROUP BY", plan.Refs(step.KeyColumns())), nil
}

// orderKeys lists the keys of groups as Hive hashes and sorts them. Where a grouping takes only plain columns, its cost-based
// optimiser puts them in the order of the input, whatever order was written, and numbers the grouping sets by that order.
func (b *binder) orderKeys(step *plan.Aggregate, input *plan.Node) {
	for _, computes := input.Step.(*plan.Compute); computes && len(input.Inputs) == 1; _, computes = input.Step.(*plan.Compute) {
		input = input.Inputs[0]
	}
	places := map[*plan.Column]int{}
	for place, column := range input.Columns {
		places[column] = place + 1
	}
	computed := func(e *plan.Expr) bool { return places[e.Column] == 0 }
	computesArgs := func(call plan.Aggregation) bool { return slices.ContainsFunc(call.Args, computed) }
	if !b.costBased || len(step.Keys) < 2 || slices.ContainsFunc(plan.ExprsOf(step.Keys), computed) ||
		slices.ContainsFunc(step.Calls, computesArgs) {
		return
	}
	written := make([]int, len(step.Keys))
	for i := range written {
		written[i] = i
	}
	keys := step.Keys
	sort.SliceStable(written, func(a, b int) bool {
		return places[keys[written[a]].Expr.Column] < places[keys[written[b]].Expr.Column]
	})
	step.Keys, step.FirstWritten = nil, slices.Index(written, 0)
	for _, place := range written {
		step.Keys = append(step.Keys, keys[place])
	}
	for i, set := range step.Sets {
		step.Sets[i] = 0
		for _, place := range written {
			step.Sets[i] = step.Sets[i]<<1 | set>>(len(keys)-1-place)&1
		}
	}
}

func (k *block) checkSkew() error {
	distinct := slices.DeleteFunc(slices.Clone(k.grouping.Calls), func(call plan.Aggregation) bool { return !call.Distinct })
	if len(distinct) < 2 || !k.tx.Settings.Bool(setting.GroupBySkew) {
		return nil
	}
	return diag.Errorf(KindBadClause, k.syntax.Span(), "With `%s` on, a query can have only one aggregate with `DISTINCT`.",
		setting.GroupBySkew).
		WithCode(10022).WithHint("Turn it off with `SET %s=false;`", setting.GroupBySkew)
}

func (k *block) rewriteAfterGrouping(change func(*plan.Expr) *plan.Expr) {
	apply := func(exprs ...**plan.Expr) {
		for _, e := range exprs {
			if *e != nil {
				*e = change(*e)
			}
		}
	}
	for i := range k.items {
		apply(&k.items[i].expr)
	}
	apply(&k.having, &k.qualify)
	k.order.rewrite(change)
	for _, window := range k.windows {
		(&ordering{by: window.By, keys: window.Keys}).rewrite(change)
		for _, call := range window.Calls {
			(&ordering{by: call.Args}).rewrite(change)
		}
	}
	for _, late := range k.late {
		apply(&late.step.Operand)
		if domain := late.step.Domain; domain != nil {
			for i, outer := range domain.Outer {
				domain.Outer[i] = change(plan.Ref(outer)).Column
			}
		}
	}
}

func (k *block) notGrouped(column *plan.Expr) error {
	by, name := k.syntax.GroupBy, column.Column.Name
	if i := slices.IndexFunc(k.from.scope.entries, func(e entry) bool { return e.column == column.Column }); i >= 0 {
		name = ast.QuoteName(k.from.scope.entries[i].name)
		if len(k.from.scope.tableNames()) > 1 && k.from.scope.entries[i].table != "" {
			name = ast.QuoteName(k.from.scope.entries[i].table) + "." + name
		}
	}
	err := diag.Errorf(KindNotGrouped, column.Span,
		"`%s` is neither in `GROUP BY` nor inside an aggregate, so a group has no single value for it.", name).
		WithCode(10025).WithHint("Group by it too, or wrap it in an aggregate such as `max(%s)`.", name)
	switch {
	case by != nil && by.Span().To <= column.Span.From && (k.syntax.Having == nil || k.syntax.Having.Span().To <= column.Span.From):
		err.Code = 10004 // in ORDER BY
	case column.Name != "" && by != nil && k.rules.UngroupedIsUnknown:
		err.Code = 10002
	}
	switch {
	case by == nil && k.syntax.From != nil && k.syntax.From.Span().From > k.syntax.Items[0].Span().From:
		end := k.syntax.From.Span().End()
		if k.syntax.Where != nil {
			end = k.syntax.Where.Span().End()
		}
		err = err.WithFix(diag.Replace("Group by `"+name+"`", end, " GROUP BY "+name))
	case by == nil || len(by.Keys) == 0:
	case slices.ContainsFunc(by.Keys, func(key ast.Expr) bool {
		_, number := positionOf(key)
		return number
	}) && !k.tx.Settings.Bool(setting.GroupByPosition):
		err = err.WithHint(
			"In `GROUP BY`, Hive takes a number as a constant and not as the position of a column. Name the column instead.").
			WithFix(turnOn(setting.GroupByPosition))
	default:
		err = err.WithFix(diag.Replace("Group by `"+name+"` too", by.Keys[len(by.Keys)-1].Span().End(), ", "+name))
	}
	return err
}
