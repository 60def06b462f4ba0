// Package conformance replays what real Apache Hive did with each script in cases, and with each generated one.
// docs/compatibility.md says how the recordings are made, and how a case marks a known difference.
package conformance
