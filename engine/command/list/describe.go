package list

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"hivelab/engine/catalog"
	"hivelab/engine/command/stmt"
	"hivelab/engine/serde"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

func (r *runner) describe(s *ast.Describe) (*stmt.Result, error) {
	table, path := r.state.Catalog.Table(s.Table.Database, s.Table.Name), s.Column
	if table == nil {
		_, err := r.Table(s.Table)
		failure := diag.As(err)
		if r.state.Catalog.Database(s.Table.Database) == nil {
			failure.Code = 10072
		}
		if r.state.Catalog.Table("", s.Table.Database) != nil {
			failure = failure.WithHint("To describe a column, put a space before it.").
				WithFix(diag.Replace("Describe the column", s.Table.Span(),
					ast.QuoteName(s.Table.Database)+" "+ast.QuoteName(s.Table.Name)))
		}
		return nil, failure
	}
	unit := table.Whole()
	if s.Partition != nil {
		var err error
		if unit, err = r.OnePartition(table, s.Partition); err != nil {
			return nil, err
		}
	}
	if len(path) > 0 {
		return r.describeColumn(table, unit, s)
	}
	d := description{Result: stmt.GridResult("col_name", "data_type", "comment"), rules: r.Rules}
	if s.Formatted {
		d.heading()
	}
	d.columns(unit.Columns, stmt.DescribesItself(unit.Format) && !r.Rules.DescribesDeclaredTypes && unit.Format.SerDe != serde.AvroSerDe)
	if !s.Formatted {
		d.columns(table.PartitionColumns, false)
	}
	if table.IsPartitioned() {
		d.section("Partition Information")
		d.heading()
		d.columns(table.PartitionColumns, false)
	}
	switch {
	case s.Formatted:
		d.details(table, unit, r.Now().Location(), r.expandedText(table))
		if table.Properties.IsTrue(catalog.PropertyTranslated) {
			r.Note(diag.Infof(stmt.NoteTranslated, diag.Span{}, "Hive %s keeps the word managed for transactional tables, "+
				"so it made this one external, with `external.table.purge`. It still owns its files: DROP and TRUNCATE delete them.",
				r.Rules.Version))
		}
	case s.Extended:
		d.Add()
		d.Add("Detailed "+words.Either(unit.Name == "", "Table", "Partition")+" Information", d.thrift(table, unit, r.expandedText(table)))
	}
	d.Summary = words.Plural(len(unit.Columns), "column")
	if table.IsPartitioned() {
		d.Summary += " in the files and " + fmt.Sprint(len(table.PartitionColumns)) + " in the path"
	}
	return d.Result, nil
}

// description is the three columns of DESCRIBE, laid out as Hive does.
type description struct {
	*stmt.Result
	rules *catalog.Profile
}

func (d description) heading() {
	d.Add("# col_name", "data_type", "comment")
	if d.rules.SpacesDescribeHeadings {
		d.Add()
	}
}

func (d description) section(title string) {
	d.Add()
	d.Add("# " + title)
}

func (d description) columns(columns []catalog.Column, fromSerDe bool) {
	for _, column := range columns {
		if fromSerDe {
			d.Add(column.Name, column.Type.String(), stmt.FromDeserializer)
		} else {
			d.Add(column.Name, cmp.Or(column.Declared, column.Type.String()), column.Comment)
		}
	}
}

func (d description) parameters(title string, all catalog.Properties) {
	if len(all) > 0 {
		d.Add(title + ":")
	}
	for _, key := range all.Keys() {
		d.Add("", key, escapeValue(all[key]))
	}
}

func (d description) details(table *catalog.Table, unit *catalog.Partition, zone *time.Location, expandedText string) {
	if unit.Name == "" {
		d.section("Detailed Table Information")
		d.Add("Database:", table.Database)
		if !d.rules.SpacesDescribeHeadings {
			d.Add("OwnerType:", table.Owner.Kind)
		}
		d.Add("Owner:", table.Owner.Name)
	} else {
		d.section("Detailed Partition Information")
		d.Add("Partition Value:", javaList(unit.Values))
		d.Add("Database:", table.Database)
		d.Add("Table:", table.Name)
	}
	d.Add("CreateTime:", unit.Created.In(zone).Format("Mon Jan 02 15:04:05 MST 2006"))
	d.Add("LastAccessTime:", "UNKNOWN")
	if unit.Name == "" {
		d.Add("Retention:", "0")
	}
	if !table.IsView() {
		d.Add("Location:", warehouse.URI(unit.Location))
	}
	if unit.Name == "" {
		d.Add("Table Type:", string(table.Kind))
	}
	d.parameters(words.Either(unit.Name == "", "Table", "Partition")+" Parameters", shownParameters(table, unit))
	d.storage(unit.Storage)
	if table.IsView() {
		d.view(table, expandedText)
	}
	d.constraints(table)
}

func (d description) view(table *catalog.Table, expandedText string) {
	d.section("View Information")
	labels := d.rules.ViewLabels
	for i, text := range []string{table.View.Text, cmp.Or(expandedText, table.View.Text), "No"}[:len(labels)] {
		for number, line := range strings.Split(text, "\n") {
			d.Add(words.Either(number == 0, labels[i], ""), line)
		}
	}
}

