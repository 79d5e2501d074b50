// Package bsp reads the compiled maps of the Quake III family: IBSP 46 and 47,
// RBSP and FBSP.
//
// It keeps what decides sight and movement: brushes, patches, materials, entities
// and the tree. The drawn surfaces and the PVS are read only if they are asked for.
// [Load] reads a map from a file or an archive, and [Parse] from memory.
//
// Every offset, index, count and coordinate is checked, so the indices in a
// [Map] are in range and its numbers are finite, whatever the input. Names and
// entity values are the file's own bytes: quote them before printing.
package bsp
