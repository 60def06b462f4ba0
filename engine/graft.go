package engine

import (
	"path"

	"hivelab/engine/warehouse"
	"hivelab/vfs"
)

// PutTree copies what lies at a place's path in another snapshot, file or directory, to that place, as one step.
func (s *Session) PutTree(place warehouse.Place, from vfs.Snapshot) error {
	node := from.Stat(place.Path)
	return s.edit("Add "+path.Base(place.Path), func(tx *warehouse.Tx) error {
		return tx.Disk(place.Local).Graft(place.Path, node)
	})
}
