package function

var patternOperators, patternFunctions, wordFunctions, formatFunctions []builtin
