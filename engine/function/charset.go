package function

import (
	"bytes"
	"strings"

	"hivelab/engine/serde/charset"
	"hivelab/engine/types"
)

func encode(r *row) {
	text := []byte(mapRunes(func(c rune) rune { return c }, r.text(0))) // Java has already replaced what is no character
	encoded, known := r.recode(text, false)
	if known {
		again, _ := r.recode(encoded, true)
		r.setRecoded(encoded, bytes.Equal(again, text))
	}
}

func decode(r *row) {
	encoded := r.bytes(0)
	text, known := r.recode(encoded, true)
	if !known {
		return
	}
	valid := !bytes.Contains(text, []byte("\ufffd"))
	if !valid { // the bytes may spell the replacement character itself
		again, _ := r.recode(text, false)
		valid = bytes.Equal(again, encoded)
	}
	r.setRecoded(text, valid)
}

// recode converts between UTF-8 and the character set that the second argument names.
func (r *row) recode(text []byte, toUTF8 bool) (converted []byte, known bool) {
	convert := charset.FromUTF8
	if toUTF8 {
		convert = charset.ToUTF8
	}
	converted, err := convert(r.env.Pacer.Context(), r.text(1), text)
	if err != nil {
		r.fail("`%s` does not know the character set %s.", r.Name, quoted(r.text(1)))
	}
	return converted, err == nil
}

func (r *row) setRecoded(converted []byte, valid bool) {
	r.setText(types.View(converted))
	if !valid {
		r.fail("%s is not valid in %s.", quoted(strings.ToValidUTF8(r.text(0), "\ufffd")), quoted(r.text(1)))
	}
}
