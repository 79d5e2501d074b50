//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// useAssembly is a variable so that tests can compare the paths.
var useAssembly = cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI1
