package tasks

import (
	"fmt"
	"slices"

	"hivelab/engine/plan"
	"hivelab/engine/setting"
	"hivelab/parser/ast"
)

// joinSide is one input of a join operator.
type joinSide struct {
	node  *plan.Node
	tasks []*Task
	// sent is the node, or the one below it whose rows Hive sends. keys can be computed from those, and from domain if that is set.
	sent   *plan.Node
	keys   []*plan.Expr
	domain *plan.Domain
	// dropsNulls is as in plan.JoinChoice.
	dropsNulls bool
}

// notNull lists the columns in which a NULL keeps a row from being sent: the keys, and what they are cast or worked out from.
func (s joinSide) notNull() (columns []*plan.Column) {
	for rest := slices.Clone(s.keys); s.dropsNulls && len(rest) > 0; rest = rest[1:] {
		switch key := rest[0]; {
		case key.Op == plan.OpColumn && slices.Contains(s.sent.Columns, key.Column):
			columns = append(columns, key.Column)
		case key.Op == plan.OpCast, key.Op == plan.OpCall && key.Call.PassesNulls():
			rest = append(rest, key.Args...)
		}
	}
	return columns
}

// sidesOf lists the inputs of all the joins that share a choice, and tells whether they are all inner joins.
func sidesOf(n *plan.Node, choice *plan.JoinChoice) (sides []joinSide, inner bool) {
	sides = make([]joinSide, len(choice.Keys))
	inner = true
	for i := len(sides) - 1; i > 0; i-- {
		sides[i] = joinSide{node: n.Inputs[1], sent: n.Inputs[1], keys: choice.Keys[i]}
		switch step := n.Step.(type) {
		case *plan.Join:
			inner = inner && step.Kind == ast.InnerJoin &&
				!slices.ContainsFunc(step.Keys, func(key plan.JoinKey) bool { return key.NullSafe })
		case *plan.Subquery:
			inner = false
			if sent, keys := unpaired(n.Inputs[1], choice.Keys[i]); sent != nil {
				sides[i].sent, sides[i].keys = sent, keys
				break
			}
			sides[i].keys, sides[i].domain = slices.Clone(choice.Keys[0]), step.Domain
			if step.Kind == plan.In {
				sides[i].keys[len(sides[i].keys)-1] = step.Value
			}
		}
		n = n.Inputs[0]
	}
	sides[0] = joinSide{node: n, sent: n, keys: choice.Keys[0]}
	return sides, inner
}

// unpaired returns the rows of a correlated subquery before they are paired with the outer values, and the keys in terms of those.
// It returns nil if the subquery does more with the pairs than select from them.
func unpaired(n *plan.Node, keys []*plan.Expr) (*plan.Node, []*plan.Expr) {
	if compute, computes := n.Step.(*plan.Compute); computes {
		n, keys = n.Inputs[0], slices.Clone(keys)
		for i, key := range keys {
			keys[i] = key.Replace(func(part *plan.Expr) *plan.Expr {
				if at := slices.IndexFunc(compute.Values, func(value plan.Named) bool { return value.Column == part.Column }); at >= 0 {
					return compute.Values[at].Expr
				}
				return nil
			})
		}
	}
	if !n.JoinsDomain() {
		return nil, nil
	}
	columns := plan.SetOf(n.Inputs[0].Columns)
	if slices.ContainsFunc(keys, func(key *plan.Expr) bool { return !columns.Covers(key) || !key.Deterministic() }) {
		return nil, nil
	}
	return n.Inputs[0], keys
}

