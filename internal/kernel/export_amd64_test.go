//go:build !purego

package kernel

import "testing"

// EachInstructionSet runs a test with each kind of assembly that this processor can run.
func EachInstructionSet(t *testing.T, test func(*testing.T)) {
	if !useAssembly {
		t.Skip("this processor has no AVX2")
	}
	if useAVX512 {
		t.Run("AVX-512", test)
		useAVX512 = false
		defer func() { useAVX512 = true }()
	}
	t.Run("AVX2", test)
}
