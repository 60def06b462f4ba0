package exec

import (
	"fmt"
	"strings"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/ast"
)

// tally brings the figures of the reads up to date. They are counted from the marks that the tree shows.
func (j *Job) tally() {
	limits := j.limitsMet()
	for _, s := range j.sources {
		s.stopped = whyStopped(s.step, limits[s.step])
		s.tally(j.settings)
	}
}

// limitsMet finds for each scan a LIMIT above it that has had its rows.
func (j *Job) limitsMet() map[plan.Step]*plan.Limit {
	limits := map[plan.Step]*plan.Limit{}
	j.query.Root.Walk(func(above *plan.Node) {
		limit, isLimit := above.Step.(*plan.Limit)
		if made := j.counts[above]; isLimit && made != nil && *made >= limit.Count {
			above.Walk(func(below *plan.Node) { limits[below.Step] = limit })
		}
	})
	return limits
}

// whyStopped says why a scan may have left files unread that it had chosen.
func whyStopped(scan *plan.Scan, met *plan.Limit) string {
	if met != nil {
		return fmt.Sprintf("`LIMIT %d` had its rows", met.Count)
	}
	if sample := scan.Sample; sample != nil && sample.Kind == ast.SampleRows {
		return "The sample had its " + words.Plural(sample.Amount, "row")
	}
	return "The query had the rows that it needed"
}

func (s *source) tally(settings catalog.Settings) {
	table := s.step.Table
	s.Files, s.Bytes = Share{Total: s.unlisted.Files + int64(len(s.files))}, Share{Total: s.unlisted.Bytes}
	var stripes Share
	var unreached, ruledOut int
	buckets := make([]bool, max(0, table.Buckets.Count))
	for _, file := range s.files {
		s.Bytes.Total += file.Content.Len()
		if file.opened {
			s.Bytes.Read += file.stats.BytesRead
			stripes.Read, stripes.Total = stripes.Read+int64(file.stats.StripesRead), stripes.Total+int64(file.stats.Stripes)
		}
		switch {
		case file.wasRead():
			s.Files.Read++
			file.markBuckets(buckets, settings)
		case file.opened:
			ruledOut++
		}
		if file.pruned == "" && !file.deletes && (!file.opened || file.cutShort) {
			unreached++
		}
	}
	if stripes.Total > 0 {
		s.Stripes = &stripes
	}
	if table.IsPartitioned() {
		s.Partitions = &Share{Total: int64(table.Partitions.Len())}
		s.eachPartition(func(_ *catalog.Partition, _ bool, read bool) {
			if read {
				s.Partitions.Read++
			}
		})
	}
	if len(buckets) > 0 {
		s.Buckets = &Share{Total: int64(len(buckets))}
		for _, read := range buckets {
			if read {
				s.Buckets.Read++
			}
		}
	}
	s.tallyDeltas()
	s.explain(unreached, ruledOut)
}

func (f sourceFile) wasRead() bool {
	return f.opened && (f.stats.Stripes == 0 || f.stats.StripesRead > 0)
}

// markBuckets marks the bucket that a file is. A file that is no bucket of the table's may hold rows of any.
func (f sourceFile) markBuckets(buckets []bool, settings catalog.Settings) {
	if len(buckets) == 0 {
		return
	}
	bucket, numbered := warehouse.LayoutOf(f.Table, f.Partition, settings).Bucket(f.Name)
	if numbered && bucket < len(buckets) && (f.Partition == nil || f.Partition.Buckets.Count == len(buckets)) {
		buckets[bucket] = true
		return
	}
	for i := range buckets {
		buckets[i] = true
	}
}

// eachPartition visits the chosen partitions. One without files counts as read if the scan came as far as it.
func (s *source) eachPartition(visit func(partition *catalog.Partition, empty, read bool)) {
	files, reached := s.files, !s.fromStatistics
	for _, partition := range s.step.Partitions {
		empty, read := true, false
		for ; len(files) > 0 && files[0].Partition == partition; files = files[1:] {
			empty, read = false, read || files[0].wasRead()
			reached = reached && (files[0].opened || files[0].pruned != "")
		}
		visit(partition, empty, read || empty && reached)
	}
}

// explain adds, to what the optimiser chose, why less than that was read.
func (s *source) explain(unreached, ruledOut int) {
	s.PrunedByJoin = s.step.PrunedByJoin
	sentences := []string{s.step.Explanation}
	if ruledOut > 0 {
		sentences = append(sentences, fmt.Sprintf("The statistics of %s show that no row meets `%s`.",
			words.Plural(ruledOut, "file"), plan.Conjunction(s.step.Conditions)))
	}
	switch {
	case unreached > 0 && len(s.step.Pruning) == 0 && s.step.Buckets == nil:
		sentences[0] = s.stopped + ", so the rest was not read." // "No partition can be skipped" would contradict the figures
	case unreached > 0:
		sentences = append(sentences, s.stopped+", so the rest was not read.")
	case s.Buckets == nil || s.Files.Read == 0 || ruledOut > 0:
	case s.step.Buckets == nil && s.Buckets.Read < s.Buckets.Total && s.step.Sample == nil:
		sentences = append(sentences, "The other buckets have no file here.")
	}
	s.Explanation = strings.TrimSpace(strings.Join(append(sentences, s.skewExplanation), " "))
}
