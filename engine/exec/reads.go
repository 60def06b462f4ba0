package exec

import (
	"iter"

	"hivelab/engine/catalog"
	"hivelab/engine/warehouse"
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
	Files          Share    `json:"files"`
	Bytes          Share    `json:"bytes"`
	Columns        []string `json:"columns,omitempty"`
	SkippedColumns []string `json:"skippedColumns,omitempty"`
	// Explanation is the condition that pruned, or the reason that none could.
	Explanation string `json:"explanation,omitempty"`
}

// Reads is what a statement read. Its methods work on nil, which is nothing.
type Reads struct {
	Scans []*ScanReads `json:"scans"`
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
}

// With returns the reads of two queries together.
func (r *Reads) With(more *Reads) *Reads { return r }

// At tells how much of an HDFS path was read and, if not all, why.
func (r *Reads) At(path string) (state ReadState, reason string) { return }

// Files yields the files that were read, wholly or in part.
func (r *Reads) Files() iter.Seq[FileRead] { return func(func(FileRead) bool) {} }
