package tasks

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/setting"
	"hivelab/engine/sorted"
	"hivelab/engine/warehouse/acid"
	"hivelab/engine/words"
)

// blockSize is that of HDFS.
const blockSize = 128 << 20

// File is one file that a scan reads.
type File struct {
	Path    string
	Size    int64
	Storage *catalog.Storage
	// Index is the scan's own name for it.
	Index int
}

// Input is what one scan reads.
type Input struct {
	Table string
	Files []File
	// HasBytes is false if Hadoop would start no mapper.
	HasBytes bool
	// Bucket returns the bucket of a file, if its name has one.
	Bucket func(File) (int, bool)
	// Seams tells whether a file can be read from the middle, and the sizes of its stripes if it has them.
	Seams func(File) (splittable bool, stripes []int64)
}

// Piece is the bytes of a file from From up to To.
type Piece struct {
	// File is its place among the stage's files.
	File     int
	From, To int64
	Rows     int64
}

// split is the input of one task.
type split struct {
	pieces []Piece
	bytes  int64
	bucket int
}

// add joins a piece to the one before it if it carries on from there.
//
//go:noinline
func (s *split) add(piece Piece) {
	s.bytes += piece.To - piece.From
	if last := len(s.pieces) - 1; last >= 0 && s.pieces[last].File == piece.File && s.pieces[last].To == piece.From {
		s.pieces[last].To = piece.To
		return
	}
	s.pieces = append(s.pieces, piece)
}

// splitter cuts one scan's files.
type splitter struct {
	Input
	settings catalog.Settings
	// uncut names a file that was too large for a split and could not be cut.
	uncut string
}

// Combines reports whether the session's input format is the one that combines small files.
func Combines(settings catalog.Settings) bool {
	return strings.HasSuffix(settings.Get(settings.ExecutionEngine().InputFormat), ".CombineHiveInputFormat")
}

// splits follows the session's input format, and says why it came to that many.
func (s *splitter) splits() (splits []split, reason string, err error) {
	engine := s.settings.ExecutionEngine()
	switch {
	case Combines(s.settings):
		limit := s.settings.Int(setting.MaxSplitSize)
		reason = fmt.Sprintf("Files are cut and combined into splits of about %s (`%s`).", words.Size(limit), setting.MaxSplitSize)
		if limit <= 0 {
			limit, reason = math.MaxInt64/2, "All files are combined into one split."
		}
		splits, err = s.combine(limit)
		largestFirst(splits)
	case engine.GroupsSplits:
		var pieces []Piece
		pieces, err = s.cutForTez()
		splits = s.groupByFormat(pieces)
		_, reason = s.groups(bytesOf(pieces), bytesOf(pieces))
	default:
		reason = "`HiveInputFormat` combines nothing: each file, or each block of a large one, has a mapper."
		splits, err = s.eachBlock()
	}
	if s.uncut != "" {
		reason += " `" + s.uncut + "` cannot be cut, so one task reads all of it."
	}
	return splits, reason, err
}

func (s *splitter) eachBlock() ([]split, error) {
	pieces, err := s.cutEach(max(s.settings.Int(setting.MinSplitSize), blockSize))
	splits := oneEach(pieces)
	largestFirst(splits)
	return splits, err
}

// uncombined is how MapReduce reads a transactional table, whatever the input format.
func (s *splitter) uncombined(table *catalog.Table) (splits []split, reason string, err error) {
	if s.settings.Profile().SplitsUpdates {
		splits, err = s.eachBlock()
		return splits, "MapReduce does not combine the files of a transactional table: each has a mapper.", err
	}
	// A partition's files stand together, so they fill one run of splits, by bucket.
	count, partition := max(table.Buckets.Count, 1), ""
	for i, each := range s.eachFile(count) {
		directory := path.Dir(s.Files[i].Path)
		if _, isWrite := acid.ParseName(path.Base(directory)); isWrite {
			directory = path.Dir(directory)
		}
		if directory != partition {
			splits, partition = append(splits, make([]split, count)...), directory
		}
		splits[len(splits)-count+each.bucket].add(each.pieces[0])
	}
	filled := splits[:0]
	for _, each := range splits {
		if each.pieces != nil {
			filled = append(filled, each)
		}
	}
	return filled, "A mapper reads one bucket of a transactional table, with all its deltas.", nil
}

