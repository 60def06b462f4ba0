package exec

import (
	"path"
	"strings"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/serde"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/warehouse"
	"hivelab/engine/warehouse/acid"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

// NoteNotTransactional is the note for a plain table over the directories of a transactional one.
const NoteNotTransactional = "not-transactional"

// listDeltas counts the deltas of a partition, and adds the files of deletes, which no task takes and each consults.
func (s *source) listDeltas(layout warehouse.Layout, snapshot *acid.Snapshot, partition *catalog.Partition) {
	if s.Deltas == nil {
		s.Deltas, s.snapshots = &Share{}, map[*catalog.Partition]*acid.Snapshot{}
	}
	s.snapshots[partition] = snapshot
	for _, directory := range snapshot.Deltas() {
		s.Deltas.Total++
		if directory.Kind != acid.DeleteDelta {
			continue
		}
		for _, file := range directory.Files {
			read := FileRead{File: file, Table: s.step.Table, Partition: partition}
			listed := sourceFile{FileRead: read, deletes: true, opened: true}
			listed.stats.BytesRead = file.Content.Len()
			if bucket, numbered := layout.Bucket(file.Name); numbered && s.step.Buckets != nil && !s.wants(bucket) {
				listed.skip(s.step.BucketReason)
			}
			s.files = append(s.files, listed)
		}
	}
}

func (s *source) tallyDeltas() {
	if s.Deltas == nil {
		return
	}
	s.Deltas.Read = 0
	last := ""
	for i := range s.files { // which lists each directory's together
		file := &s.files[i]
		if directory := file.Path[:len(file.Path)-len(file.Name)]; directory != last && file.wasRead() {
			last = directory
			if name := path.Base(directory); file.deletes || strings.HasPrefix(name, string(acid.Delta)+"_") {
				s.Deltas.Read++
			}
		}
	}
}

// warnOfDeltas reports whether a table that is not transactional lies over a base or deltas, and if so says what that does.
func (s *source) warnOfDeltas(tx *warehouse.Tx, location string, node *vfs.Node) bool {
	for name, child := range node.Children().All() {
		if _, isWrite := acid.ParseName(name); !isWrite || !child.IsDir() {
			continue
		}
		if !s.metDirectory {
			tx.Note(diag.Warnf(NoteNotTransactional, s.step.Span, "`%s` was written by a transactional table, and `%s` is not one, so it "+
				"cannot tell which rows are still there. Copy the rows out with `INSERT … SELECT` from the table that wrote them.",
				name, s.Table).WithPath(vfs.Join(location, name)))
		}
		s.metDirectory = true
		return true
	}
	return false
}

// livingRows reads a partition whose files hold events.
type livingRows struct {
	partition *catalog.Partition
	merge     *acid.Merge
	scanner   *acid.Scanner
}

// openLiving moves to a file of events. The first file of a partition has its deletes read.
func (s *scanner) openLiving(r *reader, file *sourceFile) (serde.ScanStats, error) {
	if s.living == nil || s.living.partition != file.Partition {
		s.closeLiving()
		source := s.sources[s.step]
		merge, err := warehouse.NewMerge(s.ctx, r.format, warehouse.Listing{Transactions: source.snapshots[file.Partition]},
			s.settings.Profile())
		if err != nil {
			return serde.ScanStats{}, err
		}
		s.living = &livingRows{file.Partition, merge, merge.Scan(r.options, len(s.identity) > 0)}
		for i := range source.files {
			if other := &source.files[i]; other.deletes && other.Partition == file.Partition && other.pruned == "" {
				other.opened = true
			}
		}
	}
	r.Scanner = s.living.scanner.Scanner
	return s.living.scanner.Open(s.ctx, file.File)
}

//go:noinline
func (s *scanner) closeLiving() {
	if s.living != nil {
		s.living.merge.Close()
	}
}

// fillIdentity sets those of the scan's Identity columns that are wanted.
func (s *scanner) fillIdentity(columns []*vector.Vector, partition *catalog.Partition, rows []int32) {
	for i, position := range s.identity {
		switch t := s.step.Identity[position].Type; {
		case s.living == nil:
			columns[i] = vector.Constant(types.Null(t))
		case position == plan.IdentityRowID:
			ids := s.living.scanner.IDs()
			columns[i] = vector.New(t)
			columns[i].Resize(s.batch.Len)
			for _, row := range rows {
				columns[i].Set(row, acid.RowID{WriteID: ids[0].Int(row), Bucket: ids[1].Int(row), Row: ids[2].Int(row)}.Value(t))
			}
		case position != plan.IdentityPartition:
			columns[i] = s.living.scanner.IDs()[position-1]
		case partition == nil:
			columns[i] = vector.Constant(types.StringValue(""))
		default:
			columns[i] = vector.Constant(types.StringValue(partition.Name))
		}
	}
}
