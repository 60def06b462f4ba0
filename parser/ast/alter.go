package ast

// AlterTable is ALTER TABLE, or ALTER VIEW if View is set.
type AlterTable struct {
	Loc
	View      bool
	Table     TableName
	Partition *PartitionSpec // the PARTITION (…) between the table's name and the action
	Action    AlterAction
}

// AlterAction is what an AlterTable does; it is a pointer to one of the types below.
type AlterAction interface {
	Node
	alterAction()
}

// RenameTable is `RENAME TO name`.
type RenameTable struct {
	Loc
	To TableName
}

// RenamePartition is `PARTITION (…) RENAME TO PARTITION (…)`.
type RenamePartition struct {
	Loc
	To *PartitionSpec
}

// AddPartitions is `ADD [IF NOT EXISTS] PARTITION (…) [LOCATION …] …`.
type AddPartitions struct {
	Loc
	IfNotExists bool
	Partitions  []NewPartition
}

// NewPartition is one partition of AddPartitions.
type NewPartition struct {
	Spec     *PartitionSpec
	Location *Text
}

// DropPartitions is `DROP [IF EXISTS] PARTITION (…), … [PURGE]`.
type DropPartitions struct {
	Loc
	IfExists   bool
	Partitions []*PartitionSpec
	Purge      bool
}

// ExchangePartition is `EXCHANGE PARTITION (…) WITH TABLE source`.
type ExchangePartition struct {
	Loc
	Partition *PartitionSpec
	Source    TableName
}

// AddColumns is ADD COLUMNS, or REPLACE COLUMNS if Replace is set.
type AddColumns struct {
	Loc
	Replace bool
	Columns []ColumnDef
	Cascade bool
}

// ChangeColumn is `CHANGE [COLUMN] old new type [FIRST|AFTER column] [CASCADE]`.
type ChangeColumn struct {
	Loc
	Old     Ident
	New     ColumnDef
	First   bool
	After   *Ident
	Cascade bool
}

// ChangePartitionColumn is `PARTITION COLUMN (name type)`.
type ChangePartitionColumn struct {
	Loc
	Column ColumnDef
}

// SetLocation is SET LOCATION.
type SetLocation struct {
	Loc
	Location Text
}

// SetFileFormat is SET FILEFORMAT.
type SetFileFormat struct {
	Loc
	Format *FileFormat
}

// SetProperties is SET TBLPROPERTIES, or UNSET TBLPROPERTIES if Unset is set.
type SetProperties struct {
	Loc
	Unset      bool
	IfExists   bool
	Properties []Property
}

// SetSerDe is `SET SERDE class [WITH SERDEPROPERTIES …]`, or with no SerDe `SET|UNSET SERDEPROPERTIES …`.
type SetSerDe struct {
	Loc
	SerDe      *Text
	Unset      bool
	Properties []Property
}

// SetBucketing is `CLUSTERED BY …`, or NOT CLUSTERED if Bucketing is nil.
type SetBucketing struct {
	Loc
	Bucketing *Bucketing
}

// SetBucketCount is `INTO n BUCKETS`.
type SetBucketCount struct {
	Loc
	Buckets Count
}

// NotSorted is NOT SORTED.
type NotSorted struct{ Loc }

// SetOwner is SET OWNER.
type SetOwner struct {
	Loc
	Owner Owner
}

// Concatenate is CONCATENATE.
type Concatenate struct{ Loc }

// Touch is `TOUCH [PARTITION (…)]`; the partition is put in the AlterTable.
type Touch struct{ Loc }

func (*AlterTable) statement() {}

func (*RenameTable) alterAction()           {}
func (*RenamePartition) alterAction()       {}
func (*AddPartitions) alterAction()         {}
func (*DropPartitions) alterAction()        {}
func (*ExchangePartition) alterAction()     {}
func (*AddColumns) alterAction()            {}
func (*ChangeColumn) alterAction()          {}
func (*ChangePartitionColumn) alterAction() {}
func (*SetLocation) alterAction()           {}
func (*SetFileFormat) alterAction()         {}
func (*SetProperties) alterAction()         {}
func (*SetSerDe) alterAction()              {}
func (*SetBucketing) alterAction()          {}
func (*SetBucketCount) alterAction()        {}
func (*NotSorted) alterAction()             {}
func (*SetOwner) alterAction()              {}
func (*Concatenate) alterAction()           {}
func (*Touch) alterAction()                 {}
