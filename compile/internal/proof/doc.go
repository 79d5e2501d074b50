// Package proof finds the pairs of cells that are hidden from each other on the
// screen. README.md argues why it is right.
package proof
