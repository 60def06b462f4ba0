package tasks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/setting"
	"hivelab/engine/words"
	"hivelab/parser/ast"
)

// Graph is the stages of one query, and where in its plan each begins and ends. A batch names its task by its place among those
// that run its node. A nil Graph has one task everywhere, and counts nothing.
type Graph struct {
	// Joins lists the strategies, in the order in which the joins run.
	Joins []*plan.JoinChoice
	// Output is set once the query is given somewhere to write.
	Output *Output

	settings catalog.Settings
	engine   *catalog.Engine
	query    *plan.Query
	inputs   map[*plan.Scan]Input
	memory   *budget.Account
	err      error
	ran      bool

	stages []*Stage
	last   []*Task
	scans  map[*plan.Scan]*Stage
	// copied is the scan whose files are written one for one, if there is one.
	copied *plan.Scan
	// roles has the join that decides how a scan is cut.
	roles  map[*plan.Scan]role
	widths map[*plan.Node]int
	after  map[*plan.Node][]*Edge
	into   map[plan.Step][]*Edge
}

type role struct {
	choice *plan.JoinChoice
	side   int
	// grouped marks sorted buckets that are grouped with no shuffle.
	grouped bool
}

// Build works out the stages of an optimised query. memory pays for their tasks.
func Build(query *plan.Query, settings catalog.Settings, inputs map[*plan.Scan]Input, memory *budget.Account) (*Graph, error) {
	g := &Graph{
		settings: settings, engine: settings.ExecutionEngine(), query: query, inputs: inputs, memory: memory,
		scans: map[*plan.Scan]*Stage{}, roles: map[*plan.Scan]role{}, widths: map[*plan.Node]int{},
		after: map[*plan.Node][]*Edge{}, into: map[plan.Step][]*Edge{},
	}
	g.copied = copiedScan(query, settings)
	g.last = g.place(query.Root, nil)
	if query.Counted != nil {
		g.stages = nil
	}
	return g, g.err
}

// Reading returns the stage that runs a scan.
func (g *Graph) Reading(scan *plan.Scan) *Stage {
	if g == nil {
		return nil
	}
	return g.scans[scan]
}

// Width is the number of tasks that run a branch of a union.
func (g *Graph) Width(n *plan.Node) int {
	if g == nil {
		return 0
	}
	return g.widths[n]
}

// After lists the edges that all of a node's rows cross.
func (g *Graph) After(n *plan.Node) []*Edge {
	if g == nil {
		return nil
	}
	return g.after[n]
}

// Into lists the edges that a sort, a window or an aggregate counts itself, as it has the keys at hand.
func (g *Graph) Into(step plan.Step) []*Edge {
	if g == nil {
		return nil
	}
	return g.into[step]
}

// Last returns one of the tasks that make the query's rows.
func (g *Graph) Last(task int) *Task { return g.last[min(task, len(g.last)-1)] }

// place returns the tasks that run a node. reducers, if not nil, is the sort above that has the reducers of the next shuffle below.
func (g *Graph) place(n *plan.Node, reducers *plan.Sort) []*Task {
	switch step := n.Step.(type) {
	case *plan.Scan:
		return g.read(step).Tasks
	case *plan.Values:
		stage := g.start(g.firstKind(), 1, "There are no files to cut into splits.", "make the rows")
		stage.values = step.Rows
		return stage.Tasks
	case *plan.Sort:
		return g.sort(n, step)
	case *plan.Window:
		return g.shuffleInto(n, step, &step.Shuffle, "window")
	case *plan.Aggregate:
		return g.aggregate(n, step, reducers)
	case *plan.SetOp:
		return g.setOp(n, step, reducers)
	}
	if choice := plan.ChoiceOf(n.Step); choice != nil {
		return g.join(n, choice, reducers)
	}
	tasks := g.place(n.Inputs[0], reducers)
	if n.JoinsDomain() && len(n.Step.(*plan.Join).Conditions) > 0 { // so a row may have several partners
		does(tasks, "join with the outer query's values")
	}
	return tasks
}

