//go:build linux

package test

import (
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// A manner is how a phone behaves. Its stamps are so many milliseconds early, one after another, in frame after frame.
type manner struct {
	name, userinfo string
	ping           int
	stamps         []int
}

// The first is honest, and the last has the most lag, which shows in its ping.
var manners = []manner{
	{"honest", "", 59, []int{130}},
	{"early stamps", "", 59, []int{900}},
	{"rate 0", `\rate\0`, 59, []int{130}},
	{"early stamps, rate 1 and snaps 1", `\rate\1\snaps\1`, 59, []int{900}},
	{"one late stamp in two seconds", "", 59, append([]int{-100}, slices.Repeat([]int{900}, 39)...)},
	{"spikes, with rests", `\snaps\1`, 59, append(slices.Repeat([]int{180}, 32), slices.Repeat([]int{900}, 8)...)},
	{"ping 400", "", 400, []int{450}},
}

// inQuake3e has the engine in which a phone is not taken for a bot, and a rate can be 0.
var inQuake3e = map[string]func(testing.TB) *server{
	"hook": func(tb testing.TB) *server { return hookedOpenArena(tb, "quake3e") },
	"module": func(tb testing.TB) *server {
		s := newServer(tb)
		s.engine, s.cvars = bytecodeServer(tb, "quake3e", false).engine, append([]string{"+set", "sv_maxclients", "32"}, openArenaCvars...)
		return s
	},
}

// withheldByManner has an enemy stand on each of 20 of a map's supplies, while a phone of each manner visits
// them all. It returns the percentage of unseen enemies inside the PVS that is withheld from each.
func withheldByManner(s *server, name string) (shares []float64) {
	m, err := bsp.Load(realmaps.GameFolder(s), name)
	must(s, err)
	isSupply := regexp.MustCompile(`^(weapon_|ammo_|item_health|item_armor)`)
	var points []string
	for _, e := range m.Entities {
		if isSupply.MatchString(e.Text("classname")) && len(points) < 20 {
			at := e.Origin()
			points = append(points, fmt.Sprint(at[0], at[1], at[2]+10, 0))
		}
	}

	var script strings.Builder
	for phone, m := range manners {
		fmt.Fprintf(&script, "phone %s; ping %d %d; place %[2]d %[4]s; wait 1\n", m.userinfo, phone, m.ping, points[0])
	}
	for i, point := range points {
		fmt.Fprintf(&script, "phone; place %d %s; wait 1\n", len(manners)+i, point)
	}
	const settling, counted, stay = 80, 80, 4 // frames
	for frame := range settling + counted {
		for phone, m := range manners {
			fmt.Fprintf(&script, "stamps %d %d; place %[1]d %[3]s\n", phone, m.stamps[frame%len(m.stamps)], points[frame/stay%len(points)])
		}
		fmt.Fprintf(&script, "set sightgrid_record %d; wait 1\n", 2*(frame/settling))
	}
	s.withPhones().addMatrices(name)
	p := s.start("set fixedtime 50; devmap " + name)
	p.wantFog()
	s.script(p, script.String())
	p.quit()

	recorded, err := trace.Load(s.path("traces/" + name + "-0001.csv"))
	must(s, err)
	for phone := range manners {
		var unseen, withheld int
		for i, frame := range recorded.Frames[1:] {
			row := frame.Row(phone)
			if row.Origin.Sub(recorded.Frames[i].Row(phone).Origin).Len() > 32 {
				continue // with hindsight, its view takes in the whole way from the last point
			}
			enemies := row.InPVS &^ row.SeesBody >> len(manners) << len(manners)
			unseen, withheld = unseen+bits.OnesCount64(enemies), withheld+bits.OnesCount64(enemies&^row.Sent)
		}
		shares = append(shares, share(withheld, unseen))
	}
	return shares
}

func TestACheaterWithALowPingKeepsHalfOfAnHonestClientsFog(t *testing.T) {
	for end, server := range inQuake3e {
		t.Run(end, func(t *testing.T) {
			t.Parallel() // Quake3e cannot be hurried
			shares := withheldByManner(server(t), "oa_dm4")
			for i, m := range manners {
				t.Logf("%s: %.0f%% withheld", m.name, shares[i])
				if m.ping < 60 && !(shares[i] > shares[0]/2) {
					t.Fail()
				}
			}
		})
	}
}

// BenchmarkCheater prints a table of what is withheld from a phone of each manner.
func BenchmarkCheater(b *testing.B) {
	rows := "| map | server |"
	for _, m := range manners {
		rows += " " + m.name + " |"
	}
	rows += "\n|---|---|" + strings.Repeat("--:|", len(manners))
	for name := range strings.SplitSeq(*benchMaps, ",") {
		for _, end := range []string{"module", "hook"} {
			rows += fmt.Sprintf("\n| %s | %s |", name, end)
			for _, share := range withheldByManner(inQuake3e[end](b), name) {
				rows += fmt.Sprintf(" %.1f%% |", share)
			}
		}
	}
	fmt.Print("\n", rows, "\n")
}
