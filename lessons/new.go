package lessons

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

//go:embed template
var template embed.FS

// New makes a folder with a small, working lesson in it.
func New(directory string) error {
	slug := folderName.FindStringSubmatch(filepath.Base(directory))[2]
	if slug == dataFolder || slices.Contains(reservedSlugs, slug) {
		return fmt.Errorf("%q cannot be a lesson's address, because a course uses that name itself.", slug)
	}
	if !slugForm.MatchString(slug) {
		return fmt.Errorf("%q cannot be a lesson's address. Name the folder like 01-first-table: small letters, digits and hyphens.", slug)
	}
	if entries, _ := os.ReadDir(directory); len(entries) > 0 { // any other trouble with it shows when copying
		return fmt.Errorf("%s is not empty, so no lesson was made there.", directory)
	}
	source, err := fs.Sub(template, "template")
	if err != nil {
		return err
	}
	return os.CopyFS(directory, source)
}
