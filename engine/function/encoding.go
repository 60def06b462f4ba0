package function

import (
	"encoding/base64"
	"encoding/hex"
	"hash"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

const digestForms = "(string text) string | (binary bytes) string"

var encodingFunctions = []builtin{
	{
		name: "hash", takes: "([any value], ...) int", example: "hash('a', 1)", bind: func(c *Call) error { return bindHash(c, 1) },
		about: "The hash that picks a row's bucket in a table of bucketing version 1. An int's hash is itself.",
	},
	{
		name: "murmur_hash", takes: "([any value], ...) int", example: "murmur_hash('a', 1)", since: 3,
		bind:  func(c *Call) error { return bindHash(c, 2) },
		about: "The hash that picks a row's bucket in a table of bucketing version 2, the default from Hive 3 on.",
	},
	{name: "md5", takes: digestForms, example: "md5('hive')", about: "The MD5 digest, in hexadecimal.",
		rare: onDemand(func(r *row) { r.setDigest("md5") })},
	{name: "sha1 sha", takes: digestForms, example: "sha1('hive')", about: "The SHA-1 digest, in hexadecimal.",
		rare: onDemand(func(r *row) { r.setDigest("sha1") })},
	{
		name: "sha2", takes: "(chars text, const integer bits) string | (binary bytes, const integer bits) string",
		refusesNull: allVersions, example: "substr(sha2('hive', 256), 1, 16)",
		about: "The SHA-2 digest of 224, 256, 384 or 512 bits, in hexadecimal. 0 means 256, 1 means SHA-1, " +
			"and any other number gives NULL.", faults: bothNumbered,
		rare: onDemand(func(r *row) { r.setDigest("sha" + strconv.FormatInt(r.int(1), 10)) }),
	},
	{
		name: "crc32", takes: "(string text) bigint | (binary bytes) bigint", example: "crc32('hive')", about: "The CRC-32 checksum.",
		rare: onDemand(func(r *row) { r.setInt(int64(crc32.ChecksumIEEE(r.bytes(0)))) }),
	},
	{
		name: "hex", takes: "(bigint n) string | (string text) string | (binary bytes) string", example: "hex(255)",
		about: "A number in base 16, or two such digits for each byte.",
		each: func(r *row) {
			if r.Params[0] == types.BigInt {
				r.setText(strings.ToUpper(strconv.FormatUint(uint64(r.int(0)), 16)))
			} else if r.roomFor(2 * int64(len(r.bytes(0)))) {
				digits := slices.Grow(r.buffer(), 2*len(r.bytes(0)))
				for piece := range slices.Chunk(r.bytes(0), stack.PieceBytes) {
					stack.Poll()
					digits = append(digits, strings.ToUpper(hex.EncodeToString(piece))...)
				}
				r.setBuffer(digits)
			}
		},
	},
	{
		name: "unhex", takes: "(string digits) binary", example: "unhex('4869')",
		about: "The bytes that hexadecimal digits spell. NULL for other text.",
		rare: onDemand(func(r *row) {
			decoded, err := hex.DecodeString("0"[:len(r.text(0))%2] + r.text(0))
			r.setTextIf(types.View(decoded), err == nil)
		}),
	},
	{
		name: "base64", takes: "(binary bytes) string", example: "base64(encode('hive', 'UTF-8'))", about: "Bytes as Base64 text.",
		rare: onDemand(func(r *row) { r.setBuffer(base64.StdEncoding.AppendEncode(r.buffer(), r.bytes(0))) }),
	},
	{
		name: "unbase64", takes: "(string text) binary", example: "unbase64('aGl2ZQ==')", about: "The bytes that Base64 text spells.",
		rare: onDemand(func(r *row) {
			decoded, _ := types.DecodeBase64(r.text(0))
			r.setText(types.View(decoded))
		}),
	},
	{
		name: "binary", takes: "(chars text) binary | (binary bytes) binary", example: "hex(binary('é'))",
		about: "Text as its bytes in UTF-8.",
		each:  func(r *row) { r.setText(r.text(0)) },
	},
	{
		name: "encode", takes: "(chars text, chars charset) binary", refusesNull: allVersions, example: "hex(encode('é', 'ISO-8859-1'))",
		faults: bothNumbered,
		about:  "Text as bytes in a character set, such as 'UTF-8', 'ISO-8859-1' or 'GBK'. A character that the set lacks is an error.",
		rare:   onDemand(encode),
	},
	{
		name: "decode", takes: "(binary bytes, chars charset) string", example: "decode(unhex('E9'), 'ISO-8859-1')", faults: bothNumbered,
		about: "Bytes as text, in the character sets that `encode` takes.",
		rare:  onDemand(decode),
	},
}

//go:noinline
func bindHash(c *Call, version int) error {
	var hashes []int32
	c.fill = func(out *vector.Vector, args []*vector.Vector, n int) error {
		hashes = grown(hashes, n)
		vector.BucketHashes(version, args, vector.All(n), hashes)
		for i := range out.Ints {
			out.Ints[i] = int64(hashes[i])
		}
		return nil
	}
	return nil
}

// digests is filled by digest.go.
var digests map[string]func() hash.Hash

func (r *row) setDigest(algorithm string) {
	if digests[algorithm] == nil {
		r.setNull()
		return
	}
	digest := digests[algorithm]()
	for piece := range slices.Chunk(r.bytes(0), stack.PieceBytes) {
		stack.Poll()
		digest.Write(piece)
	}
	r.setBuffer(hex.AppendEncode(r.buffer(), digest.Sum(nil)))
}
