//go:build !firstmodule

package hadoop

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/adler32"
	"math/bits"
	"strings"

	"hivelab/engine/serde/blockfile"
	"hivelab/engine/serde/columnar"
	"hivelab/engine/serde/compress"
)

// cursor reads what Hadoop's Writables write.
type cursor struct{ blockfile.Cursor }

func over(data []byte) *cursor { return &cursor{blockfile.Cursor{Data: data}} }

// vint reads a number that is one byte from -112 to 127, and otherwise a byte with its sign and length, then its bytes.
func (c *cursor) vint() int64 {
	first := int64(int8(c.Byte()))
	switch {
	case first >= -112:
		return first
	case first >= -120:
		return int64(c.BigEndian(-112 - first))
	}
	return ^int64(c.BigEndian(-120 - first))
}

func appendVInt(out []byte, n int64) []byte {
	if n >= -112 && n <= 127 {
		return append(out, byte(n))
	}
	first := -112
	if n < 0 {
		n, first = ^n, -120
	}
	length := (bits.Len64(uint64(n)) + 7) / 8
	out = binary.BigEndian.AppendUint64(append(out, byte(first-length)), uint64(n)<<(64-8*length))
	return out[:len(out)-8+length]
}

func (c *cursor) int32() int64 {
	if field := c.Take(4); len(field) == 4 {
		return int64(int32(binary.BigEndian.Uint32(field)))
	}
	return 0
}

func appendInt32(out []byte, n int) []byte { return binary.BigEndian.AppendUint32(out, uint32(n)) }

func (c *cursor) text() []byte { return c.Take(c.vint()) }

func appendText[T string | []byte](out []byte, text T) []byte {
	return append(appendVInt(out, int64(len(text))), text...)
}

// header is what SequenceFile's and RCFile's have in common.
type header struct {
	codec    compress.Codec
	metadata map[string]string
	sync     []byte
}

const codecPackage = "org.apache.hadoop.io.compress."

var codecClasses = map[compress.Codec]string{
	compress.Deflate: "DefaultCodec", compress.Gzip: "GzipCodec", compress.Bzip2: "BZip2Codec",
	compress.Zstandard: "ZStandardCodec", compress.Snappy: "SnappyCodec", compress.LZ4: "Lz4Codec",
}

// endOfHeader reads from the codec's name on.
func (c *cursor) endOfHeader(compressed bool) (h header, err error) {
	h = header{codec: compress.None, metadata: map[string]string{}}
	if compressed {
		class := string(c.text())
		h.codec = ""
		for codec, name := range codecClasses {
			if strings.Replace(class, "DeflateCodec", "DefaultCodec", 1) == codecPackage+name {
				h.codec = codec
			}
		}
		if h.codec == "" && !c.Failed {
			return h, columnar.Corrupt("it is compressed with %.80q, which hivelab does not support.", class)
		}
	}
	for count := c.int32(); count > 0 && !c.Failed; count-- {
		name := string(c.text())
		h.metadata[name] = string(c.text())
	}
	h.sync = c.Take(int64(len(blockfile.Sync)))
	return h, nil
}

func appendEndOfHeader(out []byte, codec compress.Codec, metadata ...string) []byte {
	if codec != compress.None {
		out = appendText(out, codecPackage+codecClasses[codec])
	}
	out = appendInt32(out, len(metadata)/2)
	for _, text := range metadata {
		out = appendText(out, text)
	}
	return append(out, blockfile.Sync...)
}

// syncEscape stands where a record's length would, before a sync marker.
const syncEscape = "\xff\xff\xff\xff"

// skipSync passes a sync marker if one comes next.
func (c *cursor) skipSync(sync []byte) {
	if c.Left() >= 4 && string(c.Data[c.At:c.At+4]) == syncEscape && !bytes.HasSuffix(c.Take(20), sync) {
		c.Fail()
	}
}

func appendSync(out []byte) []byte { return append(out, syncEscape+blockfile.Sync...) }

func flag(is bool) byte {
	if is {
		return 1
	}
	return 0
}

// unpack reads a whole stream of one of Hadoop's codecs.
func unpack(ctx context.Context, codec compress.Codec, packed []byte) (plain []byte, err error) {
	switch {
	case codec == compress.None || len(packed) == 0:
		return packed, nil
	case codec == compress.Deflate: // inside zlib's two bytes and its checksum
		plain, err = codec.Unpack(ctx, packed[min(2, len(packed)):], blockfile.MaxBlockBytes)
		if err == nil && !bytes.HasSuffix(packed, binary.BigEndian.AppendUint32(nil, adler32.Checksum(plain))) {
			err = codec.Damaged()
		}
		return plain, err
	case codec == compress.Snappy || codec == compress.LZ4:
		err = codec.Unframe(packed, func(piece []byte, limit int) (int, error) {
			block, err := codec.Unpack(ctx, piece, min(limit, blockfile.MaxBlockBytes-len(plain)))
			plain = append(plain, block...)
			return len(block), err
		})
		return plain, err
	}
	return codec.Unpack(ctx, packed, blockfile.MaxBlockBytes)
}

func pack(ctx context.Context, codec compress.Codec, plain []byte) (packed []byte, err error) {
	switch codec {
	case compress.None:
		return plain, nil
	case compress.Deflate:
		packed, err = codec.Pack(ctx, plain)
		return binary.BigEndian.AppendUint32(append([]byte{0x78, 0x01}, packed...), adler32.Checksum(plain)), err
	case compress.Snappy, compress.LZ4:
		const pieceBytes = 128 << 10 // within the buffer of Hadoop's readers
		for ; len(plain) > 0; plain = plain[min(len(plain), pieceBytes):] {
			block := plain[:min(len(plain), pieceBytes)]
			piece, failure := codec.Pack(ctx, block)
			packed, err = append(appendInt32(appendInt32(packed, len(block)), len(piece)), piece...), errors.Join(err, failure)
		}
		return packed, err
	}
	return codec.Pack(ctx, plain)
}
