package game

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// Portal is a mirror, a camera's screen or a warpzone. A line of sight that comes
// to its Surface goes on from somewhere in Shows, at the same angle to the normal.
type Portal struct {
	Surface, Shows Window
	// Nests says that the game draws other portals in this one.
	Nests bool
	// Marked says that an entity marks it, so that a [Relay] tells whom the server sends.
	Marked bool
}

// Window is one end of a portal.
type Window struct {
	grid.Box
	Normal mgl32.Vec3 // towards the players; zero if they may be on any side
	Tilt   float32    // how many degrees the true normal may be from that
	Range  float32    // from how far away it shows anything; 0 if from any distance
}

const (
	// An entity of markerClass marks a mirror or a screen. It stands within
	// markerRange units of that face's plane.
	markerClass = "misc_portal_surface"
	markerRange = 64

	// standOff is how far a window reaches out from its face. That keeps part of it in the
	// air, even if the face lies a little inside its wall.
	standOff = 2

	// The server sends a camera's direction as the nearest of 162, which include the
	// axes. It is off by less than so many degrees, which have this sine.
	cameraTilt, cameraTiltSine = 15, 0.26
)

// MaxPortals is the limit on a map's markers, and on its warpzones. A marker
// with several cameras makes a portal with each, up to MaxViews in all.
const (
	MaxPortals = 256
	MaxViews   = 4 * MaxPortals
)

// Portals returns the map's mirrors, screens and warpzones. Under the Solid rule
// there are none. It fails on a map over a limit.
func (s *Occluders) Portals() ([]Portal, error) {
	if s.Rule != Sight {
		return nil, nil
	}
	found := portalList{level: s.level}
	if err := found.addMarked(); err != nil {
		return nil, err
	}
	for i := range found.portals {
		found.portals[i].Marked = true
	}
	if err := found.addUnmarked(); err != nil {
		return nil, err
	}
	if found.addBrushEntities(); found.isOver() {
		return nil, fmt.Errorf("%w: its mirrors, cameras and warpzones show more than %d views", bsp.ErrLimit, MaxViews)
	}
	return found.portals, nil
}

// Relay is a mirror or a screen as the server sees it. Whoever is told of its Marker is also
// told of everyone whom its Camera may see, whether or not any face shows them.
type Relay struct{ Marker, Camera mgl32.Vec3 }

// Relays returns one for each camera that the game may pick for a marker.
func (s *Occluders) Relays() (relays []Relay) {
	for _, marker := range s.level.Entities {
		if marker.Class != markerClass {
			continue
		}
		relays = append(relays, Relay{marker.Origin(), marker.Origin()})
		for _, camera := range s.level.allTargets(marker) {
			relays = append(relays, Relay{marker.Origin(), camera.Origin()})
		}
	}
	return relays
}

type portalList struct {
	*level
	portals []Portal
}

func (l *portalList) isOver() bool { return len(l.portals) > MaxViews }

func (l *portalList) add(surface, shows Window) {
	if !l.isOver() {
		l.portals = append(l.portals, Portal{Surface: surface, Shows: shows, Nests: l.profile.nestsPortals})
	}
}

// addMarked adds the mirrors and screens. Each face belongs to the nearest marker in
// its plane. The renderer would use any marker in that plane that the server has sent
// it, but in a working map that is the nearest.
func (l *portalList) addMarked() error {
	markers := slices.DeleteFunc(slices.Clone(l.Entities), func(e bsp.Entity) bool { return e.Class != markerClass })
	if len(markers) == 0 {
		return nil
	}
	if len(markers) > MaxPortals {
		return fmt.Errorf("%w: %d mirrors and portals, and the limit is %d", bsp.ErrLimit, len(markers), MaxPortals)
	}
	byModel, err := l.DrawSurfaces()
	if err != nil {
		return err
	}
	all, faces, origins := slices.Concat(byModel...), make([][]bsp.DrawSurface, len(markers)), make([]mgl32.Vec3, len(markers))
	for i := range markers {
		origins[i] = markers[i].Origin()
	}
	mayBe := make([]bool, len(l.Materials))
	for i, material := range l.Materials {
		mayBe[i] = mayBePortal(material)
	}
	for _, face := range all {
		if mayBe[face.Material] {
			if i := nearest(len(markers), func(i int) float32 { return distanceTo(face, origins[i]) }); i >= 0 {
				faces[i] = append(faces[i], face)
			}
		}
	}
	for i, marker := range markers {
		if len(faces[i]) == 0 {
			faces[i] = guessFace(l.Materials, all, origins[i])
		}
		for _, surface := range windowsOf(faces[i]) {
			if marker.Text("target") == "" {
				l.add(surface, surface)
			}
			if !slices.ContainsFunc(faces[i], l.showsFromAfar) {
				surface.Range = bsp.PortalFade
			}
			l.addCameras(marker, surface)
		}
	}
	return nil
}