func (d description) storage(storage *catalog.Storage) {
	format := storage.Format
	d.section("Storage Information")
	d.Add("SerDe Library:", words.Either(format.SerDe == "", "null", format.SerDe))
	d.Add("InputFormat:", words.Either(format.SerDe == "", serde.TextFile.InputFormat, format.InputFormat))
	d.Add("OutputFormat:", words.Either(format.SerDe == "", serde.TextFile.OutputFormat, format.OutputFormat))
	d.Add("Compressed:", "No")
	d.Add("Num Buckets:", numBuckets(storage.Buckets))
	d.Add("Bucket Columns:", javaList(storage.Buckets.Columns))
	d.Add("Sort Columns:", sortColumns(storage.Buckets))
	d.skew(storage.Skew)
	d.parameters("Storage Desc Params", format.Properties)
}

func (d description) constraints(table *catalog.Table) {
	if !slices.ContainsFunc(table.Columns, func(c catalog.Column) bool { return c.NotNull || c.Default != "" }) {
		return
	}
	d.section("Constraints")
	for _, column := range table.Columns {
		if column.NotNull {
			d.Add(column.Name, "NOT NULL")
		}
		if column.Default != "" {
			d.Add(column.Name, "DEFAULT", column.Default)
		}
	}
}

func numBuckets(buckets catalog.Buckets) string {
	return words.Either(len(buckets.Columns) == 0, "-1", fmt.Sprint(buckets.Count))
}

func sortColumns(buckets catalog.Buckets) string {
	var keys []string
	for _, key := range buckets.SortedBy {
		keys = append(keys, "Order(col:"+key.Name+", order:"+words.Either(key.Descending, "0", "1")+")")
	}
	return javaList(keys)
}

