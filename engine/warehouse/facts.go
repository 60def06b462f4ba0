package warehouse

import (
	"hivelab/engine/catalog"
	"hivelab/engine/serde/orc"
	"hivelab/engine/types"
)

// Facts are what a statement did that a diff of the disks cannot show.
type Facts struct {
	Marks []Mark
	// Written is set by the first insert of a statement.
	Written *Written
	// Loaded lists the files that a LOAD put into a table as they were, or read in order to route their rows.
	Loaded []Loaded
	// Staging lists the directories that Hive has made for the scratch files of an insert under way. They outlive a failure.
	Staging []string
}

// MarkKind is what happened to a path.
type MarkKind string

// The kinds of mark. Files are Created (a copy, if From is set), Replaced or Moved. The directory of a table or
// partition is Replaced, Appended to, Moved, or Kept by an overwrite that had no rows for it.
const (
	Created  MarkKind = "created"
	Replaced MarkKind = "replaced"
	Appended MarkKind = "appended"
	Moved    MarkKind = "moved"
	Kept     MarkKind = "kept"
	// Removed needs no mark, because the diff shows it, unless a compaction folded the path into another.
	Removed MarkKind = "removed"
)

// Mark says how a path came to be as it is.
type Mark struct {
	Kind MarkKind
	Place
	Directory bool
	// From is where a moved or copied path came from, or where a Removed one was folded into. Its Path is empty for any other.
	From Place
	// Rows counts the rows written to a file, if HasRows.
	Rows    int64
	HasRows bool
}

// Written is a sample of an insert: its first rows and each task's first, with the file that each went to.
type Written struct {
	// Table is "database.table", or the path of INSERT OVERWRITE DIRECTORY.
	Table string
	// Columns lists the data columns, then the partition columns, of which there are PartitionColumns.
	Columns          []catalog.Column
	PartitionColumns int
	BucketColumns    []string
	Rows             []WrittenRow
	RowCount         int64
}

// WrittenRow is one row of Written.
type WrittenRow struct {
	Values []types.Value
	Path   string
	// ShortPath is Path below the table's directory.
	ShortPath string
}

// EventKind is what a line of a transactional table's file does.
type EventKind string

// The kinds of event. Only Hive 2 writes updates.
const (
	InsertEvent EventKind = "insert"
	UpdateEvent EventKind = "update"
	DeleteEvent EventKind = "delete"
)

// EventKindOf names an event's operation.
func EventKindOf(operation int64) EventKind {
	return []EventKind{InsertEvent, UpdateEvent, DeleteEvent}[min(uint64(operation), orc.Delete)]
}

// Loaded is one file of a LOAD.
type Loaded struct {
	// Database and Table name the target, and Partition its partition, if the statement named one.
	Database, Table, Partition string
	// From is the source, which is in Tx.Before.
	From Place
	// Path is the file's new place on HDFS. It is empty if the LOAD was rewritten as an insert.
	Path string
}

// Mark records a fact about a path.
func (tx *Tx) Mark(mark Mark) { tx.Facts.Marks = append(tx.Facts.Marks, mark) }
