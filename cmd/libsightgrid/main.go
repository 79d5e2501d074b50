// Command libsightgrid is the C library over packages matrix and lookahead.
// sightgrid.h is its documentation, and the Makefile beside it builds it.
//
// Every other file needs cgo. Without a C compiler the package is empty.
package main

func main() {}
