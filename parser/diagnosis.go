package parser

import "hivelab/parser/diag"

type diagnosis struct {
	*reader
	tokens []token
	at     int
	rule   func(*cursor)
}

func (d *diagnosis) explain() *diag.Error {
	return diag.Errorf(diag.KindSyntax, spanOf(&d.tokens[d.at]), "`%s` does not fit here.", textOf(&d.tokens[d.at]))
}

func placeholderError(span diag.Span, text string) *diag.Error {
	return diag.Errorf(KindPlaceholder, span, "`%s` is a placeholder.", text)
}

const aboutAuthorization = "users, roles and privileges"

func unsupportedError(span diag.Span, phrase, about string) *diag.Error {
	return diag.Errorf(diag.KindUnsupported, span, "hivelab does not run `%s`: it has no %s.", phrase, about)
}
