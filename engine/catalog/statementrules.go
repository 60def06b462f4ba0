package catalog

// StatementRules names the ways in which Hive's versions differ in statements other than queries.
type StatementRules struct {
	// BucketingVersion is the hash that new tables get: 1 is Java's hashCode, 2 is Murmur3.
	BucketingVersion int
	// CollectionDelimiterKey is the SerDe property for COLLECTION ITEMS, which Hive 2 misspells.
	CollectionDelimiterKey string
	// LikeSetsBucketingVersion gives CREATE TABLE … LIKE the hash of new tables. Without it the copy has version 1.
	LikeSetsBucketingVersion bool
	// LikeCopiesSerDeProperties has LIKE copy the table properties that belong to the SerDe, and keep the SerDe's under STORED AS.
	LikeCopiesSerDeProperties bool
	// NameSymbols are allowed in the name of a table or database, besides letters, digits and "_".
	NameSymbols string
	// HasJSONSerDe says that the JSON SerDe is also outside HCatalog.
	HasJSONSerDe bool
	// HasJSONFile allows STORED AS JSONFILE.
	HasJSONFile bool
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
	// MovesRenamedPartitions moves the directory of a renamed partition in a table that was translated to external.
	MovesRenamedPartitions bool
	// ChecksTypeFamilies judges a change of column type by the names of the types, and not by the rules for arguments.
	ChecksTypeFamilies bool
	// StringsWidenToDouble lets ALTER TABLE turn a text column into a double.
	StringsWidenToDouble bool
	// KeepsBucketColumns refuses a REPLACE COLUMNS that leaves out a bucket column.
	KeepsBucketColumns bool
	// ConcatenatesOnlyManaged refuses CONCATENATE on an external table.
	ConcatenatesOnlyManaged bool
	// DescribesDeclaredTypes shows a table's columns as declared, whatever its SerDe makes of them, and keeps them so through SET SERDE.
	DescribesDeclaredTypes bool
	// ExternalNeedsCapitals changes a table's type only for 'EXTERNAL'='TRUE', though 'true' already keeps its files from a drop.
	ExternalNeedsCapitals bool
	// RenamesRepeatedColumns gives the second `id` of CREATE TABLE … AS the name `id_1`.
	RenamesRepeatedColumns bool
	// HasManagedDirectories gives every database a directory in the warehouse, besides its LOCATION.
	HasManagedDirectories bool
	// SkipsComplexStatistics lets ANALYZE … FOR COLUMNS pass over arrays, maps and structs.
	SkipsComplexStatistics bool
	// QuotesEveryName has SHOW CREATE TABLE quote a table apart from its database, and quote bucket columns and struct fields.
	QuotesEveryName bool
	// DatabaseLocationNeedsScheme makes ALTER DATABASE … SET LOCATION refuse a path without `hdfs:`.
	DatabaseLocationNeedsScheme bool
	// AltersFormatsInBulk lets a partial PARTITION clause pick the partitions whose format or buckets change.
	AltersFormatsInBulk bool
	// ChecksViewsStrictly applies the strict checks to the query of a new view.
	ChecksViewsStrictly bool
	// TrustsMovedPartitions keeps a partition's row count after SET LOCATION.
	TrustsMovedPartitions bool

	// RewritesLoad turns a LOAD that needs rows to be routed into an INSERT.
	RewritesLoad bool
	// ValuesAreStrings passes every value of INSERT … VALUES through a text table.
	ValuesAreStrings bool
	// ListsColumnsInLowerCase refuses capitals in the column list of an INSERT.
	ListsColumnsInLowerCase bool
	// InheritsFileModes gives the files that Hive writes or loads the mode of their directory.
	InheritsFileModes bool
	// InfersPartitionClause takes an INSERT or ANALYZE with no PARTITION clause as fully dynamic.
	InfersPartitionClause bool
	// CopiesWhileConverting copies buckets file for file even if a column must be converted to the target's type.
	CopiesWhileConverting bool
	// UnpadsBucketsOfNoTable writes a constant decimal without its trailing zeros into buckets too, if the query reads no table.
	UnpadsBucketsOfNoTable bool
	// SortsWithinBuckets orders the rows of a bucket by its key when there is no SORTED BY.
	SortsWithinBuckets bool
	// ChecksPartitionMode makes SET refuse a dynamic partition mode that is neither strict nor nonstrict.
	ChecksPartitionMode bool
	// StaticBooleansInLowerCase keeps the `true` of a PARTITION clause in lower case for a text column, where a cast gives `TRUE`.
	StaticBooleansInLowerCase bool
	// NamesDirectoriesByAnyValue lets an array, map or struct be a dynamic partition value.
	NamesDirectoriesByAnyValue bool
	// MakesStaticDirectory leaves the directory of the static partition columns after a dynamic insert with no rows.
	MakesStaticDirectory bool
	// TimestampNamesHaveFraction ends a static TIMESTAMP partition value of whole seconds with ".0".
	TimestampNamesHaveFraction bool

	// RepairDrops allows MSCK … ADD, DROP and SYNC PARTITIONS.
	RepairDrops bool
	// RepairNormalises makes MSCK take column names in any case, and register `month=01` of a number column as `month=1`.
	RepairNormalises bool
	// RepairChecksNames makes MSCK fail, not pass by, a directory that is not named column=value.
	RepairChecksNames bool
	// RepairMissesPlaced is a bug that gets a note: MSCK takes some partitions with a LOCATION of their own for missing.
	RepairMissesPlaced bool

	// CatalogPrefix stands before the table where MSCK reports a dropped partition.
	CatalogPrefix string

	// ShowsPropertyName puts the name before the value when SHOW TBLPROPERTIES is asked for one.
	ShowsPropertyName bool
	// ShowTakesLikePatterns reads the pattern of SHOW as LIKE does, and not with `*` and `|`.
	ShowTakesLikePatterns bool
	// FiltersShownPartitions allows WHERE, ORDER BY and LIMIT in SHOW PARTITIONS.
	FiltersShownPartitions bool
	// SortsShownColumns lists SHOW COLUMNS by name.
	SortsShownColumns bool
	// BitVectorLabel is a row in the description of a column. Without it, the statistics stand side by side.
	BitVectorLabel string
	// ViewLabels stand in the description of a view: before its query, its expanded query and, if there is a third, "No".
	ViewLabels []string
	// SpellsSortKeys puts the table before a selected column in the ORDER BY of a view's expanded query.
	SpellsSortKeys bool
	// SpacesDescribeHeadings puts an empty row below each heading of DESCRIBE, and names no catalog and no type of owner.
	SpacesDescribeHeadings bool
	// StoresKeysInRecord lists the partition columns among the stored ones in DESCRIBE EXTENDED.
	StoresKeysInRecord bool
}