func (l *level) showsFromAfar(screen bsp.DrawSurface) bool {
	return l.Materials[screen.Material].Script&(bsp.Portal|bsp.FarPortal) != bsp.Portal
}

func mayBePortal(m bsp.Material) bool {
	if m.Script&(bsp.Scripted|bsp.Portal) != 0 {
		return m.Script&bsp.Portal != 0
	}
	return containsAny(strings.ToLower(m.Name), []string{"mirror", "portal"})
}

// guessFace returns the nearest flat face that a script does not rule out, for a
// portal whose material's name gives nothing away.
func guessFace(materials []bsp.Material, faces []bsp.DrawSurface, origin mgl32.Vec3) []bsp.DrawSurface {
	distance := func(i int) float32 {
		if materials[faces[i].Material].Script&bsp.Scripted != 0 || faces[i].Normal == (mgl32.Vec3{}) {
			return math.MaxFloat32
		}
		return distanceTo(faces[i], origin)
	}
	if i := nearest(len(faces), distance); i >= 0 && distance(i) <= 2*markerRange {
		return faces[i : i+1]
	}
	return nil
}

// nearest returns the i below count with the least distance, or -1 if all are
// math.MaxFloat32.
func nearest(count int, distance func(int) float32) int {
	best, least := -1, float32(math.MaxFloat32)
	for i := range count {
		if d := distance(i); d < least {
			best, least = i, d
		}
	}
	return best
}

// distanceTo returns how far p is from the box round a face, or
// math.MaxFloat32 if it is too far from the face's plane to mark it.
func distanceTo(face bsp.DrawSurface, p mgl32.Vec3) float32 {
	if mgl32.Abs(vec.Dot(face.Normal, p.Sub(face.Points[0]))) > markerRange {
		return math.MaxFloat32
	}
	var gap mgl32.Vec3
	bounds := geom.BoxAround(face.Points...)
	for axis := range gap {
		gap[axis] = max(0, bounds.Min[axis]-p[axis], p[axis]-bounds.Max[axis])
	}
	return vec.Length(gap)
}

// windowsOf returns a window for each way that some faces look.
func windowsOf(faces []bsp.DrawSurface) (windows []Window) {
	for _, face := range faces {
		bounds := swept(geom.BoxAround(face.Points...), mgl32.Vec3{}, vec.Scale(face.Normal, standOff))
		if i := slices.IndexFunc(windows, func(w Window) bool { return w.Normal == face.Normal }); i >= 0 {
			windows[i].Box = geom.BoxAround(windows[i].Min, windows[i].Max, bounds.Min, bounds.Max)
		} else if len(windows) <= MaxViews {
			windows = append(windows, Window{Box: bounds, Normal: face.Normal})
		}
	}
	return windows
}

// addCameras adds a screen's view from each camera that the game may pick for it. The
// view is not from one point: it is through a window as large as the screen, moved so
// that the marker lies at the camera. The camera may roll, so the window is taken to
// be the disc that it sweeps.
func (l *portalList) addCameras(marker bsp.Entity, screen Window) {
	var radius float32
	for corner := range cornersOf(screen.Box) {
		way := corner.Sub(marker.Origin())
		radius = max(radius, vec.Length(way.Sub(vec.Scale(screen.Normal, vec.Dot(way, screen.Normal)))))
	}
	for _, camera := range l.allTargets(marker) {
		aims := l.allTargets(camera)
		if len(aims) == 0 {
			l.add(screen, cameraWindow(camera.Origin(), direction(camera), radius))
		}
		for i := 0; i < len(aims) && !l.isOver(); i++ {
			l.add(screen, cameraWindow(camera.Origin(), aims[i].Origin().Sub(camera.Origin()), radius))
		}
	}
}

// cameraWindow returns the window round a disc. If forward is zero, it may face any way.
func cameraWindow(origin, forward mgl32.Vec3, radius float32) Window {
	w, length := Window{}, vec.Length(forward)
	if length > 0 {
		w.Normal = mgl32.Vec3{forward[0] / length, forward[1] / length, forward[2] / length}
	}
	var reach mgl32.Vec3
	var lean float32
	if size := vec.Abs(w.Normal); max(size[0], size[1], size[2]) < 1 {
		w.Tilt, lean = cameraTilt, cameraTiltSine
	}
	for axis, n := range w.Normal {
		reach[axis] = float32(radius*min(1, float32(math.Sqrt(float64(max(0, 1-float32(n*n)))))+lean)) + standOff
	}
	w.Box = geom.Box{Min: origin, Max: origin}.Padded(reach)
	return w
}
