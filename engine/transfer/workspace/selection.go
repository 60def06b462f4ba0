package workspace

import (
	"path"
	"slices"

	"hivelab/engine/catalog"
	"hivelab/engine/warehouse"
	"hivelab/vfs"
)

// maxLinkEntries stops the search for a link's files early in a warehouse that could never fit in one.
const maxLinkEntries = 20_000

// Selection is what a link carries: the sample state, with the user's own files added.
type Selection struct {
	State *warehouse.State
	// Files counts those that are not samples.
	Files int
}

// SelectAll returns the state as it is, but with base's own nodes for the files that are the same in both.
func SelectAll(base, state *warehouse.State) (Selection, error) {
	selected := *state
	picker := picker{removals: true, wanted: func(string, *vfs.Node) bool { return true }}
	selected.HDFS, selected.Local = picker.overlay(base.HDFS, state.HDFS), picker.overlay(base.Local, state.Local)
	return Selection{&selected, picker.files}, picker.err
}

// SelectInputs returns base with the files that a script needs to run from the start: the local disk, and
// what HDFS holds that no statement made. history ends with the current state.
func SelectInputs(base *warehouse.State, history []*warehouse.State) (Selection, error) {
	state := history[len(history)-1]
	selected := *base
	selected.Settings = catalog.Settings{Version: state.Settings.Version}
	picker := picker{wanted: func(string, *vfs.Node) bool { return true }}
	selected.Local = picker.overlay(base.Local, state.Local)

	isInput := inputTest(state)
	// LOAD moves an input into its table. One that is gone altogether was deleted, and must not be shared.
	live := contentsOf(state.HDFS)
	picker.wanted = func(name string, node *vfs.Node) bool { return live[node.Content()] && isInput(name, node) }
	for i, earlier := range slices.Backward(history[:len(history)-1]) {
		for change := range vfs.Diff(earlier.HDFS, history[i+1].HDFS) {
			if change.New == nil && !selected.HDFS.Exists(change.Path) && !state.HDFS.Exists(change.Path) {
				selected.HDFS = picker.add(selected.HDFS, change.Path, change.Old)
			}
		}
	}
	picker.wanted = isInput
	selected.HDFS = picker.overlay(selected.HDFS, state.HDFS)
	return Selection{&selected, picker.files}, picker.err
}

// inputTest tells the files of HDFS that the user brought from those that statements wrote or copied there.
func inputTest(state *warehouse.State) func(name string, node *vfs.Node) bool {
	owned, read := map[string]bool{catalog.WarehouseDir: true, warehouse.ScratchDir: true}, map[string]bool{}
	for table := range state.Catalog.Tables {
		places := owned
		if !table.OwnsFiles(state.Profile()) {
			places = read
		}
		places[table.Location] = true
		for partition := range table.Partitions.Values() {
			places[partition.Location] = true
		}
	}
	local := contentsOf(state.Local)
	return func(name string, node *vfs.Node) bool {
		if !node.IsFile() || local[node.Content()] {
			return false
		}
		written, _ := path.Match("[0-9][0-9][0-9][0-9][0-9][0-9]_[0-9]*", path.Base(name)) // the pattern is valid
		for above := path.Dir(name); above != "/"; above = path.Dir(above) {
			if owned[above] || read[above] && written {
				return false
			}
		}
		return true
	}
}

func contentsOf(disk vfs.Snapshot) map[*vfs.Content]bool {
	contents := map[*vfs.Content]bool{}
	for _, node := range disk.Walk("/") {
		if node.IsFile() {
			contents[node.Content()] = true
		}
	}
	return contents
}

type picker struct {
	wanted   func(name string, node *vfs.Node) bool
	removals bool
	files    int
	err      error
}

// overlay returns base with the wanted files and directories of disk.
func (p *picker) overlay(base, disk vfs.Snapshot) vfs.Snapshot {
	result := base
	for change := range vfs.Diff(base, disk) {
		switch {
		case p.err != nil:
			return result
		case change.New == nil && (p.removals || disk.Exists(change.Path)):
			edited := result.Edit(vfs.Options{})
			_ = edited.RemoveAll(change.Path) // it fails only beneath a file that has taken a directory's place
			result = edited.Snapshot()
		case change.New == nil:
		case change.Old.IsFile() && change.New.IsFile() && change.Old.Content().Equal(change.New.Content()):
		default:
			result = p.add(result, change.Path, change.New)
		}
	}
	return result
}

func (p *picker) add(disk vfs.Snapshot, name string, node *vfs.Node) vfs.Snapshot {
	if p.err != nil || !p.wanted(name, node) {
		return disk
	}
	edited := disk.Edit(vfs.Options{Clock: node.ModTime})
	if node.IsDir() {
		p.err = edited.MkdirAll(name)
	} else {
		p.err = edited.Graft(name, node)
		p.files++
	}
	if p.files > maxLinkEntries {
		p.err = ErrTooBigForLink
	}
	return edited.Snapshot()
}
