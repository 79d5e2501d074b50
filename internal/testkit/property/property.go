// Package property runs property tests on the same cases every time, so that none
// fails by chance. To try other cases, give a seed:
//
//	RAPID_SEED=7 RAPID_CHECKS=100000 go test ./client
package property

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Rapid takes its seed from this flag alone, and picks one at random while it is 0.
// The command line is parsed later, so it still has the last word.
func init() {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			panic(err)
		}
	}
}

// Check is [rapid.Check] with a fixed seed. The linter refuses direct calls of that.
func Check(t *testing.T, holds func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, holds) //nolint:forbidigo // the one seeded call
}
