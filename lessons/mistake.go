package lessons

import (
	"fmt"
	"strings"
)

// Mistake is something for an author to mend. Line is 0 if it is about a whole file or folder.
type Mistake struct {
	File    string
	Line    int
	Message string
}

func (m Mistake) String() string {
	if m.Line == 0 {
		return fmt.Sprintf("%s: %s", m.File, m.Message)
	}
	return fmt.Sprintf("%s:%d: %s", m.File, m.Line, m.Message)
}

// Mistakes is the error of a course that does not compile.
type Mistakes []Mistake

func (m Mistakes) Error() string {
	lines := make([]string, len(m))
	for i, each := range m {
		lines[i] = each.String()
	}
	return strings.Join(lines, "\n")
}

func (m *Mistakes) add(file string, line int, format string, values ...any) {
	*m = append(*m, Mistake{file, line, fmt.Sprintf(format, values...)})
}
