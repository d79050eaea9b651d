package pysource

import "strings"

// reserved are the names that a block cannot take without breaking the generator around it:
// Python's keywords, its common built-ins, and what every generator defines.
var reserved = strings.Fields(`
	and as assert async await break class continue def del elif else except finally for from global
	if import in is lambda nonlocal not or pass raise return try while with yield
	abs all any bin bool bytearray bytes chr dict divmod enumerate filter float format frozenset hash
	int isinstance iter len list map max min next ord pow print range reversed round set sorted str
	sum tuple zip hasattr ValueError
	generate rng sys`)

// Locals are the variables that the body of a generator uses for itself. They would hide a function that it calls.
var Locals = strings.Fields("attempt edges high labels lines low parents pool rank tokens value")
