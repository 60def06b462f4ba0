// Generate writes seeded scripts of tables, awkward values, layouts, inserts and expressions, for real Hive to answer.
//
//	generate VERSION DIR FIRST_SEED LAST_SEED
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"
)

// Vectorised MapReduce in Hive 3.1 shuffles by the old hash whatever the table declares; see docs/compatibility.md.
var preambles = map[string]string{"3.1": "SET hive.vectorized.execution.enabled=false;\n"}

func main() {
	var arguments struct {
		Hive      string `arg:"" enum:"2.3,3.1,4"`
		Directory string `arg:""`
		First     uint64 `arg:""`
		Last      uint64 `arg:""`
	}
	kong.Parse(&arguments)
	if err := os.MkdirAll(arguments.Directory, 0o755); err != nil {
		log.Fatal(err)
	}
	for seed := arguments.First; seed <= arguments.Last; seed++ {
		name := filepath.Join(arguments.Directory, fmt.Sprintf("seed-%03d.hql", seed))
		if err := os.WriteFile(name, []byte(preambles[arguments.Hive]+generate(seed)), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