// largestFirst is the order in which Hadoop numbers a job's tasks.
//
//go:noinline
func largestFirst(splits []split) {
	sorted.Stably(splits, func(a, b split) int { return cmp.Compare(b.bytes, a.bytes) })
}

//go:noinline
func oneEach(pieces []Piece) []split {
	splits := make([]split, len(pieces))
	for i, piece := range pieces {
		splits[i] = split{pieces: pieces[i : i+1], bytes: piece.To - piece.From}
	}
	return splits
}

//go:noinline
func (s *splitter) wholeFiles() []Piece {
	pieces := make([]Piece, len(s.Files))
	for i, file := range s.Files {
		pieces[i] = Piece{File: i, To: file.Size}
	}
	return pieces
}

// seams is Seams for a file that is about to be cut into pieces of this size.
func (s *splitter) seams(file File, size int64, before int) (splittable bool, stripes []int64, err error) {
	splittable, stripes = s.Seams(file)
	if !splittable {
		s.uncut = file.Path[strings.LastIndexByte(file.Path, '/')+1:]
	} else if int64(before)+file.Size/size > budget.MaxMappers {
		err = budget.Exceeded("splits of one table", budget.MaxMappers)
	}
	return splittable, stripes, err
}

// combine is CombineHiveInputFormat on a cluster of one node. Only files of one format share a split.
func (s *splitter) combine(limit int64) (splits []split, err error) {
	for _, pool := range s.byFormat(s.wholeFiles()) {
		open := split{pieces: make([]Piece, 0, min(len(pool), 1024))}
		for _, whole := range pool {
			splittable := false
			if whole.To > limit {
				if splittable, _, err = s.seams(s.Files[whole.File], limit, len(splits)); err != nil {
					return nil, err
				}
			}
			for piece := (Piece{File: whole.File}); ; piece.From = piece.To {
				switch left := whole.To - piece.From; {
				case !splittable || left <= limit:
					piece.To = whole.To
				case left < 2*limit:
					piece.To += left / 2
				default:
					piece.To += limit
				}
				open.add(piece)
				if open.bytes >= limit {
					splits, open = append(splits, open), split{}
				}
				if piece.To == whole.To {
					break
				}
			}
		}
		if len(open.pieces) > 0 {
			splits = append(splits, open)
		}
	}
	return splits, nil
}

// byFormat sorts pieces into pools that one reader could read.
func (s *splitter) byFormat(pieces []Piece) (pools [][]Piece) {
	first := s.Files[0].Storage
	if !slices.ContainsFunc(s.Files, func(file File) bool { return file.Storage != first }) {
		return [][]Piece{pieces}
	}
	var formats [][2]string
	for _, piece := range pieces {
		format := s.Files[piece.File].Storage.Format
		key := [2]string{format.InputFormat, format.SerDe}
		if !slices.Contains(formats, key) {
			formats, pools = append(formats, key), append(pools, nil)
		}
		pool := &pools[slices.Index(formats, key)]
		*pool = append(*pool, piece)
	}
	return pools
}

// cutEach is HiveInputFormat: text is cut at a size, with a tenth to spare for the last piece, and ORC between stripes.
func (s *splitter) cutEach(size int64) (pieces []Piece, err error) {
	stripesUpTo := max(s.settings.Int(setting.MaxSplitSize), 1)
	for i, file := range s.Files {
		var splittable bool
		var stripes []int64
		if file.Size > min(size, stripesUpTo) {
			if splittable, stripes, err = s.seams(file, size, len(pieces)); err != nil {
				return nil, err
			}
		}
		piece := Piece{File: i}
		for _, stripe := range stripes[:max(len(stripes)-1, 0)] {
			piece.To += stripe
			if piece.To-piece.From >= stripesUpTo {
				pieces, piece.From = append(pieces, piece), piece.To
			}
		}
		for splittable && stripes == nil && float64(file.Size-piece.From) > 1.1*float64(size) {
			piece.To += size
			pieces, piece.From = append(pieces, piece), piece.To
		}
		piece.To = file.Size
		pieces = append(pieces, piece)
	}
	return pieces, nil
}

// number reads a setting of Tez's own, which Hive neither lists nor checks.
func (s *splitter) number(name setting.Name, otherwise float64) float64 {
	if value, err := strconv.ParseFloat(s.settings.Get(name), 64); err == nil && value > 0 {
		return min(value, 1<<60)
	}
	return otherwise
}

// waves is how many tasks Tez aims for on a cluster with room for one at a time.
//
//go:noinline
func (s *splitter) waves() float64 { return s.number(setting.GroupWaves, 1.7) }

