package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"hivelab/engine/words"
	"hivelab/lessons"
	"hivelab/site"
)

type packLessonsCommand struct {
	Dir  string `arg:"" optional:"" type:"existingdir" help:"A course or one lesson. Without it, the built-in course."`
	Out  string `short:"o" default:"hivelab.html" placeholder:"PATH" help:"A name that ends in .html makes one file; any other, a folder for a static host. The default is hivelab.html."`
	Full bool   `help:"Put Parquet, Zstandard, import and export into the one file too, which doubles its size. A folder always has them."`
}

func (c *packLessonsCommand) Run(streams *streams) error {
	files, err := site.Embedded()
	if err != nil {
		return err
	}
	if c.Dir != "" {
		course, err := soundCourse(c.Dir, streams.err)
		if err != nil {
			return err
		}
		files = files.WithCourse(course)
	}
	if !strings.EqualFold(filepath.Ext(c.Out), ".html") {
		if err := files.WriteDirectory(c.Out); err != nil {
			return err
		}
		fmt.Fprintf(streams.out, "Wrote the site to %s. Any static host can serve it.\n", c.Out)
		return nil
	}
	page := files.SingleFile(c.Full)
	if err := os.WriteFile(c.Out, page, 0o644); err != nil {
		return err
	}
	fmt.Fprintf(streams.out, "Wrote %s (%s). It opens in a browser with no server and no network.\n", c.Out, words.Size(int64(len(page))))
	return nil
}

// soundCourse compiles a course and runs all of it, since a mistake cannot be mended once the file is handed out.
func soundCourse(directory string, report io.Writer) ([]byte, error) {
	pack, err := lessons.CompileDir(directory)
	if err != nil {
		return nil, fmt.Errorf("the course does not compile:\n%w", err)
	}
	var mistakes lessons.Mistakes
	for _, lesson := range pack.Lessons() {
		mistakes = append(mistakes, pack.Verify(context.Background(), lesson)...)
	}
	if len(mistakes) > 0 {
		fmt.Fprintf(report, "%v\nNothing was written.\n", mistakes)
		return nil, errReported
	}
	return pack.JSON()
}
