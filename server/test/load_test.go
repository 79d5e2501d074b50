//go:build linux

package test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
)

// BenchmarkLoad gives the most that sightgrid adds to a frame, on files that were made to exhaust a server.
// The server has 3 GB of address space and keeps to the clock. Its 8 players have a ping of 50, and run
// and shoot from the first frame until 5 seconds after the map's matrix is ready or refused.
func BenchmarkLoad(b *testing.B) {
	cases := realmaps.Reference(b, "cases")
	files, _ := filepath.Glob(filepath.Join(cases, "load", "*"))
	for _, file := range append(files, filepath.Join(cases, "real", "nexuiz_racetrack.pk3")) {
		b.Run(filepath.Base(file), func(b *testing.B) {
			for b.Loop() {
				s := newServer(b).withPhones()
				name := s.addFile(file)
				if _, refusal, found := strings.Cut(string(s.play("map "+name, "phone")), "\nERROR: "); found && !strings.HasPrefix(refusal, "sightgrid") {
					b.Skip("the game itself refuses this map:", strings.SplitN(refusal, "\n", 2)[0])
				}
				commands := []string{"set sightgrid_measure 1; map " + name}
				for phone := range 8 {
					commands = append(commands, fmt.Sprintf("%s; ping %[2]d 50; hold %[2]d 1 1 %d; wait 2", optedIn, phone, phone%2))
				}
				p := s.under(`ulimit -v 3000000; exec "$@"`, commands...)
				p.settled()
				out := p.do("wait 200; sightgrid; sightgrid json; memory")
				got, longest := out.status(b), out.numbers(`([\d.]+) ms to a frame, or ([\d.]+) ms`)
				if b.Logf("%d players, %s %s", got.Players, got.State, got.Why); got.Players != 8 {
					b.Fail()
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(longest[0], "processor-ms")
				b.ReportMetric(longest[1], "clock-ms")
				b.ReportMetric(out.numbers(`resident (\d+)`)[0]/1024, "resident-MiB")
				p.quit()
			}
		})
	}
}

// addFile installs a map, an archive with one, or a matrix for oa_dm4. It returns the map's name.
func (s *server) addFile(file string) string {
	data, err := os.ReadFile(file)
	must(s, err)
	switch filepath.Ext(file) {
	case ".sgm":
		s.write("added.pk3", archive(s, "maps/oa_dm4.sgm", data))
		return "oa_dm4"
	case ".bsp":
		s.write("maps/added.bsp", data)
		return "added"
	}
	s.write("added.pk3", data)
	pk3, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	must(s, err)
	first := slices.IndexFunc(pk3.File, func(f *zip.File) bool { return path.Ext(f.Name) == ".bsp" })
	return strings.TrimSuffix(path.Base(pk3.File[first].Name), ".bsp")
}
