package catalog

// StatementRules names the ways in which Hive's versions differ in statements other than queries.
type StatementRules struct {
	// BucketingVersion is the hash that new tables get: 1 is Java's hashCode, 2 is Murmur3.
	BucketingVersion int
	// CollectionDelimiterKey is the SerDe property for COLLECTION ITEMS, which Hive 2 misspells.
	CollectionDelimiterKey string
	// TranslatesToExternal makes a plain CREATE TABLE external, with purge.
	TranslatesToExternal bool
	// PurgesExternal honours the table property external.table.purge.
	PurgesExternal bool
	// PartitionsCTAS and ExternalCTAS allow CREATE TABLE … AS with PARTITIONED BY and with EXTERNAL.
	PartitionsCTAS, ExternalCTAS bool
	// PartitionsTemporary allows partitioned temporary tables.
	PartitionsTemporary bool
	// HasColumnConstraints allows NOT NULL and DEFAULT.
	HasColumnConstraints bool
	// LooksBeforeTrustingEmpty records "0 rows" for a new table only if its directory is empty.
	LooksBeforeTrustingEmpty bool

	// RewritesLoad turns a LOAD that needs rows to be routed into an INSERT.
	RewritesLoad bool
	// ValuesAreStrings passes every value of INSERT … VALUES through a text table.
	ValuesAreStrings bool
	// InfersPartitionClause takes an INSERT or ANALYZE with no PARTITION clause as fully dynamic.
	InfersPartitionClause bool
	// TimestampNamesHaveFraction ends a static TIMESTAMP partition value of whole seconds with ".0".
	TimestampNamesHaveFraction bool

	// RepairDrops allows MSCK … ADD, DROP and SYNC PARTITIONS.
	RepairDrops bool
	// RepairChecksNames makes MSCK fail, not pass by, a directory that is not named column=value.
	RepairChecksNames bool

	// SortsShownColumns lists SHOW COLUMNS by name.
	SortsShownColumns bool
	// SpacesDescribeHeadings puts an empty row below each heading of DESCRIBE, and has no OwnerType row.
	SpacesDescribeHeadings bool
}

var (
	hive2Statements = StatementRules{
		BucketingVersion:           1,
		CollectionDelimiterKey:     "colelction.delim",
		ValuesAreStrings:           true,
		TimestampNamesHaveFraction: true,
		SpacesDescribeHeadings:     true,
	}
	hive3Statements = StatementRules{
		BucketingVersion:         2,
		CollectionDelimiterKey:   "collection.delim",
		HasColumnConstraints:     true,
		LooksBeforeTrustingEmpty: true,
		RewritesLoad:             true,
		InfersPartitionClause:    true,
		RepairDrops:              true,
		RepairChecksNames:        true,
		SortsShownColumns:        true,
	}
	hive4Statements = StatementRules{
		BucketingVersion:         2,
		CollectionDelimiterKey:   "collection.delim",
		TranslatesToExternal:     true,
		PurgesExternal:           true,
		PartitionsCTAS:           true,
		ExternalCTAS:             true,
		PartitionsTemporary:      true,
		HasColumnConstraints:     true,
		LooksBeforeTrustingEmpty: true,
		RewritesLoad:             true,
		InfersPartitionClause:    true,
		RepairDrops:              true,
		RepairChecksNames:        true,
	}
)
