//go:build linux

// Command format compares .sgm files with the plain bit matrix under zstd, and
// prints a table.
//
//	bench/run format                      the usual cases
//	bench/run format kaos2:hex:50         cases of your own, as map:grid:β
//
// Run it from the repository's root. It needs the zstd program and
// what bench/get-maps needs. Most of its time goes to zstd -19.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/sightgrid/sightgrid/bench/internal/rig"
	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/atomicfile"
	"github.com/sightgrid/sightgrid/matrix"
)

const usualCases = `oa_dm3:square:100 kaos2:square:100 oa_shouse:square:100 oasago2:square:100
	ctf_compromise:square:100 oa_minia:hex:100 oa_dm3:3d:100 kaos2:3d:100`

func main() {
	log.SetFlags(0)
	open := flag.String("open", "", "only print the seconds that opening this `file` takes")
	flag.Parse()
	var err error
	switch {
	case *open != "":
		start := cpuSeconds()
		_, err = matrix.Open(*open)
		fmt.Println(cpuSeconds() - start)
	case flag.NArg() == 0:
		err = rig.With(func(r rig.Rig) error { return compare(r, strings.Fields(usualCases)) })
	default:
		err = rig.With(func(r rig.Rig) error { return compare(r, flag.Args()) })
	}
	if err != nil {
		log.Fatal(err)
	}
}

func compare(r rig.Rig, cases []string) error {
	fmt.Println("| map | grid | β, ms | cells | visibility, kB | ÷ `zstd -19` | open, ms | ÷ `zstd -d` | lookup, ns | ÷ flat array |")
	fmt.Println("|---|---|" + strings.Repeat("--:|", 8))
	for _, name := range cases {
		if err := measure(name, r.Maps, r.Scratch); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func measure(name, maps, scratch string) error {
	sgm, npy := filepath.Join(scratch, "matrix.sgm"), filepath.Join(scratch, "bits.npy")
	if err := compileCase(name, maps, sgm); err != nil {
		return err
	}
	m, err := matrix.Open(sgm)
	if err != nil {
		return err
	}
	if _, err := rig.Run("go", "run", "./cmd/sightgrid", "export", sgm, "--bits", npy); err != nil {
		return err
	}
	if _, err := rig.Run("zstd", "-19", "-T0", "--force", "--rm", npy); err != nil {
		return err
	}
	peer, err := os.Stat(npy + ".zst")
	if err != nil {
		return err
	}
	open, decompress, err := timeOpening(sgm, npy+".zst")
	if err != nil {
		return err
	}
	lookup, flatLookup, err := timeLookups(m)
	if err != nil {
		return err
	}
	size := float64(m.Sizes.Visibility)
	fmt.Printf("| %s | %d | %.0f | %.3f | %.1f | %.2f | %.1f | %.2f |\n", strings.ReplaceAll(name, ":", " | "), len(m.Grid.Cells),
		size/1e3, size/float64(peer.Size()), open*1e3, open/decompress, lookup*1e9, lookup/flatLookup)
	return nil
}

func compileCase(name, maps, out string) error {
	parts := strings.Split(name, ":")
	if len(parts) != 3 {
		return errors.New("a case is map:grid:β")
	}
	m, err := bsp.Load(filepath.Join(maps, parts[0]+".bsp"), "")
	if err != nil {
		return err
	}
	o := compile.DefaultOptions()
	o.Sampling = compile.Centre
	o.Beta, err = time.ParseDuration(parts[2] + "ms")
	if err = errors.Join(err, o.Grid.UnmarshalText([]byte(parts[1]))); err != nil {
		return err
	}
	return atomicfile.Write(out, func(w io.Writer) error {
		_, err := compile.Compile(context.Background(), m, o, w)
		return err
	})
}