func (g *Graph) firstKind() StageKind {
	if g.query.Fetched {
		return Fetch
	}
	return Map
}

//go:noinline
func (g *Graph) start(kind StageKind, count int, reason, work string) *Stage {
	stage := g.newStage(kind, count, reason)
	stage.Work = []string{work}
	g.stages = append(g.stages, stage)
	return stage
}

// does adds a piece of work to the stages of some tasks.
//
//go:noinline
func does(tasks []*Task, work string) {
	for i, task := range tasks {
		if i == 0 || task.Stage != tasks[i-1].Stage {
			task.Stage.Work = append(task.Stage.Work, work)
		}
	}
}

func (g *Graph) read(scan *plan.Scan) *Stage {
	s := &splitter{Input: g.inputs[scan], settings: g.settings}
	joined, kind := g.roles[scan], g.firstKind()
	bucketed := joined.choice != nil && joined.choice.Buckets[joined.side] == scan
	small := joined.choice != nil && joined.side != joined.choice.Big
	var splits []split
	var reason string
	var err error
	switch {
	case len(s.Files) == 0:
		reason = "There are no files to read."
	case scan == g.copied:
		splits = oneEach(s.wholeFiles())
		reason = "The table is bucketed like the target, so a task copies each file, with no shuffle (`" + setting.CopyBuckets.String() +
			"`)."
	case joined.grouped:
		splits, bucketed = s.eachFile(scan.Table.Buckets.Count), true
		largestFirst(splits)
		reason = "A sorted bucket holds whole groups, so a task groups each file, with no shuffle (`" + setting.GroupSorted.String() + "`)."
	case bucketed:
		splits = s.byBucket(scan.Table.Buckets.Count, small || joined.choice.Strategy == plan.SortMergeJoin)
		reason = "In a " + joined.choice.Strategy.Title() + ", a task reads files of one bucket, and reads them whole."
	case kind == Fetch:
		splits = []split{{pieces: s.wholeFiles()}}
		reason = "A query this simple needs no job: the client reads the files itself (`" + setting.FetchConversion.String() + "`)."
	case small && !g.engine.PlansFromStatistics:
		kind, splits = Local, []split{{pieces: s.wholeFiles()}}
		reason = "Before the job starts, the client reads the small side into a hash table."
	case scan.Table.IsTransactional() && !g.engine.GroupsSplits:
		splits, reason, err = s.uncombined(scan.Table)
		g.err = cmp.Or(g.err, err)
	default:
		splits, reason, err = s.splits()
		g.err = cmp.Or(g.err, err)
	}
	stage := g.newStage(kind, max(len(splits), 1), reason)
	stage.Work, stage.Table, stage.Files, stage.Paired = []string{"read " + s.Table}, s.Table, s.Files, bucketed && small
	for i, each := range splits {
		task := stage.Tasks[i]
		task.Pieces, task.Bytes, task.FilesRead = each.pieces, bytesOf(each.pieces), len(each.pieces)
		if bucketed {
			task.Bucket = each.bucket
		}
	}
	if !stage.Paired {
		g.stages = append(g.stages, stage)
	}
	g.scans[scan] = stage
	return stage
}

//go:noinline
func connect(kind EdgeKind, sources, targets []*Task, dealer Dealer, route string) *Edge {
	edge := &Edge{Kind: kind, Route: route, Dealer: dealer, Sources: sources, Targets: targets}
	targets[0].Stage.Inputs = append(targets[0].Stage.Inputs, edge)
	return edge
}

// inMappers returns mappers that have a node's rows. On MapReduce, reducers can only leave theirs in files for the next job.
func (g *Graph) inMappers(n *plan.Node) []*Task {
	tasks, edge := g.reread(g.place(n, nil))
	if edge != nil {
		g.after[n] = append(g.after[n], edge)
	}
	return tasks
}

