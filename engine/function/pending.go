package function

var patternOperators, patternFunctions, wordFunctions, formatFunctions, documentFunctions, encodingFunctions, dateFunctions, clockFunctions, sessionFunctions, statisticalAggregates, gatheringAggregates, tableFunctions []builtin
