// Package server answers the requests of package offload.
package server

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/klauspost/compress/flate"

	"hivelab/engine/serde/heavy/wire"
	"hivelab/engine/transfer/importer"
	"hivelab/vfs"
)

// job is an import, or an archive being written.
type job struct {
	files    importer.Import
	arriving []byte
	plan     *importer.Plan
	made     vfs.Snapshot

	archive *zip.Writer
	entry   io.Writer
	packed  bytes.Buffer
}

var jobs sync.Map // of *job, by id

// Handle answers one request. Its first number names the job.
func Handle(ctx context.Context, m *wire.Message) (reply *wire.Message, err error) {
	kept, _ := jobs.LoadOrStore(m.Numbers[0], new(job))
	j, number, reply := kept.(*job), m.Numbers[1], &wire.Message{Blobs: make([][]byte, 1)}
	switch m.Op {
	case wire.EndJob:
		j.files.Close()
		jobs.Delete(m.Numbers[0])
	case wire.StartFile:
		j.arriving = make([]byte, 0, number)
	case wire.ContinueFile:
		j.arriving = append(j.arriving, m.Blobs[0]...)
	case wire.AddFile:
		err = j.files.Add(ctx, m.Name, vfs.NewContent(j.arriving))
		j.arriving = nil
	case wire.PlanImport:
		reply.Blobs[0], err = j.propose(ctx, m.Blobs[0], m.Blobs[1])
	case wire.ListFiles:
		return j.listFiles(ctx)
	case wire.ReadFile:
		var content *vfs.Content
		if content, err = j.made.Read(m.Name); err == nil {
			reply.Blobs[0] = content.Slice(number, number+vfs.ChunkSize)
		}
	default:
		err = j.zip(m)
		reply.Blobs[0] = j.packed.Next(j.packed.Len())
	}
	return reply, err
}

func (j *job) propose(ctx context.Context, targetJSON, optionsJSON []byte) (planJSON []byte, err error) {
	var target importer.Target
	var options importer.Options
	if j.plan = nil; json.Unmarshal(targetJSON, &target) != nil || json.Unmarshal(optionsJSON, &options) != nil {
		return nil, errors.New("The request is not valid.")
	}
	plan, err := j.files.Plan(ctx, target, options)
	if err != nil {
		return nil, err
	}
	j.plan = plan
	return json.Marshal(plan)
}

// listFiles answers with the plan's path as its name, and with the script and then each file's path as its blobs.
func (j *job) listFiles(ctx context.Context) (list *wire.Message, err error) {
	if j.plan.Questions != nil {
		return nil, &j.plan.Questions[0]
	}
	j.made, err = j.plan.Files(ctx, vfs.Options{})
	list = &wire.Message{Name: j.plan.Path, Blobs: [][]byte{[]byte(j.plan.Script)}}
	for name, node := range j.made.Walk("/") {
		if node.IsFile() {
			list.Numbers, list.Blobs = append(list.Numbers, node.Bytes()), append(list.Blobs, []byte(name))
		}
	}
	return list, err
}

func (j *job) zip(m *wire.Message) (err error) {
	if j.archive == nil {
		deflater, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only for an unknown level
		j.archive = zip.NewWriter(&j.packed)
		j.archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
			deflater.Reset(w)
			return deflater, nil
		})
	}
	header := &zip.FileHeader{Name: m.Name, Modified: time.Unix(m.Numbers[1], 0).UTC()}
	switch m.Op {
	case wire.ZipEnd:
		return j.archive.Close()
	case wire.ZipDeflated:
		header.Method = zip.Deflate
		fallthrough
	case wire.ZipStored:
		if j.entry, err = j.archive.CreateHeader(header); err != nil {
			return err
		}
	}
	_, err = j.entry.Write(m.Blobs[0])
	return err
}
