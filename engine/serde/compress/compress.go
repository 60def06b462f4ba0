// Package compress packs and unpacks single blocks. Deflate and Snappy are built in, and the other
// codecs are reached through package heavy.
package compress

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync"

	"github.com/golang/snappy"
	"github.com/klauspost/compress/flate"

	"hivelab/engine/serde/columnar"
	"hivelab/engine/serde/heavy"
	"hivelab/engine/serde/heavy/wire"
)

// Codec is a kind of compression, by the name that the inspector shows.
type Codec string

// The codecs. LZO is only ever refused.
const (
	None      Codec = "uncompressed"
	Deflate   Codec = "zlib"
	Snappy    Codec = "Snappy"
	Zstandard Codec = wire.Zstandard
	LZ4       Codec = wire.LZ4
	Brotli    Codec = wire.Brotli
	LZO       Codec = "LZO"
)

var (
	deflaters = sync.Pool{New: func() any {
		w, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only for an unknown level
		return w
	}}
	inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}
)

// Pack compresses a block.
func (c Codec) Pack(ctx context.Context, block []byte) ([]byte, error) {
	switch c {
	case Snappy:
		return snappy.Encode(nil, block), nil
	case Deflate:
		w := deflaters.Get().(*flate.Writer)
		defer deflaters.Put(w)
		packed := bytes.NewBuffer(make([]byte, 0, len(block)/2))
		w.Reset(packed)
		_, err := w.Write(block)
		err = errors.Join(err, w.Close())
		return packed.Bytes(), err
	}
	return heavy.Transform(ctx, wire.Pack, string(c), block, 0)
}

// Unpack restores a block of at most limit bytes.
func (c Codec) Unpack(ctx context.Context, packed []byte, limit int) (block []byte, err error) {
	switch c {
	case LZO:
		return nil, columnar.Corrupt("it is compressed with LZO, which hivelab does not support.")
	case Snappy:
		if size, _ := snappy.DecodedLen(packed); size > limit {
			return nil, c.Damaged()
		}
		block, err = snappy.Decode(nil, packed)
	case Deflate:
		r := inflaters.Get().(io.Reader)
		defer inflaters.Put(r)
		out := bytes.NewBuffer(make([]byte, 0, min(4*len(packed), limit)+bytes.MinRead))
		if err = r.(flate.Resetter).Reset(bytes.NewReader(packed), nil); err == nil {
			_, err = out.ReadFrom(io.LimitReader(r, int64(limit)+1))
		}
		block = out.Bytes()
	default:
		return heavy.Transform(ctx, wire.Unpack, string(c), packed, limit)
	}
	if err != nil || len(block) > limit {
		return nil, c.Damaged()
	}
	return block, nil
}

// Damaged is the error for bytes that the codec cannot unpack.
func (c Codec) Damaged() error { return wire.Damaged(string(c)) }
