package site

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
)

// SingleFile returns the site as one page that needs no server and no network.
// The codecs, for Parquet and Zstandard, about double its size.
func (s Site) SingleFile(withCodecs bool) []byte {
	names := []string{"hivelab.wasm", "zones.json", courseName}
	if withCodecs {
		names = append(names, "codecs.wasm")
	}
	var assets []byte
	for _, name := range names {
		assets = fmt.Appendf(assets, `<script type="text/plain" data-hivelab-asset="%s">`, name)
		assets = base64.StdEncoding.AppendEncode(assets, s[name])
		assets = append(assets, "</script>\n"...)
	}
	// The licences travel with the code. Nothing in them may end the comment.
	licenses := bytes.ReplaceAll(unpack(s["licenses.txt"]), []byte("--"), []byte("- -"))
	assets = fmt.Appendf(assets, "<!--\n%s\n-->", bytes.ReplaceAll(licenses, []byte("--"), []byte("- -")))
	return bytes.Replace(unpack(s[templateName]), []byte("<!--hivelab-assets-->"), assets, 1)
}

// WriteDirectory writes the site into a directory, for any static host.
func (s Site) WriteDirectory(directory string) error {
	if err := os.MkdirAll(directory, 0o755); err != nil {
		return err
	}
	for name, packed := range s {
		if name == templateName {
			continue
		}
		if err := os.WriteFile(filepath.Join(directory, name), unpack(packed), 0o644); err != nil {
			return err
		}
	}
	return nil
}
