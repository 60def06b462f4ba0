package warehouse

import (
	"context"
	"slices"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/serde"
	"hivelab/engine/setting"
	"hivelab/engine/sorted"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/vector/distinct"
	"hivelab/vfs"
)

// UnionDirectory starts the name of the directory that Tez gives each branch of a UNION ALL.
const UnionDirectory = "HIVE_UNION_SUBDIR_"

// The first sampleRows of an insert's rows are kept to show where they went, and then the first of each later task, up to mostSampled.
const sampleRows, mostSampled = 40, 60

// hopelessValue is a length at which a partition value is refused before it is escaped. A shorter one that is too long is refused,
// and named, as its directory is made.
const hopelessValue = 1 << 20

// Route says how an insert's rows are spread over directories and files.
type Route struct {
	Format *serde.Format
	// Dynamic lists the partition columns whose values follow the data columns in each row.
	Dynamic []catalog.Column
	// Buckets names columns of Format. With buckets, the hash picks a row's file; without, its task does.
	Buckets       catalog.Buckets
	BucketVersion int
	// Tasks names the file of each task that rows come from.
	Tasks []string
	// Owed is how many of the first Tasks leave a file even if they have no rows.
	Owed int
	// Bucketed, if set, is told the bucket of each row. It may change the list.
	Bucketed func(columns []*vector.Vector, rows, buckets []int32)
}

// Directory is what an insert wrote for one partition, or for its whole target if nothing is dynamic.
type Directory struct {
	// Name and Values cover the dynamic partition columns only.
	Name   string
	Values []string
	// Files are in the order of their numbers once the router has finished.
	Files []*NewFile
	Rows  int64

	byNumber map[int]*NewFile
}

// SampledRow is one of the first rows of an insert, or the first of a task.
type SampledRow struct {
	Values    []types.Value
	Directory *Directory
	File      *NewFile
}

// Router does the work of Hive's shuffle and file sink in one pass. Close it when done.
type Router struct {
	Route
	Sample       []SampledRow
	sampledTask  int
	sampledBytes int64
	// DefaultPartition is the value that NULL is filed under.
	DefaultPartition string

	settings    catalog.Settings
	writer      *serde.Writer
	directories map[string]*Directory
	fileCount   int
	// opened counts, by task or bucket, the directories that it has written to.
	opened     []int
	mostOpened int

	keys       distinct.Index
	targets    []target // for each key
	bucketKeys []int
	numbers    *vector.Vector
	hashes     []int32
	files      []int32

	// sorter is set while rows must wait: all those of a sorted table, and the first few for any buckets.
	sorter *sorter
}

type target struct {
	directory *Directory
	file      *NewFile
}

// NewRouter returns a router with no rows.
func NewRouter(route Route, settings catalog.Settings) (*Router, error) {
	writer, err := route.Format.NewWriter(serde.WriteOptions{Setting: settings.Lookup})
	if err != nil {
		return nil, err
	}
	r := &Router{Route: route, settings: settings, writer: writer, directories: map[string]*Directory{}, numbers: vector.New(types.Int)}
	r.DefaultPartition, r.opened = settings.DefaultPartition(), make([]int, max(route.Buckets.Count, len(route.Tasks)))
	for _, name := range route.Buckets.Columns {
		r.bucketKeys = append(r.bucketKeys, r.columnIndex(name))
	}
	if route.Buckets.Count > 0 {
		r.sorter = newSorter(route, settings, writer)
	}
	if len(route.Dynamic) == 0 {
		r.directories[""] = &Directory{byNumber: map[int]*NewFile{}}
	}
	return r, nil
}

func (r *Route) columnIndex(name string) int {
	return slices.IndexFunc(r.Format.Columns, func(column types.Field) bool { return column.Name == name })
}

// Close gives back the router's memory.
func (r *Router) Close() {
	r.writer.Close()
	if r.sorter != nil {
		r.sorter.memory.Close()
	}
}

// Counts tells how many directories have rows so far, the most that one task has written to, and the files in all.
func (r *Router) Counts() (directories, perTask, files int64) {
	return int64(len(r.directories)), int64(r.mostOpened), int64(r.fileCount)
}

// Add routes rows of a task. The columns are those of the format, then the dynamic ones.
func (r *Router) Add(ctx context.Context, task int, columns []*vector.Vector, rows []int32) error {
	if len(rows) == 0 {
		return nil
	}
	data, keys := columns[:len(r.Format.Columns)], slices.Clip(columns[len(r.Format.Columns):])
	numbers := r.fileNumbers(task, data, rows)
	if r.Buckets.Count > 0 && r.Bucketed != nil {
		r.Bucketed(columns, rows, r.hashes)
	}
	if len(keys) == 0 || len(r.Tasks) > 1 || r.Buckets.Count > 0 {
		keys = append(keys, numbers)
	}
	ids, fresh := r.keys.Add(keys, rows)
	for _, row := range fresh {
		if err := r.open(keys[:len(r.Dynamic)], row, int(numbers.Int(row))); err != nil {
			return err
		}
	}
	files := slices.Grow(r.files[:0], len(ids))[:len(ids)]
	for k, id := range ids {
		files[k] = r.targets[id].file.id
	}
	r.files = files
	r.sample(task, data, rows, ids)
	if r.sorter != nil && len(r.Buckets.SortedBy) == 0 && r.sorter.rows+len(rows) > fewRows {
		if err := r.sorter.drain(ctx, false); err != nil {
			return err
		}
		r.sorter = nil
	}
	if r.sorter != nil {
		return r.sorter.add(data, rows, files)
	}
	return r.writer.Write(ctx, data, rows, files)
}

