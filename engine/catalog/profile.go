package catalog

import (
	"cmp"
	"strings"
	"sync"

	"hivelab/engine/setting"
	"hivelab/engine/types"
)

// Version names a profile: "2.3", "3.1", "3.1-tez", "3.1-acid" or "4".
type Version string

// The versions of Hive that hivelab follows.
const (
	Hive2    Version = "2.3"
	Hive3    Version = "3.1"
	Hive3Tez Version = "3.1-tez"
	// Hive3ACID is 3.1 as Cloudera and Hortonworks set it up.
	Hive3ACID Version = "3.1-acid"
	Hive4     Version = "4"

	DefaultVersion = Hive3Tez
)

// Profile is one version of Hive, as a row of named behaviours. Code asks for a behaviour, never
// for a version. Differences in the defaults of settings are in settings.txt.
type Profile struct {
	Version Version
	// Major is the release whose grammar and reserved words apply.
	Major int
	// SiteSettings are the defaults that this kind of cluster changes in its hive-site.xml.
	SiteSettings map[setting.Name]string
	types.Rules
	QueryRules
	StatementRules
	TransactionRules

	defaultsLock sync.Mutex
	defaults     map[setting.Name]*Setting
}

// Profiles lists the profiles, oldest first.
var Profiles = []*Profile{
	{
		Version: Hive2, Major: 2, Rules: types.Hive2,
		QueryRules: hive2Queries, StatementRules: hive2Statements, TransactionRules: hive2Transactions,
	},
	hive3(Hive3, nil),
	hive3(Hive3Tez, map[setting.Name]string{setting.ExecutionEngine: "tez"}),
	hive3(Hive3ACID, map[setting.Name]string{
		setting.ExecutionEngine: "tez", setting.Concurrency: "true", setting.TransactionManager: TransactionManager,
		setting.CreateAsFull: "true", setting.CreateAsInsertOnly: "true", setting.DefaultManagedFormat: "ORC",
		warehouseSetting: "/warehouse/tablespace/managed/hive", externalSetting: "/warehouse/tablespace/external/hive",
	}),
	{
		Version: Hive4, Major: 4, Rules: types.Hive4,
		QueryRules: hive4Queries, StatementRules: hive4Statements, TransactionRules: hive4Transactions,
	},
}

func hive3(version Version, site map[setting.Name]string) *Profile {
	return &Profile{
		Version: version, Major: 3, Rules: types.Hive3, SiteSettings: site,
		QueryRules: hive3Queries, StatementRules: hive3Statements, TransactionRules: hive3Transactions,
	}
}

// The metastore reads these two when it starts, so SET does not move the warehouse.
var warehouseSetting, externalSetting = setting.Of("hive.metastore.warehouse.dir"), setting.Of("hive.metastore.warehouse.external.dir")

// WarehouseDir is where databases go.
func (p *Profile) WarehouseDir() string {
	return cmp.Or(p.SiteSettings[warehouseSetting], WarehouseDir)
}

// ExternalDir is where external tables go, or "" if they lie among the managed ones.
func (p *Profile) ExternalDir() string { return p.SiteSettings[externalSetting] }

// ProfileChoices names the profiles for a message: "2.3, 3.1, … or 4".
func ProfileChoices() string {
	var names []string
	for _, profile := range Profiles {
		names = append(names, string(profile.Version))
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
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
