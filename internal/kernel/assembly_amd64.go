//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// These are variables so that tests can compare the paths. The assembly reads useAVX512.
var (
	useAssembly = cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI1

	// The kernels do not need VBMI2. It marks the processors from Ice Lake and Zen 4 on.
	// Earlier ones slow their clock down for the whole program when they meet AVX-512.
	useAVX512 = cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2
)
