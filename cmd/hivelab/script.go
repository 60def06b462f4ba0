package main

import (
	"errors"
	"io"
	"os"
)

// scriptFlags say where a command's statements are.
type scriptFlags struct {
	Execute *string `short:"e" placeholder:"SQL" help:"The statements to run, in place of a file."`
	File    string  `arg:"" optional:"" help:"The script, or - for standard input."`
}

func (f scriptFlags) read(stdin io.Reader) (string, error) {
	var text []byte
	var err error
	switch {
	case (f.File == "") == (f.Execute == nil):
		err = errors.New("Give one script: a file, - for standard input, or -e and the statements.")
	case f.Execute != nil:
		return *f.Execute, nil
	case f.File == "-":
		text, err = io.ReadAll(stdin)
	default:
		text, err = os.ReadFile(f.File)
	}
	if err != nil {
		return "", wrongCall{err}
	}
	return string(text), nil
}
