// Command lessons writes the course's scripts for the recorder: DIR/VERSION/NAME.hql, with its data in a folder NAME.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"hivelab/lessons"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: lessons DIR")
	}
	pack, err := lessons.Builtin()
	if err != nil {
		log.Fatal(err)
	}
	for _, lesson := range pack.Lessons() {
		exercise := pack.Exercise(lesson)
		for name, script := range pack.Scripts(lesson) {
			stem := filepath.Join(os.Args[1], string(exercise.Hive), name)
			err = errors.Join(err, write(stem+".hql", []byte(script)), os.MkdirAll(stem, 0o755))
			for _, file := range exercise.Files {
				disk := map[bool]string{true: "local", false: "hdfs"}[file.Local]
				err = errors.Join(err, write(filepath.Join(stem, disk, file.Path), file.Content()))
			}
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}

func write(name string, content []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, content, 0o644))
}
