// Command course prints the built-in course as the site's course.json.
package main

import (
	"log"
	"os"

	"hivelab/lessons"
)

func main() {
	log.SetFlags(0)
	pack, err := lessons.Builtin()
	if err != nil {
		log.Fatal(err)
	}
	encoded, err := pack.JSON()
	if err == nil {
		_, err = os.Stdout.Write(encoded)
	}
	if err != nil {
		log.Fatal(err)
	}
}
