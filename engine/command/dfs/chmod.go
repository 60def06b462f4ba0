package dfs

import (
	"io/fs"
	"strconv"
	"strings"

	"hivelab/engine/words"
	"hivelab/parser/diag"
)

func chmod(c *call) error {
	mode := c.operands[0]
	if _, valid := changedMode(0, mode.Value); !valid {
		return diag.Errorf(KindUsage, mode.Span(), "%s is not a mode that hivelab takes.", words.Code(mode.Value)).WithHint("Write it like `755` or `g+w`.")
	}
	matches, err := c.expand(c.operands[1:], false, false)
	changed := 0
	for _, each := range matches {
		disk := c.tx.Disk(each.Local)
		for name, node := range disk.Snapshot().Walk(each.Path) {
			bits, _ := changedMode(node.Mode().Perm(), mode.Value)
			if err := disk.Chmod(name, bits); err != nil {
				return err
			}
			if changed++; !c.flags["-R"] {
				break
			}
		}
	}
	c.Summary = "Set the mode of " + words.Plural(changed, "path")
	c.tx.Note(diag.Infof("permissions-not-enforced", diag.Span{}, "`dfs -ls` shows the new mode, but hivelab has one user, whom nothing is refused."))
	return err
}

// changedMode applies an octal mode, or clauses such as "g+w,o-rx".
func changedMode(mode fs.FileMode, text string) (fs.FileMode, bool) {
	if octal, err := strconv.ParseUint(text, 8, 9); err == nil {
		return fs.FileMode(octal), len(text) >= 3
	}
	for clause := range strings.SplitSeq(text, ",") {
		at := strings.IndexAny(clause, "+-=")
		if at < 0 || strings.Trim(clause[:at], "ugoa") != "" || strings.Trim(clause[at+1:], "rwx") != "" {
			return 0, false
		}
		var who, what fs.FileMode
		for _, letter := range clause {
			who |= map[rune]fs.FileMode{'u': 0o700, 'g': 0o070, 'o': 0o007, 'a': 0o777}[letter]
			what |= map[rune]fs.FileMode{'r': 0o444, 'w': 0o222, 'x': 0o111}[letter]
		}
		if who == 0 {
			who = 0o777
		}
		mode = map[byte]fs.FileMode{'+': mode | who&what, '-': mode &^ (who & what), '=': mode&^who | who&what}[clause[at]]
	}
	return mode, true
}
