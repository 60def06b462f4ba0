// Package blocks runs the library codecs and character sets of the heavy module.
package blocks

import (
	"bytes"
	"compress/bzip2"
	"errors"
	"io"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/golang/snappy"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"hivelab/engine/serde/heavy/wire"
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
	gzipWriters = sync.Pool{New: func() any {
		w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed)
		return w
	}}
)

// KindUnsupported is the kind of error for a codec or character set that hivelab lacks.
const KindUnsupported diag.Kind = "unsupported-format"

// Pack compresses a block.
func Pack(codec string, block []byte) ([]byte, error) {
	switch codec {
	case wire.Snappy:
		return snappy.Encode(nil, block), nil
	case wire.Zstandard:
		return zstdEncoder().EncodeAll(block, nil), nil
	case wire.LZ4:
		packed := make([]byte, lz4.CompressBlockBound(len(block)))
		n, err := lz4.CompressBlock(block, packed, nil)
		return packed[:n], err
	case wire.Gzip:
		var packed bytes.Buffer
		w := gzipWriters.Get().(*gzip.Writer)
		defer gzipWriters.Put(w)
		w.Reset(&packed)
		_, err := w.Write(block)
		err = errors.Join(err, w.Close())
		return packed.Bytes(), err
	}
	return nil, diag.Errorf(KindUnsupported, diag.Span{}, "hivelab reads %s, but does not write it.", codec)
}

// Unpack restores a block of at most limit bytes.
func Unpack(codec string, packed []byte, limit int) (block []byte, err error) {
	var r io.Reader = bytes.NewReader(packed)
	switch codec {
	case wire.Snappy:
		if size, _ := snappy.DecodedLen(packed); size > limit {
			return nil, wire.Damaged(codec)
		}
		block, err = snappy.Decode(nil, packed)
		r = nil
	case wire.LZ4:
		const bestRatio = 255
		var n int
		block = make([]byte, min(limit, bestRatio*len(packed)))
		n, err = lz4.UncompressBlock(packed, block)
		block, r = block[:n], nil
	case wire.Zstandard:
		d := zstdDecoders.Get().(*zstd.Decoder)
		defer zstdDecoders.Put(d)
		r, err = d, d.Reset(r)
	case wire.Gzip:
		r, err = gzip.NewReader(r)
	case wire.Brotli:
		r = brotli.NewReader(r)
	case wire.Bzip2:
		r = bzip2.NewReader(r)
	default:
		return nil, diag.Errorf(KindUnsupported, diag.Span{}, "it is compressed with %s, which hivelab does not support.", codec)
	}
	if r != nil && err == nil {
		out := bytes.NewBuffer(make([]byte, 0, min(4*len(packed), limit)+bytes.MinRead))
		_, err = out.ReadFrom(io.LimitReader(r, int64(limit)+1))
		block = out.Bytes()
	}
	if err != nil {
		return nil, wire.Damaged(codec)
	} else if len(block) > limit {
		return nil, diag.Errorf(KindUnsupported, diag.Span{}, "its %s data unpacks to more than the %d bytes allowed.", codec, limit)
	}
	return block, nil
}

// Transcode converts text between UTF-8 and a character set, such as GBK or ISO-8859-1.
func Transcode(charset string, text []byte, toUTF8 bool) ([]byte, error) {
	if charset == "GB2312" || charset == "gb2312" {
		charset = "GBK" // which includes it
	}
	set, _ := ianaindex.IANA.Encoding(charset)
	if set == nil {
		return nil, diag.Errorf(KindUnsupported, diag.Span{}, "`%s` is no character set that hivelab knows.", charset)
	}
	if toUTF8 {
		return set.NewDecoder().Bytes(text)
	}
	// Java writes a question mark where the library writes SUB.
	out, err := encoding.ReplaceUnsupported(set.NewEncoder()).Bytes(text)
	if bytes.IndexByte(text, encoding.ASCIISub) < 0 {
		out = bytes.ReplaceAll(out, []byte{encoding.ASCIISub}, []byte{'?'})
	}
	return out, err
}
