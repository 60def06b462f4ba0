package catalog

import (
	"strings"
	"time"

	"hivelab/engine/setting"
	"hivelab/vfs/snapmap"
)

// The table properties that make a table transactional, and the values of the second.
const (
	PropertyTransactional = "transactional"
	PropertyTransactions  = "transactional_properties"

	FullTransactions = "default"
	InsertOnly       = "insert_only"
)

// TransactionManager is the value of hive.txn.manager that has transactions.
const TransactionManager = "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager"

// Transactions is what the metastore remembers of transactions.
type Transactions struct {
	// Last is the number of the latest, whether it committed or not.
	Last int64
	// WriteIDs holds the latest write id of each table, by its full name.
	WriteIDs    snapmap.Map[string, int64]
	Compactions snapmap.Map[int64, Compaction]
}

// Compaction is one line of SHOW COMPACTIONS.
type Compaction struct {
	Database, Table, Partition string
	Major                      bool
	// Refused says that there was too little to compact.
	Refused bool
	Time    time.Time
}

// IsTransactional reports whether the table keeps each write in a directory of its own.
func (t *Table) IsTransactional() bool { return t.Properties.IsTrue(PropertyTransactional) }

// IsInsertOnly reports whether a transactional table has ordinary files, whose rows cannot be changed.
func (t *Table) IsInsertOnly() bool {
	return t.IsTransactional() && strings.EqualFold(t.Properties[PropertyTransactions], InsertOnly)
}

// HasEvents reports whether the table is fully transactional: its ORC files hold inserts and deletes.
func (t *Table) HasEvents() bool { return t.IsTransactional() && !t.IsInsertOnly() }

// HasTransactions reports whether the session's transaction manager can use transactional tables.
func (s Settings) HasTransactions() bool {
	return s.Get(setting.TransactionManager) == TransactionManager
}

// TransactionRules names the ways in which Hive's versions differ in transactional tables.
type TransactionRules struct {
	// HasWriteIDs numbers each table's writes apart. Without it, directories are named by the transaction's number.
	HasWriteIDs bool
	// SplitsUpdates writes an update as a delete and an insert, keeps deletes in delete_delta directories, and packs
	// the statement's number into ROW__ID's bucket.
	SplitsUpdates bool
	// NeedsBuckets demands that a transactional table be bucketed.
	NeedsBuckets bool
	// EventsByPosition matches the columns of a transactional table's files by place, and not by name.
	EventsByPosition bool
	// HasInsertOnly allows 'transactional_properties'='insert_only'.
	HasInsertOnly bool
	// OverwritesTransactional allows INSERT OVERWRITE and LOAD, and CREATE TABLE … AS writes a delta.
	OverwritesTransactional bool
	// RefusesExchange keeps EXCHANGE PARTITION from transactional tables.
	RefusesExchange bool
	// ExportsLivingRows has EXPORT write a transactional table's rows as plain files, which IMPORT makes a delta of.
	// Without it both copy what is there, and nothing for a table with no files.
	ExportsLivingRows bool
	// ExportsOverFiles lets EXPORT write to a directory that is not empty.
	ExportsOverFiles bool
	// ImportSortsKeys nests the directories of an imported partition in the order of their columns' names.
	ImportSortsKeys bool
	// CompactsByPartitionColumns loses, in a compaction, the values of a column that was added without CASCADE.
	CompactsByPartitionColumns bool
	// KeepsTransactionalManaged refuses to make a transactional table external.
	KeepsTransactionalManaged bool
	// WritesInPlace has tasks write straight into the table, so that a file's name ends with the attempt's number.
	WritesInPlace bool
	// CompactsInTransaction ends the name of a compaction's directory with its transaction's number, and refuses to
	// compact a single directory.
	CompactsInTransaction bool
	// UpdatesInTwoStatements gives the new rows of an update a statement number of their own.
	UpdatesInTwoStatements bool
	// InsertsTakeWriteIDsLate spends an insert's write id only once it runs, and not as it is planned.
	InsertsTakeWriteIDsLate bool
	// PlansRefusalsTwice plans a refused statement again, in a new transaction and without the cost-based optimiser.
	PlansRefusalsTwice bool
	// DefinitionsTakeWriteIDs spends a write id on each ALTER TABLE and ANALYZE, and truncates by writing an empty base.
	DefinitionsTakeWriteIDs bool
}

var (
	hive2Transactions = TransactionRules{
		NeedsBuckets: true, EventsByPosition: true, ImportSortsKeys: true, CompactsByPartitionColumns: true,
	}
	hive3Transactions = TransactionRules{
		HasWriteIDs: true, SplitsUpdates: true, HasInsertOnly: true, OverwritesTransactional: true, RefusesExchange: true,
		ExportsLivingRows: true, ExportsOverFiles: true, CompactsByPartitionColumns: true,
	}
	hive4Transactions = TransactionRules{
		HasWriteIDs: true, SplitsUpdates: true, HasInsertOnly: true, OverwritesTransactional: true, RefusesExchange: true,
		WritesInPlace: true, CompactsInTransaction: true, UpdatesInTwoStatements: true, DefinitionsTakeWriteIDs: true,
		ExportsLivingRows: true, ExportsOverFiles: true, KeepsTransactionalManaged: true,
		InsertsTakeWriteIDsLate: true, PlansRefusalsTwice: true,
	}
)
