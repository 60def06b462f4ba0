package write

import (
	"maps"
	"path"
	"slices"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/command/stmt"
	"hivelab/engine/setting"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

// tally counts what a write did.
type tally struct {
	rows  int64
	files int
	// Partitions, or the one directory of a table that has none.
	created, replaced, appended, kept int
}

// delivery is files for one partition, or for a table without partitions.
type delivery struct {
	values    []string
	files     []*warehouse.NewFile
	overwrite bool
	// whole says that the files take the place of the directory, and so of its hidden files too.
	whole bool
	// counted says that the files know their rows, which those of a LOAD do not.
	counted bool
	// from is the insert that wrote them.
	from target
}

func (r *runner) publishWrite(w *write) error {
	if w.isDirectory() {
		return r.publishDirectory(w)
	}
	before := r.tx.Catalog.Table(w.table.Database, w.table.Name)
	if before.Temporary != w.table.Temporary { // CREATE TABLE … AS, behind a temporary table of the same name
		before, _ = r.tx.Catalog.Database(w.table.Database).Tables.Get(w.table.Name)
	}
	edit, disk := r.tx.Edit(before), r.tx.HDFS.Snapshot()
	for _, directory := range w.directories {
		if err := budget.Tick(r.Ctx); err != nil {
			return err
		}
		files := delivery{values: slices.Concat(w.static, directory.Values), files: directory.Files, overwrite: w.overwrite, counted: true}
		files.from = w.target
		if err := r.deliver(edit, disk, files, &w.tally); err != nil {
			return err
		}
	}
	edit.Save()
	if len(w.directories) == 0 && len(w.static) > 0 && r.Rules.MakesStaticDirectory {
		if err := stmt.MakeDirectory(r.tx, vfs.Join(before.Location, w.path()), nil); err != nil {
			return err
		}
	}
	if w.overwrite && len(w.dynamic()) > 0 {
		r.markKept(w, before, edit.Table)
	}
	r.recordSample(w)
	r.observeWrite(w, before)
	return nil
}

// deliver puts files into a partition, which it registers if need be. disk is HDFS before the statement's deliveries.
func (r *runner) deliver(edit *warehouse.TableEdit, disk vfs.Snapshot, d delivery, count *tally) (err error) {
	existing := edit.Whole()
	if edit.IsPartitioned() {
		existing = edit.Partition(warehouse.PartitionName(edit.PartitionColumns, d.values))
	}
	var partition *catalog.Partition
	if existing == nil {
		if partition, err = edit.NewPartition(d.values); err != nil {
			return err
		}
		count.created++
	} else {
		partition = new(catalog.Partition)
		*partition = *existing
		// Hive gives a partition the table's format whenever it writes there, but never the table's columns.
		if d.counted || d.overwrite {
			partition.Storage = withLayoutOf(edit.Storage, existing.Storage)
		}
		if d.overwrite {
			count.replaced++
		} else {
			count.appended++
		}
	}
	old := disk.Stat(partition.Location)
	if err := r.makeRoom(partition, old, d, existing == nil); err != nil {
		return err
	}
	files := warehouse.Delivery{Location: partition.Location, Old: old, Files: d.files, Overwrite: d.overwrite || d.whole}
	files.Loaded, files.Dynamic, files.Statement = !d.counted, d.counted && len(d.from.dynamic()) > 0, d.from.statement
	if err := warehouse.LayoutOf(edit.Table, partition, r.tx.Settings).Publish(r.Ctx, r.tx, files); err != nil {
		return stmt.Unwritable(r.tx, err, warehouse.Place{Path: partition.Location}, nil)
	}
	r.NoteDeltas(edit.Table, partition)
	var rows, rawBytes int64
	for _, file := range d.files {
		if file.Path != "" {
			count.files++
		}
		rows += file.Rows
		rawBytes += max(0, file.Content.Len()-file.Rows)
	}
	count.rows += rows
	partition.Stats = r.statsAfter(d, partition, existing == nil, rows, rawBytes)
	edit.Put(partition)
	return nil
}

// makeRoom deletes what Hive deletes besides the files that an overwrite replaces. It takes a partition that the
// metastore lacks to be empty, so there a new file gets no _copy_N and replaces one of its name.
func (r *runner) makeRoom(partition *catalog.Partition, old *vfs.Node, d delivery, isNew bool) error {
	inPlace := len(d.files) > 0 && d.files[0].Moved && path.Dir(d.files[0].From.Path) == partition.Location
	if isNew && warehouse.HasData(old) && !inPlace {
		r.noteAdopted(partition, d)
	}
	if d.whole {
		return r.tx.HDFS.RemoveAll(partition.Location)
	}
	for _, file := range d.files {
		if !isNew || old.Child(file.Name) == nil {
			continue
		}
		if err := r.tx.HDFS.RemoveAll(vfs.Join(partition.Location, file.Name)); err != nil {
			return err
		}
	}
	return nil
}

// withLayoutOf returns a partition's storage with the table's format and buckets.
func withLayoutOf(table, partition *catalog.Storage) *catalog.Storage {
	if table == partition || slices.Equal(table.Columns, partition.Columns) && table.Skew.Columns == nil && partition.Skew.Columns == nil {
		return table
	}
	return &catalog.Storage{Columns: partition.Columns, Format: table.Format, Buckets: table.Buckets, Skew: partition.Skew}
}

func sameFormat(a, b catalog.Format) bool {
	return warehouse.Classes(a) == warehouse.Classes(b) && maps.Equal(a.Properties, b.Properties)
}

// statsAfter is what the metastore believes once files have come. It trusts a count only if it saw every row arrive.
func (r *runner) statsAfter(d delivery, partition *catalog.Partition, isNew bool, rows, rawBytes int64) catalog.Stats {
	before := partition.Stats
	if !r.tx.Settings.Bool(setting.GatherStats) {
		before.Accurate = false
		return before
	}
	stats := r.Measure(partition.Location, false)
	stats.HasRows = before.HasRows || isNew || d.counted && d.overwrite
	switch {
	case !d.counted:
	case d.overwrite || isNew:
		stats.Accurate, stats.Rows, stats.RawBytes = true, rows, rawBytes
	case before.Accurate:
		stats.Accurate, stats.Rows, stats.RawBytes = true, before.Rows+rows, before.RawBytes+rawBytes
	default:
		stats.Rows, stats.RawBytes = before.Rows, before.RawBytes
	}
	return stats
}

// markKept finds the partitions that a dynamic overwrite could have replaced and had no rows for.
func (r *runner) markKept(w *write, before, after *catalog.Table) {
	prefix := w.path()
	if prefix != "" {
		prefix += "/"
	}
	for name, partition := range before.Partitions.From(prefix) {
		if !strings.HasPrefix(name, prefix) {
			break
		}
		if after.Partition(name) == partition {
			w.tally.kept++
			r.tx.Mark(warehouse.Mark{Kind: warehouse.Kept, Place: warehouse.Place{Path: partition.Location}, Directory: true})
		}
	}
}

func (r *runner) publishDirectory(w *write) error {
	place, directory := warehouse.Place{Local: w.local, Path: w.table.Location}, w.directories[0]
	disk := r.tx.Disk(place.Local)
	old := disk.Stat(place.Path)
	if old != nil && old.Files() > 0 {
		note := diag.Infof(stmt.NoteDirectoryReplaced, w.clause, "INSERT OVERWRITE DIRECTORY deleted the %s that `%s` held.",
			words.Plural(old.Files(), "file"), place.Path)
		if slices.ContainsFunc(warehouse.VisibleFiles(disk.Snapshot(), place.Path), func(file warehouse.File) bool {
			_, written := warehouse.TaskOfFile(file.Name)
			return !written
		}) {
			note.Level = diag.Warning
		}
		r.Note(note)
	}
	if err := disk.RemoveAll(place.Path); err != nil {
		return err
	}
	if err := r.tx.Publish(place, old, directory.Files, true); err != nil {
		return stmt.Unwritable(r.tx, err, place, nil)
	}
	w.tally.rows, w.tally.files = directory.Rows, len(directory.Files)
	r.recordSample(w)
	return nil
}

// recordSample keeps the sampled rows of the statement's first write, with the file that each went to.
func (r *runner) recordSample(w *write) {
	table := w.table
	if had := r.tx.Facts.Written; had != nil && !w.merges {
		return
	}
	written := r.written(table)
	written.RowCount += w.tally.rows
	for _, row := range w.router.Sample {
		values := row.Values
		for i, text := range slices.Concat(w.static, row.Directory.Values) {
			values = append(values, warehouse.PartitionValue(text, table.PartitionColumns[i].Type, r.Rules))
		}
		short := strings.TrimPrefix(row.File.Path, table.Location+"/")
		sampled := warehouse.WrittenRow{Values: values, Path: row.File.Path, ShortPath: short}
		written.Rows = append(written.Rows, sampled)
	}
}

// written returns the statement's sample, which it starts if need be.
func (r *runner) written(table *catalog.Table) *warehouse.Written {
	if r.tx.Facts.Written == nil {
		r.tx.Facts.Written = &warehouse.Written{
			Table: words.Either(table.Name == "", table.Location, table.FullName()), Columns: table.AllColumns(),
			PartitionColumns: len(table.PartitionColumns), BucketColumns: table.Buckets.Columns,
		}
	}
	return r.tx.Facts.Written
}

// summary is "5 rows → 2 new partitions, 1 replaced". named adds the table, which a multi-insert needs.
func (w *write) summary(named bool) string {
	count := w.tally
	text := words.Plural(count.rows, "row") + " → "
	if named && !w.isDirectory() {
		text += "`" + w.table.Name + "`: "
	}
	files := words.Plural(count.files, "file")
	switch {
	case w.isDirectory():
		return text + files + " in `" + w.table.Location + "`"
	case !w.table.IsPartitioned():
		return text + files
	case len(w.dynamic()) == 0:
		return text + files + " in " + words.Either(count.created > 0, "new partition ", "partition ") + words.Code(w.path())
	}
	return text + count.partitions()
}

func (t tally) partitions() string {
	var parts []string
	if t.created > 0 {
		parts = append(parts, words.Plural(t.created, "new partition"))
	}
	for _, each := range []struct {
		count int
		verb  string
	}{{t.replaced, " replaced"}, {t.appended, " appended to"}, {t.kept, " left alone"}} {
		switch {
		case each.count == 0:
		case len(parts) == 0:
			parts = append(parts, words.Plural(each.count, "partition")+each.verb)
		default:
			parts = append(parts, budget.Count(int64(each.count))+each.verb)
		}
	}
	if len(parts) == 0 {
		return "no partitions"
	}
	return strings.Join(parts, ", ")
}
