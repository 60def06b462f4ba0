package function

var patternOperators, conditionalFunctions, roundingFunctions, mathFunctions, stringFunctions, patternFunctions, wordFunctions, formatFunctions, documentFunctions, encodingFunctions, dateFunctions, clockFunctions, collectionFunctions, sessionFunctions, statisticalAggregates, gatheringAggregates, tableFunctions []builtin
