package joins

import (
	"cmp"
	"fmt"
	"slices"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/setting"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// onMapReduce obeys a hint if it may. Otherwise it tries a sort-merge join, and then a map join.
func (c *Chooser) onMapReduce(op *operator, now situation) (verdict, error) {
	ignored := c.whyHintIsIgnored(now)
	if ignored == "" {
		return c.obeyHint(op, now)
	}
	obstacles := map[plan.Strategy]string{}
	if len(op.streamable()) == 0 {
		for _, strategy := range plan.Strategies {
			obstacles[strategy] = fullJoinObstacle
		}
		return shuffleVerdict(op, obstacles), nil
	}
	if now.Bool(setting.SortedMerge) && now.Bool(setting.AutoSortMerge) {
		if err := c.checkBucketFiles(op, now); err != nil {
			return verdict{}, err
		}
	}
	unpaired := op.unpaired(op.largest(op.streamable()))
	obstacles[plan.BucketMapJoin] = cmp.Or(unpaired, ignored)
	obstacles[plan.SortMergeJoin] = unpaired
	if unpaired == "" {
		obstacles[plan.SortMergeJoin] = cmp.Or(op.unsorted(), firstOff(now, setting.AutoSortMerge, setting.SortedMerge))
	}
	if obstacles[plan.SortMergeJoin] == "" {
		return sortMergeVerdict(op, op.largestPartitions()), nil
	}
	return smallByFiles(op, now, obstacles), nil
}

func firstOff(now situation, names ...setting.Name) string {
	for _, name := range names {
		if !now.Bool(name) {
			return isOff(name)
		}
	}
	return ""
}

func (c *Chooser) whyHintIsIgnored(now situation) string {
	switch {
	case !slices.Contains(now.hinted, true):
		return "MapReduce pairs buckets this way only under a `MAPJOIN` hint."
	case now.Bool(setting.IgnoreMapJoinHint):
		return "The hint is ignored while `" + setting.IgnoreMapJoinHint.String() + "` is on."
	case c.Query.CostBased && now.Bool(setting.CostBased):
		return "The cost-based optimiser drops the hint while `" + setting.CostBased.String() + "` is on."
	}
	return ""
}

// smallByFiles makes a map join if the files of all sides but one are small.
func smallByFiles(op *operator, now situation, obstacles map[plan.Strategy]string) verdict {
	streamable := op.streamable()
	limit := setting.SmallTableSize
	if now.Bool(setting.MapJoinDirectly) && now.Int(setting.MapJoinSize) >= now.Int(limit) {
		limit = setting.MapJoinSize
	}
	if now.Bool(setting.MapJoinDirectly) && op.bytesBeside(op.largest(streamable)) <= now.Int(setting.MapJoinSize) {
		slices.Reverse(streamable) // of equals, the plan takes the last and a job that starts takes the first
	}
	big := op.largest(streamable)
	size := fmt.Sprintf("The files of %s have %s", op.names(big), words.Size(op.bytesBeside(big)))
	allowed := fmt.Sprintf("the %s that `%s` allows", words.Size(now.Int(limit)), limit)
	switch {
	case !now.Bool(setting.AutoConvertJoin):
		obstacles[plan.MapJoin] = isOff(setting.AutoConvertJoin)
	case slices.ContainsFunc(op.sides, (*side).isMerged):
		obstacles[plan.MapJoin] = "MapReduce changes no job into a map join whose mappers already do a sort-merge join."
	case op.bytesBeside(big) > now.Int(limit):
		obstacles[plan.MapJoin] = size + ", over " + allowed + "." + op.mustStream(big)
	default:
		reason := size + ", within " + allowed + ", so every mapper of " + op.sides[big].name + " gets a copy."
		return verdict{strategy: plan.MapJoin, big: big, converted: true, reason: reason, obstacles: obstacles}
	}
	return shuffleVerdict(op, obstacles)
}

func (s *side) isMerged() bool {
	n, _ := s.node.Beneath(nil)
	choice := plan.ChoiceOf(n.Step)
	return choice != nil && choice.Strategy == plan.SortMergeJoin
}

// mustStream explains why a smaller side is not the one in memory.
func (op *operator) mustStream(big int) string {
	if op.sides[big].bytes >= op.bytesBeside(big) || len(op.streamable()) == len(op.sides) {
		return ""
	}
	return " This kind of join cannot hold " + op.sides[big].name + " in memory instead."
}

func (op *operator) bytesBeside(big int) (bytes int64) {
	for i, s := range op.sides {
		if i != big {
			bytes += s.bytes
		}
	}
	return bytes
}

func (c *Chooser) obeyHint(op *operator, now situation) (verdict, error) {
	big := slices.Index(now.hinted, false)
	if big < 0 {
		return verdict{}, diag.Errorf(KindBadHint, op.span, "The hint names every table of the join, and one must be left to stream.").
			WithCode(10058).WithHint("Name only the small tables.")
	}
	for i, hinted := range now.hinted {
		if !hinted {
			big = i
		}
	}
	pairs, merges := now.Bool(setting.BucketMapJoin), now.Bool(setting.SortedMerge)
	if !slices.Contains(op.streamable(), big) && (!pairs || !merges) {
		return verdict{}, op.refuseOuter(big).WithCode(10057)
	}
	unpaired := op.unpaired(big)
	if slices.Contains(op.kinds, ast.SemiJoin) {
		unpaired = "Hive does not pair the buckets of a semi join that has a hint."
	} else if pairs || merges {
		if err := c.checkBucketFiles(op, now); err != nil {
			return verdict{}, err
		}
	}
	unsorted := unpaired
	if unpaired == "" {
		unsorted = op.unsorted()
	}
	switch {
	case unpaired != "" && (pairs || merges) && now.Bool(setting.EnforceBucketMapJoin):
		return verdict{}, op.refuse(setting.EnforceBucketMapJoin, plan.BucketMapJoin, unpaired).WithCode(10136)
	case unsorted != "" && merges && now.Bool(setting.EnforceSortMerge):
		return verdict{}, op.refuse(setting.EnforceSortMerge, plan.SortMergeJoin, unsorted).WithCode(10135)
	case unsorted == "" && merges:
		return sortMergeVerdict(op, big), nil
	case !slices.Contains(op.streamable(), big) && unpaired == "":
		return verdict{}, op.refuseOuter(big).WithCode(10246)
	}
	v := verdict{strategy: plan.MapJoin, big: big, obstacles: map[plan.Strategy]string{
		plan.BucketMapJoin: cmp.Or(unpaired, isOff(setting.BucketMapJoin)),
		plan.SortMergeJoin: cmp.Or(unsorted, isOff(setting.SortedMerge)),
	}}
	v.reason = fmt.Sprintf("The hint names %s, so every mapper of %s gets a copy.", op.names(big), op.sides[big].name)
	if unpaired == "" && (pairs || merges) {
		v.strategy = plan.BucketMapJoin
		v.reason = fmt.Sprintf("The hint names %s, and the buckets line up, so a mapper of %s loads only those that match its own.",
			op.names(big), op.sides[big].name)
	}
	return v, nil
}

func (op *operator) refuseOuter(big int) *diag.Error {
	return diag.Errorf(KindBadHint, op.span, "This join keeps unmatched rows of %s, so a map join cannot hold that in memory.",
		op.names(big)).
		WithHint("Name the other table in the hint, or leave the hint out.")
}

func (op *operator) refuse(enforced setting.Name, strategy plan.Strategy, obstacle string) *diag.Error {
	off := enforced.Set("false") + ";\n"
	return diag.Errorf(KindStrategyFailed, op.span, "`%s` demands a %s. %s", enforced, strategy.Title(), obstacle).
		WithFix(diag.InsertBefore("Allow another strategy", diag.Span{}, off))
}

// unpaired says why a mapper cannot be given just the buckets that match its own, or "" if it can.
func (op *operator) unpaired(big int) string {
	fault := op.firstFault(op.misaligned)
	if fault != "" {
		return fault
	}
	return op.unlikeCounts(big)
}

// misaligned says why a side is not bucketed as the first is, with each key in the same place among the bucket columns.
func (op *operator) misaligned(s *side) string {
	if fault := s.notBucketed(); fault != "" {
		return fault
	}
	first := op.sides[0]
	for i, column := range s.columns {
		if column == "" {
			return "`" + s.keys[i].String() + "` is not a plain column of " + s.name + "."
		}
		if slices.Index(s.scan.Table.Buckets.Columns, column) != slices.Index(first.scan.Table.Buckets.Columns, first.columns[i]) {
			return first.name + " and " + s.name + " do not hash the same keys in the same order."
		}
	}
	return ""
}

// unsorted says why sides whose buckets pair off cannot be merged, or "" if they can.
func (op *operator) unsorted() string {
	first := op.sides[0].scan.Table.Buckets.SortedBy
	return op.firstFault(func(s *side) string {
		if fault := s.notSorted(); fault != "" {
			return fault
		}
		for i, column := range s.scan.Table.Buckets.SortedBy {
			if i < len(first) && column.Descending != first[i].Descending {
				return op.sides[0].name + " and " + s.name + " are sorted in opposite directions."
			}
		}
		return ""
	})
}

// checkBucketFiles fails as Hive does when it comes to pair buckets, and a directory has not one file for each.
func (c *Chooser) checkBucketFiles(op *operator, now situation) error {
	for _, s := range op.sides {
		if op.misaligned(s) != "" {
			return nil
		}
		table, partitions := s.scan.Table, s.scan.Partitions
		if !table.IsPartitioned() {
			partitions = []*catalog.Partition{table.Whole()}
		}
		for _, partition := range partitions {
			files := warehouse.LayoutOf(table, partition, now.Settings).List(c.Disk, partition.Location).Files
			if len(files) == 0 || len(files) == partition.Buckets.Count {
				continue
			}
			return diag.Errorf(KindBucketFiles, s.scan.Span, "To join buckets, MapReduce needs one file for each. `%s` has %s for %s.",
				partition.Location, words.Plural(len(files), "file"), words.Plural(partition.Buckets.Count, "bucket")).
				WithCode(10141).WithHint("Each `INSERT INTO` adds a set of files. `INSERT OVERWRITE` the table from itself to get one set.")
		}
	}
	return nil
}

// joinsOfHotKeys lists a map join for each side but the last. Hive plans them while the join is still a shuffle.
func (c *Chooser) joinsOfHotKeys(op *operator, now situation, v verdict) (joins []*plan.JoinChoice) {
	isOuter := func(kind ast.JoinKind) bool {
		return kind == ast.LeftJoin || kind == ast.RightJoin || kind == ast.FullJoin
	}
	if step, subquery := op.steps[0].(*plan.Subquery); subquery && (c.negated[step.Output] || step.Negated || step.Kind == plan.Scalar) {
		return nil // an outer join
	}
	if !now.ExecutionEngine().JoinsSkewedKeysApart || !now.Bool(setting.SkewJoin) || slices.ContainsFunc(op.kinds, isOuter) ||
		v.strategy != plan.ShuffleJoin && !v.converted {
		return nil
	}
	for big, s := range op.sides[:len(op.sides)-1] {
		reason := fmt.Sprintf("`%s` plans this too. It runs only if a reducer sets aside a hot key of %s.", setting.SkewJoin, s.name)
		choice := c.describe(op, now, verdict{strategy: plan.MapJoin, big: big, converted: v.converted, reason: reason})
		choice.Obstacles = nil
		joins = append(joins, choice)
	}
	return joins
}
