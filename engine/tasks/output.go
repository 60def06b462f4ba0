package tasks

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/setting"
	"hivelab/engine/vector"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/diag"
)

// NoteFilesMerged is the note for the job that merges small files.
const NoteFilesMerged = "files-merged"

// Output is the tasks of a query as writers of files.
type Output struct {
	// KeepsFiles turns the merge job off.
	KeepsFiles bool
	// Names has the file of each writer. The first Owed of them are written even if they have no rows.
	Names []string
	Owed  int

	graph  *Graph
	target string
	// writerOf has the writer of each of the query's last tasks, and tasks has the first task of each writer.
	writerOf []int
	tasks    []*Task
	// toBuckets are the edges that lead to the reducers of a bucketed table.
	toBuckets []*Edge
	trails    []*Trail
}

// WriteTo ends the graph in a table or directory.
func (g *Graph) WriteTo(target string, buckets catalog.Buckets) *Output {
	o := &Output{graph: g, target: target, writerOf: make([]int, len(g.last))}
	g.Output = o
	o.nameFiles()
	if g.copied != nil {
		o.addMissingBuckets(buckets.Count)
	} else if buckets.Count > 0 {
		o.addBucketReducers(buckets)
	}
	writers := g.last
	if o.toBuckets != nil {
		writers = o.tasks
	}
	does(writers, "write "+target)
	for _, task := range writers {
		task.Stage.Target = target
	}
	return o
}

func (o *Output) nameFiles() {
	g := o.graph
	switch {
	case len(g.scans) == 0 && !o.Reduces() && (!g.engine.UnionDirectories || g.settings.Profile().UnitesValuesInOneTask):
		o.add(g.last[0], warehouse.TaskFileName(0)) // the branches of a union of values share a task
	case g.engine.UnionDirectories:
		o.nameByBranch()
	default:
		o.nameInOneJob()
	}
	idle := !o.Reduces() && len(g.scans) > 0
	for _, input := range g.inputs {
		idle = idle && !input.HasBytes
	}
	if g.engine.WritesEmptyFiles && !idle {
		o.Owed = len(o.Names)
		if o.tasks[o.Owed-1].Stage.relieves != nil {
			o.Owed--
		}
	}
}

//go:noinline
func (o *Output) add(task *Task, name string) int {
	o.tasks, o.Names = append(o.tasks, task), append(o.Names, name)
	return len(o.tasks) - 1
}

// Reduces reports whether the last tasks are those of one shuffle.
//
//go:noinline
func (o *Output) Reduces() bool { return o.graph.last[0].Stage.Kind == Reduce && !o.unites() }

//go:noinline
func (o *Output) unites() bool {
	last := o.graph.last
	final := last[len(last)-1].Stage
	return final != last[0].Stage && final.relieves != last[0].Stage
}

func (o *Output) nameByBranch() {
	last, branch := o.graph.last, 0
	for i, task := range last {
		name := warehouse.TaskFileName(task.Number)
		if i == 0 || task.Stage != last[i-1].Stage {
			branch++
		}
		if o.unites() {
			name = warehouse.UnionDirectory + strconv.Itoa(branch) + "/" + name
		}
		o.writerOf[i] = o.add(task, name)
	}
}

// nameInOneJob numbers the tasks of all branches together. Mappers count from the largest split down, and branches that read the
// same files share theirs.
func (o *Output) nameInOneJob() {
	last := o.graph.last
	order := make([]int, len(last))
	for i := range order {
		order[i] = i
	}
	if o.unites() && !slices.ContainsFunc(last, func(task *Task) bool { return task.Stage.Files == nil }) {
		sort.SliceStable(order, func(a, b int) bool { return last[order[a]].Bytes > last[order[b]].Bytes })
	}
	type splitStart struct {
		path         string
		offset, size int64
	}
	shared := map[splitStart]int{}
	for _, i := range order {
		task, name := last[i], warehouse.TaskFileName(len(o.tasks))
		if task.Stage.relieves != nil && !o.unites() {
			name = warehouse.TaskFileName(0) + "_1"
		}
		if len(task.Pieces) == 0 || !o.graph.engine.SharesMappers || !o.unites() {
			o.writerOf[i] = o.add(task, name)
			continue
		}
		start := splitStart{task.Stage.Files[task.Pieces[0].File].Path, task.Pieces[0].From, task.Bytes}
		if _, known := shared[start]; !known {
			shared[start] = o.add(task, name)
		}
		o.writerOf[i] = shared[start]
	}
}

