package attack

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// markerClass is that of the entity which makes a face a mirror or a camera's screen.
const markerClass = "misc_portal_surface"

// relay is a mirror or a camera. A server that sends a player its marker also sends all
// that is in the PVS of its view, and the client draws those entities wherever they show.
type relay struct{ marker, view mgl32.Vec3 }

// relaysOf takes a marker's first camera, if it has several for the game to pick from.
func relaysOf(m *bsp.Map) (relays []relay) {
	named := map[string]mgl32.Vec3{}
	for _, e := range slices.Backward(m.Entities) {
		named[strings.ToLower(e.Text("targetname"))] = e.Origin()
	}
	for _, e := range m.Entities {
		if target := strings.ToLower(e.Text("target")); e.Class == markerClass && target == "" {
			relays = append(relays, relay{e.Origin(), e.Origin()})
		} else if camera, found := named[target]; e.Class == markerClass && found {
			relays = append(relays, relay{e.Origin(), camera})
		}
	}
	return relays
}

// culler leaves out what the engine does by the map's PVS. Each thread has its own.
type culler struct {
	pvs      *bsp.PVS // nil if the map has none
	relays   []relay
	sent     [][]byte // the rows of the PVS whose entities the server sends
	rendered []byte   // the row whose surfaces the client draws; nil for all
	clusters []int32
}

// lookFrom sets the viewer's eye, which the server goes by, and their camera.
func (c *culler) lookFrom(eye, camera mgl32.Vec3) {
	if c.pvs == nil {
		return
	}
	c.rendered, c.sent = c.rowAt(camera), append(c.sent[:0], c.rowAt(eye))
	for _, r := range c.relays {
		if c.touches(c.sent[0], geom.BoxAround(r.marker)) {
			c.sent = append(c.sent, c.rowAt(r.view))
		}
	}
}

// sends reports whether the server tells the viewer of an entity with this box.
func (c *culler) sends(box geom.Box) bool {
	linked := box.Grown(1) // the engine links an entity with a unit to spare
	return c.pvs == nil || slices.ContainsFunc(c.sent, func(row []byte) bool { return c.touches(row, linked) })
}

// renders reports whether the client may draw a surface with these bounds.
func (c *culler) renders(bounds *geom.Box) bool {
	return c.rendered == nil || c.touches(c.rendered, bounds.Grown(1))
}

// rowAt returns nil for a point that is in no cluster.
func (c *culler) rowAt(point mgl32.Vec3) []byte {
	if c.clusters = c.pvs.AppendClusters(c.clusters[:0], point, point); len(c.clusters) == 0 {
		return nil
	}
	return c.pvs.Row(c.clusters[0])
}

func (c *culler) touches(row []byte, box geom.Box) bool {
	c.clusters = c.pvs.AppendClusters(c.clusters[:0], box.Min, box.Max)
	return row != nil && slices.ContainsFunc(c.clusters, func(n int32) bool { return row[n/8]>>(n%8)&1 != 0 })
}
