package bsp

import (
	"errors"
	"fmt"
)

// The limits on a map. Each is well above the largest released maps.
const (
	MaxFileBytes   = 512 << 20 // a map, after unpacking
	MaxEntityBytes = 16 << 20
	MaxScriptBytes = 256 << 20 // all the shader scripts of a game
	MaxEntities    = 1 << 16
	MaxKeys        = 1 << 10 // of one entity
	MaxMaterials   = 1 << 16
	MaxModels      = 1 << 16
	MaxBrushes     = 1 << 20
	MaxSides       = 1 << 23 // of all brushes together; also the limit on planes
	MaxBrushSides  = 1 << 10 // of one brush
	MaxPatchSize   = 1025    // control points along one edge
	MaxPoints      = 1 << 20 // of all patches together
	MaxDrawnPoints = 1 << 25 // of all drawn surfaces and their triangles together
	MaxFacetPoints = 1 << 19 // of all patches, tessellated to DrawnTolerance
	MaxCoordinate  = 1 << 20 // units from the origin along any axis
)

// The reasons for refusing a map, for [errors.Is].
var (
	ErrFormat  = errors.New("not a map of the Quake III family")
	ErrDamaged = errors.New("damaged map")
	ErrLimit   = errors.New("over a limit")
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

func checkLimit[N int | int64 | uint64](what string, count, limit N) error {
	if count > limit {
		return fmt.Errorf("%w: %d %s, and the limit is %d", ErrLimit, count, what, limit)
	}
	return nil
}
