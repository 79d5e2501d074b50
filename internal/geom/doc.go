// Package geom has the shapes that the other packages share: boxes, planes, convex
// polygons and the hulls of brushes. tolerance.go holds every tolerance that the
// proof depends on.
package geom