// addBucketReducers adds the shuffle of a bucketed insert. With fewer reducers than buckets, each writes several.
func (o *Output) addBucketReducers(buckets catalog.Buckets) {
	g := o.graph
	most := g.settings.Int(setting.Reducers)
	if most <= 0 {
		most = max(g.settings.Int(setting.MaxReducers), 1)
	}
	count, reason := buckets.Count, "A bucketed table has a reducer for each bucket."
	if int64(count) > most {
		for count = int(most); buckets.Count%count != 0; {
			count--
		}
		reason = fmt.Sprintf("No more than %s may run, so each writes %d buckets.", words.Plural(most, "reducer"), buckets.Count/count)
	}
	sources, files := g.reread(g.last)
	if files != nil {
		o.toBuckets = append(o.toBuckets, files)
	}
	stage := g.start(Reduce, count, reason, "fill buckets")
	route := fmt.Sprintf("A row goes to the reducer of its bucket, `hash(%s) %% %d`.", strings.Join(buckets.Columns, ", "), buckets.Count)
	o.toBuckets = append(o.toBuckets, connect(Shuffle, sources, stage.Tasks, Dealer{Lanes: count}, route))
	o.tasks, stage.WritesBuckets = stage.Tasks, true
}

// Writer returns the place among Names of the file of one of the query's last tasks.
func (o *Output) Writer(task int) int { return o.writerOf[min(task, len(o.writerOf)-1)] }

// CountBucketed counts rows of a task on their way to these buckets. It may change the list.
func (o *Output) CountBucketed(task int, columns []*vector.Vector, rows, buckets []int32) {
	if len(o.toBuckets) > 1 {
		o.toBuckets[0].Count(task, nil, columns, rows, nil)
	}
	for k, bucket := range buckets {
		if int(bucket) >= len(o.tasks) {
			buckets[k] %= int32(len(o.tasks))
		}
	}
	o.toBuckets[len(o.toBuckets)-1].Count(task, nil, columns, rows, buckets)
}

// Follow keeps the way of the rows that have just joined a sample, which now has this many.
func (o *Output) Follow(sampled, task int, before *Trail) {
	for len(o.trails) < sampled {
		o.trails = append(o.trails, &Trail{Task: o.graph.Last(task), File: -1, Before: before})
	}
}

// Finish takes the files that the tasks wrote, and runs Hive's merge job over the small ones. That leaves bucketed tables alone.
func (o *Output) Finish(ctx context.Context, router *warehouse.Router, directories []*warehouse.Directory) ([]diag.Note, error) {
	for _, directory := range directories {
		for _, file := range directory.Files {
			task := o.tasks[file.Number%len(o.tasks)]
			task.files = append(task.files, file)
		}
	}
	g := o.graph
	wanted := g.engine.MergeAfterMappers
	if o.Reduces() || len(g.Joins) > 0 && g.Joins[len(g.Joins)-1].Converted {
		wanted = g.engine.MergeAfterReducers
	}
	if o.toBuckets != nil || g.copied != nil || o.KeepsFiles || !g.settings.Bool(wanted) {
		return nil, nil
	}
	merges := smallFiles(g.settings, directories)
	if len(merges) == 0 {
		return nil, nil
	}
	reason := fmt.Sprintf("The files of a directory average under %s (`%s`), and `%s` is on.",
		words.Size(g.settings.Int(setting.SmallFileSize)), setting.SmallFileSize, wanted)
	stage := g.start(Merge, len(merges), reason, "merge small files")
	stage.Target = o.target
	edge := connect(ViaFiles, o.tasks, stage.Tasks, Dealer{Lanes: len(merges)}, "A task joins small files of one directory into one.")
	saved := 0
	for number, each := range merges {
		merged, err := router.Merge(ctx, number, each.files)
		if err != nil {
			return nil, err
		}
		for _, file := range each.files {
			edge.add(file.Number, number, share{file.Rows, file.Content.Len()})
		}
		each.directory.Files = append(each.directory.Files, merged)
		stage.Tasks[number].files, stage.Tasks[number].FilesRead = []*warehouse.NewFile{merged}, len(each.files)
		saved += len(each.files) - 1
	}
	if saved == 0 {
		return nil, nil
	}
	return []diag.Note{diag.Infof(NoteFilesMerged, diag.Span{},
		"The tasks wrote small files, so Hive ran an extra job that merged them, leaving %s fewer. `%s` turns this on and off.",
		budget.Count(int64(saved)), wanted)}, nil
}

type merge struct {
	directory *warehouse.Directory
	files     []*warehouse.NewFile
	bytes     int64
}

// smallFiles takes the files out of each directory where they are small on average, and deals them to tasks, the largest first.
func smallFiles(settings catalog.Settings, directories []*warehouse.Directory) (merges []merge) {
	small := settings.Int(setting.SmallFileSize)
	target := max(settings.Int(setting.MergedFileSize), small)
	for _, directory := range directories {
		var total int64
		for _, file := range directory.Files {
			total += file.Content.Len()
		}
		if count := int64(len(directory.Files)); count < 2 || total/count >= small {
			continue
		}
		if total == 0 {
			if settings.Profile().MergesEmptyFilesAway {
				directory.Files = nil
			}
			continue
		}
		open := merge{directory: directory}
		for i, file := range directory.Files {
			open.files, open.bytes = append(open.files, file), open.bytes+file.Content.Len()
			if open.bytes >= target || i == len(directory.Files)-1 {
				merges, open = append(merges, open), merge{directory: directory}
			}
		}
		directory.Files = nil
	}
	sort.SliceStable(merges, func(a, b int) bool { return merges[a].bytes > merges[b].bytes })
	return merges
}
