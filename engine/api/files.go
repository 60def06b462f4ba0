package api

import (
	"fmt"
	"io"
	"unicode/utf8"

	"hivelab/engine/budget"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/vfs"
)

// editableBytes is the size of the largest file that opens in the page's editor.
const editableBytes = 1 << 20

func init() {
	register("put", putFile)
	register("remove", removeFile)
	register("text", fileText)
}

type placeInput struct{ Disk, Path string }

func (p placeInput) place() (warehouse.Place, error) {
	if p.Disk != "local" && p.Disk != "hdfs" {
		return warehouse.Place{}, fmt.Errorf("There is no disk called %q. Choose local or hdfs.", p.Disk)
	}
	return warehouse.Place{Local: p.Disk == "local", Path: vfs.Clean(p.Path)}, nil
}

func (c *call) decodePlace() (warehouse.Place, error) {
	var input placeInput
	if err := c.decode(&input); err != nil {
		return warehouse.Place{}, err
	}
	return input.place()
}

// upload reads the request's body straight into the chunks that will hold it.
func (c *call) upload() (*vfs.Content, error) {
	size := c.request.ContentLength
	if size > budget.MaxFileBytes {
		return nil, budget.Exceeded("bytes in a file", budget.MaxFileBytes)
	}
	var chunks [][]byte
	for ; size > 0; size -= vfs.ChunkSize {
		chunk := make([]byte, min(size, vfs.ChunkSize))
		if _, err := io.ReadFull(c.request.Body, chunk); err != nil {
			return nil, err
		}
		chunks = append(chunks, chunk)
	}
	return vfs.NewContent(chunks...), nil
}

func putFile(c *call) (any, error) {
	query := c.request.URL.Query()
	place, err := placeInput{Disk: query.Get("disk"), Path: query.Get("path")}.place()
	if err != nil {
		return nil, err
	}
	content, err := c.upload()
	if err != nil {
		return nil, err
	}
	err = c.lab.session.PutFile(place, content)
	return c.lab.status(), err
}

func removeFile(c *call) (any, error) {
	place, err := c.decodePlace()
	if err != nil {
		return nil, err
	}
	err = c.lab.session.RemoveFile(place)
	return c.lab.status(), err
}

func (l *lab) read(place warehouse.Place) (*vfs.Content, error) {
	node := l.session.State().Disk(place.Local).Stat(place.Path)
	if !node.IsFile() {
		return nil, fmt.Errorf("There is no file at `%s`.", place.Path)
	}
	return node.Content(), nil
}

func isEditable(content *vfs.Content) bool {
	return content.Len() <= editableBytes && utf8.Valid(content.Bytes())
}

func fileText(c *call) (any, error) {
	place, err := c.decodePlace()
	if err != nil {
		return nil, err
	}
	content, err := c.lab.read(place)
	if err != nil {
		return nil, err
	}
	if !isEditable(content) {
		return nil, fmt.Errorf("Only UTF-8 text of up to %s can be edited here.", words.Size(editableBytes))
	}
	return map[string]string{"text": string(content.Bytes())}, nil
}
