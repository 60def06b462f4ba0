package joins

import (
	"cmp"
	"fmt"
	"slices"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/setting"
	"hivelab/engine/tasks"
	"hivelab/engine/words"
	"hivelab/parser/ast"
)

// onTez tries a bucket map join and then a map join. It looks at a sort-merge join only if no side is small even by the bucket.
func (c *Chooser) onTez(op *operator, now situation) verdict {
	obstacles := map[plan.Strategy]string{}
	if len(op.streamable()) == 0 {
		for _, strategy := range plan.Strategies {
			obstacles[strategy] = fullJoinObstacle
		}
		return shuffleVerdict(op, obstacles)
	}
	unmergeable := c.unmergeable(op, now)
	obstacles[plan.SortMergeJoin] = cmp.Or(unmergeable, "Tez prefers a map join whenever a side fits in memory.")
	shares := int64(1)
	if now.Bool(setting.TezBucketMapJoin) {
		shares = c.shares(op, now)
	}
	big, tooLarge := op.smallByEstimate(now, shares)
	unbucketed := op.noBucketMapJoin(now, big)
	if tooLarge == "" && unbucketed == "" && shares > 1 {
		reason := fmt.Sprintf("%s is bucketed on the key, so each of its tasks gets only the rows of %s that hash to its bucket.",
			op.sides[big].name, op.names(big))
		if s := op.sides[big]; slices.ContainsFunc(s.seemsBy, func(by *plan.Column) bool { return !slices.Contains(s.joinedBy, by) }) {
			reason = "The join carries a bucket column of " + s.name + ", which this release mistakes for its key."
		} else if s.belief.scan == nil {
			reason = fmt.Sprintf("Tez takes the reducers that already hold %s by the key for buckets, and sends them the rows of %s.",
				s.name, op.names(big))
		}
		return verdict{strategy: plan.BucketMapJoin, big: big, reason: reason, obstacles: obstacles}
	}
	if tooLarge != "" && unmergeable == "" {
		v := sortMergeVerdict(op, op.largestPartitions())
		if last := len(op.sides) - 1; op.isSemi(last) {
			v.reason = fmt.Sprintf("%s is bucketed and sorted on the key, and Tez takes the grouped keys of %s for sorted.",
				op.sides[0].name, op.sides[last].name)
		}
		return v
	}
	obstacles[plan.BucketMapJoin] = cmp.Or(unbucketed, tooLarge, "Tez counts only one bucket on any side.")
	big, obstacles[plan.MapJoin] = op.smallByEstimate(now, 1)
	if obstacles[plan.MapJoin] != "" {
		return shuffleVerdict(op, obstacles)
	}
	reason := fmt.Sprintf("Hive expects %s to take %s in memory, within the %s that `%s` allows, so every task of %s gets a copy.",
		op.names(big), words.Size(op.memoryBeside(big)), words.Size(now.Int(setting.MapJoinSize)), setting.MapJoinSize,
		op.sides[big].name)
	return verdict{strategy: plan.MapJoin, big: big, reason: reason, obstacles: obstacles}
}

// shares is how many parts Tez supposes that the small sides could be cut into: the most buckets of any side, or else the reducers.
func (c *Chooser) shares(op *operator, now situation) (most int64) {
	for _, s := range op.sides {
		most = max(most, int64(s.belief.count))
	}
	if most > 0 {
		return most
	}
	return tasks.Reducers(now.Settings, c.Estimates, op.inputs())
}

func (op *operator) memoryBeside(big int) (bytes int64) {
	for i, s := range op.sides {
		if i != big {
			bytes += s.size.HashTableBytes()
		}
	}
	return bytes
}

