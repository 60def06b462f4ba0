package tree

import (
	"strings"

	"hivelab/engine/words"
)

// Text draws nodes as the `tree` command would, one a line.
func Text(nodes []Node) string {
	var text strings.Builder
	var rails []string
	for _, node := range nodes {
		rails = rails[:max(0, node.Level-2)]
		text.WriteString(strings.Join(rails, ""))
		if node.Level > 1 {
			branch, rail := "├── ", "│   "
			if node.Position == node.Siblings {
				branch, rail = "└── ", "    "
			}
			text.WriteString(branch)
			rails = append(rails, rail)
		}
		text.WriteString(strings.ReplaceAll(node.Name, "\n", `\n`))
		if node.Kind != File && node.Kind != Bucket && node.Kind != Slot {
			text.WriteByte('/')
		}
		if facts := node.facts(); len(facts) > 0 {
			text.WriteString("  (" + strings.Join(facts, ", ") + ")")
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (n Node) facts() []string {
	facts := append([]string{}, n.Tags...)
	if n.Rows != nil && *n.Bytes+*n.Rows > 0 {
		facts = append(facts, words.Plural(*n.Rows, "row"))
	}
	if n.Bytes != nil && *n.Bytes > 0 && !n.Expanded {
		facts = append(facts, words.Size(*n.Bytes))
	}
	if n.Change != "" {
		facts = append(facts, string(n.Change))
	}
	if n.Read != "" {
		facts = append(facts, strings.Replace(string(n.Read), "partly", "partly read", 1))
	}
	if n.Mismatch != nil {
		facts = append(facts, n.Mismatch.Label)
	}
	return facts
}
