package game

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// platformsOf returns the boxes that the top of a mover sweeps. A mover never stops
// a player, since it may be elsewhere, but it can carry one.
func (l *level) platformsOf(e brushEntity) []geom.Box {
	// A class that is not known may well be a mover, if it is named like one.
	mayMove := e.does == unknown && strings.HasPrefix(e.Class, "func_")
	// Some maps make a lift of a button that moves up.
	rises := e.Class == "func_button" && direction(e.Entity)[2] > 0
	if !slices.Contains([]behaviour{static, carries, slidingDoor, turningDoor}, e.does) && !mayMove && !rises {
		return nil
	}
	whole := geom.Box{Min: e.model.Min, Max: e.model.Max}
	switch e.Class {
	case "func_train":
		return l.trainPlatforms(e.Entity, topOf(whole))
	case "func_rotating":
		radius := max(-whole.Min[0], whole.Max[0], -whole.Min[1], whole.Max[1])
		if !e.Flag(turnsOnX | turnsOnY) {
			whole.Min[0], whole.Min[1], whole.Max[0], whole.Max[1] = -radius, -radius, radius, radius
		}
		return []geom.Box{topOf(whole).Moved(e.Origin())}
	}
	from, to := travelOf(e)
	var platforms []geom.Box
	for _, brush := range e.model.Brushes {
		if l.Materials[brush.Material].Contents&bsp.StopsPlayers != 0 {
			platforms = append(platforms, swept(topOf(geom.Box{Min: brush.Min, Max: brush.Max}).Moved(e.Origin()), from, to))
		}
	}
	return platforms
}

// Movers' spawn flags.
const (
	bobsOnX, bobsOnY   = 1, 2
	turnsOnX, turnsOnY = 4, 8
)

// travelOf returns the two ends of a mover's path, from where it was compiled.
func travelOf(e brushEntity) (from, to mgl32.Vec3) {
	switch e.Class {
	case "func_plat":
		to[2] = -e.Float("height", e.model.Max[2]-e.model.Min[2]-e.Float("lip", defaultLip))
	case "func_door", "func_button":
		to = vec.Scale(doorTravel(e))
	case "func_bobbing":
		axis := 2
		if e.Flag(bobsOnX) {
			axis = 0
		} else if e.Flag(bobsOnY) {
			axis = 1
		}
		to[axis] = e.Float("height", 32)
		from[axis] = -to[axis]
	}
	return from, to
}

// trainPlatforms follows a train round its path_corner entities.
func (l *level) trainPlatforms(train bsp.Entity, top geom.Box) []geom.Box {
	const mostCorners, mostStrides, stride = 256, 64, 64
	var platforms []geom.Box
	visited := map[string]bool{}
	for corners := l.targets(train); len(corners) > 0 && len(visited) < mostCorners; {
		corner := corners[0]
		name := strings.Join(l.namesOf(corner), " ")
		if visited[name] {
			break
		}
		visited[name] = true
		from, to := corner.Origin(), corner.Origin()
		if corners = l.targets(corner); len(corners) > 0 {
			to = corners[0].Origin()
		}
		// One box round a diagonal leg would cover far more than the train does.
		leg := to.Sub(from)
		strides := float32(min(1+int(min(mgl32.Abs(leg[0]), mgl32.Abs(leg[1]))/stride), mostStrides))
		for n := float32(0); n < strides; n++ {
			platforms = append(platforms, swept(top, vec.Lerp(from, to, n/strides), vec.Lerp(from, to, (n+1)/strides)))
		}
	}
	return platforms
}
