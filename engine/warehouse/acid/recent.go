package acid

import (
	"slices"
	"sync"
	"sync/atomic"

	"hivelab/engine/budget"
	"hivelab/engine/vector"
	"hivelab/vfs"
)

// recent keeps the changes of the last snapshot that had many, as serde keeps decoded columns.
var recent struct {
	sync.Mutex
	changes *decoded
}

// listed keeps the last listing. A statement asks for it several times, and the next one finds little that is new.
var listed atomic.Pointer[listing]

type listing struct {
	location string
	node     *vfs.Node
	// byName has all the bases and deltas, in the order of their names.
	byName   []Directory
	snapshot Snapshot
}

// decoded is what a Merge has read of a snapshot.
type decoded struct {
	// directories starts with one for the originals.
	directories []Directory
	packs       bool
	changes     changes
	// firstIDs numbers the files of plain rows, which were loaded or came before the table was transactional.
	firstIDs map[string]RowID
	// dead holds the answers of DeadLines by path, under recent's lock.
	dead map[string][]int64
	// living holds columns of batches without their dead rows, under the same lock.
	living      map[livingKey]*vector.Vector
	livingBytes int64
}

type livingKey struct {
	format, path string
	line         int64
	rows, column int
}

const mostLivingBytes = 96 << 20

// livingOf returns the selected rows of a column, or nil if there is no room to keep them.
func (d *decoded) livingOf(key livingKey, column *vector.Vector, rows func() []int32) *vector.Vector {
	recent.Lock()
	defer recent.Unlock()
	const bytesPerValue = 16
	bytes := int64(key.rows) * bytesPerValue
	switch kept := d.living[key]; {
	case kept != nil && (kept.Coded() || !column.Coded()): // else the column has been coded since
		return kept
	case kept != nil:
	case d != recent.changes || d.livingBytes >= mostLivingBytes || !budget.TryReserve(bytes):
		return nil
	default:
		d.livingBytes += bytes
	}
	d.living[key] = vector.New(column.Type)
	d.living[key].Gather(column, rows())
	return d.living[key]
}

func init() {
	budget.OnPressure(budget.DecodeCache, func(int64) {
		remember(nil)
		listed.Store(nil)
	})
}

// recall returns what is remembered of these directories, or of the first few as before a write, or else an empty record.
func recall(directories []Directory, packs bool) *decoded {
	recent.Lock()
	defer recent.Unlock()
	last := recent.changes
	if last == nil || last.packs != packs || len(last.directories) > len(directories) {
		return &decoded{}
	}
	for i, directory := range last.directories {
		if !slices.Equal(directory.Files, directories[i].Files) {
			return &decoded{}
		}
	}
	return last
}

func remember(d *decoded) {
	recent.Lock()
	defer recent.Unlock()
	if recent.changes != nil {
		budget.Release(recent.changes.bytes() + recent.changes.livingBytes)
		recent.changes.living = nil
	}
	recent.changes = nil
	if d != nil && budget.TryReserve(d.bytes()) {
		recent.changes, d.living = d, map[livingKey]*vector.Vector{}
	}
}

func (d *decoded) bytes() int64 { return int64(len(d.changes.sorted)) * changeBytes }