var oldViewLabels = []string{"View Original Text:", "View Expanded Text:", "View Rewrite Enabled:"}

var (
	hive2Statements = StatementRules{
		ViewLabels:                 oldViewLabels,
		UnpadsBucketsOfNoTable:     true,
		LikeCopiesSerDeProperties:  true,
		TrustsMovedPartitions:      true,
		MakesStaticDirectory:       true,
		NamesDirectoriesByAnyValue: true,
		StaticBooleansInLowerCase:  true,
		ExternalNeedsCapitals:      true,
		StringsWidenToDouble:       true,
		BucketingVersion:           1,
		CollectionDelimiterKey:     "colelction.delim",
		NameSymbols:                "/",
		ValuesAreStrings:           true,
		ListsColumnsInLowerCase:    true,
		InheritsFileModes:          true,
		TimestampNamesHaveFraction: true,
		SpacesDescribeHeadings:     true,
		StoresKeysInRecord:         true,
	}
	hive3Statements = StatementRules{
		ViewLabels:                  oldViewLabels,
		BitVectorLabel:              "bitVector",
		LikeCopiesSerDeProperties:   true,
		TrustsMovedPartitions:       true,
		AltersFormatsInBulk:         true,
		MakesStaticDirectory:        true,
		DatabaseLocationNeedsScheme: true,
		ConcatenatesOnlyManaged:     true,
		StringsWidenToDouble:        true,
		ChecksTypeFamilies:          true,
		BucketingVersion:            2,
		CollectionDelimiterKey:      "collection.delim",
		HasColumnConstraints:        true,
		LooksBeforeTrustingEmpty:    true,
		RewritesLoad:                true,
		InfersPartitionClause:       true,
		RepairDrops:                 true,
		RepairChecksNames:           true,
		NameSymbols:                 "/",
		HasJSONSerDe:                true,
		SortsShownColumns:           true,
		StoresKeysInRecord:          true,
	}
	hive4Statements = StatementRules{
		SpellsSortKeys:           true,
		CopiesWhileConverting:    true,
		CatalogPrefix:            "hive.",
		ShowsPropertyName:        true,
		ViewLabels:               []string{"Original Query:", "Expanded Query:"},
		BitVectorLabel:           "bit_vector",
		ChecksViewsStrictly:      true,
		AltersFormatsInBulk:      true,
		QuotesEveryName:          true,
		ChecksPartitionMode:      true,
		RepairNormalises:         true,
		RepairMissesPlaced:       true,
		SortsWithinBuckets:       true,
		SkipsComplexStatistics:   true,
		HasManagedDirectories:    true,
		RenamesRepeatedColumns:   true,
		DescribesDeclaredTypes:   true,
		ConcatenatesOnlyManaged:  true,
		KeepsBucketColumns:       true,
		ChecksTypeFamilies:       true,
		FiltersShownPartitions:   true,
		ShowTakesLikePatterns:    true,
		MovesRenamedPartitions:   true,
		BucketingVersion:         2,
		CollectionDelimiterKey:   "collection.delim",
		TranslatesToExternal:     true,
		NameSymbols:              " \"%&'()*+,-./:;<=>?[]_|{}$^!~#@`",
		HasJSONSerDe:             true,
		HasJSONFile:              true,
		LikeSetsBucketingVersion: true,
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
