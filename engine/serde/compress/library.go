//go:build !firstmodule

package compress

import (
	"bytes"
	"compress/bzip2"
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/golang/snappy"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
	"github.com/pierrec/lz4/v4"

	"hivelab/engine/budget"
	"hivelab/parser/diag"
)

// The options are constant and valid, so the constructors cannot fail.
var (
	zstdEncoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
		return e
	})
	zstdDecoders = sync.Pool{New: func() any {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
		return d
	}}
	deflaters = sync.Pool{New: func() any {
		w, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only for an unknown level
		return w
	}}
	inflaters   = sync.Pool{New: func() any { return flate.NewReader(nil) }}
	gzipWriters = sync.Pool{New: func() any {
		w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed)
		return w
	}}
)

func init() {
	zlibService.Serve(packZlib)
	packService.Serve(func(ctx context.Context, r blockRequest) ([]byte, error) { return pack(ctx, r.Codec, r.Block) })
	unpackService.Serve(func(_ context.Context, r blockRequest) ([]byte, error) { return unpack(r.Codec, r.Block, r.Limit) })
}

// stream is a compressor that can be used again.
type stream interface {
	io.WriteCloser
	Reset(io.Writer)
}

func packStream(ctx context.Context, w stream, data []byte) ([]byte, error) {
	const pieceBytes = 256 << 10
	packed := bytes.NewBuffer(make([]byte, 0, min(len(data), pieceBytes)/2))
	w.Reset(packed)
	for piece := range slices.Chunk(data, pieceBytes) {
		_, err := w.Write(piece)
		if err := errors.Join(err, budget.Tick(ctx)); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return packed.Bytes(), err
}

func packPooled(ctx context.Context, pool *sync.Pool, data []byte) ([]byte, error) {
	w := pool.Get().(stream)
	defer pool.Put(w)
	return packStream(ctx, w, data)
}

func packZlib(ctx context.Context, request zlibRequest) ([]byte, error) {
	level := zlib.BestSpeed
	if request.Best {
		level = zlib.BestCompression
	}
	w, _ := zlib.NewWriterLevel(nil, level) // fails only for an unknown level
	return packStream(ctx, w, request.Data)
}

func pack(ctx context.Context, codec Codec, block []byte) ([]byte, error) {
	switch codec {
	case Snappy:
		return snappy.Encode(nil, block), nil
	case Deflate:
		return packPooled(ctx, &deflaters, block)
	case Zstandard:
		const frameBytes = 4 << 20 // between which a cancel is heard
		packed := zstdEncoder().EncodeAll(block[:min(len(block), frameBytes)], nil)
		for frame := range slices.Chunk(block[min(len(block), frameBytes):], frameBytes) {
			if err := budget.Tick(ctx); err != nil {
				return nil, err
			}
			packed = zstdEncoder().EncodeAll(frame, packed)
		}
		return packed, nil
	case LZ4:
		packed := make([]byte, lz4.CompressBlockBound(len(block)))
		n, err := lz4.CompressBlock(block, packed, nil)
		return packed[:n], err
	case Gzip:
		return packPooled(ctx, &gzipWriters, block)
	}
	return nil, diag.Errorf(KindUnsupported, diag.Span{}, "hivelab reads %s, but does not write it.", codec)
}

func unpack(codec Codec, packed []byte, limit int) (block []byte, err error) {
	var r io.Reader = bytes.NewReader(packed)
	switch codec {
	case Snappy:
		if size, _ := snappy.DecodedLen(packed); size > limit {
			return nil, codec.Damaged()
		}
		block, err = snappy.Decode(nil, packed)
		r = nil
	case Deflate:
		inflater := inflaters.Get().(io.Reader)
		defer inflaters.Put(inflater)
		r, err = inflater, inflater.(flate.Resetter).Reset(r, nil)
	case LZ4:
		const bestRatio = 255
		var n int
		block = make([]byte, min(limit, bestRatio*len(packed)))
		n, err = lz4.UncompressBlock(packed, block)
		block, r = block[:n], nil
	case Zstandard:
		d := zstdDecoders.Get().(*zstd.Decoder)
		defer zstdDecoders.Put(d)
		r, err = d, d.Reset(r)
	case Gzip:
		r, err = gzip.NewReader(r)
	case Brotli:
		r = brotli.NewReader(r)
	case Bzip2:
		r = bzip2.NewReader(r)
	case XZ:
		r, err = xz.NewReader(r, xz.DefaultDictMax)
	default:
		return nil, diag.Errorf(KindUnsupported, diag.Span{}, "it is compressed with %s, which hivelab does not support.", codec)
	}
	if r != nil && err == nil {
		out := bytes.NewBuffer(make([]byte, 0, min(4*len(packed), limit)+bytes.MinRead))
		_, err = out.ReadFrom(io.LimitReader(r, int64(limit)+1))
		block = out.Bytes()
	}
	if err != nil {
		return nil, codec.Damaged()
	} else if len(block) > limit {
		return nil, diag.Errorf(KindUnsupported, diag.Span{}, "its %s data unpacks to more than the %d bytes allowed.", codec, limit)
	}
	return block, nil
}
