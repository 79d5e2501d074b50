// Package walk works out all pairs of eyes, on several threads. It walks down a tree
// of boxes, carrying only the wedges that are still in doubt, so its cost follows the
// edges of shadows and not the number of pairs.
package walk
