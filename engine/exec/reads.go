package exec

import (
	"iter"
	"path"
	"slices"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/warehouse"
	"hivelab/vfs"
)

// Share is how many of something were read, out of how many.
type Share struct {
	Read  int64 `json:"read"`
	Total int64 `json:"total"`
}

// ScanReads is what a query read of one table.
type ScanReads struct {
	Table          string   `json:"table"`
	Partitions     *Share   `json:"partitions,omitempty"`
	Buckets        *Share   `json:"buckets,omitempty"`
	Stripes        *Share   `json:"stripes,omitempty"`
	Deltas         *Share   `json:"deltas,omitempty"`
	Files          Share    `json:"files"`
	Bytes          Share    `json:"bytes"`
	Columns        []string `json:"columns,omitempty"`
	SkippedColumns []string `json:"skippedColumns,omitempty"`
	// PrunedByJoin counts the partitions that the keys of a join ruled out.
	PrunedByJoin int `json:"prunedByJoin,omitempty"`
	// Explanation is the condition that pruned, or the reason that none could.
	Explanation string `json:"explanation,omitempty"`
}

// Reads is what a statement read. Its methods work on nil, which is nothing.
type Reads struct {
	Scans []*ScanReads `json:"scans"`

	sources []*source
	paths   map[string]mark // made when first asked for
}

// ReadState is how much of a file or directory was read. The values are those of the JSON.
type ReadState string

// The states. Unrelated is that of a path outside the tables that were named.
const (
	Unrelated ReadState = ""
	Read      ReadState = "read"
	Partly    ReadState = "partly"
	Skipped   ReadState = "skipped"
)

// FileRead is a file that a query read. Partition is nil for a table without partitions.
type FileRead struct {
	warehouse.File
	Table     *catalog.Table
	Partition *catalog.Partition
	// MayBeMisread is false if the query took only numbers from the file, and found one in every row.
	MayBeMisread bool
}

// With adds the reads of another query to these, which must be nil or come from With.
func (r *Reads) With(more *Reads) *Reads {
	if more == nil {
		return r
	}
	if r == nil {
		r = &Reads{}
	}
	r.Scans, r.sources, r.paths = append(r.Scans, more.Scans...), append(r.sources, more.sources...), nil
	return r
}

func (r *Reads) all() []*source {
	if r == nil {
		return nil
	}
	return r.sources
}

// Files yields the files that were read, wholly or in part.
func (r *Reads) Files() iter.Seq[FileRead] {
	return func(yield func(FileRead) bool) {
		for _, s := range r.all() {
			for _, file := range s.files {
				if file.wasRead() && !file.deletes && !yield(file.FileRead) {
					return
				}
			}
		}
	}
}

type mark struct {
	state  ReadState
	reason string
	// whole is set on a pruned partition, whose files have no marks of their own.
	whole bool
}

// At tells how much of an HDFS path was read and, if not all, why.
func (r *Reads) At(name string) (state ReadState, reason string) {
	if r == nil {
		return Unrelated, ""
	}
	if r.paths == nil {
		r.markPaths()
	}
	if found, ok := r.paths[name]; ok {
		return found.state, found.reason
	}
	for ; len(name) > 1; name = path.Dir(name) {
		if found := r.paths[name]; found.whole {
			return found.state, found.reason
		}
	}
	return Unrelated, ""
}

// markPaths marks files and pruned partitions, where the scan that read most wins, and then sums up
// the directories above them as far as the table's.
func (r *Reads) markPaths() {
	r.paths = map[string]mark{}
	listed := map[string]bool{}
	rank := []ReadState{Unrelated, Skipped, Partly, Read}
	for _, s := range r.sources {
		for _, location := range s.step.Locations() {
			listed[location] = true
		}
		s.eachMark(func(name, _ string, m mark) {
			if slices.Index(rank, m.state) > slices.Index(rank, r.paths[name].state) {
				r.paths[name] = m
			}
		})
	}
	above := map[string]mark{}
	for _, s := range r.sources {
		s.eachMark(func(name, top string, _ mark) {
			m := r.paths[name]
			if m.whole && listed[name] { // by another scan of the same table
				return
			}
			for m.whole = false; name != top && len(name) > 1; {
				name = path.Dir(name)
				if before, known := above[name]; !known {
					above[name] = m
				} else if before.state != m.state {
					above[name] = mark{state: Partly, reason: max(before.reason, m.reason)}
				}
			}
		})
	}
	for name, m := range above {
		r.paths[name] = m
	}
}

// eachMark visits each path that the scan read or skipped, with the highest directory that it counts towards.
func (s *source) eachMark(visit func(name, top string, m mark)) {
	topOf := func(partition *catalog.Partition) string {
		if partition != nil && !vfs.Within(partition.Location, s.step.Table.Location) {
			return partition.Location
		}
		return s.step.Table.Location
	}
	pruned := mark{Skipped, "It does not meet `" + plan.Conjunction(s.step.Pruning) + "`.", true}
	for partition := range s.prunedPartitions {
		visit(partition.Location, topOf(partition), pruned)
	}
	for _, file := range s.files {
		visit(file.Path, topOf(file.Partition), s.markOf(file))
	}
	s.eachPartition(func(partition *catalog.Partition, empty, read bool) {
		switch {
		case empty && read:
			visit(partition.Location, topOf(partition), mark{state: Read})
		case empty:
			visit(partition.Location, topOf(partition), mark{state: Skipped, reason: "It has no files."})
		}
	})
}

func (s *source) markOf(file sourceFile) mark {
	switch stats := file.stats; {
	case file.pruned != "":
		return mark{state: Skipped, reason: file.pruned}
	case !file.opened:
		return mark{state: Skipped, reason: s.stopped + " before the scan came to this."}
	case file.cutShort && file.wasRead():
		return mark{state: Partly, reason: s.stopped + " before the end of this file."}
	case stats.StripesRead == stats.Stripes:
		return mark{state: Read}
	case stats.StripesRead == 0:
		return mark{state: Skipped, reason: "Its statistics show that no row meets `" + plan.Conjunction(s.step.Conditions) + "`."}
	}
	return mark{state: Partly, reason: "The statistics of some stripes show that no row meets `" + plan.Conjunction(s.step.Conditions) +
		"`."}
}
