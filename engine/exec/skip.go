package exec

import (
	"slices"

	"hivelab/engine/warehouse"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// NoteSampleMissesFiles is the note for a sample that leaves out files of its own buckets.
const NoteSampleMissesFiles = "sample-misses-files"

func (f *sourceFile) skip(reason string) { f.pruned, f.opened = reason, false }

// skipFiles marks those files of one directory that the scan's buckets or sample leave out.
func (s *source) skipFiles(tx *warehouse.Tx, layout warehouse.Layout, files []sourceFile) {
	sample := s.step.Sample
	switch {
	case len(files) == 0:
	case sample != nil && (sample.Kind == ast.SamplePercent || sample.Kind == ast.SampleBytes):
		s.sampleBySize(sample, files)
	case s.step.Buckets == nil || files[0].Partition != nil && files[0].Partition.Buckets.Count != s.step.Table.Buckets.Count:
	case sample != nil && sample.Kind == ast.SampleBucket && !s.step.Table.IsTransactional():
		s.sampleBuckets(tx, layout, files)
	default:
		for i := range files {
			if bucket, numbered := layout.Bucket(files[i].Name); numbered && !s.wants(bucket) {
				files[i].skip(s.step.BucketReason)
			}
		}
	}
}

//go:noinline
func (s *source) wants(bucket int) bool {
	_, found := slices.BinarySearch(s.step.Buckets, bucket)
	return found
}

// sampleBuckets takes one file for each bucket, as Hive does even where inserts have left several.
func (s *source) sampleBuckets(tx *warehouse.Tx, layout warehouse.Layout, files []sourceFile) {
	previous := -1
	for position := range files {
		file := &files[position]
		bucket, numbered := layout.Bucket(file.Name)
		taken := !numbered || s.wants(bucket) && bucket != previous
		if tx.Profile().SamplesByPosition {
			taken = s.wants(position)
		}
		previous = bucket
		if taken {
			continue
		}
		file.skip(s.step.BucketReason)
		if numbered && s.wants(bucket) && file.Content.Len() > 0 {
			tx.Note(diag.Warnf(NoteSampleMissesFiles, s.step.Sample.Span(),
				"The sample misses rows: Hive takes one file for each bucket, and `%s` does not have exactly one. "+
					"`INSERT OVERWRITE` writes them afresh.", s.Table))
		}
	}
}

// splitBytes is how much of a directory's files Hadoop gives to one mapper.
const splitBytes = 256_000_000

// sampleBySize takes files until they add up to the size. A job reads whole splits; a fetch stops inside a file.
func (s *source) sampleBySize(sample *ast.Sample, files []sourceFile) {
	wanted := sample.Amount
	if sample.Kind == ast.SamplePercent {
		var total int64
		for _, file := range files {
			total += file.Content.Len()
		}
		wanted = int64(float64(total) * sample.Percent / 100)
	}
	if !s.fetched {
		wanted = max(wanted, splitBytes)
	}
	for i := range files {
		if i > 0 && wanted <= 0 {
			files[i].skip("The files before it fill the sample.")
		} else if s.fetched && wanted < files[i].Content.Len() {
			files[i].lastOffset = wanted
		}
		wanted -= files[i].Content.Len()
	}
}
