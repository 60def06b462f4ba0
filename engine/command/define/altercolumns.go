package define

import (
	"slices"

	"hivelab/engine/catalog"
	"hivelab/engine/command/stmt"
	"hivelab/engine/serde"
	"hivelab/engine/setting"
	"hivelab/engine/types"
	"hivelab/engine/warehouse"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

const (
	noteBucketColumnGone    = "bucket-column-removed"
	noteBucketColumnRenamed = "bucket-column-renamed"
)

// evolvesSchema reports whether Hive reads old files by position and so forbids changes that would shift columns.
func (r *runner) evolvesSchema(storage *catalog.Storage) bool {
	return serde.SerDeOf(storage.Format.SerDe).EvolvesSchema && r.tx.Settings.Bool(setting.SchemaEvolution)
}

func (r *runner) addColumns(table *catalog.Table, storage *catalog.Storage, s *ast.AddColumns, ofTable bool) error {
	if table.AvroSchema != "" && storage.Format.SerDe == serde.AvroSerDe {
		return diag.Errorf(stmt.KindBadChange, diag.Span{}, "`%s` takes its columns from its Avro schema.", table.Name).
			WithHint("Change the schema instead, in `%s` or the file of `%s`.", serde.AvroSchemaLiteral, serde.AvroSchemaURL)
	}
	added, err := columns(s.Columns)
	if err != nil {
		return err
	}
	old := storage.Columns
	if s.Replace {
		storage.Columns = nil
		switch serDe := storage.Format.SerDe; {
		case !serde.SerDeOf(serDe).ReplacesColumns:
			return diag.Errorf(stmt.KindBadDefinition, s.Span(), "Hive cannot replace the columns of a table with this SerDe.").
				WithCode(10243).
				WithHint("ADD COLUMNS and CHANGE COLUMN work.")
		case r.evolvesSchema(storage) && len(added) < len(old):
			return diag.Errorf(stmt.KindBadDefinition, s.Span(), "Hive cannot drop a column of an ORC table.").WithCode(10313).
				WithHint("Make a table without it, with CREATE TABLE … AS SELECT.")
		}
	}
	find := catalog.ColumnFinder(storage.Columns)
	for _, definition := range s.Columns {
		if err := checkUnused(table, find, definition.Name); err != nil {
			return err
		}
	}
	storage.Columns = slices.Concat(storage.Columns, added)
	if orphaned := diag.As(stmt.CheckBucketColumns(storage, s.Span())); orphaned != nil {
		if r.Rules.KeepsBucketColumns {
			return orphaned
		}
		r.NoteOnce(noteBucketColumnGone, func() diag.Note {
			return diag.Warnf(noteBucketColumnGone, s.Span(), "%s This Hive allows that, but no insert can place rows by it again. %s",
				orphaned.Message, orphaned.Hint)
		})
	}
	return r.checkTypes(old, storage.Columns, s.Span(), ofTable)
}

func checkUnused(table *catalog.Table, find func(string) int, name ast.Ident) error {
	if find(name.Name) >= 0 {
		return diag.Errorf(stmt.KindAlreadyExists, name.Span(), "`%s` already has a column `%s`.", table.Name, name.Name).WithCode(10036)
	}
	if catalog.ColumnIndex(table.PartitionColumns, name.Name) >= 0 {
		return diag.Errorf(stmt.KindRepeatedPartition, name.Span(), "`%s` is already a partition column of `%s`.", name.Name, table.Name)
	}
	return nil
}

func (r *runner) changeColumn(table *catalog.Table, storage *catalog.Storage, s *ast.ChangeColumn, ofTable bool) error {
	old := storage.Columns
	at, unknown := stmt.FindColumn(table, old, s.Old)
	if unknown != nil {
		if catalog.ColumnIndex(table.PartitionColumns, s.Old.Name) >= 0 {
			unknown = unknown.WithHint(
				"Its name is part of every directory's, so it cannot be renamed. `PARTITION COLUMN (%s type)` changes its type.",
				s.Old.Name)
		}
		return unknown
	}
	defined, err := columns([]ast.ColumnDef{s.New})
	if err != nil {
		return err
	}
	changed := old[at]
	changed.Name, changed.Type, changed.Declared = defined[0].Name, defined[0].Type, defined[0].Declared
	if s.New.Comment != nil {
		changed.Comment = s.New.Comment.Value
	}
	others := slices.Delete(slices.Clone(old), at, at+1)
	if err := checkUnused(table, catalog.ColumnFinder(others), s.New.Name); err != nil {
		return err
	}
	switch {
	case (s.First || s.After != nil) && r.evolvesSchema(storage):
		return diag.Errorf(stmt.KindBadDefinition, s.Span(), "Hive cannot reorder the columns of an ORC table.").WithCode(10311)
	case s.First:
		at = 0
	case s.After != nil:
		if at, unknown = stmt.FindColumn(table, others, *s.After); unknown != nil {
			return unknown
		}
		at++
	}
	storage.Columns = slices.Concat(others[:at], []catalog.Column{changed}, others[at:])
	if old[at].Name != s.Old.Name && r.HoldsFiles(table.Location) && storage.Format.SerDe == serde.LazySimpleSerDe {
		r.Note(diag.Warnf(stmt.NoteMetadataOnly, s.Span(),
			"Only the names moved. The files are as they were and are read by position, so `%s` now shows what was `%s`.", changed.Name,
			old[at].Name))
	}
	if ofTable && changed.Name != s.Old.Name {
		r.noteRenamedStoredColumn(table, s)
	}
	if i := slices.Index(storage.Buckets.Columns, s.Old.Name); i >= 0 && changed.Name != s.Old.Name {
		storage.Buckets.Columns = slices.Clone(storage.Buckets.Columns)
		storage.Buckets.Columns[i] = changed.Name
		r.noteRenamedBucketColumn(s)
	}
	if i := slices.IndexFunc(storage.Buckets.SortedBy, func(key catalog.SortColumn) bool { return key.Name == s.Old.Name }); i >= 0 {
		storage.Buckets.SortedBy = slices.Clone(storage.Buckets.SortedBy)
		storage.Buckets.SortedBy[i].Name = changed.Name
	}
	return r.checkTypes(old, storage.Columns, s.New.Span(), ofTable)
}

func (r *runner) noteRenamedStoredColumn(table *catalog.Table, s *ast.ChangeColumn) {
	format, err := warehouse.Describe(table, nil, r.tx.Settings)
	if err == nil && format.MatchesByName() && r.HoldsFiles(table.Location) {
		r.Note(diag.Warnf(stmt.NoteMetadataOnly, s.Span(), "The files are as they were and are read by name, so `%s` is NULL "+
			"in those that call it `%s`. Rewriting or compacting them loses the values.", s.New.Name.Name, s.Old.Name))
	}
}

func (r *runner) noteRenamedBucketColumn(s *ast.ChangeColumn) {
	if r.Rules.Bugs.Has(catalog.ForgetsRenamedBucketColumn) {
		r.Note(diag.Warnf(noteBucketColumnRenamed, s.Span(), "Rows are now bucketed by `%s`. Hive %s goes on looking for `%s`, and so "+
			"deals later inserts among the buckets at random. There, name the column again with `ALTER TABLE … CLUSTERED BY`.",
			s.New.Name.Name, r.Rules.Version.Release(), s.Old.Name))
	}
}

// checkTypes is the metastore's check that each position's old values fit its new type. Partitions escape it.
func (r *runner) checkTypes(old, changed []catalog.Column, span diag.Span, ofTable bool) error {
	if !ofTable || !r.tx.Settings.Bool(setting.CheckTypeChanges) {
		return nil
	}
	for i := range min(len(old), len(changed)) {
		if from, to := old[i].Type, changed[i].Type; !r.widens(from, to) {
			return diag.Errorf(stmt.KindIncompatibleType, span, "Column %d holds `%s` values (`%s`), which need not fit `%s` (`%s`).", i+1,
				from, old[i].Name, to, changed[i].Name).
				WithHint("ALTER TABLE rewrites no files and matches columns by position, so a type may only widen.").
				WithFix(r.RunFirst("Turn the check off", setting.CheckTypeChanges.Set("false")))
		}
	}
	return nil
}

func (r *runner) widens(from, to types.Type) bool {
	if !r.Rules.ChecksTypeFamilies {
		return from == to || from.IsPrimitive() && to.IsPrimitive() && types.CanConvert(from, to)
	}
	switch {
	case from.Kind == to.Kind:
		return true
	case from.IsNumeric() && to.IsNumeric():
		return from.Kind < to.Kind
	case from.IsText():
		return to.IsText() || to == types.Double && r.Rules.StringsWidenToDouble
	}
	return to.IsText() && (from.IsNumeric() || from.IsTime())
}

func (r *runner) changePartitionColumn(table *catalog.Table, s *ast.ChangePartitionColumn) (*stmt.Result, error) {
	at := catalog.ColumnIndex(table.PartitionColumns, s.Column.Name.Name)
	if at < 0 {
		return nil, diag.Errorf(stmt.KindUnknownColumn, s.Column.Name.Span(), "`%s` is not a partition column of `%s`.", s.Column.Name.Name,
			table.Name).WithCode(10002)
	}
	defined, err := columns([]ast.ColumnDef{s.Column})
	if err != nil {
		return nil, err
	}
	key := defined[0]
	if !key.Type.IsPrimitive() {
		return nil, diag.Errorf(stmt.KindBadDefinition, s.Column.Span(), "A partition column must hold a single value.").WithCode(10126)
	}
	for partition := range table.Partitions.Values() {
		if text := partition.Values[at]; text != r.tx.Settings.DefaultPartition() && r.tx.Settings.Bool(setting.CheckPartitionTypes) &&
			types.CastText(text, key.Type, &r.Rules.Rules).IsNull() {
			return nil, diag.Errorf(stmt.KindPartitionValue, s.Column.Span(), "Partition `%s` has a value that is not of type `%s`.",
				partition.Name, key.Type)
		}
	}
	edit := r.tx.Edit(table)
	edit.PartitionColumns = slices.Clone(table.PartitionColumns)
	edit.PartitionColumns[at] = key
	edit.Save()
	return stmt.Summary("Partition column `%s` is now `%s`", key.Name, key.Type), nil
}
