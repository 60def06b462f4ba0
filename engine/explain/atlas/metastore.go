package atlas

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hivelab/engine/catalog"
	"hivelab/engine/wire"
	"hivelab/engine/words"
)

// listedMismatches bounds the mismatches that come with a table.
const listedMismatches = 20

// Database is a database as the metastore view shows it.
type Database struct {
	Name     string  `json:"name"`
	Location string  `json:"location"`
	Tables   []Table `json:"tables,omitempty"`
}

// Table is a table or view as the metastore view shows it.
type Table struct {
	Name           string        `json:"name"`
	Kind           string        `json:"kind"`
	DropEffect     string        `json:"dropEffect"`
	Location       string        `json:"location,omitempty"`
	Format         string        `json:"format,omitempty"`
	Columns        []wire.Column `json:"columns"`
	Bucketing      string        `json:"bucketing,omitempty"`
	PartitionCount int           `json:"partitionCount,omitempty"`
	Mismatches     []*Mismatch   `json:"mismatches,omitempty"`
	MismatchCount  int           `json:"mismatchCount,omitempty"`
}

// Partition is a partition as the metastore view shows it.
type Partition struct {
	Name           string        `json:"name"`
	Location       string        `json:"location"`
	CustomLocation bool          `json:"customLocation,omitempty"`
	Format         string        `json:"format"`
	Files          int           `json:"files"`
	Columns        []wire.Column `json:"columns,omitempty"`
	Mismatch       *Mismatch     `json:"mismatch,omitempty"`
}

// KindOf is "managed", "external", "view" or "temporary".
func KindOf(table *catalog.Table) string {
	if table.Temporary {
		return "temporary"
	}
	return map[catalog.TableKind]string{catalog.Managed: "managed", catalog.External: "external", catalog.VirtualView: "view"}[table.Kind]
}

// Databases describes the whole metastore.
func (a *Atlas) Databases(ctx context.Context) []Database {
	var databases []Database
	for database := range a.State.Catalog.Databases.Values() {
		described := Database{Name: database.Name, Location: database.Location}
		for _, name := range database.TableNames() {
			described.Tables = append(described.Tables, a.describe(ctx, a.State.Catalog.Table(database.Name, name)))
		}
		databases = append(databases, described)
	}
	return databases
}

func (a *Atlas) describe(ctx context.Context, table *catalog.Table) Table {
	described := Table{
		Name: a.Name(table), Kind: KindOf(table), DropEffect: a.dropEffect(table), Columns: wire.TableColumns(table),
		Location: table.Location, PartitionCount: table.Partitions.Len(),
	}
	if table.IsView() {
		return described
	}
	described.Format, described.Bucketing = a.formatName(Reader{Table: table}), a.bucketing(table)
	for mismatch := range a.Mismatches(ctx, table) {
		if described.MismatchCount++; described.MismatchCount <= listedMismatches {
			described.Mismatches = append(described.Mismatches, mismatch)
		}
	}
	return described
}

func (a *Atlas) dropEffect(table *catalog.Table) string {
	switch owns := table.OwnsFiles(a.State.Profile()); {
	case table.IsView():
		return "A view has no files; `DROP VIEW` forgets only the query."
	case owns && table.Kind == catalog.External:
		return "`DROP TABLE` deletes its files, because `external.table.purge` is true."
	case owns:
		return "`DROP TABLE` deletes its files."
	default:
		return "`DROP TABLE` leaves its files where they are."
	}
}

func (a *Atlas) formatName(reader Reader) string {
	if format := a.Format(reader); format != nil {
		return string(format.Kind)
	}
	return reader.Storage().Format.SerDe
}

func (a *Atlas) bucketing(table *catalog.Table) string {
	buckets := table.Buckets
	if buckets.Count <= 0 {
		return ""
	}
	text := words.Plural(buckets.Count, "bucket") + " on " + strings.Join(buckets.Columns, ", ")
	for i, column := range buckets.SortedBy {
		text += map[bool]string{true: ", sorted by ", false: " then "}[i == 0] + column.Name
		if column.Descending {
			text += " descending"
		}
	}
	return fmt.Sprintf("%s, hash version %d", text, table.BucketingVersion(a.State.Profile()))
}

// Partitions describes up to limit of a table's partitions, after the first offset.
func (a *Atlas) Partitions(ctx context.Context, table *catalog.Table, offset, limit int) []Partition {
	var partitions []Partition
	for _, partition := range table.Partitions.FromIndex(max(0, offset)) {
		if len(partitions) >= limit {
			break
		}
		reader := Reader{table, partition}
		described := Partition{
			Name: partition.Name, Location: partition.Location, Format: a.formatName(reader), Files: len(a.Files(reader)),
			CustomLocation: below(partition.Location, table.Location) != partition.Name,
			Mismatch:       a.FirstBucketing(ctx, reader),
		}
		if !slices.Equal(partition.Columns, table.Columns) {
			described.Columns = wire.Columns(partition.Columns, nil, partition.Buckets.Columns)
		}
		if !a.State.HDFS.Exists(partition.Location) {
			described.Mismatch = a.Missing(table, partition)
		}
		partitions = append(partitions, described)
	}
	return partitions
}
