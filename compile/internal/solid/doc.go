// Package solid grows the proof's occluders. A map's brushes are too small to hide
// whole cells, so larger solids are grown (grow.go) inside the border between solid and
// air (shell.go, outside.go), wherever random pairs of cells need one (fuse.go, seed.go).
package solid
