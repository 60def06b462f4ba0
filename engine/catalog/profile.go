package catalog

import "hivelab/engine/types"

// Version names a profile: "2.3", "3.1" or "4".
type Version string

// The versions of Hive that hivelab follows.
const (
	Hive2 Version = "2.3"
	Hive3 Version = "3.1"
	Hive4 Version = "4"

	DefaultVersion = Hive3
)

// Profile is one version of Hive, as a row of named behaviours. Code asks for a behaviour, never
// for a version. Differences in the defaults of settings are in settings.txt.
type Profile struct {
	Version Version
	// Major is the release whose grammar and reserved words apply.
	Major int
	types.Rules

	// BucketingVersion is the hash that new tables get: 1 is Java's hashCode, 2 is Murmur3.
	BucketingVersion int
	// RewritesLoad turns a LOAD that needs rows to be routed into an INSERT.
	RewritesLoad bool
	// TranslatesToExternal makes a plain CREATE TABLE external, with purge.
	TranslatesToExternal bool
	// PurgesExternal honours the table property external.table.purge.
	PurgesExternal bool
	// ValuesAreStrings passes every value of INSERT … VALUES through a text table.
	ValuesAreStrings bool
	// InfersPartitionClause takes an INSERT with no PARTITION clause as fully dynamic.
	InfersPartitionClause bool
	// PartitionsCTAS allows CREATE TABLE … PARTITIONED BY (names) AS SELECT.
	PartitionsCTAS bool
	// RepairDrops allows MSCK … ADD, DROP and SYNC PARTITIONS.
	RepairDrops bool
}

// Profiles lists the profiles, oldest first.
var Profiles = []*Profile{
	{
		Version:          Hive2,
		Major:            2,
		Rules:            types.Hive2,
		BucketingVersion: 1,
		ValuesAreStrings: true,
	},
	{
		Version:               Hive3,
		Major:                 3,
		Rules:                 types.Hive3,
		BucketingVersion:      2,
		RewritesLoad:          true,
		InfersPartitionClause: true,
		RepairDrops:           true,
	},
	{
		Version:               Hive4,
		Major:                 4,
		Rules:                 types.Hive4,
		BucketingVersion:      2,
		RewritesLoad:          true,
		TranslatesToExternal:  true,
		PurgesExternal:        true,
		InfersPartitionClause: true,
		PartitionsCTAS:        true,
		RepairDrops:           true,
	},
}

// ProfileOf returns the profile of a version, or nil if there is none. The empty version is the default.
func ProfileOf(version Version) *Profile {
	if version == "" {
		version = DefaultVersion
	}
	for _, profile := range Profiles {
		if profile.Version == version {
			return profile
		}
	}
	return nil
}
