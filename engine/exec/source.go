package exec

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/serde"
	"hivelab/engine/setting"
	"hivelab/engine/warehouse"
	"hivelab/engine/warehouse/acid"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

// KindNotAFile is the kind of the error for a directory where a table's files should be.
const KindNotAFile diag.Kind = "not-a-file"

// NoteDirectoryIgnored is the note for such a directory that a job passes over.
const NoteDirectoryIgnored = "directory-ignored"

// source is the files of the partitions that one scan chose.
type source struct {
	ScanReads
	step  *plan.Scan
	files []sourceFile
	// fetched says that Hive would read the files without a job.
	fetched      bool
	metDirectory bool
	// fromStatistics says that the metastore answered, and stopped why the scan may have ended early.
	fromStatistics bool
	stopped        string
	// unlisted adds up the partitions that were pruned.
	unlisted warehouse.Size
	// snapshots holds what lies in each partition of a transactional table.
	snapshots map[*catalog.Partition]*acid.Snapshot
	// skewExplanation tells what became of the directories of a skewed table.
	skewExplanation string
}

type sourceFile struct {
	FileRead
	// pruned says why the file need not be opened.
	pruned string
	// lastOffset, if not 0, is where the last row of a sample by size may start.
	lastOffset int64
	// opened and stats are a forecast until the job runs.
	opened bool
	stats  serde.ScanStats
	// cutShort says that the scan ended inside the file.
	cutShort bool
	// deletes says that the file holds no rows, only the ids of deleted ones.
	deletes bool
}

func (j *Job) chooseFiles(ctx context.Context, tx *warehouse.Tx) (err error) {
	disk := tx.State().HDFS
	var sources []*source
	j.reads = nil
	add := func(n *plan.Node, step *plan.Scan) {
		s := &source{step: step, fetched: j.query.Fetched,
			ScanReads: ScanReads{Table: strings.TrimPrefix(step.Table.FullName(), tx.Catalog.Current+"."), Explanation: step.Explanation}}
		s.Columns, s.SkippedColumns = step.ColumnsRead(n)
		j.sources[step], sources = s, append(sources, s)
		if err == nil {
			err = s.list(ctx, tx, disk)
		}
	}
	j.query.Root.Walk(func(n *plan.Node) {
		if step, ok := n.Step.(*plan.Scan); ok {
			add(n, step)
		}
	})
	if counted := j.query.Counted; counted != nil {
		add(&plan.Node{}, counted)
		j.sources[counted].fromStatistics = true
		for i := range j.sources[counted].files {
			j.sources[counted].files[i].skip(counted.Explanation)
		}
	}
	for _, s := range sources {
		j.reads = j.reads.With(&Reads{Scans: []*ScanReads{&s.ScanReads}, sources: []*source{s}})
	}
	j.tally()
	return err
}

func (s *source) list(ctx context.Context, tx *warehouse.Tx, disk vfs.Snapshot) error {
	table := s.step.Table
	if !table.IsPartitioned() {
		return s.listDirectory(tx, disk, table.Location, nil)
	}
	s.unlisted = warehouse.SizeOfOthers(disk, table, s.step.Partitions, tx.Settings)
	for _, partition := range s.step.Partitions {
		if err := s.listDirectory(tx, disk, partition.Location, partition); err != nil {
			return err
		}
		if err := budget.Tick(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *source) prunedPartitions(yield func(*catalog.Partition) bool) {
	chosen := s.step.Partitions
	for _, partition := range s.step.Table.Partitions.All() {
		if len(chosen) > 0 && chosen[0] == partition {
			chosen = chosen[1:]
		} else if !yield(partition) {
			return
		}
	}
}

func (s *source) listDirectory(tx *warehouse.Tx, disk vfs.Snapshot, location string, partition *catalog.Partition) error {
	table := s.step.Table
	layout := warehouse.LayoutOf(table, partition, tx.Settings)
	listing := layout.List(disk, location)
	files, inside := listing.Files, listing.Unread
	overDeltas := !table.IsTransactional() && s.warnOfDeltas(tx, location, disk.Stat(location))
	if len(inside) > 0 && !overDeltas {
		fix := diag.InsertBefore("Read directories too", diag.Span{}, setting.RecursiveInput.Set("true")+";\n")
		if s.fetched {
			return diag.Errorf(KindNotAFile, s.step.Span, "`%s` is a directory, and Hive expects only files in `%s`.", inside[0], location).
				WithHint("Move its files up, or have Hive look inside directories.").WithFix(fix)
		}
		if !s.metDirectory {
			tx.Note(diag.Warnf(NoteDirectoryIgnored, s.step.Span, "Hive does not look inside `%s`, so its rows are left out.", inside[0]).
				WithPath(inside[0]).WithFix(fix))
		}
		s.metDirectory = true
	}
	first := len(s.files)
	for _, file := range files {
		s.files = append(s.files, s.forecast(file, partition))
	}
	s.files = append(s.files[:first], s.pruneSkewed(tx, disk, partition, s.files[first:])...)
	s.skipFiles(tx, layout, s.files[first:])
	if listing.Transactions != nil {
		s.listDeltas(layout, listing.Transactions, partition)
	}
	return nil
}

//go:noinline
func (s *source) forecast(file warehouse.File, partition *catalog.Partition) sourceFile {
	return sourceFile{FileRead: FileRead{File: file, Table: s.step.Table, Partition: partition}, opened: true,
		stats: serde.ScanStats{BytesRead: file.Content.Len()}}
}

// start drops the forecast.
func (s *source) start() {
	for i := range s.files {
		s.files[i].opened = false
	}
}

// Dependencies is the JSON that EXPLAIN DEPENDENCY prints.
func (j *Job) Dependencies() string {
	type table struct {
		Name string            `json:"tablename"`
		Kind catalog.TableKind `json:"tabletype"`
	}
	type partition struct {
		Name string `json:"partitionName"`
	}
	tables, partitions := []table{}, []partition{}
	named := slices.Clone(j.query.Views)
	seen := map[*catalog.Partition]bool{}
	for _, s := range j.reads.all() {
		if !slices.Contains(named, s.step.Table) {
			named = append(named, s.step.Table)
		}
		chosen, pruned := j.named[s.step]
		if !pruned {
			chosen = s.step.Partitions
		}
		for _, p := range chosen {
			if !seen[p] {
				seen[p], partitions = true, append(partitions, partition{s.step.Table.Database + "@" + s.step.Table.Name + "@" + p.Name})
			}
		}
	}
	for _, t := range named {
		tables = append(tables, table{t.Database + "@" + t.Name, t.Kind})
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(struct { // strings always encode
		Tables     []table     `json:"input_tables"`
		Partitions []partition `json:"input_partitions"`
	}{tables, partitions})
	return strings.TrimSpace(text.String())
}
