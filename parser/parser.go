// Package parser reads HiveQL.
package parser

import (
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// Options say which HiveQL to accept. The zero value is the most lenient.
type Options struct {
	// Exact refuses the pasted forms that otherwise run with a note.
	Exact bool
	// Hive is the major version (2, 3 or 4) whose reserved words and syntax apply; 0 accepts those of any.
	Hive int
	// Variable looks up what stands between `${` and `}`, such as "hivevar:day" or "day". Nil turns substitution off.
	// A reference that it does not know stays as written, as in Hive.
	Variable func(name string) (value string, found bool)
}

// Piece is one statement of a script, not yet parsed.
type Piece struct {
	// Span runs from the statement's first word to its last, without the semicolon.
	Span diag.Span
	// Text is the script's text in Span.
	Text string
}

// Split cuts a script into statements. It never fails: what is wrong with a statement is reported when it is parsed.
func Split(script string) []Piece { panic("not yet") }

// Parse reads one statement. All spans, in the tree, the notes and the error, are offsets into the script given to
// Split, also after variables are substituted. The error is a *diag.Error.
func Parse(piece Piece, options Options) (ast.Statement, []diag.Note, error) { panic("not yet") }

// ParseQuery reads a lone query, such as the text of a view.
func ParseQuery(text string) (*ast.Query, error) { panic("not yet") }

// ParseExpr reads a lone expression.
func ParseExpr(text string) (ast.Expr, error) { panic("not yet") }

// ParseType reads a lone type.
func ParseType(text string) (*ast.Type, error) { panic("not yet") }

// Complete reports whether a shell should run the text now: it ends with a finished statement.
func Complete(text string) bool { panic("not yet") }

// TokenKind is the class of a Token.
type TokenKind int

// The classes of token.
const (
	Word       TokenKind = iota + 1 // a name, or a keyword that is not reserved
	Reserved                        // a reserved word
	QuotedName                      // a name in backticks
	String
	Number
	Symbol // an operator or punctuation, the semicolon included
	Comment
	Variable // ${…}
	Invalid
)

// Token is a stretch of a script, for completion and colouring.
type Token struct {
	Kind TokenKind
	Span diag.Span
	Text string
}

// Tokens cuts any text into tokens, leaving out only white space. An unclosed quote runs to the end of the text.
func Tokens(text string) []Token { panic("not yet") }

// Keywords lists every keyword of the grammar in upper case, sorted. See also ast.ReservedWords.
func Keywords() []string { panic("not yet") }

// TypeNames lists the names of Hive's types in upper case.
func TypeNames() []string { panic("not yet") }
