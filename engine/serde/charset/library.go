//go:build !firstmodule

package charset

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"hivelab/engine/serde/compress"
	"hivelab/engine/types"
	"hivelab/parser/diag"
	"hivelab/parser/stack"
)

func init() {
	transcodeService.Serve(func(_ context.Context, r transcodeRequest) ([]byte, error) {
		return transcode(r.Charset, r.Text, r.ToUTF8)
	})
	accentService.Serve(func(_ context.Context, text string) (string, error) {
		return runes.Remove(runes.In(unicode.Mn)).String(norm.NFKD.String(text)), nil
	})
	composeService.Serve(func(_ context.Context, text []byte) ([]byte, error) { return norm.NFC.Bytes(text), nil })
}

// utf32Sets are those that Java has and the index lacks. Java writes no byte order mark in any of them.
var utf32Sets = map[string]encoding.Encoding{
	"UTF-32": utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), "UTF-32BE": utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
	"UTF-32LE": utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM),
}

func transcode(charset string, text []byte, toUTF8 bool) ([]byte, error) {
	const longestName = 100
	charset = charset[:min(len(charset), longestName)]
	name := strings.ToUpper(types.CharsetName(charset))
	set, _ := ianaindex.IANA.Encoding(name)
	set = cmp.Or(set, utf32Sets[name])
	if set == nil {
		return nil, diag.Errorf(compress.KindUnsupported, diag.Span{}, "`%s` is no character set that hivelab knows.", charset)
	}
	if toUTF8 {
		if name == "UTF-32" {
			set = utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
		}
		return converted(set.NewDecoder(), text)
	}
	if len(text) == 0 { // which gets no byte order mark
		return nil, nil
	}
	encoder := set.NewEncoder()
	if out, err := converted(encoder, text); err == nil {
		return out, nil
	}
	// Java writes a question mark for a character that the set lacks.
	return converted(encoder, bytes.Map(func(c rune) rune {
		stack.Poll()
		if _, err := encoder.String(string(c)); err != nil {
			return '?'
		}
		return c
	}, text))
}

func converted(by transform.Transformer, text []byte) ([]byte, error) {
	if len(text) <= stack.PieceBytes { // a reader's buffers would cost more than the work
		short, _, err := transform.Bytes(by, text)
		return short, err
	}
	return io.ReadAll(transform.NewReader(stack.Polling(bytes.NewReader(text)), by))
}
