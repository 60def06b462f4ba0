//go:build !firstmodule

package orc

import (
	"google.golang.org/protobuf/encoding/protowire"

	"hivelab/engine/serde/columnar"
)

// message is a decoded protocol buffer. Callers name its fields by the numbers in orc_proto.proto.
type message []field

type field struct {
	number protowire.Number
	scalar uint64
	bytes  []byte // nil for a scalar
}

// parser remembers the first malformed message, so that a footer is checked once, at the end.
type parser struct{ failed bool }

func (p *parser) err() error {
	if p.failed {
		return columnar.Corrupt("its ORC metadata is damaged.")
	}
	return nil
}

func (p *parser) parse(data []byte) (m message) {
	const usualFields = 12
	m = make(message, 0, min(len(data)/2, usualFields))
	for len(data) > 0 {
		number, kind, n := protowire.ConsumeTag(data)
		f := field{number: number}
		if n >= 0 {
			switch data = data[n:]; kind {
			case protowire.VarintType:
				f.scalar, n = protowire.ConsumeVarint(data)
			case protowire.Fixed64Type:
				f.scalar, n = protowire.ConsumeFixed64(data)
			case protowire.BytesType:
				f.bytes, n = protowire.ConsumeBytes(data)
			default:
				n = protowire.ConsumeFieldValue(number, kind, data)
			}
		}
		if n < 0 {
			p.failed = true
			return nil
		}
		m, data = append(m, f), data[n:]
	}
	return m
}

func (m message) find(number protowire.Number) (field, bool) {
	for _, f := range m {
		if f.number == number {
			return f, true
		}
	}
	return field{}, false
}

func (m message) has(number protowire.Number) bool {
	_, ok := m.find(number)
	return ok
}

func (m message) uint(number protowire.Number) uint64 {
	f, _ := m.find(number)
	return f.scalar
}

func (m message) sint(number protowire.Number) int64 { return protowire.DecodeZigZag(m.uint(number)) }

func (m message) bytes(number protowire.Number) []byte {
	f, _ := m.find(number)
	return f.bytes
}

func (m message) all(number protowire.Number) (values [][]byte) {
	for _, f := range m {
		if f.number == number {
			values = append(values, f.bytes)
		}
	}
	return values
}

// uints returns a repeated number, packed or not.
func (m message) uints(number protowire.Number) (values []uint64) {
	for _, f := range m {
		if f.number == number && f.bytes == nil {
			values = append(values, f.scalar)
		}
		for data := f.bytes; f.number == number; {
			value, n := protowire.ConsumeVarint(data)
			if n < 0 {
				break
			}
			values, data = append(values, value), data[n:]
		}
	}
	return values
}

// encoded is a protocol buffer being written.
type encoded []byte

func (e encoded) uint(number protowire.Number, value uint64) encoded {
	return protowire.AppendVarint(protowire.AppendTag(e, number, protowire.VarintType), value)
}

func (e encoded) sint(number protowire.Number, value int64) encoded {
	return e.uint(number, protowire.EncodeZigZag(value))
}

func (e encoded) fixed(number protowire.Number, value uint64) encoded {
	return protowire.AppendFixed64(protowire.AppendTag(e, number, protowire.Fixed64Type), value)
}

func (e encoded) bytes(number protowire.Number, value []byte) encoded {
	return protowire.AppendBytes(protowire.AppendTag(e, number, protowire.BytesType), value)
}

// empty starts a message.
var empty encoded

// The fields of the messages that frame a file.
const (
	postFooterLength, postCompression, postBlockSize, postVersion = 1, 2, 3, 4
	postMetadataLength, postWriterVersion, postMagic              = 5, 6, 8000

	footerHeaderLength, footerContentLength, footerStripes, footerTypes = 1, 2, 3, 4
	footerRows, footerStatistics, footerRowIndexStride, footerWriter    = 6, 7, 8, 9
	footerEncryption, footerCalendar, footerSoftware                    = 10, 11, 12

	footerUserItems, itemName, itemValue = 5, 1, 2

	stripeOffset, stripeIndexLength, stripeDataLength, stripeFooterLength, stripeRows = 1, 2, 3, 4, 5

	typeKind, typeChildren, typeFieldNames, typeLength, typePrecision, typeScale = 1, 2, 3, 4, 5, 6

	stripeStreams, stripeEncodings, stripeTimeZone = 1, 2, 3
	streamKind, streamColumn, streamLength         = 1, 2, 3
	encodingKind, encodingDictionarySize           = 1, 2

	metadataStripes, stripeStatistics = 1, 1
)

// The kinds of stream.
const (
	presentStream, dataStream, lengthStream, dictionaryStream, secondaryStream = 0, 1, 2, 3, 5
)

// The kinds of column encoding.
const (
	direct, dictionary, directV2, dictionaryV2 = 0, 1, 2, 3
)

const (
	// baseSecond is 2015-01-01, from which timestamps count.
	baseSecond = 1420070400
)
