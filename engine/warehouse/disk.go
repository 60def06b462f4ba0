package warehouse

import "hivelab/vfs"

// Disk returns the local disk or HDFS.
func (s *State) Disk(local bool) vfs.Snapshot {
	if local {
		return s.Local
	}
	return s.HDFS
}
