package workspace

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zlib"

	"hivelab/engine/warehouse"
)

const (
	// MaxLinkLength is the length of a link's text. Every browser takes far more, but mail and chat may not.
	MaxLinkLength = 32_000
	// maxLinkContent is the size of a link's segment before it is compressed.
	maxLinkContent = 2 << 20
	// linkPrefix versions the wrapping. The segment inside has its own version.
	linkPrefix = "1."
)

// The errors of links.
var (
	ErrTooBigForLink = errors.New("This is too big for a link.")
	ErrDamagedLink   = errors.New("This share link is damaged or incomplete. Mail and chat programs sometimes cut a long link short.")
	ErrNewerLink     = errors.New("This share link was made by a newer hivelab.")
)

// WriteLink returns the text of a link that makes the workspace out of base, which whoever opens it must have too.
func WriteLink(ctx context.Context, base *warehouse.State, workspace Workspace) (string, error) {
	var segment cappedBuffer
	if _, err := writeSegment(ctx, &segment, newShared(), base, workspace, false); err != nil {
		return "", err
	}
	var packed bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&packed, zlib.BestCompression) // the level is valid
	_, _ = packer.Write(segment)                                    // writing to memory cannot fail
	_ = packer.Close()
	link := linkPrefix + base64.RawURLEncoding.EncodeToString(packed.Bytes())
	if len(link) > MaxLinkLength {
		return "", ErrTooBigForLink
	}
	return link, nil
}

// ReadLink applies a link's text to base. Sample files that the link never mentions are base's own.
func ReadLink(ctx context.Context, base *warehouse.State, link string) (Workspace, error) {
	// A link that ended a sentence often arrives with the punctuation.
	encoded, known := strings.CutPrefix(strings.TrimRight(link, ".,;:!?)]>'\" \t\r\n"), linkPrefix)
	if !known {
		var wrapping int
		if _, err := fmt.Sscanf(link, "%d.", &wrapping); err == nil && wrapping > 1 {
			return Workspace{}, ErrNewerLink
		}
		return Workspace{}, ErrDamagedLink
	}
	unpacker, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(encoded)))
	if err != nil {
		return Workspace{}, ErrDamagedLink
	}
	var segment cappedBuffer
	if _, err := io.Copy(&segment, unpacker); err != nil {
		return Workspace{}, ErrDamagedLink
	}
	reader := newReader(ctx, bytes.NewReader(segment))
	defer reader.memory.Close()
	workspace := reader.segment(base)
	switch {
	case errors.Is(reader.err, ErrNewer):
		return Workspace{}, ErrNewerLink
	case errors.Is(reader.err, ErrDamaged):
		return Workspace{}, ErrDamagedLink
	case reader.err != nil:
		return Workspace{}, reader.err
	}
	return workspace, nil
}

type cappedBuffer []byte

func (b *cappedBuffer) Write(more []byte) (int, error) {
	if len(*b)+len(more) > maxLinkContent {
		return 0, ErrTooBigForLink
	}
	*b = append(*b, more...)
	return len(more), nil
}
