// Package offload reaches the importer and the zip writer, which are too large for the first download. In the
// browser they run in the module of heavy codecs; natively they are linked in. Files cross in pieces, so that
// neither side holds one twice.
package offload

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"path"
	"sync/atomic"

	"hivelab/engine/budget"
	"hivelab/engine/serde"
	"hivelab/engine/serde/heavy"
	"hivelab/engine/serde/heavy/wire"
	"hivelab/engine/transfer/importer"
	"hivelab/vfs"
)

// linked answers requests where the server is part of the program.
var linked func(context.Context, *wire.Message) (*wire.Message, error)

// Job names what the server keeps between calls: one import, or one archive. The zero value is ready to use.
type Job struct{ id int64 }

var jobs atomic.Int64

func (j *Job) call(ctx context.Context, op wire.Op, name string, number int64, blobs ...[]byte) (*wire.Message, error) {
	if j.id == 0 {
		j.id = jobs.Add(1)
	}
	request := &wire.Message{Op: op, Name: name, Numbers: []int64{j.id, number}, Blobs: blobs}
	if linked != nil {
		return linked(ctx, request)
	}
	for {
		reply, err := heavy.Call(ctx, request)
		if err != nil || reply.Op != wire.Paused {
			return reply, err
		}
		budget.Advance(ctx, budget.Progress{Rows: reply.Numbers[0], Bytes: reply.Numbers[1], TotalBytes: reply.Numbers[2]})
		if err := budget.Tick(ctx); err != nil {
			return nil, err
		}
		request = &wire.Message{Op: wire.Resume}
	}
}

// Close drops what the server keeps.
func (j *Job) Close() {
	if j.id != 0 {
		_, _ = j.call(context.Background(), wire.EndJob, "", 0) // a server that has gone keeps nothing
		j.id = 0
	}
}

// Add is importer.Import.Add, for a file of a known size.
func (j *Job) Add(ctx context.Context, name string, size int64, from io.Reader) error {
	if size > budget.MaxFileBytes {
		return budget.Exceeded("bytes in a file", budget.MaxFileBytes)
	}
	budget.Advance(ctx, budget.Progress{TotalBytes: size})
	buffer := make([]byte, min(size, vfs.ChunkSize))
	_, err := j.call(ctx, wire.StartFile, name, size)
	for left := size; left > 0 && err == nil; left -= vfs.ChunkSize {
		piece := buffer[:min(left, vfs.ChunkSize)]
		if _, err = io.ReadFull(from, piece); err == nil {
			_, err = j.call(ctx, wire.ContinueFile, name, 0, piece)
		}
		budget.Advance(ctx, budget.Progress{Bytes: int64(len(piece))})
		err = errors.Join(err, budget.Tick(ctx))
	}
	if err == nil {
		_, err = j.call(ctx, wire.AddFile, name, 0)
	}
	return err
}

// Plan is importer.Import.Plan, with its options and its answer in JSON.
func (j *Job) Plan(ctx context.Context, target importer.Target, options []byte) (json.RawMessage, error) {
	encoded, _ := json.Marshal(target) // it holds only text and numbers
	reply, err := j.call(ctx, wire.PlanImport, "", 0, encoded, options)
	if err != nil {
		return nil, err
	}
	return reply.Blobs[0], nil
}

// Files is importer.Plan.Files for the last plan, which it writes onto disk. It also returns the plan's Path and Script.
func (j *Job) Files(ctx context.Context, disk *vfs.Disk) (root, script string, err error) {
	list, err := j.call(ctx, wire.ListFiles, "", 0)
	if err != nil {
		return "", "", err
	}
	var memory budget.Account
	defer memory.Close()
	for i, size := range list.Numbers {
		name := string(list.Blobs[i+1])
		var chunks [][]byte
		for at := int64(0); at < size; at += vfs.ChunkSize {
			piece, err := j.call(ctx, wire.ReadFile, name, at)
			if err = errors.Join(err, memory.Grow(min(size-at, vfs.ChunkSize)), budget.Tick(ctx)); err != nil {
				return "", "", err
			}
			chunks = append(chunks, piece.Blobs[0])
		}
		if err := disk.Put(name, vfs.NewContent(chunks...)); err != nil {
			return "", "", err
		}
	}
	return list.Name, string(list.Blobs[0]), nil
}

// Zip writes a disk as an archive, empty directories too.
func Zip(ctx context.Context, disk vfs.Snapshot, to io.Writer) error {
	var job Job
	defer job.Close()
	send := func(op wire.Op, name string, number int64, blobs ...[]byte) error {
		reply, err := job.call(ctx, op, name, number, blobs...)
		if err == nil {
			_, err = to.Write(reply.Blobs[0])
		}
		return errors.Join(err, budget.Tick(ctx))
	}
	budget.Advance(ctx, budget.Progress{TotalBytes: disk.Root().Bytes()})
	for name, node := range disk.Walk("/") {
		op, content := wire.ZipStored, node.Content()
		if name == "/" {
			continue
		} else if node.IsDir() {
			name, content = name+"/", vfs.Text("")
		} else if err := content.Load(); err != nil {
			return err
		} else if content.Len() > 512 && !serde.Sniff(content).Columnar() && !serde.IsPacked(path.Ext(name)) {
			op = wire.ZipDeflated
		}
		const pieceBytes = 512 << 10
		for at := int64(0); at == 0 || at < content.Len(); at, op = at+pieceBytes, wire.ZipMore {
			piece := content.Slice(at, at+pieceBytes)
			budget.Advance(ctx, budget.Progress{Bytes: int64(len(piece))})
			if err := send(op, name[1:], node.ModTime().Unix(), piece); err != nil {
				return err
			}
		}
	}
	return send(wire.ZipEnd, "", 0)
}
