// Package budget keeps work within bounds: the stated limits, one memory budget for the
// whole process, and Tick, which long loops call between batches so they can be cancelled.
package budget

import (
	"strconv"

	"hivelab/vfs"
)

// The stated limits. docs/limits.md explains each.
const (
	// MaxMemory is the memory budget where the device can bear it. wasm stops at 4 GB and the collector needs headroom.
	MaxMemory = 2 << 30
	// MaxFileBytes is the size of one file.
	MaxFileBytes = 1 << 30
	// MaxUnpackedBytes is what one compressed file or archive may unpack to.
	MaxUnpackedBytes = 1 << 30
	// MaxScriptBytes is the size of a script that a page sends.
	MaxScriptBytes = 16 << 20
	// MaxScriptStatements is the number of statements in such a script.
	MaxScriptStatements = 200_000
	// MaxValueBytes is the size of one string or binary value that a function makes.
	MaxValueBytes = 64 << 20
	// MaxPatternBytes is the size of a LIKE pattern, a regular expression, a date pattern or the like.
	MaxPatternBytes = 1 << 20
	// MaxOutputLines is the number of lines that a command shows.
	MaxOutputLines = 2_000_000
	// MaxElements is the length of one array or map that a function makes.
	MaxElements = 10_000_000
	// MaxPartitions is the number of partitions in one table.
	MaxPartitions = 200_000
	// MaxBuckets is the number of buckets in one table.
	MaxBuckets = 100_000
	// MaxMappers is the number of splits that one table is cut into.
	MaxMappers = 100_000
	// MaxReducers is the number of reducers in one stage of a query.
	MaxReducers = 100_000
	// MaxFilesWritten is the number of files that one statement makes.
	MaxFilesWritten = 200_000
	// MaxJoinPairs is the number of row pairs that one join may compare or produce.
	MaxJoinPairs = 200_000_000
	// MaxGeneratedRows is the number of rows that one table function makes in a query.
	MaxGeneratedRows = 100_000_000
	// MaxGroupingSets is the number of groupings in one ROLLUP, CUBE or GROUPING SETS.
	MaxGroupingSets = 4096
	// MaxPlanNodes is the number of steps in one query once its views and WITH clauses are expanded.
	MaxPlanNodes = 50_000
	// MaxQueryDepth is the number of views, WITH clauses, joins and set operations that may lie one inside
	// another, and MaxPlanHeight that of the steps that they come to. A browser's stack bounds both.
	MaxQueryDepth = 200
	MaxPlanHeight = 600
	// MaxSourceDepth is the number of files that SOURCE statements may nest.
	MaxSourceDepth = 16
	// MaxFilesOnDisk is the number of files and directories on a disk.
	MaxFilesOnDisk = vfs.MaxEntries
	// MaxExpressionParts is the size of one expression, with BETWEEN and CASE written out in full.
	MaxExpressionParts = 1_000_000
	// MaxTypeDepth is the number of arrays, maps and structs that may lie one inside another.
	MaxTypeDepth = 200
	// MaxTypeParts is the number of types within one type.
	MaxTypeParts = 100_000
	// MaxNestedBytes is the size of one array, map or struct, with a shared part counted each time that it appears.
	MaxNestedBytes = 1 << 30
	// MaxHistory is the number of states kept for undo.
	MaxHistory = 10_000
	// MaxHistoryBytes is the size of the files that only earlier states have. Undoing the last run may take more.
	MaxHistoryBytes = 256 << 20
)

// ErrLimit is matched, with errors.Is, by every refusal from Exceeded and Reserve, and by those of a full disk.
var ErrLimit = vfs.ErrLimit

// Refusal says which limit stopped a statement.
type Refusal struct {
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// Unwrap makes every Refusal match ErrLimit.
func (r *Refusal) Unwrap() error { return ErrLimit }

// Exceeded refuses work that needs more than limit of something, such as "buckets in a table".
//
//go:noinline
func Exceeded(what string, limit int64) error {
	return &Refusal{"This needs more than " + Count(limit) + " " + what + ", which is hivelab's limit."}
}

// Count writes n with thousands separators.
func Count(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
