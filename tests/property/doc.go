// Package property checks, on seeded random tables and queries, that an answer depends only on a
// table's rows: not on its partitions, buckets or format, the batch size, or what the optimiser does.
package property