func (g *Graph) reread(tasks []*Task) ([]*Task, *Edge) {
	if !g.engine.OneShuffleAJob || !slices.ContainsFunc(tasks, func(task *Task) bool { return task.Stage.Kind == Reduce }) {
		return tasks, nil
	}
	stage := g.start(Map, 1, "A MapReduce job has one shuffle, so this is a new job.", "read the last job's files")
	return stage.Tasks, connect(ViaFiles, tasks, stage.Tasks, Dealer{Lanes: 1}, "Rows are written to temporary files, and read again.")
}

// reducers starts the stage after a shuffle. A nil shuffle has one reducer.
func (g *Graph) reducers(shuffle *plan.Shuffle, work string) *Stage {
	count := 1
	reason := fmt.Sprintf("Hive starts a reducer for each %s that it expects (`%s`).",
		words.Size(g.settings.Int(setting.BytesPerReducer)), setting.BytesPerReducer)
	if shuffle != nil {
		count = shuffle.Reducers
	}
	switch fixed := g.settings.Int(setting.Reducers); {
	case shuffle != nil && shuffle.Single:
		reason = "Only one task can put all the rows together."
	case fixed > 0:
		reason = "`" + setting.Reducers.String() + "` is " + budget.Count(fixed) + "."
	}
	stage := g.start(Reduce, count, reason, work)
	if count > 1 && len(shuffle.By) > 0 {
		stage.keys = &keyTally{exprs: [][]*plan.Expr{shuffle.By}}
	}
	return stage
}

// single is a shuffle that has no key, and so one reducer.
var single = &plan.Shuffle{Reducers: 1, Single: true}

// shuffleAbove is the shuffle of a step with these keys, whose sort is gone if it had one reducer and nothing showed its order.
func shuffleAbove(sort *plan.Sort, keys int) *plan.Shuffle {
	switch {
	case sort != nil:
		return &sort.Shuffle
	case keys == 0:
		return single
	}
	return nil
}

func (g *Graph) shuffle(sources []*Task, to *Stage, shuffle *plan.Shuffle, keys []*plan.Expr) *Edge {
	dealer, route := Dealer{Lanes: len(to.Tasks)}, "Every row goes to the one reducer."
	switch {
	case dealer.Lanes == 1:
	case len(keys) == 0:
		route = "Each row goes to a reducer picked at random."
	default:
		dealer.Hash = shuffle.Hash
		route = fmt.Sprintf("A row goes to reducer %s, by %s.", formula(keys, dealer.Lanes), hashName(dealer.Hash))
	}
	return connect(Shuffle, sources, to.Tasks, dealer, route)
}

//go:noinline
func formula(keys []*plan.Expr, count int) string {
	return fmt.Sprintf("`hash(%s) %% %d`", spell(keys), count)
}

//go:noinline
func hashName(version int) string { return words.Either(version == 1, "Java's hash code", "Murmur3") }

// spell names keys as the user knows them, and so without the number that a correlated subquery gives each outer row.
//
//go:noinline
func spell(keys []*plan.Expr) string {
	var names []string
	for _, key := range keys {
		if name := key.String(); name != plan.OuterRow || len(keys) == 1 {
			names = append(names, strings.TrimPrefix(name, "outer."))
		}
	}
	return strings.Join(names, ", ")
}

func (g *Graph) sort(n *plan.Node, step *plan.Sort) []*Task {
	if step.Of == nil {
		work := strings.ToLower(step.Cause)
		tasks := g.shuffleInto(n, step, &step.Shuffle, work)
		g.into[step][0].Top = step.Top
		return tasks
	}
	tasks := g.place(n.Inputs[0], step)
	if step.SkewedAt == 0 {
		return tasks
	}
	reducers := tasks[0].Stage
	later := g.start(Map, 1, "`"+setting.SkewJoin.String()+"` adds a job for the keys that reducers set aside.", "map join of the hot keys")
	later.relieves = reducers
	route := "Keys with " + words.Plural(step.SkewedAt, "row") + " or more (`" + setting.SkewJoinKey.String() + "`) are left in files."
	g.into[step] = []*Edge{connect(ViaFiles, tasks, later.Tasks, Dealer{Lanes: 1}, route)}
	return slices.Concat(tasks, later.Tasks)
}