// smallByEstimate picks the side to stream: one that does not fit in memory, or else the one that has had most rows. It says why
// a share of the others does not fit, or "" if it does.
func (op *operator) smallByEstimate(now situation, shares int64) (big int, tooLarge string) {
	limit := now.Int(setting.MapJoinSize)
	big = slices.MaxFunc(op.streamable(), func(a, b int) int {
		first, second := op.sides[a].size, op.sides[b].size
		larger := cmp.Compare(first.HashTableBytes(), second.HashTableBytes())
		if max(first.HashTableBytes(), second.HashTableBytes())/shares > limit {
			return larger
		}
		return cmp.Or(cmp.Compare(first.Work, second.Work), larger)
	})
	last := op.kinds[len(op.kinds)-1]
	bytes := op.memoryBeside(big)
	switch {
	case !now.Bool(setting.AutoConvertJoin):
		return big, isOff(setting.AutoConvertJoin)
	case len(op.kinds) > 1 && last != ast.InnerJoin && last != ast.SemiJoin:
		return big, "Tez makes no map join of several joins on one key that end in an outer join."
	case bytes/shares <= limit:
		return big, ""
	}
	size := words.Size(bytes)
	if shares > 1 {
		size = words.Size(bytes/shares) + " for each task"
	}
	return big, fmt.Sprintf("Hive expects %s to take %s in memory, over the %s that `%s` allows.%s",
		op.names(big), size, words.Size(limit), setting.MapJoinSize, op.mustStream(big))
}

func (op *operator) noBucketMapJoin(now situation, big int) string {
	s := op.sides[big]
	if len(s.keys) == 0 && op.sides[1].size.Work > s.size.Work { // Hive then streams that side, even a subquery's value
		return s.notBucketed()
	}
	return cmp.Or(s.notSeemingBucketed(), op.distrusted(now), firstOff(now, setting.TezBucketMapJoin))
}

func (s *side) notSeemingBucketed() string {
	if s.seemsBucketed() {
		return ""
	}
	return cmp.Or(s.notBucketed(), "Tez loses track of the buckets of "+s.name+" on their way to the join.")
}

// followsBucketJoin reports whether the side is a join of buckets on the same key, whose tasks each still hold one bucket.
func (s *side) followsBucketJoin() bool {
	choice := plan.ChoiceOf(s.node.Step)
	if choice == nil || choice.BucketKeys == nil {
		return false
	}
	return slices.ContainsFunc(choice.Keys, func(keys []*plan.Expr) bool { return slices.EqualFunc(keys, s.keys, (*plan.Expr).Equal) })
}

func (op *operator) distrusted(now situation) string {
	if !now.Bool(setting.DistrustExternal) {
		return ""
	}
	return op.firstFault(func(s *side) string {
		scans := s.node.Scans()
		if len(scans) != 1 || scans[0].Table.Kind != catalog.External {
			return ""
		}
		return s.name + " is external, and Tez then trusts no buckets while `" + setting.DistrustExternal.String() + "` is on."
	})
}

// unmergeable says why the sides cannot be merged bucket by bucket, or "" if they can. Tez looks at neither the number of
// buckets nor the direction of their order.
func (c *Chooser) unmergeable(op *operator, now situation) string {
	fault := op.firstFault(func(s *side) string {
		switch {
		case s.belief.mixed:
			return "The join does not take " + s.name + " straight from a table's buckets."
		case !s.seemsBucketed():
			return s.notSeemingBucketed()
		case !slices.Equal(s.seemsBy, s.joinedBy):
			return cmp.Or(s.notBucketed(), s.name+" is not bucketed by just "+s.keyNames()+", in that order, as Tez needs.")
		case !s.seemsSorted():
			return s.name + " is not sorted by " + s.keyNames() + "."
		case s.belief.scan == nil: // Hive crashes on this
			return s.notBucketed()
		}
		return ""
	})
	if fault == "" && !now.Profile().MergesUnlikeHashes {
		fault = op.unlikeHashes(now.Profile())
	}
	return cmp.Or(fault, op.distrusted(now), firstOff(now, setting.AutoSortMerge))
}
