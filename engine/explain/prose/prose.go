// Package prose finds the sentences around the statements of a page that was pasted whole, such as a tutorial.
package prose

import (
	"regexp"
	"slices"
	"strings"

	"hivelab/parser"
	"hivelab/parser/diag"
)

const (
	// longestPage and longestStatement bound the search. Anything longer is no tutorial.
	longestPage      = 200 << 10
	longestStatement = 8 << 10
	// fewestLines keeps one mistyped first word from being called prose.
	fewestLines = 2
)

var (
	opening = regexp.MustCompile(`(?i)^(\S*> *)?((select|insert|create|load|show|desc|describe|alter|drop|dfs|hadoop|hdfs|msck|` +
		`explain|with|from|use|truncate|analyze|reset|source)\b|set\b.*[=;])`)
	blankLine = regexp.MustCompile(`\n[ \t\r\x{a0}]*\n`)
)

// Offer adds a fix that turns the prose into comments, if that is what the error is about.
func Offer(script string, failure *diag.Error) {
	if failure == nil || failure.Kind != diag.KindSyntax || len(script) > longestPage {
		return
	}
	lines := find(script)
	if len(lines) < fewestLines || !slices.ContainsFunc(lines, func(line diag.Span) bool {
		return line.From <= failure.Span.From && failure.Span.From <= line.To
	}) || isMistyped(script, failure) {
		return
	}
	fix := diag.Fix{Label: "Turn the prose into comments"}
	for _, line := range lines {
		fix.Edits = append(fix.Edits, diag.Edit{Span: line.Start(), Insert: "-- "})
	}
	failure.Hint = "This looks like a page pasted with its prose. Hive reads everything up to a `;` as one statement."
	failure.Fixes = []diag.Fix{fix}
}

// isMistyped reports whether the parser's own fix is all that the statement needs.
func isMistyped(script string, failure *diag.Error) bool {
	if len(failure.Fixes) == 0 {
		return false
	}
	for _, piece := range parser.Split(failure.Fixes[0].Apply(script)) {
		if piece.Span.To > failure.Span.From {
			return parses(piece)
		}
	}
	return false
}

func parses(piece parser.Piece) bool { return parser.Recognize(piece) != nil }

// find lists the lines, and the ends of lines, that are neither statements nor comments. Without a statement
// among them it lists none.
func find(script string) (lines []diag.Span) {
	statements := 0
	for at := 0; ; {
		rest := strings.TrimLeft(script[at:], " \t\r\n\u00a0;")
		if at = len(script) - len(rest); rest == "" {
			break
		}
		line, _, _ := strings.Cut(rest, "\n")
		if length := statementLength(rest, line); length > 0 {
			statements, at = statements+1, at+length
			continue
		}
		if !strings.HasPrefix(line, "--") {
			lines = append(lines, diag.Span{From: len(strings.TrimRight(script[:at], " \u00a0")), To: at + len(line)})
		}
		at += len(line)
	}
	if statements == 0 {
		return nil
	}
	return lines
}

// statementLength is 0 for a sentence that only starts like a statement: one that does not parse, and has no `;` in
// its paragraph. So a garbled statement stays, and gets its own error.
func statementLength(text, firstLine string) int {
	if !opening.MatchString(firstLine) || strings.HasSuffix(strings.TrimSpace(firstLine), ":") {
		return 0
	}
	text = text[:min(len(text), longestStatement)]
	paragraph := text
	if gap := blankLine.FindStringIndex(text); gap != nil {
		paragraph = text[:gap[0]]
	}
	if pieces := parser.Split(text); len(pieces) > 0 && parses(pieces[0]) {
		return pieces[0].Span.To
	}
	return strings.IndexByte(paragraph, ';') + 1
}