func (g *Graph) shuffleInto(n *plan.Node, step plan.Step, shuffle *plan.Shuffle, work string) []*Task {
	sources := g.inMappers(n.Inputs[0])
	if slices.ContainsFunc(shuffle.By, func(key *plan.Expr) bool { return key.Op != plan.OpConstant }) {
		work += " " + spell(shuffle.By)
	}
	stage := g.reducers(shuffle, work)
	g.into[step] = []*Edge{g.shuffle(sources, stage, shuffle, shuffle.By)}
	return stage.Tasks
}

func (g *Graph) aggregate(n *plan.Node, step *plan.Aggregate, sort *plan.Sort) []*Task {
	if step.Buckets != nil {
		g.roles[step.Buckets] = role{grouped: true}
	}
	sources, keys := g.inMappers(n.Inputs[0]), plan.ExprsOf(step.Keys)
	shuffle, combines := shuffleAbove(sort, len(keys)), g.settings.Bool(setting.MapAggregation)
	work := words.Either(len(keys) == 0, "aggregate", "group by "+spell(keys))
	if step.Buckets != nil {
		does(sources, work)
		return sources
	}
	if combines {
		does(sources, "partial "+work)
	}
	var edges []*Edge
	if len(keys) > 0 && g.settings.Bool(setting.GroupBySkew) {
		spread := g.reducers(shuffle, "partial "+work)
		spread.keys = nil
		spread.Reason += " `" + setting.GroupBySkew.String() + "` adds this stage."
		edges = append(edges, g.shuffle(sources, spread, shuffle, nil))
		var files *Edge
		if sources, files = g.reread(spread.Tasks); files != nil {
			edges = append(edges, files)
		}
	}
	stage := g.reducers(shuffle, work)
	if combines && !slices.ContainsFunc(step.Calls, func(call plan.Aggregation) bool { return call.Distinct }) {
		stage.keys = nil // a mapper sends each key once
	} else if stage.keys != nil && edges == nil {
		stage.keys.cure = setting.GroupBySkew
	}
	var places []int
	if sort != nil && sort.Of == step && step.Sets == nil {
		written, columns := keys, step.KeyColumns()
		keys = nil
		for _, key := range sort.By {
			place := slices.Index(columns, key.Column)
			if place >= 0 {
				key = written[place]
			}
			keys, places = append(keys, key), append(places, place)
		}
	}
	last := g.shuffle(sources, stage, shuffle, keys)
	last.keyPlaces, edges = places, append(edges, last)
	edges[0].Combines = combines
	g.into[step] = edges
	return stage.Tasks
}

func (g *Graph) setOp(n *plan.Node, step *plan.SetOp, sort *plan.Sort) (tasks []*Task) {
	if step.Op == ast.Union {
		for _, input := range n.Inputs {
			branch := g.place(input, nil)
			g.widths[input], tasks = len(branch), append(tasks, branch...)
		}
		return tasks
	}
	sides := [][]*Task{g.inMappers(n.Inputs[0]), g.inMappers(n.Inputs[1])}
	shuffle := shuffleAbove(sort, len(step.Outputs))
	stage := g.reducers(shuffle, strings.ToLower(string(step.Op)))
	for i, input := range n.Inputs {
		g.tap(input, g.shuffle(sides[i], stage, shuffle, plan.Refs(step.Outputs)), plan.Refs(step.Sources[i]))
	}
	return stage.Tasks
}

// tap has exec count a node's rows into an edge.
//
//go:noinline
func (g *Graph) tap(n *plan.Node, edge *Edge, keys []*plan.Expr) {
	if edge.Kind != Pairing && edge.Lanes > 1 || edge.Kind == Shuffle && edge.Targets[0].Stage.keys != nil {
		edge.Keys = keys
	}
	g.after[n] = append(g.after[n], edge)
}