func javaList(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

func javaMap(all catalog.Properties) string {
	var pairs []string
	for _, key := range all.Keys() {
		pairs = append(pairs, key+"="+all[key])
	}
	return "{" + strings.Join(pairs, ", ") + "}"
}

// escapeValue spells out quotes, and the control characters of a delimiter.
func escapeValue(value string) string {
	if !strings.ContainsFunc(value, func(c rune) bool { return c < ' ' }) {
		return strings.ReplaceAll(value, `"`, `\"`)
	}
	quoted := ast.QuoteString(value)
	return quoted[1 : len(quoted)-1]
}

// totalStats adds up the statistics of a table's partitions.
func totalStats(table *catalog.Table) catalog.Stats {
	if !table.IsPartitioned() {
		return table.Stats
	}
	total := catalog.Stats{HasFiles: true, HasRows: true, Accurate: true}
	for partition := range table.Partitions.Values() {
		stats := partition.Stats
		total.Files, total.Bytes, total.Rows, total.RawBytes = total.Files+stats.Files, total.Bytes+stats.Bytes, total.Rows+stats.Rows,
			total.RawBytes+stats.RawBytes
		total.Accurate = total.Accurate && stats.Accurate
	}
	return total
}

// thrift is the one line of DESCRIBE EXTENDED: the metastore's record.
func (d description) thrift(table *catalog.Table, unit *catalog.Partition, expandedText string) string {
	orNull := func(text string) string { return cmp.Or(text, "null") }
	fields := func(columns []catalog.Column) string {
		var all []string
		for _, column := range columns {
			all = append(all, fmt.Sprintf("FieldSchema(name:%s, type:%s, comment:%s)", column.Name, column.Type, orNull(column.Comment)))
		}
		return javaList(all)
	}
	format, location, text := unit.Format, warehouse.URI(unit.Location), ""
	if table.IsView() {
		format.InputFormat, format.OutputFormat = serde.TextFile.InputFormat, serde.TextFile.OutputFormat
		location, text = "null", table.View.Text
	}
	stored := unit.Columns
	if d.rules.StoresKeysInRecord {
		stored = slices.Concat(stored, table.PartitionColumns)
	}
	storage := fmt.Sprintf("sd:StorageDescriptor(cols:%s, location:%s, inputFormat:%s, outputFormat:%s, compressed:false, numBuckets:%s, "+
		"serdeInfo:SerDeInfo(name:null, serializationLib:%s, parameters:%s), bucketCols:%s, sortCols:%s, parameters:{}, skewedInfo:"+
		"SkewedInfo(skewedColNames:%s, skewedColValues:%s, skewedColValueLocationMaps:{}), storedAsSubDirectories:%t)",
		fields(stored), location, format.InputFormat, format.OutputFormat,
		numBuckets(unit.Buckets), orNull(format.SerDe), escapeValue(javaMap(format.Properties)), javaList(unit.Buckets.Columns),
		sortColumns(unit.Buckets), javaList(unit.Skew.Columns), javaList(skewedValues(unit.Skew)), unit.Skew.Directories)
	catalogName, ownerType := ", catName:hive", ", ownerType:"+table.Owner.Kind
	if d.rules.SpacesDescribeHeadings {
		catalogName, ownerType = "", ""
	}
	created, parameters := unit.Created.Unix(), javaMap(shownParameters(table, unit))
	if unit.Name != "" {
		return fmt.Sprintf("Partition(values:%s, dbName:%s, tableName:%s, createTime:%d, lastAccessTime:0, %s, parameters:%s%s)",
			javaList(unit.Values), table.Database, table.Name, created, storage, parameters, catalogName)
	}
	return fmt.Sprintf("Table(tableName:%s, dbName:%s, owner:%s, createTime:%d, lastAccessTime:0, retention:0, %s, partitionKeys:%s, "+
		"parameters:%s, viewOriginalText:%s, viewExpandedText:%s, tableType:%s, rewriteEnabled:false%s)",
		table.Name, table.Database, table.Owner.Name, created, storage, fields(table.PartitionColumns), parameters,
		escapeValue(orNull(text)), escapeValue(orNull(cmp.Or(expandedText, text))), table.Kind, catalogName+ownerType)
}

func shownParameters(table *catalog.Table, unit *catalog.Partition) catalog.Properties {
	if unit.Name != "" {
		return stmt.StatsProperties(unit.Stats).With("transient_lastDdlTime", fmt.Sprint(unit.Created.Unix()))
	}
	all := stmt.ShownProperties(table, totalStats(table))
	if table.IsPartitioned() {
		all["numPartitions"] = fmt.Sprint(table.Partitions.Len())
	}
	return all
}

func (r *runner) describeDatabase(s *ast.DescribeDatabase) (*stmt.Result, error) {
	database, err := r.Database(s.Name.Name, s.Name.Span())
	if err != nil {
		return nil, err
	}
	names := []string{"db_name", "comment", "location", "owner_name", "owner_type", "parameters"}
	cells := []string{database.Name, database.Comment, warehouse.URI(database.Location), database.Owner.Name, database.Owner.Kind,
		words.Either(s.Extended && len(database.Properties) > 0, javaMap(database.Properties), "")}
	if r.Rules.HasManagedDirectories {
		managed := vfs.Join(r.Rules.WarehouseDir(), database.Name+".db")
		isSet := database.Name != catalog.DefaultDatabase && database.Tables.Len() > 0 // its first table sets it
		names = slices.Concat(names[:3], []string{"managedlocation"}, names[3:])
		cells = slices.Concat(cells[:3], []string{words.Either(isSet, warehouse.URI(managed), "")}, cells[3:])
	}
	result := stmt.GridResult(names...)
	result.Add(cells...)
	result.Summary = "Database `" + database.Name + "`"
	return result, nil
}

func (r *runner) showTableExtended(s *ast.ShowTableExtended) (*stmt.Result, error) {
	database, err := r.optionalDatabase(s.Database)
	if err != nil {
		return nil, err
	}
	var text []string
	names, err := r.like(database.TableNames(), &s.Pattern)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		table := r.state.Catalog.Table(database.Name, name)
		unit, locations := table.Whole(), stmt.LocationsOf(table)
		if s.Partition != nil {
			if unit, err = r.OnePartition(table, s.Partition); err != nil {
				return nil, err
			}
			locations = []string{unit.Location}
		}
		text = append(text, "tableName:"+table.Name, "owner:"+table.Owner.Name,
			"location:"+words.Either(table.IsView(), "null", warehouse.URI(unit.Location)),
			"inputformat:"+unit.Format.InputFormat, "outputformat:"+unit.Format.OutputFormat,
			"columns:"+thriftStruct("columns", unit.Columns),
			"partitioned:"+words.Either(table.IsPartitioned(), "true", "false"),
			"partitionColumns:"+thriftStruct("partition_columns", table.PartitionColumns))
		if !table.IsView() {
			text = append(text, r.fileSizes(locations)...)
			text = append(text, "lastAccessTime:0", fmt.Sprint("lastUpdateTime:", table.Changed.UnixMilli()))
		}
		text = append(text, "")
	}
	return stmt.TextResult("tab_name", text, words.Plural(len(names), "table")), nil
}

var thriftTypes = []string{"tinyint", "byte", "smallint", "i16", "bigint", "i64", "int", "i32", "boolean", "bool", "array", "list"}

func thriftStruct(name string, columns []catalog.Column) string {
	var fields []string
	for _, column := range columns {
		fields = append(fields, words.Replace(column.Type.String(), thriftTypes...)+" "+column.Name)
	}
	return words.Either(len(fields) == 0, "", "struct "+name+" { "+strings.Join(fields, ", ")+"}")
}

func (r *runner) fileSizes(locations []string) []string {
	var sizes []int64
	var total int64
	for _, location := range locations {
		files := warehouse.VisibleFiles(r.state.HDFS, location)
		for _, file := range files {
			sizes, total = append(sizes, file.Content.Len()), total+file.Content.Len()
		}
	}
	count := len(sizes)
	if count == 0 {
		sizes = []int64{0}
	}
	return []string{"totalNumberFiles:" + fmt.Sprint(count), "totalFileSize:" + fmt.Sprint(total),
		"maxFileSize:" + fmt.Sprint(slices.Max(sizes)), "minFileSize:" + fmt.Sprint(slices.Min(sizes))}
}
