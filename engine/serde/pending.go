package serde

import (
	"context"
	"errors"

	"hivelab/engine/serde/columnar"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/vfs"
)

var errPending = errors.New("ORC and Parquet are not written yet.")

type stripedFile struct{ layout *columnar.Layout }
type stripeWriter struct{}
type codec struct{ name, extension string }

func codecOf(string) *codec                                                          { return nil }
func (w *Writer) outputCodec() (*codec, error)                                       { return nil, nil }
func (w *Writer) storedText(_ context.Context, c *vfs.Content) (*vfs.Content, error) { return c, nil }
func (f *Format) plainText(_ context.Context, _ string, c *vfs.Content) (*vfs.Content, error) {
	return c, nil
}
func openColumnar(context.Context, Kind, *vfs.Content, *types.Rules) (columnar.Reader, error) {
	return nil, errPending
}
func (f *Format) openStriped(context.Context, *vfs.Content) (*stripedFile, error) {
	return nil, errPending
}
func (f *Format) inspectStripes(context.Context, string, *vfs.Content, int64, int) (*Page, error) {
	return nil, errPending
}
func (s *stripedFile) read(context.Context, *Format, int, []int) ([]*vector.Vector, error) {
	return nil, errPending
}
func (s *stripedFile) plan(*Format, ScanOptions) ([]int, ScanStats) { return nil, ScanStats{} }
func (w *Writer) newStripeWriter() (*stripeWriter, error)           { return nil, errPending }
func (s *stripeWriter) newFile()                                    {}
func (s *stripeWriter) write(context.Context, []*vector.Vector, []int32, []int32) error {
	return errPending
}
func (s *stripeWriter) finish(context.Context, int32) (*vfs.Content, error) { return nil, errPending }

// Concatenate merges ORC files by copying their stripes, as ALTER TABLE … CONCATENATE does. Files
// that differ from the first in columns or compression cannot join it, and their indexes are
// returned in left.
func Concatenate(ctx context.Context, names []string, files []*vfs.Content) (merged *vfs.Content, left []int, err error) {
	return nil, nil, errPending
}