// fileNumbers returns each row's bucket, or its task if there are no buckets.
func (r *Router) fileNumbers(task int, data []*vector.Vector, rows []int32) *vector.Vector {
	if r.Buckets.Count == 0 {
		return vector.Constant(types.IntValue(types.Int, int64(task)))
	}
	keys := make([]*vector.Vector, len(r.bucketKeys))
	for i, column := range r.bucketKeys {
		keys[i] = data[column]
	}
	r.hashes = slices.Grow(r.hashes[:0], len(rows))[:len(rows)]
	vector.BucketHashes(r.BucketVersion, keys, rows, r.hashes)
	r.numbers.Resize(int(rows[len(rows)-1]) + 1)
	buckets, count := r.numbers.Ints, r.Buckets.Count
	for k, hash := range r.hashes {
		r.hashes[k] = int32(types.Bucket(hash, count))
		buckets[rows[k]] = int64(r.hashes[k])
	}
	return r.numbers
}

// open finds the file for a key seen for the first time. NULL and "" are two keys with one directory.
func (r *Router) open(dynamic []*vector.Vector, row int32, number int) error {
	values := make([]string, len(dynamic))
	for i, column := range dynamic {
		values[i] = PartitionText(column.Value(row), r.settings)
		if len(values[i]) > hopelessValue {
			return vfs.ErrNameTooLong
		}
	}
	name := PartitionName(r.Dynamic, values)
	directory := r.directories[name]
	if directory == nil {
		directory = &Directory{Name: name, Values: values, byNumber: map[int]*NewFile{}}
		r.directories[name] = directory
	}
	if directory.byNumber[number] == nil {
		if err := r.newFile(directory, number); err != nil {
			return err
		}
		r.opened[number]++
		r.mostOpened = max(r.mostOpened, r.opened[number])
	}
	r.targets = append(r.targets, target{directory, directory.byNumber[number]})
	return nil
}

func (r *Router) newFile(directory *Directory, number int) error {
	r.fileCount++
	if r.fileCount > budget.MaxFilesWritten {
		return budget.Exceeded("files written by one statement", budget.MaxFilesWritten)
	}
	name := TaskFileName(number)
	if r.Buckets.Count == 0 {
		name = r.Tasks[number]
	}
	file := &NewFile{Name: name + r.writer.Extension(), HasRows: true, Number: number, id: r.writer.NewFile()}
	directory.byNumber[number] = file
	directory.Files = append(directory.Files, file)
	return nil
}

// sampleBytes bounds a sample of long rows, which nothing pays for.
const sampleBytes = 256 << 10

func (r *Router) sample(task int, data []*vector.Vector, rows, ids []int32) {
	wanted := sampleRows
	if task > r.sampledTask {
		wanted, r.sampledTask = max(sampleRows, min(len(r.Sample)+1, mostSampled)), task
	}
	for k := 0; k < len(rows) && len(r.Sample) < wanted && r.sampledBytes <= sampleBytes; k++ {
		for _, column := range data {
			r.sampledBytes += column.SizeOf(rows[k : k+1])
		}
		if r.sampledBytes > sampleBytes {
			return
		}
		values := make([]types.Value, len(data))
		for i, column := range data {
			values[i] = column.Value(rows[k])
		}
		to := r.targets[ids[k]]
		r.Sample = append(r.Sample, SampledRow{Values: values, Directory: to.directory, File: to.file})
	}
}

// Finish closes the files and returns their directories by name.
func (r *Router) Finish(ctx context.Context) ([]*Directory, error) {
	if r.sorter != nil {
		if err := r.sorter.drain(ctx, true); err != nil {
			return nil, err
		}
	}
	directories := make([]*Directory, 0, len(r.directories))
	for _, directory := range r.directories {
		directories = append(directories, directory)
	}
	sorted.By(directories, func(a, b *Directory) int { return strings.Compare(a.Name, b.Name) })
	owed := r.filesOwed()
	if owed*len(directories) > budget.MaxFilesWritten {
		return nil, budget.Exceeded("files written by one statement", budget.MaxFilesWritten)
	}
	for _, directory := range directories {
		if err := r.addEmptyFiles(directory, owed); err != nil {
			return nil, err
		}
		sorted.By(directory.Files, func(a, b *NewFile) int { return a.Number - b.Number })
		for _, file := range directory.Files {
			content, err := r.writer.Finish(ctx, file.id)
			if err != nil {
				return nil, err
			}
			file.Content, file.Rows = content, r.writer.Rows(file.id)
			if file.Rows == 0 && r.Format.File.EmptyHasNoBytes {
				file.Content = vfs.NewContent()
			}
			directory.Rows += file.Rows
		}
	}
	return directories, nil
}

// filesOwed is the number of files that each directory gets even where they have no rows: on MapReduce, one for each
// bucket or task. Tez leaves them out, unless there are fewer reducers than buckets and each opens all its files.
func (r *Router) filesOwed() int {
	reducers := int(r.settings.Int(setting.Reducers))
	sprays := reducers > 0 && reducers < r.Buckets.Count && r.fileCount > 0
	switch {
	case !r.settings.ExecutionEngine().WritesEmptyFiles && !sprays:
		return 0
	case r.Buckets.Count == 0 && len(r.Dynamic) == 0:
		return r.Owed
	}
	return r.Buckets.Count
}

func (r *Router) addEmptyFiles(directory *Directory, count int) error {
	for number := range count {
		if directory.byNumber[number] == nil {
			if err := r.newFile(directory, number); err != nil {
				return err
			}
		}
	}
	return nil
}
