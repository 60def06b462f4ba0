package function

var patternOperators, patternFunctions, wordFunctions, formatFunctions, dateFunctions, clockFunctions []builtin
