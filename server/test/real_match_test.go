//go:build linux

package test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A connection is how a real client takes part in a match.
type connection struct {
	name    string
	link    link
	cvars   []string
	nudge   int  // how far ahead it sets its clock, in milliseconds
	follows bool // it is a spectator, who follows the player in slot 0
	watched bool // see watchScreen
}

// The client's frames and packets bring this to a ping of about 50 ms.
var usualLink = link{latency: 40 * time.Millisecond}

// A realMatch has bots, and stock clients that wander and shoot while they record demos.
type realMatch struct {
	*server
	name     string
	console  *program
	clients  []*match
	fogAfter time.Duration // from the map's loading
	statuses []status      // from time to time while the clients wander
}

// startRealMatch starts a server that treats its clients as it would on the Internet. Some usual ones join it.
func startRealMatch(s *server, name string, slots, bots, clients int, settings ...string) *realMatch {
	r := &realMatch{server: s, name: name, console: s.listen()}
	r.console.do(slices.Concat([]string{
		fmt.Sprint("set sv_maxclients ", slots), "set sv_pure 0; set sv_lanForceRate 0; set sv_maxclientsPerIP 64; set sv_floodProtect 0",
		"set fraglimit 0; set bot_nochat 1; set g_forcerespawn 2",
	}, settings, []string{"devmap " + name})...)
	loaded := time.Now()
	r.console.until(1, "fog is on")
	r.fogAfter = time.Since(loaded)
	s.script(r.console, strings.ReplaceAll(addBots(bots), "wait 4", "wait 3"))
	for range clients {
		c := connection{link: usualLink}
		if bots > 32 {
			c.cvars = []string{"rate", "90000"} // a crowd's snapshots do not fit the usual rate
		}
		r.join(c)
	}
	return r
}

func (r *realMatch) join(c connection) *match {
	m := &match{home: r.server, server: r.console, clientHome: r.TempDir(), follows: c.follows}
	must(r, os.MkdirAll(m.clientPath("."), 0o755))
	cvars := append([]string{"s_initsound", "0", "cl_lanForcePackets", "0", "cl_timeNudge", fmt.Sprint(-c.nudge)}, c.cvars...)
	if r.game != "baseoa" {
		cvars = append(cvars, "fs_game", r.game)
	}
	archives, _ := filepath.Glob(r.path("*.pk3"))
	for _, pk3 := range archives {
		must(r, os.Symlink(pk3, m.clientPath(filepath.Base(pk3))))
	}
	if c.watched {
		cvars = append(cvars, m.watchScreen(r)...)
	}
	m.connect(r, c.link.latency, cvars...)
	m.relay.use(c.link)
	m.client.do("set r_norefresh 1") // drawing in software would take most of the machine
	if c.follows {
		m.client.do("team spectator")
	}
	r.clients = append(r.clients, m)
	return m
}

// wander has the server record every frame, while the clients run about for a time.
func (r *realMatch) wander(length time.Duration) {
	// The status gives means for the whole match, and clients stall while others start. Fog then takes a while to get to know them.
	r.console.do("map_restart 0")
	if !eventually(func() bool { return len(r.console.do("wait 4", "sightgrid json").status(r).Clients) == len(r.clients) }) {
		r.Fatal("a client has not come back from the restart")
	}
	r.console.do("wait 60", "set sightgrid_record 2")
	random := rand.New(rand.NewPCG(1, 1))
	for end := time.Now().Add(length); time.Now().Before(end); time.Sleep(400 * time.Millisecond) {
		for _, m := range r.clients {
			keys := []string{"+left", "+left", "+right", "+moveleft", "+moveup", "+attack", "", ""}
			if m.follows {
				m.client.do("follow 0")
			} else {
				m.client.do("+forward; -left; -right; -moveleft; -moveup; -attack", keys[random.IntN(len(keys))])
			}
		}
		r.statuses = append(r.statuses, r.console.do("sightgrid json").status(r))
	}
}

// lag returns the means of a client's ping, as the server has it, and of the lag that fog allows it. Clients count from 0 in the order of joining.
func (r *realMatch) lag(client int) (ping, allowed float64) {
	for _, s := range r.statuses {
		ping += float64(s.Clients[client].Ping) / float64(len(r.statuses))
		allowed = float64(s.Clients[client].Lag)
	}
	return ping, allowed
}

// record plays for a time, and returns the clients' demos.
func (r *realMatch) record(length time.Duration) [][]snapshot {
	return r.film(func() { r.wander(length) })
}

// film returns the clients' demos of some play, and ends the match.
func (r *realMatch) film(play func()) (demos [][]snapshot) {
	for _, m := range r.clients {
		m.client.until(1, "recording to", "record match")
	}
	play()
	for _, m := range r.clients {
		m.client.do("stoprecord")
	}
	r.end()
	for _, m := range r.clients {
		file, err := os.ReadFile(m.clientPath(filepath.Join("demos", "match.dm_71")))
		must(r, err)
		demos = append(demos, decode(r, file))
	}
	return demos
}

// end stops the recording before anybody leaves.
func (r *realMatch) end() {
	r.console.do("set sightgrid_record 0", "wait 2")
	for _, m := range r.clients {
		m.client.quit()
	}
	r.console.quit()
}
