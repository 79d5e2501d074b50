//go:build !purego

package kernel

import "testing"

// EachInstructionSet runs a test with each kind of assembly that this processor can run.
func EachInstructionSet(t *testing.T, test func(*testing.T)) { t.Run("NEON", test) }
