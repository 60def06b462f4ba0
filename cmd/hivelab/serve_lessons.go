package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"hivelab/lessons"
)

// previewLessons serves the site with the course in a folder, compiled anew whenever the page asks for it.
// Mistakes take the course's place, so that the author sees them in the page.
func previewLessons(site http.Handler, directory string, report io.Writer) (http.Handler, error) {
	if _, err := lessons.CompileDir(directory); err != nil {
		return nil, fmt.Errorf("the course does not compile:\n%w", err)
	}
	routes := http.NewServeMux()
	routes.Handle("/", site)
	routes.HandleFunc("GET /course.json", func(w http.ResponseWriter, _ *http.Request) {
		var reply any
		reply, err := lessons.CompileDir(directory)
		if err != nil {
			fmt.Fprintln(report, err)
			reply = map[string]string{"mistakes": err.Error()}
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		_ = json.NewEncoder(w).Encode(reply) // a page that has gone needs no reply
	})
	return routes, nil
}