// cutForTez cuts files so that there may be a piece for each task that Tez aims for, and lists the largest first.
func (s *splitter) cutForTez() ([]Piece, error) {
	least := s.settings.Int(setting.MinSplitSize)
	if least <= 1 {
		least = min(blockSize/2, int64(s.number(setting.GroupMinSize, 50<<20)))
	}
	goal := bytesOf(s.wholeFiles()) / max(int64(s.waves()), 1)
	pieces, err := s.cutEach(max(least, min(goal, blockSize), 1))
	sorted.Stably(pieces, func(a, b Piece) int { return cmp.Compare(b.To-b.From, a.To-a.From) })
	return pieces, err
}

//go:noinline
func bytesOf(pieces []Piece) (bytes int64) {
	for _, piece := range pieces {
		bytes += piece.To - piece.From
	}
	return bytes
}

func (s *splitter) groupByFormat(pieces []Piece) (splits []split) {
	total := bytesOf(pieces)
	for _, pool := range s.byFormat(pieces) {
		splits = append(splits, s.group(pool, total)...)
	}
	return splits
}

// groups is how many tasks Tez aims for with some of a scan's bytes, and why.
func (s *splitter) groups(bytes, total int64) (int64, string) {
	if asked := int64(s.number(setting.GroupCount, 0)); asked > 0 {
		return asked, fmt.Sprintf("`%s` asks for %d groups of splits.", setting.GroupCount, asked)
	}
	wanted := max(int64(s.waves()*float64(bytes)/float64(max(total, 1))), 1)
	most, least := max(int64(s.number(setting.GroupMaxSize, 1<<30)), 1), max(int64(s.number(setting.GroupMinSize, 50<<20)), 1)
	switch {
	case bytes/wanted > most:
		return bytes/most + 1, fmt.Sprintf("Tez groups splits into tasks of up to %s (`%s`).", words.Size(most), setting.GroupMaxSize)
	case bytes/wanted < least:
		return bytes/least + 1, fmt.Sprintf("Tez wants about %s for each task (`%s`).", words.Size(least), setting.GroupMinSize)
	}
	return wanted, fmt.Sprintf("Tez aims for %s here (`%s`).", words.Plural(wanted, "task"), setting.GroupWaves)
}

// group is Tez's grouping of some of a scan's pieces, which have this many bytes in all.
func (s *splitter) group(pieces []Piece, total int64) (splits []split) {
	bytes := bytesOf(pieces)
	wanted, _ := s.groups(bytes, total)
	if wanted >= int64(len(pieces)) {
		return oneEach(pieces)
	}
	var open split
	for _, piece := range pieces {
		if len(open.pieces) > 0 && open.bytes+piece.To-piece.From > bytes/wanted {
			splits, open = append(splits, open), split{}
		}
		open.add(piece)
	}
	return append(splits, open)
}

// eachFile gives each file a split that knows its bucket.
func (s *splitter) eachFile(count int) []split {
	splits := oneEach(s.wholeFiles())
	for i, file := range s.Files {
		bucket, numbered := s.Bucket(file)
		if !numbered {
			bucket = i
		}
		splits[i].bucket = bucket % count
	}
	return splits
}

// byBucket gives each task files of one bucket. MapReduce, and a merge on any engine, has a task for each file.
func (s *splitter) byBucket(count int, merges bool) []split {
	splits := s.eachFile(count)
	if !s.settings.ExecutionEngine().GroupsSplits {
		if !merges {
			largestFirst(splits)
		}
		return splits
	}
	sorted.Stably(splits, func(a, b split) int { return a.bucket - b.bucket })
	if merges {
		return splits
	}
	var grouped []split
	var pieces []Piece
	total := bytesOf(s.wholeFiles())
	for i, each := range splits {
		pieces = append(pieces, each.pieces...)
		if i+1 < len(splits) && splits[i+1].bucket == each.bucket {
			continue
		}
		for _, group := range s.group(pieces, total) {
			group.bucket = each.bucket
			grouped = append(grouped, group)
		}
		pieces = nil
	}
	return grouped
}

// OneTask returns a stage that reads all of an input, and belongs to no job.
func OneTask(input Input) *Stage {
	stage := new(Graph).newStage(Fetch, 1, "")
	stage.Files, stage.Tasks[0].Pieces = input.Files, (&splitter{Input: input}).wholeFiles()
	return stage
}
