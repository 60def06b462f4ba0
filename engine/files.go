package engine

import (
	"errors"
	"fmt"
	"path"

	"github.com/hack-pad/hackpadfs"

	"hivelab/engine/budget"
	"hivelab/engine/warehouse"
	"hivelab/vfs"
)

// PutFile makes or replaces a file, and its parents, as a step.
func (s *Session) PutFile(place warehouse.Place, content *vfs.Content) error {
	if content.Len() > budget.MaxFileBytes {
		return budget.Exceeded("bytes in a file", budget.MaxFileBytes)
	}
	name := vfs.Clean(place.Path)
	return s.edit("Add "+path.Base(name), func(tx *warehouse.Tx) error {
		disk := tx.Disk(place.Local)
		if disk.Stat(name).IsDir() {
			return fmt.Errorf("`%s` is a directory. Give the file a name inside it.", name)
		}
		err := disk.Put(name, content)
		if errors.Is(err, hackpadfs.ErrNotDir) {
			return fmt.Errorf("`%s` cannot be made, because part of that path is a file.", name)
		}
		return err
	})
}

// PutTree copies what lies at a place's path in another snapshot, file or directory, to that place, as one step.
func (s *Session) PutTree(place warehouse.Place, from vfs.Snapshot) error {
	node := from.Stat(place.Path)
	return s.edit("Add "+path.Base(place.Path), func(tx *warehouse.Tx) error {
		return tx.Disk(place.Local).Graft(place.Path, node)
	})
}

// KeepAdded sets the current step's Added, which later steps carry on. Nil stops that.
func (s *Session) KeepAdded(added *warehouse.State) { s.Step().Added = added }

// RemoveFile deletes a file or a whole directory, as a step.
func (s *Session) RemoveFile(place warehouse.Place) error {
	name := vfs.Clean(place.Path)
	if !s.State().Disk(place.Local).Exists(name) {
		return fmt.Errorf("There is nothing at `%s`.", name)
	}
	return s.edit("Delete "+path.Base(name), func(tx *warehouse.Tx) error {
		return tx.Disk(place.Local).RemoveAll(name)
	})
}
