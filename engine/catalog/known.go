package catalog

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Setting describes a setting that a version of Hive knows.
type Setting struct {
	Name string
	// Type is "boolean", "int", "long", "float" or "string".
	Type       string
	Default    string
	HasDefault bool
	// Choices lists the only values that Hive accepts, where it has such a list.
	Choices []string
	// Help is a sentence about a setting that has an effect here, and empty for the others.
	Help string
}

// settingsText has a line for each setting: its name, its type, and its default in each profile, separated by
// tabs. A default is "=value", "?" for none, "-" where that version lacks the setting, or empty for "as before".
// A last field lists the choices.
//
//go:embed settings.txt
var settingsText string

var settingLines = sync.OnceValue(func() map[string]string {
	lines := make(map[string]string, strings.Count(settingsText, "\n"))
	for line := range strings.Lines(settingsText) {
		name, rest, _ := strings.Cut(line[:len(line)-1], "\t")
		lines[name] = rest
	}
	return lines
})

// Setting describes a setting, and reports whether this version knows it.
func (p *Profile) Setting(name string) (Setting, bool) {
	rest, found := settingLines()[CurrentName(name)]
	if !found {
		return Setting{}, false
	}
	setting := Setting{Name: name, Help: settingHelp[CurrentName(name)]}
	setting.Type, rest, _ = strings.Cut(rest, "\t")
	var field, latest, own string
	for _, profile := range Profiles {
		if field, rest, _ = strings.Cut(rest, "\t"); field != "" {
			latest = field
		}
		if profile == p {
			own = latest
		}
	}
	if own == "-" {
		return Setting{}, false
	}
	if own != "?" {
		setting.Default, setting.HasDefault = own[1:], true
	}
	if rest != "" {
		setting.Choices = strings.Split(rest, ",")
	}
	return setting, true
}

// KnownSettings lists the settings that this version knows: those with an effect here first, then by name.
func (p *Profile) KnownSettings() []Setting {
	var effective, others []Setting
	for _, name := range slices.Sorted(maps.Keys(settingLines())) {
		switch setting, known := p.Setting(name); {
		case known && setting.Help != "":
			effective = append(effective, setting)
		case known:
			others = append(others, setting)
		}
	}
	return append(effective, others...)
}

// CurrentName turns a name that Hadoop has deprecated into the one that replaced it.
func CurrentName(name string) string {
	switch name {
	case "mapred.reduce.tasks":
		return Reducers
	case "mapred.output.compression.codec":
		return CompressionCodec
	case "mapred.input.dir.recursive":
		return RecursiveInput
	}
	return name
}
