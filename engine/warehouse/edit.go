package warehouse

import (
	"time"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/vfs"
	"hivelab/vfs/snapmap"
)

// TableEdit is a private copy of a table, which takes many changes cheaply until Save.
type TableEdit struct {
	*catalog.Table
	tx    *Tx
	owner *snapmap.Owner
}

// Edit starts to change a table.
func (tx *Tx) Edit(table *catalog.Table) *TableEdit {
	changed := *table
	return &TableEdit{Table: &changed, tx: tx, owner: new(snapmap.Owner)}
}

// Save puts the table in the catalog, and ends the edit.
func (e *TableEdit) Save() { e.tx.Catalog = e.tx.Catalog.WithTable(e.Table) }

// NewPartition returns a partition in its usual place, which has yet to be Put.
func (e *TableEdit) NewPartition(values []string) (*catalog.Partition, error) {
	if e.Partitions.Len() >= budget.MaxPartitions {
		return nil, budget.Exceeded("partitions in a table", budget.MaxPartitions)
	}
	name := PartitionName(e.PartitionColumns, values)
	created := e.tx.Latest.Add(time.Nanosecond)
	e.tx.Latest = created
	return &catalog.Partition{Name: name, Values: values, Location: vfs.Join(e.Location, name), Storage: e.Storage, Created: created}, nil
}

// Put adds or replaces a partition. What Table.Whole returned goes back into the table itself.
func (e *TableEdit) Put(partition *catalog.Partition) {
	if partition.Name == "" {
		e.Location, e.Storage, e.Stats = partition.Location, partition.Storage, partition.Stats
		return
	}
	e.Partitions = e.Partitions.SetAs(e.owner, partition.Name, partition)
}

// Remove forgets a partition.
func (e *TableEdit) Remove(partition *catalog.Partition) {
	e.Partitions = e.Partitions.DeleteAs(e.owner, partition.Name)
}

// SetStats replaces a partition's statistics.
func (e *TableEdit) SetStats(partition *catalog.Partition, stats catalog.Stats) {
	changed := *partition
	changed.Stats = stats
	e.Put(&changed)
}