func (g *Graph) join(n *plan.Node, choice *plan.JoinChoice, sort *plan.Sort) []*Task {
	sides, inner := sidesOf(n, choice)
	shuffles := choice.Strategy == plan.ShuffleJoin
	order := make([]int, 0, len(sides))
	for i := range sides {
		if shuffles || i != choice.Big {
			order = append(order, i)
		}
	}
	if !shuffles { // the small sides are ready before the big one starts
		order = append(order, choice.Big)
	}
	for _, i := range order {
		side := &sides[i]
		side.dropsNulls = choice.DropsNulls[i]
		if scans := side.node.Scans(); !shuffles && len(scans) == 1 {
			if direct, _ := side.node.Origin(scans[0].Offset); direct != nil {
				g.roles[direct] = role{choice: choice, side: i}
			}
		}
		if shuffles || i == choice.Big {
			side.tasks = g.inMappers(side.sent)
		} else {
			side.tasks = g.place(side.sent, nil)
		}
	}
	if choice.Before != nil {
		g.Joins = append(g.Joins, choice.Before)
	}
	g.Joins = append(g.Joins, choice)
	if shuffles {
		g.Joins = append(g.Joins, choice.After...)
		return g.shuffleJoin(sides, sort, inner)
	}
	tasks := sides[choice.Big].tasks
	does(tasks, choice.Strategy.Title())
	for i, task := range tasks[1:] {
		if task.Stage != tasks[i].Stage && task.Stage.relieves == nil { // each branch of a union has its own join
			g.Joins = append(g.Joins, choice)
		}
	}
	g.Joins = append(g.Joins, choice.After...)
	for i, side := range sides {
		if i != choice.Big {
			edge, keys := g.bringSmallSide(choice, i, side, tasks)
			edge.Domain, edge.NotNull = side.domain, side.notNull()
			g.tap(side.sent, edge, keys)
		}
	}
	return tasks
}

func (g *Graph) shuffleJoin(sides []joinSide, sort *plan.Sort, inner bool) []*Task {
	keys := sides[0].keys
	shuffle, work := shuffleAbove(sort, len(keys)), plan.ShuffleJoin.Title()
	if len(keys) > 0 {
		work += " on " + spell(keys)
	}
	stage := g.reducers(shuffle, work)
	if stage.keys != nil || sort != nil && sort.SkewedAt > 0 {
		stage.keys = &keyTally{exact: sort.SkewedAt > 0}
		for _, side := range sides {
			stage.keys.exprs = append(stage.keys.exprs, side.keys)
		}
		if inner && g.engine.JoinsSkewedKeysApart {
			stage.keys.cure = setting.SkewJoin
		}
	}
	for _, side := range sides {
		edge := g.shuffle(side.tasks, stage, shuffle, side.keys)
		edge.Domain, edge.NotNull = side.domain, side.notNull()
		g.tap(side.sent, edge, side.keys)
	}
	return stage.Tasks
}

// bringSmallSide connects a side that is not streamed to the tasks of the one that is.
func (g *Graph) bringSmallSide(choice *plan.JoinChoice, index int, side joinSide, tasks []*Task) (edge *Edge, keys []*plan.Expr) {
	big := choice.Buckets[choice.Big]
	if big == nil || choice.BucketKeys == nil && choice.Buckets[index] == nil {
		return connect(Broadcast, side.tasks, tasks, Dealer{Lanes: 1}, "Every task gets a copy of all of "+choice.Sides[index]+"."), nil
	}
	buckets := big.Table.Buckets
	if small := choice.Buckets[index]; small != nil {
		lanes := commonDivisor(buckets.Count, small.Table.Buckets.Count)
		route := "A task reads the buckets of " + choice.Sides[index] + " that can hold its keys."
		return connect(Pairing, side.tasks, tasks, Dealer{Lanes: lanes}, route), nil
	}
	for _, position := range choice.BucketKeys {
		keys = append(keys, side.keys[position])
	}
	dealer := Dealer{Lanes: buckets.Count, Hash: big.Table.BucketingVersion(g.settings.Profile())}
	route := fmt.Sprintf("A row of %s goes to the task of bucket %s.", choice.Sides[index], formula(keys, buckets.Count))
	return connect(ByBucket, side.tasks, tasks, dealer, route), keys
}

func commonDivisor(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
